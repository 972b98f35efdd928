"""The trie of some concepts' patterns on a sequence of points, and its rank, which is b(concepts, sequence)."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.base import Tick
from ..core.table import Table


class TrieNode:
    """Concepts that agree so far. They go on agreeing until `level`, where `children` parts them by label code."""

    __slots__ = ("children", "concept", "level", "rank")

    def __init__(self, concept: int) -> None:
        self.concept = concept  # the first of them
        self.level = -1  # a position in the sequence; a leaf has none
        self.children: dict[int, TrieNode] = {}
        self.rank = 0


def trie_of(table: Table, sequence: Sequence[int], concepts: Sequence[int], tick: Tick, ways: int = 2) -> TrieNode:
    """The root. A node gains a rank from so many children as there are `ways`.

    A node with one child has the rank of that child, so only the nodes that have more are made.
    """
    first_level: dict[int, int] = {}  # a repeated point splits nothing
    for level, x in enumerate(sequence):
        first_level.setdefault(x, level)
    root = TrieNode(concepts[0])
    unsplit = [(root, concepts)]
    branching = []  # each stands before its children
    for x, level in first_level.items():
        still_unsplit: list[tuple[TrieNode, Sequence[int]]] = []
        for node, members in unsplit:
            tick()
            groups = _by_code(table.columns[x].codes, members)
            if len(groups) == 1:
                still_unsplit.append((node, members))
                continue
            node.level = level
            node.children = {code: TrieNode(group[0]) for code, group in groups.items()}
            branching.append(node)
            still_unsplit += [(node.children[code], group) for code, group in groups.items() if len(group) > 1]
        unsplit = still_unsplit
    for node in reversed(branching):
        ranks = sorted((child.rank for child in node.children.values()), reverse=True)
        node.rank = max(ranks[0], ranks[ways - 1] + 1) if len(ranks) >= ways else ranks[0]
    return root


def _by_code(codes: Sequence[int], concepts: Sequence[int]) -> dict[int, list[int]]:
    groups: dict[int, list[int]] = {}
    for concept in concepts:
        groups.setdefault(codes[concept], []).append(concept)
    return groups
