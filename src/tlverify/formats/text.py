"""Bytes as lines of text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..runtime.errors import InputError
from .cells import as_field
from .options import Reading

MAX_LINES = 20_000_000
MAX_LINE_LENGTH = 2**25
SAMPLE_LINES, SAMPLE_LENGTH = 1000, 2**20  # what the guesses about a file's layout look at
NPY_MAGIC, ZIP_MAGIC = b"\x93NUMPY", b"PK\x03\x04"
OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an Excel workbook that is older than .xlsx or has a password",
    b"PAR1": "a Parquet file", b"%PDF-": "a PDF file", b"\xfd7zXZ": "packed with xz", b"BZh91AY": "packed with bzip2",
    b"\x80\x04\x95": "a pickle", b"\x80\x05\x95": "a pickle", b"version https://git-lfs": "a Git LFS pointer",
}  # fmt: skip
NO_ROW = ("#", "%", "```", "sep=")  # how lines start that are passed over

NumberedLine = tuple[int, str]


class TextFile:
    matrix = False  # as `layout` means it

    def __init__(self, data: bytes, reading: Reading) -> None:
        for start, what in OTHER_FILES.items():
            if data.startswith(start):
                raise InputError(f"this is {what}; save the table as CSV, JSON or .npy")
        self.skipped, self.delimiter = reading.skip_lines, reading.delimiter
        self.content = _decoded(data, reading.encoding or "utf-8")
        if self.skipped:  # blank, so that the others keep their numbers
            lines = self.content.split("\n", min(self.skipped, MAX_LINES))
            self.content = "\n" * (len(lines) - 1) + lines[-1] * (len(lines) > self.skipped)
        if reading.encoding:
            reading.notes.append(f"encoding {reading.encoding}")

    def start(self) -> str:
        return self.content[:4096]

    def lines(self, limit: int = MAX_LINES) -> Iterator[NumberedLine]:
        """Each line with its number, and without its end."""
        if len(self.content) > limit and self.content.count("\n") > limit:
            raise InputError(f"it has more than the limit of {limit:,} lines; use a part of it")
        for number, match in enumerate(re.finditer(r".+\n?|\n", self.content), 1):
            line = match[0]
            if len(line) > MAX_LINE_LENGTH:
                raise InputError(f"line {number} is longer than the limit of {MAX_LINE_LENGTH:,} characters")
            if "\x1b[" in line:
                raise InputError(f"line {number} holds a terminal's colour codes; save it again without colour")
            if number > self.skipped:
                yield number, line.strip("\n\ufeff\x1a")

    def sample(self) -> list[str]:
        """The first lines that are neither blank nor comments."""
        lines, length = [], 0
        for _, line in self.lines():
            if line.strip() and not line.lstrip().startswith(("#", "```")):
                lines.append(line)
                length += len(line)
                if len(lines) >= SAMPLE_LINES or (length > SAMPLE_LENGTH and len(lines) >= 4):
                    break
        return lines


class TextOfRows(TextFile):
    """Rows of cells from a workbook or a print, as the lines of CSV that the readers of text take."""

    def __init__(self, rows: list[tuple[int, list[str]]], matrix: bool = False) -> None:
        super().__init__(b"", Reading(delimiter=","))
        self.numbered = [(number, ",".join(as_field(c, c.startswith(NO_ROW)) for c in cells)) for number, cells in rows]
        self.content, self.matrix = "\n".join(line for _, line in self.numbered), matrix

    def lines(self, limit: int = MAX_LINES) -> Iterator[NumberedLine]:
        return iter(self.numbered)


def _decoded(data: bytes, encoding: str) -> str:
    """The text without a byte-order mark, and with one kind of line end."""
    cure = "save it as UTF-8, or name the encoding that it was saved in with --encoding NAME"
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        start = getattr(error, "start", 0)
        line = len(data[: start + 1].splitlines())
        raise InputError(f"line {line}: byte {start + 1} of the file is not {encoding} text; {cure}") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = 1 + text.count("\n", 0, text.index("\0"))
        raise InputError(f"line {line} holds a NUL byte, as UTF-16 and damaged files do; {cure}")
    return text
