"""VC, N, G, D, B, L and SG: a complete binary tree whose nodes share more or less of their points and labels.

Nodes are numbered as in a heap: the root is 1, and the children of v are 2v and 2v + 1.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, permutations

from ..core.column import Column
from ..core.formula import Formula
from ..core.table import Table
from ..theorems import Measure
from .choice import choose_label, choose_point, rising

ONE_POINT_A_LEVEL = ("VC", "N", "G", "D")
ONE_LABEL_PAIR_A_LEVEL = ("VC", "N", "G")
LOSS = ("G", "SG")


def slots_of(table: Table, measure: Measure) -> Sequence[int]:
    """The points on offer, in the order in which the variables number them."""
    return table.essential if measure.sequence is None else measure.sequence


def encode_tree(formula: Formula, table: Table, measure: Measure, size: int) -> None:
    dimension = measure.dimension
    columns = [table.columns[x] for x in slots_of(table, measure)]
    alive = {1: [formula.new("alive", 1, c) for c in range(table.size)]}
    formula.at_least(alive[1], 1 << size if dimension == "B" else table.size)
    picks: dict[int, list[int]] = {}
    for node in range(1, 1 << size):
        level = node.bit_length() - 1
        first_of_level, below = node == 1 << level, 1 << (size - level - 1)
        if first_of_level or dimension not in ONE_POINT_A_LEVEL:
            picks[node] = choose_point(formula, len(columns), node)
            if node > 1 and (dimension in ONE_LABEL_PAIR_A_LEVEL or measure.name == "D_seq"):
                rising(formula, dict(enumerate(picks[node // 2])), dict(enumerate(picks[node])))
            elif dimension not in LOSS:
                for above in range(1, level + 1):
                    for earlier, later in zip(picks[node >> above], picks[node]):
                        formula.add(-earlier, -later)
        else:
            picks[node] = picks[node - 1]
        if first_of_level or dimension not in ONE_LABEL_PAIR_A_LEVEL:
            least = 1 << (size - 1) if dimension in ONE_LABEL_PAIR_A_LEVEL else below
            sides = _edges(formula, columns, picks[node], least, table.size, node, dimension in LOSS)
        for child, gives in zip((2 * node, 2 * node + 1), sides):
            alive[child] = [formula.new("alive", child, c) for c in range(table.size)]
            for here, above, agrees in zip(alive[child], alive[node], gives):
                formula.add(-here, above)
                formula.add(-here, agrees)
                if dimension != "B" or below == 1:
                    formula.add(here, -above, -agrees)
            formula.at_least(alive[child], below)
    if dimension == "B":
        _one_sequence(formula, columns, measure, picks, alive)


def _edges(
    formula: Formula, columns: list[Column], picks: list[int], least: int, concepts: int, node: int, loss: bool
) -> tuple[list[int], list[int]]:
    """For the left and the right edge of a node, the literals "this concept agrees with it"."""
    left, gives_left = choose_label(formula, columns, picks, least, concepts, node, "left")
    if loss:
        for column, labels in zip(columns, left):
            if len(column.labels) == 2 and 1 in labels:
                formula.add(-labels[1])  # the same test as the other label, with the sides exchanged
        return gives_left, [-literal for literal in gives_left]
    right, gives_right = choose_label(formula, columns, picks, least, concepts, node, "right")
    for first, second in zip(left, right):
        rising(formula, first, second)
    return gives_left, gives_right


def _one_sequence(
    formula: Formula, columns: list[Column], measure: Measure, picks: dict[int, list[int]], alive: dict[int, list[int]]
) -> None:
    """B: the points in use stand in one order, and the concepts alive at a node agree on all before its own."""
    slots = range(len(columns))
    used = [formula.new("used", slot) for slot in slots]
    for slot in slots:
        formula.define_or(used[slot], [pick[slot] for pick in picks.values()])
    if measure.depth is not None:
        formula.at_most(used, measure.depth)
    before = {}
    for a, b in combinations(slots, 2):
        before[a, b] = formula.new("before", a, b)
        before[b, a] = -before[a, b]
        if measure.sequence is not None:
            formula.add(before[a, b])
    if measure.sequence is None:
        for a, b, c in combinations(slots, 3):
            formula.add(before[a, b], before[b, c], before[c, a])
            formula.add(before[b, a], before[c, b], before[a, c])
    for node, pick in picks.items():
        earlier = [formula.new("earlier", node, slot) for slot in slots]
        for a, b in permutations(slots, 2):
            formula.add(-pick[b], -before[a, b], -used[a], earlier[a])
            if node > 1:
                formula.add(-picks[node // 2][a], -pick[b], before[a, b])
        for slot, column in enumerate(columns):
            fixed = [formula.new("fixed", node, slot, code) for code in range(len(column.labels))]
            formula.at_most(fixed, 1)
            for c, here in enumerate(alive[node]):
                formula.add(-here, -earlier[slot], fixed[column.code(c)])
