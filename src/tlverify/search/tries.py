"""Reads witnesses off the trie of a sequence, and turns one dimension's witness into a larger dimension's."""

from __future__ import annotations

from collections.abc import Sequence

from ..checker.theorems import at_most
from ..tables import Table, renumber
from .questions import Found


def trie_witness(table: Table, sequence: Sequence[int], size: int, concepts: Sequence[int]) -> Found:
    """2^size of the concepts in leaf order, and the points at which they branch. Their rank must be at least `size`."""
    nodes: list[Sequence[int]] = [bytes(len(concepts))]  # for each level, each concept's node
    for x in sequence:
        if max(nodes[-1]) + 1 < len(concepts):
            nodes.append(renumber(list(zip(nodes[-1], map(table.columns[x].codes.__getitem__, concepts)))))
    best = {node: [i] for i, node in reversed(list(enumerate(nodes.pop())))}  # the leaves of each node's best subtree
    for level in reversed(nodes):
        children: dict[int, list[list[int]]] = {}
        for _, leaves in sorted(best.items()):
            children.setdefault(level[leaves[0]], []).append(leaves)
        best = {}
        for node, subtrees in children.items():
            first, *others = sorted(subtrees, key=len, reverse=True)
            best[node] = first + others[0] if others and len(others[0]) == len(first) else first
    chosen = [concepts[i] for i in best[0][: 1 << size]]
    branching = set(_node_points(table, sequence, chosen))
    return Found(size, [x for x in dict.fromkeys(sequence) if x in branching], chosen)


def representatives(table: Table, points: Sequence[int]) -> list[int]:
    """The first and the last concept of each pattern on the points: enough for one more branching below it."""
    patterns = list(zip(*(table.columns[x].codes for x in points))) or [()] * table.size
    last, first = dict(zip(patterns, range(table.size))), dict(zip(reversed(patterns), reversed(range(table.size))))
    return sorted({*first.values(), *last.values()})


def _node_points(table: Table, sequence: Sequence[int], leaves: list[int]) -> list[int]:
    """In heap order, the first point at which the two halves below each node differ."""
    points, span = [], len(leaves)
    while span > 1:
        for a, b in zip(leaves[::span], leaves[span // 2 :: span]):
            points.append(next(x for x in sequence if table.columns[x].code(a) != table.columns[x].code(b)))
        span //= 2
    return points


def lift(table: Table, source: str, target: str, found: Found) -> Found | None:
    """The target's witness of the same size, where source <= target has a proof that merely rearranges it."""
    size, points, concepts = found
    if not at_most(source, target, table.binary) or target == "NT":
        return None
    if source in ("L", "SG"):
        return found
    if target in ("VC", "N", "DS", "G"):
        if not table.binary:
            return found if source == "N" else None
        by_pattern = {tuple(table.columns[x].code(c) for x in points): c for c in concepts}
        return Found(size, points, [by_pattern[pattern] for pattern in sorted(by_pattern)])
    if source == "G" and not table.binary:
        return Found(size, [x for level, x in enumerate(points) for _ in range(1 << level)], concepts)
    trie = trie_witness(table, points, size, concepts)
    return trie if target in ("D", "B") else Found(size, _node_points(table, points, trie.concepts), trie.concepts)
