"""DS@k and B@k, for which the search is the checker's own walk. These explorers turn what it finds into a witness."""

from __future__ import annotations

from collections.abc import Sequence

from ..checker.refuters.lists import ListBranchingWalk, ListPseudoCubeWalk
from ..runtime.budget import Budget
from ..tables import members
from ..tables.tries import tree_among
from .case_split import Explorer
from .questions import Found


class ListPseudoCubeExplorer(Explorer):
    walk: ListPseudoCubeWalk

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        cube = self.walk.cube(prefix, others, budget.tick)
        if cube is None:
            return None
        points, cells = cube
        return Found(self.size, points, [cell.bit_length() - 1 for cell in cells.values()])


class ListBranchingExplorer(Explorer):
    walk: ListBranchingWalk

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        sequence = self.walk.sequence(prefix, others, budget.tick)
        if sequence is None:
            return None
        defined = self.table.everyone
        for x in sequence:
            defined &= self.table.columns[x].defined
        arity = self.question.measure.ways
        return Found(self.size, *tree_among(self.table, sequence, members(defined), self.size, arity))
