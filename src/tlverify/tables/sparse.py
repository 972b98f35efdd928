"""Set systems, seen by their sets.

A few bytes can declare a million points, so `SetTable` spends on each as little as it can. It equals `Table.of_sets`.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import compress, repeat
from typing import Any

from ..checker.core.column import Expansions
from ..checker.core.table import Domain
from ..runtime.errors import Rejected
from . import SparseColumn, Table, renumber, require_within_limits

Members = tuple[int, ...]  # positions of points, in rising order and each once


class _LateColumn(SparseColumn):
    """Works out the rest of itself when that is first asked for."""

    def __init__(self, ones: array[int], size: int, expansions: Expansions) -> None:
        self.ones, self.size, self.expansions = ones, size, expansions

    @cached_property
    def labels(self) -> list[Any]:  # type: ignore[override]
        first = int(len(self.ones) > 0 and self.ones[0] == 0)
        return [first, 1 - first] if 0 < len(self.ones) < self.size else [first]

    @cached_property
    def counts(self) -> list[int]:
        return [len(self.ones) if label else self.size - len(self.ones) for label in self.labels]

    @cached_property
    def _masks(self) -> dict[int, int]:  # type: ignore[override]
        return {}


class SetTable(Table):
    binary, domain = True, Domain.TOTAL | Domain.ZERO_ONE

    def __init__(self, sets: list[Members], width: int, names: Any, points: Any, weights: Any) -> None:
        if not sets:
            raise Rejected("there are no sets; a class needs at least one")
        require_within_limits(len(sets), width, sum(map(len, sets)))
        distinct = dict.fromkeys(sets)
        self._ones = [array("I") for _ in range(width)]
        for concept, members in enumerate(distinct):
            for x in members:
                self._ones[x].append(concept)
        columns: list[Any] = list(map(_LateColumn, self._ones, repeat(len(distinct)), repeat(Expansions())))
        row_concepts = range(len(sets)) if len(distinct) == len(sets) else renumber(sets)
        numbers = dict(zip(points, range(width))) if names is points and points and "".join(points).isascii() else {}
        if weights is not None or not len(numbers) == len(points or ()) == width == len(sets):
            super().__init__(columns, row_concepts, names, points, weights)
            return
        # A graph's vertices name both its concepts and its points, and ASCII is its own normal form.
        self.columns, self.row_concepts, self.size, self.weights = columns, row_concepts, len(distinct), None
        self.everyone = (1 << self.size) - 1
        self.given_names = self.points = points
        self._given_rows = self._point_numbers = numbers

    @cached_property
    def most_labels(self) -> int:
        return 2 if self.size > 1 else min(1, len(self.columns))

    @cached_property
    def essential(self) -> list[int]:
        sizes = list(map(len, self._ones))
        sides: list[Any] = list(map(array.tobytes, self._ones))
        for x in compress(range(len(sizes)), map(((self.size + 1) // 2).__le__, sizes)):
            sides[x] = self.columns[x].partition()
        first = dict(zip(reversed(sides), reversed(range(len(sides)))))
        first.pop(b"", None)  # the constant points
        return sorted(first.values())


def as_members(positions: Iterable[int]) -> Members:
    return tuple(sorted(set(positions)))


def neighbours_of(vertices: int, ends: Iterable[int], closed: bool) -> list[Members]:
    """Each vertex's neighbourhood. `ends` has two positions an edge."""
    around, pairs = defaultdict[int, list[int]](list), iter(ends)
    for u, v in zip(pairs, pairs):
        around[u].append(v)
        around[v].append(u)
    sets: list[Members] = list(zip(range(vertices))) if closed else [()] * vertices
    for vertex, others in around.items():
        sets[vertex] = as_members([*sets[vertex], *others])
    return sets
