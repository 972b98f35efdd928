"""Refuses a row that is past the limits while its file is still being read."""

from __future__ import annotations

import re

from ..checker.core.strict_json import MAX_CONTAINERS
from ..runtime.errors import Unreadable
from ..tables import MAX_CONCEPTS
from .instances import COMMENT_LINE
from .text import MAX_LINE_LENGTH, NPY_MAGIC, ZIP_MAGIC

BLOCK = 2**20
MAX_STRETCH = 4 * MAX_LINE_LENGTH  # in bytes, of which a character takes up to four
MAX_LIST_LENGTH = MAX_CONCEPTS + 1  # a transposed row has an entry a concept, and a name


class RowWatch:
    """Is shown a file piece by piece. It counts whole blocks only, so it never refuses what is within the limits."""

    def __init__(self) -> None:
        self.block = bytearray()
        self.kind = ""
        self.stretch = 0  # bytes since the last line end or, in JSON, the last comma
        self.entries = 0  # in JSON: commas since the last list was closed
        self.containers = 0
        self.in_string = False

    def __call__(self, piece: bytes) -> None:
        for start in range(0, len(piece), BLOCK):
            self.block += piece[start : start + BLOCK]
            if len(self.block) >= BLOCK:
                self._look_at(bytes(self.block))
                self.block.clear()

    def _look_at(self, block: bytes) -> None:
        self.kind = self.kind or _kind_of(block)
        if self.kind == "lines":
            self.stretch = 0 if b"\n" in block or b"\r" in block else self.stretch + len(block)
            if self.stretch > MAX_STRETCH:
                raise Unreadable(f"a line is longer than the limit of {MAX_LINE_LENGTH:,} characters; use a part of it")
        elif self.kind == "json":
            self.stretch = 0 if b"," in block else self.stretch + len(block)
            if self.stretch > MAX_STRETCH:
                raise Unreadable(f"a value is longer than the limit of {MAX_STRETCH >> 20} MiB; use a part of it")
            self._count_entries(block)

    def _count_entries(self, block: bytes) -> None:
        marks = self._outside_strings(block)
        self.entries = 0 if b"]" in marks or b"}" in marks else self.entries + marks.count(b",")
        if self.entries > MAX_LIST_LENGTH:
            raise Unreadable(f"a row or list has more than the limit of {MAX_CONCEPTS:,} entries; use a part of it")
        self.containers += marks.count(b"[") + marks.count(b"{")
        if self.containers > MAX_CONTAINERS:
            raise Unreadable(f"it holds more than the limit of {MAX_CONTAINERS:,} lists and objects; use a part of it")

    def _outside_strings(self, block: bytes) -> bytes:
        parts = block.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')
        outside = b"".join(parts[self.in_string :: 2])
        self.in_string ^= len(parts) % 2 == 0
        return outside


def _kind_of(block: bytes) -> str:
    if block.startswith((NPY_MAGIC, ZIP_MAGIC)):
        return "binary"
    start = COMMENT_LINE.sub("", block.replace(b"\0", b"").decode("ascii", "ignore")).lstrip()
    if re.match(r'\{\s*"(format|version|claims)"', start):  # its evidence may be as long as it likes
        return "certificate"
    return "json" if re.match(r'\[|\{\s*"', start) else "lines"
