"""Compiled twins of the checker's walks. `tlverify` trusts them; the exported checker neither holds nor needs them.

A walk in `checker/refuters/` is the reference. Its twin in `cpp/` answers the same question by the same lemmas, and
shares no code with the searches. The checker still reads the evidence and confirms that its cases are complete. Only
the job that closes one case is swapped. If there is no twin, or the class does not suit it, the reference runs.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from ..checker.core.base import Tick, members
from ..checker.refuters.cases import OpenCase, Walk, is_closed
from ..checker.refuters.local import Neighbourhoods
from .walks import Finds, compiled, shatters_more, twin_of_walk

CheckJob = Callable[[Any, Any, Tick], bool]

_twins: WeakKeyDictionary[Walk, Finds | None] = WeakKeyDictionary()  # each keeps its memo from case to case


def quickest(job: CheckJob) -> CheckJob:
    """A job that gives the same verdicts as this job of the checker."""
    return _JOBS.get(job, job)


def _is_closed(walk: Walk, case: OpenCase, tick: Tick) -> bool:
    tick()
    if walk not in _twins:
        _twins[walk] = twin_of_walk(walk, tick)
    finds = _twins[walk]
    prefix, others = case
    try:
        return is_closed(walk, case, tick) if finds is None else not finds(prefix, members(others), tick)
    except OverflowError:  # the twin's recursion went too deep for the stack; the reference has one of its own
        _twins[walk] = None
        return is_closed(walk, case, tick)


def _has_no_witness(local: Neighbourhoods, start: int, tick: Tick) -> bool:
    if compiled() is None:
        return local.has_no_witness(start, tick)
    for _, (first, *others), concepts in local.from_start(start, tick):
        if shatters_more((1 << concepts) - 1, [first], others, local.size, tick):
            return False
    return True


_JOBS: dict[CheckJob, CheckJob] = {is_closed: _is_closed, Neighbourhoods.has_no_witness: _has_no_witness}
