"""Finds the symmetries of a class or a shape, for symmetry breaking. Missing one costs time, but changes no answer.

The method is individualisation and refinement, as in graph isomorphism. A colouring gives each item a 64-bit colour,
such that a symmetry can only exchange items of one colour. To find a symmetry that takes one item to another, mark each
in its own copy of the colouring and refine both. Then go on marking until the colours pair the items off.

This module imports NumPy, so import it only once a question has proved hard.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, ClassVar

import numpy as np

from ..checker.core.base import members
from ..checker.core.shape import Shape
from ..checker.refuters.symmetry import LabelMap, PointMap, label_map, orbit, point_map
from ..checker.shapes.plan import choice_order, is_automorphism, plan_of
from ..runtime.budget import Budget, Tick
from ..runtime.errors import OutOfTime, Rejected
from ..tables import Table

Colouring = Any  # a NumPy array with one colour an item

MAX_MARKS = 200

TRIES_A_LEVEL = 3
FAILURES_A_NODE = 20
MOST_PAIR_STEPS = 100_000_000

IMAGES_TRIED = 3
AT_POINT, DIFFERS, GIVES, AVOIDS = range(4)


def mixed(values: Any) -> Any:
    """A 64-bit hash of each entry of an array."""
    values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    return (values ^ values >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)


def colour_count(colours: Colouring) -> int:
    return 1 + int(np.count_nonzero(np.diff(np.sort(colours))))


def pairing(first: Colouring, second: Colouring) -> Any:
    """The permutation that takes each item to the one with its colour in the second colouring; ties go in order."""
    image = np.empty(len(first), int)
    image[np.argsort(first, kind="stable")] = np.argsort(second, kind="stable")
    return image


def first_of_rarest_tie(colours: Colouring) -> int | None:
    """The first item of the smallest colour class that has several; None if every item has a colour of its own."""
    distinct, counts = np.unique(colours, return_counts=True)
    if counts.max() == 1:
        return None
    rarest = distinct[np.where(counts > 1, counts, counts.max() + 1).argmin()]
    return int(np.flatnonzero(colours == rarest)[0])


class AutomorphismFinder(ABC):
    """Finds symmetries by individualisation and refinement.

    A subclass says what the items are and how they are joined.
    """

    effort: ClassVar[int]
    """How many colourings to compare before one match is given up."""

    def __init__(self, tick: Tick) -> None:
        self.tick = tick
        self._effort_left = 0

    @abstractmethod
    def spread(self, colours: Colouring) -> Colouring:
        """One round of colour refinement, in which each item's colour is hashed with those of its neighbours."""

    @abstractmethod
    def symmetry_between(self, first: Colouring, second: Colouring) -> list[int] | None:
        """The pairing of the two colourings, if it is a symmetry."""

    def item_to_mark(self, colours: Colouring) -> int | None:
        """The item to individualise next, or None if that could separate no more items."""
        return first_of_rarest_tie(colours)

    def images_to_try(self, marks: int) -> int | None:
        """How many images to try for an item once `marks` items are individualised; None for all of them."""
        return None

    def refined(self, colours: Colouring) -> Colouring:
        """Refines the colouring until a round splits no colour class."""
        before, count = 0, colour_count(colours)
        while before < count < len(colours):
            self.tick()
            colours = self.spread(colours)
            before, count = count, colour_count(colours)
        return colours

    def marked(self, colours: Colouring, item: int) -> Colouring:
        """Individualises the item by giving it a colour of its own, and then refines."""
        colours = colours.copy()
        colours[item] = ~colours[item]
        return self.refined(mixed(colours))

    def match(self, first: Colouring, second: Colouring) -> list[int] | None:
        """A symmetry that takes one colouring to the other, if one turns up."""
        self._effort_left = self.effort
        return self._match(first, second, 0)

    def _match(self, first: Colouring, second: Colouring, marks: int) -> list[int] | None:
        self.tick()
        self._effort_left -= 1
        if marks > MAX_MARKS or not np.array_equal(np.sort(first), np.sort(second)):
            return None
        if symmetry := self.symmetry_between(first, second):
            return symmetry
        item = self.item_to_mark(first)
        if item is None:
            return None
        narrowed = self.marked(first, item)
        for candidate in np.flatnonzero(second == first[item])[: self.images_to_try(marks)]:
            if self._effort_left <= 0:
                break
            if symmetry := self._match(narrowed, self.marked(second, candidate), marks + 1):
                return symmetry
        return None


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
        if prefix and not self.may_move(prefix[:-1]):
            return False
        with suppress(OutOfTime):
            return colour_count(self._fixing(prefix)[self.table.size :]) < len(self._item_of)
        return False

    def discover(self, prefix: tuple[int, ...], points: Sequence[int]) -> None:
        """Looks for symmetries that fix the prefix, trying to put the points of each colour into one orbit."""
        if not self.may_move(prefix):
            return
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

    def images_to_try(self, marks: int) -> int | None:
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


