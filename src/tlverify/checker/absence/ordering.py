"""Of the tables that differ only in the order of a witness's rows and columns, keeps the largest. This is Lemma 6."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from ..layouts.agreements import TRUE, Agreements
from ..layouts.layout import Block

COMPARED_CELLS = 100


def break_symmetries(table: Agreements, blocks: list[Block], first_rows: dict[int, int]) -> list[list[int]]:
    """Returns the permutations of the rows that were used."""
    used = []
    for block in blocks:
        for row_images, column_images in block.layout.reorderings(block.size, len(block.rows)):
            row_of = _moving(table.rows, block.rows, row_images)
            column_of = _moving(table.columns, block.columns, column_images)
            _state_no_smaller(table, row_of, column_of, first_rows)
            used.append(row_of)
    return used


def _moving(count: int, block: range, images: Sequence[int]) -> list[int]:
    """The permutation that moves one block as the images say, and nothing else."""
    return [block[images[i - block.start]] if i in block else i for i in range(count)]


def _reading_order(table: Agreements, first_rows: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """Every cell, in one order for all reorderings. A column is read from the first row that it splits."""
    for shift, x, b in product(range(table.rows), range(table.columns), range(table.rows)):
        yield x, (first_rows.get(x, 0) + shift) % table.rows, b


def _state_no_smaller(table: Agreements, row_of: list[int], column_of: list[int], first_rows: dict[int, int]) -> None:
    """At the first cell where the table and its image differ, the table has true."""
    equal_so_far = TRUE
    compared: set[frozenset[int]] = set()
    for x, a, b in _reading_order(table, first_rows):
        mine = table.agree[x][a][b]
        image = table.agree[column_of[x]][row_of[a]][row_of[b]]
        pair = frozenset((mine, image))
        if mine == image or pair in compared:  # they are equal whenever all before them are
            continue
        compared.add(pair)
        table.add(-equal_so_far, mine, -image)
        if len(compared) == COMPARED_CELLS:
            return
        still_equal = table.formula.new("equal so far", len(table.formula.variables))
        table.add(-equal_so_far, mine, still_equal)
        table.add(-equal_so_far, -image, still_equal)
        equal_so_far = still_equal
