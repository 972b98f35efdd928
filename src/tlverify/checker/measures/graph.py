"""G, the Graph dimension."""

from __future__ import annotations

from typing import Any, ClassVar

from ..circuits import dimensions
from ..core.base import Tick
from ..core.definition import Domain
from ..core.formula import Formula
from ..core.members import Members
from ..core.table import Table
from ..encodings.tree import CubeEncoder
from ..encodings.version2.trees import CubeTree
from ..layouts.splits import CubeTemplate, SplitTemplate
from ..refuters.cases import ByCases
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.rank import by_rank
from ..walks.cubes import CubeWalk
from ..witnesses.patterns import graph_cube_size
from .dimension import ALL_BUT_AGREEMENT, Dimension, halving_bound


class Graph(Dimension):
    """d points and a labelling f, such that for every subset some concept agrees with f on exactly that subset."""

    name = "G"
    spellings = ("g", "graph")
    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("graph-cube",)
    refuters = {"counting": by_counting, "rank": by_rank, "cases": ByCases(CubeWalk), "lrat": ByLrat()}
    encoding_version = 2
    layout: ClassVar[SplitTemplate] = CubeTemplate(loss=True)
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.cube(members, size, loss=True)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, halving_bound(table)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return graph_cube_size(table, witness, tick)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        encoder = CubeEncoder if formula.version == 1 else CubeTree
        encoder(formula, table, self.points(table), size, loss=True).encode()
