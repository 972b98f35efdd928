"""N, the Natarajan dimension."""

from __future__ import annotations

from typing import Any

from ..circuits import dimensions
from ..core.base import Tick
from ..core.definition import Domain
from ..core.formula import Formula
from ..core.members import Members
from ..core.table import Table
from ..encodings.tree import CubeEncoder
from ..encodings.version2.trees import CubeTree
from ..layouts.splits import CUBE_TEMPLATE
from ..refuters.cases import ByCases
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.rank import by_rank
from ..walks.grids import BoxWalk
from ..witnesses.patterns import cube_size
from .dimension import ALL_BUT_AGREEMENT, Dimension, halving_bound


class Natarajan(Dimension):
    """d points and labellings f and g that differ on each, such that every way to choose between them occurs."""

    name = "N"
    spellings = ("n", "natarajan")
    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("cube",)
    refuters = {"counting": by_counting, "rank": by_rank, "cases": ByCases(BoxWalk), "lrat": ByLrat()}
    encoding_version = 2
    layout = CUBE_TEMPLATE
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.cube(members, size)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, halving_bound(table)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return cube_size(table, witness, tick)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        encoder = CubeEncoder if formula.version == 1 else CubeTree
        encoder(formula, table, self.points(table), size).encode()
