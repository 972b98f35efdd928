"""A table as its source holds it, and the steps from there to a class: names, dropped columns, transposing, checks."""

from __future__ import annotations

import shlex
from array import array
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from ..runtime.errors import InputError, Rejected, brief
from ..tables import Column, Table, label_key, renumber, require_within_limits
from ..tables.construction import column_of, column_of_bytes, table_of_columns, with_mark
from ..tables.labels import HUGE, MissingLabel, holds_set, plain_label, python_key
from .cells import is_blank
from .labels import lookalikes
from .options import Reading, find_column
from .undefined import Mark, advice_on_gap

MAX_LABELS = 10_000_000  # summed over the columns of a file or an array; each is a Python object
ONE_KIND = [{kind, *gap} for kind in (int, str, float, bool) for gap in ([], [type(None)])]  # so == tells labels apart


class Coded(NamedTuple):
    """A column's values in order of first appearance, and each row's position among them. Values may be equal."""

    values: list[Any]
    codes: Sequence[int]

    @staticmethod
    def of_cells(cells: list[Any]) -> Coded:
        if set(map(type, cells)) in ONE_KIND:
            return Coded(list(dict.fromkeys(cells)), renumber(cells))
        return Coded(cells, range(len(cells)))

    @staticmethod
    def tidied(values: Sequence[Any], codes: Sequence[int]) -> Coded:
        """From values in any order, some of them unused."""
        used: Any = column_of_bytes(codes) if isinstance(codes, bytes) else column_of(codes)
        return Coded([values[code] for code in used.labels], used.codes)

    def cells(self) -> list[Any]:
        return list(map(self.values.__getitem__, self.codes))

    def first_row(self, value: int) -> int:
        return self.codes.index(value)

    def without(self, row: int) -> Coded:
        if isinstance(self.codes, range):
            return Coded.of_cells(self.values[:row] + self.values[row + 1 :])
        codes: Any = self.codes
        return Coded.tidied(self.values, codes[:row] + codes[row + 1 :])


def recoded(codes: Sequence[int], new: Sequence[int], small: bool) -> Sequence[int]:
    """Each code c as new[c], in bytes if `small`."""
    if small and isinstance(codes, bytes):
        return codes.translate(bytes(new).ljust(256, b"\0"))
    return bytes(map(new.__getitem__, codes)) if small else array("I", map(new.__getitem__, codes))


def require_few_labels(count: int) -> None:
    if count > MAX_LABELS:
        raise InputError(f"the columns hold more than the limit of {MAX_LABELS:,} different values; use a part")


def require_size(rows: int, columns: int, reading: Reading) -> None:
    concepts, points = (columns, rows) if reading.transpose else (rows, columns)
    require_within_limits(concepts, points, rows * columns)


@dataclass
class Grid:
    columns: list[Coded]
    rows: int
    header: list[str] | None = None
    row_names: list[str] | None = None
    weights: list[Any] | None = None
    matrix: bool = True  # as `layout` means it
    name_of: Callable[[Any], str] = str
    lines: Sequence[int] = ()  # where the user finds each row,
    unit: str = "row"  # what those numbers count,
    margin: int = 0  # and how many empty columns stood to the left

    def __post_init__(self) -> None:
        self.origins = list(range(len(self.columns)))  # each column's position before any was removed
        self.lines = self.lines or range(1, self.rows + 1)
        self.top: list[Any] = []  # the row that became the header, as it was written

    def line(self, row: int) -> str:
        return f"{self.unit} {self.lines[row]}"

    def place(self, row: int, x: int) -> str:
        return f"{self.line(row)}, column {x + self.margin + 1}"

    def remove_row(self, row: int, columns: list[Coded]) -> None:
        """`columns` are without it already."""
        self.columns, self.rows = columns, self.rows - 1
        self.lines = array("I", chain(self.lines[:row], self.lines[row + 1 :]))
        self.row_names = self.row_names and self.row_names[:row] + self.row_names[row + 1 :]

    def select(self, reading: Reading) -> None:
        """Takes out the column of names and the dropped ones."""
        width = len(self.columns)
        for what, entries in (("point names", self.header), ("weights", self.weights)):
            if entries is not None and len(entries) != width:
                raise InputError(f"there are {len(entries)} {what} for {width} points; give one a point")
        gone = reading.dropped(self.header, width)
        if gone:
            reading.notes.append(f"dropped {', '.join(map(self.heading, sorted(gone)))}")
        if reading.names_given:
            x = find_column(reading.names, self.header, width)
            self._take_names(x)
            reading.notes.append(f"names from {self.heading(x)}")
            gone.add(x)
        for x in sorted({x for x, cell in enumerate(self.top) if is_blank(cell)} - gone):
            raise InputError(f"column {x + self.margin + 1} has an empty heading; name it, or {self.advice_to_drop(x)}")
        if gone:
            kept = [x for x in range(width) if x not in gone]
            if not kept:
                raise InputError("no column of labels is left; drop fewer, or pass --no-names")
            self.columns, self.origins = [self.columns[x] for x in kept], kept
            self.header = self.header and [self.header[x] for x in kept]
            self.weights = self.weights and [self.weights[x] for x in kept]

    def heading(self, x: int) -> str:
        return f"column {brief(self.header[x]) if self.header and self.header[x] else self.origins[x] + 1}"

    def advice_to_drop(self, x: int) -> str:
        return f"pass --drop {shlex.quote(self.header[x]) if self.header and self.header[x] else x + 1}"

    def _take_names(self, x: int) -> None:
        column, first = self.columns[x], dict[str, int]()
        for row, value in enumerate(column.cells()):
            name, empty = self.name_of(value), is_blank(value)
            if empty or first.setdefault(name, row) != row:
                problem = "is empty" if empty else f"{brief(name)} is also at {self.place(first[name], x)}"
                raise InputError(f"{self.place(row, x)}: the name {problem}; change it, or {self.advice_to_drop(x)}")
        self.row_names = list(first)

    def convert(
        self, label_of: Callable[[Any], Any], mark: Mark | None, plain: Callable[[list[Any]], bool] = lambda _: False
    ) -> None:
        """Turns every value into a label, or None if it is undefined. Some columns may be `plain` already."""
        self.given = list(self.columns)
        for x, column in enumerate(self.given):
            if mark is None and plain(column.values):
                continue
            labels: list[Any] = []
            try:
                labels.extend(map(label_of, column.values))
            except Rejected as error:
                advice = advice_on_gap(column.values[len(labels)], mark) if isinstance(error, MissingLabel) else ""
                raise InputError(f"{self.cell(column.first_row(len(labels)), x)}: {error}{advice}") from None
            if mark is not None and mark.keys:
                labels = [None if _key(label) in mark.keys else label for label in labels]
            self.columns[x] = Coded(labels, column.codes)

    def table(self, reading: Reading) -> Table:
        """The class, once the values are labels."""
        if not self.rows:
            raise InputError("there are no concepts; a class needs at least one row")
        require_size(self.rows, len(self.columns), reading)
        if not reading.transpose:
            columns = [_column(coded, x, self.cell) for x, coded in enumerate(self.columns)]
            table = table_of_columns(columns, self.rows, self.row_names, self.header, self.weights)
        elif self.weights is not None or not self.columns:
            raise InputError("a class with weights, or without points, cannot be transposed")
        else:
            reading.notes.append("a concept a column")
            turned = _transposed(self.columns, self.rows)
            columns = [_column(coded, row, lambda x, row: self.cell(row, x)) for row, coded in enumerate(turned)]
            table = table_of_columns(columns, len(self.columns), self.header, self.row_names)
        return table if reading.mark is None else with_mark(table, reading.mark.label)

    def cell(self, row: int, x: int) -> str:
        """The place of a cell in a column that `select` has kept."""
        return self.place(row, self.origins[x])


