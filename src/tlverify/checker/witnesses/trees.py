"""Reads the witnesses that are mistake trees: complete trees, each of whose paths agrees with some concept.

A tree with one point a level may be restricted in its depth, or to a subsequence of some points. It may also be given
in a compact form, as the points of its levels and some concepts. Its size is then the rank of their trie.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..core.base import Rejected, Tick, array, brief, fields, integer, require
from ..core.column import label_key
from ..core.definition import Definition, Reduction
from ..core.table import Table

MAX_TREE_DEPTH = 200

Steps = list[tuple[str, str, Any]]  # the way from the root to a node: a point's name, "=" or "≠", and a label


def read_depth(table: Table, value: Any) -> int:
    return integer(value, "the depth")


def read_sequence(table: Table, names: Any) -> tuple[int, ...]:
    return tuple(table.point(name) for name in array(names, "the sequence"))


class LevelLimits(NamedTuple):
    depth: int | None = None
    sequence: tuple[int, ...] | None = None

    @staticmethod
    def of(measure: Definition) -> LevelLimits:
        if "sequence" not in measure.arguments:  # then only the essential points are offered
            measure.require_ignored(Reduction.TWINS, use="a tree on the essential points")
        return LevelLimits(**measure.arguments)

    @property
    def unrestricted(self) -> bool:
        return self.depth is None and self.sequence is None

    def offered(self, table: Table) -> Sequence[int]:
        """The points that a level may have."""
        return table.essential if self.sequence is None else self.sequence

    def cap(self, bound: int) -> int:
        """A path branches at most once a level, and at most once a point."""
        if self.depth is not None:
            bound = min(bound, self.depth)
        if self.sequence is not None:
            bound = min(bound, len(set(self.sequence)))
        return bound

    def ahead_of(self, levels: Iterable[int]) -> Sequence[int] | None:
        """What is left of the sequence once each level has taken its earliest place; None if they do not all fit."""
        sequence, start = self.sequence or (), 0
        for x in levels:
            try:
                start = sequence.index(x, start) + 1
            except ValueError:
                return None
        return sequence[start:]

    def require_kept(self, levels: Sequence[int]) -> None:
        if self.depth is not None:
            require(len(levels) <= self.depth, f"the witness has {len(levels)} levels, more than {self.depth}")
        if self.sequence is not None:
            fitting = self.ahead_of(levels) is not None
            require(fitting, "the levels of the witness are not a subsequence of the sequence")

    def in_words(self, table: Table) -> str:
        words = "" if self.depth is None else f" at depth {self.depth}"
        if self.sequence is not None:
            words += f" on the sequence {[table.points[x] for x in self.sequence]}"
        return words


class _CompleteTreeReader(ABC):
    def __init__(self, table: Table, tick: Tick) -> None:
        self.table, self.tick = table, tick
        self._leaf_depth: int | None = None

    def read(self, witness: Any) -> int:
        """The fewest branching nodes on a path from the root to a leaf."""
        root = fields(witness, "the witness", ["kind", "root"])["root"]
        return self._subtree(root, self.table.everyone, [], [])

    def _subtree(self, node: Any, fitting: int, path: Steps, edge_keys: list[str]) -> int:
        """`fitting` holds the concepts that agree with the path. `edge_keys` are the keys that its last edge adds."""
        self.tick()
        if not fitting:
            raise _rejected(path, "no concept agrees with this path")
        if len(path) > MAX_TREE_DEPTH:
            raise _rejected(path, "the tree is too deep; use the compact 'branching' form")
        if isinstance(node, dict) and "point" in node:
            return self._inner_node(node, fitting, path, edge_keys)
        if "concept" in fields(node, "a leaf", edge_keys, ["concept"]):
            concept = self.table.concept(node["concept"])
            if not fitting >> concept & 1:
                raise _rejected(path, f"{brief(node['concept'])} does not agree with this path")
        if self._leaf_depth is None:
            self._leaf_depth = len(path)
        if len(path) != self._leaf_depth:
            raise _rejected(path, f"a leaf is here, but the first leaf is at depth {self._leaf_depth}")
        return 0

    @abstractmethod
    def _inner_node(self, node: dict[str, Any], fitting: int, path: Steps, edge_keys: list[str]) -> int:
        """The fewest branching nodes on a path down from this one."""


class TreeReader(_CompleteTreeReader):
    """A node has a point, and each of its edges a label. It branches if those all differ."""

    def __init__(
        self, table: Table, tick: Tick, *, one_point_a_level: bool, every_node_branches: bool, ways: int = 2
    ) -> None:
        super().__init__(table, tick)
        self.ways = ways
        self.one_point_a_level, self.every_node_branches = one_point_a_level, every_node_branches
        self.levels: list[int] = []  # the point of the first node of each level

    def _inner_node(self, node: dict[str, Any], fitting: int, path: Steps, edge_keys: list[str]) -> int:
        x = self.table.point(node["point"])
        if len(path) == len(self.levels):
            self.levels.append(x)
        if self.one_point_a_level and self.levels[len(path)] != x:
            raise _rejected(path, "this level already has another point")
        fields(node, "a node", [*edge_keys, "point", "children"])
        children = array(node["children"], "a node's children", self.ways)
        labels = [fields(child, "a child", ["label"], ["point", "children", "concept"])["label"] for child in children]
        branches = len(set(map(label_key, labels))) == self.ways
        if self.every_node_branches and not branches:
            raise _rejected(path, f"{'both' if self.ways == 2 else 'two'} edges carry the same label")
        below = []
        for child, label in zip(children, labels):
            agreeing = fitting & self.table.agreeing(x, label)
            below.append(self._subtree(child, agreeing, [*path, (node["point"], "=", label)], ["label"]))
        return min(below) + (1 if branches else 0)


class LossTreeReader(_CompleteTreeReader):
    """A node has a point and a label. One subtree is for the concepts that give that label, and one for the others."""

    def _inner_node(self, node: dict[str, Any], fitting: int, path: Steps, edge_keys: list[str]) -> int:
        fields(node, "a node", ["point", "label", "agree", "differ"])
        name, label = node["point"], node["label"]
        agreeing = fitting & self.table.agreeing(self.table.point(name), label)
        return 1 + min(
            self._subtree(node["agree"], agreeing, [*path, (name, "=", label)], []),
            self._subtree(node["differ"], fitting ^ agreeing, [*path, (name, "≠", label)], []),
        )


def _rejected(path: Steps, problem: str) -> Rejected:
    steps = ", ".join(f"{brief(name)}{sign}{brief(label)}" for name, sign, label in path)
    return Rejected(f"after {steps}: {problem}" if path else f"at the root: {problem}")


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


def branching_size(table: Table, witness: Any, tick: Tick, ways: int = 2) -> tuple[int, Sequence[int]]:
    """The fewest branching nodes on a path, and the points of the levels.

    The compact form gives only the levels and some concepts. The best tree in them has the rank of their trie.
    """
    if witness["kind"] == "tree":
        tree = TreeReader(table, tick, one_point_a_level=True, every_node_branches=False, ways=ways)
        return tree.read(witness), tree.levels
    fields(witness, "the witness", ["kind", "sequence", "concepts"])
    levels = read_sequence(table, witness["sequence"])
    concepts = [table.concept(name) for name in array(witness["concepts"], "concepts")]
    require(concepts, "the witness names no concept")
    table.require_labelled(concepts, levels)
    return trie_of(table, levels, concepts, tick, ways).rank, levels
