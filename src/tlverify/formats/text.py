"""Bytes as lines of text, in whatever encoding and with whatever line ends they were saved."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator

from ..runtime.errors import InputError
from ..tables import MAX_CELLS, MAX_CONCEPTS, require_within_limits
from .cells import as_field
from .reading import SPACE, Reading

MAX_LINES = 20_000_000
MAX_LINE_LENGTH = 2**25
SAMPLE_LINES, SAMPLE_LENGTH = 1000, 2**20  # what the guesses about a file's layout look at
NPY_MAGIC, ZIP_MAGIC = b"\x93NUMPY", b"PK\x03\x04"
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32", codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16",
}  # fmt: skip
OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an Excel workbook that is older than .xlsx or has a password",
    b"PAR1": "a Parquet file", b"%PDF-": "a PDF file", b"\xfd7zXZ": "packed with xz", b"BZh91AY": "packed with bzip2",
    b"\x80\x04\x95": "a pickle", b"\x80\x05\x95": "a pickle", b"version https://git-lfs": "a Git LFS pointer",
}  # fmt: skip

NumberedLine = tuple[int, str]


class TextFile:
    def __init__(self, data: bytes, reading: Reading) -> None:
        for start, what in OTHER_FILES.items():
            if data.startswith(start):
                raise InputError(f"this is {what}; save the table as CSV, JSON or .npy")
        self.data, self.skipped, self.delimiter = data, reading.skip_lines, reading.delimiter
        self.encoding = reading.encoding or _encoding(data)
        if not _decodes(data, self.encoding):
            raise InputError(f"it is not valid {self.encoding} text; name its encoding with --encoding")
        if not self.encoding.startswith("utf-8"):
            reading.notes.append(f"encoding {self.encoding}")

    def whole(self) -> str:
        text = self.data.decode(self.encoding).removeprefix("\ufeff")
        return "\n" * self.skipped + "".join(text.split("\n", self.skipped)[self.skipped :]) if self.skipped else text

    def start(self) -> str:
        return self.data[:4096].decode(self.encoding, "ignore").removeprefix("\ufeff")

    def require_lines(self, limit: int) -> None:
        if len(self.data) > limit and max(self.data.count(b"\n"), self.data.count(b"\r")) > limit:
            raise InputError(f"it has more than the limit of {limit:,} lines; use a part of it")

    def require_cells(self, delimiter: str) -> None:
        """Counts the cells of a very large file from its delimiters, which is much quicker than reading them."""
        if len(self.data) <= MAX_CELLS or not self.encoding.startswith(("utf-8", "cp", "latin")):
            return
        if delimiter == SPACE:
            shapes = bytes(b" x"[code > 32] for code in range(256))
            pieces = (self.data[start : start + 2**22] for start in range(0, len(self.data), 2**22))
            count = sum(piece.translate(shapes).count(b"x ") for piece in pieces)
        else:
            count = self.data.count(delimiter.encode())
        require_within_limits(0, 0, count - 2 * MAX_CONCEPTS)  # names and trailing separators are not cells

    def lines(self) -> Iterator[NumberedLine]:
        """Each line with its number, and without its end."""
        self.require_lines(MAX_LINES)
        stream = io.TextIOWrapper(io.BytesIO(self.data), self.encoding)
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_LENGTH + 1), ""), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise InputError(f"line {number} is longer than the limit of {MAX_LINE_LENGTH:,} characters")
            if "\0" in line:
                raise InputError(f"line {number} holds a NUL byte, so this is not text; check the file or --encoding")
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

    def __init__(self, rows: list[tuple[int, list[str]]]) -> None:
        super().__init__(b"", Reading(delimiter=","))
        self.numbered = [(number, ",".join(map(as_field, cells))) for number, cells in rows]

    def whole(self) -> str:
        return "\n".join(line for _, line in self.numbered)

    def lines(self) -> Iterator[NumberedLine]:
        return iter(self.numbered)


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2], data[1:400:2]
    for zeros, others, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if 2 * zeros.count(0) > len(zeros) > 4 * others.count(0):
            return encoding
    if _decodes(data, "utf-8"):
        return "utf-8"
    if re.search(rb"[\xc2-\xc5][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}", data):
        # One label could then be spelt in two encodings, and count as two.
        raise InputError("only a part of it is valid UTF-8; save it as UTF-8, or name its encoding with --encoding")
    return "cp1252" if _decodes(data, "cp1252") else "latin-1"


def _decodes(data: bytes, encoding: str) -> bool:
    if encoding == "utf-8" and data.isascii():
        return True
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for start in range(0, len(data), 2**22):
            decoder.decode(data[start : start + 2**22])
        decoder.decode(b"", True)
    except UnicodeError:
        return False
    return True
