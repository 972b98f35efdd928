"""Runs a hot loop as plain Python while questions are easy, and compiled by numba once one is hard.

A kernel is written once, over flat integer arrays: lists when interpreted, NumPy arrays when compiled. It returns
FOUND, EXHAUSTED or, soon after `control[0]` runs down to zero or `control[1]` is set, STOPPED.
"""

from __future__ import annotations

import threading
import time
from array import array
from collections.abc import Callable, Iterable
from typing import Any

from ..errors import OutOfTime
from ..runtime.budget import Budget

EXHAUSTED, FOUND, STOPPED = 0, 1, 2
INTERPRETED_STEPS_A_SECOND = 4_000_000
MAX_INTERPRETED_SECONDS = 2.0  # in all, before many easy questions are worth the loading time
COMPILED_STEPS_UNWATCHED = 5_000_000


def popcount(word: int) -> int:
    return word.bit_count()


def zeros(length: int) -> Any:
    return [0] * length


class Kernel:
    def __init__(self, function: Callable[..., int]) -> None:
        self._interpreted = function
        self._compiled: Callable[..., int] | None = None
        self._interpreted_seconds = 0.0

    def compile(self) -> None:
        if self._compiled is None:
            from .compiler import compiled

            self._compiled = compiled(self._interpreted)

    def is_compiled(self) -> bool:
        if self._interpreted_seconds > MAX_INTERPRETED_SECONDS:
            self.compile()
        return self._compiled is not None

    def run(self, compiled: bool, arguments: tuple[Any, ...], budget: Budget) -> bool:
        """Whether the kernel found what it looks for. Its arrays must have been made with the same `compiled`."""
        budget.tick()
        if not compiled:
            start, steps = time.monotonic(), min(budget.remaining, 1e6) * INTERPRETED_STEPS_A_SECOND
            outcome = self._interpreted(*arguments, [int(steps), 0])
            self._interpreted_seconds += time.monotonic() - start
        else:
            self.compile()
            outcome = self._run_compiled(arguments, budget)
        if outcome == STOPPED:
            raise OutOfTime
        return outcome == FOUND

    def _run_compiled(self, arguments: tuple[Any, ...], budget: Budget) -> int:
        function: Any = self._compiled
        outcomes = [function(*arguments, numbers([COMPILED_STEPS_UNWATCHED, 0], True))]
        if outcomes[0] != STOPPED:
            return int(outcomes[0])
        # A long run gets its own thread, so that this one can watch the clock and take Ctrl-C.
        control = numbers([2**62, 0], True)
        thread = threading.Thread(target=lambda: outcomes.append(function(*arguments, control)), daemon=True)
        thread.start()
        try:
            while thread.is_alive():
                thread.join(0.02)
                budget.tick()
        finally:
            control[1] = 1
            thread.join()
        if len(outcomes) == 1:
            raise MemoryError
        return int(outcomes[1])


def numbers(values: Iterable[int], compiled: bool) -> Any:
    if not compiled:
        return list(values)
    import numpy as np

    return np.fromiter(values, np.int64)


def words_of(bitsets: Iterable[int], words: int, compiled: bool, spare: int = 0) -> Any:
    """The bitsets as `words` 64-bit words each, then `spare` zeros."""
    packed = bytearray().join([*(bitset.to_bytes(8 * words, "little") for bitset in bitsets), bytes(8 * spare)])
    if not compiled:
        return array("Q", packed).tolist()
    import numpy as np

    return np.frombuffer(packed, np.int64)
