"""Reads files and JSON within the checker's limits, and writes files so that a failure never harms what was there."""

from __future__ import annotations

import gc
import gzip
import json
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, BinaryIO

from ..checker.core import strict_json
from ..checker.core.strict_json import MAX_BYTES as MAX_BYTES
from ..checker.core.strict_json import MAX_DIGITS as MAX_DIGITS
from ..checker.core.strict_json import exact_number as exact_number
from ..checker.core.strict_json import require_room as require_room
from .errors import InputError, OutputError, as_input_error

if TYPE_CHECKING:
    from pathlib import Path

PathLike = str | os.PathLike[str]

GZIP = 16 + zlib.MAX_WBITS
STEP = 2**13  # packed bytes, which unpack to about a thousand times as many at most


def read_file(path: PathLike, watch: Callable[[bytes], None] | None = None) -> bytes:
    """The file's bytes, unpacked if they are gzipped. The path `-` is standard input.

    `watch` is shown each piece as it is read, and may raise to refuse a hopeless file before it fills the memory.
    """
    try:
        with as_input_error(str(path)), nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            watched: Any = WatchedStream(stream, watch) if watch else stream
            return strict_json.read_bytes(watched)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from None


@contextmanager
def collection_paused() -> Iterator[None]:
    """Pauses the garbage collector. A table has no cycles, and looking for them can take longer than building it."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def parse_json(data: bytes | str) -> Any:
    """Parses JSON as strictly as the checker does."""
    with collection_paused():
        return strict_json.parse_json(data)


def read_json(path: PathLike) -> Any:
    with as_input_error(str(path)):
        return parse_json(read_file(path))


@dataclass
class RawJson:
    """A value that is already written as compact JSON, which `to_json` copies in as it is."""

    text: bytes

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.text, packing_level(len(self.text)), mtime=0)


def to_json(value: Any, compact: bool = False) -> str:
    """JSON on one line, with every digit of a Decimal, and a Fraction as a string."""
    return b"".join(json_pieces(value, compact)).decode()


def json_pieces(value: Any, compact: bool = True) -> list[bytes]:
    """The text of `to_json` as a list of pieces, so that a large RawJson is not copied.

    The `json` module cannot insert raw text. So each RawJson or Decimal is first written as a random marker, and the
    output is then cut at the markers.
    """
    marker, spelt = os.urandom(16).hex(), []

    def spell(item: Any) -> str:
        if isinstance(item, Fraction):
            return str(item)
        if not isinstance(item, Decimal | RawJson):
            raise TypeError(f"{type(item).__name__} has no JSON form")
        spelt.append(item.text if isinstance(item, RawJson) else str(item).encode())
        return marker

    text = json.dumps(value, default=spell, separators=(",", ":") if compact else None, allow_nan=False)
    around = text.encode().split(f'"{marker}"'.encode())
    return [piece for pair in zip(around, [*spelt, b""]) for piece in pair]


def packing_level(size: int) -> int:
    """The gzip level for so many bytes. Packing a large file tightly would overrun the time limit."""
    return 5 if size < 2**23 else 1


def write_file(
    path: PathLike,
    content: str | bytes | Iterable[str | bytes],
    pack: bool = True,
    final_path: Callable[[], PathLike] | None = None,
) -> None:
    """Writes a temporary file beside the target and renames it, so that a failure leaves the old file whole.

    The content is gzipped if the name ends in .gz, unless `pack` is false. `final_path` is called once everything is
    written, and may choose another name in the same folder.
    """
    if os.fspath(path).endswith(("/", os.sep)):  # or it would replace the file of that name, unseen by any guard
        raise InputError(f"{path} names a folder, and this output is a file; drop the last slash")
    pieces = [content] if isinstance(content, str | bytes) else content
    level = packing_level(sum(map(len, pieces)) if isinstance(pieces, list) else 0)
    special = os.path.exists(path) and not os.path.isfile(path)  # a device or a pipe cannot be replaced
    target = path if special else os.path.realpath(path)
    folder, name = os.path.split(target)
    draft = target if special else os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "wb") as raw:
            packed = pack and str(path).lower().endswith(".gz")
            stream: Any = gzip.GzipFile("", "wb", level, raw, mtime=0) if packed else raw
            for piece in pieces:
                stream.write(piece if isinstance(piece, bytes) else piece.encode("utf-8", "backslashreplace"))
            if packed:
                stream.close()
            raw.flush()
            if not special:
                os.fsync(raw.fileno())
        if not special:
            target = target if final_path is None else os.path.realpath(final_path())
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            os.replace(draft, target)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}; fix that or choose another path") from None
    finally:
        if not special:
            with suppress(OSError):
                os.unlink(draft)


def write_json(path: PathLike, value: Any) -> None:
    write_file(path, [*json_pieces(value), b"\n"])


def make_folder(path: PathLike) -> Path:
    from pathlib import Path

    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise OutputError(f"cannot make the folder {path}: {error.strerror}; choose another path") from None
    return Path(path)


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
