"""The search over columns on one box, in stages of growing effort."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from random import Random
from typing import Any

from ...checker.absence.boxes import Box
from ...checker.absence.columns.cases import COLUMNS_VERSION
from ...checker.absence.columns.frame import frame_of
from ...checker.absence.refutations import BY_COLUMNS
from ...checker.absence.scope import Scope
from ...runtime.budget import Budget, Tick
from ...runtime.journal import fingerprint
from ...runtime.spreading import JobResults
from ..attempts import shapes_in_checkpoint, written_box
from ..tables import random_witness, sampler_of, shrunk
from ..work import Work
from .branching import ColumnBranch, ColumnSearch, FoundStep
from .forbidding import obstacle_to_columns, prohibitions
from .writing import written_proof

FIRST_STEPS = 600_000
SHARES = 8  # one branch gets at most this part of a later stage, so that workers can divide it


class ColumnProblem:
    """What all branches share. Each process, or thread, that is sent one builds its own search."""

    def __init__(self, box: Box, certify: bool, seed: int) -> None:
        self.box, self.certify, self.seed = box, certify, seed
        self._search: ColumnSearch | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return ColumnProblem, (self.box, self.certify, self.seed)

    def search(self, tick: Tick) -> ColumnSearch:
        if self._search is None:
            self._search = ColumnSearch(self.box, self.certify, self.seed, tick)
        return self._search


class ColumnAttempt(Work):
    def __init__(self, box: Box, certify: bool, seed: int) -> None:
        super().__init__(box)
        self.too_large = obstacle_to_columns(box)
        self._problem = ColumnProblem(box, certify, seed)
        self._open = [ColumnBranch([], [[]])]
        self._steps: list[FoundStep] = []
        self._proof: dict[str, Any] | None = None
        self._spent = 0  # in this stage

    @property
    def refuted(self) -> bool:
        return not self._open

    def evidence(self) -> dict[str, Any]:
        """The refuted box as a certificate holds it."""
        if self._proof is None:
            self._proof = written_proof(self._steps, prohibitions(self.box, frame_of(self.box).rows))
        return written_box(self.box, BY_COLUMNS, self._proof)

    def advance(self, budget: Budget) -> None:
        while not self.finished and self._spent < self._allowed:
            self._work_through_open(budget)
        self.stage, self._spent = self.stage + 1, 0

    @property
    def _allowed(self) -> int:
        return FIRST_STEPS << 2 * self.stage

    def _work_through_open(self, budget: Budget) -> None:
        """Takes results in the order of the branches, so that the work is the same with any number of workers."""
        effort = max(FIRST_STEPS, self._allowed // SHARES)
        tasks = [(branch, effort) for branch in self._open]
        key = self._key(tasks) if budget.checkpoint is not None else None
        if len(tasks) == 1 or self.stage < 2:  # not worth a worker
            budget = budget.on_one_core()
        results, spent = [], self._spent
        with closing(budget.map(_explore, self._problem, tasks, key)) as finishing:
            for result in _in_order(finishing):
                if "columns" in result:
                    self._take_table(result["columns"], budget.tick)
                    return
                results.append(result)
                spent += result["spent"]
                if spent >= self._allowed:
                    break
        self._open[: len(results)] = [ColumnBranch(*branch) for result in results for branch in result["open"]]
        self._steps += [step for result in results for step in result["steps"]]
        self._spent = spent

    def _key(self, tasks: list[tuple[ColumnBranch, int]]) -> str:
        problem = [self.box.lower, self.box.upper, self._problem.certify, self._problem.seed]
        return f"columns/{fingerprint([COLUMNS_VERSION, problem, tasks, *shapes_in_checkpoint(self.box)])}"

    def _take_table(self, columns: list[int], tick: Tick) -> None:
        """The search reads B >= k as L >= k and knows no limit but the labels, so its table may miss the box."""
        box = self.box
        rows = [[column >> row & 1 for column in columns] for row in range(frame_of(box).rows)]
        if "B" in box.lower and not random_witness(sampler_of(rows, Random(0), tick), "B", box.lower["B"]):
            self.too_large = "the search over columns found a class with L, but not B, as large as the box asks"
            return
        rows = shrunk(rows, box, tick)
        if box.scope.contains(Scope(concepts=len(rows), points=len(rows[0]), labels=2)):
            self.rows = rows
        else:
            self.too_large = "the search over columns found a class that meets the bounds, but not the limits"


def _explore(problem: ColumnProblem, task: tuple[ColumnBranch, int], budget: Budget) -> dict[str, Any]:
    branch, effort = task
    return problem.search(budget.tick).explore(branch, effort, budget.tick)


def _in_order(finishing: JobResults) -> Iterator[Any]:
    early: dict[int, Any] = {}
    due = 0
    for position, result in finishing:
        early[position] = result
        while due in early:
            yield early.pop(due)
            due += 1
