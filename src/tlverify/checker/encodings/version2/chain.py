"""A chain: a point and two labels at each position, and for each i a concept that follows f up to i and g after it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ...core.base import ticking
from ...core.formula import Formula
from ...core.table import Table
from ..choice import rising
from .choices import Choice, Chooser

LONGEST_WITH_TRIPLES = 16


def encode_lean_chain(formula: Formula, table: Table, points: Sequence[int], size: int) -> None:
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
