"""What a computation may spend: its time limit and its workers, and where it reports and records progress.

Time limits are cooperative. Every long loop calls `tick`, which raises OutOfTime once the deadline has passed. A step
that should get only part of the time is given a share, as in `budget.within(0.5)`. On OutOfTime its caller calls its
own `budget.tick()`: that returns if only the share ran out, and raises again if all the time is gone.
"""

from __future__ import annotations

import math
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from ..checker.core.base import Finer
from ..checker.core.base import Runner as Runner
from ..checker.core.base import Tick as Tick
from ..checker.core.base import ticking as ticking
from ..twins import quickest
from .batches import Job, JobResults, spread
from .cancellation import stop_if_abandoned
from .errors import InputError, OutOfTime
from .journal import Journal

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .files import PathLike

Progress = Callable[[str], None]

USED_UP = 0.05  # a run that ends with less than this share of its time was stopped by the limit


class Resources(NamedTuple):
    jobs: int = 1
    executor: Executor | None = None
    journal: Journal | None = None
    progress: Progress | None = None


class Budget(Runner):
    """A deadline, with the resources to use until then.

    It is also the checker's `Runner`, which is how a check gets a time limit, workers and the compiled twins
    without importing this package.
    """

    def __init__(self, seconds: float | None = None, resources: Resources | None = None) -> None:
        self.deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        self.resources = resources or Resources()
        self._root = self

    @property
    def remaining(self) -> float:
        return max(0.0, self.deadline - time.monotonic())

    @property
    def parallel(self) -> bool:
        return self.resources.jobs > 1 or self.resources.executor is not None

    @property
    def checkpoint(self) -> Journal | None:
        """The journal if it is a file, which a later run can resume from; otherwise None."""
        journal = self.resources.journal
        return journal if journal is not None and journal.path is not None else None

    def within(self, seconds: float) -> Budget:
        """A share of this budget: the same resources, for at most so many seconds."""
        share = Budget(min(seconds, self.remaining), self.resources)
        share._root = self._root
        return share

    def whole(self) -> Budget:
        """The budget of the whole public call, from which this share was cut."""
        return self._root

    def alone(self, seconds: float = math.inf) -> Budget:
        """A share of the time with no workers and no journal, for work that stays in this process."""
        share = self.within(seconds)
        share.resources = Resources(progress=self.resources.progress)
        return share

    def on_one_core(self) -> Budget:
        """The same time and journal with no workers, for work that should be recorded but cannot be shared out."""
        share = self.within(math.inf)
        share.resources = self.resources._replace(jobs=1, executor=None)
        return share

    def tick(self) -> None:
        """Raises OutOfTime after the deadline. Every loop that may run long must call this."""
        if time.monotonic() >= self.deadline:
            raise OutOfTime
        stop_if_abandoned()

    def report(self, text: str) -> None:
        if self.resources.progress:
            self.resources.progress(text)

    def map(self, job: Job, shared: Any, items: Iterable[Any], key: str | None = None) -> JobResults:
        """Yields (position, job(shared, item, budget)) as each finishes, on other workers if the work proves long.

        `job` must be a module-level function, and everything must pickle. With a `key` that names the work, results
        must be JSON: they are recorded in the journal and never computed twice. Close the iterator to abandon the rest.
        """
        journal = self.resources.journal if key else None
        recalled = []

        def unfinished() -> Iterator[tuple[int, Any]]:
            for position, item in enumerate(items):
                if journal and f"{key}/{position}" in journal:
                    recalled.append((position, journal[f"{key}/{position}"]))
                else:
                    yield position, item

        pending = list(unfinished()) if journal else unfinished()
        yield from recalled
        if self.parallel:
            results = spread(job, shared, iter(pending), self)
        else:
            results = ((position, job(shared, item, self.alone())) for position, item in pending)
        with closing(results):
            for position, result in results:
                if journal:
                    journal.record(f"{key}/{position}", result)
                yield position, result

    def count(
        self, job: Callable[[Any, Any, Tick], bool], shared: Any, parts: Sequence[Any], finer: Finer | None = None
    ) -> int:
        """How many parts of a check pass. Positions are counted, so a part that is reported twice counts once."""
        if len(parts) == 1:
            return super().count(quickest(job), shared, parts)
        return len({position for position, result in self.map(run_check, (job, shared), parts) if result is True})


def run_check(shared: tuple[Callable[[Any, Any, Tick], bool], Any], part: Any, budget: Budget) -> bool:
    job, common = shared
    return quickest(job)(common, part, budget.tick)


def seconds_of(time_limit: float | None) -> float | None:
    """A user's time limit, where 0 and None both mean none."""
    if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit >= 0):
        raise InputError(f"the time limit must be a number of seconds, or 0 for none, not {time_limit!r}")
    return time_limit or None


def time_left_after(preparation: Callable[[], object], time_limit: float | None) -> float | None:
    """Calls `preparation`, and returns what is left of the limit. That is never 0, which would mean no limit."""
    clock = Budget(seconds_of(time_limit))
    preparation()
    return max(clock.remaining, 1e-9) if time_limit else time_limit


@contextmanager
def budget_for(
    time_limit: float | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    resume: PathLike | None = None,
    question: Callable[[], Any] = lambda: None,
) -> Iterator[Budget]:
    """The budget of one public call.

    `question` returns JSON that identifies the call, so that a checkpoint of another call is refused.
    """
    if type(jobs) is not int or jobs < 1:
        raise InputError(f"jobs must be a whole number of at least 1, not {jobs!r}")
    seconds = seconds_of(time_limit)
    deadline = Budget(seconds).deadline  # opening a checkpoint counts too
    with closing(Journal() if resume is None else Journal(resume, question())) as journal:
        budget = Budget(seconds, Resources(jobs, executor, journal, progress))
        budget.deadline = deadline
        yield budget
        if resume is not None and seconds and budget.remaining < USED_UP * seconds and not journal.has_grown:
            warnings.warn(
                f"this run added nothing to {resume}, as its next step needs more time; raise the time limit",
                stacklevel=1,
            )
