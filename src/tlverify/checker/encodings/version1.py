"""Version 1 of the formulas for trees, cubes and chains. Saved refutations depend on every clause and its position.

A tree is a complete binary tree in which enough concepts stay alive down every path. The pages cube.md, tree.md,
branching.md and chain.md in the top-level folder encodings/ prove each formula.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, permutations

from ..core.formula import Formula
from ..core.table import Table
from ..witnesses.trees import LevelLimits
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


class BranchingTreeEncoder(TreeEncoder):
    """A node waits through the points before its own, so only some of the concepts that reach it stay alive."""

    def __init__(self, formula: Formula, table: Table, limits: LevelLimits, size: int) -> None:
        super().__init__(formula, table, limits.offered(table), size)
        self.limits = limits
        self.slots = range(len(self.columns))

    def alive_at_root(self) -> int:
        return self.leaves_below(1)

    def keeps_everyone(self, node: int) -> bool:
        return self.leaves_below(node) == 1

    def encode(self) -> None:
        super().encode()
        used = self._mark_used()
        before = self._order_slots()
        for node in self.picks:
            earlier = self._mark_earlier(node, used, before)
            self._agree_on(node, earlier)

    def _mark_used(self) -> list[int]:
        used = [self.formula.new("used", slot) for slot in self.slots]
        for slot in self.slots:
            self.formula.define_or(used[slot], [picks[slot] for picks in self.picks.values()])
        if self.limits.depth is not None:
            self.formula.at_most(used, self.limits.depth)
        return used

    def _order_slots(self) -> dict[tuple[int, int], int]:
        """The literals "slot a stands before slot b": in the given order, or in any order without a cycle."""
        before = {}
        for a, b in combinations(self.slots, 2):
            before[a, b] = self.formula.new("before", a, b)
            before[b, a] = -before[a, b]
            if self.limits.sequence is not None:
                self.formula.add(before[a, b])
        if self.limits.sequence is None:
            for a, b, c in combinations(self.slots, 3):
                self.formula.add(before[a, b], before[b, c], before[c, a])
                self.formula.add(before[b, a], before[c, b], before[a, c])
        return before

    def _mark_earlier(self, node: int, used: list[int], before: dict[tuple[int, int], int]) -> list[int]:
        """The literals "this slot is in use and stands before the node's". Its parent's must."""
        picks = self.picks[node]
        earlier = [self.formula.new("earlier", node, slot) for slot in self.slots]
        for a, b in permutations(self.slots, 2):
            self.formula.add(-picks[b], -before[a, b], -used[a], earlier[a])
            if node > 1:
                self.formula.add(-self.picks[node // 2][a], -picks[b], before[a, b])
        return earlier

    def _agree_on(self, node: int, earlier: list[int]) -> None:
        """The concepts alive at the node give each earlier point one label."""
        for slot, column in enumerate(self.columns):
            fixed = [self.formula.new("fixed", node, slot, code) for code in range(len(column.labels))]
            self.formula.at_most(fixed, 1)
            for c, here in enumerate(self.alive[node]):
                self.formula.add(-here, -earlier[slot], fixed[column.code(c)])


def encode_chain(formula: Formula, table: Table, points: Sequence[int], size: int) -> None:
    columns, concepts = [table.columns[x] for x in points], range(table.size)
    picks, follows_f, follows_g = [], [], []
    for j in range(size):
        picks.append(choose_point(formula, len(columns), j))
        f, gives_f = choose_label(formula, columns, picks[j], size - j, table.size, j, "f")
        g, gives_g = choose_label(formula, columns, picks[j], j + 1, table.size, j, "g")
        follows_f.append(gives_f)
        follows_g.append(gives_g)
        for first, second in zip(f, g):
            for code in sorted(first.keys() & second.keys()):
                formula.add(-first[code], -second[code])
    for slot in range(len(columns)):
        formula.at_most([pick[slot] for pick in picks], 1)
    if size > 1:  # a chain read backwards, with f and g exchanged, is a chain
        different(formula, dict(enumerate(picks[0])), dict(enumerate(picks[-1])))
    heads = _runs(formula, "head", follows_f, size, table.size)
    tails = _runs(formula, "tail", follows_g[::-1], size, table.size)
    for i in range(size + 1):
        steps = [formula.new("step", i, c) for c in concepts]
        for c in concepts:
            formula.define_and(steps[c], heads[i][c] + tails[size - i][c])
        formula.add(*steps)


def _runs(formula: Formula, name: str, follows: list[list[int]], size: int, concepts: int) -> list[list[list[int]]]:
    """Entry [i][c] lists the literal, if i > 0, that says "c follows the first i of these labels"."""
    runs: list[list[list[int]]] = [[[] for _ in range(concepts)]]
    for i, gives in enumerate(follows, 1):
        run = [formula.new(name, i, c) for c in range(concepts)]
        for c in range(concepts):
            formula.define_and(run[c], [*runs[-1][c], gives[c]])
        formula.at_least(run, size + 1 - i)
        runs.append([[literal] for literal in run])
    return runs


def encode_cube(formula: Formula, table: Table, points: Sequence[int], size: int, loss: bool = False) -> None:
    CubeEncoder(formula, table, points, size, loss).encode()


def encode_tree(formula: Formula, table: Table, points: Sequence[int], size: int, loss: bool = False) -> None:
    TreeEncoder(formula, table, points, size, loss).encode()


def encode_level_tree(formula: Formula, table: Table, limits: LevelLimits, size: int) -> None:
    LevelTreeEncoder(formula, table, limits, size).encode()


def encode_branching_tree(formula: Formula, table: Table, limits: LevelLimits, size: int) -> None:
    BranchingTreeEncoder(formula, table, limits, size).encode()
