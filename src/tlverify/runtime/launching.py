"""The two ways to start a child process. Neither runs the user's script again, so it needs no `__main__` guard.

`multiprocessing` is of no use here: it does run the script again, and it allows its own workers no children.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, NoReturn

from . import serving

if TYPE_CHECKING:
    from socket import socket
    from subprocess import Popen

CAN_FORK = sys.platform == "linux"  # Windows has no fork, and the system libraries of macOS do not survive one
PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; import {serving.__name__} as s; s.serve_standard_streams()"

# Children start one at a time. A fork made while another child is starting would inherit that child's pipes and keep
# them open, so we would never see it die.
_starting = threading.Lock()


def _renew_lock() -> None:
    global _starting
    _starting = threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_renew_lock)


def start_fresh() -> Popen[bytes]:
    """Starts a new interpreter that finds the same modules as this one, and answers calls."""
    from subprocess import PIPE, Popen

    with _starting:
        return Popen([sys.executable, "-c", PROGRAM, *_import_path()], stdin=PIPE, stdout=PIPE, stderr=PIPE)


def _import_path() -> list[str]:
    folders = [entry for entry in sys.path if isinstance(entry, str)]  # imports pass over any other entry
    home = str(Path(__file__).parents[2])  # the path may have changed since tlverify was found on it
    return folders if home in folders else [home, *folders]


class Fork:
    """A forked copy of this process that calls `prepare` and then answers calls. It has the methods of a Popen."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        from socket import socketpair

        self.returncode: int | None = None
        self._reaping = threading.Lock()
        with _starting:
            ours, theirs = socketpair()
            errors, their_errors = os.pipe()
            self.stderr: IO[bytes] = os.fdopen(errors, "rb")
            with ours, theirs, os.fdopen(their_errors, "wb"):
                self.pid = _fork(lambda: _live_as_fork(prepare, ours, theirs, their_errors))
                self.stdout, self.stdin = _streams(ours)

    def poll(self) -> int | None:
        with self._reaping:
            return self._reap(os.WNOHANG)

    def wait(self) -> int | None:
        with self._reaping:
            return self._reap(0)

    def kill(self) -> None:
        with self._reaping:
            if self._reap(os.WNOHANG) is None:  # once it is reaped, its number may go to another process
                os.kill(self.pid, signal.SIGKILL)

    def _reap(self, options: int) -> int | None:
        if self.returncode is None:
            try:
                ended, status = os.waitpid(self.pid, options)
                self.returncode = os.waitstatus_to_exitcode(status) if ended else None
            except ChildProcessError:  # the program reaps its children by itself
                self.returncode = 0
        return self.returncode


def _fork(live: Callable[[], NoReturn]) -> int:
    """Forks, and returns the child's process id. The child calls `live`, and never returns into the caller's code."""
    parent = os.getpid()
    with suppress(AttributeError, OSError, ValueError):
        sys.stderr.flush()  # or the child's first warning would repeat what is waiting there
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*multi-threaded.*", DeprecationWarning)
            pid = os.fork()
        return pid or live()
    except Exception as error:
        if os.getpid() != parent:
            os.write(2, f"{error!r}\n".encode())
        raise
    finally:
        if os.getpid() != parent:
            os._exit(1)


def _live_as_fork(prepare: Callable[[], None], parents_end: socket, own_end: socket, errors: int) -> NoReturn:
    gc.freeze()  # or the child would run the finalisers of the parent's garbage
    streams = _streams(own_end.dup())  # a copy, as the socket may be descriptor 2, which is replaced below
    parents_end.close()
    if sys.stderr is not None and sys.stderr is sys.__stderr__:  # Python's warnings still go to the user
        sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    os.dup2(errors, 2)
    prepare()
    serving.serve(*streams)


def _streams(end: socket) -> tuple[IO[bytes], IO[bytes]]:
    """A reader and a writer on the socket, which stays open until both are closed."""
    end.settimeout(None)  # whatever default the program has set
    return end.makefile("rb"), end.makefile("wb")
