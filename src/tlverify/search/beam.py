"""Looks for a witness of B level by level, keeping only the few sequences whose goals seem the least at risk.

The complete search can spend minutes below one poor early point. This finds a witness or nothing, and proves nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from ..runtime.budget import Budget
from ..tables import Table
from .goals import MET, Advanced, Goal, Goals

# A cell's risk is (2^rank - 1)^urgency * (2^rank / size)^tightness. No pair suits every class, so they take turns.
TEMPERS = ((2.0, 6.0), (3.0, 10.0), (1.3, 3.0), (2.0, 4.0))
MAX_COUNTS = 50_000  # labels to count in each cell
SAME_RISK = 1 - 1e-9

Risks = Any  # a NumPy array: a goal's risk after each next point, infinite where it fails


def beam_search(table: Table, points: list[int], size: int, depth: int | None, round: int, budget: Budget) -> Any:
    """The levels of a witness, or None. Later rounds keep more sequences."""
    urgency, tightness = TEMPERS[round % len(TEMPERS)]
    return _Beam(table, points, depth, urgency, tightness, budget).run(size, width=1 << round)


def suits_beam(table: Table, points: Sequence[int]) -> bool:
    return len(points) * max(len(table.columns[x].heavy(2)) for x in points) <= MAX_COUNTS


class _Beam:
    def __init__(
        self, table: Table, points: list[int], depth: int | None, urgency: float, tightness: float, budget: Budget
    ) -> None:
        self.table, self.points, self.depth, self.budget = table, points, depth, budget
        self.urgency, self.tightness = urgency, tightness
        self.goals = Goals(table, free_rank=int(depth is None), may_reach=None)
        least = 1 << self.goals.free_rank
        labels = [[table.columns[x].mask(code) for code in table.columns[x].heavy(least)] for x in points]
        self.planes = max(2, *map(len, labels))
        self.masks = [mask for masks in labels for mask in masks + [0] * (self.planes - len(masks))]

    def run(self, size: int, width: int) -> list[int] | None:
        root = self.goals.of_cell(self.table.everyone, size, self.budget)
        beam: list[tuple[Any, list[int]]] = [(root, [])]
        while beam:
            for goal, levels in beam:
                if goal is MET:
                    return [self.points[slot] for slot in levels]
            beam = self._next_beam(beam, size, width)
        return None

    def _next_beam(self, beam: list[tuple[Goal, list[int]]], size: int, width: int) -> list[tuple[Goal, list[int]]]:
        risks = np.array([self._risks(goal) for goal, _ in beam])
        for row, (_, levels) in enumerate(beam):
            risks[row, levels] = np.inf
        levels_left = size if self.depth is None else self.depth - len(beam[0][1]) - 1
        done: dict[int, Advanced] = defaultdict(dict)
        kept: list[tuple[Goal, list[int]]] = []
        last_risk = -1.0
        for place in np.argsort(risks, axis=None).tolist():
            row, slot = divmod(place, len(self.points))
            if len(kept) == width or risks[row, slot] == np.inf:
                break
            if risks[row, slot] * SAME_RISK <= last_risk:  # most likely the same goal, or its mirror image
                continue
            goal, levels = beam[row]
            rest = self.goals.advance(goal, self.table.columns[self.points[slot]], levels_left, done[slot], self.budget)
            if rest is not None and rest is not goal:
                kept.append((rest, [*levels, slot]))
                last_risk = risks[row, slot]
        return kept

    def _risks(self, goal: Goal) -> Risks:
        """Risks add up over the parts that are all needed. Of alternatives, the safest counts."""
        if goal.outlook is None:
            if goal.cell:
                goal.outlook = self._risks_of_cell(goal.cell, goal.rank)
            else:
                ways = [self._risks(other) for other in goal.alternatives]
                if goal.members:
                    ways.append(_sum_of_least(goal.need, [self._risks(member) for member in goal.members]))
                goal.outlook = reduce(np.minimum, ways)
        return goal.outlook

    def _risks_of_cell(self, cell: int, rank: int) -> Risks:
        self.budget.tick()
        sizes = np.array([(cell & mask).bit_count() for mask in self.masks]).reshape(-1, self.planes)
        sizes.sort(axis=1)
        largest, second = sizes[:, -1], sizes[:, -2]
        return np.minimum(self._risk(largest, rank - 1) + self._risk(second, rank - 1), self._risk(largest, rank))

    def _risk(self, sizes: Any, rank: int) -> Risks:
        leaves = 1 << rank
        weight = 0 if rank <= self.goals.free_rank else (leaves - 1) ** self.urgency
        return np.where(sizes >= leaves, weight * (leaves / np.maximum(sizes, leaves)) ** self.tightness, np.inf)


def _sum_of_least(count: int, risks: list[Risks]) -> Risks:
    return reduce(np.add, risks) if count == len(risks) else np.sort(risks, axis=0)[:count].sum(axis=0)
