"""A concept class as the checker sees it, and how it is read from a certificate."""

from __future__ import annotations

import re
import unicodedata
from array import array as typed_array
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Flag
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, product, repeat
from operator import attrgetter, itemgetter
from typing import Any

from .base import Rejected, Tick, Unreadable, array, brief, fields, integer, never_stop, require, ticking
from .column import Column, Expansions, SparseColumn, first_appearances, label_key, renumber

MAX_CONCEPTS = 4_000_000
MAX_POINTS = 1_000_000
MAX_CELLS = 400_000_000  # in a set system, only the members count

# The lengths keep every number below the 4,300 digits that Python will read.
QUOTIENT = r"\d{1,400}/0{0,3800}[1-9]\d{0,400}"
DECIMAL = r"\d{1,400}(\.\d{1,400})?([eE][-+]?\d{1,3})?"


class Domain(Flag):
    """Some properties, and so the classes that have them all. `a in b` says that b has every property of a."""

    ANY = 0
    TOTAL = 1  # no cell is undefined
    TWO_LABELS = 2  # at most, at each point
    BITS = 4  # every label is the number 0 or 1

    BINARY = TOTAL | TWO_LABELS
    ZERO_ONE = TWO_LABELS | BITS


IN_WORDS = {
    Domain.TOTAL: "every concept gives every point a label, and this class has undefined cells",
    Domain.BITS: "every label is the number 0 or 1",
    Domain.TWO_LABELS: "each point has at most two labels",
}


def require_within_limits(concepts: int, points: int, cells: int) -> None:
    for count, limit, what in ((concepts, MAX_CONCEPTS, "concepts"), (points, MAX_POINTS, "points"),
                               (cells, MAX_CELLS, "cells")):  # fmt: skip
        if count > limit:
            raise Unreadable(f"the class has more than the limit of {limit:,} {what}; use a part of it")


def width_of(rows: Any) -> int:
    """The length of every row of a table that is within the limits."""
    require(array(rows, "concepts"), "there are no concepts; a class needs at least one row")
    width = len(array(rows[0], "row 1"))
    require_within_limits(len(rows), width, len(rows) * width)
    if set(map(type, rows)) != {list} or set(map(len, rows)) != {width}:
        for number, row in enumerate(rows, 1):
            array(row, f"row {number}, like row 1,", width)
    return width


