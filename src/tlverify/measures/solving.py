"""A solver as a method sees it: a formula goes in, and a model or a refutation comes out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..checker.core.formula import Formula
from ..runtime.budget import Budget
from ..search.questions import Refuted
from ..solvers.assignment import Assignment


class Solver(NamedTuple):
    name: str  # "sat" or "cpsat"
    certify: bool

    def answer(
        self, formula: Formula, budget: Budget, keys: Mapping[str, Any], first_choice: Sequence[int] = ()
    ) -> Assignment | Refuted:
        """`keys` are what the checker needs, besides the claim, to build the same formula."""
        if self.name == "cpsat":
            from ..solvers import cpsat

            model = cpsat.solve(formula, budget)
            return Refuted(None) if model is None else Assignment(formula, model)
        from ..solvers import sat

        model, cases = sat.solve(formula.cnf(), budget, self.certify, sat.one_hot_cubes(first_choice))
        if model is not None:
            return Assignment(formula, model)
        return Refuted({"kind": "lrat", "encoding": formula.version, **keys, "cases": cases} if cases else None)
