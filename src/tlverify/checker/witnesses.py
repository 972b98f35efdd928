"""Lower bounds: reads a witness against the definition and returns the size that it proves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from .core.base import Rejected, array, brief, fields, kind_of, require
from .core.column import label_key
from .core.table import Table
from .theorems import Measure

KINDS = {
    "VC": ("cube",), "N": ("cube",), "DS": ("pseudo-cube",), "G": ("graph-cube",), "D": ("tree",),
    "B": ("branching", "tree"), "L": ("tree",), "SG": ("loss-tree",), "NT": ("chain",),
}  # fmt: skip
MAX_TREE_DEPTH = 200


def witness_size(table: Table, measure: Measure, witness: Any) -> int:
    kind, allowed = kind_of(witness), KINDS[measure.dimension]
    require(kind in allowed, f"a witness for {measure.dimension} has the kind {allowed[0]!r}, not {brief(kind)}")
    if kind == "pseudo-cube":
        return _pseudo_cube(table, witness)
    if kind in ("cube", "graph-cube", "chain"):
        return _patterns(table, witness, kind)
    if kind == "branching":
        fields(witness, "the witness", ["kind", "sequence", "concepts"])
        levels = [table.point(name) for name in array(witness["sequence"], "the sequence")]
        size = rank(table, [table.concept(name) for name in array(witness["concepts"], "concepts")], levels)
    else:
        tree = _Tree(table, measure.dimension)
        size = tree.branchings(fields(witness, "the witness", ["kind", "root"])["root"], table.everyone, [])
        levels = list(tree.levels.values())
    if measure.depth is not None:
        require(len(levels) <= measure.depth, f"the witness has {len(levels)} levels, more than {measure.depth}")
    if measure.sequence is not None:
        ahead = iter(measure.sequence)
        require(all(x in ahead for x in levels), "the levels of the witness are not a subsequence of the sequence")
    return size


def rank(table: Table, concepts: Sequence[int], sequence: Sequence[int]) -> int:
    """b(concepts, sequence): the rank of the trie of their patterns, folded from the last level up."""
    require(concepts, "the witness names no concept")
    columns = [table.columns[x] for x in dict.fromkeys(sequence)]  # a repeated point splits nothing
    ranks = {tuple(column.code(c) for column in columns): 0 for c in concepts}
    for _ in columns:
        children: dict[tuple[int, ...], list[int]] = {}
        for pattern, value in ranks.items():
            children.setdefault(pattern[:-1], []).append(value)
        ranks = {above: max(values) + (values.count(max(values)) > 1) for above, values in children.items()}
    return ranks[()]


def _patterns(table: Table, witness: Any, kind: str) -> int:
    """Cubes and chains: each point offers two choices, and certain patterns of choices must occur."""
    fields(witness, "the witness", ["kind", "points", "labels"], ["concepts"])
    points = [table.point(name) for name in array(witness["points"], "points")]
    size = len(points)
    require(len(set(points)) == size, "the witness repeats a point")
    require(kind == "chain" or size < 64, "the class has too few concepts for so many points")
    choices = []
    for x, entry in zip(points, array(witness["labels"], "labels (one entry a point)", size)):
        if kind == "graph-cube":
            agree = table.agreeing(x, entry)
            choices.append([(agree, f"={brief(entry)}"), (table.everyone ^ agree, f"≠{brief(entry)}")])
        else:
            f, g = array(entry, "a pair of labels", 2)
            require(label_key(f) != label_key(g), f"the two labels at {brief(table.points[x])} are equal")
            choices.append([(table.agreeing(x, label), f"={brief(label)}") for label in (f, g)])
    count = size + 1 if kind == "chain" else 1 << size
    named = array(witness["concepts"], "concepts (one a pattern)", count) if "concepts" in witness else None
    for i in range(count):
        sides = [int(j >= i) if kind == "chain" else i >> (size - 1 - j) & 1 for j in range(size)]
        fitting = table.everyone if named is None else 1 << table.concept(named[i])
        for choice, side in zip(choices, sides):
            fitting &= choice[side][0]
        if not fitting:
            pattern = ", ".join(brief(table.points[x]) + choice[s][1] for x, choice, s in zip(points, choices, sides))
            raise Rejected(f"{'no concept has' if named is None else brief(named[i]) + ' lacks'} the pattern {pattern}")
    return size


def _pseudo_cube(table: Table, witness: Any) -> int:
    fields(witness, "the witness", ["kind", "points", "concepts"])
    points = [table.point(name) for name in array(witness["points"], "points")]
    require(array(witness["concepts"], "concepts"), "the witness names no concept")
    require(len(points) < 64, "the class has too few concepts for so many points")
    patterns = {tuple(table.columns[x].code(table.concept(name)) for x in points): name for name in witness["concepts"]}
    for i, x in enumerate(points):
        lines = Counter(pattern[:i] + pattern[i + 1 :] for pattern in patterns)
        for pattern, name in patterns.items():
            if lines[pattern[:i] + pattern[i + 1 :]] < 2:
                raise Rejected(f"{brief(name)} has no neighbour that differs from it at {brief(table.points[x])} alone")
    return len(points)


class _Tree:
    """A complete binary tree, each of whose paths must agree with some concept."""

    def __init__(self, table: Table, dimension: str) -> None:
        self.table, self.dimension = table, dimension
        self.levels: dict[int, int] = {}
        self.depth: int | None = None

    def branchings(self, node: Any, fitting: int, path: list[tuple[str, str, Any]]) -> int:
        """The fewest branching nodes on a path down from `node`."""
        edge = ["label"] if path and self.dimension != "SG" else []
        self.demand(fitting, path, "no concept agrees with this path")
        self.demand(len(path) <= MAX_TREE_DEPTH, path, "the tree is too deep; use the compact 'branching' form")
        if not (isinstance(node, dict) and "point" in node):
            if "concept" in fields(node, "a leaf", edge, ["concept"]):
                named = self.table.concept(node["concept"])
                self.demand(fitting >> named & 1, path, f"{brief(node['concept'])} does not agree with this path")
            self.depth = len(path) if self.depth is None else self.depth
            self.demand(len(path) == self.depth, path, f"a leaf is here, but the first leaf is at depth {self.depth}")
            return 0
        name, x = node["point"], self.table.point(node["point"])
        if self.dimension == "SG":
            label = fields(node, "a node", ["point", "label", "agree", "differ"])["label"]
            agree = fitting & self.table.agreeing(x, label)
            return 1 + min(
                self.branchings(node["agree"], agree, [*path, (name, "=", label)]),
                self.branchings(node["differ"], fitting ^ agree, [*path, (name, "≠", label)]),
            )
        if self.dimension != "L":
            self.demand(self.levels.setdefault(len(path), x) == x, path, "this level already has another point")
        children = array(fields(node, "a node", [*edge, "point", "children"])["children"], "a node's children", 2)
        labels = [fields(child, "a child", ["label"], ["point", "children", "concept"])["label"] for child in children]
        branches = label_key(labels[0]) != label_key(labels[1])
        self.demand(branches or self.dimension == "B", path, "both edges carry the same label")
        return branches + min(
            self.branchings(child, fitting & self.table.agreeing(x, label), [*path, (name, "=", label)])
            for child, label in zip(children, labels)
        )

    @staticmethod
    def demand(condition: object, path: list[tuple[str, str, Any]], problem: str) -> None:
        if not condition:
            steps = ", ".join(f"{brief(name)}{sign}{brief(label)}" for name, sign, label in path)
            raise Rejected(f"after {steps}: {problem}" if path else f"at the root: {problem}")
