"""B, the level-constrained branching dimension, and its restricted forms B_T and B_seq."""

from __future__ import annotations

from typing import Any

from ..circuits import dimensions
from ..core.base import Runner, Tick, kind_of, require
from ..core.definition import Domain, Reduction
from ..core.formula import Formula
from ..core.members import Members
from ..core.table import Table
from ..encodings.branching_tree import BranchingTreeEncoder
from ..encodings.version2.branching import OrderedTree
from ..layouts.branching_tree import BranchingTemplate
from ..refuters.cases import ByCases
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.rank import by_rank
from ..refuters.strategy import played_bounds
from ..walks.levels import BranchingWalk
from ..witnesses.branching import branching_size
from ..witnesses.level_limits import LevelLimits, read_depth, read_sequence
from .dimension import ALL_BUT_AGREEMENT, Dimension, halving_bound


class ByCasesAndStrategy(ByCases):
    """The rank of a cell is at most its Littlestone dimension, so a strategy can show where cases end."""

    further_keys = ("strategy",)

    def prepare(self, walk: BranchingWalk, bound: int, evidence: Any, runner: Runner) -> None:
        if "strategy" in evidence:
            require(kind_of(evidence["strategy"]) == "strategy", "the strategy must be of that kind")
            walk.littlestone_bounds = played_bounds(
                walk.measure, walk.table, bound, evidence["strategy"], runner, loss=False
            )


class _BranchingTrees(Dimension):
    """A complete binary tree with one point a level, on which every path agrees with some concept.

    A node branches if its two edges have different labels, and every path passes at least d such nodes.
    """

    domain = Domain.TOTAL
    witness_kinds = ("branching", "tree")
    refuters = {"counting": by_counting, "rank": by_rank, "cases": ByCasesAndStrategy(BranchingWalk), "lrat": ByLrat()}

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, LevelLimits.of(self).cap(halving_bound(table))

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        size, levels = branching_size(table, witness, tick)
        LevelLimits.of(self).require_kept(levels)
        return size

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        if formula.version == 1:
            BranchingTreeEncoder(formula, table, LevelLimits.of(self), size).encode()
        else:
            OrderedTree(formula, table, size, LevelLimits.of(self).depth).encode()

    def qualifier(self, table: Table) -> str:
        return LevelLimits.of(self).in_words(table)


class LevelBranching(_BranchingTrees):
    name = "B"
    encoding_version = 2
    spellings = ("b", "level constrained branching", "branching")
    ignores = ALL_BUT_AGREEMENT
    layout = BranchingTemplate()
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.branching_tree(members, size)


class BranchingAtDepth(_BranchingTrees):
    """The tree has at most `depth` levels."""

    name = "B_T"
    encoding_version = 2
    parameters = {"depth": read_depth}
    ignores = ALL_BUT_AGREEMENT


class BranchingOnSequence(_BranchingTrees):
    """The levels are a subsequence of the given points."""

    name = "B_seq"
    encoding_version = 1
    parameters = {"sequence": read_sequence}
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_ORDER, Reduction.WEIGHTS})
