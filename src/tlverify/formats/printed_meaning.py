"""Whether printed rows are a table, sets or edges, and their cells as those readers take them."""

from __future__ import annotations

import re

from ..runtime.errors import InputError, brief
from . import frames
from .cells import as_cell
from .printed import QUOTED, Printed
from .reading import FIRST, NOTHING, Reading
from .records import NumberedRecord, require_no_rows_of_characters
from .syntax import is_cut_off
from .text import TextFile, TextOfRows

PLAIN_CELL = re.compile(r"[-+*?]|[-+.]*\w[\w.+*/-]*")
INDEX = re.compile(r"(?<=\w)\[\w+\]")  # as in the name x[1]
ROUNDED = re.compile(r"[-+]?[0-9]*\.[0-9]{4,}([eE][-+]?[0-9]+)?")
MEANINGS = {"csv": "rows of a table", "sets": "sets", "edges": "edges of a graph"}


def interpret(printed: Printed, text: TextFile, wanted: str | None, reading: Reading) -> tuple[str, TextFile]:
    """The format and the lines to read. `wanted` is what --from or the file's ending asks for."""
    if not printed.rows:
        raise InputError("there are no concepts: the matrix is empty")
    rows = printed.rows
    if reading.delimiter == NOTHING:
        rows = [(line, list("".join(row))) for line, row in rows]
    format = _format_of(printed._replace(rows=rows), wanted)
    if format == "sets" and printed.a_row_a_line:
        return format, text
    reading.notes.append("in printed form")
    if format == "csv":
        for line in [line for line, row in rows if not row][:1]:
            raise InputError(f"line {line}: a row has no cells; give each row one cell a column")
        if reading.delimiter is None and all(len(row) == 1 for _, row in rows):
            require_no_rows_of_characters([row[0] for _, row in rows])
        rows = _without_numbered_margins(rows, reading) if printed.style == "margins" else rows
        for line, cell in [(line, c) for line, row in rows for c in row if ROUNDED.fullmatch(c)][:1]:
            reading.doubt(f"line {line}: a print rounds numbers such as {cell}, which may merge labels; save it as CSV")
    elif reading.header is None:
        reading.header = False
    rows = [(line, _cells(row, line, printed.style, format, reading) or ["{}"]) for line, row in rows]
    return format, TextOfRows(rows, matrix=not printed.bordered)


def _format_of(printed: Printed, wanted: str | None) -> str:
    possible = _possible_formats(printed, wanted)
    if wanted in possible or (wanted is None and len(possible) == 1):
        return wanted or possible[0]
    cause = f"this cannot be read as {MEANINGS.get(wanted, wanted)}" if wanted else "its brackets have two meanings"
    raise InputError(f"{cause}; pass {', or '.join(f'--from {format} for {MEANINGS[format]}' for format in possible)}")


def _possible_formats(printed: Printed, wanted: str | None) -> list[str]:
    rows = [row for _, row in printed.rows]
    widths = set(map(len, rows))
    repeats = any(len(set(row)) < len(row) for row in rows)
    pairs = widths == {2} and not repeats
    if printed.style == "()" and pairs:
        return ["csv", "edges"]
    if printed.style != "{}":
        return ["csv"]
    if len(widths) > 1 or widths == {0}:
        return ["csv"] if repeats and wanted != "sets" else ["sets"]
    return ["csv"] if repeats else ["csv", "sets", "edges"] if pairs and wanted == "edges" else ["csv", "sets"]


def _without_numbered_margins(rows: list[NumberedRecord], reading: Reading) -> list[NumberedRecord]:
    """R's [1,] and [,1] only count, so they are not names."""
    header = not all(map(frames.R_COLUMN_NUMBER.fullmatch, rows[0][1][1:]))
    names = not all(frames.R_ROW_NUMBER.fullmatch(row[0]) for _, row in rows[1:])
    if (header and reading.header is False) or (names and reading.names is False):
        raise InputError("the margins of this print hold names; leave out --no-header and --no-names")
    reading.header = header or reading.header
    reading.names = FIRST if names and reading.names is None else reading.names
    return [(line, row if names else row[1:]) for line, row in (rows if header else rows[1:])]


def _cells(row: list[str], line: int, style: str, format: str, reading: Reading) -> list[str]:
    """Each as a CSV file would spell it."""
    factor = len(row) == 2 and re.fullmatch(r"1\.0+e[-+]\d+", row[0])  # MATLAB's, whatever the mark is
    others = [cell for cell in row if factor or format != "csv" or not reading.is_undefined(cell)]
    # Beside digits a lone sign is a label. Beside anything else it is arithmetic, as in MATLAB's `1.0e+03 *`.
    if style in ("[]", "bare") and {"+", "-", "*"} & set(others) and re.search(r"[^-+*0-9]", "".join(others)):
        raise InputError(f"line {line}: {brief(' '.join(row))} holds a sum or a factor; write each cell as one value")
    for cell in others:
        if not _is_understood(cell, style, format):
            raise InputError(f"line {line}: {brief(cell)} is not one plain value; write a number or a word")
    return [as_cell(cell[1:-1]) if re.fullmatch(QUOTED, cell) else cell for cell in row]


def _is_understood(cell: str, style: str, format: str) -> bool:
    if re.fullmatch(QUOTED, cell):
        return "\\" not in cell
    if style == "latex":
        return re.search(r"[][\\{}\n]", cell) is None and not is_cut_off(cell)
    if style == "margins":
        return re.search(r"[][{}]", INDEX.sub("", cell)) is None
    words = cell.split(" ") if format == "sets" else [cell]
    return all(map(PLAIN_CELL.fullmatch, words))
