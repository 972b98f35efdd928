"""Draws a tree, with points at its nodes or beside its levels, labels on its edges and concepts at its leaves.

The witness is first turned into `Node`s, which are folded until the picture fits, and only then given positions.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ..model.phrases import counted
from ..tables import Table, label_key
from ..tables.tries import tree_among
from .escapes import dot
from .figure import Names, concept_of, require_drawable
from .scene import (
    BAND,
    BLUE,
    INK,
    MAX_WIDTH,
    MUTED,
    ORANGE,
    PALE_BLUE,
    PAPER,
    RULE,
    SMALL_SIZE,
    Line,
    Rectangle,
    Shape,
    Text,
    disc,
    extent_of,
    text_width,
)

MAX_FORKS, MAX_LEVELS = 5, 16
NODE_HEIGHT, LABEL_HEIGHT, STUB, GAP = 22, 17, 5, 10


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


class TreeFigure:
    def __init__(
        self,
        table: Table,
        witness: dict[str, Any],
        size: int,
        fold: bool,
        note: str,
        by_level: bool = False,
        marks_branching: bool = False,
        ways: int = 2,
    ) -> None:
        """With `by_level` the points stand beside the levels. `note` is the first sentence of the caption."""
        self.note, self.by_level, self.marks_branching = note, by_level, marks_branching
        self.root = whole = tree_of(table, witness, size, ways)
        if not fold:
            require_drawable(sum(map(len, levels_of(whole))), "nodes")
        for forks in range(MAX_FORKS, 0, -1) if fold else ():
            self.root = folded(whole, forks)
            if len(list(levels_of(self.root))) > MAX_LEVELS + 1:
                skip_quiet_levels(self.root)
            left, _, right, _ = extent_of(self.shapes(Names(table)))
            if right - left <= MAX_WIDTH:
                break

    def notes(self, names: Names) -> str:
        nodes = [node for level in levels_of(self.root) for node in level]
        notes = [self.note]
        if any(node.children and not node.branches for node in nodes):
            notes.append("A hollow node has one label on all its edges, which still binds the concepts below it.")
        notes.append("A leaf's concept agrees with every edge on its path.")
        if any(_is_folded(node) for node in nodes):
            notes.append("A triangle is a subtree folded away.")
        if any(node.skipped for node in nodes):
            notes.append("A dotted edge skips levels at which no node shown branches.")
        return " ".join(notes)

    def _text(self, node: Node, names: Names) -> str:
        if node.concept is not None:
            return names.concept(node.concept)
        if _is_folded(node):
            return counted(node.leaves, "leaf", "leaves")
        return "" if self.by_level or node.point is None else names.point(node.point)

    def _width(self, node: Node, names: Names) -> float:
        return max(22, text_width(self._text(node, names)) + (0 if _is_folded(node) else 10))

    def _places(self, levels: list[list[Node]], names: Names) -> dict[Node, float]:
        """The x of each node. Subtrees stand as close as their outlines allow, with their parent midway above them."""
        outlines: dict[Node, list[tuple[float, float]]] = {}  # the left and right edge of each level below a node
        offsets: dict[Node, float] = {}
        for node in (node for level in reversed(levels) for node in level):
            sides = [outlines.pop(child) for child in node.children]
            for child, side in zip(node.children, sides):
                half = max(side[0][1], text_width(_edge_text(node, child, names), SMALL_SIZE) / 2 + 1)
                side[0] = -half, half
            shifts = _side_by_side(sides)
            offsets.update(zip(node.children, shifts))
            half = self._width(node, names) / 2
            outlines[node] = [(-half, half)]
            for depth in range(max(map(len, sides), default=0)):
                ends = [
                    end + shift for side, shift in zip(sides, shifts) for row in side[depth : depth + 1] for end in row
                ]
                outlines[node].append((min(ends), max(ends)))
            if _is_folded(node):  # its text hangs into the next level
                outlines[node].append((-half, half))
        places = {self.root: 0.0}
        for node in (node for level in levels for node in level):
            places.update({child: places[node] + offsets[child] for child in node.children})
        return places

    def shapes(self, names: Names) -> list[Shape]:
        levels = list(levels_of(self.root))
        places, y, heights = self._places(levels, names), 0.0, []
        edges: list[Shape] = []
        nodes: list[Shape] = []
        for level in levels:
            heights.append(y)
            reach = max((abs(places[child] - places[node]) for node in level for child in node.children), default=0)
            below = (
                y + NODE_HEIGHT + min(40, 4 + reach / 4 + 8 * (reach > 0)) + LABEL_HEIGHT + STUB * (not self.by_level)
            )
            for node in level:
                nodes += self._node(node, places[node], y, names)
                for child in node.children:
                    edges += self._edge(node, child, (places[node], y), (places[child], below), names)
            y = below
        left, _, right, _ = extent_of([*edges, *nodes])
        bands: list[Shape] = []
        for level, y in zip(levels[:-1], heights) if self.by_level else ():
            bands.append(Rectangle((left + right) / 2, y, right - left + 12, 18, BAND, radius=4))
            bands.append(Text(left - 14, y, _level_text(level, names), "end", bold=not any(n.skipped for n in level)))
        return [*bands, *edges, *nodes]

    def _node(self, node: Node, x: float, y: float, names: Names) -> list[Shape]:
        text, half = self._text(node, names), NODE_HEIGHT / 2
        if _is_folded(node):
            triangle = Line([(x, y - half + 3), (x + 11, y + half - 3), (x - 11, y + half - 3)], fill=RULE)
            return [triangle, Text(x, y + half + 7, text, colour=MUTED, size=SMALL_SIZE)]
        if text:
            fill, outline, radius = (PALE_BLUE, BLUE, 9) if node.children else (PAPER, INK, 2)
            return [Rectangle(x, y, self._width(node, names), NODE_HEIGHT, fill, outline, radius), Text(x, y, text)]
        if node.branches:
            return [disc(x, y, 7, self._branching_colour)]
        return [] if node.skipped else [disc(x, y, 4, PAPER, MUTED)]

    @property
    def _branching_colour(self) -> str:
        return ORANGE if self.marks_branching else BLUE

    def _edge(
        self, node: Node, child: Node, start: tuple[float, float], end: tuple[float, float], names: Names
    ) -> list[Shape]:
        """The edge bends to come straight down through its label, so that no line can cross a text."""
        x, y = end
        if node.skipped:
            return [Line([(x, start[1] - 9), end], dashes=(1.5, 3))]
        colour, width = (ORANGE, 2.0) if self.marks_branching and node.branches else (MUTED, 1.2)
        middle = y - NODE_HEIGHT / 2 - LABEL_HEIGHT / 2 - (2 if self.by_level and child.concept is None else STUB)
        if not self.by_level:
            start = start[0], start[1] + NODE_HEIGHT / 2
        return [
            Line([start, (x, middle - LABEL_HEIGHT / 2 - 3), (x, middle - LABEL_HEIGHT / 2)], colour, width),
            Text(x, middle, _edge_text(node, child, names), size=SMALL_SIZE),
            Line([(x, middle + LABEL_HEIGHT / 2), end], colour, width),
        ]

    def dot(self, names: Names) -> Iterator[str]:
        levels = list(levels_of(self.root))
        ids = {node: f"n{i}" for i, node in enumerate(node for level in levels for node in level)}
        yield "graph [ordering=out, ranksep=0.35, nodesep=0.3]"
        for depth, level in enumerate(levels[:-1]) if self.by_level else ():
            yield f'level{depth} [shape=plaintext, label="{dot(_level_text(level, names))}"]'
            yield f"{{rank=same; level{depth}; {'; '.join(ids[node] for node in level)}}}"
            if depth:
                yield f"level{depth - 1} -- level{depth} [style=invis]"
        for node, name in ids.items():
            yield f'{name} [label="{dot(self._text(node, names))}", {self._dot_style(node)}]'
            for child in node.children:
                style = ", style=dotted" if node.skipped else ""
                if self.marks_branching and node.branches:
                    style = f', color="{ORANGE}", penwidth=2'
                yield f'{name} -- {ids[child]} [label=" {dot(_edge_text(node, child, names))} "{style}]'

    def _dot_style(self, node: Node) -> str:
        if not node.children:
            return (
                f'shape=triangle, margin=0, fontsize=8, style=filled, fillcolor="{BAND}"'
                if _is_folded(node)
                else "shape=box"
            )
        if not self.by_level:
            return f'shape=box, style="rounded,filled", color="{BLUE}", fillcolor="{PALE_BLUE}"'
        if node.branches:
            return f'shape=circle, fixedsize=true, width=0.2, height=0, style=filled, color="{self._branching_colour}"'
        return f"shape=circle, fixedsize=true, height=0, width={0.01 if node.skipped else 0.11}"


def _side_by_side(outlines: list[list[tuple[float, float]]]) -> list[float]:
    """The x of each subtree, measured from the middle of the row, when they are packed without overlap."""
    places: list[float] = []
    for outline in outlines:
        limits = (
            place + left[1] - right[0]
            for place, earlier in zip(places, outlines)
            for left, right in zip(earlier, outline)
        )
        places.append(max(limits, default=-GAP) + GAP)
    return [place - places[-1] / 2 for place in places]


def _is_folded(node: Node) -> bool:
    return not node.children and node.concept is None


def _edge_text(node: Node, child: Node, names: Names) -> str:
    if node.skipped or node.point is None or child.code is None:
        return ""
    return child.sign + names.label(node.point, child.code)


def _level_text(level: list[Node], names: Names) -> str:
    node = next(node for node in level if node.children)
    return f"({node.skipped:,} levels)" if node.skipped or node.point is None else names.point(node.point)