def table_of_values(grid: Grid, reading: Reading) -> Table:
    """The class in a grid of Python values. Only in a literal source must a string be the mark to the letter."""
    grid.select(reading)
    is_mark = reading.mark and (reading.mark.is_value if reading.literal else reading.mark.is_cell)
    grid.convert((lambda y: None if is_mark(y) else plain_label(y)) if is_mark else plain_label, reading.mark, _plain)
    with_lists = (before for before, after in zip(grid.given, grid.columns) if list in map(type, after.values))
    if any(holds_set(value) for column in with_lists for value in column.values):
        _require_sets_apart_from_lists(grid, reading.transpose)
    return grid.table(reading)


def _require_sets_apart_from_lists(grid: Grid, transposed: bool) -> None:
    """JSON writes a set as a list, so at one point {1, 2} and (1, 2) would become one label."""
    first: dict[tuple[int, Hashable], tuple[Hashable, Any]] = {}
    for x, (before, after) in enumerate(zip(grid.given, grid.columns)):
        for row, (value, label) in enumerate(zip(before.cells(), after.cells())):
            if isinstance(label, list):
                key = python_key(value)
                other_key, other = first.setdefault((row if transposed else x, label_key(label)), (key, value))
                if other_key != key:
                    raise InputError(
                        f"{grid.cell(row, x)}: one point has the labels {brief(other)} and "
                        f"{brief(value)}, which would both be written {brief(label)}; use only sets or only lists"
                    )


def _key(label: Any) -> Hashable:
    return None if label is None else label_key(label)


def _plain(values: list[Any]) -> bool:
    kinds = set(map(type, values))
    return "" not in values if kinds == {str} else kinds == {int} and max(map(abs, values)) < HUGE


def _column(coded: Coded, x: int, place: Callable[[int, int], str]) -> Column:
    merged = column_of(coded.values)
    if isinstance(coded.codes, range):
        column = merged
    elif len(merged.labels) == len(coded.values):
        column = Column(merged.labels, coded.codes)
    else:
        column = Column(merged.labels, recoded(coded.codes, merged.codes, len(merged.labels) <= 256))
    if pair := lookalikes(column.labels):
        one, other = (f"{brief(column.labels[code])} ({place(column.codes.index(code), x)})" for code in pair)
        raise InputError(f"one point mixes {one} and {other}, which look alike but differ; write them the same way")
    return column


def _transposed(columns: list[Coded], rows: int) -> list[Coded]:
    labels = {_key(label): label for column in columns for label in column.values}
    number, small = {key: code for code, key in enumerate(labels)}, len(labels) <= 256
    flat: Any = bytearray() if small else array("I")
    for column in columns:
        flat.extend(recoded(column.codes, [number[_key(label)] for label in column.values], small))
    values = list(labels.values())
    return [Coded.tidied(values, bytes(flat[row::rows]) if small else flat[row::rows]) for row in range(rows)]
