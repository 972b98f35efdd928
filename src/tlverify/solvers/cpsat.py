"""The one way into CP-SAT. Cardinality constraints go to it as they are."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from ..checker.core.formula import AtLeast, Formula
from ..runtime.budget import Budget
from ..runtime.child import isolated
from ..runtime.errors import Stopped

QUICK_SECONDS = 0.5
QUICK_CLAUSES = 20_000
SLACK = 1e-6


class Objective(NamedTuple):
    """The number of these variables that are true."""

    variables: list[int]
    maximise: bool


class Program(NamedTuple):
    """Constraints on the variables 1, 2, and so on. Unlike a Formula, it can travel to another process."""

    variables: int
    clauses: list[list[int]]
    cardinalities: list[AtLeast]
    objective: Objective | None = None
    hint: set[int] | None = None  # the true variables of a solution to start from

    @staticmethod
    def of(formula: Formula, objective: Objective | None = None) -> Program:
        return Program(len(formula.variables), formula.clauses, formula.cardinalities, objective)


class Response(NamedTuple):
    """All that is not a model is only CP-SAT's word."""

    decided: bool
    model: set[int] | None = None  # the true variables
    bound: int | None = None  # on the objective


def solve(formula: Formula, budget: Budget) -> set[int] | None:
    """The true variables, or None for "infeasible"."""
    budget.tick()
    program, response = Program.of(formula), Response(decided=False)
    if len(formula.clauses) <= QUICK_CLAUSES:  # on a quick question presolve costs more than it saves
        response = _run(program, 1, min(QUICK_SECONDS, budget.remaining), {"cp_model_presolve": False})
    if not response.decided:
        response = isolated(_run, (program, budget.resources.jobs, None, {}), budget)
    if not response.decided:
        raise Stopped("CP-SAT gave up, perhaps for lack of memory")
    return response.model


def optimise(program: Program, seconds: float, seed: int, small: bool, budget: Budget) -> Response:
    """The best model found in so many seconds. Only a `small` program is solved in this process."""
    arguments = (program, budget.resources.jobs, seconds, {"linearization_level": 2, "random_seed": seed % 2**31})
    return _run(*arguments) if small else isolated(_run, arguments, budget)


def model_text(program: Program) -> str:
    return str(_model_of(program).proto)


def _model_of(program: Program) -> Any:
    """Variable v of the program is variable v - 1 of the model."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    variables = [model.new_bool_var(f"x{v}") for v in range(1, program.variables + 1)]

    def term(literal: int) -> Any:
        return variables[literal - 1] if literal > 0 else ~variables[-literal - 1]

    for clause in program.clauses:
        model.add_bool_or([term(literal) for literal in clause])
    for literals, count, guard in program.cardinalities:
        constraint = model.add(cp_model.LinearExpr.sum([term(literal) for literal in literals]) >= count)
        if guard:
            constraint.only_enforce_if(term(guard))
    if program.objective is not None:
        total = cp_model.LinearExpr.sum([term(variable) for variable in program.objective.variables])
        (model.maximize if program.objective.maximise else model.minimize)(total)
    if program.hint is not None:
        for number, variable in enumerate(variables, 1):
            model.add_hint(variable, number in program.hint)
    return model


def _run(program: Program, workers: int, seconds: float | None, settings: dict[str, Any]) -> Response:
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = workers
    solver.parameters.catch_sigint_signal = False
    solver.parameters.linearization_level = 0
    if seconds is not None:
        solver.parameters.max_time_in_seconds = seconds
    for name, value in settings.items():
        setattr(solver.parameters, name, value)
    status = solver.solve(_model_of(program))
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Response(decided=status == cp_model.INFEASIBLE)
    model = {v for v, value in enumerate(solver.response_proto.solution, 1) if value}
    if program.objective is None:
        return Response(True, model)
    claimed = solver.best_objective_bound
    return Response(
        True, model, math.floor(claimed + SLACK) if program.objective.maximise else math.ceil(claimed - SLACK)
    )
