"""Runs a hot loop as plain Python while questions are easy, and as machine code once one is hard.

A kernel is written once, over numbers (annotated `int`) and flat arrays of 64-bit integers. Its last is `control`:
it counts control[0] down and returns STOPPED when that runs out or control[1] is set. It takes its scratch arrays
from `zeros` at the start, and returns NO_ROOM if `short_of_room`.
"""

from __future__ import annotations

import mmap
import sys
import threading
import time
from array import array
from collections.abc import Callable, Iterable
from typing import Any

from ..runtime.budget import Budget

EXHAUSTED, FOUND, STOPPED, NO_ROOM = range(4)
HEADER = 3  # control holds the steps left, the stop flag, the scratch words in use, and then the scratch
INTERPRETED_STEPS_A_SECOND = 8_000_000
SECONDS_BEFORE_LOADING = 0.015
SECONDS_BEFORE_COMPILING = 0.25
UNWATCHED_STEPS = 3_000_000


def popcount(word: int) -> int:
    return word.bit_count()


def zeros(control: Any, length: int) -> Any:
    return [0] * length


def short_of_room(control: Any) -> bool:
    return False


class Kernel:
    def __init__(self, function: Callable[..., int]) -> None:
        self._function = function
        self._machine_code: Callable[..., int] | None = None
        self._interpreted_seconds, self._patience = 0.0, SECONDS_BEFORE_LOADING
        self._local = threading.local()

    def load(self, budget: Budget) -> None:
        """Switches to machine code if it is cached, or if enough time has gone to justify compiling it."""
        if self._machine_code is None:
            from .machine_code import cached, compiled

            self._machine_code = cached(self._function)
            if self._machine_code is None and self._interpreted_seconds >= SECONDS_BEFORE_COMPILING:
                self._machine_code = compiled(self._function, budget)
            self._patience = max(SECONDS_BEFORE_COMPILING, 4 * self._interpreted_seconds)

    def insist(self, budget: Budget) -> None:
        """For a question that has proved hard."""
        self._interpreted_seconds = max(self._interpreted_seconds, SECONDS_BEFORE_COMPILING)
        self.load(budget)

    def run(self, *arguments: Any, budget: Budget) -> bool:
        """Whether the kernel found what it looks for."""
        while self._machine_code is None:
            budget.tick()
            if self._interpreted_seconds >= self._patience:
                self.load(budget)
                continue
            start, seconds = time.monotonic(), min(budget.remaining, self._patience - self._interpreted_seconds)
            outcome = self._function(*arguments, [int((seconds + 0.002) * INTERPRETED_STEPS_A_SECOND), 0])
            self._interpreted_seconds += max(time.monotonic() - start, seconds if outcome == STOPPED else 0)
            if outcome != STOPPED:
                return outcome == FOUND
        local = self._local
        if not hasattr(local, "control"):
            local.control, local.long = blank(1 << 16), False
        while True:
            budget.tick()
            control, start = local.control, time.monotonic()
            control[0], control[1], control[2] = 2**62 if local.long else UNWATCHED_STEPS, 0, HEADER
            call = _watched if local.long else _direct
            outcome = call(self._machine_code, (*arguments, control), budget)
            local.long = outcome == STOPPED or (local.long and time.monotonic() - start > 0.001)
            if outcome == NO_ROOM:
                local.control = blank(control[2])
            elif outcome != STOPPED:
                return outcome == FOUND


def _direct(function: Callable[..., int], arguments: tuple[Any, ...], budget: Budget) -> int:
    return function(*arguments)


def _watched(function: Callable[..., int], arguments: tuple[Any, ...], budget: Budget) -> int:
    """A long run gets its own thread, so that this one can watch the clock and take Ctrl-C."""
    outcomes, finished = [], threading.Event()

    def work() -> None:
        try:
            outcomes.append(function(*arguments))
        finally:
            finished.set()

    threading.Thread(target=work, daemon=True).start()
    try:
        while not finished.wait(min(0.05, budget.remaining)):
            budget.tick()
    finally:
        arguments[-1][1] = 1
        finished.wait()
    return outcomes[0]


def numbers(values: Iterable[int]) -> Any:
    return array("q", values)


def blank(length: int) -> Any:
    """Zeros that take memory only where they are written."""
    private: dict[str, Any] = {} if sys.platform == "win32" else {"flags": mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS}
    try:
        return memoryview(mmap.mmap(-1, 8 * length, **private)).cast("q")
    except OSError:
        raise MemoryError from None


def words_of(bitsets: Iterable[int], words: int, spare: int = 0) -> Any:
    """The bitsets as `words` 64-bit words each, then `spare` zeros. Python reads them as unsigned."""
    packed = array("Q")
    for bitset in bitsets:
        packed.frombytes(bitset.to_bytes(8 * words, "little"))
    packed.frombytes(bytes(8 * spare))
    return packed
