"""B: looks for a sequence of points whose trie holds a complete binary tree, adding one point at a time.

`requirements.py` keeps track of what the later levels must do. B is at most L, so a cell whose Littlestone dimension is
too low is dropped at once, and counting rules out most next points without trying them. Beam search takes turns with
the complete search, as a portfolio.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ..checker.core.definition import Definition
from ..checker.refuters.tally import Tally, flag, flagged
from ..checker.witnesses.trees import LevelLimits
from ..runtime.budget import Budget, Tick, ticking
from ..tables import Table
from ..tables.tries import representatives, tree_among
from .case_split import Explorer, PortfolioSearch
from .kernels import HAS_TREE
from .littlestone import LittlestoneSearch
from .questions import Found, Question
from .requirements import MET, Requirement, Requirements

MOST_ROUNDS = 13  # a wider beam would not fit in memory


class BranchingExplorer(Explorer):
    """The complete search for B: depth first over sequences of points, tracking what the later levels must do."""

    kernel = HAS_TREE

    def __init__(self, question: Question, littlestone: LittlestoneSearch, tick: Tick) -> None:
        super().__init__(question, tick)
        self.limits = LevelLimits.of(question.measure)
        # With no limit on the sequence, rank 1 is free: any two concepts differ at a point that can be appended.
        self.requirements = Requirements(
            self.table, free_rank=int(self.limits.unrestricted), may_reach=littlestone.reaches
        )
        self.tallies = [Tally(self.table, self.points, 1 << rank) for rank in ticking(range(self.size + 1), tick)]

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        """Keeps its own stack, `pending`: for each level, the requirement there and the points still to try."""
        requirement = self.requirements.of_cell(self.table.everyone, self.size, budget)
        levels: list[int] = []
        pending: list[tuple[Requirement, list[int]]] = []
        while requirement is not MET:
            if requirement is not None:
                pending.append((requirement, self._next_points(requirement, levels, prefix, budget)))
            while pending and not pending[-1][1]:
                pending.pop()
            if not pending:
                return None
            levels[len(pending) - 1 :] = [pending[-1][1].pop()]
            levels_left = self.size if self.limits.depth is None else self.limits.depth - len(levels)
            requirement = self.requirements.advance(
                pending[-1][0], self.table.columns[levels[-1]], levels_left, {}, budget
            )
        return _witness(self.table, self.limits, self.size, levels)

    def _hopeful(self, requirement: Requirement, budget: Budget) -> int:
        """The next points at which counting does not rule the requirement out, as the flags of a `Tally`."""
        if requirement.estimate is None:
            budget.tick()
            if requirement.cell:
                requirement.branching = self.tallies[requirement.rank - 1].points(requirement.cell)[1]
                requirement.estimate = (
                    requirement.branching | self.tallies[requirement.rank].points(requirement.cell)[0]
                )
            else:
                once = twice = 0
                for member in requirement.members:
                    twice |= once & self._hopeful(member, budget)
                    once |= self._hopeful(member, budget)
                hopeful = once if requirement.need == 1 else twice
                for member in requirement.alternatives:
                    hopeful |= self._hopeful(member, budget)
                for member in (*requirement.members, *requirement.alternatives):
                    requirement.branching |= member.branching
                requirement.estimate = hopeful
        return int(requirement.estimate)

    def _next_points(
        self, requirement: Requirement, levels: list[int], prefix: Sequence[int], budget: Budget
    ) -> list[int]:
        """The points worth trying, the most promising last."""
        flags = self._hopeful(requirement, budget) & requirement.branching
        if len(levels) < len(prefix):
            flags &= flag(prefix[len(levels)])
        points = flagged(flags)
        if self.limits.sequence is not None:
            ahead = self.limits.ahead_of(levels) or ()
            return sorted(set(points) & set(ahead), key=ahead.index, reverse=True)
        if len(points) < 2:
            return points
        urgent = _most_urgent(requirement)

        def promise(x: int) -> float:
            budget.tick()
            score = 0.0
            for leaf in urgent:
                if leaf.branching & flag(x):
                    sizes = sorted(map(int.bit_count, self.table.columns[x].split(leaf.cell).values()))
                    score += 4**leaf.rank * (1 + sizes[-2] / sizes[-1])
            return score

        return sorted(points, key=promise)


class Beams(PortfolioSearch):
    """Runs beam searches of doubling width, and remembers how far it got for each size."""

    def __init__(self, table: Table, measure: Definition) -> None:
        self.table, self.limits = table, LevelLimits.of(measure)
        self._failed: Counter[int] = Counter()  # rounds, by size

    def attempt(self, size: int, budget: Budget) -> Found | None:
        from .beam import beam_search, suits_beam

        table, points = self.table, self.table.essential
        while self.limits.sequence is None and suits_beam(table, points) and self._failed[size] < MOST_ROUNDS:
            levels = beam_search(table, points, size, self.limits.depth, self._failed[size], budget)
            if levels is not None:
                return _witness(table, self.limits, size, levels)
            self._failed[size] += 1
        return None


def _witness(table: Table, limits: LevelLimits, size: int, levels: list[int]) -> Found:
    rest = [x for x in table.essential if x not in levels] if limits.unrestricted else []
    return Found(size, *tree_among(table, levels + rest, representatives(table, levels), size))


def _most_urgent(requirement: Requirement) -> list[Requirement]:
    """The few cells with the highest ranks still to reach."""
    requirements = [requirement]
    seen = {requirement}
    for member in requirements:
        fresh = [child for child in (*member.members, *member.alternatives) if child not in seen]
        seen.update(fresh)
        requirements += fresh
    return sorted((member for member in requirements if member.cell), key=lambda leaf: -leaf.rank)[:4]
