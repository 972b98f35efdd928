"""NT: a chain, built from the front by the kernel `climb`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from ..runtime.budget import Budget, Tick
from .kernels import CLIMB, blank, numbers
from .questions import Found, Question
from .table_explorer import TableExplorer

MEMO_ENTRIES = 2_097_143  # a prime


class ChainExplorer(TableExplorer):
    """Builds a chain from its first point, by the kernel `climb`."""

    kernel = CLIMB

    def __init__(self, question: Question, tick: Tick) -> None:
        super().__init__(question, tick, lopsided_first=True)  # a long chain begins where few concepts leave
        self.salts = numbers(map(Random(0).getrandbits, [62] * self.table.size))

    @cached_property
    def memo(self) -> Any:
        return blank(2 * min(MEMO_ENTRIES, self.table.size**2 * len(self.columns) + 1))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in self.__dict__.items() if key != "memo"}

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        forced = numbers(map(self.columns.index, prefix))
        points, steps = (numbers([0] * (self.size + extra)) for extra in (0, 1))
        if self.kernel.run(
            self.codes, self.salts, self.labels, forced, self.size, self.memo, points, steps, budget=budget
        ):
            return Found(self.size, [self.columns[i] for i in points], list(map(int, steps)))
        return None
