"""Calls CP-SAT. It takes cardinality constraints as linear ones, so they need no encoding as clauses."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

from ..checker.core.formula import AtLeast, Formula
from ..runtime.budget import Budget
from ..runtime.errors import Stopped
from ..runtime.subprocesses import isolated

QUICK_SECONDS = 0.5
QUICK_CLAUSES = 60_000
# On the formulas of the dimensions, rewriting the model takes up to twenty times as long as solving it.
PLAIN_SEARCH = {
    "cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0, "use_sat_inprocessing": False,
}  # fmt: skip
SLACK = 1e-6


class Objective(NamedTuple):
    """The number of these variables that are true."""

    variables: list[int]
    maximise: bool


class Program(NamedTuple):
    """Constraints on the variables 1, 2, and so on. Unlike a Formula, it can be pickled for a child process."""

    variables: int
    clauses: list[list[int]]
    cardinalities: list[AtLeast]
    objective: Objective | None = None
    hint: set[int] | None = None  # the true variables of a solution to start from

    @staticmethod
    def of(formula: Formula, objective: Objective | None = None) -> Program:
        return Program(len(formula.variables), formula.clauses, formula.cardinalities, objective)


class Response(NamedTuple):
    """What CP-SAT reported. A model can be checked, but "infeasible" and `bound` come with no proof."""

    decided: bool
    model: set[int] | None = None  # the true variables
    bound: int | None = None  # on the objective


def solve(formula: Formula, budget: Budget, hint: set[int] | None = None) -> set[int] | None:
    """The true variables of a model, or None for "infeasible". A long solve moves to a child process."""
    budget.tick()
    program, response = Program.of(formula)._replace(hint=hint), Response(decided=False)
    if len(formula.clauses) <= QUICK_CLAUSES:
        response = _run(program, 1, min(QUICK_SECONDS, budget.remaining), PLAIN_SEARCH)
    if not response.decided:
        response = isolated(_run, (program, budget.resources.jobs, None, PLAIN_SEARCH), budget)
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
    """Builds CP-SAT's model, in which our variable v has the index v - 1.

    Parsing the model as text is many times quicker than one Python call for each clause.
    """
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    text = "\n".join(_lines_of(program))
    if hasattr(model.proto, "parse_text_format"):
        model.proto.parse_text_format(text)
    else:  # before version 9.15 it is a message of the protobuf package
        import_module("google.protobuf.text_format").Parse(text, model.proto)
    return model


def _lines_of(program: Program) -> Iterator[str]:
    for variable in range(1, program.variables + 1):
        yield f'variables {{name: "x{variable}" domain: [0, 1]}}'
    for clause in program.clauses:
        yield f"constraints {{bool_or {{literals: {_references(clause)}}}}}"
    for literals, count, guard in program.cardinalities:
        yield f"constraints {{enforcement_literal: {_references([guard] if guard else [])} {_sum(literals, count)}}}"
    if program.objective is not None:
        variables, maximise = program.objective
        sign = -1 if maximise else 1  # CP-SAT only minimises, and scales what it reports
        yield f"objective {{vars: {_references(variables)} coeffs: {[sign] * len(variables)} scaling_factor: {sign}}}"
    if program.hint is not None:
        values = [int(variable in program.hint) for variable in range(1, program.variables + 1)]
        yield f"solution_hint {{vars: {list(range(program.variables))} values: {values}}}"


def _references(literals: Iterable[int]) -> list[int]:
    """CP-SAT calls the negation of its variable i by -i - 1."""
    return [literal - 1 if literal > 0 else literal for literal in literals]


def _sum(literals: list[int], least: int) -> str:
    """The constraint that at least `least` literals are true. A negative literal counts as 1 minus its variable."""
    signs = [1 if literal > 0 else -1 for literal in literals]
    low, high = least - signs.count(-1), max(signs.count(1), least - signs.count(-1))
    return f"linear {{vars: {_references(map(abs, literals))} coeffs: {signs} domain: [{low}, {high}]}}"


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
