"""What a shape is, and what follows from it by counting."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property, reduce
from operator import or_
from typing import Any, NamedTuple

from .base import Tick, require, ticking
from .column import label_key


class Label(NamedTuple):
    point: int
    value: Any = None  # that very label; None for any label of the point


class Condition(NamedTuple):
    """A concept meets it if it gives the first labels, and gives the points of the others some other label."""

    gives: frozenset[int]
    avoids: frozenset[int]


class Shape:
    """It *occurs* in a class if its points and labels can be chosen so that some concept meets each condition.

    Points, labels and conditions are numbered from 0. Only the pairs in `differ` need be different.
    A set of conditions is an integer whose bit i stands for condition i.
    """

    def __init__(
        self, size: int, points: int, labels: list[Label], differ: set[tuple[int, int]], conditions: list[Condition]
    ) -> None:
        self.size, self.points, self.labels, self.differ, self.conditions = size, points, labels, differ, conditions
        self.labels_of: list[list[int]] = [[] for _ in range(points)]
        for number, label in enumerate(labels):
            self.labels_of[label.point].append(number)
        self.givers = self._naming([condition.gives for condition in conditions])
        self.avoiders = self._naming([condition.avoids for condition in conditions])
        self._require_well_formed()

    def _naming(self, label_sets: list[frozenset[int]]) -> list[int]:
        """For each label, the conditions whose set holds it."""
        naming = [0] * len(self.labels)
        for condition, label_set in enumerate(label_sets):
            bit = 1 << condition
            for label in label_set:
                naming[label] |= bit
        return naming

    def _require_well_formed(self) -> None:
        for a, b in self.differ:
            require(a < b and self.labels[a].point == self.labels[b].point, "only two labels of one point can differ")
        for label, givers in zip(self.labels, self.givers):
            require(givers or label.value is not None, "a label with no value must be given in some condition")
        fixed = [(label.point, label_key(label.value)) for label in self.labels if label.value is not None]
        require(len(set(fixed)) == len(fixed), "two labels of one point have the same value")

    @property
    def has_values(self) -> bool:
        return any(label.value is not None for label in self.labels)

    @cached_property
    def value_keys(self) -> list[Hashable]:
        """For each label, what its value is compared by; None if it has no value."""
        return [None if label.value is None else label_key(label.value) for label in self.labels]

    @cached_property
    def content(self) -> tuple[Any, ...]:
        """Equal exactly when two shapes are."""
        labels = [(label.point, key) for label, key in zip(self.labels, self.value_keys)]
        return self.size, self.points, labels, self.differ, self.conditions

    @cached_property
    def mentions(self) -> list[int]:
        """For each point, the conditions that speak of it."""
        return [reduce(or_, (self.givers[y] | self.avoiders[y] for y in labels), 0) for labels in self.labels_of]

    @cached_property
    def _opposed(self) -> list[int]:
        """For each label, the conditions that no concept that gives it can meet."""
        opposed = list(self.avoiders)
        for a, b in self.differ:
            opposed[a] |= self.givers[b]
            opposed[b] |= self.givers[a]
        for labels in self.labels_of:
            fixed = [y for y in labels if self.labels[y].value is not None]
            giving_some = reduce(or_, (self.givers[y] for y in fixed), 0)
            for y in fixed:
                opposed[y] |= giving_some & ~self.givers[y]
        return opposed

    @cached_property
    def _clashes(self) -> list[int]:
        """For each condition, those that no concept can meet together with it."""
        return [
            reduce(or_, [*(self._opposed[y] for y in gives), *(self.givers[y] for y in avoids)], 0)
            for gives, avoids in self.conditions
        ]

    def concepts_needed(self, conditions: int) -> int:
        """The size of a set of these conditions in which every two clash."""
        count = 0
        while conditions:
            first = conditions & -conditions
            conditions = (conditions ^ first) & self._clashes[first.bit_length() - 1]
            count += 1
        return count

    @cached_property
    def least_concepts(self) -> int:
        return self.concepts_needed((1 << len(self.conditions)) - 1)

    def separates(self, point: int, conditions: int) -> bool:
        """Whether two of these conditions clash at this point."""
        return any(conditions & self.givers[y] and conditions & self._opposed[y] for y in self.labels_of[point])

    def _must_differ(self, a: int, b: int, tick: Tick) -> bool:
        """Two conditions give one label of point a and clash at b, or one gives the points different values."""
        values_at_b = self._givers_by_value(b)
        giving_some_value = reduce(or_, values_at_b.values(), 0)
        for value, givers in self._givers_by_value(a).items():
            if givers & giving_some_value & ~values_at_b.get(value, 0):
                return True
        return any(self.separates(b, self.givers[y]) for y in ticking(self.labels_of[a], tick))

    def _givers_by_value(self, point: int) -> dict[Hashable, int]:
        fixed = (y for y in self.labels_of[point] if self.labels[y].value is not None)
        return {label_key(self.labels[y].value): self.givers[y] for y in fixed}

    def distinct_points(self, most: int, tick: Tick) -> list[int]:
        """Up to so many points of which every two must differ, found greedily."""
        distinct: list[int] = []
        for a in ticking(range(self.points), tick):
            if len(distinct) == most:
                break
            if all(self._must_differ(a, b, tick) or self._must_differ(b, a, tick) for b in distinct):
                distinct.append(a)
        return distinct

    def needs_more_points_than(self, count: int, tick: Tick) -> bool:
        return self.points > count and len(self.distinct_points(count + 1, tick)) > count