class ShapeSymmetries(AutomorphismFinder):
    """Finds the automorphisms of a shape. The items are its points, then its labels, then its conditions."""

    effort = 40

    def __init__(self, shape: Shape, tick: Tick) -> None:
        super().__init__(tick)
        self.shape, self.choices = shape, shape.points + len(shape.labels)
        edges = [edge for a, b, kind in self._edges() for edge in ((a, b, 2 * kind + 1), (b, a, 2 * kind + 2))]
        self._from, self._to, kinds = np.array(edges, int).reshape(-1, 3).T
        self._kinds = mixed(kinds.astype(np.uint64))

    def _edges(self) -> Iterator[tuple[int, int, int]]:
        shape, first = self.shape, self.shape.points
        for y, label in enumerate(shape.labels):
            yield label.point, first + y, AT_POINT
            yield from ((first + y, self.choices + i, GIVES) for i in members(shape.givers[y]))
            yield from ((first + y, self.choices + i, AVOIDS) for i in members(shape.avoiders[y]))
        for a, b in shape.differ:
            yield from ((first + a, first + b, DIFFERS), (first + b, first + a, DIFFERS))

    def spread(self, colours: Colouring) -> Colouring:
        received = mixed(colours)
        np.add.at(received, self._to, mixed(colours[self._from] + self._kinds))
        return received

    def symmetry_between(self, first: Colouring, second: Colouring) -> list[int] | None:
        image = pairing(first, second)[: self.choices].tolist()
        return image if is_automorphism(self.shape, image) else None

    def _first_colouring(self) -> Colouring:
        _, _, labels, _, conditions = self.shape.content
        numbers = {value: 2 + i for i, value in enumerate(dict.fromkeys(value for _, value in labels))}
        kinds = [0] * self.shape.points + [numbers[value] for _, value in labels] + [1] * len(conditions)
        return self.refined(mixed(np.array(kinds, np.uint64)))

    def useful(self, most: int) -> list[list[int]]:
        """Automorphisms from which the walk can derive symmetry-breaking constraints.

        The walk chooses the shape's points and labels in a fixed order. For each of the first `most` choices, this
        looks for an automorphism that fixes all the earlier ones, and maps this one to a child point or to another
        label of the same point. Those are the pairs that the walk can put in order.
        """
        shape, steps, colours = self.shape, plan_of(self.shape, self.tick), self._first_colouring()
        found: list[list[int]] = []
        children = {step.point: [steps[child].point for child in step.children] for step in steps}
        for choice in choice_order(shape)[:most]:
            if np.count_nonzero(colours == colours[choice]) == 1:
                continue
            nearby = children.get(choice)
            if nearby is None:
                nearby = [shape.points + y for y in shape.labels_of[shape.labels[choice - shape.points].point]]
            marked = self.marked(colours, choice)
            targets = [other for other in nearby if other != choice and colours[other] == colours[choice]]
            matches = (self.match(marked, self.marked(colours, target)) for target in targets[:IMAGES_TRIED])
            if image := next(filter(None, matches), None):
                found.append(image)
            colours = marked
        return found
