"""x"""

from __future__ import annotations

from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from ..checker.absence.refutations import BY_WITNESSES, formula_for
from ..checker.absence.scope import written_scope
from ..checker.absence.subclaims import Subclaim
from ..checker.absence.unknown_table import ENCODING_VERSION, UnknownTable, point_cycles
from ..runtime.budget import Budget, Runner, Tick
from ..runtime.child import isolated
from ..runtime.errors import Bug, TooLarge
from ..runtime.journal import fingerprint
from ..search.random_witnesses import BlockedWitness
from ..solvers.cadical import Cadical, run_cadical
from .blockers import LemmaBlocker, WitnessBlocker
from .rounds import SubclaimSearch, shapes_in_checkpoint, written_subclaim

CONFLICTS_AT_A_TIME = 1000
IMAGES_WHEN_STUCK = 1000
PROBED_VARIABLES = 60
PROBE_CONFLICTS = 300
TRIMMED_PROOF_STEPS = 100_000

FIRST_EFFORT = 3000
UNSPLIT_STAGES = 3  # each case loads all that was blocked, so an earlier split costs more than it gains
FIRST_SPLIT = 3  # variables; every later split is on one
MAX_CYCLE_TYPES = 2000
FEWEST_JOBS_FOR_CONCEPTS = 4  # the cases of that formula take up to three times the work of the whole


class Problem(NamedTuple):
    subclaim: Subclaim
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

    Returns JSON: {"rows"} if a class lies in the subclaim; {"blocked"} if none does; or, once the effort is spent,
    {"blocked", "cubes"}, with the leaves of a decision tree of depth `split` that divides what is left.
    """
    budget = budget or Budget()
    tick, seed, spent = budget.tick, problem.seed + effort, 0
    table, _ = formula_for(problem.subclaim, problem.method, problem.cycles, tick)
    blocker = (
        WitnessBlocker(table, seed, tick)
        if isinstance(table, UnknownTable)
        else LemmaBlocker(table, seed, problem.certify, budget)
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
                spent += blocker.effort_per_table
            else:
                return {"rows": rows}
        cubes = _cubes(solver, [], blocker.split_candidates(assume) if split else [], split, tick)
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
        table, blocking = formula_for(problem.subclaim, problem.method, problem.cycles, Runner().tick)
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


class Task(NamedTuple):
    problem: int  # which of the ways in which a symmetry can move the points
    assume: list[int]
    blocked: list[BlockedWitness]
    effort: int
    split: int  # into how many levels of cases to divide it, should it be left unfinished


class CegarSearch(SubclaimSearch):
    """Solves one of the two formulas."""

    def __init__(self, subclaim: Subclaim, certify: bool, seed: int, method: str | None = BY_WITNESSES) -> None:
        super().__init__(subclaim)
        self.method = method
        subclaim = subclaim.with_sizes_in_scope() if method is BY_WITNESSES else subclaim
        cycle_types = islice(point_cycles(subclaim.scope), MAX_CYCLE_TYPES + 1)
        self._problems = [Problem(subclaim, cycles, certify, seed, method) for cycles in cycle_types]
        self._open = [Task(problem, [], [], FIRST_EFFORT, 0) for problem in range(len(self._problems))]
        self._cases: list[list[Any]] = [[] for _ in self._problems]
        self.obstacle = (
            "a symmetry can move so many points in too many ways" if len(self._open) > MAX_CYCLE_TYPES else None
        )

    @property
    def refuted(self) -> bool:
        return not self._open

    def evidence(self) -> dict[str, Any]:
        """The refuted subclaim as a certificate holds it."""
        return written_subclaim(self.subclaim, self.method, self._cases)

    def _gains_from_cases(self, budget: Budget) -> bool:
        if self.method is BY_WITNESSES:
            return budget.parallel
        return budget.resources.jobs >= FEWEST_JOBS_FOR_CONCEPTS or budget.resources.executor is not None

    def advance(self, budget: Budget) -> None:
        durable = budget.checkpoint is not None
        tasks = self._open
        if self.rounds_done + 1 >= UNSPLIT_STAGES and (durable or self._gains_from_cases(budget)):
            # The split never depends on the number of workers, so a checkpoint fits any.
            tasks = [task._replace(split=1 if task.assume else FIRST_SPLIT) for task in tasks]
        problems = list(map(_in_checkpoint, self._problems))
        key = f"find/{fingerprint([ENCODING_VERSION, problems, tasks])}" if durable else None
        if len(tasks) == 1 or not self.rounds_done:  # not worth a worker
            budget = budget.on_one_core()
        results = {}
        try:
            with closing(budget.map(_run_task, self._problems, tasks, key)) as finishing:
                for position, result in finishing:
                    if "rows" in result:
                        self.rows = result["rows"]
                        return
                    results[position] = result
        except TooLarge as error:
            self.obstacle = str(error)
            return
        self._open, self.rounds_done = [], self.rounds_done + 1
        for position, task in enumerate(tasks):
            result = results[position]
            if "cubes" in result:
                blocked, effort = task.blocked + result["blocked"], task.effort * max(1, 4 >> task.split)
                self._open += [Task(task.problem, task.assume + cube, blocked, effort, 0) for cube in result["cubes"]]
            else:
                self._cases[task.problem].append(result)


def _in_checkpoint(problem: Problem) -> list[Any]:
    subclaim, cycles, certify, seed, method = problem
    limits = list(written_scope(subclaim.scope).values())
    return [
        [subclaim.lower, subclaim.upper, limits],
        cycles,
        certify,
        seed,
        *filter(None, [method]),
        *shapes_in_checkpoint(subclaim),
    ]


def _run_task(problems: list[Problem], task: Task, budget: Budget) -> Any:
    if task.effort <= FIRST_EFFORT:
        return _solve_case(problems[task.problem], task, budget)
    return isolated(_solve_case, (problems[task.problem], task), budget)


def _solve_case(problem: Problem, task: Task, budget: Budget | None = None) -> Any:
    """The class, the refuted case, or for an unfinished one what was blocked in this stage."""
    result = refine(problem, task.assume, task.blocked, task.effort, task.split, budget)
    if "cubes" in result:
        return result | {"blocked": result["blocked"][len(task.blocked) :]}
    if "rows" in result:
        return result
    return prove(problem, task.assume, result["blocked"]) if problem.certify else {}
