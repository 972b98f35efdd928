"""Version 2 of the formulas for trees, cubes and chains, which the engines use. encodings/version-2.md proves them.

Beside version 1 they say only that a marked concept agrees with its labels, never that one that agrees is marked. And
they spell out which labels share enough concepts, which a solver would otherwise have to learn through its counters.
Trees are numbered as in a heap, and an edge has the number of the node below it.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import combinations, permutations, product
from math import prod
from typing import NamedTuple

from ..core.base import ticking
from ..core.formula import Formula
from ..core.table import Table
from ..witnesses.trees import LevelLimits
from .choice import rising

OVERLAP_ALLOWANCE = 4_000_000  # sets of concepts to intersect for one formula
CONCEPTS_A_UNIT = 2000  # a larger set counts several times
MOST_PAIRWISE = 40

LONGEST_WITH_TRIPLES = 16


class Option(NamedTuple):
    variable: int
    slot: int  # the position of its point among those on offer
    code: int
    concepts: int  # those that agree with it


Choice = list[Option]  # at most one of them is taken


class Chooser:
    def __init__(self, formula: Formula, table: Table, points: Sequence[int]) -> None:
        self.formula, self.table = formula, table
        self.columns = [table.columns[x] for x in points]
        self._allowance = OVERLAP_ALLOWANCE // (1 + table.size // CONCEPTS_A_UNIT)

    def point(self, owner: Hashable) -> list[int]:
        picks = [self.formula.new("point", owner, slot) for slot in range(len(self.columns))]
        self.formula.add(*picks)
        self.at_most_one(picks)
        return picks

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) > MOST_PAIRWISE:
            return self.formula.at_most(literals, 1)
        for first, second in combinations(literals, 2):
            self.formula.add(-first, -second)

    def labels_at(self, slot: int, least: int, *name: Hashable) -> Choice:
        """At most one of the point's labels that `least` concepts give."""
        column = self.columns[slot]
        choice = [
            Option(self.formula.new(*name, slot, code), slot, code, column.mask(code)) for code in column.heavy(least)
        ]
        self.at_most_one([option.variable for option in choice])
        return choice

    def label(self, picks: list[int], least: int, *owner: Hashable) -> Choice:
        """Exactly one such label, at the point that is picked."""
        choice = []
        for slot, pick in enumerate(picks):
            here = self.labels_at(slot, least, "label", *owner)
            self.formula.define_or(pick, [option.variable for option in here])
            choice += here
        return choice

    def opposite(self, choice: Choice) -> Choice:
        """The same choice, but agreed with by the concepts that give any other label."""
        return [option._replace(concepts=self.table.everyone ^ option.concepts) for option in choice]

    def givers(self, choice: Choice, *owner: Hashable) -> list[int]:
        """For each concept, a variable that can be true only if it agrees with the option taken."""
        gives = []
        for c in range(self.table.size):
            gives.append(self.formula.new("gives", *owner, c))
            agreeing = (option.variable for option in choice if option.concepts >> c & 1)
            self.formula.add(-gives[c], *agreeing)
        return gives

    def by_slot(self, choice: Choice) -> list[dict[int, int]]:
        """For each slot, from code to variable."""
        variables: list[dict[int, int]] = [{} for _ in self.columns]
        for option in choice:
            variables[option.slot][option.code] = option.variable
        return variables

    def overlap(self, given: Sequence[Choice], last: Choice, least: int, distinct_points: bool = True) -> None:
        """Spells out that `least` concepts agree with `last` and with the options taken, if any, of the given choices.

        Some option of `last` must always be taken: with `distinct_points`, at another point than any of the others.
        These clauses only help, so they end when the allowance does.
        """
        cost = prod(map(len, given)) * len(last)
        if cost > self._allowance:
            return
        self._allowance -= cost
        for taken in product(*given):
            self.formula.tick()
            slots = {option.slot for option in taken} if distinct_points else set()
            if distinct_points and len(slots) < len(taken):
                continue
            shared = self.table.everyone
            for option in taken:
                shared &= option.concepts
            others = [option for option in last if option.slot not in slots]
            fitting = [option.variable for option in others if (option.concepts & shared).bit_count() >= least]
            if len(fitting) < len(others):
                self.formula.add(*(-option.variable for option in taken), *fitting)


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


