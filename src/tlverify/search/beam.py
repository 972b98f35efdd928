"""Beam search for a witness of B. At each level it keeps only the few sequences of points that look safest.

The complete search can spend minutes below one poor early point, which a beam soon drops. A beam that finds no witness
proves nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from ..runtime.budget import Budget
from ..tables import Table
from .requirements import MET, Advanced, Requirement, Requirements

# A cell that must reach a rank needs 2^rank concepts. Its risk grows with the rank, and as its size nears that minimum:
# (2^rank - 1)^urgency * (2^rank / size)^tightness. No pair of exponents suits every class, so the rounds take turns.
RISK_EXPONENTS = ((2.0, 6.0), (3.0, 10.0), (1.3, 3.0), (2.0, 4.0))
MAX_COUNTS = 50_000  # labels to count in each cell
SAME_RISK = 1 - 1e-9

Risks = Any  # a NumPy array: a requirement's risk after each next point, infinite where it fails


def beam_search(table: Table, points: list[int], size: int, depth: int | None, round: int, budget: Budget) -> Any:
    """The point of each level of a witness, or None. The width of the beam doubles with each round."""
    urgency, tightness = RISK_EXPONENTS[round % len(RISK_EXPONENTS)]
    return _Beam(table, points, depth, urgency, tightness, budget).run(size, width=1 << round)


def suits_beam(table: Table, points: Sequence[int]) -> bool:
    """Whether the labels are few enough to count them all in every cell."""
    return len(points) * max(len(table.columns[x].heavy(2)) for x in points) <= MAX_COUNTS


class _Beam:
    def __init__(
        self, table: Table, points: list[int], depth: int | None, urgency: float, tightness: float, budget: Budget
    ) -> None:
        self.table, self.points, self.depth, self.budget = table, points, depth, budget
        self.urgency, self.tightness = urgency, tightness
        self.requirements = Requirements(table, free_rank=int(depth is None), may_reach=None)
        least = 1 << self.requirements.free_rank
        labels = [[table.columns[x].mask(code) for code in table.columns[x].heavy(least)] for x in points]
        self.planes = max(2, *map(len, labels))
        self.masks = [mask for masks in labels for mask in masks + [0] * (self.planes - len(masks))]

    def run(self, size: int, width: int) -> list[int] | None:
        root = self.requirements.of_cell(self.table.everyone, size, self.budget)
        beam: list[tuple[Any, list[int]]] = [(root, [])]
        while beam:
            for requirement, levels in beam:
                if requirement is MET:
                    return [self.points[slot] for slot in levels]
            beam = self._next_beam(beam, size, width)
        return None

    def _next_beam(
        self, beam: list[tuple[Requirement, list[int]]], size: int, width: int
    ) -> list[tuple[Requirement, list[int]]]:
        risks = np.array([self._risks(requirement) for requirement, _ in beam])
        for row, (_, levels) in enumerate(beam):
            risks[row, levels] = np.inf
        levels_left = size if self.depth is None else self.depth - len(beam[0][1]) - 1
        done: dict[int, Advanced] = defaultdict(dict)
        kept: list[tuple[Requirement, list[int]]] = []
        last_risk = -1.0
        for place in np.argsort(risks, axis=None).tolist():
            row, slot = divmod(place, len(self.points))
            if len(kept) == width or risks[row, slot] == np.inf:
                break
            if risks[row, slot] * SAME_RISK <= last_risk:  # most likely the same requirement, or its mirror image
                continue
            requirement, levels = beam[row]
            rest = self.requirements.advance(
                requirement, self.table.columns[self.points[slot]], levels_left, done[slot], self.budget
            )
            if rest is not None and rest is not requirement:
                kept.append((rest, [*levels, slot]))
                last_risk = risks[row, slot]
        return kept

    def _risks(self, requirement: Requirement) -> Risks:
        """The risk after each possible next point.

        Risks add up over parts that are all needed; of options, the least counts.
        """
        if requirement.estimate is None:
            if requirement.cell:
                requirement.estimate = self._risks_of_cell(requirement.cell, requirement.rank)
            else:
                options = [self._risks(other) for other in requirement.alternatives]
                if requirement.members:
                    options.append(
                        _sum_of_least(requirement.need, [self._risks(member) for member in requirement.members])
                    )
                requirement.estimate = reduce(np.minimum, options)
        return requirement.estimate

    def _risks_of_cell(self, cell: int, rank: int) -> Risks:
        """At each point the cell may branch into its two largest parts, or wait with its largest. The safer counts."""
        self.budget.tick()
        sizes = np.array([(cell & mask).bit_count() for mask in self.masks]).reshape(-1, self.planes)
        sizes.sort(axis=1)
        largest, second = sizes[:, -1], sizes[:, -2]
        return np.minimum(self._risk(largest, rank - 1) + self._risk(second, rank - 1), self._risk(largest, rank))

    def _risk(self, sizes: Any, rank: int) -> Risks:
        leaves = 1 << rank
        weight = 0 if rank <= self.requirements.free_rank else (leaves - 1) ** self.urgency
        return np.where(sizes >= leaves, weight * (leaves / np.maximum(sizes, leaves)) ** self.tightness, np.inf)


def _sum_of_least(count: int, risks: list[Risks]) -> Risks:
    return reduce(np.add, risks) if count == len(risks) else np.sort(risks, axis=0)[:count].sum(axis=0)
