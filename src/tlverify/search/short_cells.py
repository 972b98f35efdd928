"""Hints for the check of B: the cells whose Littlestone dimension is too low, although they hold enough concepts.

The search prunes with them. Without them the checker only counts, and may have to try a thousand times as many
sequences. So the checker's own walk is run once here, and each cell that it would be glad to drop is put to the test.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..checker.refuters.cases import OpenCase, open_cases
from ..checker.refuters.levels import BranchingWalk
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime
from ..tables import members
from .littlestone import LittlestoneSearch
from .questions import Question
from .splitting import walk_of
from .strategies import Path, State, strategy_evidence

SAMPLED_CASES = 5
MOST_LEVELS = 40  # a state holds at most 66 answers, and its strategy adds some
WORTHWHILE_GAIN = 8  # collecting and checking the hints takes several times as long as the walk that uses them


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
