"""Calls functions in a child process, which can be killed at any moment and may die without harm to this one.

The parent sends a pickled function with its arguments, and the child sends back a pickled `Reply`. A child is either a
fork or a fresh interpreter. Neither runs the user's script again, so the script needs no `__main__` guard.
`multiprocessing` would run it again, and also allows its own workers no children.

In order below: the messages, the child's loop, how a child is started, and the parent's side (`Child` and `isolated`).
"""

from __future__ import annotations

import gc
import io
import os
import pickle
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

from ..checker.core.base import Runner
from .errors import Died, Stopped, cause_of_death

if TYPE_CHECKING:
    from concurrent.futures import Future
    from socket import socket
    from subprocess import Popen


GREETING = b"tlverify is listening\n"  # marks the end of whatever Python printed as it started
BROKEN_PIPE = (OSError, EOFError, ValueError, pickle.UnpicklingError)  # raised once the other end is gone

KERNEL_ENDS_ORPHANS = sys.platform == "linux"
PR_SET_PDEATHSIG = 1

CAN_FORK = sys.platform == "linux"  # Windows has no fork, and the system libraries of macOS do not survive one
PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as s; s.serve_standard_streams()"

# Children start one at a time. A fork made while another child is starting would inherit that child's pipes and keep
# them open, so we would never see it die.
_starting = threading.Lock()

T = TypeVar("T")

KEPT_LINES = 5  # of a child's standard error
SECONDS_BETWEEN_TICKS = 0.05
SECONDS_TO_READ_STDERR = 5.0


class Reply(NamedTuple):
    result: Any = None
    error: Exception | None = None
    traceback: str = ""


def send(stream: IO[bytes], message: bytes) -> None:
    pickle.dump(message, stream)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    message: bytes = pickle.load(stream)
    return message


def request_for(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    buffer = io.BytesIO()
    _PlainLabels(buffer).dump((function, arguments))
    return buffer.getvalue()


class _PlainLabels(pickle.Pickler):
    """Pickles a label such as a user's IntEnum as its plain value, since a fresh child never runs the user's script."""

    def reducer_override(self, value: Any) -> Any:
        if type(value).__module__ == "__main__":
            for plain, copy in ((int, int.__int__), (float, float.__float__), (str, str.__str__)):
                if isinstance(value, plain):
                    return plain, (copy(value),)  # type: ignore[arg-type]
        return NotImplemented


def serve_standard_streams() -> NoReturn:
    """Answers calls on standard input and output.

    The two pipes first move to new descriptors, so that nothing a solver reads or prints can mix with the messages.
    """
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    serve(requests, replies)


def serve(requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    """The main loop of a child: it answers one request after another until its parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if KERNEL_ENDS_ORPHANS:
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # works even while a solver holds the GIL
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    replies.write(GREETING)
    while True:
        send(replies, _answer(inbox.get()))


def _listen(requests: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """Reads requests in a thread of its own, so that the end of the pipe is seen even during a long call.

    That is the one sign of the parent's death that every system gives.
    """
    try:
        while True:
            inbox.put(receive(requests))
    except MemoryError:
        os.write(2, b"MemoryError\n")
    finally:
        os._exit(1)


def _answer(request: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps(Reply(function(*arguments)))
    except Exception as error:
        from traceback import format_exc

        return pickle.dumps(Reply(error=error, traceback=format_exc()))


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
    home = os.path.normpath(os.path.join(__file__, "../../.."))  # the path may have changed since we were found on it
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
    serve(*streams)


def _streams(end: socket) -> tuple[IO[bytes], IO[bytes]]:
    """A reader and a writer on the socket, which stays open until both are closed."""
    end.settimeout(None)  # whatever default the program has set
    return end.makefile("rb"), end.makefile("wb")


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
