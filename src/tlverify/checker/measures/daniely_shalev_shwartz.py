"""DS, the Daniely-Shalev-Shwartz dimension."""

from __future__ import annotations

from typing import Any

from ..circuits import dimensions
from ..core.base import Tick
from ..core.definition import Domain
from ..core.formula import Formula
from ..core.members import Members
from ..core.table import Table
from ..encodings.pseudo_cube import encode_pseudo_cube
from ..layouts.pseudo_cube import PseudoCubeTemplate
from ..refuters.cases import ByCases
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.rank import by_rank
from ..walks.grids import PseudoCubeWalk
from ..witnesses.pseudo_cube import pseudo_cube_size
from .dimension import ALL_BUT_AGREEMENT, Dimension, halving_bound


class DanielyShalevShwartz(Dimension):
    """d points and some patterns on them, each of which has, for each point, another that differs there alone."""

    name = "DS"
    spellings = ("ds", "daniely shalev shwartz")
    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("pseudo-cube",)
    refuters = {"counting": by_counting, "rank": by_rank, "cases": ByCases(PseudoCubeWalk), "lrat": ByLrat()}
    encoding_version = 1
    layout = PseudoCubeTemplate()
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.pseudo_cube(members, size)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, halving_bound(table)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return pseudo_cube_size(table, witness)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        encode_pseudo_cube(formula, table, self.points(table), size)
