"""Runs one job on many items, on our own worker processes or on a user's executor.

Items travel in batches, since most take less time than a round trip. Only a few batches are submitted at once, so the
items may come from an endless iterator. An item whose worker dies is tried again.

`run_batch` is the worker's side. `spread` and `dispatch` are the parent's.
"""

from __future__ import annotations

import math
import os
import pickle
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from .cancellation import Abandoned, cancel_on_exit, cancellable, stop_if_abandoned
from .errors import Died, OutOfTime, Stopped, cause_of_loss

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future


Job = Callable[[Any, Any, Any], Any]  # takes what all items share, one item, and a budget
Batch = list[tuple[int, Any]]  # items or their results, each with its position

_work: dict[int, tuple[str, Job, Any]] = {}  # by thread, since a job's data is not safe to share between them

JobResults = Generator[tuple[int, Any], None, None]  # each with its item's position
Lost = Callable[[Any, str], Any]  # given an item that keeps killing workers, and why, makes a result for it

HEAD_START = 0.03  # seconds of work in this process before others are worth starting
LOCAL_BATCH_SECONDS = 0.04
REMOTE_BATCH_SECONDS = 0.25
SECONDS_BETWEEN_TICKS = 0.1
MAX_BATCH = 256
DEFAULT_WINDOW = 32  # batches under way on an executor of unknown size
ATTEMPTS = 3


class WorkOrder(NamedTuple):
    """What is sent with every batch of one call of `dispatch`."""

    token: str  # identifies the work, so that a worker can tell whether it has this job already
    make_budget: Callable[[float | None], Any]
    payload: bytes = b""  # the pickled job and shared data, for a worker that was not started with them
    flag: str | None = None  # the file that tells the worker to give up


class BatchReport(NamedTuple):
    results: Batch
    seconds: float
    stop: Stopped | None = None  # what kept the batch from finishing


def remember(token: str, job: Job, shared: Any) -> None:
    """Stores the job and its shared data in this worker, so that their memo tables last from batch to batch."""
    _work[threading.get_ident()] = token, job, shared


def run_batch(order: WorkOrder, batch: Batch, seconds: float) -> BatchReport | None:
    """Runs in a worker. Returns the results that it had time for, or None if the batch was cancelled."""
    start = time.monotonic()
    budget = order.make_budget(None if math.isinf(seconds) else seconds)
    job, shared = _recall(order)
    results: Batch = []
    try:
        with cancellable(order.flag):
            for position, item in batch:
                stop_if_abandoned()
                results.append((position, job(shared, item, budget)))
    except Stopped as stop:
        return BatchReport(results, time.monotonic() - start, stop)
    except Abandoned:
        return None
    return BatchReport(results, time.monotonic() - start)


def _recall(order: WorkOrder) -> tuple[Job, Any]:
    thread = threading.get_ident()
    if thread not in _work or _work[thread][0] != order.token:
        remember(order.token, *pickle.loads(order.payload))
    return _work[thread][1:]


class Allowance(Protocol):
    """The part of `Budget` that is used here. `Budget` itself imports this module, so it cannot be named."""

    resources: Any

    @property
    def remaining(self) -> float: ...

    def tick(self) -> None: ...

    def alone(self, seconds: float) -> Allowance: ...


def spread(job: Job, shared: Any, items: Iterator[tuple[int, Any]], budget: Allowance) -> JobResults:
    """Runs the items in this process for a moment, and starts workers only if that does not finish them."""
    head = budget.alone(HEAD_START)
    for position, item in items:
        try:
            head.tick()
            result = job(shared, item, head)
        except OutOfTime:
            budget.tick()
            yield from dispatch(job, shared, chain([(position, item)], items), budget)
            return
        yield position, result


