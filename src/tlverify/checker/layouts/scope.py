"""The classes that a claim of absence speaks of."""

from __future__ import annotations

from typing import NamedTuple

from ..core.domain import Domain


class Scope(NamedTuple):
    """The classes with at most so many concepts, points and labels a point, and a cyclic symmetry of that order.

    None is no limit, or no symmetry.
    """

    concepts: int | None = None
    points: int | None = None
    labels: int | None = None
    cyclic: int | None = None

    @property
    def binary(self) -> bool:
        return self.labels is not None and self.labels <= 2

    @property
    def domain(self) -> Domain:
        return Domain.BINARY if self.binary else Domain.TOTAL

    def contains(self, other: Scope) -> bool:
        if self.cyclic not in (None, other.cyclic):
            return False
        concepts = other.concepts
        if concepts is not None and other.cyclic is not None:
            concepts -= concepts % other.cyclic  # the concepts come in whole cycles
        limits = ((self.concepts, concepts), (self.points, other.points), (self.labels, other.labels))
        return all(mine is None or (theirs is not None and theirs <= mine) for mine, theirs in limits)

    def __str__(self) -> str:
        nouns = (("concept", "concepts"), ("point", "points"), ("label a point", "labels a point"))
        parts = []
        for count, (singular, plural) in zip(self, nouns):
            if count is not None:
                parts.append(f"at most {count} {singular if count == 1 else plural}")
        if self.cyclic:
            parts.append(f"a cyclic symmetry of order {self.cyclic}")
        if not parts:
            return "class, finite or infinite,"
        *first, last = parts
        return f"class with {', '.join(first)} and {last}" if first else f"class with {last}"
