"""Calls functions in another process, which can be ended at any moment and may die without harm to this one."""

from __future__ import annotations

import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar

from ..checker.core.base import Runner
from .deaths import Died, cause_of_death
from .errors import Stopped
from .launching import start_fresh
from .messages import BROKEN_PIPE, GREETING, Reply, receive, request_for, send

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

KEPT_LINES = 5  # of a child's standard error
SECONDS_BETWEEN_TICKS = 0.05
SECONDS_TO_READ_STDERR = 5.0


class ChildTraceback(Exception):
    """Where in the child an error was raised."""


class Child:
    """A child process that answers one call at a time.

    `name` is what error messages call it, such as "the solver". `start` starts it, and returns a Popen or a Fork.
    """

    def __init__(self, name: str, start: Callable[[], Any] = start_fresh) -> None:
        self._name = name
        self._greeted = False
        self._last_lines: deque[bytes] = deque(maxlen=KEPT_LINES)
        try:
            self._process = start()
        except OSError as error:
            raise Died(f"{name} could not be started: {error}") from None
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Waits for `function(*arguments)`. Raises Died if the child ends first, as when another thread closes it."""
        request = request_for(function, arguments)
        try:
            send(self._process.stdin, request)
            self._skip_to_greeting()
            message = receive(self._process.stdout)
        except BROKEN_PIPE:
            raise Died(f"{self._name} died {self._cause_of_death()}") from None
        reply: Reply = pickle.loads(message)
        if reply.error is not None:
            raise reply.error from ChildTraceback(reply.traceback)
        return reply.result  # type: ignore[no-any-return]

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._process.stdout.close()
        with suppress(OSError):  # a part of a request may be left, with nobody to read it
            self._process.stdin.close()

    def _skip_to_greeting(self) -> None:
        if not self._greeted:
            self._greeted = any(line.endswith(GREETING) for line in self._process.stdout)

    def _read_errors(self) -> None:
        with self._process.stderr as stream:
            for line in stream:
                self._last_lines.append(line)

    def _cause_of_death(self) -> str:
        self._error_reader.join(SECONDS_TO_READ_STDERR)
        self.kill()  # in case only the pipe broke
        return cause_of_death(self._process.wait(), self._last_lines.copy())


def fulfil(future: Future[T], work: Callable[[], T]) -> None:
    """Calls `work`, and puts its result or its exception into the future."""
    try:
        future.set_result(work())
    except BaseException as error:
        future.set_exception(error)


class _IdleSolver:
    """Holds the solver's process between two questions. Only the thread that made it may use it."""

    def __init__(self) -> None:
        self.owner = os.getpid(), threading.get_ident()
        self.child: Child | None = None


_idle: ContextVar[_IdleSolver | None] = ContextVar("idle", default=None)


@contextmanager
def keeping_solver() -> Iterator[None]:
    """Within this, `isolated` uses one process for one question after another, as starting one takes a while."""
    idle = _IdleSolver()
    before = _idle.set(idle)
    try:
        yield
    finally:
        _idle.reset(before)
        if idle.child is not None:
            idle.child.close()


@contextmanager
def _solver() -> Iterator[Child]:
    """The idle solver process, or a new one. After an exception it may still be solving, so it is then killed."""
    idle = _idle.get()
    if idle is None or idle.owner != (os.getpid(), threading.get_ident()):  # a fork must leave its parent's alone
        with closing(Child("the solver")) as child:
            yield child
        return
    kept, idle.child = idle.child, None
    child = kept or Child("the solver")
    try:
        yield child
    except BaseException:
        child.close()
        raise
    idle.child = child


def isolated(function: Callable[..., T], arguments: tuple[Any, ...], clock: Runner) -> T:
    """Calls `function(*arguments)` in a child process, for solvers that cannot be interrupted or may abort.

    The child is killed when the time is up. If it dies by itself, this raises Stopped.
    """
    from concurrent.futures import Future, wait

    clock.tick()
    answer: Future[T] = Future()
    with _solver() as child:
        threading.Thread(target=fulfil, args=(answer, lambda: child.call(function, *arguments)), daemon=True).start()
        while not wait([answer], SECONDS_BETWEEN_TICKS).done:
            clock.tick()
        try:
            return answer.result()
        except MemoryError:
            raise Stopped("the solver ran out of memory") from None
