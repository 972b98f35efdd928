"""Finds automorphisms of a class by colour refinement. Missing one costs time, never truth."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..checker.base import Rejected
from ..checker.cases import PointMap, orbit, point_map
from ..checker.table import Table
from ..errors import OutOfTime
from ..runtime.budget import Budget

Colouring = tuple[Any, Any]  # one 64-bit colour for each concept, and for each essential point
TRIES_A_LEVEL = 3
FAILURES_A_NODE = 20


def _mix(values: Any) -> Any:
    values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    return (values ^ values >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)


class Symmetries:
    def __init__(self, table: Table, budget: Budget) -> None:
        self.table, self.budget = table, budget
        self.permutations: list[list[int]] = []
        self._maps: list[PointMap] = []
        self._position = {x: i for i, x in enumerate(table.essential)}
        columns = [table.columns[x] for x in table.essential]
        widths = [len(column.labels) for column in columns]
        self._first_slot = np.cumsum([0, *widths[:-1]])
        self._point_of_slot = np.repeat(np.arange(len(columns)), widths)
        self._slots = np.array([np.asarray(memoryview(c.codes)) for c in columns]) + self._first_slot[:, None]  # type: ignore[arg-type]
        self._colourings: dict[tuple[int, ...], Colouring] = {}

    def orbit(self, prefix: Sequence[int], x: int) -> int:
        return orbit(x, [image for image in self._maps if all(image[y] == y for y in prefix)])

    def may_move(self, prefix: tuple[int, ...]) -> bool:
        """False if no symmetry that fixes these points moves another, or if time is up."""
        with suppress(OutOfTime):
            return len(np.unique(self._fixing(prefix)[1])) < len(self._position)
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

    def _fixing(self, prefix: tuple[int, ...]) -> Colouring:
        if prefix not in self._colourings:
            if prefix:
                concepts, points = self._fixing(prefix[:-1])
                points = _marked(points, self._position[prefix[-1]])
            else:
                concepts, points = np.zeros(self.table.size, np.uint64), np.zeros(len(self._position), np.uint64)
            self._colourings[prefix] = self._refined(concepts, points)
        return self._colourings[prefix]

    def _refined(self, concepts: Any, points: Any) -> Colouring:
        classes = 0
        while classes < (classes := len(np.unique(concepts)) + len(np.unique(points))):
            self.budget.tick()
            slots = np.zeros(len(self._point_of_slot), np.uint64)
            np.add.at(slots, self._slots.ravel(), np.tile(_mix(concepts), len(points)))
            slots = _mix(slots + _mix(points)[self._point_of_slot])
            points = _mix(points + np.add.reduceat(slots, self._first_slot))
            concepts = _mix(concepts + slots[self._slots].sum(axis=0))
        return concepts, points

    def _match(self, first: Colouring, second: Colouring, depth: int = 0) -> bool:
        """Records a symmetry that takes one colouring to the other, if one turns up."""
        if depth > 200 or not all(np.array_equal(np.sort(a), np.sort(b)) for a, b in zip(first, second)):
            return False
        colours, counts = np.unique(first[0], return_counts=True)
        if counts.max() == 1:
            permutation = np.empty(self.table.size, int)
            permutation[np.argsort(first[0])] = np.argsort(second[0])
            try:
                self._maps.append(point_map(self.table, permutation.tolist(), self.budget.tick))
            except Rejected:
                return False
            self.permutations.append(permutation.tolist())
            return True
        colour = colours[counts.argmax()]
        narrowed = self._refined(_marked(first[0], np.flatnonzero(first[0] == colour)[0]), first[1])
        return any(
            self._match(narrowed, self._refined(_marked(second[0], c), second[1]), depth + 1)
            for c in np.flatnonzero(second[0] == colour)[: None if depth == 0 and counts.max() < 500 else TRIES_A_LEVEL]
        )


def _marked(colours: Any, position: int) -> Any:
    colours = colours.copy()
    colours[position] = ~colours[position]
    return colours
