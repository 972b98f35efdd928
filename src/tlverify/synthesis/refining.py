"""The blocking loop: ask for a table, block the witnesses in it that break an upper bound, and ask again."""

from __future__ import annotations

from contextlib import closing
from typing import Any, NamedTuple

from ..checker.absence.boxes import Box
from ..checker.absence.refutations import BY_WITNESSES, formula_for
from ..checker.absence.unknown_table import UnknownTable
from ..runtime.budget import Budget, Runner, Tick
from ..runtime.errors import Bug
from ..search.random_witnesses import BlockedWitness
from ..solvers.cadical import Cadical, run_cadical
from .blocking import Blocker
from .lemma_finding import LemmaFinder

CONFLICTS_AT_A_TIME = 1000
IMAGES_WHEN_STUCK = 1000
PROBED_VARIABLES = 60
PROBE_CONFLICTS = 300
TRIMMED_PROOF_STEPS = 100_000


class Problem(NamedTuple):
    box: Box
    cycles: tuple[int, ...]
    certify: bool
    seed: int
    method: str | None = BY_WITNESSES


def refine(
    problem: Problem,
    assume: list[int],
    blocked: list[BlockedWitness],
    effort: int,
    split: int = 0,
    budget: Budget | None = None,
) -> Any:
    """Works on one case. Effort is counted in steps rather than seconds, so that a run can be repeated and resumed.

    Returns JSON: {"rows"} if a class lies in the box; {"blocked"} if none does; or, once the effort is spent,
    {"blocked", "cubes"}, with the leaves of a decision tree of depth `split` that divides what is left.
    """
    budget = budget or Budget()
    tick, seed, spent = budget.tick, problem.seed + effort, 0
    table, _ = formula_for(problem.box, problem.method, problem.cycles, tick)
    blocker = (
        Blocker(table, seed, tick)
        if isinstance(table, UnknownTable)
        else LemmaFinder(table, seed, problem.certify, budget)
    )
    with closing(Cadical()) as solver:
        solver.add(table.clauses)
        solver.add([literal] for literal in assume)
        solver.add(clause for witness in blocked for clause in blocker.block(witness))
        while spent + solver.conflicts < effort:
            tick()
            satisfiable = solver.solve(CONFLICTS_AT_A_TIME)
            if satisfiable is False:
                return {"blocked": blocker.blocked}
            if satisfiable is None:
                # Tables that slip between a few witnesses are hard to find and of no use, so close the gaps.
                solver.add(blocker.block_images(len(blocker.blocked) + IMAGES_WHEN_STUCK))
            elif clauses := blocker.block_table(rows := blocker.rows(solver.model())):
                solver.add(clauses)
                spent += blocker.effort_a_table
            else:
                return {"rows": rows}
        cubes = _cubes(solver, [], blocker.busiest(assume) if split else [], split, tick)
    return {"blocked": blocker.blocked, "cubes": cubes}


def _cubes(solver: Cadical, above: list[int], variables: list[int], depth: int, tick: Tick) -> list[list[int]]:
    """Passes over a variable if one of its values is refuted at once, as the other would keep all the work."""
    if not depth or not variables:
        return [above]

    def divides(variable: int) -> bool:
        tick()
        return all(solver.solve(PROBE_CONFLICTS, [*above, side]) is not False for side in (-variable, variable))

    i = next((i for i, variable in enumerate(variables[:PROBED_VARIABLES]) if divides(variable)), 0)
    sides = variables[i], -variables[i]
    return [cube for side in sides for cube in _cubes(solver, [*above, side], variables[i + 1 :], depth - 1, tick)]


def prove(problem: Problem, assume: list[int], blocked: list[BlockedWitness]) -> dict[str, Any]:
    """The case as a certificate holds it. Cannot be interrupted: call it in a child process unless the case is easy."""
    while True:
        table, blocking = formula_for(problem.box, problem.method, problem.cycles, Runner().tick)
        clauses, owned = table.clauses, []
        for witness in blocked:
            first = len(clauses) + 1
            clauses += blocking.against(witness)
            # Of a witness's clauses, all but the last define variables that others may share.
            owned.append(range(len(clauses) if problem.method is BY_WITNESSES else first, len(clauses) + 1))
        proof = run_cadical(clauses + [[literal] for literal in assume], prove=True).proof
        if proof is None:
            raise Bug("a refuted case was satisfiable when its proof was wanted")
        cited = {hint for line in proof for hint in line.partition(" 0 ")[2].split()}
        needed = [witness for witness, numbers in zip(blocked, owned) if not cited.isdisjoint(map(str, numbers))]
        if len(proof) > TRIMMED_PROOF_STEPS or 2 * len(needed) >= len(blocked):
            return {"assume": assume, "blocked": blocked, "proof": proof}
        blocked = needed
