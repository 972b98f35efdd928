"""Splits the lines of a table into cells, and gathers those into columns."""

from __future__ import annotations

import csv
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from ..runtime.errors import InputError, brief
from ..tables import MAX_CONCEPTS
from .cells import PLAIN_NUMBER, SPACES, is_word
from .grid import Coded, require_few_labels, require_size
from .options import NOTHING, SPACE, Reading
from .syntax import JOINER
from .text import MAX_LINE_LENGTH, NumberedLine

BATCH_CELLS, BATCH_ROWS = 100_000, 16  # cells are Python strings only while their batch is read

NumberedRecord = tuple[int, list[str]]


def split(line: str, delimiter: str) -> list[str]:
    """The cells of one line on its own."""
    if delimiter == NOTHING:
        return list("".join(line.split()))
    if '"' not in line:
        return line.split(None if delimiter == SPACE else delimiter, MAX_CONCEPTS + 1)
    line = line.replace("\t", " ").strip() if delimiter == SPACE else line
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]


def trimmed(cells: list[str], least: int = 0) -> list[str]:
    """Without the empty cells that trailing separators leave."""
    end = len(cells)
    while end > least and not cells[end - 1].strip(SPACES):
        end -= 1
    return cells[:end]


def require_no_rows_of_characters(rows: list[str]) -> None:
    """Rows such as 0110, +-0 or abba have no delimiter, and so look like the labels of a single point."""
    rows = [row.strip() for row in rows]
    even = len(set(map(len, rows))) == 1 and all(re.fullmatch(r"""[^\s"',;]{2,}""", row) for row in rows)
    bits = all(re.fullmatch(r"[-+*?01]{3,}", row) for row in rows)  # which may be ragged by mistake
    numbers = all(map(PLAIN_NUMBER.fullmatch, rows)) and not all(map(str.isdigit, rows))
    if len(set(rows)) > 1 and (even or bits) and not numbers:
        raise InputError(f"is {brief(rows[0])} a row or one label? Pass --delimiter none or --delimiter comma")


def guess_delimiter(sample: list[str], spreadsheet: bool) -> str:
    """The delimiter that gives most lines the same number of cells. A `spreadsheet` is seldom split at spaces."""

    def agreement(delimiter: str) -> int:
        widths = Counter(len(trimmed(split(line, delimiter))) for line in sample if delimiter in line)
        return max((count for width, count in widths.items() if width > 1), default=0)

    scores = {delimiter: agreement(delimiter) for delimiter in "\t;,|"}
    if any(re.search(r"[,;|]\t|\t[,;|]", line) for line in sample[-1:]):  # there a tab only lines up the columns
        scores["\t"] -= 1
    best = max(scores, key=scores.__getitem__)
    words = [split(line, SPACE) for line in sample[-50:]]
    numeric = any(len(row) > 1 for row in words) and not any(is_word(c) for row in words[1:] or words for c in row[:50])
    if best == "," and numeric and any(re.search(r"[0-9],[0-9]+ +-?[0-9]", line) for line in sample):
        raise InputError("are its cells separated by commas or by spaces? Pass --delimiter comma or --delimiter space")
    common = 2 * scores[best] >= len(sample) or all(best in line for line in sample)
    if scores[best] > 0 and (common or spreadsheet or agreement(SPACE) <= scores[best]):
        mixed = best == "\t" and numeric and any(re.search(r"\S +\S", line) for line in sample[1:])
        return SPACE if mixed else best
    require_no_rows_of_characters(sample)
    joined = all(any(map(JOINER.fullmatch, row)) for row in words)  # as in `a -> b`, which is no label
    if spreadsheet and not numeric and not joined and any(len(row) > 1 for row in words):
        raise InputError("is it one column, or split at spaces? Pass --delimiter comma or --delimiter space")
    if all(len(row) == 1 for row in words):  # one column, perhaps with trailing separators
        return next((end for end in ",;" if sample[-1].rstrip().endswith(end)), "," if spreadsheet else SPACE)
    return SPACE


