"""Splits a hard question into cases by the first points of its witness, in the manner of cube-and-conquer.

`search_by_cases` first tries the question whole. If that takes more than a moment, `plan` splits it, and keeps only one
case from each orbit of the class's symmetries. An `Explorer` searches each case, on other workers if there are any. If
none holds a witness, the split itself is the evidence, and the checker walks through each case again.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..checker.core.definition import Definition
from ..checker.refuters.cases import ByCases, OpenCase, Walk, finer_cases, open_cases
from ..checker.refuters.symmetry import NEEDED_REDUCTIONS
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import OutOfTime
from ..runtime.journal import fingerprint
from ..runtime.resumption import Cases, map_cases
from ..tables import Table, members
from .kernels import Kernel
from .questions import Found, Question, Refuted, checkpoint_name, name_of_table, shape_digests

if TYPE_CHECKING:
    from .automorphisms import Symmetries


MOST_ENTRIES_FOR_SYMMETRY = 3_000_000
SYMMETRY_SECONDS = 0.5
SYMMETRY_SECONDS_AN_ENTRY = 3e-6

MAX_CASES = 2500
MAX_SYMMETRIC_CASES = 10_000
ENOUGH_CASES = 100
DEEPEST_SPLIT = 4

# A case's [point, sub-cases] entry in the evidence, the points that it fixes, and the points that are left to choose.
PlannedCase = tuple[list[Any], tuple[int, ...], list[int]]

QUICK_SECONDS = 0.06
WORTH_SPLITTING_SECONDS = 0.2
FIRST_TURN_SECONDS = 1.0

# For each table, the measures and sizes that a moment was not enough for, so that none gets a second moment.
_slow_questions: WeakKeyDictionary[Table, set[tuple[Definition, int]]] = WeakKeyDictionary()


def symmetries_of(table: Table, budget: Budget) -> Symmetries | None:
    """A finder for the symmetries of the class, or None if the class is too large or is unlikely to have any.

    The test is cheap, so that most classes never import NumPy.
    """
    entries = table.size * len(table.essential)
    profiles = {tuple(sorted(table.columns[x].counts)) for x in table.essential}
    if entries > MOST_ENTRIES_FOR_SYMMETRY or len(profiles) > 0.7 * len(
        table.essential
    ):  # counts tell most points apart
        return None
    from .automorphisms import Symmetries

    whole = budget.whole()  # we look only once, so a short share of the time must not cut it off
    symmetries = Symmetries(
        table, whole.alone(min(SYMMETRY_SECONDS + entries * SYMMETRY_SECONDS_AN_ENTRY, whole.remaining / 3))
    )
    return symmetries if symmetries.may_move(()) else None


def plan(walk: Walk, order: list[int], budget: Budget, deepest: int = DEEPEST_SPLIT) -> dict[str, Any]:
    """Splits a question into cases by the first points of its witness, taken in this order.

    It keeps one case for each orbit of the symmetries that it finds, and splits deeper until there are enough cases to
    keep workers busy. The result has the form of `cases` evidence, although no case has been searched yet.
    """
    free = walk.allows_symmetries and walk.measure.ignores.issuperset(NEEDED_REDUCTIONS)
    symmetries = symmetries_of(walk.table, budget) if free else None
    root: list[Any] = [None, None]
    frontier: list[PlannedCase] = [(root, (), order)]
    for depth in range(min(walk.longest_prefix, deepest)):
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
            gone = (0 if walk.repeats else 1 << x) | (0 if walk.ordered else closed)
            may_split_again = symmetries or len(others) <= ENOUGH_CASES
            rest = [y for y in others if not gone >> y & 1] if may_split_again else others
            node[1].append([x, None])
            if walk.ordered or walk.repeats or len(prefix) + 1 + len(rest) >= walk.size:
                children.append((node[1][-1], (*prefix, x), rest))
            closed |= symmetries.orbit(prefix, x) if symmetries else 1 << x
    return children


def _tidy(cases: list[Any]) -> list[Any]:
    return [x if below is None else [x, _tidy(below)] for x, below in cases]


class PortfolioSearch(ABC):
    """A second algorithm for one measure, run as a portfolio with the search by cases.

    Neither is the quicker on every class, so they take turns, and each turn is longer than the last.
    """

    has_won = False  # once it has answered a question, it goes first and gets longer turns

    @abstractmethod
    def attempt(self, size: int, budget: Budget) -> Found | Refuted | None:
        """The answer, or None if it has nothing more to try. After OutOfTime, it may be called again."""

    def take_turn(self, size: int, seconds: float, budget: Budget) -> Found | Refuted | None:
        with suppress(OutOfTime):
            outcome = self.attempt(size, budget.alone(seconds))
            self.has_won |= outcome is not None
            return outcome
        return None


class Explorer(ABC):
    """Searches for one question's witness within a case."""

    kernel: Kernel  # the hot loop, where it has one
    deepest_split = DEEPEST_SPLIT  # the most points that a planned case fixes

    def __init__(self, question: Question, tick: Tick) -> None:
        self.question, self.table, self.size = question, question.table, question.size
        self.walk = walk_of(question, tick)
        commonest = {x: max(self.table.columns[x].counts) for x in ticking(self.walk.points, tick)}
        self.points = sorted(commonest, key=commonest.__getitem__)  # balanced first

    @abstractmethod
    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        """A witness that has the points of `prefix` (first, if order matters) and the rest among `others`."""


