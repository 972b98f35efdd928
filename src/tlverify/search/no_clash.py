"""A local search for a teacher with no clash. It often finds one where the formula is too large to solve quickly."""

from __future__ import annotations

from random import Random

from ..checker.witnesses.teachers import agreeing_at
from ..runtime.budget import Tick, ticking
from ..tables import Table, members
from .teaching import Sets

STEPS_A_CONCEPT = 100
NOISE = 0.02  # the share of steps that take any point that parts a clashing pair
UPHILL = 0.1  # how often a swap is made that adds clashes


class ClashRepair:
    """Local search, in the manner of WalkSAT, for a teacher in which no two concepts clash.

    It gives each concept `size` random points, and then swaps one point at a time. It often succeeds where the formula
    is too large to solve quickly, but it proves nothing by failing.
    """

    def __init__(self, table: Table, size: int, tick: Tick) -> None:
        self.table, self.points, self.random = table, table.essential, Random(size)
        self.sets: Sets = {}
        self.holders = dict.fromkeys(self.points, 0)  # for each point, the concepts that have it
        for c in ticking(range(table.size), tick):
            self.sets[c] = self.random.sample(self.points, size)
            for x in self.sets[c]:
                self.holders[x] |= 1 << c
        self.suspects = list(range(table.size))  # they include one of every pair that clashes
        self.steps_left = STEPS_A_CONCEPT * table.size

    def run(self, tick: Tick) -> Sets | None:
        """The teacher, or None once the steps are used up.

        After OutOfTime, another call goes on from where it stopped.
        """
        while self.suspects and self.steps_left:
            tick()
            self.steps_left -= 1
            c = self.suspects.pop(self.random.randrange(len(self.suspects)))
            if clashing := self._repair(c):
                self.suspects += {c, *members(clashing)}.difference(self.suspects)
        return None if self.suspects else {c: sorted(points) for c, points in self.sets.items()}

    def _repair(self, c: int) -> int:
        """If c clashes, makes its best swap. Returns the concepts with which it still clashes."""
        agreeing = {x: agreeing_at(self.table, c, x) for x in self.points}
        rivals = self.table.everyone ^ 1 << c  # those whose own points do not part them from c
        for x, holding in self.holders.items():
            rivals &= agreeing[x] | ~holding
        own = self.sets[c]
        clashing = _within(rivals, [agreeing[x] for x in own])
        if not clashing:
            return 0
        parting = [x for x in self.points if clashing & ~agreeing[x]]
        if self.random.random() < NOISE:
            parting = [self.random.choice(parting)]
        without = {old: _within(rivals, [agreeing[x] for x in own if x != old]) for old in own}
        swaps = {(old, new): (without[old] & agreeing[new]).bit_count() for old in own for new in parting}
        fewest = min(swaps.values())
        if fewest > clashing.bit_count() and self.random.random() > UPHILL:
            return clashing
        old, new = self.random.choice([swap for swap, count in swaps.items() if count == fewest])
        own[own.index(old)] = new
        self.holders[old] ^= 1 << c
        self.holders[new] ^= 1 << c
        return without[old] & agreeing[new]


def _within(concepts: int, others: list[int]) -> int:
    for other in others:
        concepts &= other
    return concepts
