"""Tries a question whole, and if it proves hard runs its cases side by side."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

from ..checker.refuters.cases import ByCases, OpenCase, Walk, finer_cases, open_cases
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import OutOfTime
from ..runtime.journal import fingerprint
from ..runtime.resuming import Cases, map_cases
from ..tables import members
from .kernels import Kernel
from .planning import plan
from .questions import Found, Question, Refuted, checkpoint_name, column_digests, shape_digests

QUICK_SECONDS = 0.06
WORTH_SPLITTING_SECONDS = 0.2
FIRST_TURN_SECONDS = 1.0


class PortfolioSearch(ABC):
    """A second algorithm for one measure, run as a portfolio with the search by cases.

    Neither is the quicker on every class, so they take turns, and each turn is longer than the last.
    """

    has_won = False  # once it has answered a question, it goes first and gets longer turns

    @abstractmethod
    def attempt(self, size: int, budget: Budget) -> Found | Refuted | None:
        """The answer, or None if it has nothing more to try. After OutOfTime, another call goes on from there."""

    def take_turn(self, size: int, seconds: float, budget: Budget) -> Found | Refuted | None:
        with suppress(OutOfTime):
            outcome = self.attempt(size, budget.alone(seconds))
            self.has_won |= outcome is not None
            return outcome
        return None


class Explorer(ABC):
    """Searches for one question's witness within a case."""

    kernel: Kernel  # the hot loop, where it has one

    def __init__(self, question: Question, tick: Tick) -> None:
        self.question, self.table, self.size = question, question.table, question.size
        self.walk = walk_of(question, tick)
        commonest = {x: max(self.table.columns[x].counts) for x in ticking(self.walk.points, tick)}
        self.points = sorted(commonest, key=commonest.__getitem__)  # balanced first

    def with_hints(self, evidence: dict[str, Any], budget: Budget) -> dict[str, Any]:
        """The evidence of a hard refutation, with whatever will speed its check."""
        return evidence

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
    try:
        found = explorer.explore((), explorer.points, budget if unsplit else budget.alone(QUICK_SECONDS))
        return found or Refuted({"kind": "cases", "cases": None if unsplit else order})
    except OutOfTime:
        if budget.remaining < WORTH_SPLITTING_SECONDS and budget.checkpoint is None:
            budget.tick()
            found = explorer.explore((), explorer.points, budget)
            return found or Refuted({"kind": "cases", "cases": order})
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
    return found or Refuted(explorer.with_hints(evidence, budget))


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
    evidence = plan(explorer.walk, order, budget)
    if journal:
        journal.record(key, evidence)
    return evidence


def _digest(question: Question, budget: Budget) -> str:
    """Identifies the question in the journal. It includes the table, since `find` uses one journal for many tables."""
    table, measure, size = question
    return fingerprint(
        [column_digests(table, budget.tick), checkpoint_name(measure), size, *shape_digests(measure, size)]
    )
