"""Settles a subclaim with a SAT solver, by counterexample-guided abstraction refinement (CEGAR).

The formula leaves some bounds out. The solver proposes a table, a blocker adds clauses against whatever in it breaks
those bounds, and the solver is asked again. The loop ends with a table that breaks none, or with a refutation.
To list all the classes, it blocks each table that breaks none, and so always ends with a refutation.

With workers or a checkpoint, a hard formula is divided by cube-and-conquer.
Each *cube* is a list of assumed literals, and gets a CEGAR loop of its own.
"""

from __future__ import annotations

from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from ..checker.absence.examples import class_shown, clause_against, is_example
from ..checker.absence.possible_concepts import PossibleConcepts
from ..checker.absence.refutations import BY_WITNESSES, formula_for
from ..checker.absence.scope import Scope, written_scope
from ..checker.absence.subclaims import Subclaim
from ..checker.absence.unknown_table import ENCODING_VERSION, UnknownTable, point_cycles
from ..runtime.budget import Budget, Runner, Tick
from ..runtime.errors import Bug, Rejected, TooLarge
from ..runtime.journal import fingerprint
from ..runtime.subprocesses import isolated
from ..search.random_witnesses import BlockedWitness
from ..solvers.cadical import Cadical, run_cadical
from .blockers import LemmaBlocker, WitnessBlocker
from .rounds import SubclaimSearch, shapes_in_checkpoint, written_subclaim
from .tables import Rows

CONFLICTS_AT_A_TIME = 1000  # between two looks at the clock
IMAGES_WHEN_STUCK = 1000  # symmetric images that are blocked when those conflicts gave no answer
EFFORT_PER_EXAMPLE = 15  # meeting one takes about as long as so many conflicts
PROBED_VARIABLES = 60
PROBE_CONFLICTS = 300
TRIMMED_PROOF_STEPS = 100_000  # a longer proof is not solved again to drop unused blocking clauses

FIRST_EFFORT = 3000  # conflicts in the first round
UNSPLIT_ROUNDS = 3  # rounds before a split; each cube reloads all that was blocked, so an earlier one does not pay
FIRST_SPLIT = 3  # the first split is on so many variables, and every later one on a single variable
MAX_CYCLE_TYPES = 2000
FEWEST_JOBS_FOR_CONCEPTS = 4  # cubes of the possible-concepts formula take up to three times the work of the whole


class Problem(NamedTuple):
    """All that is needed to build one formula, in any process."""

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
    split: int = 0,  # on how many variables to divide the cube, if the round leaves it open
    budget: Budget | None = None,
) -> Any:
    """The CEGAR loop for one cube. It starts from what is `blocked` already, and stops after `effort` conflicts.

    The result is JSON, so that a checkpoint can hold it:
    - {"rows"} if a class meets the subclaim.
    - {"blocked"} if the cube is refuted.
    - {"blocked", "cubes"} if the effort is spent. The cubes divide what is left, on `split` variables each.

    If all the classes are wanted, the last two also have "examples": the tables that were blocked in this round though
    they met the subclaim, and the classes that they show.
    """
    budget = budget or Budget()
    tick, seed = budget.tick, problem.seed + effort
    spent = 0  # by the blocker; the solver counts its own conflicts
    table, _ = formula_for(problem.subclaim, problem.method, problem.cycles, tick)
    blocker = (
        WitnessBlocker(table, seed, tick)
        if isinstance(table, UnknownTable)
        else LemmaBlocker(table, seed, problem.certify, budget)
    )
    examples: list[Any] = []
    with closing(Cadical()) as solver:
        solver.add(table.clauses)
        solver.add([literal] for literal in assume)
        for entry in blocked:
            solver.add([clause_against(entry, table)] if is_example(entry) else blocker.block(entry))
        while spent + solver.conflicts < effort:
            tick()
            satisfiable = solver.solve(CONFLICTS_AT_A_TIME)
            if satisfiable is False:
                return {"blocked": blocker.blocked, "examples": examples}
            if satisfiable is None:
                # The solver is probably after a table that a symmetric image of a blocked witness would rule out.
                solver.add(blocker.block_images(len(blocker.blocked) + IMAGES_WHEN_STUCK))
            elif clauses := blocker.block_table(rows := blocker.rows(solver.model())):
                solver.add(clauses)
                spent += blocker.effort_per_table
            elif listed := problem.subclaim.listed:
                examples.append([rows, _class_in(rows, table, listed.scope)])
                solver.add([clause_against({"example": rows}, table)])
                spent += EFFORT_PER_EXAMPLE
            else:
                return {"rows": rows}
        cubes = _cubes(solver, [], blocker.split_candidates(assume) if split else [], split, tick)
    return {"blocked": blocker.blocked, "examples": examples, "cubes": cubes}


def _class_in(rows: Rows, table: UnknownTable | PossibleConcepts, scope: Scope) -> Rows:
    try:
        return list(map(list, class_shown({"example": rows}, table, scope)))
    except Rejected:  # it would be smaller than the smallest, and so does not meet the claim
        raise TooLarge("a class that was tried has a gap in its sizes, and so a larger value") from None


