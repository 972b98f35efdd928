"""The classes that a claim of absence speaks of."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import NamedTuple

from ..core.definition import Extent
from ..core.table import Domain

PartialRows = tuple[tuple[Hashable, ...], ...]  # the key of each label, or None for an undefined cell

LIMITS = ("concepts", "points", "labels", "cyclic")
MOST_POINTS_COUNTED = 64


class Scope(NamedTuple):
    """The total classes with at most so many concepts, points and labels a point; None is no limit.

    Each of the other fields, where it is set, asks for more.
    """

    concepts: int | None = None
    points: int | None = None
    labels: int | None = None
    cyclic: int | None = None  # the order of a symmetry
    rotation: bool = False  # with each concept, the class has the one whose labels stand one point further round
    extends: PartialRows | None = None  # the class has just these points, and an extension of each of these rows

    @property
    def binary(self) -> bool:
        return self.labels is not None and self.labels <= 2

    @property
    def domain(self) -> Domain:
        return Domain.BINARY if self.binary else Domain.TOTAL

    @property
    def extent(self) -> Extent:
        concepts, points, labels = (limit or math.inf for limit in (self.concepts, self.points, self.labels))
        if labels == 1 or points <= MOST_POINTS_COUNTED:
            concepts = min(concepts, 1 if labels == 1 else labels**points)
        return Extent(concepts, points, labels)

    def contains(self, other: Scope) -> bool:
        if self.cyclic not in (None, other.cyclic) or self.extends not in (None, other.extends):
            return False
        if self.rotation and not other.rotation:
            return False
        concepts = other.concepts
        if concepts is not None and other.cyclic is not None:
            concepts -= concepts % other.cyclic  # the concepts come in whole cycles
        limits = ((self.concepts, concepts), (self.points, other.points), (self.labels, other.labels))
        return all(mine is None or (theirs is not None and theirs <= mine) for mine, theirs in limits)

    def __str__(self) -> str:
        limits = (
            (self.concepts, "concept", "concepts"),
            (None if self.extends else self.points, "point", "points"),
            (self.labels, "label a point", "labels a point"),
        )
        parts = [f"at most {count} {one if count == 1 else many}" for count, one, many in limits if count is not None]
        if self.cyclic:
            parts.append(f"a cyclic symmetry of order {self.cyclic}")
        if self.rotation:
            parts.append("every rotation of its concepts")
        noun = "disambiguation" if self.extends else "class"
        if not parts:
            return noun if self.extends else "class, finite or infinite,"
        *first, last = parts
        return f"{noun} with {', '.join(first)} and {last}" if first else f"{noun} with {last}"
