"""B: a sequence of points, grown one at a time.

What a sequence leaves to be done is a Goal: a formula over "this cell must reach this rank on the rest". A cell whose
Littlestone dimension is too low is dropped at once, and counting rules out most next points without trying them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from ..checker.walks.tally import Tally, flag, flagged
from ..checker.witnesses.level_limits import LevelLimits
from ..runtime.budget import Budget, Tick, ticking
from ..tables import Column
from ..tables.tries import representatives, tree_among
from .kernels import HAS_TREE
from .littlestone import LittlestoneSearch
from .questions import Found, Question
from .splitting import Explorer

MEMO_BYTES = 200_000_000


class Goal:
    """What the later levels must do.

    A goal with a `cell` is met when that cell reaches `rank`. Any other is met when `need` of its `members` are, or
    else when one of its `alternatives` is.
    """

    __slots__ = ("alternatives", "branching", "cell", "hopeful", "members", "need", "rank")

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
        self.hopeful: int | None = None  # the next points that counting does not rule out
        self.branching = 0  # the next points at which one of its cells can branch


MET = Goal()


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


class BranchingExplorer(Explorer):
    kernel = HAS_TREE
    seconds_between_guesses = 3.0

    def __init__(self, question: Question, littlestone: LittlestoneSearch, tick: Tick) -> None:
        super().__init__(question, tick)
        self.littlestone, self.limits = littlestone, LevelLimits.of(question.measure)
        self.free_rank = int(self.limits.unrestricted)  # any two concepts branch at some point appended later
        self.tallies = [Tally(self.table, self.points, 1 << rank) for rank in ticking(range(self.size + 1), tick)]
        self.cells: dict[tuple[int, int], Goal | None] = {}
        self.capacity = MEMO_BYTES // (self.table.size // 7 + 2 * len(self.table.columns) + 400)
        self.random = Random(0)

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        return next(filter(None, self._descend(prefix, budget, shuffle=False)), None)

    def guess(self, budget: Budget) -> Found | None:
        """Dives in random directions, giving each up after a while, as one poor early point can doom a search."""
        for dive in count(1):
            patience = (len(self.points) + 50) * (dive & -dive)
            for steps, found in enumerate(self._descend((), budget, shuffle=True)):
                if found:
                    return found
                if steps > patience:
                    break
            else:
                break
        return None

    def _descend(self, prefix: Sequence[int], budget: Budget, shuffle: bool) -> Iterator[Found | None]:
        """Depth first; yields after each step."""
        goal = self._cell_goal(self.table.everyone, self.size, budget)
        levels: list[int] = []
        pending: list[tuple[Goal, list[int]]] = []
        while goal is not MET:
            if goal is not None:
                pending.append((goal, self._next_points(goal, levels, prefix, shuffle, budget)))
            while pending and not pending[-1][1]:
                pending.pop()
            if not pending:
                return
            yield None
            levels[len(pending) - 1 :] = [pending[-1][1].pop()]
            levels_left = self.size if self.limits.depth is None else self.limits.depth - len(levels)
            goal = self._advance(pending[-1][0], self.table.columns[levels[-1]], levels_left, {}, budget)
        rest = [x for x in self.points if x not in levels] if self.free_rank else []
        yield Found(self.size, *tree_among(self.table, levels + rest, representatives(self.table, levels), self.size))

    def _cell_goal(self, cell: int, rank: int, budget: Budget) -> Goal | None:
        if rank <= self.free_rank:
            return MET
        if (cell, rank) not in self.cells:
            if len(self.cells) > self.capacity:
                self.cells.clear()
            self.cells[cell, rank] = Goal(cell, rank) if self.littlestone.reaches(cell, rank, budget) else None
        return self.cells[cell, rank]

    def _advance(
        self, goal: Goal, column: Column, levels_left: int, done: dict[Goal, Goal | None], budget: Budget
    ) -> Goal | None:
        """What remains of the goal after a level with this column."""
        if goal in done:
            return done[goal]
        budget.tick()
        if goal.cell:
            done[goal] = self._advance_cell(goal, column, levels_left, budget)
            return done[goal]
        members: list[Goal] = []
        for i, member in enumerate(goal.members):
            still_possible = len(members) + len(goal.members) - i >= goal.need
            if still_possible and (rest := self._advance(member, column, levels_left, done, budget)):
                members.append(rest)
        advanced = (self._advance(other, column, levels_left, done, budget) for other in goal.alternatives)
        done[goal] = _combined(goal.need, members, [rest for rest in advanced if rest])
        return done[goal]

    def _advance_cell(self, goal: Goal, column: Column, levels_left: int, budget: Budget) -> Goal | None:
        """The cell branches into two parts that reach one rank less, or waits with one part that reaches its rank."""
        rank, half = goal.rank, 1 << (goal.rank - 1)
        parts = [part for part in column.split(goal.cell).values() if part.bit_count() >= half]
        children: list[Goal] = []
        if rank - 1 <= levels_left:
            for i, part in enumerate(sorted(parts, key=int.bit_count)):
                still_possible = len(children) + len(parts) - i >= 2
                if still_possible and (child := self._cell_goal(part, rank - 1, budget)):
                    children.append(child)
        waiting: list[Goal] = []
        if rank <= levels_left:
            large = [part for part in parts if part.bit_count() >= 2 * half]
            waiting = [child for part in large if (child := self._cell_goal(part, rank, budget))]
        return _combined(2, children, waiting)

    def _hopeful(self, goal: Goal, budget: Budget) -> int:
        if goal.hopeful is None:
            budget.tick()
            if goal.cell:
                goal.branching = self.tallies[goal.rank - 1].points(goal.cell)[1]
                goal.hopeful = goal.branching | self.tallies[goal.rank].points(goal.cell)[0]
            else:
                once = twice = 0
                for member in goal.members:
                    twice |= once & self._hopeful(member, budget)
                    once |= self._hopeful(member, budget)
                hopeful = once if goal.need == 1 else twice
                for member in goal.alternatives:
                    hopeful |= self._hopeful(member, budget)
                for member in (*goal.members, *goal.alternatives):
                    goal.branching |= member.branching
                goal.hopeful = hopeful
        return goal.hopeful

    def _next_points(
        self, goal: Goal, levels: list[int], prefix: Sequence[int], shuffle: bool, budget: Budget
    ) -> list[int]:
        """The points worth trying, the most promising last."""
        flags = self._hopeful(goal, budget) & goal.branching
        if len(levels) < len(prefix):
            flags &= flag(prefix[len(levels)])
        points = flagged(flags)
        if self.limits.sequence is not None:
            ahead = self.limits.ahead_of(levels) or ()
            return sorted(set(points) & set(ahead), key=ahead.index, reverse=True)
        if len(points) < 2:
            return points
        urgent = _most_urgent(goal)

        def promise(x: int) -> float:
            budget.tick()
            score = 0.0
            for leaf in urgent:
                if leaf.branching & flag(x):
                    sizes = sorted(map(int.bit_count, self.table.columns[x].split(leaf.cell).values()))
                    score += 4**leaf.rank * (1 + sizes[-2] / sizes[-1])
            return score * self.random.uniform(0.7, 1) if shuffle else score

        return sorted(points, key=promise)


def _most_urgent(goal: Goal) -> list[Goal]:
    """The few cells with the highest ranks still to reach."""
    goals = [goal]
    seen = {goal}
    for member in goals:
        fresh = [child for child in (*member.members, *member.alternatives) if child not in seen]
        seen.update(fresh)
        goals += fresh
    return sorted((member for member in goals if member.cell), key=lambda leaf: -leaf.rank)[:4]
