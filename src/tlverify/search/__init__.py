"""The search engine: pruned searches over bitsets, one for each shape of witness. None of it is trusted."""

from __future__ import annotations

from ..checker.table import Table
from ..questions import Found, Question, Refuted
from ..runtime.budget import Budget
from .littlestone import Littlestone
from .splitting import Explorer, search_by_cases


class Search:
    """Answers questions about one table, and keeps what it learns between them."""

    def __init__(self, table: Table, certify: bool) -> None:
        self.table, self.certify = table, certify
        self._trees: dict[bool, Littlestone] = {}

    def littlestone(self, loss: bool) -> Littlestone:
        loss = loss and not self.table.binary
        if loss not in self._trees:
            self._trees[loss] = Littlestone(self.table, loss, self.certify)
        return self._trees[loss]

    def answer(self, question: Question, budget: Budget) -> Found | Refuted:
        if question.size == 1 and question.measure.sequence is None:  # any two concepts and a point where they differ
            x = self.table.essential[0]
            return Found(1, [x], [0, self.table.columns[x].codes.index(1)])
        if question.measure.dimension in ("L", "SG"):
            return self.littlestone(question.measure.dimension == "SG").answer(question.size, budget)
        return search_by_cases(self._explorer(question), budget)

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
