"""Stops the tasks that are running on someone else's executor, once their results are no longer wanted.

An executor can only cancel a task that has not begun. So each task keeps looking for a sign that it was abandoned:
a flag file, which reaches the threads and processes of this machine, or what a Dask worker knows of the task.
"""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

SECONDS_BETWEEN_LOOKS = 0.1


class Abandoned(BaseException):
    """Ends a task as Ctrl-C would. It is not Stopped, after which the work goes on with another question."""


class _Lookout:
    def __init__(self, flag: str) -> None:
        self._flag = flag
        self._next_look = 0.0

    def look(self) -> None:
        now = time.monotonic()
        if now < self._next_look:
            return
        if os.path.exists(self._flag) or _cancelled_by_dask():
            raise Abandoned
        self._next_look = now + SECONDS_BETWEEN_LOOKS


_lookout: ContextVar[_Lookout | None] = ContextVar("lookout", default=None)
_withdrawals: dict[str, Callable[[], None]] = {}  # of the work that is under way, by its flag


def stop_if_abandoned() -> None:
    """Every budget's tick calls this. Outside `looking_out` it does nothing."""
    lookout = _lookout.get()
    if lookout is not None:
        lookout.look()


@contextmanager
def looking_out(flag: str | None) -> Iterator[None]:
    """Surrounds a task. A worker of our own has no flag, as it is simply killed."""
    before = _lookout.set(_Lookout(flag) if flag else None)
    try:
        yield
    finally:
        _lookout.reset(before)


def _cancelled_by_dask() -> bool:
    """Dask marks a running task when its client cancels it or disappears, but lets it run."""
    if "distributed" not in sys.modules:
        return False
    try:
        worker = sys.modules["distributed"].get_worker()
        return bool(worker.state.tasks[worker.get_current_task()].state == "cancelled")
    except (ValueError, AttributeError, KeyError):  # this thread is not running a Dask task
        return False


@contextmanager
def withdrawing(executor: Executor, futures: Collection[Future[Any]]) -> Iterator[str]:
    """Gives the flag for the tasks to look for. On leaving, or when Python exits, stops those then in `futures`."""
    flag = os.path.join(_temporary_folder(), f"tlverify-stop-{os.urandom(8).hex()}")
    owner = os.getpid()

    def withdraw() -> None:
        if os.getpid() == owner:  # and not a fork of the user's program that is ending
            _withdraw(list(futures), flag)

    _withdrawals[flag] = withdraw
    _withdraw_before_exit(type(executor).__module__)
    try:
        yield flag
    finally:
        del _withdrawals[flag]
        withdraw()


def _temporary_folder() -> str:
    import tempfile

    try:
        return tempfile.gettempdir()
    except OSError:  # no folder can be written, which must not keep the work from starting
        return os.curdir


def _withdraw(futures: list[Future[Any]], flag: str) -> None:
    begun = [future for future in futures if not future.cancel() and not future.done()]

    def lower_flag_after_last(_: object) -> None:
        if all(future.done() for future in begun):
            with suppress(OSError):
                os.remove(flag)

    if begun:
        with suppress(OSError):
            open(flag, "x").close()
    for future in begun:
        future.add_done_callback(lower_flag_after_last)


@cache
def _withdraw_before_exit(executors_module: str) -> None:
    """Python's own executors wait for their tasks before `atexit` runs, from this private hook.

    The last to register goes first, so it is done again after each module of executors has had its turn.
    """
    with suppress(AttributeError, RuntimeError):
        threading._register_atexit(_withdraw_all)  # type: ignore[attr-defined]


def _withdraw_all() -> None:
    for withdraw in list(_withdrawals.values()):
        withdraw()