class Table:
    """The distinct rows of a class, numbered in order of first appearance.

    `row_names` and `row_concepts` give the name and the number of each row as the user wrote it, repeats included.
    """

    partial = False  # whether some cell is undefined
    mark: Any = None  # if so, what the user wrote in such a cell

    def __init__(
        self, columns: list[Column], row_concepts: Sequence[int], row_names: Any, points: Any, weights: Any
    ) -> None:
        self.columns, self.row_concepts = columns, row_concepts
        self.size = max(row_concepts) + 1
        self.everyone = (1 << self.size) - 1
        self._given_rows = None if row_names is None else _positions(row_names, len(row_concepts), "concept", "c")
        self.given_names = None if self._given_rows is None else list(self._given_rows)
        same_names = points is row_names and len(columns) == len(row_concepts)  # as a graph's vertices give
        self._point_numbers = (same_names and self._given_rows) or _positions(points, len(columns), "point", "x")
        self.points = list(self._point_numbers)
        self.weights = None
        if weights is not None:
            self.weights = [fraction(w, "a weight") for w in array(weights, "weights (one a point)", len(columns))]
            require(any(self.weights), "the weights are all zero; give some point a positive weight")

    @staticmethod
    def of_rows(
        rows: Any, names: Any = None, points: Any = None, weights: Any = None, tick: Tick = never_stop
    ) -> Table:
        columns = [Column.of(cells) for cells in _cells_by_point(rows, tick)]
        return Table._of_columns(columns, len(rows), names, points, weights)

    @staticmethod
    def of_partial_rows(
        rows: Any, mark: Any, names: Any = None, points: Any = None, weights: Any = None, tick: Tick = never_stop
    ) -> Table:
        """The cells that hold the mark, which is a label or None, are undefined."""
        columns = [Column.of_partial(cells, mark) for cells in _cells_by_point(rows, tick)]
        table = Table._of_columns(columns, len(rows), names, points, weights)
        table.partial, table.mark = any(column.undefined is not None for column in columns), mark
        return table

    @staticmethod
    def _of_columns(columns: list[Column], rows: int, names: Any, points: Any, weights: Any) -> Table:
        coded_rows = zip(*(column.codes for column in columns)) if columns else [()] * rows
        fits_a_byte = all(len(column.labels) <= 256 for column in columns)  # bytes take far less room than tuples
        row_keys = [bytes(row) if fits_a_byte else row for row in coded_rows]
        return Table.without_repeats(columns, renumber(row_keys), names, points, weights)

    @staticmethod
    def without_repeats(
        columns: list[Column], row_concepts: Sequence[int], names: Any, points: Any, weights: Any
    ) -> Table:
        """From columns that have a cell for every row, repeats included."""
        if max(row_concepts) + 1 < len(row_concepts):
            kept = first_appearances(row_concepts)
            # A repeated row is never the first to give a label, so the labels keep their codes.
            columns = [Column(column.labels, renumber([column.code(row) for row in kept])) for column in columns]
        return Table(columns, row_concepts, names, points, weights)

    @staticmethod
    def of_sets(sets: Any, width: int, names: Any = None, points: Any = None, weights: Any = None) -> Table:
        """Each set lists, by position, the points that its concept labels 1."""
        require_within_limits(len(array(sets, "sets")), width, sum(len(array(row, "a set")) for row in sets))
        whole = set(map(type, chain.from_iterable(sets))) <= {int}
        for x in set(chain.from_iterable(sets)) if whole else chain.from_iterable(sets):
            integer(x, "a member of a set", 0, width - 1)
        return Table.of_members([tuple(sorted(set(row))) for row in sets], width, names, points, weights)

    @staticmethod
    def of_members(sets: list[tuple[int, ...]], width: int, names: Any, points: Any, weights: Any) -> Table:
        """The same, from sets whose members are known to be in range and in rising order."""
        require(sets, "there are no sets; a class needs at least one")
        require_within_limits(len(sets), width, sum(map(len, sets)))
        ones = [typed_array("I") for _ in range(width)]
        distinct, expansions = dict.fromkeys(sets), Expansions()
        for concept, row in enumerate(distinct):
            for x in row:
                ones[x].append(concept)
        columns: list[Column] = [SparseColumn(column, len(distinct), expansions) for column in ones]
        row_concepts = range(len(sets)) if len(distinct) == len(sets) else renumber(sets)
        return Table(columns, row_concepts, names, points, weights)

    @staticmethod
    def of_certificate(data: Any, tick: Tick = never_stop) -> Table:
        sparse = isinstance(data, dict) and "sets" in data
        required = ["sets", "points"] if sparse else ["concepts"]
        optional = ["name", "points", "concept_names", "weights", *([] if sparse else ["undefined"])]
        fields(data, "the class", required, optional)
        require(isinstance(data.get("name", ""), str), "the name of the class must be a string")
        extras = data.get("concept_names"), data.get("points"), data.get("weights")
        if sparse:
            return Table.of_sets(data["sets"], len(array(data["points"], "points")), *extras)
        if "undefined" in data:
            return Table.of_partial_rows(data["concepts"], data["undefined"], *extras, tick)
        return Table.of_rows(data["concepts"], *extras, tick)

    @cached_property
    def row_names(self) -> list[str]:
        return self.given_names or list(self._row_numbers)

    @cached_property
    def concepts(self) -> list[str]:
        if self.size == len(self.row_concepts):
            return self.row_names
        return [self.row_names[row] for row in first_appearances(self.row_concepts)]

    def _label_count(self, column: Column) -> int:
        return len(column.code_of) if self.partial else len(column.labels)

    @cached_property
    def most_labels(self) -> int:
        """At one point."""
        return max(map(self._label_count, self.columns), default=0)

    @cached_property
    def binary(self) -> bool:
        return all(self._label_count(column) <= 2 for column in self.columns)

    @cached_property
    def domain(self) -> Domain:
        """All the properties that this class has."""
        total = Domain.ANY if self.partial else Domain.TOTAL
        if not self.binary:
            return total
        labels = chain.from_iterable(map(attrgetter("labels"), self.columns))
        bits = all(label in (0, 1, None) and type(label) is not bool for label in labels)
        return total | (Domain.ZERO_ONE if bits else Domain.TWO_LABELS)

    @cached_property
    def essential(self) -> list[int]:
        """The points that have two labels and are the first of their twins. The others change no dimension."""
        first: dict[Any, int] = {}
        for x, column in enumerate(self.columns):
            if self._label_count(column) > 1:
                twins = (column.partition(), column.undefined) if self.partial else column.partition()
                first.setdefault(twins, x)
        return list(first.values())

    @cached_property
    def _row_numbers(self) -> dict[str, int]:
        return self._given_rows or _positions(None, len(self.row_concepts), "concept", "c")

    def concept(self, name: Any) -> int:
        return self.row_concepts[_look_up(self._row_numbers, name, "concept")]

    def point(self, name: Any) -> int:
        return _look_up(self._point_numbers, name, "point")

    def require_labelled(self, concepts: Sequence[int], points: Sequence[int]) -> None:
        for concept, x in product(concepts, points) if self.partial else ():
            if self.columns[x].label(concept) is None:
                raise Rejected(f"{brief(self.concepts[concept])} is undefined at {brief(self.points[x])}")

    def agreeing(self, x: int, label: Any) -> int:
        """The concepts that give point x this label."""
        column = self.columns[x]
        code = column.code_of.get(label_key(label))
        return 0 if code is None else column.mask(code)


