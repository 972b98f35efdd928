"""A pseudo-cube: a set of points and a set of concepts, each of which has a neighbour in every direction."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ..core.base import ticking
from ..core.formula import Formula
from ..core.table import Table


def encode_pseudo_cube(formula: Formula, table: Table, points: Sequence[int], size: int) -> None:
    columns = [table.columns[x] for x in points]
    chosen = [formula.new("chosen", slot) for slot in range(len(columns))]
    kept = [formula.new("kept", c) for c in range(table.size)]
    formula.at_least(chosen, size)
    formula.at_most(chosen, size)
    formula.at_least(kept, 1 << size)
    neighbours: dict[tuple[int, int], list[int]] = {}
    close: dict[tuple[int, ...], int] = {}
    for a, b in ticking(combinations(range(table.size), 2), formula.tick):
        apart = tuple(slot for slot, column in enumerate(columns) if column.code(a) != column.code(b))
        if len(columns) - len(apart) < size - 1:
            continue
        if apart not in close:
            close[apart] = formula.new("close", len(close))
            formula.at_most([chosen[slot] for slot in apart], 1, guard=close[apart])
        linked = formula.new("linked", a, b)
        formula.define_and(linked, [kept[a], kept[b], close[apart]])
        for slot in apart:
            neighbours.setdefault((a, slot), []).append(linked)
            neighbours.setdefault((b, slot), []).append(linked)
    for c in range(table.size):
        for slot in range(len(columns)):
            formula.add(-kept[c], -chosen[slot], *neighbours.get((c, slot), []))
