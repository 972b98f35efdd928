"""DS@k and B@k, in total and partial classes. encodings/lists.md proves what is left out."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..core.base import Tick
from ..core.column import Column
from .cases import ByCases, Walk

MAX_REMEMBERED_GOALS = 100_000

Cells = dict[tuple[int, ...], int]  # by their pattern on the points chosen


class ListPseudoCubeWalk(Walk):
    ordered = False

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        return self.cube(prefix, others, tick) is not None

    def cube(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> tuple[list[int], Cells] | None:
        """Its points, and the concepts of each of its patterns."""
        cells: Cells = {(): self.table.everyone}
        for chosen, x in enumerate(prefix, 1):
            cells = self._refined(cells, x, chosen, tick)
        return self._extended(list(prefix), cells, others, tick)

    def _extended(
        self, points: list[int], cells: Cells, others: Sequence[int], tick: Tick
    ) -> tuple[list[int], Cells] | None:
        if not cells or len(points) + len(others) < self.size:
            return None
        if len(points) == self.size:
            return points, cells
        for i, x in enumerate(others):
            finer = self._refined(cells, x, len(points) + 1, tick)
            if found := self._extended([*points, x], finer, others[i + 1 :], tick):
                return found
        return None

    def _refined(self, cells: Cells, x: int, chosen: int, tick: Tick) -> Cells:
        """With one more point: the largest pseudo-cube of patterns that have concepts enough for the points to come."""
        ways, column = self.measure.ways, self.table.columns[x]
        least = ways ** (self.size - chosen)
        parts = (
            ((*old, code), part) for old, cell in cells.items() for code, part in column.split_defined(cell).items()
        )
        kept, before = {pattern: part for pattern, part in parts if part.bit_count() >= least}, None
        while len(kept) != before:
            tick()
            before = len(kept)
            for i in range(chosen):
                lines = Counter(pattern[:i] + pattern[i + 1 :] for pattern in kept)
                kept = {p: part for p, part in kept.items() if lines[p[:i] + p[i + 1 :]] >= ways}
        return kept


class Reach(NamedTuple):
    """The trie of these concepts on the points to come must have this rank. For rank 0 it must not be empty."""

    cell: int
    rank: int


class Some(NamedTuple):
    """So many of these goals must be met."""

    needed: int
    goals: tuple[Goal, ...]


Goal = Reach | Some


def is_met(goal: Goal) -> bool:
    """With no point to come."""
    return goal.rank == 0 if isinstance(goal, Reach) else sum(map(is_met, goal.goals)) >= goal.needed


def _some(needed: int, candidates: list[Goal | None]) -> Goal | None:
    goals = tuple(goal for goal in candidates if goal is not None)
    if len(goals) < needed:
        return None
    return goals[0] if len(goals) == 1 else Some(needed, goals)


class _Level(NamedTuple):
    column: Column
    left: float  # how many levels may follow
    branchings: list[Goal]  # collects those that are possible here


class ListBranchingWalk(Walk):
    """A case speaks only of shortest witnesses. At each of their points a node branches that still needs a rank."""

    ordered = True

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        return self.sequence(prefix, others, tick) is not None

    def sequence(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> list[int] | None:
        goal: Goal | None = Reach(self.table.everyone, self.size)
        left: float = self.measure.arguments.get("depth", math.inf)
        for x in prefix:
            left -= 1
            goal = goal and self._after(goal, _Level(self.table.columns[x], left, []))
        rest = goal and self._rest(goal, left, others, set(), tick)
        return None if rest is None else [*prefix, *rest]

    def _rest(
        self, goal: Goal, left: float, others: Sequence[int], failed: set[tuple[Goal, float]], tick: Tick
    ) -> list[int] | None:
        """At most `left` points that meet the goal. None of its cells can branch at a point chosen before."""
        if is_met(goal):
            return []
        if (goal, left) in failed:
            return None
        for x in others:
            tick()
            later = self._after(goal, _Level(self.table.columns[x], left - 1, []))
            if later is not None and (rest := self._rest(later, left - 1, others, failed, tick)) is not None:
                return [x, *rest]
        if len(failed) < MAX_REMEMBERED_GOALS:
            failed.add((goal, left))
        return None

    def _after(self, goal: Goal, level: _Level) -> Goal | None:
        """What the later points must do. None if that is impossible, or if no node that needs to can branch here."""
        later = self._narrowed(goal, level)
        return later if level.branchings else None

    def _narrowed(self, goal: Goal, level: _Level) -> Goal | None:
        if not self.table.partial and is_met(goal):  # then no point can undo it
            return Reach(self.table.everyone, 0)
        if isinstance(goal, Some):
            return _some(goal.needed, [self._narrowed(part, level) for part in goal.goals])
        if goal.rank == 0:
            return self._reach(goal.cell & level.column.defined, 0, level)
        parts = level.column.split_defined(goal.cell).values()
        if branching := _some(self.measure.ways, [self._reach(part, goal.rank - 1, level) for part in parts]):
            level.branchings.append(branching)
        return _some(1, [*(self._reach(part, goal.rank, level) for part in parts), branching])

    def _reach(self, cell: int, rank: int, level: _Level) -> Goal | None:
        is_possible = cell.bit_count() >= self.measure.ways**rank and rank <= level.left
        return Reach(cell, rank) if is_possible else None


by_cases_for_pseudo_cubes = ByCases(ListPseudoCubeWalk)
by_cases_for_branching_trees = ByCases(ListBranchingWalk)
