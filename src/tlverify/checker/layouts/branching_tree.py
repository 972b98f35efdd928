"""The branching nodes of a tree with one point a level. The columns are the sequence, and each node picks its place."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.base import array, integer, require
from .agreements import Agreements
from .layout import Block, Demand, Layout, Reordering, Split, agreement, exchange, separation, tree_nodes


class BranchingLayout(Layout):
    further_keys = ("levels",)

    def concepts(self, size: int) -> int:
        return 1 << size

    def points(self, size: int) -> int:
        return (1 << size) - 1

    def state(self, table: Agreements, block: Block) -> None:
        for number, node in enumerate(tree_nodes(block.size)):
            here = [table.formula.new("branches", number, x) for x in block.columns]
            later = [table.formula.new("branches later", number, x) for x in block.columns]
            table.add(*here)
            for place, x in enumerate(block.columns):
                for a, b, same in separation(node, block.rows):
                    table.add(-here[place], table.literal(x, a, b, same))
                for a, b, same in _waiting(node, block.rows):
                    table.add(-later[place], table.literal(x, a, b, same))
                if place > 0:
                    table.add(-here[place], later[place - 1])
                    table.add(-later[place], later[place - 1])

    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        for left, right in tree_nodes(size):
            yield exchange(rows, left, right), range(self.points(size))

    def demands(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[Demand]:
        """The nodes above the last have levels. A last node only needs its two concepts to differ somewhere."""
        nodes = tree_nodes(size)
        levels = [integer(level, "a level") for level in array(witness["levels"], "levels", len(nodes) // 2)]
        parent_levels = [levels[(i - 1) // 2] if i > 0 else -1 for i in range(len(levels))]
        require(all(map(operator.lt, parent_levels, levels)), "a node's level is not below its parent's")
        demands = []
        for now in sorted(set(levels)):
            demand = []
            for node, parent_level, level in zip(nodes, parent_levels, levels):
                if level == now:
                    demand += separation(node, concepts)
                elif parent_level < now < level:
                    demand += _waiting(node, concepts)
            demands.append(demand)
        return demands + [separation(node, concepts) for node in nodes[len(levels) :]]


def _waiting(node: Split, concepts: Sequence[int]) -> Demand:
    """Before a node branches, all the leaves below it agree."""
    return agreement([concepts[leaf] for side in node for leaf in side])
