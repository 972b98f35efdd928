"""Linear relaxations of a case, solved by GLOP in floating point and rounded to duals that the checker can add up."""

from __future__ import annotations

import math
from typing import Any

from ..checker.refuters.selections import Covering, Packing, Selection, Subproblem
from ..runtime.budget import Budget
from ..solvers.glop import LinearProgram, Relaxed
from ..tables import members
from .distance_graphs import grown_clique

SCALES = (24, 1000, 10**6, 10**12)  # the smallest that works keeps the certificate short
SLACK = 1e-6
MAX_ENTRIES = 3_000_000


class Relaxation:
    """One variable a vertex and one row a set of vertices."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self._case = selection, selection.root(0)
        self._program = LinearProgram(len(selection.near), maximise=isinstance(selection, Packing))

    def solve(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        raise NotImplementedError

    def weights(self, case: Subproblem, relaxed: Relaxed) -> list[Any] | None:
        """Whole weights that close the case, if the relaxation does."""
        raise NotImplementedError

    def tighten(self, relaxed: Relaxed, budget: Budget) -> bool:
        """Adds rows that this solution breaks, if there are any."""
        return False

    def _run(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        for v in members(case.allowed ^ self._case.allowed):
            self._program.set_variable_maximum(v, math.inf if case.allowed >> v & 1 else 0)
        self._case = case
        return self._program.solve(budget)


class CoverRelaxation(Relaxation):
    selection: Covering

    def solve(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        for ball in self.selection.near[self._program.rows :]:
            budget.tick()
            self._program.add_row(members(ball), 1, math.inf)
        for u in members(case.uncovered ^ self._case.uncovered):
            self._program.set_row_minimum(u, case.uncovered >> u & 1)
        return self._run(case, budget)

    def weights(self, case: Subproblem, relaxed: Relaxed) -> list[Any] | None:
        for scale in SCALES if relaxed.value > case.picks + SLACK else ():
            whole = [max(0, round(relaxed.dual[u] * scale)) for u in members(case.uncovered)]
            if self.selection.outweighed(case, whole):
                return whole
        return None


class PackRelaxation(Relaxation):
    """The rows are the packing's cliques, to which it adds those that the first solutions overfill."""

    selection: Packing

    def solve(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        for clique in self.selection.cliques[self._program.rows :]:
            budget.tick()
            self._program.add_row(members(clique), -math.inf, 1)
        return self._run(case, budget)

    def tighten(self, relaxed: Relaxed, budget: Budget) -> bool:
        primal = relaxed.primal
        support = sorted((v for v, value in enumerate(primal) if value > SLACK), key=lambda v: -primal[v])
        found = {}
        for v in support:
            budget.tick()
            clique = grown_clique(self.selection.near, [v, *support])
            found[clique] = sum(primal[u] for u in members(clique))
        overfilled = [clique for clique, mass in found.items() if mass > 1.02]
        self.selection.cliques += overfilled
        return bool(overfilled)

    def weights(self, case: Subproblem, relaxed: Relaxed) -> list[Any] | None:
        for scale in SCALES if relaxed.value < case.picks - SLACK else ():
            pairs = [[row, round(value * scale)] for row, value in enumerate(relaxed.dual) if value * scale > 0.5]
            if self.selection.outweighed(case, pairs):
                return pairs
        return None