def walk_of(question: Question, tick: Tick) -> Walk:
    """The enumeration with which the checker will close the cases."""
    refuter = question.measure.refuters.get("cases")
    if not isinstance(refuter, ByCases):
        raise question.measure.unstated("case analysis")
    return refuter.walk(*question, tick)


def search_by_cases(explorer: Explorer, budget: Budget, alternative: PortfolioSearch | None = None) -> Found | Refuted:
    """Tries the question whole for a moment. If that is not enough, splits it into cases and searches those."""
    # A point that splits the class unevenly has a quick case. Such points go first, as later cases then exclude them.
    order = explorer.points[::-1]
    unsplit = explorer.walk.longest_prefix == 0
    slow, asked = _slow_questions.setdefault(explorer.table, set()), (explorer.question.measure, explorer.size)
    if not unsplit and asked not in slow:
        moment = budget.alone(QUICK_SECONDS)
        is_fair_try = moment.remaining > QUICK_SECONDS / 3
        try:
            return explorer.explore((), explorer.points, moment) or Refuted({"kind": "cases", "cases": order})
        except OutOfTime:
            if is_fair_try:
                slow.add(asked)
    if unsplit or (budget.remaining < WORTH_SPLITTING_SECONDS and budget.checkpoint is None):
        budget.tick()
        found = explorer.explore((), explorer.points, budget)
        return found or Refuted({"kind": "cases", "cases": None if unsplit else order})
    if (
        alternative
        and alternative.has_won
        and (outcome := alternative.take_turn(explorer.size, FIRST_TURN_SECONDS / 2, budget))
    ):
        return outcome
    return _search_in_parallel(explorer, order, budget, alternative)


def _search_in_parallel(
    explorer: Explorer, order: list[int], budget: Budget, alternative: PortfolioSearch | None
) -> Found | Refuted:
    if hasattr(explorer, "kernel"):
        explorer.kernel.before_sharing_out(budget)
    digest = _digest(explorer.question, budget)
    evidence = _recorded_plan(explorer, order, f"plan/{digest}", budget)
    cases = open_cases(explorer.walk, evidence, budget.tick)[::-1]  # the likeliest to hold a witness first
    key = f"search/{fingerprint([digest, evidence])}"
    work, seconds = Cases(_explore, explorer, _finer, usual=None), FIRST_TURN_SECONDS if alternative else math.inf
    while True:
        try:
            with closing(map_cases(budget.within(seconds), work, cases, key)) as results:
                found = next((Found(*found) for _, found in results if found), None)
            break
        except OutOfTime:
            budget.tick()
        if alternative and (
            outcome := alternative.take_turn(explorer.size, seconds / 2 * (1 + alternative.has_won), budget)
        ):
            return outcome
        seconds *= 2
    return found or Refuted(evidence)


def _explore(explorer: Explorer, case: OpenCase, budget: Budget) -> Found | None:
    allowed = set(members(case[1]))
    return explorer.explore(case[0], [x for x in explorer.points if x in allowed], budget)


def _finer(explorer: Explorer, case: OpenCase) -> list[OpenCase] | None:
    return finer_cases(explorer.walk, case)


def _recorded_plan(explorer: Explorer, order: list[int], key: str, budget: Budget) -> dict[str, Any]:
    """The split into cases, from the journal if it is there.

    The split depends on which symmetries were found in time, so a resumed run could not compute the same one again.
    """
    journal = budget.resources.journal
    if journal and key in journal:
        return dict(journal[key])
    evidence = plan(explorer.walk, order, budget, explorer.deepest_split)
    if journal:
        journal.record(key, evidence)
    return evidence


def _digest(question: Question, budget: Budget) -> str:
    """Identifies the question in the journal. It includes the table, since `find` uses one journal for many tables."""
    table, measure, size = question
    name = name_of_table(table, budget.resources.journal, budget.tick)
    return fingerprint([name, checkpoint_name(measure), size, *shape_digests(measure, size)])
