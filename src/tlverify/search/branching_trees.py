"""B: looks for a sequence of points whose trie holds a complete binary tree, adding one point at a time.

`requirements.py` keeps track of what the later levels must do. B is at most L, so a cell whose Littlestone dimension is
too low is dropped at once, and counting rules out most next points without trying them. Beam search takes turns with
the complete search, as a portfolio.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..checker.core.definition import Definition
from ..checker.refuters.cases import OpenCase, open_cases
from ..checker.refuters.levels import BranchingWalk
from ..checker.refuters.tally import Tally, flag, flagged
from ..checker.witnesses.trees import LevelLimits
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import OutOfTime
from ..tables import Table, members
from ..tables.tries import representatives, tree_among
from .case_split import Explorer, PortfolioSearch, walk_of
from .kernels import HAS_TREE
from .littlestone import LittlestoneSearch, Path, State, strategy_evidence
from .questions import Found, Question
from .requirements import MET, Requirement, Requirements

MOST_ROUNDS = 13  # a wider beam would not fit in memory

SAMPLED_CASES = 5
MOST_LEVELS = 40  # a state holds at most 66 answers, and its strategy adds some
WORTHWHILE_GAIN = 8  # collecting and checking the hints takes several times as long as the walk that uses them


class BranchingExplorer(Explorer):
    """The complete search for B: depth first over sequences of points, tracking what the later levels must do."""

    kernel = HAS_TREE

    def __init__(self, question: Question, littlestone: LittlestoneSearch, tick: Tick) -> None:
        super().__init__(question, tick)
        self.littlestone, self.limits = littlestone, LevelLimits.of(question.measure)
        # With no limit on the sequence, rank 1 is free: any two concepts differ at a point that can be appended.
        self.requirements = Requirements(
            self.table, free_rank=int(self.limits.unrestricted), may_reach=littlestone.reaches
        )
        self.tallies = [Tally(self.table, self.points, 1 << rank) for rank in ticking(range(self.size + 1), tick)]

    def with_hints(self, evidence: dict[str, Any], budget: Budget) -> dict[str, Any]:
        if not self.littlestone.keep_strategy or self.limits.sequence is not None:
            return evidence
        return with_short_cells(self.question, evidence, self.littlestone, budget)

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


def with_short_cells(
    question: Question, evidence: dict[str, Any], littlestone: LittlestoneSearch, budget: Budget
) -> dict[str, Any]:
    """Adds to the evidence a strategy for the *short* cells, if that will make its check much quicker.

    A cell is short if it has enough concepts for its rank, but too low a Littlestone dimension. The search drops such
    cells. The checker only counts unless it is given a strategy, and may then try a thousand times as many sequences.
    So we run the checker's own walk here, and collect a strategy for each short cell that it meets.
    """
    walk = _AskingWalk(question, littlestone, budget)
    cases = open_cases(walk, evidence, budget.tick)
    sample = cases[:: 1 + len(cases) // SAMPLED_CASES]
    steps = _steps_to_close(walk, sample, budget)
    if _steps_to_close(walk_of(question, budget.tick), sample, budget, most=WORTHWHILE_GAIN * steps) >= 0:
        return evidence
    _steps_to_close(walk, cases, budget)
    if not littlestone.has_kept_all:
        return evidence
    return evidence | {"strategy": strategy_evidence(walk.short, [], budget.tick)}


def _steps_to_close(walk: Any, cases: Sequence[OpenCase], budget: Budget, most: int | None = None) -> int:
    """How many ticks the walk needs for these cases, or -1 if it needs more than `most`."""
    steps = 0

    def tick() -> None:
        nonlocal steps
        steps += 1
        if most is not None and steps > most:
            raise OutOfTime
        budget.tick()

    try:
        for prefix, others in cases:
            walk.finds(prefix, members(others), tick)
    except OutOfTime:
        budget.tick()
        return -1
    return steps


class _AskingWalk(BranchingWalk):
    """The checker's walk, but it asks the Littlestone search about each cell, and keeps the strategies in `short`."""

    def __init__(self, question: Question, littlestone: LittlestoneSearch, budget: Budget) -> None:
        super().__init__(*question, budget.tick)
        self.littlestone, self.budget = littlestone, budget
        self.short: list[tuple[State, Path]] = []
        self._reached: dict[int, int] = {}

    @property
    def has_bounds(self) -> bool:
        return True

    def falls_short(self, cell: int, rank: int, levels: Sequence[int]) -> bool:
        if super().falls_short(cell, rank, levels):
            return True
        if rank < 2 or self._reached.get(cell, 0) >= rank or len(levels) > MOST_LEVELS:
            return False
        state = self.littlestone.strategy_against(cell, rank, self.budget)
        if state is None:
            self._reached[cell] = rank
            return False
        concept = cell.bit_length() - 1
        self.short.append((state, tuple((x, self.table.columns[x].code(concept), 1) for x in levels)))
        self.littlestone_bounds[cell] = state.mistakes
        return True
