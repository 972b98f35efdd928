"""Reads the best tree off a trie."""

from __future__ import annotations

from collections.abc import Sequence

from ..checker.core.base import never_stop
from ..checker.witnesses.trees import TrieNode as TrieNode
from ..checker.witnesses.trees import trie_of as trie_of
from . import Table


def best_tree(root: TrieNode, sequence: Sequence[int], size: int, ways: int = 2) -> tuple[list[int], list[int]]:
    """For a trie of at least this rank: the points at which a tree of that size branches, and its leaves in order."""
    nodes, levels = [root], set()
    for rank in reversed(range(size)):
        below = []
        for node in nodes:
            while len(able := [child for child in node.children.values() if child.rank >= rank]) < ways:
                node = max(able, key=lambda child: child.rank)
            levels.add(node.level)
            below += able[:ways]
        nodes = below
    return [sequence[level] for level in sorted(levels)], [node.concept for node in nodes]


def tree_among(
    table: Table, sequence: Sequence[int], concepts: Sequence[int], size: int, ways: int = 2
) -> tuple[list[int], list[int]]:
    """The same, for the trie of these concepts."""
    return best_tree(trie_of(table, sequence, concepts, never_stop, ways), sequence, size, ways)


def representatives(table: Table, points: Sequence[int]) -> list[int]:
    """The first and the last concept of each pattern on the points: enough for one more branching below it."""
    patterns = list(zip(*(table.columns[x].codes for x in points))) or [()] * table.size
    last = dict(zip(patterns, range(table.size)))
    first = dict(zip(reversed(patterns), reversed(range(table.size))))
    return sorted({*first.values(), *last.values()})


def parting_points(table: Table, leaves: Sequence[int]) -> list[int]:
    """For each pair of leaves, a point at which they differ."""
    columns, pairs = table.columns, zip(leaves[::2], leaves[1::2])
    return [next(x for x in table.essential if columns[x].code(a) != columns[x].code(b)) for a, b in pairs]