def _cells_by_point(rows: Any, tick: Tick) -> Iterator[list[Any]]:
    return (list(map(itemgetter(x), rows)) for x in ticking(range(width_of(rows)), tick))


def _look_up(numbers: dict[str, int], name: Any, what: str) -> int:
    number = numbers.get(unicodedata.normalize("NFC", name)) if isinstance(name, str) else None
    if number is None:
        raise Rejected(f"the class has no {what} named {brief(name)}")
    return number


def _positions(names: Any, count: int, what: str, prefix: str) -> dict[str, int]:
    """From each name, in order, to its position."""
    if names is None:
        return {f"{prefix}{i}": i for i in range(count)}
    if not all(map(isinstance, array(names, f"the {what} names (one a {what})", count), repeat(str))):
        i = next(i for i, name in enumerate(names) if not isinstance(name, str))
        raise Rejected(f"the name of {what} {i + 1} must be a string, not {brief(names[i])}")
    normal = list(map(partial(unicodedata.normalize, "NFC"), names))
    positions = dict(zip(normal, range(count)))
    if len(positions) < count:
        first, last = next((i, positions[name]) for i, name in enumerate(normal) if positions[name] != i)
        raise Rejected(f"{what}s {first + 1} and {last + 1} are both named {brief(names[last])}; rename one")
    return positions


def fraction(value: Any, what: str) -> Fraction:
    """A non-negative number, or a string such as "1/3", exactly."""
    readable = type(value) in (float, Decimal, str) or (type(value) is int and abs(value) < 10**400)
    if not (readable and re.fullmatch(f"{QUOTIENT}|{DECIMAL}", str(value))):
        raise Rejected(f'{what} must be a non-negative number or a fraction such as "1/3", not {brief(value)}')
    return Fraction(str(value))
