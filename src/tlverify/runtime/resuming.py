"""What lets repeated short runs finish: a case that is too long for one is divided, and checking is recorded too."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from ..checker.core.base import Finer
from .budget import Budget, Runner, Tick, run_check
from .errors import Bug, OutOfTime
from .journal import fingerprint
from .spreading import Job, JobResults

TOO_LONG = "too long"  # the recorded result of a case whose pieces are recorded in its place
SHORTEST_TRY, LONGEST_TRY = 0.1, 300.0  # seconds


class Cases(NamedTuple):
    job: Job
    shared: Any
    finer: Finer | None
    usual: Any  # a case has this result if all its pieces do


def map_cases(budget: Budget, cases: Cases, items: Sequence[Any], key: str) -> JobResults:
    """As `Budget.map`. With a checkpoint, a case that would take most of a run is done in pieces."""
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
    cases, seconds = shared
    try:
        return cases.job(cases.shared, item, budget.within(seconds))
    except OutOfTime:
        budget.tick()
    if cases.finer is not None and cases.finer(cases.shared, item) is not None:
        return TOO_LONG
    return cases.job(cases.shared, item, budget)


def _result_of_pieces(budget: Budget, cases: Cases, pieces: Sequence[Any] | None, key: str) -> Any:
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
    """A runner that skips the parts of this check that have passed before. `subject` gives JSON that names it."""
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
            return super().count(job, shared, parts)
        key = f"check/{fingerprint([self.subject(), self.calls, len(parts)])}"
        cases = Cases(run_check, (job, shared), finer and partial(_pieces_of_check, finer), usual=True)
        budget = self.budget.on_one_core() if len(parts) == 1 else self.budget
        return len({position for position, result in map_cases(budget, cases, parts, key) if result is True})


def _pieces_of_check(finer: Finer, job_and_shared: tuple[Any, Any], part: Any) -> Sequence[Any] | None:
    return finer(job_and_shared[1], part)
