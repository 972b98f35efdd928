"""Runs one call in a fresh interpreter, for solvers that cannot be interrupted or may abort their process."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from ..checker.core.base import Runner
from .errors import Stopped

T = TypeVar("T")


def isolated(function: Callable[..., T], arguments: tuple[Any, ...], clock: Runner) -> T:
    """`function(*arguments)`, killed when the clock's time is up. A dead child raises Stopped."""
    import subprocess

    clock.tick()
    program = f"import sys; sys.path[:] = {sys.path!r}; from {__name__} import _answer; _answer({os.getpid()})"
    request, replies = pickle.dumps((function, arguments)), []
    pipe, finished = subprocess.PIPE, threading.Event()

    def exchange() -> None:
        try:
            with suppress(OSError, ValueError):  # the pipes close under it if the child is killed
                replies.append(child.communicate(request)[0])
        finally:
            finished.set()

    with subprocess.Popen([sys.executable, "-c", program], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        try:
            threading.Thread(target=exchange, daemon=True).start()
            while not finished.wait(0.05):
                clock.tick()
        finally:
            child.kill()
            finished.wait(5)
    if child.returncode != 0 or not replies:
        raise Stopped("the solver died, perhaps for lack of memory")
    result, error = pickle.loads(replies[0])
    if error is not None:
        raise Stopped("the solver ran out of memory") if isinstance(error, MemoryError) else error
    return result  # type: ignore[no-any-return]


def _answer(parent: int) -> None:
    serve_parent(parent)
    outcome: tuple[Any, Exception | None]
    with os.fdopen(os.dup(1), "wb") as reply:
        os.dup2(2, 1)  # whatever a solver prints must not mix with the reply
        try:
            function, arguments = pickle.load(sys.stdin.buffer)
            outcome = function(*arguments), None
        except Exception as error:
            outcome = None, error
        pickle.dump(outcome, reply)
    os._exit(0)


def serve_parent(parent: int) -> None:
    """Leaves Ctrl-C to the parent, and ends this process if the parent ends first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG works even while a solver holds the GIL
        if os.getppid() != parent:
            os._exit(1)
    else:
        threading.Thread(target=_watch, args=(os.getppid(),), daemon=True).start()


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
