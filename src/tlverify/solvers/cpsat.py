"""Hands a Formula to CP-SAT with its cardinality constraints as they are."""

from __future__ import annotations

from typing import Any

from ..checker.core.formula import Formula
from ..runtime.budget import Budget
from ..runtime.child import isolated
from ..runtime.errors import Stopped

QUICK_SECONDS = 0.5
QUICK_CLAUSES = 20_000


def build_model(formula: Formula) -> Any:
    """Variable v of the formula is variable v - 1 of the model."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    variables = [model.new_bool_var(f"x{v}") for v in range(1, len(formula.variables) + 1)]

    def term(literal: int) -> Any:
        return variables[literal - 1] if literal > 0 else ~variables[-literal - 1]

    for clause in formula.clauses:
        model.add_bool_or([term(literal) for literal in clause])
    for literals, count, guard in formula.cardinalities:
        constraint = model.add(cp_model.LinearExpr.sum([term(literal) for literal in literals]) >= count)
        if guard:
            constraint.only_enforce_if(term(guard))
    return model


def solve(formula: Formula, budget: Budget) -> set[int] | None:
    """The true variables, or None for "infeasible", which is only CP-SAT's word."""
    budget.tick()
    decided, model = False, None
    if len(formula.clauses) <= QUICK_CLAUSES:
        decided, model = _run(formula, 1, min(QUICK_SECONDS, budget.remaining))
    if not decided:
        decided, model = isolated(_run, (formula, budget.resources.jobs, None), budget)
    if not decided:
        raise Stopped("CP-SAT gave up, perhaps for lack of memory")
    return model


def _run(formula: Formula, workers: int, seconds: float | None) -> tuple[bool, set[int] | None]:
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = workers
    solver.parameters.catch_sigint_signal = False
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_presolve = seconds is None  # on a quick question it costs more than it saves
    if seconds is not None:
        solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(build_model(formula))
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return True, {v for v, value in enumerate(solver.response_proto.solution, 1) if value}
    return status == cp_model.INFEASIBLE, None
