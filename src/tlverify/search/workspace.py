"""What the searches keep about one table from one question to the next."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

from ..checker.core.definition import Definition
from ..runtime.budget import Budget, Tick
from ..runtime.errors import OutOfTime
from ..tables import Table
from .littlestone import LittlestoneSearch
from .questions import Found, Refuted
from .sampling import sample_of, sample_sizes
from .splitting import PortfolioSearch

SAMPLE_SECONDS, SAMPLE_SECONDS_A_CONCEPT = 0.1, 2e-5

SearchFunction = Callable[["Workspace", int, Budget], Found | Refuted]


class Workspace:
    """What the searches remember about one table between questions, such as memo tables and unfinished work."""

    def __init__(self, table: Table, certify: bool) -> None:
        self.table, self.certify = table, certify
        self._trees: dict[bool, LittlestoneSearch] = {}
        self._samples: dict[int, tuple[Workspace, list[int]]] = {}
        self._tried: set[tuple[int, Definition, int]] = set()
        self.rivals: dict[Definition, PortfolioSearch] = {}
        self.notes: dict[Hashable, Any] = {}  # a method's unfinished work, under keys of its own

    def littlestone(self, loss: bool, tick: Tick) -> LittlestoneSearch:
        loss = loss and not self.table.binary
        if loss not in self._trees:
            self._trees[loss] = LittlestoneSearch(self.table, loss, self.certify, tick)
        return self._trees[loss]

    def in_samples(
        self, measure: Definition, size: int, concepts_needed: int, search: SearchFunction, budget: Budget
    ) -> Found | None:
        """Looks for a witness among random samples of the concepts, trying each sample once.

        In a very large class, a small witness is found far sooner like that.
        """
        for count in sample_sizes(self.table, concepts_needed):
            if (count, measure, size) in self._tried:
                continue
            budget.tick()
            if count not in self._samples:
                table, concepts = sample_of(self.table, count)
                self._samples[count] = Workspace(table, certify=False), concepts
            sample, concepts = self._samples[count]
            if size <= measure.counting_bounds(sample.table)[1]:
                try:
                    found = search(sample, size, budget.alone(SAMPLE_SECONDS + SAMPLE_SECONDS_A_CONCEPT * count))
                    if isinstance(found, Found):
                        return found._replace(concepts=[concepts[c] for c in found.concepts])
                except OutOfTime:
                    budget.tick()
            self._tried.add((count, measure, size))
        return None