class OrderedTree(NodeTree):
    """The concepts below a node agree on every point that is in use and stands before the node's own."""

    def __init__(self, formula: Formula, table: Table, size: int, depth: int | None) -> None:
        super().__init__(formula, table, table.essential, size)
        self.depth, self.slots = depth, range(len(table.essential))

    @property
    def levels(self) -> int:
        """Under a depth, the points of the last level count too."""
        return super().levels if self.depth is None else self.size

    def encode(self) -> None:
        super().encode()
        used = [self.formula.new("used", slot) for slot in self.slots]
        for slot in self.slots:
            self.formula.define_or(used[slot], [picks[slot] for picks in self.picks.values()])
        if self.depth is not None:
            self.formula.at_most(used, self.depth)
        before = self._order_slots()
        for node in range(2, 1 << self.levels):
            for slot, earlier in enumerate(self._mark_earlier(node, used, before)):
                self._agree_on(node, slot, earlier)

    def _order_slots(self) -> dict[tuple[int, int], int]:
        """The literals "slot a stands before slot b". There is no cycle, and the root's point is the first."""
        before = {}
        for a, b in combinations(self.slots, 2):
            before[a, b] = self.formula.new("before", a, b)
            before[b, a] = -before[a, b]
        for a, b, c in combinations(self.slots, 3):
            self.formula.add(before[a, b], before[b, c], before[c, a])
            self.formula.add(before[b, a], before[c, b], before[a, c])
        for a, b in permutations(self.slots, 2):
            self.formula.add(-self.picks[1][a], before[a, b])
        return before

    def _mark_earlier(self, node: int, used: list[int], before: dict[tuple[int, int], int]) -> list[int]:
        """The literals "this slot is in use and stands before the node's". Its parent's must."""
        picks = self.picks[node]
        earlier = [self.formula.new("earlier", node, slot) for slot in self.slots]
        for a, b in permutations(self.slots, 2):
            self.formula.add(-picks[b], -before[a, b], -used[a], earlier[a])
            self.formula.add(-self.picks[node // 2][a], -picks[b], before[a, b])
        return earlier

    def _agree_on(self, node: int, slot: int, earlier: int) -> None:
        """One label is fixed for the concepts below the node exactly when the slot is an earlier one."""
        least = self.leaves_below(node)
        fixed = self.chooser.labels_at(slot, least, "fixed", node)
        self.formula.define_or(earlier, [option.variable for option in fixed])
        for c, here in enumerate(self.alive[node]):
            self.formula.add(-here, -earlier, *(option.variable for option in fixed if option.concepts >> c & 1))
        for edge in edges_above(node):
            self.chooser.overlap([fixed], self.labels[edge], least, distinct_points=False)
        for edge in (2 * node, 2 * node + 1) if node < 4 else ():
            self.chooser.overlap([fixed, self.labels[node]], self.labels[edge], least // 2, distinct_points=False)


def encode_chain(formula: Formula, table: Table, points: Sequence[int], size: int) -> None:
    chooser = Chooser(formula, table, points)
    picks = [chooser.point(j) for j in range(size)]
    for slot in range(len(points)):
        chooser.at_most_one([pick[slot] for pick in picks])
    if size > 1:  # a chain read backwards, with f and g exchanged, is a chain
        rising(formula, dict(enumerate(picks[0])), dict(enumerate(picks[-1])))
    f = [chooser.label(picks[j], size - j, j, "f") for j in range(size)]
    g = [chooser.label(picks[j], j + 1, j, "g") for j in range(size)]
    for j in range(size):
        for first, second in zip(chooser.by_slot(f[j]), chooser.by_slot(g[j])):
            for code in sorted(first.keys() & second.keys()):
                formula.add(-first[code], -second[code])
    heads = _runs(formula, "head", [chooser.givers(f[j], j, "f") for j in range(size)])
    tails = _runs(formula, "tail", [chooser.givers(g[j], j, "g") for j in reversed(range(size))])
    for i in range(size + 1):
        steps = [formula.new("step", i, c) for c in range(table.size)]
        for run in (runs[length - 1] for runs, length in ((heads, i), (tails, size - i)) if length):
            _imply(formula, steps, run)
        formula.add(*steps)
    _spell_out_overlaps(chooser, f, g)


def _runs(formula: Formula, name: str, follows: list[list[int]]) -> list[list[int]]:
    """Entry [i - 1][c] can be true only if c follows the first i of these labels."""
    runs: list[list[int]] = []
    for i, gives in enumerate(follows, 1):
        run = [formula.new(name, i, c) for c in range(len(gives))]
        for consequences in [gives, *runs[-1:]]:
            _imply(formula, run, consequences)
        formula.at_least(run, len(follows) + 1 - i)
        runs.append(run)
    return runs


def _imply(formula: Formula, causes: list[int], consequences: list[int]) -> None:
    for cause, consequence in zip(causes, consequences):
        formula.add(-cause, consequence)


def _spell_out_overlaps(chooser: Chooser, f: list[Choice], g: list[Choice]) -> None:
    """Concept k gives the labels f at the positions below k, and g at the others."""
    size = len(f)
    for i, j in ticking(combinations(range(size), 2), chooser.formula.tick):
        for one, other, least in ((f[i], f[j], size - j), (f[i], g[j], j - i), (g[i], g[j], i + 1)):
            chooser.overlap([one], other, least)
            chooser.overlap([other], one, least)
    for i, j, k in combinations(range(size if size <= LONGEST_WITH_TRIPLES else 0), 3):
        for given, last, least in (
            ([f[i], f[j]], f[k], size - k),
            ([f[i], f[j]], g[k], k - j),
            ([g[k], g[j]], f[i], j - i),
            ([g[k], g[j]], g[i], i + 1),
        ):
            if least > 1:
                chooser.overlap(given, last, least)


def encode_cube(formula: Formula, table: Table, points: Sequence[int], size: int, loss: bool = False) -> None:
    CubeTree(formula, table, points, size, loss).encode()


def encode_tree(formula: Formula, table: Table, points: Sequence[int], size: int, loss: bool = False) -> None:
    NodeTree(formula, table, points, size, loss).encode()


def encode_level_tree(formula: Formula, table: Table, limits: LevelLimits, size: int) -> None:
    """This version has no formula for a given sequence, so the limits are empty."""
    LevelTree(formula, table, table.essential, size).encode()


def encode_branching_tree(formula: Formula, table: Table, limits: LevelLimits, size: int) -> None:
    """This version has no formula for a given sequence, so only the depth may be limited."""
    OrderedTree(formula, table, size, limits.depth).encode()
