"""What the later levels of a witness of B must still do, once its first points are chosen.

A cell *reaches rank r* on a sequence of points if its trie there holds a complete binary tree of depth r. At first the
whole class must reach the size that is asked for. At each point a cell either branches, so that two of its parts must
reach r - 1, or waits, so that one part must reach r. The search does not choose between these. It keeps them all in one
AND/OR formula, such as "two of these three cells reach rank 2, or that one reaches rank 3".
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..runtime.budget import Budget
from ..tables import Column, Table

MEMO_BYTES = 200_000_000


class Requirement:
    """A node of the formula.

    One with a `cell` is met when that cell reaches `rank`. Any other is met when `need` of its `members` are met, or
    when one of its `alternatives` is.
    """

    __slots__ = ("alternatives", "branching", "cell", "members", "need", "estimate", "rank")

    def __init__(
        self,
        cell: int = 0,
        rank: int = 0,
        need: int = 0,
        members: Sequence[Requirement] = (),
        alternatives: Sequence[Requirement] = (),
    ) -> None:
        self.cell, self.rank = cell, rank
        self.need, self.members, self.alternatives = need, members, alternatives
        self.estimate: Any = None  # the search's cached rating of each possible next point
        self.branching = 0  # the next points at which one of its cells can branch


MET = Requirement()

Advanced = dict[Requirement, Requirement | None]  # what became of some requirements at one level


def _combined(need: int, members: list[Requirement], alternatives: list[Requirement]) -> Requirement | None:
    """The simplest form of such a requirement, or None if it cannot be met."""
    need -= members.count(MET)
    if need <= 0 or MET in alternatives:
        return MET
    members = [requirement for requirement in members if requirement is not MET]
    if len(members) < need:
        members = []
    if len(members) + len(alternatives) <= 1:
        return next(iter(members + alternatives), None)
    return Requirement(need=need, members=members, alternatives=alternatives)


class Requirements:
    """Makes requirements, and works out what is left of one after another point.

    A rank up to `free_rank` counts as met. `may_reach` returns False for a cell that is known to fall short of a rank.
    """

    def __init__(self, table: Table, free_rank: int, may_reach: Callable[[int, int, Budget], bool] | None) -> None:
        self.free_rank, self.may_reach = free_rank, may_reach
        self._of_cell: dict[tuple[int, int], Requirement | None] = {}
        self.capacity = MEMO_BYTES // (table.size // 7 + 8 * len(table.columns) + 400)

    def of_cell(self, cell: int, rank: int, budget: Budget) -> Requirement | None:
        if rank <= self.free_rank:
            return MET
        if (cell, rank) not in self._of_cell:
            if len(self._of_cell) > self.capacity:
                self._of_cell.clear()
            possible = self.may_reach is None or self.may_reach(cell, rank, budget)
            self._of_cell[cell, rank] = Requirement(cell, rank) if possible else None
        return self._of_cell[cell, rank]

    def advance(
        self, requirement: Requirement, column: Column, levels_left: int, done: Advanced, budget: Budget
    ) -> Requirement | None:
        """What is left of the requirement after a level with this column, or None if it can no longer be met."""
        if requirement not in done:
            step = self._advance_cell if requirement.cell else self._advance_parts
            done[requirement] = step(requirement, column, levels_left, done, budget)
        return done[requirement]

    def _advance_parts(
        self, requirement: Requirement, column: Column, levels_left: int, done: Advanced, budget: Budget
    ) -> Requirement | None:
        members: list[Requirement] = []
        for i, member in enumerate(requirement.members):
            still_possible = len(members) + len(requirement.members) - i >= requirement.need
            if still_possible and (rest := self.advance(member, column, levels_left, done, budget)):
                members.append(rest)
        advanced = [self.advance(other, column, levels_left, done, budget) for other in requirement.alternatives]
        if members == requirement.members and advanced == requirement.alternatives:
            return requirement  # the same object, so that its cached estimate is kept
        return _combined(requirement.need, members, [rest for rest in advanced if rest])

    def _advance_cell(
        self, requirement: Requirement, column: Column, levels_left: int, _: Advanced, budget: Budget
    ) -> Requirement | None:
        """The cell branches into two parts that reach one rank less, or waits with one part that reaches its rank."""
        rank, half, parts = requirement.rank, 1 << (requirement.rank - 1), column.split(requirement.cell)
        if len(parts) == 1:
            return requirement if rank <= levels_left else None
        budget.tick()
        usable = [part for part in parts.values() if part.bit_count() >= half]
        children: list[Requirement] = []
        if rank - 1 <= levels_left:
            for i, part in enumerate(sorted(usable, key=int.bit_count)):
                still_possible = len(children) + len(usable) - i >= 2
                if still_possible and (child := self.of_cell(part, rank - 1, budget)):
                    children.append(child)
        waiting: list[Requirement] = []
        if rank <= levels_left:
            large = [part for part in usable if part.bit_count() >= 2 * half]
            waiting = [child for part in large if (child := self.of_cell(part, rank, budget))]
        return _combined(2, children, waiting)
