"""Matrix Market files: a table with a concept a row, or the graph of a square matrix."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..runtime.errors import InputError, brief
from ..tables import Table, require_within_limits
from .cells import number
from .grid import Coded, Grid, require_size, table_of_values
from .lists import read_edges, require_count
from .options import Reading
from .records import NumberedRecord
from .set_systems import as_members, sparse_table
from .text import TextFile

BANNER = re.compile(
    r"%%?matrixmarket\s+matrix\s+(coordinate|array)\s+(pattern|(?:unsigned-)?integer|real|double|complex)\s+"
    r"(general|symmetric|skew-symmetric|hermitian)\b"
)
Place = tuple[int, int]  # a row and a column, from 0


class MarketMatrix(NamedTuple):
    rows: int
    columns: int
    entries: dict[Place, Any]  # as the file lists them: of a symmetric matrix, one half
    promised: int | None  # the number of entries in coordinate form, and None in array form
    field: str
    symmetry: str


def read_matrix_market(text: TextFile, reading: Reading) -> tuple[str, Table]:
    """Whether it was read as `edges` or as `csv`, and the class."""
    lines = ((line, words.split()) for line, words in text.lines())
    records = ((line, words) for line, words in lines if words and not words[0].startswith(("%", "#", "```")))
    matrix = _empty_matrix(text.sample()[0], next(records, (1, [])))
    reading.notes.append("from Matrix Market")
    if reading.format != "csv" and _is_graph(matrix, reading):
        return "edges", read_edges(text, reading, (matrix.rows, matrix.promised or 0))
    if matrix.promised is None:
        _add_in_order(matrix, records)
    else:
        _add_listed(matrix, records)
    return "csv", _table(matrix, reading)


def _is_graph(matrix: MarketMatrix, reading: Reading) -> bool:
    square = matrix.promised is not None and matrix.rows == matrix.columns
    if not square and (reading.format == "edges" or reading.open):
        raise InputError("only a square Matrix Market file in coordinate form is a graph; this is a table")
    if square and matrix.symmetry in ("general", "skew-symmetric") and reading.format is None:
        raise InputError(
            "is this square matrix a table or a graph? Pass --from csv for a concept a row, which in a directed graph "
            "is a vertex's successors, or --from edges for an undirected graph"
        )
    return square


def _empty_matrix(first_line: str, sizes: NumberedRecord) -> MarketMatrix:
    banner = BANNER.match(first_line.strip().lower())
    if not banner:
        raise InputError("its first line should be like `%%MatrixMarket matrix coordinate integer general`")
    listed, field, symmetry = banner[1] == "coordinate", banner[2], banner[3]
    line, size = sizes
    if len(size) != 2 + listed or not all(re.fullmatch("[0-9]{1,18}", word) for word in size):
        raise InputError(f"line {line} should give the numbers of rows and columns{' and entries' * listed}")
    rows, columns = int(size[0]), int(size[1])
    require_within_limits(max(rows, columns), min(rows, columns), 0)
    if not rows or not columns or (symmetry != "general" and rows != columns):
        raise InputError(f"line {line}: a {symmetry} matrix cannot have {rows} rows and {columns} columns")
    return MarketMatrix(rows, columns, {}, int(size[2]) if listed else None, field, symmetry)


def _add_listed(matrix: MarketMatrix, records: Iterator[NumberedRecord]) -> None:
    count = 0
    for line, words in records:
        row, column = (int(word) if re.fullmatch("[0-9]{1,18}", word) else 0 for word in [*words, ""][:2])
        if not (1 <= row <= matrix.rows and 1 <= column <= matrix.columns):
            raise InputError(f"line {line} should start with a row to {matrix.rows} and a column to {matrix.columns}")
        value = _value(words[2:], matrix.field, line)
        if (row - 1, column - 1) in matrix.entries and matrix.field != "pattern":
            raise InputError(f"line {line} gives row {row}, column {column} a second value; keep one")
        matrix.entries[row - 1, column - 1] = value
        count += 1
    require_count(matrix.promised, count, "entries")


def _add_in_order(matrix: MarketMatrix, records: Iterator[NumberedRecord]) -> None:
    """Column by column; where the other half follows, from the diagonal down."""
    for column in range(matrix.columns):
        top = {"general": 0, "skew-symmetric": column + 1}.get(matrix.symmetry, column)
        for row in range(top, matrix.rows):
            line, words = next(records, (0, []))
            if not words:
                raise InputError(f"it ends before row {row + 1} of column {column + 1}; is it complete?")
            if value := _value(words, matrix.field, line):
                matrix.entries[row, column] = value
    for line, _ in records:
        raise InputError(f"line {line} is past the end of the matrix; mend the line that gives its size")


def _value(words: list[str], field: str, line: int) -> Any:
    if field == "pattern" and not words:
        return 1
    value = number(words[0]) if len(words) == 1 and field != "pattern" else None
    if value is None:
        wanted = "no value" if field == "pattern" else "one real number"
        raise InputError(f"line {line}: an entry of this matrix takes {wanted}, not {brief(' '.join(words))}")
    return value


def _table(matrix: MarketMatrix, reading: Reading) -> Table:
    entries = _both_halves(matrix)
    if all(value == 1 for value in entries.values()):
        sets: list[list[int]] = [[] for _ in range(matrix.rows)]
        for row, column in entries:
            sets[row].append(column)
        return sparse_table(
            list(map(as_members, sets)), _numbered(matrix.columns), _numbered(matrix.rows), None, reading
        )
    require_size(matrix.rows, matrix.columns, reading)
    code_of = {value: code for code, value in enumerate(dict.fromkeys([0, *entries.values()]))}
    codes = [array("B" if len(code_of) <= 256 else "I", [0]) * matrix.rows for _ in range(matrix.columns)]
    for (row, column), value in entries.items():
        codes[column][row] = code_of[value]
    values = list(code_of)
    columns = [Coded.tidied(values, bytes(cells) if cells.itemsize == 1 else cells) for cells in codes]
    return table_of_values(Grid(columns, matrix.rows, _numbered(matrix.columns), _numbered(matrix.rows)), reading)


def _both_halves(matrix: MarketMatrix) -> dict[Place, Any]:
    """The entries that are not zero."""
    entries = dict(matrix.entries)
    for (row, column), value in matrix.entries.items() if matrix.symmetry != "general" else ():
        negated = -value if isinstance(value, int | float) else value.copy_negate()  # minus would round a Decimal
        mirrored = negated if matrix.symmetry == "skew-symmetric" else value
        if entries.setdefault((column, row), mirrored) != mirrored:
            raise InputError(f"it is not {matrix.symmetry} at row {row + 1}, column {column + 1}; call it general")
    return {place: value for place, value in entries.items() if value}


def _numbered(count: int) -> list[str]:
    return [str(position) for position in range(1, count + 1)]
