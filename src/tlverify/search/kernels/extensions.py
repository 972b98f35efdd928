"""Loads a kernel's extension, or else its source, and says once why hard questions are then slow."""

from __future__ import annotations

import mmap
import os
import sys
import warnings
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from ...runtime import subprocesses
from ...runtime.budget import Budget, Tick

TICKS_BEFORE_WARNING = 150  # about a second of interpreted work; an easy question ends before its first tick
NOT_BUILT = "tlverify was installed without its compiled kernels"
CURE = "install a C compiler and Python's headers, then reinstall tlverify with pip's --force-reinstall --no-cache-dir"


class Loaded(NamedTuple):
    function: Callable[..., bool]
    why_interpreted: str | None


class Kernel:
    """The function `name` of the module `name` in this package, loaded on first use."""

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def _loaded(self) -> Loaded:
        try:
            module = import_module(f"{__package__}.{self.name}")  # an extension goes before the source beside it
        except Exception as error:  # slow is better than broken
            return Loaded(from_source(self.name), f"a compiled kernel of tlverify cannot be loaded ({error})")
        return Loaded(getattr(module, self.name), NOT_BUILT if str(module.__file__).endswith(".py") else None)

    @property
    def compiled(self) -> bool:
        return self._loaded.why_interpreted is None

    def run(self, *arguments: Any, tick: Tick) -> bool:
        """Whether the kernel found what it looks for. It ends early if `tick` raises."""
        tick()
        function, why_interpreted = self._loaded
        if why_interpreted is None:
            return function(*arguments, tick)

        def counted_tick() -> None:
            _notice.count_tick(why_interpreted)
            tick()

        return function(*arguments, counted_tick)

    def before_sharing_out(self, budget: Budget) -> None:
        """For a hard question about to go to workers. Those that are not forked cannot warn, so it is done for them."""
        why_interpreted = self._loaded.why_interpreted
        forked = budget.resources.executor is None and subprocesses.CAN_FORK
        if why_interpreted and budget.parallel and not forked:
            _notice.give(why_interpreted)


def from_source(name: str) -> Callable[..., bool]:
    """The interpreted kernel, whether or not there is an extension."""
    from importlib.util import module_from_spec, spec_from_file_location

    spec = spec_from_file_location(f"{__package__}.{name}", os.path.join(os.path.dirname(__file__), f"{name}.py"))
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    function: Callable[..., bool] = getattr(module, name)
    return function


class SlownessNotice:
    """A warning that a process and all the workers forked from it give once between them."""

    def __init__(self) -> None:
        self._ticks = 0
        self._given = mmap.mmap(-1, 1)  # shared with forked processes
        self._maker = os.getpid()

    def count_tick(self, reason: str) -> None:
        self._ticks += 1
        if self._ticks >= TICKS_BEFORE_WARNING:
            self.give(reason)

    def give(self, reason: str) -> None:
        if self._given[0] or self._in_spawned_worker():
            return
        self._given[0] = 1
        warnings.warn(f"this search is slow because {reason}; to cure it, {CURE}", RuntimeWarning, stacklevel=1)

    def _in_spawned_worker(self) -> bool:
        """Such a worker has a notice of its own, so it cannot know whether another has spoken."""
        multiprocessing = sys.modules.get("multiprocessing")
        return bool(multiprocessing and multiprocessing.parent_process() and self._maker == os.getpid())


_notice = SlownessNotice()
