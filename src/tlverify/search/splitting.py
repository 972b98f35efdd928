"""Turns a hard question into cases, one for each orbit of first points, and runs them side by side."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any

from ..checker.base import members
from ..checker.cases import Leaf, leaves
from ..checker.walks import walk_for
from ..errors import OutOfTime
from ..questions import Found, Question, Refuted
from ..runtime.budget import Budget
from ..runtime.journal import fingerprint
from .hunting import symmetries_of
from .kernels import Kernel

if TYPE_CHECKING:
    from .symmetry import Symmetries

QUICK_SECONDS = 0.06
WORTH_SPLITTING_SECONDS = 0.2
MAX_CASES = 2500
MAX_SYMMETRIC_CASES = 10_000
ENOUGH_CASES = 100


class Explorer(ABC):
    """Searches for one question's witness within a case."""

    kernel: Kernel  # the hot loop, where it has one

    def __init__(self, question: Question) -> None:
        self.question, self.table, self.size = question, question.table, question.size
        self.walk = walk_for(*question)
        self.points = sorted(self.walk.points, key=lambda x: max(self.table.columns[x].counts))  # balanced first

    def guess(self, budget: Budget) -> Found | None:
        """Spends the budget on a witness alone, if the search has a way that differs from `explore`."""
        return None

    @abstractmethod
    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        """A witness that has the points of `prefix` (first, if order matters) and the rest among `others`."""


def search_by_cases(explorer: Explorer, budget: Budget) -> Found | Refuted:
    order = explorer.points[::-1]  # a lopsided point has a small case, and is then out of the larger ones
    unsplit = explorer.size == 1
    try:
        found = explorer.explore((), explorer.points, budget if unsplit else budget.alone(QUICK_SECONDS))
        return found or Refuted({"kind": "cases", "cases": None if unsplit else order})
    except OutOfTime:
        if budget.remaining < WORTH_SPLITTING_SECONDS:
            budget.tick()
            found = explorer.explore((), explorer.points, budget)
            return found or Refuted({"kind": "cases", "cases": order})
    if hasattr(explorer, "kernel"):
        explorer.kernel.insist(budget)  # here, so that the workers inherit it
    evidence = _recorded_plan(explorer, order, budget)
    cases = leaves(explorer.walk, evidence, budget.tick)[::-1]  # the likeliest to hold a witness first
    key = f"search/{fingerprint([explorer.question[1:], evidence])}"
    seconds = 3.0 if type(explorer).guess is not Explorer.guess else float("inf")
    while True:
        try:
            with closing(budget.within(seconds).map(_explore, explorer, cases, key)) as results:
                return next((Found(*found) for _, found in results if found), Refuted(evidence))
        except OutOfTime:
            budget.tick()
        with suppress(OutOfTime):
            if found := explorer.guess(budget.within(seconds / 2)):
                return found
        seconds *= 3


def _explore(explorer: Explorer, case: Leaf, budget: Budget) -> Found | None:
    allowed = set(members(case[1]))
    return explorer.explore(case[0], [x for x in explorer.points if x in allowed], budget)


def _recorded_plan(explorer: Explorer, order: list[int], budget: Budget) -> dict[str, Any]:
    """The hunt for symmetries is cut off by the clock, so a resumed run must be given the same cases."""
    journal, key = budget.resources.journal, f"plan/{fingerprint(explorer.question[1:])}"
    if journal and key in journal:
        return dict(journal[key])
    evidence = _plan(explorer, order, budget)
    if journal:
        journal.record(key, evidence)
    return evidence


def _plan(explorer: Explorer, order: list[int], budget: Budget) -> dict[str, Any]:
    free = explorer.question.measure.sequence is None
    symmetries = symmetries_of(explorer.table, budget) if free else None
    root: list[Any] = [None, None]
    frontier: list[tuple[list[Any], tuple[int, ...], list[int]]] = [(root, (), order)]
    for depth in range(min(explorer.size - 1, 4)):
        symmetric = symmetries is not None and any(symmetries.may_move(prefix) for _, prefix, _ in frontier[:50])
        growth = sum(len(others) for _, _, others in frontier)
        too_many = growth > MAX_SYMMETRIC_CASES if symmetric else growth > MAX_CASES or len(frontier) > ENOUGH_CASES
        if depth and too_many:
            break
        if symmetric and symmetries is not None:
            for _, prefix, others in frontier:
                symmetries.discover(prefix, others)
            frontier = _replay(explorer, root, order, depth, symmetries)
        frontier = [entry for node in frontier for entry in _expand(explorer, *node, symmetries)]
    evidence = {"kind": "cases", "cases": _tidy(root[1])}
    return evidence | {"symmetries": symmetries.permutations} if symmetries and symmetries.permutations else evidence


def _replay(explorer: Explorer, root: list[Any], order: list[int], depth: int, symmetries: Symmetries) -> list[Any]:
    """The cases down to `depth` again, as a new symmetry may join orbits above the level that found it."""
    frontier: list[Any] = [(root, (), order)]
    for _ in range(depth):
        frontier = [entry for node in frontier for entry in _expand(explorer, node[0], node[1], node[2], symmetries)]
    return frontier


def _expand(
    explorer: Explorer, node: list[Any], prefix: tuple[int, ...], others: list[int], symmetries: Symmetries | None
) -> list[tuple[list[Any], tuple[int, ...], list[int]]]:
    node[1], children, closed = [], [], 0
    for x in others:
        if not closed >> x & 1:
            gone = 1 << x | (0 if explorer.walk.ordered else closed)
            rest = [y for y in others if not gone >> y & 1] if len(others) <= MAX_CASES or symmetries else others
            node[1].append([x, None])
            if explorer.walk.ordered or len(prefix) + 1 + len(rest) >= explorer.size:
                children.append((node[1][-1], (*prefix, x), rest))
            closed |= symmetries.orbit(prefix, x) if symmetries else 1 << x
    return children


def _tidy(cases: list[Any]) -> list[Any]:
    return [x if below is None else [x, _tidy(below)] for x, below in cases]
