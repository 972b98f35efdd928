"""A worker's side of spread work: it keeps the job between batches, and runs each batch."""

from __future__ import annotations

import math
import pickle
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from .abandoning import Abandoned, looking_out, stop_if_abandoned
from .errors import Stopped

Job = Callable[[Any, Any, Any], Any]  # takes what all items share, one item, and an allowance
Batch = list[tuple[int, Any]]  # items or their results, each with its position

_work: dict[int, tuple[str, Job, Any]] = {}  # by thread, since a job's data is not safe to share between them


class WorkOrder(NamedTuple):
    """What comes with every batch of one piece of work."""

    token: str  # names the work
    make_budget: Callable[[float | None], Any]
    payload: bytes = b""  # the pickled job and shared data, for a worker that was not started with them
    flag: str | None = None  # the file that tells the worker to give up


class BatchReport(NamedTuple):
    results: Batch
    seconds: float
    stop: Stopped | None = None  # what kept the batch from finishing


def remember(token: str, job: Job, shared: Any) -> None:
    """Keeps them between batches, so that the job's memo tables survive."""
    _work[threading.get_ident()] = token, job, shared


def run_batch(order: WorkOrder, batch: Batch, seconds: float) -> BatchReport | None:
    """None if the batch was abandoned."""
    start = time.monotonic()
    budget = order.make_budget(None if math.isinf(seconds) else seconds)
    job, shared = _recall(order)
    results: Batch = []
    try:
        with looking_out(order.flag):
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
