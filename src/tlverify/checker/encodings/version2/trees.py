"""Complete binary trees, numbered as in a heap. An edge has the number of the node that it leads to."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations, product

from ...core.formula import Formula
from ...core.table import Table
from ..choice import rising
from .choices import Choice, Chooser


class NodeTree:
    """Each node has its own point and labels. With `loss`, its right edge is any label but that of its left."""

    def __init__(self, formula: Formula, table: Table, points: Sequence[int], size: int, loss: bool = False) -> None:
        self.formula, self.size, self.loss = formula, size, loss
        self.chooser = Chooser(formula, table, points)
        self.picks: dict[int, list[int]] = {}  # for each node, the literals "its point is in this slot"
        self.labels: dict[int, Choice] = {}  # for each edge
        self.gives: dict[int, list[int]] = {}  # for each edge, the literals "this concept agrees with it"
        self.alive: dict[int, list[int]] = {}  # for each node but the root, the literals "this concept is below it"

    @property
    def levels(self) -> int:
        """Those that are written out. Any two concepts make a last level, as they differ somewhere."""
        return max(1, self.size - 1)

    def leaves_below(self, node: int) -> int:
        return 1 << (self.size + 1 - node.bit_length())

    def encode(self) -> None:
        for node in range(1, 1 << self.levels):
            self.picks[node] = self.pick_point(node)
            self.pick_labels(node)
            for child in (2 * node, 2 * node + 1):
                self._mark_alive(child)
                self.spell_out_overlaps(child)

    def pick_point(self, node: int) -> list[int]:
        """A path branches at most once a point. In a loss tree it may ask about another label of the same point."""
        picks = self.chooser.point(node)
        for edge in () if self.loss else edges_above(node):
            for earlier, later in zip(self.picks[edge // 2], picks):
                self.formula.add(-earlier, -later)
        return picks

    def pick_labels(self, node: int) -> None:
        self.new_labels(node, self.leaves_below(2 * node))

    def new_labels(self, node: int, least: int) -> None:
        """The two subtrees can be exchanged, so the left label is the smaller."""
        chooser = self.chooser
        left = chooser.label(self.picks[node], least, node, "left")
        if self.loss:
            right = chooser.opposite(left)
            for option in left:
                if len(chooser.columns[option.slot].labels) == 2 and option.code == 1:
                    self.formula.add(-option.variable)
        else:
            right = chooser.label(self.picks[node], least, node, "right")
            for smaller, larger in zip(chooser.by_slot(left), chooser.by_slot(right)):
                rising(self.formula, smaller, larger)
        for edge, choice in ((2 * node, left), (2 * node + 1, right)):
            self.labels[edge], self.gives[edge] = choice, chooser.givers(choice, edge)

    def _mark_alive(self, node: int) -> None:
        self.alive[node] = [self.formula.new("alive", node, c) for c in range(self.chooser.table.size)]
        for c, here in enumerate(self.alive[node]):
            self.formula.add(-here, self.gives[node][c])
            if node // 2 > 1:
                self.formula.add(-here, self.alive[node // 2][c])
        self.formula.at_least(self.alive[node], self.leaves_below(node))

    def spell_out_overlaps(self, edge: int) -> None:
        """The leaves below an edge agree with it and with every edge above it."""
        above = [self.labels[other] for other in edges_above(edge // 2)]
        own, least = self.labels[edge], self.leaves_below(edge)
        for choice in above:
            self.chooser.overlap([own], choice, least, distinct_points=not self.loss)
        if 1 <= len(above) <= 2:
            self.chooser.overlap(above, own, least, distinct_points=not self.loss)


def edges_above(node: int) -> list[int]:
    """Those of the path to the node, from the top."""
    return [node >> steps for steps in reversed(range(node.bit_length() - 1))]


def _is_first_of_level(node: int) -> bool:
    return node.bit_count() == 1


class LevelTree(NodeTree):
    """The nodes of a level share their point."""

    @property
    def levels(self) -> int:
        return self.size

    def pick_point(self, node: int) -> list[int]:
        return super().pick_point(node) if _is_first_of_level(node) else self.picks[node - 1]


class CubeTree(LevelTree):
    """The nodes of a level share their labels too. The order of the levels is then free, so their points rise."""

    def encode(self) -> None:
        super().encode()
        first_edges = [2 << level for level in range(self.size)]
        for (one, other), (side, other_side) in product(permutations(first_edges, 2), product((0, 1), repeat=2)):
            self.chooser.overlap([self.labels[one + side]], self.labels[other + other_side], 1 << (self.size - 2))

    def pick_point(self, node: int) -> list[int]:
        if not _is_first_of_level(node):
            return self.picks[node - 1]
        picks = self.chooser.point(node)
        if node > 1:
            rising(self.formula, dict(enumerate(self.picks[node // 2])), dict(enumerate(picks)))
        return picks

    def pick_labels(self, node: int) -> None:
        if _is_first_of_level(node):
            return self.new_labels(node, 1 << (self.size - 1))
        for edge in (2 * node, 2 * node + 1):
            self.labels[edge], self.gives[edge] = self.labels[edge - 2], self.gives[edge - 2]

    def spell_out_overlaps(self, edge: int) -> None:
        """The pairs are spelt out once for all the levels, at the end."""
        if len(edges_above(edge)) == 3:
            super().spell_out_overlaps(edge)
