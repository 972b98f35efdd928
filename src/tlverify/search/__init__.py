"""The search engine: pruned searches over bitsets, one for each shape of witness. None of it is trusted."""

from __future__ import annotations

from ..checker.theorems import Measure, counting_bound
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime
from ..tables import Table
from .littlestone import Littlestone
from .questions import Found, Question, Refuted
from .sampling import sample_of, sample_sizes
from .splitting import Explorer, search_by_cases

SAMPLE_SECONDS, SAMPLE_SECONDS_A_CONCEPT = 0.1, 2e-5


class Search:
    """Answers questions about one table, and keeps what it learns between them."""

    def __init__(self, table: Table, certify: bool) -> None:
        self.table, self.certify = table, certify
        self._trees: dict[bool, Littlestone] = {}
        self._samples: dict[int, tuple[Search, list[int]]] = {}
        self._tried: set[tuple[int, Measure, int]] = set()

    def littlestone(self, loss: bool) -> Littlestone:
        loss = loss and not self.table.binary
        if loss not in self._trees:
            self._trees[loss] = Littlestone(self.table, loss, self.certify)
        return self._trees[loss]

    def answer(self, question: Question, budget: Budget) -> Found | Refuted:
        if question.size == 1 and question.measure.sequence is None:  # any two concepts and a point where they differ
            x = self.table.essential[0]
            return Found(1, [x], [0, self.table.columns[x].codes.index(1)])
        if found := self._in_samples(question, budget):
            return found
        if question.measure.dimension in ("L", "SG"):
            return self.littlestone(question.measure.dimension == "SG").answer(question.size, budget)
        return search_by_cases(self._explorer(question), budget)

    def _in_samples(self, question: Question, budget: Budget) -> Found | None:
        _, measure, size = question
        for count in sample_sizes(self.table, size + 1 if measure.dimension == "NT" else 1 << size):
            if (count, measure, size) in self._tried:
                continue
            budget.tick()
            if count not in self._samples:
                table, concepts = sample_of(self.table, count)
                self._samples[count] = Search(table, certify=False), concepts
            search, concepts = self._samples[count]
            if size <= counting_bound(search.table, measure):
                try:
                    share = budget.alone(SAMPLE_SECONDS + SAMPLE_SECONDS_A_CONCEPT * count)
                    found = search.answer(Question(search.table, measure, size), share)
                    if isinstance(found, Found):
                        return found._replace(concepts=[concepts[c] for c in found.concepts])
                except OutOfTime:
                    budget.tick()
            self._tried.add((count, measure, size))
        return None

    def _explorer(self, question: Question) -> Explorer:
        dimension = question.measure.dimension
        if dimension == "B":
            from .branching import BranchingExplorer

            return BranchingExplorer(question, self.littlestone(loss=False))
        if dimension == "D":
            from .levels import LevelExplorer

            return LevelExplorer(question)
        if dimension == "NT":
            from .chains import ChainExplorer

            return ChainExplorer(question)
        if dimension in ("VC", "G") or self.table.binary:
            from .cubes import CubeExplorer

            return CubeExplorer(question)
        from .grids import GridExplorer

        return GridExplorer(question)
