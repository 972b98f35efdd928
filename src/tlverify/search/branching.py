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
from ..runtime.budget import Budget
from ..tables import Column
from ..tables.tries import representatives, tree_among
from .kernels import HAS_TREE
from .littlestone import TreeSearch
from .questions import Found, Question
from .splitting import Explorer

MEMO_BYTES = 200_000_000


class Goal:
    """A cell that must reach a rank; or `need` of the goals in `some`, or any one of those in `any`."""

    __slots__ = ("any", "branching", "cell", "hopeful", "need", "rank", "some")

    def __init__(
        self, cell: int = 0, rank: int = 0, need: int = 0, some: Sequence[Goal] = (), any: Sequence[Goal] = ()
    ):
        self.cell, self.rank, self.need, self.some, self.any = cell, rank, need, some, any
        self.hopeful: int | None = None  # the next points that counting does not rule out
        self.branching = 0  # the next points at which one of its cells can branch


MET = Goal()


def _combined(need: int, some: list[Goal], any: list[Goal]) -> Goal | None:
    need -= some.count(MET)
    if need <= 0 or MET in any:
        return MET
    some = [goal for goal in some if goal is not MET]
    if len(some) < need:
        some = []
    if len(some) + len(any) <= 1:
        return next(iter(some + any), None)
    return Goal(need=need, some=some, any=any)


class BranchingExplorer(Explorer):
    kernel = HAS_TREE
    seconds_between_guesses = 3.0

    def __init__(self, question: Question, littlestone: TreeSearch) -> None:
        super().__init__(question)
        self.littlestone, self.limits = littlestone, LevelLimits.of(question.measure)
        self.free_rank = int(self.limits.unrestricted)  # any two concepts branch at some point appended later
        self.tallies = [Tally(self.table, self.points, 1 << rank) for rank in range(self.size + 1)]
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
        self, goal: Goal, column: Column, left: int, done: dict[Goal, Goal | None], budget: Budget
    ) -> Goal | None:
        """What remains of the goal after one more level, with at most `left` to follow."""
        if goal not in done:
            budget.tick()
            some: list[Goal] = []
            any: list[Goal] = []
            if goal.cell:
                rank = goal.rank
                parts = [part for part in column.split(goal.cell).values() if part.bit_count() >> (rank - 1)]
                if len(parts) > 1 and rank - 1 <= left:
                    for i, part in enumerate(sorted(parts, key=int.bit_count)):
                        if len(some) + len(parts) - i >= 2 and (child := self._cell_goal(part, rank - 1, budget)):
                            some.append(child)
                if rank <= left:
                    large = (part for part in parts if part.bit_count() >> rank)
                    any = [child for part in large if (child := self._cell_goal(part, rank, budget))]
            else:
                for i, member in enumerate(goal.some):
                    if len(some) + len(goal.some) - i >= goal.need:
                        some += filter(None, [self._advance(member, column, left, done, budget)])
                any = [child for member in goal.any if (child := self._advance(member, column, left, done, budget))]
            done[goal] = _combined(2 if goal.cell else goal.need, some, any)
        return done[goal]

    def _hopeful(self, goal: Goal, budget: Budget) -> int:
        if goal.hopeful is None:
            budget.tick()
            if goal.cell:
                goal.branching = self.tallies[goal.rank - 1].points(goal.cell)[1]
                goal.hopeful = goal.branching | self.tallies[goal.rank].points(goal.cell)[0]
            else:
                once = twice = 0
                for member in goal.some:
                    twice |= once & self._hopeful(member, budget)
                    once |= self._hopeful(member, budget)
                hopeful = once if goal.need == 1 else twice
                for member in goal.any:
                    hopeful |= self._hopeful(member, budget)
                for member in (*goal.some, *goal.any):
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
        fresh = [child for child in (*member.some, *member.any) if child not in seen]
        seen.update(fresh)
        goals += fresh
    return sorted((member for member in goals if member.cell), key=lambda leaf: -leaf.rank)[:4]
