"""B@k as a formula: the branching nodes of the tree, and an order of their points that suits them all.

Saved refutations depend on every clause and its position.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, pairwise, permutations, product

from ..core.formula import Formula
from ..core.table import Table

Node = tuple[int, ...]  # the way from the root


class ListBranchingEncoder:
    def __init__(self, formula: Formula, table: Table, points: Sequence[int], size: int, ways: int) -> None:
        self.formula, self.table, self.points, self.size, self.ways = formula, table, points, size, ways
        self.used = {x: formula.new("used", x) for x in points}
        self.before = self._order_points()
        self.picks: dict[Node, dict[int, int]] = {}
        self.alive: dict[Node, list[int]] = {}
        self.agrees: dict[Node, dict[int, int]] = {}
        self.says: dict[Node, dict[int, dict[int, int]]] = {}

    def encode(self, depth: int | None) -> None:
        """With a depth, at most so many points are in use."""
        nodes = [node for level in range(self.size + 1) for node in product(range(self.ways), repeat=level)]
        for node in nodes:
            self._gather(node)
            self._define_agreement(node)
        for node in (node for node in nodes if len(node) < self.size):
            self._choose_point(node)
            self._branch(node)
        for x, c in product(self.points, range(self.table.size)):
            if self.table.columns[x].label(c) is None:
                self.formula.add(-self.used[x], -self.alive[()][c])
        if depth is not None:
            self.formula.at_most(list(self.used.values()), depth)

    def _order_points(self) -> dict[tuple[int, int], int]:
        """The literals "a stands before b", with no cycle."""
        before = {}
        for a, b in combinations(self.points, 2):
            before[a, b] = self.formula.new("before", a, b)
            before[b, a] = -before[a, b]
        for a, b, c in combinations(self.points, 3):
            self.formula.add(before[a, b], before[b, c], before[c, a])
            self.formula.add(before[b, a], before[c, b], before[a, c])
        return before

    def _leaves_below(self, node: Node) -> int:
        return int(self.ways ** (self.size - len(node)))

    def _gather(self, node: Node) -> None:
        """The concepts below a node are enough for its leaves, and are among those below its parent."""
        self.alive[node] = [self.formula.new("alive", node, c) for c in range(self.table.size)]
        self.formula.at_least(self.alive[node], self._leaves_below(node))
        for here, above in zip(self.alive[node], self.alive[node[:-1]] if node else ()):
            self.formula.add(-here, above)

    def _define_agreement(self, node: Node) -> None:
        """Where the node `agrees` it `says` one label, which all its concepts give."""
        self.agrees[node], self.says[node] = {}, {}
        for x in self.points:
            column = self.table.columns[x]
            codes = [code for code in column.heavy(self._leaves_below(node)) if code != column.undefined]
            agrees = self.agrees[node][x] = self.formula.new("agrees", node, x)
            says = self.says[node][x] = {code: self.formula.new("says", node, x, code) for code in codes}
            self.formula.define_or(agrees, list(says.values()))
            self.formula.at_most(list(says.values()), 1)
            for here, code in zip(self.alive[node], column.codes):
                self.formula.add(-here, -agrees, *([says[code]] if code in says else []))

    def _choose_point(self, node: Node) -> None:
        """It stands after the parent's, and the node agrees on every point in use before it."""
        picks = self.picks[node] = {x: self.formula.new("point", node, x) for x in self.points}
        self.formula.exactly_one(list(picks.values()))
        for x in self.points:
            self.formula.add(-picks[x], self.used[x])
            self.formula.add(-picks[x], -self.agrees[node][x])
        for a, b in permutations(self.points, 2):
            self.formula.add(-picks[b], -self.before[a, b], -self.used[a], self.agrees[node][a])
            if node:
                self.formula.add(-self.picks[node[:-1]][a], -picks[b], self.before[a, b])

    def _branch(self, node: Node) -> None:
        """At the node's point its children say different labels: in rising order, unless the formula is plain."""
        children = [(*node, i) for i in range(self.ways)]
        for x, pick in self.picks[node].items():
            for child in children:
                self.formula.add(-pick, self.agrees[child][x])
            for first, second in combinations(children, 2) if self.formula.plain else pairwise(children):
                for code, variable in self.says[second][x].items():
                    others = self.says[first][x].items()
                    allowed = [says for y, says in others if (y != code if self.formula.plain else y < code)]
                    self.formula.add(-pick, -variable, *allowed)
