"""Lets a series of short runs with `--resume` finish a long computation.

A checkpoint records only finished cases, so a case that takes longer than one run would be begun again for ever. Such a
case is divided into pieces, which are recorded one by one. The parts of a check are recorded in the same way.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from ..checker.core.base import Finer
from .batches import Job, JobResults
from .budget import Budget, Runner, Tick, run_check
from .errors import Bug, OutOfTime
from .journal import fingerprint

TOO_LONG = "too long"  # the recorded result of a case whose pieces are recorded in its place
SHORTEST_TRY, LONGEST_TRY = 0.1, 300.0  # seconds


class Cases(NamedTuple):
    """A job to run on many cases. `finer(shared, case)` divides a case into pieces, or returns None if it cannot."""

    job: Job
    shared: Any
    finer: Finer | None
    usual: Any  # a case has this result if all its pieces do, such as None for "no witness"


def map_cases(budget: Budget, cases: Cases, items: Sequence[Any], key: str) -> JobResults:
    """Like `Budget.map`, but with a checkpoint a case that takes over a third of the run is done in pieces."""
    if cases.finer is None or budget.checkpoint is None:
        yield from budget.map(cases.job, cases.shared, items, key)
        return
    seconds = budget.remaining / 3 if math.isfinite(budget.whole().remaining) else LONGEST_TRY
    seconds = min(max(seconds, SHORTEST_TRY), LONGEST_TRY)
    too_long = []
    with closing(budget.map(_try_briefly, (cases, seconds), items, key)) as results:
        for position, result in results:
            if result == TOO_LONG:
                too_long.append(position)
            else:
                yield position, result
    for position in sorted(too_long):
        pieces = cases.finer(cases.shared, items[position])
        yield position, _result_of_pieces(budget, cases, pieces, f"{key}/{position}")


def _try_briefly(shared: tuple[Cases, float], item: Any, budget: Budget) -> Any:
    """The result of the case, or TOO_LONG if it needs more than the given seconds and can be divided."""
    cases, seconds = shared
    try:
        return cases.job(cases.shared, item, budget.within(seconds))
    except OutOfTime:
        budget.tick()
    if cases.finer is not None and cases.finer(cases.shared, item) is not None:
        return TOO_LONG
    return cases.job(cases.shared, item, budget)


def _result_of_pieces(budget: Budget, cases: Cases, pieces: Sequence[Any] | None, key: str) -> Any:
    """The first result that is not the usual one, such as a witness. If there is none, the usual result."""
    done = set()
    with closing(map_cases(budget, cases, pieces or (), key)) as results:
        for position, result in results:
            if result is not cases.usual:
                return result
            done.add(position)
    if pieces is None or len(done) < len(pieces):
        raise Bug("a piece of a case went missing")
    return cases.usual


def recording(runner: Runner, subject: Callable[[], Any]) -> Runner:
    """A runner that records the parts of a check as they pass, and skips those that passed before.

    `subject` returns JSON that identifies what is being checked.
    """
    if isinstance(runner, Budget) and runner.resources.journal is not None:
        return _RecordedCheck(runner, subject)
    return runner


class _RecordedCheck(Runner):
    def __init__(self, budget: Budget, subject: Callable[[], Any]) -> None:
        self.budget, self.subject, self.calls = budget, subject, 0

    def tick(self) -> None:
        self.budget.tick()

    def count(
        self, job: Callable[[Any, Any, Tick], bool], shared: Any, parts: Sequence[Any], finer: Finer | None = None
    ) -> int:
        self.calls += 1
        if len(parts) == 1 and self.budget.checkpoint is None:
            return self.budget.count(job, shared, parts)
        key = f"check/{fingerprint([self.subject(), self.calls, len(parts)])}"
        cases = Cases(run_check, (job, shared), finer and partial(_pieces_of_check, finer), usual=True)
        budget = self.budget.on_one_core() if len(parts) == 1 else self.budget
        return len({position for position, result in map_cases(budget, cases, parts, key) if result is True})


def _pieces_of_check(finer: Finer, job_and_shared: tuple[Any, Any], part: Any) -> Sequence[Any] | None:
    return finer(job_and_shared[1], part)
