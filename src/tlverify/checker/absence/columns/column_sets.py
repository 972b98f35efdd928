"""Columns with two labels, and sets of them.

A column is the bitset of the rows that disagree with the last row. A set of columns has a bit for each column.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...core.base import members

Sides = tuple[int, int]  # two bitsets of rows: a point gives one label to the first, and the other to the second


class ColumnSets:
    """The columns on so many rows."""

    def __init__(self, rows: int) -> None:
        self.all_rows = (1 << rows) - 1
        self.count = 1 << (rows - 1)
        self.every = (1 << self.count) - 1
        with_one = [_columns_with_row(row, self.count) for row in range(rows - 1)] + [0]
        self._with_label = [self.every ^ columns for columns in with_one], with_one

    def sides(self, column: int) -> Sides:
        return column, self.all_rows ^ column

    def moved(self, column: int, images: Sequence[int]) -> int:
        """The column after the rows have moved."""
        return min(self.sides(moved_rows(column, images)))

    def giving(self, label: int, choices: int) -> int:
        """The columns that give this label to at least one of these rows."""
        columns = 0
        for row in members(choices):
            columns |= self._with_label[label][row]
        return columns

    def splitting(self, first: Sequence[int], second: Sequence[int]) -> int:
        """The columns that give one label to a row of each set in `first`, and the other to one of each in `second`."""
        columns = 0
        for label in (0, 1):
            this_way = self.every
            for choices in first:
                this_way &= self.giving(label, choices)
            for choices in second:
                this_way &= self.giving(1 - label, choices)
            columns |= this_way
        return columns

    def meeting(self, sides: Sides) -> int:
        """The columns that split the whole of one side from the whole of the other."""
        first, second = ([1 << row for row in members(side)] for side in sides)
        return self.splitting(first, second)


def moved_rows(rows: int, images: Sequence[int]) -> int:
    return sum(1 << images[row] for row in members(rows))


def _columns_with_row(row: int, count: int) -> int:
    """The numbers below `count` that have this bit: runs of 2^row that lack it and that have it, in turn."""
    run = 1 << row
    columns, period = ((1 << run) - 1) << run, 2 * run
    while period < count:
        columns |= columns << period
        period *= 2
    return columns
