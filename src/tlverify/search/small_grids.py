"""N and DS on few points with few labels, by the kernel `fold_grid`. Any other class goes to `grids.py`."""

from __future__ import annotations

from collections.abc import Sequence

from ..runtime.budget import Budget, Tick, ticking
from .case_split import Explorer
from .kernels import FOLD_GRID, numbers
from .patterns import witness_among
from .questions import Found, Question

MOST_POINTS, MOST_LABELS = 64, 8
MOST_CONCEPTS = 50_000
MOST_CELLS = 20_000


def grid_explorer(question: Question, natarajan: bool, tick: Tick) -> Explorer:
    """The quickest explorer for this class: for N if `natarajan` is true, and otherwise for DS."""
    table, least = question.table, 1 << (question.size - 1)
    if FOLD_GRID.compiled and len(table.essential) <= MOST_POINTS and table.size <= MOST_CONCEPTS:
        labels = max(2, *(len(table.columns[x].heavy(least)) for x in table.essential))
        if labels <= MOST_LABELS and labels ** (question.size - 1) <= MOST_CELLS:
            return SmallGridExplorer(question, natarajan, labels, tick)
    from .grids import GridExplorer

    return GridExplorer(question, natarajan, tick)


class SmallGridExplorer(Explorer):
    kernel = FOLD_GRID

    def __init__(self, question: Question, natarajan: bool, labels: int, tick: Tick) -> None:
        super().__init__(question, tick)
        self.natarajan, self.labels = natarajan, labels
        self.codes = numbers([])
        for column in ticking((self.table.columns[x] for x in self.points), tick):
            renumbered = [-1] * len(column.labels)
            for new, code in enumerate(column.heavy(1 << (self.size - 1))):
                renumbered[code] = new
            self.codes.extend(map(renumbered.__getitem__, column.codes))

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        if len(prefix) + len(others) < self.size:
            return None
        chosen = numbers([*map(self.points.index, prefix), *[0] * (self.size - len(prefix))])
        table, offered = (self.codes, self.table.size, self.labels), numbers(map(self.points.index, others))
        if not self.kernel.run(*table, self.natarajan, offered, len(prefix), self.size, chosen, tick=budget.tick):
            return None
        points = [self.points[place] for place in chosen]
        patterns = zip(*(self.table.columns[x].codes for x in points))
        concept_of = dict(zip(patterns, range(self.table.size)))
        witness = witness_among(set(concept_of), self.natarajan, budget)
        return Found(self.size, points, [concept_of[pattern] for pattern in witness])
