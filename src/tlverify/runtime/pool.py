"""The pool of local worker processes, which can be killed at once and never outlive their parent.

The usual pools do not fit. `multiprocessing` runs the user's script again in each worker that it spawns. `loky` is far
slower to start than a fork, cannot start inside a worker of a `multiprocessing.Pool`, and fails every pending task when
one worker dies.
"""

from __future__ import annotations

import atexit
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any

from . import subprocesses
from .errors import Died
from .subprocesses import Child, fulfil

NAME = "a worker process"

Request = tuple[Future[Any], Callable[[], Any]]


class LocalPool(Executor):
    """Each worker calls `prepare` before its first task. A worker's death fails only the task that it had."""

    def __init__(self, jobs: int, prepare: Callable[[], None]) -> None:
        self._requests: SimpleQueue[Request | None] = SimpleQueue()
        self._workers: list[_Worker] = []
        self._owner = os.getpid()
        atexit.register(self.shutdown)  # a sweep that is left half read never gets to call it
        try:
            for _ in range(jobs):
                self._workers.append(_Worker(prepare))
            for worker in self._workers:  # only now, as a fork must not catch a thread at work
                threading.Thread(target=worker.take_from, args=(self._requests,), daemon=True).start()
        except BaseException:
            self.shutdown()
            raise

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._requests.put((future, partial(function, *arguments, **named)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Kills the workers, whatever they are doing."""
        if os.getpid() != self._owner:  # a fork of the user's program is ending
            return
        atexit.unregister(self.shutdown)
        workers, self._workers = self._workers, []
        for worker in workers:
            worker.stop()
            self._requests.put(None)
        for worker in workers:
            worker.close()


class _Worker:
    """One slot of the pool, which replaces its process if that dies.

    The first process is a fork where that is safe, since a fork inherits the class and the loaded kernels. Any other is
    a fresh interpreter, started when there is a task for it.
    """

    def __init__(self, prepare: Callable[[], None]) -> None:
        self._prepare = prepare
        self._child = Child(NAME, partial(subprocesses.Fork, prepare)) if subprocesses.CAN_FORK else None
        self._stopped = False
        self._changing = threading.Lock()  # so that no process starts after `stop`

    def take_from(self, requests: SimpleQueue[Request | None]) -> None:
        while request := requests.get():
            future, task = request
            if future.set_running_or_notify_cancel():
                fulfil(future, partial(self._run, task))

    def stop(self) -> None:
        with self._changing:
            self._stopped = True
            if self._child:
                self._child.kill()

    def close(self) -> None:
        if self._child:
            self._child.close()

    def _run(self, task: Callable[[], Any]) -> Any:
        child = self._child if self._child and self._child.alive else self._new_child()
        return child.call(task)

    def _new_child(self) -> Child:
        with self._changing:
            if self._stopped:
                raise Died(f"{NAME} was dismissed")
            self.close()
            child = self._child = Child(NAME)
        try:
            child.call(self._prepare)
        except BaseException:
            child.close()
            raise
        return child
