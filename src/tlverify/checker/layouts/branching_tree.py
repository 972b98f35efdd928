"""The branching nodes of a tree with one point a level. The columns are the sequence, and each node picks its place."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.base import array, integer, require
from .agreements import Agreements
from .layout import (
    Block,
    Demand,
    Layout,
    Reordering,
    Split,
    agreement,
    leaf_count,
    node_count,
    separation,
    side_exchanges,
    tree_nodes,
)


class BranchingTemplate(Layout):
    further_keys = ("levels",)

    def __init__(self, ways: int = 2) -> None:
        self.ways = ways

    def concepts(self, size: int) -> int:
        return leaf_count(size, self.ways)

    def points(self, size: int) -> int:
        return node_count(size, self.ways)

    def state(self, table: Agreements, block: Block) -> None:
        for number, node in enumerate(tree_nodes(block.size, self.ways)):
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
        for images in side_exchanges(rows, tree_nodes(size, self.ways)):
            yield images, range(self.points(size))

    def demands(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[Demand]:
        """Each node has a level, but for a last node with two concepts, which only need to differ somewhere."""
        nodes = tree_nodes(size, self.ways)
        # Two concepts branch where they first differ. Three may part in two steps, and never branch.
        placed = len(nodes) // 2 if self.ways == 2 else len(nodes)
        levels = [integer(level, "a level") for level in array(witness["levels"], "levels", placed)]
        parent_levels = [levels[(i - 1) // self.ways] if i > 0 else -1 for i in range(len(levels))]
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
