"""A pseudo-cube: a set of points and a set of concepts, each of which has a neighbour in every direction."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ..core.base import ticking
from ..core.formula import Formula
from ..core.table import Table


def encode_pseudo_cube(formula: Formula, table: Table, points: Sequence[int], size: int, ways: int = 2) -> None:
    """Each kept concept needs `ways` - 1 neighbours in each direction, with different labels."""
    columns = [table.columns[x] for x in points]
    chosen = [formula.new("chosen", slot) for slot in range(len(columns))]
    kept = [formula.new("kept", c) for c in range(table.size)]
    formula.at_least(chosen, size)
    formula.at_most(chosen, size)
    formula.at_least(kept, ways**size)
    neighbours: dict[tuple[int, int], list[tuple[int, int]]] = {}  # each with its code there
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
            neighbours.setdefault((a, slot), []).append((linked, columns[slot].code(b)))
            neighbours.setdefault((b, slot), []).append((linked, columns[slot].code(a)))
    for c in range(table.size):
        for slot, column in enumerate(columns):
            links = [] if column.label(c) is None else neighbours.get((c, slot), [])
            reasons = [linked for linked, _ in links] if ways == 2 else [_enough(formula, (c, slot), links, ways - 1)]
            formula.add(-kept[c], -chosen[slot], *reasons)


def _enough(formula: Formula, name: tuple[int, int], links: list[tuple[int, int]], count: int) -> int:
    """A literal that can be true only if the links lead to so many different codes."""
    reached = {code: formula.new("reaches", *name, code) for code in dict.fromkeys(code for _, code in links)}
    for code, variable in reached.items():
        formula.add(-variable, *(linked for linked, its_code in links if its_code == code))
    enough = formula.new("enough", *name)
    formula.at_least(reached.values(), count, guard=enough)
    return enough
