"""Symmetry breaking by lex-leader constraints (Lemma 6 of encodings/find.md).

A symmetry maps solutions to solutions, so it is safe to require that a solution is lexicographically no smaller than
its image. The largest solution meets all such constraints at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from ..core.formula import Formula
from .members import TRUE
from .witnesses import Agreements, Block

COMPARED_CELLS = 100  # a constraint compares only so many positions, which weakens it but keeps it sound


def break_symmetries(table: Agreements, blocks: list[Block], first_rows: dict[int, int]) -> list[list[int]]:
    """Adds a constraint for each reordering of each witness. Returns the permutations of the rows that were used."""
    used = []
    for block in blocks:
        for row_images, column_images in block.template.reorderings(block.size, len(block.rows)):
            row_of = _moving(table.rows, block.rows, row_images)
            column_of = _moving(table.columns, block.columns, column_images)
            state_lex_leader(table.formula, table.add, _cells_and_images(table, row_of, column_of, first_rows))
            used.append(row_of)
    return used


def _moving(count: int, block: range, images: Sequence[int]) -> list[int]:
    """The permutation that moves one block as the images say, and nothing else."""
    return [block[images[i - block.start]] if i in block else i for i in range(count)]


def _reading_order(table: Agreements, first_rows: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """Every entry of the table, in one order for all symmetries. A column is read from the first row that it splits."""
    for shift, x, b in product(range(table.rows), range(table.columns), range(table.rows)):
        yield x, (first_rows.get(x, 0) + shift) % table.rows, b


def _cells_and_images(
    table: Agreements, row_of: list[int], column_of: list[int], first_rows: dict[int, int]
) -> Iterator[tuple[int, int]]:
    for x, a, b in _reading_order(table, first_rows):
        yield table.agree[x][a][b], table.agree[column_of[x]][row_of[a]][row_of[b]]


def state_lex_leader(formula: Formula, add: Callable[..., None], pairs: Iterable[tuple[int, int]]) -> None:
    """Adds clauses that say: in the first pair whose two literals differ, the first literal is the true one."""
    equal_so_far = TRUE
    compared: set[frozenset[int]] = set()
    for mine, image in pairs:
        pair = frozenset((mine, image))
        if mine == image or pair in compared:  # they are equal whenever all before them are
            continue
        compared.add(pair)
        add(-equal_so_far, mine, -image)
        if len(compared) == COMPARED_CELLS:
            return
        still_equal = formula.new("equal so far", len(formula.variables))
        add(-equal_so_far, mine, still_equal)
        add(-equal_so_far, -image, still_equal)
        equal_so_far = still_equal
