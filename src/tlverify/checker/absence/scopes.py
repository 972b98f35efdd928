"""A scope as a certificate holds it, and the part of it that is enough to search."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

from ..core.base import fields, integer, require
from ..core.definition import Definition, Reduction
from .disambiguation import read_partial_rows, written_rows
from .scope import LIMITS, Scope

MAX_ROWS = 256  # of an unknown table
MOST_CONCEPTS_NARROWED = 8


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
    """Lemma 11: if the scope has a class with some values of these measures, so has this part of it."""
    needless = {Reduction.TWINS, Reduction.LABEL_NAMES}
    if scope.cyclic or scope.rotation or scope.extends or not all(needless <= each.ignores for each in measures):
        return scope
    if scope.concepts is None or scope.concepts > MOST_CONCEPTS_NARROWED:
        return scope
    labels = min(scope.labels or scope.concepts, scope.concepts)
    different_points = max(1, sum(_partitions(scope.concepts, parts) for parts in range(2, labels + 1)))
    return scope._replace(points=min(scope.points or different_points, different_points), labels=labels)


@cache
def _partitions(things: int, parts: int) -> int:
    """The ways to divide so many things into exactly so many parts."""
    if not things or not parts:
        return int(things == parts)
    return parts * _partitions(things - 1, parts) + _partitions(things - 1, parts - 1)
