"""A worker's side of spread work: it keeps the job between batches, and runs each batch."""

from __future__ import annotations

import math
import pickle
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from .abandoning import Abandoned, cancellable, stop_if_abandoned
from .errors import Stopped

Job = Callable[[Any, Any, Any], Any]  # takes what all items share, one item, and a budget
Batch = list[tuple[int, Any]]  # items or their results, each with its position

_work: dict[int, tuple[str, Job, Any]] = {}  # by thread, since a job's data is not safe to share between them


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
