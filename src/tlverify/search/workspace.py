"""What the searches keep about one table between questions, including random samples of a very large one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from operator import itemgetter
from random import Random
from typing import Any

from ..checker.core.definition import Definition
from ..runtime.budget import Budget, Tick
from ..runtime.errors import OutOfTime
from ..tables import Column, SparseColumn, Table, renumber
from .case_split import PortfolioSearch
from .littlestone import LittlestoneSearch
from .questions import Found, Refuted

LEAST_CONCEPTS = 16_000
MAX_SAMPLE_CELLS = 10_000_000
GROWTH = 4

SAMPLE_SECONDS, SAMPLE_SECONDS_A_CONCEPT = 0.1, 2e-5

SearchFunction = Callable[["Workspace", int, Budget], Found | Refuted]


def sample_sizes(table: Table, concepts_needed: int) -> Iterator[int]:
    """The sizes of the random samples to try, growing from small. There are none unless the class is very large."""
    if isinstance(table.columns[0], SparseColumn):  # a few of its sets would have nothing in common
        return
    size = 256
    while table.size >= max(LEAST_CONCEPTS, 2 * GROWTH * size) and size * len(table.columns) <= MAX_SAMPLE_CELLS:
        if size >= GROWTH * concepts_needed:
            yield size
        size *= GROWTH


def sample_of(table: Table, size: int) -> tuple[Table, list[int]]:
    """A table of some of the concepts on the same points, and their numbers in the whole."""
    concepts = sorted(Random(size).sample(range(table.size), size))
    columns = []
    for column in table.columns:
        codes = itemgetter(*concepts)(column.codes)
        columns.append(Column([column.labels[code] for code in dict.fromkeys(codes)], renumber(codes)))
    return Table(columns, range(size), None, None, None), concepts


class Workspace:
    """What the searches remember about one table between questions, such as memo tables and unfinished work."""

    def __init__(self, table: Table, certify: bool, auto: bool = False) -> None:
        self.table, self.certify = table, certify
        self.auto = auto  # whether a search may give a solver turns
        self._trees: dict[bool, LittlestoneSearch] = {}
        self._samples: dict[int, tuple[Workspace, list[int]]] = {}
        self._tried: set[tuple[int, Definition, int]] = set()
        self.portfolio: dict[Definition, PortfolioSearch] = {}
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
