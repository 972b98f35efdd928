"""Stops tasks that are already running on a user's executor, once their results are no longer wanted.

`Future.cancel` only stops a task that has not begun. So a running task polls for two signs that it should end: a flag
file, which the threads and processes of this machine can see, and the state that a Dask worker keeps for it.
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

SECONDS_BETWEEN_POLLS = 0.1


class Abandoned(BaseException):
    """Ends a task whose result nobody waits for.

    Like KeyboardInterrupt it passes through `except Stopped`, whose handlers would go on with the next question.
    """


class _CancellationCheck:
    def __init__(self, flag: str) -> None:
        self._flag = flag
        self._next_poll = 0.0

    def poll(self) -> None:
        now = time.monotonic()
        if now < self._next_poll:
            return
        if os.path.exists(self._flag) or _cancelled_by_dask():
            raise Abandoned
        self._next_poll = now + SECONDS_BETWEEN_POLLS


_check: ContextVar[_CancellationCheck | None] = ContextVar("cancellation_check", default=None)
_cancellers: dict[str, Callable[[], None]] = {}  # for each flag file in use, what cancels its tasks


def stop_if_abandoned() -> None:
    """Raises Abandoned if the running task was cancelled. `Budget.tick` calls this, so no job has to."""
    check = _check.get()
    if check is not None:
        check.poll()


@contextmanager
def cancellable(flag: str | None) -> Iterator[None]:
    """Within this, `stop_if_abandoned` polls for the file `flag`. Our own workers pass None, since we kill them."""
    before = _check.set(_CancellationCheck(flag) if flag else None)
    try:
        yield
    finally:
        _check.reset(before)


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
def cancel_on_exit(executor: Executor, futures: Collection[Future[Any]]) -> Iterator[str]:
    """Gives the name of the flag file for the tasks to poll.

    When the block ends, or Python exits, every task that is then in `futures` is cancelled.
    """
    flag = os.path.join(_temporary_folder(), f"tlverify-stop-{os.urandom(8).hex()}")
    owner = os.getpid()

    def cancel() -> None:
        if os.getpid() == owner:  # and not a fork of the user's program that is ending
            _cancel(list(futures), flag)

    _cancellers[flag] = cancel
    _cancel_before_exit(type(executor).__module__)
    try:
        yield flag
    finally:
        del _cancellers[flag]
        cancel()


def _temporary_folder() -> str:
    import tempfile

    try:
        return tempfile.gettempdir()
    except OSError:  # no folder can be written, which must not keep the work from starting
        return os.curdir


def _cancel(futures: list[Future[Any]], flag: str) -> None:
    """Cancels the tasks that have not begun, and keeps the flag file in place until the others have ended."""
    begun = [future for future in futures if not future.cancel() and not future.done()]

    def remove_flag_after_last(_: object) -> None:
        if all(future.done() for future in begun):
            with suppress(OSError):
                os.remove(flag)

    if begun:
        with suppress(OSError):
            open(flag, "x").close()
    for future in begun:
        future.add_done_callback(remove_flag_after_last)


@cache
def _cancel_before_exit(executors_module: str) -> None:
    """Has the tasks cancelled at exit before their executor starts to wait for them.

    `atexit` would be too late, because Python's executors wait from this private hook, which runs earlier. Its handlers
    run in reverse order, so ours must be registered after the executor's own. The argument is only the key of the
    cache: we register once more for each module of executors that we meet.
    """
    with suppress(AttributeError, RuntimeError):
        threading._register_atexit(_cancel_all)  # type: ignore[attr-defined]


def _cancel_all() -> None:
    for cancel in list(_cancellers.values()):
        cancel()
