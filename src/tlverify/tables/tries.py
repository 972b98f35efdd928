"""Extracts a complete tree from the trie of some concepts on a sequence of points.

The trie has a level for each point, and a path for each pattern of labels. The *rank* of a node is the depth of the
deepest complete tree below it, where a path may pass through a level without branching.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..checker.core.base import never_stop
from ..checker.witnesses.trees import TrieNode as TrieNode
from ..checker.witnesses.trees import trie_of as trie_of
from . import Table


def best_tree(root: TrieNode, sequence: Sequence[int], size: int, arity: int = 2) -> tuple[list[int], list[int]]:
    """The points at which a complete tree of depth `size` branches, and the concepts at its leaves, in order.

    The root must have at least that rank. Each inner node of the tree has `arity` children.
    """
    nodes, levels = [root], set()
    for rank in reversed(range(size)):
        below = []
        for node in nodes:
            while len(able := [child for child in node.children.values() if child.rank >= rank]) < arity:
                node = max(able, key=lambda child: child.rank)
            levels.add(node.level)
            below += able[:arity]
        nodes = below
    return [sequence[level] for level in sorted(levels)], [node.concept for node in nodes]


def tree_among(
    table: Table, sequence: Sequence[int], concepts: Sequence[int], size: int, arity: int = 2
) -> tuple[list[int], list[int]]:
    """Builds the trie of these concepts on the sequence, and returns its `best_tree`."""
    return best_tree(trie_of(table, sequence, concepts, never_stop, arity), sequence, size, arity)


def representatives(table: Table, points: Sequence[int]) -> list[int]:
    """The first and the last concept with each pattern on the points.

    Two for each pattern are enough for a tree that branches once more below these points.
    """
    patterns = list(zip(*(table.columns[x].codes for x in points))) or [()] * table.size
    last = dict(zip(patterns, range(table.size)))
    first = dict(zip(reversed(patterns), reversed(range(table.size))))
    return sorted({*first.values(), *last.values()})


def parting_points(table: Table, leaves: Sequence[int]) -> list[int]:
    """For the first two leaves, the next two, and so on, a point at which the two concepts differ."""
    columns, pairs = table.columns, zip(leaves[::2], leaves[1::2])
    return [next(x for x in table.essential if columns[x].code(a) != columns[x].code(b)) for a, b in pairs]
