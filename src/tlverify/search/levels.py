"""D: a sequence of points whose trie holds a complete binary tree, sought by the kernel `descend`."""

from __future__ import annotations

from collections.abc import Sequence

from ..runtime.budget import Budget, Tick
from ..tables.tries import representatives, tree_among
from .case_split import TableExplorer
from .kernels import DESCEND, LANE_BITS, MOST_LANES, numbers
from .questions import Found, Question


class LevelExplorer(TableExplorer):
    kernel = DESCEND

    def __init__(self, question: Question, tick: Tick) -> None:
        self.sequence = question.measure.arguments.get("sequence")
        super().__init__(question, tick)
        lanes = min(self.labels, MOST_LANES)
        self.units = self.by_rows([1 << code % lanes * (LANE_BITS // lanes) for code in range(self.labels)], tick)

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        forced: list[int] = []
        for x in prefix:
            start = forced[-1] + 1 if forced and self.sequence else 0
            if x not in self.columns[start:]:
                return None
            forced.append(self.columns.index(x, start))
        levels, rising = numbers([0] * self.size), self.sequence is not None
        table = self.codes, self.units, self.table.size, self.labels
        if self.kernel.run(*table, numbers(forced), rising, self.size, levels, budget=budget):
            points = [self.columns[i] for i in levels]
            return Found(self.size, *tree_among(self.table, points, representatives(self.table, points), self.size))
        return None
