"""The symmetries of a class. The items are its concepts, and after them its essential points."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

import numpy as np

from ..checker.refuters.symmetry import LabelMap, PointMap, label_map, orbit, point_map
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime, Rejected
from ..tables import Table
from .automorphisms import AutomorphismFinder, Colouring, colour_count, first_of_rarest_tie, mixed, pairing

TRIES_A_LEVEL = 3
FAILURES_A_NODE = 20
MOST_PAIR_STEPS = 100_000_000


class Symmetries(AutomorphismFinder):
    """Finds and keeps symmetries of a class. The items are its concepts, and after them its essential points.

    When its budget ends it stops looking, and raises nothing.
    """

    effort = 10**9  # the budget ends first

    def __init__(self, table: Table, budget: Budget) -> None:
        super().__init__(budget.tick)
        self.table = table
        self.permutations: list[list[int]] = []
        self.label_maps: list[LabelMap] = []
        self.maps: list[PointMap] = []
        self._item_of = {x: table.size + i for i, x in enumerate(table.essential)}
        # Every label of every essential point has a slot.
        columns = [table.columns[x] for x in table.essential]
        widths = [len(column.labels) for column in columns]
        self._first_slot = np.cumsum([0, *widths[:-1]])
        self._point_of_slot = np.repeat(np.arange(len(columns)), widths)
        self._slots = np.array([np.asarray(memoryview(c.codes)) for c in columns]) + self._first_slot[:, None]  # type: ignore[arg-type]
        self._gives, self._together = self._label_pairs()
        self._colourings: dict[tuple[int, ...], Colouring] = {}

    def _label_pairs(self) -> tuple[Any, Any]:
        """Which concepts give each label, and a hash of how many give each pair of labels; or two Nones if not needed.

        If the labels of every point are equally common, plain refinement separates nothing. That happens when a class
        is closed under exchanging labels. The counts for pairs of labels then give it a start.
        """
        labels, columns = len(self._point_of_slot), [self.table.columns[x] for x in self.table.essential]
        if any(len(set(column.counts)) > 1 for column in columns) or labels**2 * self.table.size > MOST_PAIR_STEPS:
            return None, None
        gives = np.zeros((labels, self.table.size))
        gives[self._slots, np.arange(self.table.size)] = 1
        return gives, mixed((gives @ gives.T).astype(np.uint64))

    def orbit(self, prefix: Sequence[int], x: int) -> int:
        """The orbit of x, as a bitset, under those of the symmetries found so far that fix the prefix."""
        return orbit(x, [image for image in self.maps if all(image[y] == y for y in prefix)])

    def may_move(self, prefix: tuple[int, ...]) -> bool:
        """False if no symmetry that fixes these points moves another, or if time is up."""
        with suppress(OutOfTime):
            return colour_count(self._fixing(prefix)[self.table.size :]) < len(self._item_of)
        return False

    def discover(self, prefix: tuple[int, ...], points: Sequence[int]) -> None:
        """Looks for symmetries that fix the prefix, trying to put the points of each colour into one orbit."""
        with suppress(OutOfTime):
            colours, failures = self._fixing(prefix), 0
            leaders: dict[int, list[int]] = {}  # for each colour, one point of each orbit met so far
            for y in points:
                candidates = leaders.setdefault(int(colours[self._item_of[y]]), [])
                reached = self.orbit(prefix, y) if candidates else 0
                if any(reached >> x & 1 for x in candidates):
                    continue
                if not any(self.match(self._fixing((*prefix, x)), self._fixing((*prefix, y))) for x in candidates):
                    failures += len(candidates)
                    candidates.append(y)
                if failures > FAILURES_A_NODE:
                    return

    def sample(self, count: int) -> None:
        """Adds symmetries that take one concept to others at random. A few of them usually generate the group."""
        with suppress(OutOfTime):
            start = self._fixing(())
            concepts = start[: self.table.size]
            colours, counts = np.unique(concepts, return_counts=True)
            first, *others = np.flatnonzero(concepts == colours[counts.argmax()]).tolist()
            narrowed = self.marked(start, first)
            for other in Random(0).sample(others, min(count, len(others))):
                self.match(narrowed, self.marked(start, other))

    def _fixing(self, prefix: tuple[int, ...]) -> Colouring:
        if prefix not in self._colourings:
            if prefix:
                self._colourings[prefix] = self.marked(self._fixing(prefix[:-1]), self._item_of[prefix[-1]])
            else:
                is_point = np.arange(self.table.size + len(self._item_of)) >= self.table.size
                self._colourings[prefix] = self.refined(is_point.astype(np.uint64))
        return self._colourings[prefix]

    def spread(self, colours: Colouring) -> Colouring:
        """Concepts and points are joined through the labels, which have no colour of their own."""
        concepts, points = colours[: self.table.size], colours[self.table.size :]
        labels, of_concepts = np.zeros(len(self._point_of_slot), np.uint64), mixed(concepts)
        for slots in self._slots:
            np.add.at(labels, slots, of_concepts)
        labels = mixed(labels + mixed(points)[self._point_of_slot])
        around = np.concatenate([labels.take(self._slots).sum(axis=0), np.add.reduceat(labels, self._first_slot)])
        if self._together is not None:
            around += self._through_pairs(mixed(points)[self._point_of_slot])
        return mixed(colours + around)

    def _through_pairs(self, of_labels: Any) -> Any:
        """For each item, a hash of the pairs of labels that it has."""
        pairs = mixed(self._together + of_labels[:, None] + mixed(of_labels))
        weights = (pairs >> np.uint64(44)).astype(float)  # small enough for exact sums
        concepts = ((weights @ self._gives) * self._gives).sum(axis=0).astype(np.uint64)
        return np.concatenate([concepts, np.add.reduceat(pairs.sum(axis=1), self._first_slot)])

    def item_to_mark(self, colours: Colouring) -> int | None:
        """A point, if some are still alike: it tells more than a concept does."""
        concept = first_of_rarest_tie(colours[: self.table.size])
        point = first_of_rarest_tie(colours[self.table.size :])
        return concept if concept is None or point is None else self.table.size + point

    def rivals_to_try(self, marks: int) -> int | None:
        return TRIES_A_LEVEL if marks else 50 * TRIES_A_LEVEL

    def symmetry_between(self, first: Colouring, second: Colouring) -> list[int] | None:
        """Tests the pairing and keeps it if it is a symmetry.

        The test is slow, so it waits until no two concepts tie.
        """
        size = self.table.size
        if colour_count(first[:size]) < size:
            return None
        permutation: list[int] = pairing(first[:size], second[:size]).tolist()
        try:
            self.label_maps.append(label_map(self.table, permutation, self.tick))
        except Rejected:
            return None
        self.maps.append(point_map(self.label_maps[-1]))
        self.permutations.append(permutation)
        return permutation
