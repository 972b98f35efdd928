"""A complete binary tree in which enough concepts stay alive down every path, and the forms that share choices.

Nodes are numbered as in a heap: the root is 1, and the children of v are 2v and 2v + 1.
A slot is a position among the points on offer.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..core.formula import Formula
from ..core.table import Table
from ..witnesses.level_limits import LevelLimits
from .choice import choose_label, choose_point, different, rising

Edges = tuple[list[int], list[int]]  # for the left and the right edge, the literals "this concept agrees with it"


class TreeEncoder:
    """Each node has its own point and labels. With `loss`, its right edge is any label but that of its left."""

    def __init__(self, formula: Formula, table: Table, points: Sequence[int], size: int, loss: bool = False) -> None:
        self.formula, self.size, self.loss = formula, size, loss
        self.concepts = table.size
        self.columns = [table.columns[x] for x in points]
        self.picks: dict[int, list[int]] = {}  # for each node, the literals "its point is in this slot"
        self.edges: dict[int, Edges] = {}
        self.alive: dict[int, list[int]] = {}  # for each node, the literals "this concept agrees with the path to it"

    def encode(self) -> None:
        self.alive[1] = self._new_alive(1)
        self.formula.at_least(self.alive[1], self.alive_at_root())
        for node in range(1, 1 << self.size):
            self.picks[node] = self.pick_point(node)
            self.edges[node] = self.pick_labels(node)
            for child, agreeing in zip((2 * node, 2 * node + 1), self.edges[node]):
                self._follow_edge(child, agreeing)

    def alive_at_root(self) -> int:
        return self.concepts

    def keeps_everyone(self, node: int) -> bool:
        """Whether a concept that is alive at the parent and agrees with the edge must be alive at the node."""
        return True

    def pick_point(self, node: int) -> list[int]:
        picks = choose_point(self.formula, len(self.columns), node)
        if node > 1:
            self.relate_to_ancestors(node, picks)
        return picks

    def relate_to_ancestors(self, node: int, picks: list[int]) -> None:
        """A path branches at most once a point. In a loss tree it may ask about another label of the same point."""
        if self.loss:
            return
        for steps_up in range(1, node.bit_length()):
            for earlier, later in zip(self.picks[node >> steps_up], picks):
                self.formula.add(-earlier, -later)

    def follow_parent(self, node: int, picks: list[int]) -> None:
        """The node's slot comes after its parent's."""
        rising(self.formula, dict(enumerate(self.picks[node // 2])), dict(enumerate(picks)))

    def pick_labels(self, node: int) -> Edges:
        return self.new_labels(node, self.leaves_below(2 * node))

    def new_labels(self, node: int, least: int) -> Edges:
        """Labels that at least `least` concepts give."""
        formula, picks = self.formula, self.picks[node]
        left, gives_left = choose_label(formula, self.columns, picks, least, self.concepts, node, "left")
        if self.loss:
            for column, labels in zip(self.columns, left):
                if len(column.labels) == 2 and 1 in labels and not formula.plain:
                    formula.add(-labels[1])  # the same test as the other label, with the sides exchanged
            return gives_left, [-literal for literal in gives_left]
        right, gives_right = choose_label(formula, self.columns, picks, least, self.concepts, node, "right")
        for first, second in zip(left, right):
            different(formula, first, second)
        return gives_left, gives_right

    def leaves_below(self, node: int) -> int:
        level = node.bit_length() - 1
        return 1 << (self.size - level)

    def _new_alive(self, node: int) -> list[int]:
        return [self.formula.new("alive", node, c) for c in range(self.concepts)]

    def _follow_edge(self, node: int, agreeing: list[int]) -> None:
        self.alive[node] = self._new_alive(node)
        exact = self.keeps_everyone(node)
        for here, above, agrees in zip(self.alive[node], self.alive[node // 2], agreeing):
            self.formula.add(-here, above)
            self.formula.add(-here, agrees)
            if exact:
                self.formula.add(here, -above, -agrees)
        self.formula.at_least(self.alive[node], self.leaves_below(node))


def _is_first_of_level(node: int) -> bool:
    return node.bit_count() == 1


class LevelTreeEncoder(TreeEncoder):
    """The nodes of a level share their point."""

    def __init__(self, formula: Formula, table: Table, limits: LevelLimits, size: int) -> None:
        super().__init__(formula, table, limits.offered(table), size)
        self.limits = limits

    def pick_point(self, node: int) -> list[int]:
        return super().pick_point(node) if _is_first_of_level(node) else self.picks[node - 1]

    def relate_to_ancestors(self, node: int, picks: list[int]) -> None:
        if self.limits.sequence is None:
            super().relate_to_ancestors(node, picks)
        else:
            self.follow_parent(node, picks)


class CubeEncoder(TreeEncoder):
    """The nodes of a level share their point and their labels. The order of the levels is then free."""

    def pick_point(self, node: int) -> list[int]:
        return super().pick_point(node) if _is_first_of_level(node) else self.picks[node - 1]

    def relate_to_ancestors(self, node: int, picks: list[int]) -> None:
        if self.formula.plain:
            super().relate_to_ancestors(node, picks)
        else:
            self.follow_parent(node, picks)

    def pick_labels(self, node: int) -> Edges:
        return self.new_labels(node, 1 << (self.size - 1)) if _is_first_of_level(node) else self.edges[node - 1]
