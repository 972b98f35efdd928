"""Feeds many small jobs to an executor in batches, with a bounded number under way."""

from __future__ import annotations

import math
import os
import pickle
import threading
import time
from collections.abc import Callable, Generator, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Protocol

from .errors import Bug, OutOfTime, Stopped

if TYPE_CHECKING:
    from concurrent.futures import Future

Job = Callable[[Any, Any, Any], Any]  # takes what all items share, one item, and an allowance
JobResults = Generator[tuple[int, Any], None, None]  # each with its item's position
Batch = list[tuple[int, Any]]

HEAD_START = 0.1  # seconds of work in this process before others are worth starting
LOCAL_BATCH_SECONDS = 0.04
REMOTE_BATCH_SECONDS = 0.25
MAX_BATCH = 256
ATTEMPTS = 3

_work: dict[tuple[str, int], tuple[Job, Any]] = {}  # kept between batches, so that a job's memo tables survive


class Allowance(Protocol):
    """What is needed here of a budget. A worker makes its own, of the same class, from the seconds left."""

    resources: Any

    @property
    def remaining(self) -> float: ...

    def tick(self) -> None: ...

    def alone(self, seconds: float) -> Allowance: ...


def spread(job: Job, shared: Any, items: Iterator[tuple[int, Any]], budget: Allowance) -> JobResults:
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
    job: Job, shared: Any, items: Iterator[tuple[int, Any]], budget: Allowance, lost: Job | None = None
) -> JobResults:
    """Runs every item on the budget's executor or on new local processes.

    If an item keeps killing its worker, `lost` makes its result; without `lost` the work stops.
    """
    from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait

    from .processes import LocalPool

    given, token = budget.resources.executor, os.urandom(8).hex()
    executor = given or LocalPool(budget.resources.jobs, _remember, (token, job, shared))
    payload = pickle.dumps((job, shared)) if given else b""
    target = REMOTE_BATCH_SECONDS if given else LOCAL_BATCH_SECONDS
    window = 2 * budget.resources.jobs if budget.resources.jobs > 1 else 32
    running: dict[Future[Any], tuple[Batch, int]] = {}
    again: list[tuple[Batch, int]] = []
    size = 1
    try:
        while True:
            # An item that may have killed a worker runs alone, so that it takes no other with it.
            while len(running) < (1 if again or any(tried for _, tried in running.values()) else window):
                batch, attempt = again.pop() if again else (list(islice(items, size)), 0)
                if not batch:
                    break
                running[executor.submit(_run_batch, token, payload, batch, type(budget), budget.remaining)] = (
                    batch,
                    attempt,
                )
            if not running:
                return
            for future in wait(running, 0.1, FIRST_COMPLETED).done:
                batch, attempt = running.pop(future)
                try:
                    results, seconds, stop = future.result()
                except BaseException as error:
                    if not (future.cancelled() or isinstance(error, BrokenExecutor) or _is_cluster_fault(error)):
                        raise
                    if attempt + 1 < ATTEMPTS:
                        again += [([entry], attempt + 1) for entry in batch]
                    elif lost:
                        yield from ((position, lost(shared, item, budget)) for position, item in batch)
                    else:
                        raise Stopped("a worker process died, perhaps for lack of memory") from None
                    continue
                yield from results
                if stop:
                    raise stop
                size = max(1, min(2 * size, MAX_BATCH, int(target * len(batch) / max(seconds, 1e-6))))
            budget.tick()
    except BrokenExecutor:
        raise Stopped("the executor is broken: one of its workers died") from None
    finally:
        for future in running:
            future.cancel()
        if given is None:
            executor.shutdown()


def _is_cluster_fault(error: BaseException) -> bool:
    return type(error).__module__.startswith("distributed")


def _remember(token: str, job: Job, shared: Any) -> None:
    thread = threading.get_ident()  # a job's data is not safe to share between threads
    for stale in [key for key in list(_work) if key[1] == thread]:
        del _work[stale]
    _work[token, thread] = job, shared


def _run_batch(
    token: str, payload: bytes, batch: Batch, make_budget: Callable[..., Allowance], seconds: float
) -> tuple[Batch, float, Stopped | None]:
    start, budget = time.monotonic(), make_budget(None if math.isinf(seconds) else seconds)
    if (token, threading.get_ident()) not in _work:
        if not payload:
            raise Bug("a worker was started without its job")
        _remember(token, *pickle.loads(payload))
    job, shared = _work[token, threading.get_ident()]
    results: Batch = []
    try:
        for position, item in batch:
            results.append((position, job(shared, item, budget)))
    except Stopped as stop:
        return results, 0, stop
    return results, time.monotonic() - start, None