class Records:
    """The rows of cells with their line numbers. A blank line is a row without cells, and comments are set aside."""

    def __init__(self, lines: Iterator[NumberedLine], delimiter: str, reading: Reading) -> None:
        self.lines, self.delimiter, self.reading = lines, delimiter, reading
        self.comments: list[NumberedLine] = []  # those that might be more than a comment
        self.hollow = 0  # a line of empty cells between two rows

    def __iter__(self) -> Iterator[NumberedRecord]:
        started, empty = False, 0
        for number, line in self.lines:
            start = line.lstrip()[:3]
            hashed = start.startswith("#") and not self.reading.is_undefined(split(line, self.delimiter)[0])  # #N/A
            if hashed and (started or start[1:2] != self.delimiter or self.delimiter == SPACE):
                if not started or (start[1:2].strip() and line.count(self.delimiter.strip())):
                    self.comments.append((number, line.strip()))
            elif start != "```" and not (self.delimiter == "|" and re.fullmatch(r"[-|: ]*", line) and "---" in line):
                quoted = '"' in line and self.delimiter not in (SPACE, NOTHING)
                cells = self._quoted(number, line) if quoted else split(line, self.delimiter)
                started = started or len(trimmed(cells)) > 1
                if cells and (cells[0].strip() or trimmed(cells)):
                    self.hollow = self.hollow or empty
                elif started and len(cells) > 1:
                    empty = number
                yield number, cells

    def stated(self, start: str) -> list[str]:
        """The rest of each comment that starts so."""
        return [line.removeprefix(start).strip(",;" + SPACES) for _, line in self.comments if line.startswith(start)]

    def _quoted(self, number: int, line: str) -> list[str]:
        def continued() -> Iterator[str]:
            yield line + "\n"
            length = len(line)
            for _, more in self.lines:  # only asked for while a quotation mark is open
                length += len(more) + 1
                if length > MAX_LINE_LENGTH:
                    return
                yield more + "\n"

        if '" ' in line and line.count('"') % 2 == 0:
            line = re.sub(rf'("[^"]*")(?: +(?={re.escape(self.delimiter)}|$))?', r"\1", line)
        try:
            return next(csv.reader(continued(), delimiter=self.delimiter, skipinitialspace=True, strict=True))
        except csv.Error as error:
            raise InputError(f"line {number}: a quotation mark is open or misplaced ({error}); mend it") from None

    def require_no_row_in_comments(self, width: int) -> None:
        for number, line in self.comments:
            if line[1:2].strip() and width > 1 and len(trimmed(split(line, self.delimiter))) == width:
                raise InputError(
                    f"line {number}: is {brief(line)} a comment or a row? "
                    "Put a space after the # of a comment, or quotation marks around the first cell of a row"
                )


def gather(records: Iterable[NumberedRecord], width: int, reading: Reading) -> tuple[list[Coded], array[int]]:
    """The columns, and the line number of each row."""
    known = [defaultdict[str, int](count().__next__) for _ in range(width)]
    codes: list[Any] = [bytearray() for _ in range(width)]
    lines, batch = array("I"), list[str]()

    def flush() -> None:
        for x in range(width):
            cells, code = batch[x::width], known[x].__getitem__
            try:
                codes[x].extend(map(code, cells))
            except ValueError:  # the 257th value; the bytearray is as it was
                codes[x] = array("I", iter(codes[x]))
                codes[x].extend(map(code, cells))
        batch.clear()
        require_few_labels(sum(map(len, known)))
        require_size(len(lines) - 1, width - 1, reading)

    full = max(BATCH_CELLS, min(BATCH_ROWS * width, 20 * BATCH_CELLS))
    for number, cells in records:
        if len(cells) != width or not cells[0].strip(SPACES):
            if not trimmed(cells):
                continue
            cells = trimmed(cells, width)
            if len(cells) != width:
                raise InputError(
                    f"line {number} has {len(trimmed(cells))} cells, and line {lines[0]} has {width}; give each row "
                    "one cell a column, or pass over lines above the table with --skip-lines"
                )
        lines.append(number)
        batch += cells
        if len(batch) >= full:
            flush()
    flush()
    for x in range(width):
        codes[x] = Coded(list(known[x]), bytes(codes[x]) if isinstance(codes[x], bytearray) else codes[x])
    return codes, lines
