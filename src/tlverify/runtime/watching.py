"""Shows a file's content to a watcher while it is read, so that a hopeless one can be refused early."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO

from ..checker.core.reading import MAX_BYTES

GZIP = 16 + zlib.MAX_WBITS
STEP = 2**13  # packed bytes, which unpack to about a thousand times as many at most


class WatchedStream:
    """Passes a stream's bytes on as they are. The watcher sees them unpacked, if they are gzipped."""

    def __init__(self, stream: BinaryIO, watch: Callable[[bytes], None]) -> None:
        self.stream, self.watch = stream, watch
        self.packed: bool | None = None
        self.unpacker = zlib.decompressobj(GZIP)
        self.shown = 0

    def read(self, size: int) -> bytes:
        piece = self.stream.read(size)
        if self.packed is None:
            self.packed = piece.startswith(b"\x1f\x8b")
        for part in self._unpacked(piece) if self.packed else [piece]:
            self.shown += len(part)
            self.watch(part)
        return piece

    def _unpacked(self, piece: bytes) -> Iterator[bytes]:
        """Stops at damage and at the limit, both of which the stream's reader reports."""
        for start in range(0, len(piece), STEP):
            rest = piece[start : start + STEP]
            while rest and self.shown <= MAX_BYTES:
                if self.unpacker.eof:  # one file may be several, joined
                    self.unpacker = zlib.decompressobj(GZIP)
                try:
                    yield self.unpacker.decompress(rest)
                except zlib.error:
                    return
                rest = self.unpacker.unused_data
