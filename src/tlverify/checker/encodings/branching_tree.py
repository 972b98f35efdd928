"""The branching nodes of a tree with one point a level, and an order of their points that suits them all."""

from __future__ import annotations

from itertools import combinations, permutations

from ..core.formula import Formula
from ..core.table import Table
from ..witnesses.level_limits import LevelLimits
from .tree import TreeEncoder


class BranchingTreeEncoder(TreeEncoder):
    """A node waits through the points before its own, so only some of the concepts that reach it stay alive."""

    def __init__(self, formula: Formula, table: Table, limits: LevelLimits, size: int) -> None:
        super().__init__(formula, table, limits.offered(table), size)
        self.limits = limits
        self.slots = range(len(self.columns))

    def alive_at_root(self) -> int:
        return self.leaves_below(1)

    def keeps_everyone(self, node: int) -> bool:
        return self.leaves_below(node) == 1

    def encode(self) -> None:
        super().encode()
        used = self._mark_used()
        before = self._order_slots()
        for node in self.picks:
            earlier = self._mark_earlier(node, used, before)
            self._agree_on(node, earlier)

    def _mark_used(self) -> list[int]:
        used = [self.formula.new("used", slot) for slot in self.slots]
        for slot in self.slots:
            self.formula.define_or(used[slot], [picks[slot] for picks in self.picks.values()])
        if self.limits.depth is not None:
            self.formula.at_most(used, self.limits.depth)
        return used

    def _order_slots(self) -> dict[tuple[int, int], int]:
        """The literals "slot a stands before slot b": in the given order, or in any order without a cycle."""
        before = {}
        for a, b in combinations(self.slots, 2):
            before[a, b] = self.formula.new("before", a, b)
            before[b, a] = -before[a, b]
            if self.limits.sequence is not None:
                self.formula.add(before[a, b])
        if self.limits.sequence is None:
            for a, b, c in combinations(self.slots, 3):
                self.formula.add(before[a, b], before[b, c], before[c, a])
                self.formula.add(before[b, a], before[c, b], before[a, c])
        return before

    def _mark_earlier(self, node: int, used: list[int], before: dict[tuple[int, int], int]) -> list[int]:
        """The literals "this slot is in use and stands before the node's". Its parent's must."""
        picks = self.picks[node]
        earlier = [self.formula.new("earlier", node, slot) for slot in self.slots]
        for a, b in permutations(self.slots, 2):
            self.formula.add(-picks[b], -before[a, b], -used[a], earlier[a])
            if node > 1:
                self.formula.add(-self.picks[node // 2][a], -picks[b], before[a, b])
        return earlier

    def _agree_on(self, node: int, earlier: list[int]) -> None:
        """The concepts alive at the node give each earlier point one label."""
        for slot, column in enumerate(self.columns):
            fixed = [self.formula.new("fixed", node, slot, code) for code in range(len(column.labels))]
            self.formula.at_most(fixed, 1)
            for c, here in enumerate(self.alive[node]):
                self.formula.add(-here, -earlier[slot], fixed[column.code(c)])
