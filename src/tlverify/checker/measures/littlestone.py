"""L, the Littlestone dimension."""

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
from ..witnesses.tree import TreeReader
from .dimension import ALL_BUT_AGREEMENT, Dimension, halving_bound


class Littlestone(Dimension):
    """A complete binary tree of depth d with a point at each node and different labels on its two edges.

    Every path agrees with some concept.
    """

    name = "L"
    spellings = ("l", "littlestone")
    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("tree",)
    refuters = {"counting": by_counting, "rank": by_rank, "strategy": ByStrategy(loss=False), "lrat": ByLrat()}
    encoding_version = 2
    layout: ClassVar[SplitTemplate] = TreeTemplate(loss=False)
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.tree(members, size)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, halving_bound(table)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return TreeReader(table, tick, one_point_a_level=False, every_node_branches=True).read(witness)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        encoder = TreeEncoder if formula.version == 1 else NodeTree
        encoder(formula, table, self.points(table), size).encode()
