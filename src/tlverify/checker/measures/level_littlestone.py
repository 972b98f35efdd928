"""D, the level-constrained Littlestone dimension, and D_seq, its form on a given sequence."""

from __future__ import annotations

from typing import Any

from ..circuits import dimensions
from ..core.base import Tick
from ..core.definition import Domain, Reduction
from ..core.formula import Formula
from ..core.members import Members
from ..core.table import Table
from ..encodings.tree import LevelTreeEncoder
from ..encodings.version2.trees import LevelTree
from ..layouts.splits import LEVEL_TREE_TEMPLATE
from ..refuters.cases import ByCases
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.rank import by_rank
from ..walks.levels import LevelWalk
from ..witnesses.level_limits import LevelLimits, read_sequence
from ..witnesses.tree import TreeReader
from .dimension import ALL_BUT_AGREEMENT, Dimension, halving_bound


class _LevelTrees(Dimension):
    """A complete binary tree of depth d with one point a level and different labels on each node's two edges.

    Every path agrees with some concept.
    """

    domain = Domain.TOTAL
    witness_kinds = ("tree",)
    refuters = {"counting": by_counting, "rank": by_rank, "cases": ByCases(LevelWalk), "lrat": ByLrat()}

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, LevelLimits.of(self).cap(halving_bound(table))

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        tree = TreeReader(table, tick, one_point_a_level=True, every_node_branches=True)
        size = tree.read(witness)
        LevelLimits.of(self).require_kept(tree.levels)
        return size

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        if formula.version == 1:
            LevelTreeEncoder(formula, table, LevelLimits.of(self), size).encode()
        else:
            LevelTree(formula, table, self.points(table), size).encode()

    def qualifier(self, table: Table) -> str:
        return LevelLimits.of(self).in_words(table)


class LevelLittlestone(_LevelTrees):
    name = "D"
    encoding_version = 2
    spellings = ("d", "level constrained littlestone", "level littlestone")
    ignores = ALL_BUT_AGREEMENT
    layout = LEVEL_TREE_TEMPLATE
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.level_tree(members, size)


class LevelLittlestoneOnSequence(_LevelTrees):
    """The levels are a subsequence of the given points."""

    name = "D_seq"
    encoding_version = 1
    parameters = {"sequence": read_sequence}
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_ORDER, Reduction.WEIGHTS})
