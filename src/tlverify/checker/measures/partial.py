"""The definitions that stand for VC, N, DS, G, D, B and L when a class has undefined cells.

The usual ones are for total classes alone, so none of their lemmas can reach a partial one.
"""

from __future__ import annotations

from itertools import product
from typing import Any

from ..core.base import Tick
from ..core.definition import Definition, Domain
from ..core.table import Table
from ..shapes.sketch import Sketch
from ..witnesses.patterns import graph_cube_size
from .dimension import ALL_BUT_AGREEMENT, halving_bound
from .lists import ListBranching, ListDanielyShalevShwartz, ListLevelLittlestone, ListLittlestone, ListNatarajan
from .shaped import ShapedDimension


class PartialVapnikChervonenkis(ListNatarajan):
    name = "partial VC"
    domain = Domain.TWO_LABELS

    def __init__(self) -> None:
        super().__init__()
        self.name = "VC"


class PartialGraph(ShapedDimension):
    name = "partial G"
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("graph-cube",)

    def __init__(self) -> None:
        super().__init__()
        self.name = "G"

    def draw(self, w: Sketch, d: int) -> None:
        f = [w.label(w.point()) for _ in range(d)]
        for differs in product((False, True), repeat=d):
            avoided = {y for y, avoid in zip(f, differs) if avoid}
            w.concept(gives=set(f) - avoided, avoids=avoided)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, halving_bound(table)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return graph_cube_size(table, witness, tick)


PARTIAL_FORMS: dict[str, type[Definition]] = {
    "VC": PartialVapnikChervonenkis, "N": ListNatarajan, "DS": ListDanielyShalevShwartz, "G": PartialGraph,
    "D": ListLevelLittlestone, "B": ListBranching, "L": ListLittlestone,
}  # fmt: skip
