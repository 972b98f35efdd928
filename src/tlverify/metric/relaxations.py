"""Linear relaxations of a case, solved by GLOP in floating point and rounded to duals that the checker can add up."""

from __future__ import annotations

import math
import threading
from typing import Any, NamedTuple

from ..checker.selections import Case, Covering, Packing, Selection
from ..runtime.budget import Budget
from ..tables import members
from .graphs import grown_clique

SCALES = (24, 1000, 10**6, 10**12)  # the smallest that works keeps the certificate short
SLACK = 1e-6
QUICK_ENTRIES = 20_000
MAX_ENTRIES = 3_000_000
WARM_PARAMETERS = "use_preprocessing: false use_dual_simplex: true perturb_costs_in_dual_simplex: true"


class Relaxed(NamedTuple):
    value: float
    primal: list[float]  # one a vertex
    dual: list[float]  # one a row


class Relaxation:
    """One variable a vertex and one row a set of vertices. Each case starts from the basis of the one before."""

    def __init__(self, selection: Selection) -> None:
        from ortools.linear_solver import linear_solver_pb2, pywraplp

        self.selection, self._response = selection, linear_solver_pb2.MPSolutionResponse()
        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        self._solver.SetSolverSpecificParametersAsString("use_preprocessing: false")
        self._variables = [self._solver.NumVar(0, math.inf, "") for _ in selection.near]
        self._rows: list[Any] = []
        self._entries, self._case = 0, selection.root(0)
        for variable in self._variables:
            self._solver.Objective().SetCoefficient(variable, 1)

    def solve(self, case: Case, budget: Budget) -> Relaxed | None:
        raise NotImplementedError

    def weights(self, case: Case, relaxed: Relaxed) -> list[Any] | None:
        """Whole weights that close the case, if the relaxation does."""
        raise NotImplementedError

    def tighten(self, relaxed: Relaxed, budget: Budget) -> bool:
        """Adds rows that this solution breaks, if there are any."""
        return False

    def _add_row(self, vertices: int, low: float, high: float) -> None:
        row = self._solver.Constraint(low, high)
        for v in members(vertices):
            row.SetCoefficient(self._variables[v], 1)
        self._rows.append(row)
        self._entries += vertices.bit_count()

    def _run(self, case: Case, budget: Budget) -> Relaxed | None:
        for v in members(case.allowed ^ self._case.allowed):
            self._variables[v].SetUb(math.inf if case.allowed >> v & 1 else 0)
        self._case = case
        if self._entries <= QUICK_ENTRIES and len(self._variables) <= 300:
            self._solver.Solve()
        else:
            self._solve_watched(budget)
        response = self._response
        self._solver.FillSolutionResponseProto(response)
        if response.status != 0:
            return None
        # The primal simplex is quicker from nothing, and the dual one after a bound has changed.
        self._solver.SetSolverSpecificParametersAsString(WARM_PARAMETERS)
        return Relaxed(response.objective_value, list(response.variable_value), list(response.dual_value))

    def _solve_watched(self, budget: Budget) -> None:
        """In a thread, so that the time limit and Ctrl-C are heard."""
        finished = threading.Event()

        def solve() -> None:
            try:
                self._solver.Solve()
            finally:
                finished.set()

        threading.Thread(target=solve, daemon=True).start()
        try:
            while not finished.wait(0.05):
                budget.tick()
        finally:
            while not finished.is_set():
                self._solver.InterruptSolve()
                finished.wait(0.01)


class CoverRelaxation(Relaxation):
    selection: Covering

    def solve(self, case: Case, budget: Budget) -> Relaxed | None:
        for ball in self.selection.near[len(self._rows) :]:
            budget.tick()
            self._add_row(ball, 1, math.inf)
        for u in members(case.uncovered ^ self._case.uncovered):
            self._rows[u].SetLb(case.uncovered >> u & 1)
        return self._run(case, budget)

    def weights(self, case: Case, relaxed: Relaxed) -> list[Any] | None:
        for scale in SCALES if relaxed.value > case.picks + SLACK else ():
            whole = [max(0, round(relaxed.dual[u] * scale)) for u in members(case.uncovered)]
            if self.selection.outweighed(case, whole):
                return whole
        return None


class PackRelaxation(Relaxation):
    """The rows are the packing's cliques, to which it adds those that the first solutions overfill."""

    selection: Packing

    def solve(self, case: Case, budget: Budget) -> Relaxed | None:
        self._solver.Objective().SetMaximization()
        for clique in self.selection.cliques[len(self._rows) :]:
            budget.tick()
            self._add_row(clique, -math.inf, 1)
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

    def weights(self, case: Case, relaxed: Relaxed) -> list[Any] | None:
        for scale in SCALES if relaxed.value < case.picks - SLACK else ():
            pairs = [[row, round(value * scale)] for row, value in enumerate(relaxed.dual) if value * scale > 0.5]
            if self.selection.outweighed(case, pairs):
                return pairs
        return None
