"""Solves a CNF within a budget. With workers or a checkpoint, a hard one is solved by cube-and-conquer."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

from ..checker.refuters.lrat import Clauses
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime
from ..runtime.journal import fingerprint
from ..runtime.subprocesses import isolated
from .cadical import Outcome, run_cadical

QUICK_CONFLICTS = 2000
QUICK_CLAUSES = 100_000
UNSPLIT_SECONDS = 20.0  # splitting adds work, so it pays only for a long solve


class Solution(NamedTuple):
    model: set[int] | None  # the true variables, or None if there is no model
    refutation: list[dict[str, Any]] | None = None  # in the form that checker.refuters.lrat reads


def solve(clauses: Clauses, budget: Budget, prove: bool = True, cubes: Sequence[list[int]] = ()) -> Solution:
    """A model, or with `prove` a refutation. If the time runs out or the solver dies, it raises Stopped.

    `cubes` are the cases to use if the formula proves hard. Each is a list of literals to assume, and together they
    must be the leaves of a decision tree, so that the checker can see that they cover every assignment.
    """
    if len(cubes) <= 1 or not (budget.parallel or budget.checkpoint):
        return _solution([([], _attempt(clauses, prove, budget))])
    checkpoint, key = budget.checkpoint, cache(lambda: f"sat/{fingerprint([clauses, prove, cubes])}")
    if not (checkpoint and key() in checkpoint):  # or an earlier run has tried it whole
        seconds = min(UNSPLIT_SECONDS, budget.remaining / 3) if checkpoint else UNSPLIT_SECONDS
        try:
            return _solution([([], _attempt(clauses, prove, budget.within(seconds)))])
        except OutOfTime:
            budget.tick()
        if checkpoint:
            checkpoint.record(key(), "split")
    done = {}
    with closing(budget.map(_solve_case, (clauses, prove), cubes, key())) as results:
        for position, result in results:
            done[position] = Outcome(*result)
            if done[position].satisfiable:
                return _solution([([], done[position])])
    return _solution([(cube, done[position]) for position, cube in enumerate(cubes)])


def one_hot_cubes(variables: Sequence[int], after: Sequence[int] = ()) -> list[list[int]]:
    """Cubes that split on which variable is the first to be true, each starting with the literals `after`.

    For the variables 1 and 2 they are [1], [-1, 2] and [-1, -2].
    """
    negated = [-variable for variable in variables]
    return [[*after, *negated[:i], variable] for i, variable in enumerate(variables)] + [[*after, *negated]]


def _solution(cases: list[tuple[list[int], Outcome]]) -> Solution:
    first = cases[0][1]
    if first.model is not None:
        return Solution(set(first.model))
    if first.proof is None:
        return Solution(None)
    return Solution(None, [{"assume": list(cube), "proof": outcome.proof} for cube, outcome in cases])


def _solve_case(shared: tuple[Clauses, bool], cube: list[int], budget: Budget) -> list[Any]:
    return list(_attempt([*shared[0], *([literal] for literal in cube)], shared[1], budget))


def _attempt(clauses: Clauses, prove: bool, budget: Budget) -> Outcome:
    """Tries a few conflicts in this process, which settles most formulas, before it pays for a child process."""
    budget.tick()
    if len(clauses) <= QUICK_CLAUSES:
        outcome = run_cadical(clauses, prove, QUICK_CONFLICTS)
        if outcome.satisfiable is not None:
            return outcome
    return isolated(run_cadical, (clauses, prove), budget)
