"""SG, the sequential Graph dimension."""

from __future__ import annotations

from typing import Any, ClassVar

from ..circuits import dimensions
from ..core.base import Tick
from ..core.definition import Domain
from ..core.formula import Formula
from ..core.members import Members
from ..core.table import Table
from ..encodings.tree import TreeEncoder
from ..encodings.version2.trees import NodeTree
from ..layouts.splits import SplitTemplate, TreeTemplate
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.rank import by_rank
from ..refuters.strategy import ByStrategy
from ..witnesses.tree import LossTreeReader
from .dimension import ALL_BUT_AGREEMENT, Dimension, halving_bound


class SequentialGraph(Dimension):
    """A complete binary tree of depth d whose nodes each ask whether a point has a given label.

    Every path of answers fits some concept. It is the Littlestone dimension of the loss class.
    """

    name = "SG"
    spellings = ("sg", "sequential graph")
    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("loss-tree",)
    refuters = {"counting": by_counting, "rank": by_rank, "strategy": ByStrategy(loss=True), "lrat": ByLrat()}
    encoding_version = 2
    layout: ClassVar[SplitTemplate] = TreeTemplate(loss=True)
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.tree(members, size, loss=True)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, halving_bound(table)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return LossTreeReader(table, tick).read(witness)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        encoder = TreeEncoder if formula.version == 1 else NodeTree
        encoder(formula, table, self.points(table), size, loss=True).encode()
