"""DS@k and B@k, in total and partial classes. encodings/lists.md proves what is left out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..core.base import Tick
from ..core.column import Column
from .walk import Walk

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


class ListBranchingWalk(Walk):
    """A case speaks only of shortest witnesses. At each of their points a node branches that still needs a rank."""

    ordered = True

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        return self.sequence(prefix, others, tick) is not None

    def sequence(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> list[int] | None:
        goal: Goal | None = Reach(self.table.everyone, self.size)
        for x in prefix:
            goal = goal and self._after(goal, x)
        rest = goal and self._rest(goal, list(others), set(), tick)
        return None if rest is None else [*prefix, *rest]

    def _rest(self, goal: Goal, others: list[int], failed: set[Goal], tick: Tick) -> list[int] | None:
        """No cell of the goal branches at a point chosen before, so the goal alone decides."""
        if is_met(goal):
            return []
        if goal in failed:
            return None
        for x in others:
            tick()
            later = self._after(goal, x)
            if later is not None and (rest := self._rest(later, others, failed, tick)) is not None:
                return [x, *rest]
        if len(failed) < MAX_REMEMBERED_GOALS:
            failed.add(goal)
        return None

    def _after(self, goal: Goal, x: int) -> Goal | None:
        """What the points after x must do. None if that is impossible, or if no node that needs to can branch at x."""
        branchings: list[Goal] = []
        later = self._narrowed(goal, self.table.columns[x], branchings)
        return later if branchings else None

    def _narrowed(self, goal: Goal, column: Column, branchings: list[Goal]) -> Goal | None:
        if not self.table.partial and is_met(goal):  # then no point can undo it
            return Reach(self.table.everyone, 0)
        if isinstance(goal, Some):
            return _some(goal.needed, [self._narrowed(part, column, branchings) for part in goal.goals])
        if goal.rank == 0:
            return Reach(goal.cell & column.defined, 0) if goal.cell & column.defined else None
        ways, parts = self.measure.ways, column.split_defined(goal.cell).values()
        passing, children = (
            list[Goal | None](Reach(part, rank) for part in parts if part.bit_count() >= ways**rank)
            for rank in (goal.rank, goal.rank - 1)
        )
        if branching := _some(ways, children):
            branchings.append(branching)
        return _some(1, [*passing, branching])
