"""A lower bound on DS or DS@k, as a pseudo-cube with the neighbours of each concept."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from ..checker.core.table import Table
from .dimensions import function_of, list_size
from .layout import listed, wrapped
from .library import Proof

Pattern = tuple[int, ...]


def by_pseudo_cube(table: Table, name: str, witness: Any) -> Proof:
    """Proves a lower bound on DS or DS@k. Lean is told the neighbours of each concept, so it need not search."""
    points = [table.point(point) for point in witness["points"]]
    concepts = map(table.concept, witness["concepts"])
    row_of = {tuple(table.columns[x].code(concept) for x in points): concept for concept in concepts}
    neighbours = wrapped(map(listed, _neighbours(list(row_of), list_size(name))))
    term = f"{function_of(name)}_witness {wrapped(points)} {wrapped(row_of.values())} {neighbours} (by {{check}})"
    return Proof(term, ("Witness.PseudoCubes" if name == "DS" else "Witness.ListPseudoCubes",))


def _neighbours(patterns: list[Pattern], count: int) -> list[list[list[int]]]:
    """For each pattern and each point, the places in `patterns` of `count` that differ from it there alone."""
    found: list[list[list[int]]] = [[] for _ in patterns]
    for i in range(len(patterns[0])):
        same_elsewhere = defaultdict(list)
        for place, pattern in enumerate(patterns):
            same_elsewhere[pattern[:i] + pattern[i + 1 :]].append(place)
        for places in same_elsewhere.values():
            for place in places:
                found[place].append([other for other in places if other != place][:count])
    return found
