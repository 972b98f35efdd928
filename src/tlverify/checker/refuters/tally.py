"""Counts, for all points at once, the labels that many concepts of a cell give.

The counters are the bytes of one long integer. Each concept has such an integer, its row, with a 1 in the counter of
each label that it gives. Adding the rows of a cell therefore counts all labels in one go.

With n points, the counters form planes of n bytes: byte `plane * n + x` belongs to the plane-th common label of x.
A counter starts at 128 - least, so its top bit comes on exactly when the count reaches `least`.

A set of labels is written as the top bits of their counters, and a set of points as the top bits of plane 0.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..core.base import members
from ..core.column import Column
from ..core.table import Table

MAX_PLANES = 8
TOP_BIT = 128
ROWS_A_BLOCK = 256
MEMO_BYTES = 2**26


def flag(x: int) -> int:
    """The set of points that holds x alone."""
    return TOP_BIT << 8 * x


def flagged(points: int) -> list[int]:
    """The members of a set of points."""
    return [bit // 8 for bit in members(points)]


class LabelCounter(NamedTuple):
    byte: int
    column: Column
    code: int


class Tally:
    """Finds the labels that at least `least` concepts of a cell give."""

    def __init__(self, table: Table, points: list[int], least: int, overall: int = 0) -> None:
        """Labels that fewer than `overall` concepts of the whole class give are ignored."""
        self.table, self.least = table, least
        self.wide: list[int] = []  # the points with more common labels than planes, which get no counters
        self._counters: list[LabelCounter] = []
        for x in points:
            column = table.columns[x]
            common = column.heavy(max(least, overall))
            if len(common) > MAX_PLANES:
                self.wide.append(x)
                continue
            for plane, code in enumerate(common):
                self._counters.append(LabelCounter(plane * len(table.columns) + x, column, code))
        self._length = max((counter.byte + 1 for counter in self._counters), default=0)
        one_in_each_byte = int.from_bytes(b"\1" * self._length, "little")
        self._top_bits = one_in_each_byte * TOP_BIT
        self._start = one_in_each_byte * max(TOP_BIT - least, 0)
        self._plane_bits = 8 * len(table.columns)
        self._first_plane = (1 << self._plane_bits) - 1
        self._rows: dict[int, int] = {}

    def labels(self, cell: int) -> int:
        """The labels, of points that are not wide, that at least `least` concepts of the cell give."""
        if cell.bit_count() >= TOP_BIT or self.least > TOP_BIT:  # a byte could overflow
            return self._labels_one_by_one(cell)
        total, rows = self._start, self._rows
        while cell:
            concept = cell.bit_length() - 1
            if concept not in rows:
                self._build_rows_around(concept)
            total += rows[concept]
            cell ^= 1 << concept
        return total & self._top_bits

    def _labels_one_by_one(self, cell: int) -> int:
        least = self.least
        reached = bytes([(cell & givers).bit_count() >= least for givers in self._givers])
        return int.from_bytes(reached, "little") * TOP_BIT

    @cached_property
    def _givers(self) -> list[int]:
        """For each byte, the concepts that give its label."""
        givers = [0] * self._length
        for byte, column, code in self._counters:
            givers[byte] = column.mask(code)
        return givers

    def _build_rows_around(self, concept: int) -> None:
        """Builds a whole block of rows, since a counter can be filled in for many concepts by one slice."""
        length = self._length
        if len(self._rows) * (length + 100) > MEMO_BYTES:
            self._rows.clear()
        start = concept - concept % ROWS_A_BLOCK
        stop = min(start + ROWS_A_BLOCK, self.table.size)
        block = bytearray(length * (stop - start))  # the rows, one after another
        for byte, column, code in self._counters:
            block[byte::length] = _is_code(column.codes[start:stop], code)
        for i in range(stop - start):
            self._rows[start + i] = int.from_bytes(block[i * length : (i + 1) * length], "little")

    def points_of(self, labels: int) -> tuple[int, int]:
        """The points with at least one of these labels, and those with at least two."""
        once = twice = 0
        while labels:
            plane = labels & self._first_plane
            twice |= once & plane
            once |= plane
            labels >>= self._plane_bits
        return once, twice

    def paired(self, labels: int) -> int:
        """Those of the labels that share their point with another."""
        _, twice = self.points_of(labels)
        planes = 1
        while planes < MAX_PLANES:  # copy those points into every plane
            twice |= twice << planes * self._plane_bits
            planes *= 2
        return labels & twice

    def points(self, cell: int) -> tuple[int, int]:
        """The points, wide ones too, where at least one label reaches `least` in the cell, and where two do."""
        once, twice = self.points_of(self.labels(cell))
        for x in self.wide:
            parts = self.table.columns[x].split(cell).values()
            reached = sum(part.bit_count() >= self.least for part in parts)
            if reached >= 1:
                once |= flag(x)
            if reached >= 2:
                twice |= flag(x)
        return once, twice


def _is_code(codes: Sequence[int], code: int) -> bytes:
    """A byte for each of the codes: 1 if it is this one, and otherwise 0."""
    if isinstance(codes, bytes):
        return codes.translate(bytes(code) + b"\1" + bytes(255 - code))
    return bytes(given == code for given in codes)
