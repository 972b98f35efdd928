"""Complete trees, each of whose paths must agree with some concept."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from ..core.base import Rejected, Tick, array, brief, fields
from ..core.column import label_key
from ..core.table import Table

MAX_TREE_DEPTH = 200

Steps = list[tuple[str, str, Any]]  # the way from the root to a node: a point's name, "=" or "≠", and a label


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
        _demand(fitting, path, "no concept agrees with this path")
        _demand(len(path) <= MAX_TREE_DEPTH, path, "the tree is too deep; use the compact 'branching' form")
        if isinstance(node, dict) and "point" in node:
            return self._inner_node(node, fitting, path, edge_keys)
        if "concept" in fields(node, "a leaf", edge_keys, ["concept"]):
            concept = self.table.concept(node["concept"])
            if not fitting >> concept & 1:
                _demand(False, path, f"{brief(node['concept'])} does not agree with this path")
        if self._leaf_depth is None:
            self._leaf_depth = len(path)
        _demand(
            len(path) == self._leaf_depth, path, f"a leaf is here, but the first leaf is at depth {self._leaf_depth}"
        )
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
        if self.one_point_a_level:
            _demand(self.levels[len(path)] == x, path, "this level already has another point")
        fields(node, "a node", [*edge_keys, "point", "children"])
        children = array(node["children"], "a node's children", self.ways)
        labels = [fields(child, "a child", ["label"], ["point", "children", "concept"])["label"] for child in children]
        branches = len(set(map(label_key, labels))) == self.ways
        if self.every_node_branches:
            _demand(branches, path, f"{'both' if self.ways == 2 else 'two'} edges carry the same label")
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


def _demand(condition: object, path: Steps, problem: str) -> None:
    if not condition:
        steps = ", ".join(f"{brief(name)}{sign}{brief(label)}" for name, sign, label in path)
        raise Rejected(f"after {steps}: {problem}" if path else f"at the root: {problem}")
