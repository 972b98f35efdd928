"""A scope is the set of classes that a statement is about, such as "at most 7 concepts and 2 labels a point"."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from ..core.base import fields, integer, require
from ..core.definition import Definition, Extent, Reduction
from ..core.table import Domain
from .disambiguation import PartialRows, read_partial_rows, written_rows

LIMITS = ("concepts", "points", "labels", "cyclic")
MOST_POINTS_COUNTED = 64

MAX_ROWS = 256  # of an unknown table
MOST_CONCEPTS_NARROWED = 8


class Scope(NamedTuple):
    """The total classes with at most so many concepts, points and labels a point. None means no limit.

    Each of the last three fields, if it is set, restricts the classes further.
    """

    concepts: int | None = None
    points: int | None = None
    labels: int | None = None
    cyclic: int | None = None  # the class has a cyclic symmetry of this order
    rotation: bool = False  # with each concept (y1, ..., yn), the class has (y2, ..., yn, y1)
    extends: PartialRows | None = None  # the class has just these points, and an extension of each of these rows

    @property
    def binary(self) -> bool:
        return self.labels is not None and self.labels <= 2

    @property
    def domain(self) -> Domain:
        return Domain.BINARY if self.binary else Domain.TOTAL

    @property
    def extent(self) -> Extent:
        """The size bounds as numbers, which may be infinite. With K labels on n points, at most K^n concepts exist."""
        concepts, points, labels = (limit or math.inf for limit in (self.concepts, self.points, self.labels))
        if labels == 1 or points <= MOST_POINTS_COUNTED:
            concepts = min(concepts, 1 if labels == 1 else labels**points)
        return Extent(concepts, points, labels)

    def contains(self, other: Scope) -> bool:
        """True only if every class of the other scope is in this one."""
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


def read_scope(value: Any) -> Scope:
    fields(value, "a scope", LIMITS, ["rotation", "extends"])
    limits = [None if value[key] is None else integer(value[key], f"a scope's {key}", 1) for key in LIMITS]
    concepts, points, labels, cyclic = limits
    require(value.get("rotation", True) is True, "a scope's rotation must be true, or be left out")
    extends = read_partial_rows(value["extends"]) if "extends" in value else None
    kinds = [cyclic, "rotation" in value, extends]
    require(sum(map(bool, kinds)) <= 1, "a scope has at most one of cyclic, rotation and extends")
    require(not extends or points == len(extends[0]), "a scope's points must be those of the class that it extends")
    if cyclic is not None:
        integer(cyclic, "the order of a symmetry", 2, MAX_ROWS)
        require(concepts is None or concepts >= cyclic, "a symmetry of this order needs more concepts")
    return Scope(concepts, points, labels, cyclic, "rotation" in value, extends)


def written_scope(scope: Scope) -> dict[str, Any]:
    written: dict[str, Any] = {key: getattr(scope, key) for key in LIMITS}
    if scope.rotation:
        written["rotation"] = True
    if scope.extends:
        written["extends"] = written_rows(scope.extends)
    return written


def narrowed(scope: Scope, measures: Iterable[Definition]) -> Scope:
    """A part of the scope in which these measures take all the values that they take in the whole (Lemma 11).

    Few concepts can be partitioned in only a few ways, so further points would only repeat earlier ones.
    """
    needless = {Reduction.TWINS, Reduction.LABEL_NAMES}
    if scope.cyclic or scope.rotation or scope.extends or not all(needless <= each.ignores for each in measures):
        return scope
    if scope.concepts is None or scope.concepts > MOST_CONCEPTS_NARROWED:
        return scope
    labels = min(scope.labels or scope.concepts, scope.concepts)
    different_points = max(1, sum(_partitions(scope.concepts, parts) for parts in range(2, labels + 1)))
    return scope._replace(points=min(scope.points or different_points, different_points), labels=labels)


def with_fewer_labels(scope: Scope, measures: Iterable[Definition]) -> Scope:
    """A part of the scope with a copy of each of its classes, on which these measures have the same values."""
    if scope.cyclic or scope.rotation or scope.extends or scope.concepts is None:
        return scope
    if not all(Reduction.LABEL_NAMES in each.ignores for each in measures):
        return scope
    return scope._replace(labels=min(scope.labels or scope.concepts, scope.concepts))


@cache
def _partitions(things: int, parts: int) -> int:
    """The number of partitions of a set into exactly so many parts: a Stirling number of the second kind."""
    if not things or not parts:
        return int(things == parts)
    return parts * _partitions(things - 1, parts) + _partitions(things - 1, parts - 1)
