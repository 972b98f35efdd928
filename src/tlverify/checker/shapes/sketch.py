"""The pen with which a definition draws its shape."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import combinations
from typing import Any, NamedTuple

from ..core.base import TooLarge
from ..core.column import label_key
from ..core.shape import Condition, Label, Shape

MAX_ENTRIES = 1_000_000
MAX_CONDITIONS = 20_000  # a set of conditions is kept for each condition and each label
MAX_LABELS = 50_000


class Size(NamedTuple):
    points: int
    labels: int
    conditions: int
    entries: int  # in the conditions and the pairs that differ

    def require_within_limits(self) -> None:
        limits = Size(MAX_LABELS, MAX_LABELS, MAX_CONDITIONS, MAX_ENTRIES)
        for count, limit, what in zip(self, limits, self._fields):
            if count > limit:
                raise TooLarge(f"the shape has more than the limit of {limit:,} {what}")


class Sketch:
    """Points and labels are their numbers."""

    def __init__(self) -> None:
        self._points = self._entries = 0
        self._labels: list[Label] = []
        self._fixed: dict[tuple[int, Hashable], int] = {}
        self._differ: set[tuple[int, int]] = set()
        self._conditions: dict[Condition, None] = {}

    def _grow(self, entries: int) -> None:
        self._entries += entries
        Size(self._points, len(self._labels), len(self._conditions), self._entries).require_within_limits()

    def point(self) -> int:
        self._points += 1
        self._grow(1)
        return self._points - 1

    def label(self, point: int, value: Any = None) -> int:
        number = len(self._labels)
        if value is not None:
            number = self._fixed.setdefault((point, label_key(value)), number)
        if number == len(self._labels):
            self._labels.append(Label(point, value))
        self._grow(1)
        return number

    def differ(self, *labels: int) -> None:
        self._grow(len(labels) * (len(labels) - 1) // 2)
        self._differ.update(combinations(sorted(labels), 2))

    def different_labels(self, point: int, count: int) -> list[int]:
        labels = [self.label(point) for _ in range(count)]
        self.differ(*labels)
        return labels

    def concept(self, gives: Iterable[int] = (), avoids: Iterable[int] = ()) -> None:
        condition = Condition(frozenset(gives), frozenset(avoids))
        self._conditions[condition] = None
        self._grow(1 + len(condition.gives) + len(condition.avoids))

    def finished(self, size: int) -> Shape:
        """A label of a point is one that some concept gives it. Where no condition says so yet, one is added."""
        given = {label for condition in self._conditions for label in condition.gives}
        for number, label in enumerate(self._labels):
            if label.value is None and number not in given:
                self.concept(gives=[number])
        return Shape(size, self._points, self._labels, self._differ, list(self._conditions))
