"""The open parts of a cover or a packing as one program for CP-SAT."""

from __future__ import annotations

from collections.abc import Sequence

from ..checker.core.formula import AtLeast
from ..runtime.budget import Budget
from ..solvers import cpsat
from ..tables import members
from .parts import Part

QUICK_SECONDS = 1.0
QUICK_ENTRIES = 50_000


def improve(parts: list[Part], seconds: float, seed: int, budget: Budget) -> int:
    """Offers each part CP-SAT's solution. Returns its bound on their sum, which is only its word."""
    clauses: list[list[int]] = []
    cardinalities: list[AtLeast] = []
    hint: set[int] = set()
    blocks, count = [], 0
    for part in parts:
        taken = range(count + 1, count + 1 + len(part.near))  # a variable for each vertex
        blocks.append(taken)
        count += len(taken)
        for row in part.rows(budget.tick):
            variables = [taken[v] for v in members(row)]
            if part.covering:
                clauses.append(variables)
            else:
                cardinalities.append(_at_most(variables, 1))
        fewest, most = sorted([part.bound, len(part.best)])
        cardinalities += [AtLeast(list(taken), fewest, 0), _at_most(taken, most)]
        hint.update(taken[v] for v in part.best)
    objective = cpsat.Objective(list(range(1, count + 1)), maximise=not parts[0].covering)
    small = seconds <= QUICK_SECONDS and sum(part.entries for part in parts) <= QUICK_ENTRIES
    _, model, bound = cpsat.optimise(
        cpsat.Program(count, clauses, cardinalities, objective, hint), seconds, seed, small, budget
    )
    if model is None or bound is None:
        return sum(part.bound for part in parts)
    for part, taken in zip(parts, blocks):
        part.offer([v for v, variable in enumerate(taken) if variable in model])
    return bound


def _at_most(variables: Sequence[int], count: int) -> AtLeast:
    return AtLeast([-variable for variable in variables], len(variables) - count, 0)
