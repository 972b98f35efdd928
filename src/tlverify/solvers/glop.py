"""Calls GLOP, the LP solver of OR-Tools, on programs whose variables are non-negative and coefficients all 1."""

from __future__ import annotations

import math
import threading
from typing import Any, NamedTuple

from ..runtime.budget import Budget

QUICK_ENTRIES = 20_000
QUICK_VARIABLES = 300
COLD_PARAMETERS = "use_preprocessing: false"
WARM_PARAMETERS = "use_preprocessing: false use_dual_simplex: true perturb_costs_in_dual_simplex: true"


class Relaxed(NamedTuple):
    """An optimal solution of the linear program, with its dual."""

    value: float
    primal: list[float]  # a value for each variable
    dual: list[float]  # a value for each row


class LinearProgram:
    """The objective is the sum of the variables. Each solve starts from the basis of the one before."""

    def __init__(self, variables: int, maximise: bool) -> None:
        from ortools.linear_solver import linear_solver_pb2, pywraplp

        self._response = linear_solver_pb2.MPSolutionResponse()
        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        self._solver.SetSolverSpecificParametersAsString(COLD_PARAMETERS)
        self._variables = [self._solver.NumVar(0, math.inf, "") for _ in range(variables)]
        self._rows: list[Any] = []
        self._entries = 0
        for variable in self._variables:
            self._solver.Objective().SetCoefficient(variable, 1)
        self._solver.Objective().SetOptimizationDirection(maximise)

    @property
    def rows(self) -> int:
        return len(self._rows)

    def add_row(self, variables: list[int], low: float, high: float) -> None:
        row = self._solver.Constraint(low, high)
        for v in variables:
            row.SetCoefficient(self._variables[v], 1)
        self._rows.append(row)
        self._entries += len(variables)

    def set_row_minimum(self, row: int, low: float) -> None:
        self._rows[row].SetLb(low)

    def set_variable_maximum(self, variable: int, high: float) -> None:
        self._variables[variable].SetUb(high)

    def solve(self, budget: Budget) -> Relaxed | None:
        """None unless an optimum is found."""
        if self._entries <= QUICK_ENTRIES and len(self._variables) <= QUICK_VARIABLES:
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
        """Solves in a thread, so that this one can watch the time limit and receive Ctrl-C."""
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
