"""The work on one box, in stages of growing effort. With workers or a checkpoint, a hard one is split into cases."""

from __future__ import annotations

from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from ..checker.absence.boxes import Box
from ..checker.absence.refutations import BY_WITNESSES
from ..checker.absence.scopes import written_scope
from ..checker.absence.unknown_table import ENCODING_VERSION, point_cycles
from ..runtime.budget import Budget
from ..runtime.child import isolated
from ..runtime.errors import TooLarge
from ..runtime.journal import fingerprint
from ..search.questions import shape_digests
from ..search.random_witnesses import BlockedWitness
from .goals import sizes_in
from .refining import Problem, prove, refine
from .work import Work

FIRST_EFFORT = 3000
UNSPLIT_STAGES = 3  # each case loads all that was blocked, so an earlier split costs more than it gains
FIRST_SPLIT = 3  # variables; every later split is on one
MAX_SHAPES = 2000
FEWEST_JOBS_FOR_CONCEPTS = 4  # the cases of that formula take up to three times the work of the whole


class Task(NamedTuple):
    shape: int  # which of the ways in which a symmetry can move the points
    assume: list[int]
    blocked: list[BlockedWitness]
    effort: int
    split: int  # into how many levels of cases to divide it, should it be left unfinished


class Attempt(Work):
    """Solves one of the two formulas."""

    def __init__(self, box: Box, certify: bool, seed: int, method: str | None = BY_WITNESSES) -> None:
        super().__init__(box)
        self.method = method
        box = box.with_sizes_in_scope() if method is BY_WITNESSES else box
        movements = islice(point_cycles(box.scope), MAX_SHAPES + 1)
        self._problems = [Problem(box, cycles, certify, seed, method) for cycles in movements]
        self._open = [Task(shape, [], [], FIRST_EFFORT, 0) for shape in range(len(self._problems))]
        self._cases: list[list[Any]] = [[] for _ in self._problems]
        self.too_large = "a symmetry can move so many points in too many ways" if len(self._open) > MAX_SHAPES else None

    @property
    def refuted(self) -> bool:
        return not self._open

    def evidence(self) -> dict[str, Any]:
        """The refuted box as a certificate holds it."""
        return written_box(self.box, self.method, self._cases)

    def _gains_from_cases(self, budget: Budget) -> bool:
        if self.method is BY_WITNESSES:
            return budget.parallel
        return budget.resources.jobs >= FEWEST_JOBS_FOR_CONCEPTS or budget.resources.executor is not None

    def advance(self, budget: Budget) -> None:
        durable = budget.checkpoint is not None
        tasks = self._open
        if self.stage + 1 >= UNSPLIT_STAGES and (durable or self._gains_from_cases(budget)):
            # The split never depends on the number of workers, so a checkpoint fits any.
            tasks = [task._replace(split=1 if task.assume else FIRST_SPLIT) for task in tasks]
        problems = list(map(_in_checkpoint, self._problems))
        key = f"find/{fingerprint([ENCODING_VERSION, problems, tasks])}" if durable else None
        if len(tasks) == 1 or not self.stage:  # not worth a worker
            budget = budget.on_one_core()
        results = {}
        try:
            with closing(budget.map(_work, self._problems, tasks, key)) as finishing:
                for position, result in finishing:
                    if "rows" in result:
                        self.rows = result["rows"]
                        return
                    results[position] = result
        except TooLarge as error:
            self.too_large = str(error)
            return
        self._open, self.stage = [], self.stage + 1
        for position, task in enumerate(tasks):
            result = results[position]
            if "cubes" in result:
                blocked, effort = task.blocked + result["blocked"], task.effort * max(1, 4 >> task.split)
                self._open += [Task(task.shape, task.assume + cube, blocked, effort, 0) for cube in result["cubes"]]
            else:
                self._cases[task.shape].append(result)


def written_box(box: Box, method: str | None, refutations: Any) -> dict[str, Any]:
    named = {} if method is BY_WITNESSES else {"method": method}
    return {
        "lower": box.lower,
        "upper": box.upper,
        "scope": written_scope(box.scope),
        **named,
        "refutations": refutations,
    }


def _in_checkpoint(problem: Problem) -> list[Any]:
    box, cycles, certify, seed, method = problem
    limits = list(written_scope(box.scope).values())
    return [[box.lower, box.upper, limits], cycles, certify, seed, *filter(None, [method]), *shapes_in_checkpoint(box)]


def shapes_in_checkpoint(box: Box) -> list[str]:
    """The shapes of a user's own dimensions that the box speaks of."""
    return [digest for measure in box.defined for digest in shape_digests(measure, *sizes_in(box, measure.name))]


def _work(problems: list[Problem], task: Task, budget: Budget) -> Any:
    if task.effort <= FIRST_EFFORT:
        return _settle(problems[task.shape], task, budget)
    return isolated(_settle, (problems[task.shape], task), budget)


def _settle(problem: Problem, task: Task, budget: Budget | None = None) -> Any:
    """The class, the refuted case, or for an unfinished one what was blocked in this stage."""
    result = refine(problem, task.assume, task.blocked, task.effort, task.split, budget)
    if "cubes" in result:
        return result | {"blocked": result["blocked"][len(task.blocked) :]}
    if "rows" in result:
        return result
    return prove(problem, task.assume, result["blocked"]) if problem.certify else {}