def dispatch(
    job: Job, shared: Any, items: Iterator[tuple[int, Any]], budget: Allowance, lost: Lost | None = None
) -> JobResults:
    """Runs every item on the budget's executor or on new local processes.

    If an item keeps killing its worker, `lost` makes its result; without `lost` the work stops.
    """
    from concurrent.futures import FIRST_COMPLETED, wait

    scheduler = _BatchScheduler(items, budget, lost)
    with _workers(job, shared, budget, scheduler.running) as (executor, order):
        while True:
            scheduler.fill(executor, order)
            if not scheduler.running:
                return
            for future in wait(scheduler.running, SECONDS_BETWEEN_TICKS, FIRST_COMPLETED).done:
                yield from scheduler.collect(future)
            budget.tick()


@contextmanager
def _workers(
    job: Job, shared: Any, budget: Allowance, running: dict[Future[Any], _Attempt]
) -> Iterator[tuple[Executor, WorkOrder]]:
    """Where to send the batches, and what to send with each. On leaving, whatever is still running is stopped."""
    from .pool import LocalPool

    token, given = os.urandom(8).hex(), budget.resources.executor
    if given is None:
        with LocalPool(budget.resources.jobs, partial(remember, token, job, shared)) as pool:
            yield pool, WorkOrder(token, type(budget))
    else:
        with cancel_on_exit(given, running) as flag:
            yield given, WorkOrder(token, type(budget), pickle.dumps((job, shared)), flag)


class _Attempt(NamedTuple):
    batch: Batch
    failures: int = 0


class _BatchScheduler:
    """Tracks which batches are running, which items must be tried again, and how many to send at a time."""

    def __init__(self, items: Iterator[tuple[int, Any]], budget: Allowance, lost: Lost | None) -> None:
        self.running: dict[Future[Any], _Attempt] = {}
        self._items, self._budget, self._lost = items, budget, lost
        self._again: list[_Attempt] = []
        self._batch_size = 1

    def fill(self, executor: Executor, order: WorkOrder) -> None:
        from concurrent.futures import BrokenExecutor

        while len(self.running) < self._window():
            attempt = self._again.pop() if self._again else _Attempt(list(islice(self._items, self._batch_size)))
            if not attempt.batch:
                return
            try:
                future = executor.submit(run_batch, order, attempt.batch, self._budget.remaining)
            except BrokenExecutor as error:
                raise Died(cause_of_loss(error)) from None
            self.running[future] = attempt

    def collect(self, future: Future[BatchReport | None]) -> JobResults:
        attempt = self.running.pop(future)
        report = _report_or_cause(future)
        if isinstance(report, str):
            yield from self._retry_or_give_up(attempt, report)
            return
        yield from report.results
        if report.stop:
            raise report.stop
        self._adapt_batch_size(report)

    def _window(self) -> int:
        """How many batches may be submitted and unfinished at once."""
        if self._again or any(attempt.failures for attempt in self.running.values()):
            return 1  # an item that may have killed a worker runs alone, so that it takes no other with it
        jobs: int = self._budget.resources.jobs
        return 2 * jobs if jobs > 1 else DEFAULT_WINDOW

    def _retry_or_give_up(self, attempt: _Attempt, cause: str) -> Batch:
        failures = attempt.failures + 1
        if failures < ATTEMPTS:
            self._again += [_Attempt([entry], failures) for entry in attempt.batch]
            return []
        if self._lost is None:
            raise Died(cause)
        return [(position, self._lost(item, cause)) for position, item in attempt.batch]

    def _adapt_batch_size(self, report: BatchReport) -> None:
        """Aims at batches that outlast the cost of sending them, yet are short enough to share out evenly."""
        target = LOCAL_BATCH_SECONDS if self._budget.resources.executor is None else REMOTE_BATCH_SECONDS
        fitting = int(target * len(report.results) / max(report.seconds, 1e-6))
        self._batch_size = max(1, min(fitting, 2 * self._batch_size, MAX_BATCH))


def _report_or_cause(future: Future[BatchReport | None]) -> BatchReport | str:
    """The batch's report, or why there is none. An error of the job's own is raised."""
    try:
        return future.result() or "the executor cancelled the task"
    except Exception as error:
        cause = cause_of_loss(error)
        if cause is None:
            raise
        return cause
