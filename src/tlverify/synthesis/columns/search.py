"""A backtracking search over columns, and the proof that it writes.

It picks the need with the fewest columns left, and branches on each of those columns.
A branch is plain JSON, so it can go to any worker or into a checkpoint.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from random import Random
from typing import Any, NamedTuple

from ...checker.absence.columns import COLUMNS_VERSION, Sides, required_splits
from ...checker.absence.refutations import BY_COLUMNS
from ...checker.absence.scope import Scope
from ...checker.absence.subclaims import Subclaim
from ...checker.core.base import members
from ...runtime.batches import JobResults
from ...runtime.budget import Budget, Tick
from ...runtime.journal import fingerprint
from ..rounds import SubclaimSearch, shapes_in_checkpoint, written_subclaim
from ..tables import random_witness, sampler_of, shrunk
from .positions import ColumnPosition, ColumnSpace, Struck
from .witnesses import EffortSpent, Prohibition, StepMeter, obstacle_to_columns, prohibitions

MAX_CHILDREN = 32  # branches that are listed at a time; the first may hold a table, which makes the rest needless

FoundStep = dict[str, Any]  # as in the evidence, but an image gives a step's columns and a whole permutation

FIRST_STEPS = 600_000
SHARES = 8  # one branch gets at most 1/8 of a later round's effort, so that workers can share the round

Chosen = tuple[int, ...]


class ColumnBranch(NamedTuple):
    """A node of the search: the columns chosen so far. It may assume that all earlier branches are refuted."""

    columns: list[int]
    refuted: list[list[int]]  # entry i: the columns that earlier branches chose after the first i of these


class BranchExplorer:
    """Explores branches depth first. It keeps the positions on the last path, since the next branch shares most."""

    def __init__(self, subclaim: Subclaim, certify: bool, seed: int, tick: Tick) -> None:
        self._space = ColumnSpace(subclaim, tick)
        self._certify = certify
        self._first_column = Random(seed).randrange(self._space.sets.count) if seed else 0
        self._path: list[ColumnPosition] = []

    def explore(self, start: ColumnBranch, effort: int, tick: Tick) -> dict[str, Any]:
        """Works on one branch until the effort is spent. The result does not depend on what was explored before.

        It is JSON: the "columns" of a table; or the "steps" made, the branches left "open" and the effort "spent".
        """
        if start.columns:
            self._reach(start.columns[:-1], StepMeter(tick))
        del self._path[len(start.columns) :]
        meter = StepMeter(tick, effort)
        pending, steps = [start], []
        try:
            while pending:
                position = self._reach(pending[-1].columns, meter)
                if not position.needs:
                    return {"columns": position.columns}
                branches, step = self._expand(pending[-1], position, meter)
                pending[-1:] = reversed(branches)
                steps += [step] if step else []
        except EffortSpent:
            pass
        return {"steps": steps, "open": [list(branch) for branch in reversed(pending)], "spent": meter.spent}

    def _reach(self, columns: list[int], meter: StepMeter) -> ColumnPosition:
        """The position after these columns. It reuses as much of the last path as it can."""
        path = self._path
        if not path:
            path.append(ColumnPosition(self._space, None, 0, meter))
        while path[-1].columns != columns[: len(path) - 1]:
            path.pop()
        for column in columns[len(path) - 1 :]:
            path.append(ColumnPosition(self._space, path[-1], column, meter))
        return path[-1]

    def _expand(
        self, branch: ColumnBranch, position: ColumnPosition, meter: StepMeter
    ) -> tuple[list[ColumnBranch], FoundStep | None]:
        """Branches on the need with the fewest columns left. Returns the new branches, and the step of the proof.

        After MAX_CHILDREN branches, one more stands for all the rest, and the step is made when that one is expanded.
        """
        alive, domains = position.alive, self._space.domains
        for above, refuted in zip(self._path, branch.refuted):
            alive &= ~above.excluded_by(refuted)
        meter.spend(10 * len(position.needs) * self._space.set_steps)
        need = min(position.needs, key=lambda need: (alive & domains[need]).bit_count())
        left = alive & domains[need]
        *inherited, refuted = branch.refuted
        children: list[ColumnBranch] = []
        strikes = []
        while left and len(children) < MAX_CHILDREN:
            column = self._most_useful(left, position.needs)
            meter.spend(len(position.needs) * self._space.set_steps)
            if strike := position.strike_against(column, meter):
                strikes.append(strike)
                left &= ~strike.columns
            else:
                children.append(ColumnBranch([*branch.columns, column], [*inherited, refuted, []]))
                refuted = [*refuted, column]
                meter.spend(300 + len(position.symmetries))
                left &= ~position.excluded_by(refuted)
        if left:
            return [*children, ColumnBranch(branch.columns, [*inherited, refuted])], None
        return children, self._step(position, need, strikes + position.strikes) if self._certify else None

    def _most_useful(self, columns: int, needs: list[Sides]) -> int:
        """A column that makes many needs at once, since a table with few columns has few forbidden witnesses."""
        for need in needs:
            columns = columns & self._space.domains[need] or columns
        columns = columns >> self._first_column << self._first_column or columns
        return (columns & -columns).bit_length() - 1

    def _step(self, position: ColumnPosition, need: Sides, strikes: list[Struck]) -> FoundStep:
        """The step of the proof: for each column that makes the need, a strike or an image of a refuted branch."""
        left, used = self._space.domains[need], []
        for strike in strikes:
            if hit := left and left & strike.columns:
                left ^= hit
                used.append([strike.witness, strike.choices])
        images = []
        for column in members(left):
            above = next(above for above in self._path if column in above.origins)
            origin, symmetry = above.origins[column]
            images.append([[*above.columns, origin], above.symmetries[symmetry].tolist()])
        return {"columns": position.columns, "need": list(need), "strikes": used, "images": images}


class ColumnProblem:
    """What all branches share. Each process or thread that is sent one builds its own explorer."""

    def __init__(self, subclaim: Subclaim, certify: bool, seed: int) -> None:
        self.subclaim, self.certify, self.seed = subclaim, certify, seed
        self._explorer: BranchExplorer | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return ColumnProblem, (self.subclaim, self.certify, self.seed)

    def explorer(self, tick: Tick) -> BranchExplorer:
        if self._explorer is None:
            self._explorer = BranchExplorer(self.subclaim, self.certify, self.seed, tick)
        return self._explorer


class ColumnSearch(SubclaimSearch):
    """Runs the search round by round, and deals the open branches out to workers."""

    def __init__(self, subclaim: Subclaim, certify: bool, seed: int) -> None:
        super().__init__(subclaim)
        self.obstacle = obstacle_to_columns(subclaim)
        self._problem = ColumnProblem(subclaim, certify, seed)
        self._open = [ColumnBranch([], [[]])]
        self._steps: list[FoundStep] = []
        self._proof: dict[str, Any] | None = None
        self._spent = 0  # in this round

    @property
    def refuted(self) -> bool:
        return not self._open

    def evidence(self) -> dict[str, Any]:
        """The refuted subclaim as a certificate holds it."""
        if self._proof is None:
            self._proof = written_proof(self._steps, prohibitions(self.subclaim, required_splits(self.subclaim).rows))
        return written_subclaim(self.subclaim, BY_COLUMNS, self._proof)

    def advance(self, budget: Budget) -> None:
        while not self.finished and self._spent < self._allowed:
            self._explore_open_branches(budget)
        self.rounds_done, self._spent = self.rounds_done + 1, 0

    @property
    def _allowed(self) -> int:
        return FIRST_STEPS << 2 * self.rounds_done

    def _explore_open_branches(self, budget: Budget) -> None:
        """Takes results in the order of the branches, so that the work is the same with any number of workers."""
        effort = max(FIRST_STEPS, self._allowed // SHARES)
        tasks = [(branch, effort) for branch in self._open]
        key = self._key(tasks) if budget.checkpoint is not None else None
        if len(tasks) == 1 or self.rounds_done < 2:  # not worth a worker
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
        problem = [self.subclaim.lower, self.subclaim.upper, self._problem.certify, self._problem.seed]
        return f"columns/{fingerprint([COLUMNS_VERSION, problem, tasks, *shapes_in_checkpoint(self.subclaim)])}"

    def _take_table(self, columns: list[int], tick: Tick) -> None:
        """Tests the table, which may miss the subclaim: the search reads B >= k as L >= k, and ignores size bounds."""
        subclaim = self.subclaim
        rows = [[column >> row & 1 for column in columns] for row in range(required_splits(subclaim).rows)]
        if "B" in subclaim.lower and not random_witness(sampler_of(rows, Random(0), tick), "B", subclaim.lower["B"]):
            self.obstacle = "the search over columns found a class with L, but not B, as large as the subclaim asks"
            return
        rows = shrunk(rows, subclaim, tick)
        if subclaim.scope.contains(Scope(concepts=len(rows), points=len(rows[0]), labels=2)):
            self.rows = rows
        else:
            self.obstacle = "the search over columns found a class that meets the bounds, but not the limits"


def _explore(problem: ColumnProblem, task: tuple[ColumnBranch, int], budget: Budget) -> dict[str, Any]:
    branch, effort = task
    return problem.explorer(budget.tick).explore(branch, effort, budget.tick)


def _in_order(finishing: JobResults) -> Iterator[Any]:
    """The results in the order of their tasks, whichever finishes first."""
    early: dict[int, Any] = {}
    due = 0
    for position, result in finishing:
        early[position] = result
        while due in early:
            yield early.pop(due)
            due += 1


def written_proof(found: list[FoundStep], prohibitions: list[Prohibition]) -> dict[str, Any]:
    """The proof as a certificate holds it, in which steps and symmetries are cited by number."""
    step_of = {tuple(step["columns"]): step for step in found}
    numbers = _numbered(step_of)
    symmetries: dict[tuple[int, ...], int] = {}
    steps = []
    for chosen in numbers:
        images = [
            [numbers[tuple(columns)], symmetries.setdefault(tuple(symmetry), len(symmetries))]
            for columns, symmetry in step_of[chosen]["images"]
        ]
        steps.append(step_of[chosen] | {"images": images})
    return {
        "encoding": COLUMNS_VERSION,
        "forbidden": [each.entry for each in prohibitions],
        "symmetries": list(map(list, symmetries)),
        "steps": steps,
    }


def _numbered(step_of: dict[Chosen, FoundStep]) -> dict[Chosen, int]:
    """Numbers the steps that the root of the search depends on, so that each comes after those that it cites."""
    numbers: dict[Chosen, int] = {}
    pending: list[Chosen] = [()]
    while pending:
        cited = dict.fromkeys(tuple(columns) for columns, _ in step_of[pending[-1]]["images"])
        if waiting := [chosen for chosen in cited if chosen not in numbers]:
            pending += waiting
        else:
            numbers.setdefault(pending.pop(), len(numbers))
    return numbers
