"""The branching nodes of a tree with one point a level, and an order of their points that suits them all."""

from __future__ import annotations

from itertools import combinations, permutations

from ...core.formula import Formula
from ...core.table import Table
from .trees import NodeTree, edges_above


class OrderedTree(NodeTree):
    """The concepts below a node agree on every point that is in use and stands before the node's own."""

    def __init__(self, formula: Formula, table: Table, size: int, depth: int | None) -> None:
        super().__init__(formula, table, table.essential, size)
        self.depth, self.slots = depth, range(len(table.essential))

    @property
    def levels(self) -> int:
        """Under a depth, the points of the last level count too."""
        return super().levels if self.depth is None else self.size

    def encode(self) -> None:
        super().encode()
        used = [self.formula.new("used", slot) for slot in self.slots]
        for slot in self.slots:
            self.formula.define_or(used[slot], [picks[slot] for picks in self.picks.values()])
        if self.depth is not None:
            self.formula.at_most(used, self.depth)
        before = self._order_slots()
        for node in range(2, 1 << self.levels):
            for slot, earlier in enumerate(self._mark_earlier(node, used, before)):
                self._agree_on(node, slot, earlier)

    def _order_slots(self) -> dict[tuple[int, int], int]:
        """The literals "slot a stands before slot b". There is no cycle, and the root's point is the first."""
        before = {}
        for a, b in combinations(self.slots, 2):
            before[a, b] = self.formula.new("before", a, b)
            before[b, a] = -before[a, b]
        for a, b, c in combinations(self.slots, 3):
            self.formula.add(before[a, b], before[b, c], before[c, a])
            self.formula.add(before[b, a], before[c, b], before[a, c])
        for a, b in permutations(self.slots, 2):
            self.formula.add(-self.picks[1][a], before[a, b])
        return before

    def _mark_earlier(self, node: int, used: list[int], before: dict[tuple[int, int], int]) -> list[int]:
        """The literals "this slot is in use and stands before the node's". Its parent's must."""
        picks = self.picks[node]
        earlier = [self.formula.new("earlier", node, slot) for slot in self.slots]
        for a, b in permutations(self.slots, 2):
            self.formula.add(-picks[b], -before[a, b], -used[a], earlier[a])
            self.formula.add(-self.picks[node // 2][a], -picks[b], before[a, b])
        return earlier

    def _agree_on(self, node: int, slot: int, earlier: int) -> None:
        """One label is fixed for the concepts below the node exactly when the slot is an earlier one."""
        least = self.leaves_below(node)
        fixed = self.chooser.labels_at(slot, least, "fixed", node)
        self.formula.define_or(earlier, [option.variable for option in fixed])
        for c, here in enumerate(self.alive[node]):
            self.formula.add(-here, -earlier, *(option.variable for option in fixed if option.concepts >> c & 1))
        for edge in edges_above(node):
            self.chooser.overlap([fixed], self.labels[edge], least, distinct_points=False)
        for edge in (2 * node, 2 * node + 1) if node < 4 else ():
            self.chooser.overlap([fixed, self.labels[node]], self.labels[edge], least // 2, distinct_points=False)
