"""Finds automorphisms of a class by colour refinement. Missing one costs time, never truth."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

import numpy as np

from ..checker.symmetry import LabelMap, PointMap, label_map, orbit, point_map
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime, Rejected
from ..tables import Table

Colouring = tuple[Any, Any]  # one 64-bit colour for each concept, and for each essential point
TRIES_A_LEVEL = 3
FAILURES_A_NODE = 20


def _mix(values: Any) -> Any:
    values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    return (values ^ values >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)


class Symmetries:
    """Stops looking, silently, when its budget ends."""

    def __init__(self, table: Table, budget: Budget) -> None:
        self.table, self.budget = table, budget
        self.permutations: list[list[int]] = []
        self.label_maps: list[LabelMap] = []
        self.maps: list[PointMap] = []
        self._position = {x: i for i, x in enumerate(table.essential)}
        columns = [table.columns[x] for x in table.essential]
        widths = [len(column.labels) for column in columns]
        self._first_slot = np.cumsum([0, *widths[:-1]])
        self._point_of_slot = np.repeat(np.arange(len(columns)), widths)
        self._slots = np.array([np.asarray(memoryview(c.codes)) for c in columns]) + self._first_slot[:, None]  # type: ignore[arg-type]
        self._colourings: dict[tuple[int, ...], Colouring] = {}

    def orbit(self, prefix: Sequence[int], x: int) -> int:
        return orbit(x, [image for image in self.maps if all(image[y] == y for y in prefix)])

    def may_move(self, prefix: tuple[int, ...]) -> bool:
        """False if no symmetry that fixes these points moves another, or if time is up."""
        with suppress(OutOfTime):
            return _classes(self._fixing(prefix)[1]) < len(self._position)
        return False

    def discover(self, prefix: tuple[int, ...], points: Sequence[int]) -> None:
        """Adds symmetries that fix the prefix, until the points of equal colour share an orbit or have failed to."""
        with suppress(OutOfTime):
            colours, leaders, failures = self._fixing(prefix)[1], dict[int, list[int]](), 0
            for y in points:
                rivals = leaders.setdefault(int(colours[self._position[y]]), [])
                reached = self.orbit(prefix, y) if rivals else 0
                if any(reached >> x & 1 for x in rivals):
                    continue
                if not any(self._match(self._fixing((*prefix, x)), self._fixing((*prefix, y))) for x in rivals):
                    failures += len(rivals)
                    rivals.append(y)
                if failures > FAILURES_A_NODE:
                    return

    def sample(self, count: int) -> None:
        """Adds symmetries that take one concept to others at random. A few of them usually generate the group."""
        with suppress(OutOfTime):
            start = self._fixing(())
            concepts = start[0]
            colours, counts = np.unique(concepts, return_counts=True)
            first, *others = np.flatnonzero(concepts == colours[counts.argmax()]).tolist()
            narrowed = self._marking(start, 0, first)
            for other in Random(0).sample(others, min(count, len(others))):
                self._match(narrowed, self._marking(start, 0, other))

    def _fixing(self, prefix: tuple[int, ...]) -> Colouring:
        if prefix not in self._colourings:
            if prefix:
                self._colourings[prefix] = self._marking(self._fixing(prefix[:-1]), 1, self._position[prefix[-1]])
            else:
                blank = (np.zeros(size, np.uint64) for size in (self.table.size, len(self._position)))
                self._colourings[prefix] = self._refined(*blank)
        return self._colourings[prefix]

    def _refined(self, concepts: Any, points: Any) -> Colouring:
        classes = 0
        while classes < (classes := _classes(concepts) + _classes(points)):
            self.budget.tick()
            slots = np.zeros(len(self._point_of_slot), np.uint64)
            mixed = _mix(concepts)
            for row in self._slots:
                np.add.at(slots, row, mixed)
            slots = _mix(slots + _mix(points)[self._point_of_slot])
            points = _mix(points + np.add.reduceat(slots, self._first_slot))
            concepts = _mix(concepts + slots.take(self._slots).sum(axis=0))
        return concepts, points

    def _match(self, first: Colouring, second: Colouring, depth: int = 0) -> bool:
        """Records a symmetry that takes one colouring to the other, if one turns up."""
        if depth > 200 or not all(np.array_equal(np.sort(a), np.sort(b)) for a, b in zip(first, second)):
            return False
        if _classes(first[0]) == self.table.size:
            return self._record(first[0], second[0])
        side = int(_classes(first[1]) < len(first[1]))  # points, if some are still alike: they tell more
        colours, counts = np.unique(first[side], return_counts=True)
        colour = colours[np.where(counts > 1, counts, counts.max() + 1).argmin()]
        narrowed = self._marking(first, side, np.flatnonzero(first[side] == colour)[0])
        rivals = np.flatnonzero(second[side] == colour)[: TRIES_A_LEVEL if depth else 50 * TRIES_A_LEVEL]
        return any(self._match(narrowed, self._marking(second, side, rival), depth + 1) for rival in rivals)

    def _marking(self, colouring: Colouring, side: int, position: int) -> Colouring:
        """The colouring refined after one concept (side 0) or point (side 1) gets a colour of its own."""
        marked = [colours.copy() for colours in colouring]
        marked[side][position] = ~marked[side][position]
        return self._refined(*marked)

    def _record(self, first: Any, second: Any) -> bool:
        permutation = np.empty(self.table.size, int)
        permutation[np.argsort(first)] = np.argsort(second)
        try:
            self.label_maps.append(label_map(self.table, permutation.tolist(), self.budget.tick))
        except Rejected:
            return False
        self.maps.append(point_map(self.label_maps[-1]))
        self.permutations.append(permutation.tolist())
        return True


def _classes(colours: Any) -> int:
    return 1 + int(np.count_nonzero(np.diff(np.sort(colours))))
