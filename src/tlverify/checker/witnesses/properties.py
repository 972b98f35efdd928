"""Whether a total class with two labels a point is maximum, ample or closed under intersection."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import comb

from ..core.base import Tick, ticking
from ..core.table import Table


def is_ample(table: Table, tick: Tick) -> bool:
    return len(_shattered_sizes(table, tick)) == table.size


def is_maximum(table: Table, tick: Tick) -> bool:
    """No more sets are shattered than have at most VC points, so a maximum class is ample."""
    sizes = _shattered_sizes(table, tick)
    allowed = sum(comb(len(table.columns), size) for size in range(max(sizes) + 1))
    return len(sizes) == table.size == allowed


def _shattered_sizes(table: Table, tick: Tick) -> list[int]:
    """One for each shattered set, the empty one included. It stops once there are more of them than concepts."""
    return list(islice(_extensions(table, [table.everyone], 0, tick), table.size + 1))


def _extensions(table: Table, cells: list[int], first: int, tick: Tick) -> Iterator[int]:
    """The size of a shattered set, which has these cells, and of each that adds points from `first` on."""
    yield len(cells).bit_length() - 1
    for x in ticking(range(first, len(table.columns)), tick):
        side = table.columns[x].mask(0)
        if all(0 != cell & side != cell for cell in ticking(cells, tick)):
            halves = [half for cell in cells for half in (cell & side, cell & ~side)]
            yield from _extensions(table, halves, x + 1, tick)


def is_intersection_closed(table: Table, tick: Tick) -> bool:
    concepts = {_ones(table, concept, tick) for concept in ticking(range(table.size), tick)}
    for concept in concepts:
        tick()
        if not concepts.issuperset(concept & other for other in concepts):
            return False
    return True


def _ones(table: Table, concept: int, tick: Tick) -> int:
    return sum(1 << x for x, column in ticking(enumerate(table.columns), tick) if column.label(concept) == 1)
