"""The tree that a witness stands for, and the part of it that a folded picture keeps."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ..tables import Table, label_key
from ..tables.tries import tree_among
from .figure import concept_of


@dataclass(eq=False, slots=True)
class Node:
    """A leaf has a concept. A node with neither a concept nor children stands for a subtree that is folded away."""

    point: int | None = None
    children: list[Node] = field(default_factory=list)
    concept: int | None = None
    leaves: int = 1
    code: int | None = None  # of the label on the edge from the parent, at the parent's point
    sign: str = ""  # in a loss tree, whether the concepts below give that label
    skipped: int = 0  # how many levels without a branching node this one stands for

    @property
    def branches(self) -> bool:
        return len({(child.code, child.sign) for child in self.children}) > 1


def levels_of(root: Node) -> Iterator[list[Node]]:
    level = [root]
    while level:
        yield level
        level = [child for node in level for child in node.children]


def tree_of(table: Table, witness: dict[str, Any], size: int, arity: int) -> Node:
    if witness["kind"] == "branching":
        sequence = [table.point(name) for name in witness["sequence"]]
        root = _from_trie(table, sequence, [table.concept(name) for name in witness["concepts"]], size, arity)
    else:
        root = _from_nested(table, witness["root"], table.everyone)
    for level in reversed(list(levels_of(root))):
        for node in level:
            node.leaves = sum(child.leaves for child in node.children) or 1
    return root


def _from_nested(table: Table, data: dict[str, Any], fitting: int) -> Node:
    if "point" not in data:
        return Node(concept=concept_of(table, data.get("concept"), fitting))
    x = table.point(data["point"])
    if "agree" in data:
        edges = [("= ", data["label"], data["agree"]), ("≠ ", data["label"], data["differ"])]
    else:
        edges = [("", child["label"], child) for child in data["children"]]
    node = Node(x)
    for sign, label, below in edges:
        agreeing = table.agreeing(x, label)
        child = _from_nested(table, below, fitting & (~agreeing if sign == "≠ " else agreeing))
        child.code, child.sign = table.columns[x].code_of[label_key(label)], sign
        node.children.append(child)
    return node


def _from_trie(table: Table, sequence: list[int], concepts: list[int], size: int, arity: int) -> Node:
    """The part of the concepts' trie in which every path branches exactly `size` times.

    At a level where a node does not branch, it is drawn with a single child.
    """
    _, leaves = tree_among(table, sequence, concepts, size, arity)
    root = Node()
    child_of: dict[tuple[Node, int], Node] = {}
    for concept in leaves:
        node = root
        for x in sequence:
            node.point, code = x, table.columns[x].code(concept)
            if (node, code) not in child_of:
                node.children.append(child_of.setdefault((node, code), Node(code=code)))
            node = child_of[node, code]
        node.concept = concept
    return root


def folded(root: Node, forks: int) -> Node:
    """A copy that keeps every path down to its first few forks, and the leftmost path down to its leaf."""
    top = replace(root)
    pending = [(top, 0, True)]
    for node, passed, leftmost in pending:
        if passed >= forks and not leftmost and node.leaves > 1:
            node.children = []
        node.children = [replace(child) for child in node.children]
        passed += len(node.children) > 1
        pending += [(child, passed, leftmost and not i) for i, child in enumerate(node.children)]
    return top


def skip_quiet_levels(root: Node) -> None:
    """Collapses each run of levels at which no node branches into one level, drawn with dotted edges."""
    for quiet, group in groupby(list(levels_of(root)), lambda level: all(len(node.children) < 2 for node in level)):
        run = [level for level in group if any(node.children for node in level)]
        for node in run[0] if quiet and len(run) > 1 else ():
            last, steps = node, 0
            while steps < len(run) and last.children:
                last, steps = last.children[0], steps + 1
            if steps:
                node.children, node.skipped = [last], len(run)
