"""What a sequence of points leaves to be done for B: a formula over "this cell must reach this rank on the rest"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..runtime.budget import Budget
from ..tables import Column, Table

MEMO_BYTES = 200_000_000


class Goal:
    """What the later levels must do.

    A goal with a `cell` is met when that cell reaches `rank`. Any other is met when `need` of its `members` are, or
    else when one of its `alternatives` is.
    """

    __slots__ = ("alternatives", "branching", "cell", "members", "need", "outlook", "rank")

    def __init__(
        self,
        cell: int = 0,
        rank: int = 0,
        need: int = 0,
        members: Sequence[Goal] = (),
        alternatives: Sequence[Goal] = (),
    ) -> None:
        self.cell, self.rank = cell, rank
        self.need, self.members, self.alternatives = need, members, alternatives
        self.outlook: Any = None  # what the search that owns it thinks of each next point
        self.branching = 0  # the next points at which one of its cells can branch


MET = Goal()

Advanced = dict[Goal, Goal | None]  # what became of some goals at one level


def _combined(need: int, members: list[Goal], alternatives: list[Goal]) -> Goal | None:
    """The simplest form of such a goal, or None if it cannot be met."""
    need -= members.count(MET)
    if need <= 0 or MET in alternatives:
        return MET
    members = [goal for goal in members if goal is not MET]
    if len(members) < need:
        members = []
    if len(members) + len(alternatives) <= 1:
        return next(iter(members + alternatives), None)
    return Goal(need=need, members=members, alternatives=alternatives)


class Goals:
    """Makes goals and takes them down a level. `may_reach` is False for a cell that is known to miss a rank."""

    def __init__(self, table: Table, free_rank: int, may_reach: Callable[[int, int, Budget], bool] | None) -> None:
        self.free_rank, self.may_reach = free_rank, may_reach
        self._of_cell: dict[tuple[int, int], Goal | None] = {}
        self.capacity = MEMO_BYTES // (table.size // 7 + 8 * len(table.columns) + 400)

    def of_cell(self, cell: int, rank: int, budget: Budget) -> Goal | None:
        if rank <= self.free_rank:
            return MET
        if (cell, rank) not in self._of_cell:
            if len(self._of_cell) > self.capacity:
                self._of_cell.clear()
            possible = self.may_reach is None or self.may_reach(cell, rank, budget)
            self._of_cell[cell, rank] = Goal(cell, rank) if possible else None
        return self._of_cell[cell, rank]

    def advance(self, goal: Goal, column: Column, levels_left: int, done: Advanced, budget: Budget) -> Goal | None:
        """What remains of the goal after a level with this column."""
        if goal not in done:
            step = self._advance_cell if goal.cell else self._advance_parts
            done[goal] = step(goal, column, levels_left, done, budget)
        return done[goal]

    def _advance_parts(
        self, goal: Goal, column: Column, levels_left: int, done: Advanced, budget: Budget
    ) -> Goal | None:
        members: list[Goal] = []
        for i, member in enumerate(goal.members):
            still_possible = len(members) + len(goal.members) - i >= goal.need
            if still_possible and (rest := self.advance(member, column, levels_left, done, budget)):
                members.append(rest)
        advanced = [self.advance(other, column, levels_left, done, budget) for other in goal.alternatives]
        if members == goal.members and advanced == goal.alternatives:
            return goal  # with all that is known of it
        return _combined(goal.need, members, [rest for rest in advanced if rest])

    def _advance_cell(self, goal: Goal, column: Column, levels_left: int, _: Advanced, budget: Budget) -> Goal | None:
        """The cell branches into two parts that reach one rank less, or waits with one part that reaches its rank."""
        rank, half, parts = goal.rank, 1 << (goal.rank - 1), column.split(goal.cell)
        if len(parts) == 1:
            return goal if rank <= levels_left else None
        budget.tick()
        usable = [part for part in parts.values() if part.bit_count() >= half]
        children: list[Goal] = []
        if rank - 1 <= levels_left:
            for i, part in enumerate(sorted(usable, key=int.bit_count)):
                still_possible = len(children) + len(usable) - i >= 2
                if still_possible and (child := self.of_cell(part, rank - 1, budget)):
                    children.append(child)
        waiting: list[Goal] = []
        if rank <= levels_left:
            large = [part for part in usable if part.bit_count() >= 2 * half]
            waiting = [child for part in large if (child := self.of_cell(part, rank, budget))]
        return _combined(2, children, waiting)