def _cubes(solver: Cadical, above: list[int], variables: list[int], depth: int, tick: Tick) -> list[list[int]]:
    """The leaves of a decision tree of this depth, below the literals `above`.

    A variable is skipped if one of its values is refuted at once, since the other value would keep all the work.
    """
    if not depth or not variables:
        return [above]

    def divides(variable: int) -> bool:
        tick()
        return all(solver.solve(PROBE_CONFLICTS, [*above, side]) is not False for side in (-variable, variable))

    i = next((i for i, variable in enumerate(variables[:PROBED_VARIABLES]) if divides(variable)), 0)
    sides = variables[i], -variables[i]
    return [cube for side in sides for cube in _cubes(solver, [*above, side], variables[i + 1 :], depth - 1, tick)]


def prove(problem: Problem, assume: list[int], blocked: list[BlockedWitness]) -> dict[str, Any]:
    """Solves a refuted cube again to get an LRAT proof, and returns the case as a certificate holds it.

    If the proof uses under half of what was blocked, it is repeated with just that, for a smaller certificate.
    It cannot be interrupted, so call it in a child process unless the case is easy.
    """
    while True:
        table, blocking = formula_for(problem.subclaim, problem.method, problem.cycles, Runner().tick)
        clauses, owned = table.clauses, []
        for witness in blocked:
            first = len(clauses) + 1
            clauses += [clause_against(witness, table)] if is_example(witness) else blocking.against(witness)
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
    """One round of work on one cube. A checkpoint's keys depend on the order of these fields."""

    problem: int  # the number of its formula; under a cyclic symmetry there is one for each cycle type
    assume: list[int]
    blocked: list[BlockedWitness]
    effort: int
    split: int  # into how many levels of cases to divide it, should it be left unfinished


class CegarSearch(SubclaimSearch):
    """Runs CEGAR on each open cube of a subclaim, round by round. `method` chooses the formula."""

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
        if self.rounds_done + 1 >= UNSPLIT_ROUNDS and (durable or self._gains_from_cases(budget)):
            # The split never depends on the number of workers, so a checkpoint fits any.
            tasks = [task._replace(split=1 if task.assume else FIRST_SPLIT) for task in tasks]
        problems = list(map(_in_checkpoint, self._problems))
        key = f"find/{fingerprint([ENCODING_VERSION, problems, tasks])}" if durable else None
        if len(tasks) == 1 or not self.rounds_done:  # not worth a worker
            budget = budget.on_one_core()
        results: dict[int, Any] = {}
        try:
            with closing(budget.map(_run_task, self._problems, tasks, key)) as finishing:
                for position, result in finishing:
                    if "rows" in result:
                        self.rows = result["rows"]
                        return
                    self.examples += result.get("classes", [])
                    results[position] = {key: value for key, value in result.items() if key != "classes"}
        except TooLarge as error:
            self.obstacle = str(error)
            return
        self.rounds_done += 1
        self._record(tasks, results)

    def _record(self, tasks: list[Task], results: dict[int, Any]) -> None:
        """Keeps the refuted cubes, and opens the parts of the others. Those share four times their parent's effort."""
        self._open = []
        for position, task in enumerate(tasks):
            result = results[position]
            if "cubes" in result:
                blocked, effort = task.blocked + result["blocked"], task.effort * max(1, 4 >> task.split)
                self._open += [Task(task.problem, task.assume + cube, blocked, effort, 0) for cube in result["cubes"]]
            else:
                self._cases[task.problem].append(result)


def _in_checkpoint(problem: Problem) -> list[Any]:
    """What identifies the problem in a checkpoint's key. Released checkpoints depend on this list."""
    subclaim, cycles, certify, seed, method = problem
    limits = list(written_scope(subclaim.scope).values())
    return [
        [subclaim.lower, subclaim.upper, limits],
        cycles,
        certify,
        seed,
        *filter(None, [method]),
        *shapes_in_checkpoint(subclaim),
        *([["all", subclaim.listed.scope]] if subclaim.listed else []),
    ]


def _run_task(problems: list[Problem], task: Task, budget: Budget) -> Any:
    """The solver cannot be interrupted, so every round but the first runs in a child process."""
    if task.effort <= FIRST_EFFORT:
        return _solve_case(problems[task.problem], task, budget)
    return isolated(_solve_case, (problems[task.problem], task), budget)


def _solve_case(problem: Problem, task: Task, budget: Budget | None = None) -> Any:
    """As `refine`, but a refuted cube comes with its proof, and an open one lists only what this round blocked.

    The classes that it met are under "classes".
    """
    result = refine(problem, task.assume, task.blocked, task.effort, task.split, budget)
    if "rows" in result:
        return result
    earlier, fresh = list(filter(is_example, task.blocked)), [{"example": rows} for rows, _ in result["examples"]]
    classes = {"classes": [shown for _, shown in result["examples"]]} if fresh else {}
    if "cubes" in result:
        blocked = result["blocked"][len(task.blocked) - len(earlier) :] + fresh
        return {"blocked": blocked, "cubes": result["cubes"], **classes}
    return classes | (prove(problem, task.assume, result["blocked"] + earlier + fresh) if problem.certify else {})
