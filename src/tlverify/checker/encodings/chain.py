"""A chain: a point and two labels at each position, and for each i a concept that follows f up to i and g after it."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.formula import Formula
from ..core.table import Table
from .choice import choose_label, choose_point, different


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
