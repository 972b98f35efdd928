"""The open parts of a cover or a packing as one program for CP-SAT."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from ..runtime.budget import Budget
from ..runtime.child import isolated
from ..tables import members
from .parts import Part

QUICK_SECONDS = 1.0
QUICK_ENTRIES = 50_000


class Program(NamedTuple):
    size: int
    rows: list[int]
    start: list[int]
    bound: int


def improve(parts: list[Part], seconds: float, seed: int, budget: Budget) -> int:
    """Offers each part CP-SAT's solution. Returns its bound on their sum, which is only its word."""
    programs = [Program(len(part.near), part.rows(budget.tick), part.best, part.bound) for part in parts]
    arguments = (programs, parts[0].covering, seconds, budget.resources.jobs, seed)
    quick = seconds <= QUICK_SECONDS and sum(part.entries for part in parts) <= QUICK_ENTRIES
    solutions, bound = _solve(*arguments) if quick else isolated(_solve, arguments, budget)
    for part, solution in zip(parts, solutions):
        part.offer(solution)
    return sum(part.bound for part in parts) if bound is None else bound


def _solve(
    programs: list[Program], covering: bool, seconds: float, workers: int, seed: int
) -> tuple[list[list[int]], int | None]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    groups: list[list[Any]] = []
    for size, rows, start, bound in programs:
        taken, hinted = [model.new_bool_var("") for _ in range(size)], set(start)
        groups.append(taken)
        for row in rows:
            (model.add_bool_or if covering else model.add_at_most_one)([taken[v] for v in members(row)])
        for v, variable in enumerate(taken):
            model.add_hint(variable, v in hinted)
        model.add_linear_constraint(cp_model.LinearExpr.sum(taken), *sorted([bound, len(start)]))
    (model.minimize if covering else model.maximize)(cp_model.LinearExpr.sum([v for taken in groups for v in taken]))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = workers
    solver.parameters.linearization_level = 2
    solver.parameters.catch_sigint_signal = False
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.random_seed = seed % 2**31
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return [], None
    solutions = [[v for v, variable in enumerate(taken) if solver.value(variable)] for taken in groups]
    claimed = solver.best_objective_bound
    return solutions, math.ceil(claimed - 1e-6) if covering else math.floor(claimed + 1e-6)
