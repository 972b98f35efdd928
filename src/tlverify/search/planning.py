"""Lays out the cases of a hard question: one for each orbit of first points, and enough to keep workers busy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..checker.refuters.cases import Walk
from ..checker.refuters.symmetry import NEEDED_REDUCTIONS
from ..runtime.budget import Budget
from .hunting import symmetries_of

if TYPE_CHECKING:
    from .symmetry import Symmetries

MAX_CASES = 2500
MAX_SYMMETRIC_CASES = 10_000
ENOUGH_CASES = 100

# A case's [point, sub-cases] entry in the evidence, the points that it fixes, and the points that are left to choose.
PlannedCase = tuple[list[Any], tuple[int, ...], list[int]]


def plan(walk: Walk, order: list[int], budget: Budget) -> dict[str, Any]:
    """Splits a question into cases by the first points of its witness, taken in this order.

    It keeps one case for each orbit of the symmetries that it finds, and splits deeper until there are enough cases to
    keep workers busy. The result has the form of `cases` evidence, although no case has been searched yet.
    """
    free = walk.allows_symmetries and walk.measure.ignores.issuperset(NEEDED_REDUCTIONS)
    symmetries = symmetries_of(walk.table, budget) if free else None
    root: list[Any] = [None, None]
    frontier: list[PlannedCase] = [(root, (), order)]
    for depth in range(min(walk.longest_prefix, 4)):
        symmetric = symmetries is not None and any(symmetries.may_move(prefix) for _, prefix, _ in frontier[:50])
        growth = sum(len(others) for _, _, others in frontier)
        too_many = growth > MAX_SYMMETRIC_CASES if symmetric else growth > MAX_CASES or len(frontier) > ENOUGH_CASES
        if depth and too_many:
            break
        if symmetric and symmetries is not None:
            for _, prefix, others in frontier:
                symmetries.discover(prefix, others)
            frontier = [(root, (), order)]
            for _ in range(depth):  # a new symmetry may also join orbits above the level that found it
                frontier = _deeper(walk, frontier, symmetries)
        frontier = _deeper(walk, frontier, symmetries)
    evidence = {"kind": "cases", "cases": None if root[1] is None else _tidy(root[1])}
    return evidence | {"symmetries": symmetries.permutations} if symmetries and symmetries.permutations else evidence


def _deeper(walk: Walk, frontier: list[PlannedCase], symmetries: Symmetries | None) -> list[PlannedCase]:
    return [child for node, prefix, others in frontier for child in _expand(walk, node, prefix, others, symmetries)]


def _expand(
    walk: Walk, node: list[Any], prefix: tuple[int, ...], others: list[int], symmetries: Symmetries | None
) -> list[PlannedCase]:
    """Splits one case by its next point. A point is skipped if a symmetry maps an earlier one to it."""
    node[1], children, closed = [], [], 0
    for x in others:
        if not closed >> x & 1:
            gone = 1 << x | (0 if walk.ordered else closed)
            rest = [y for y in others if not gone >> y & 1] if len(others) <= MAX_CASES or symmetries else others
            node[1].append([x, None])
            if walk.ordered or len(prefix) + 1 + len(rest) >= walk.size:
                children.append((node[1][-1], (*prefix, x), rest))
            closed |= symmetries.orbit(prefix, x) if symmetries else 1 << x
    return children


def _tidy(cases: list[Any]) -> list[Any]:
    return [x if below is None else [x, _tidy(below)] for x, below in cases]
