"""Incremental solving: one formula is solved again each time that clauses have been added, as in a CEGAR loop."""

from __future__ import annotations

from ..checker.core.formula import Formula
from ..runtime.budget import Budget
from . import cpsat, sat
from .cadical import Cadical

QUICK_CALLS = 50


class IncrementalSolver:
    """The formula must have no cardinality constraints. Each model tends to stay close to the one before."""

    def __init__(self, engine: str, formula: Formula) -> None:
        self._formula, self._cadical = formula, Cadical() if engine == "sat" else None
        self._loaded = 0
        self._last: set[int] | None = None

    def model(self, budget: Budget) -> set[int] | None:
        """The true variables of a model, or None if the solver finds none. No proof backs that None."""
        if self._cadical is None:
            self._last = cpsat.solve(self._formula, budget, hint=self._last)
            return self._last
        clauses = self._formula.clauses
        self._cadical.add(clauses[self._loaded :])
        self._loaded = len(clauses)
        for _ in range(QUICK_CALLS):
            budget.tick()
            satisfiable = self._cadical.solve(sat.QUICK_CONFLICTS)
            if satisfiable is not None:
                return set(self._cadical.model()) if satisfiable else None
        return sat.solve(clauses, budget, prove=False).model
