"""Scopes and boxes, and whether some boxes hold all the values that meet a claim. Proofs: encodings/find.md."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .arithmetic import Arithmetic, Region
from .claims import Claim
from .core.base import Tick
from .theorems import DIMENSIONS, at_most, implied_upper

LARGEST_VALUE = 256  # a range that starts above it is no longer split


class Scope(NamedTuple):
    """The classes with at most so many concepts, points and labels a point, and a cyclic symmetry of that order."""

    concepts: int | None = None
    points: int | None = None
    labels: int | None = None
    cyclic: int | None = None

    @property
    def binary(self) -> bool:
        return self.labels is not None and self.labels <= 2

    def contains(self, other: Scope) -> bool:
        concepts = other.concepts and other.concepts - other.concepts % (other.cyclic or 1)
        pairs = zip(self[:3], (concepts, other.points, other.labels))
        within = all(mine is None or (theirs is not None and theirs <= mine) for mine, theirs in pairs)
        return within and self.cyclic in (None, other.cyclic)

    def region(self) -> Region:
        """What counting says about the dimensions."""
        points = 0 if self.labels == 1 else math.inf if self.points is None else self.points
        if self.concepts is None:
            return dict.fromkeys(DIMENSIONS, (0, points))
        halvings = min(points, self.concepts.bit_length() - 1)
        return dict.fromkeys(DIMENSIONS, (0, halvings)) | {"NT": (0, min(points, self.concepts - 1))}

    def __str__(self) -> str:
        nouns = (("concept", "concepts"), ("point", "points"), ("label a point", "labels a point"))
        parts = [f"at most {count} {noun[count != 1]}" for count, noun in zip(self, nouns) if count is not None]
        parts += [f"a cyclic symmetry of order {self.cyclic}"] if self.cyclic else []
        if not parts:
            return "class, finite or infinite,"
        return "class with " + " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


class Box(NamedTuple):
    """The classes of a scope whose dimensions meet some constant bounds."""

    lower: dict[str, int]
    upper: dict[str, int]
    scope: Scope

    def holds(self, region: Region) -> bool:
        above = all(region[name][0] >= bound for name, bound in self.lower.items())
        return above and all(region[name][1] <= bound for name, bound in self.upper.items())


def uncovered(claim: Claim, region: Region, binary: bool, boxes: Sequence[Box], tick: Tick) -> Iterator[Region]:
    """Parts of the region that lie in no box and where the claim may hold. Yields nothing only if there is none.

    In each part the claim's dimensions have one value each, unless that would be above LARGEST_VALUE.
    """
    pending, names = [region], claim.dimensions
    while pending:
        tick()
        part = _tightened(pending.pop(), binary)
        if any(low > high for low, high in part.values()) or any(box.holds(part) for box in boxes):
            continue
        if Arithmetic(part, binary).excludes(claim):
            continue
        free = [name for name in names if part[name][0] < part[name][1] and part[name][0] <= LARGEST_VALUE]
        if not free:
            yield part
            continue
        name = min(free, key=lambda name: part[name][0])
        low, high = part[name]
        pending += [{**part, name: (low + 1, high)}, {**part, name: (low, low)}]


def _tightened(region: Region, binary: bool) -> Region:
    """The same values, less some that break a relation."""
    tight = {}
    for name in DIMENSIONS:
        low = max(region[other][0] for other in DIMENSIONS if at_most(other, name, binary))
        bounded = [(other, int(high)) for other, (_, high) in region.items() if high < math.inf]
        highs = [implied_upper(name, other, high, binary) for other, high in bounded]
        tight[name] = low, min((high for high in highs if high is not None), default=math.inf)
    return tight
