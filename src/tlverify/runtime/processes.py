"""Local worker processes that can be ended at once and never outlive their parent."""

from __future__ import annotations

import multiprocessing
import os
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import Any

from .child import serve_parent


def _start(parent: int, initializer: Callable[..., None], arguments: tuple[Any, ...]) -> None:
    serve_parent(parent)
    initializer(*arguments)


class LocalPool(Executor):
    """A process pool that replaces itself when a worker dies, and kills its workers on shutdown."""

    def __init__(self, jobs: int, initializer: Callable[..., None], arguments: tuple[Any, ...]) -> None:
        self._jobs, self._start_arguments = jobs, (os.getpid(), initializer, arguments)
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        # Forking needs no __main__ guard, and the workers inherit the class and the loaded kernels.
        context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
        return ProcessPoolExecutor(self._jobs, context, _start, self._start_arguments)

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*multi-threaded.*", DeprecationWarning)
            try:
                return self._pool.submit(function, *arguments, **named)
            except BrokenExecutor:
                self.shutdown()
                self._pool = self._new_pool()
                return self._pool.submit(function, *arguments, **named)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        for process in list((self._pool._processes or {}).values()):  # no public way before Python 3.14
            process.kill()
        self._pool.shutdown(wait, cancel_futures=cancel_futures)
