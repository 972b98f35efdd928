"""L, SG, D and B: the dimensions whose witness is a mistake tree. D and B also have restricted forms.

In each, the tree is complete and binary, and every path from its root to a leaf agrees with some concept. For lists of
size k, a node has k + 1 children in place of two.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..core.base import OnDemand, Runner, Tick, fields, require
from ..core.definition import Definition, Reduction
from ..core.table import Domain, Table
from ..witnesses.trees import (
    LevelLimits,
    LossTreeReader,
    TreeReader,
    branching_size,
    read_depth,
    read_sequence,
    trie_of,
)
from .dimension import ALL_BUT_AGREEMENT, Dimension, OfTotalClasses

if TYPE_CHECKING:
    from ..core.formula import Formula

# A sequence names its points, so a twin cannot stand in for one of them.
ALL_BUT_THE_POINTS = frozenset(
    {Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_ORDER, Reduction.WEIGHTS}
)


class Trees(Dimension):
    """A tree of depth d with a point at each node, and different labels on the edges below it."""

    witness_kinds = ("tree",)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return TreeReader(table, tick, one_point_a_level=False, every_node_branches=True, ways=self.ways).read(witness)


class _WithLevels(Dimension):
    """All the nodes of a level have one point. The argument `depth` or `sequence`, if given, limits the levels."""

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, LevelLimits.of(self).cap(super().counting_bounds(table)[1])

    def qualifier(self, table: Table) -> str:
        return LevelLimits.of(self).in_words(table)


class LevelTrees(_WithLevels):
    """A tree of depth d with one point a level, and different labels on the edges below each node."""

    witness_kinds = ("tree",)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        tree = TreeReader(table, tick, one_point_a_level=True, every_node_branches=True, ways=self.ways)
        size = tree.read(witness)
        LevelLimits.of(self).require_kept(tree.levels)
        return size


class BranchingTrees(_WithLevels):
    """A tree with one point a level, in which every path passes at least d nodes that branch.

    A node branches if the labels on the edges below it all differ.
    """

    witness_kinds = ("branching", "tree")

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        size, levels = branching_size(table, witness, tick, self.ways)
        LevelLimits.of(self).require_kept(levels)
        return size


class Littlestone(Trees, OfTotalClasses):
    name = "L"
    ignores = ALL_BUT_AGREEMENT
    refuters = OfTotalClasses.refuters | OnDemand(
        strategy="refuters.strategy.by_strategy", cases="refuters.trees.by_cases"
    )

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        self.encoders(formula).encode_tree(formula, table, self.points(table), size)


class SequentialGraph(OfTotalClasses):
    """A tree of depth d whose nodes each ask whether a point has a given label. It is L of the loss class."""

    name = "SG"
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("loss-tree",)
    refuters = OfTotalClasses.refuters | OnDemand(
        strategy="refuters.strategy.by_strategy_for_losses", cases="refuters.trees.by_cases_for_losses"
    )

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return LossTreeReader(table, tick).read(witness)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        self.encoders(formula).encode_tree(formula, table, self.points(table), size, loss=True)


class LevelLittlestone(LevelTrees, OfTotalClasses):
    name = "D"
    ignores = ALL_BUT_AGREEMENT
    refuters = OfTotalClasses.refuters | OnDemand(cases="refuters.levels.by_cases_for_level_trees")

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        self.encoders(formula).encode_level_tree(formula, table, LevelLimits.of(self), size)


class LevelBranching(BranchingTrees, OfTotalClasses):
    name = "B"
    ignores = ALL_BUT_AGREEMENT
    refuters = OfTotalClasses.refuters | OnDemand(cases="refuters.levels.by_cases_for_branching_trees")

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        self.encoders(formula).encode_branching_tree(formula, table, LevelLimits.of(self), size)


class BranchingAtDepth(LevelBranching):
    """The tree has at most `depth` levels."""

    name = "B_T"
    parameters = {"depth": read_depth}


class LevelLittlestoneOnSequence(LevelLittlestone):
    """The levels are a subsequence of the given points."""

    name = "D_seq"
    parameters = {"sequence": read_sequence}
    ignores = ALL_BUT_THE_POINTS
    encoding_version = 1


class BranchingOnSequence(LevelBranching):
    """The levels are a subsequence of the given points."""

    name = "B_seq"
    parameters = {"sequence": read_sequence}
    ignores = ALL_BUT_THE_POINTS
    encoding_version = 1


def _by_trie(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    value = measure.witnessed(table, evidence, runner.tick)
    require(value <= bound, f"the game on this sequence is worth {value}")


class SequenceMistakes(Definition):
    """The optimal deterministic mistakes on exactly one sequence: the rank of the trie of all the concepts.

    The checker computes it, so the evidence on both sides is empty. It is not B_seq, which is the largest rank over
    the subsequences, and can be greater.
    """

    name = "b_seq"
    parameters = {"sequence": read_sequence}
    domain = Domain.TOTAL
    ignores = ALL_BUT_THE_POINTS
    witness_proves = ">="
    witness_kinds = ("trie",)
    refuters = {"trie": _by_trie}

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        fields(witness, "the evidence", ["kind"])
        return trie_of(table, self.arguments["sequence"], range(table.size), tick, self.ways).rank

    def qualifier(self, table: Table) -> str:
        return f" on exactly the sequence {[table.points[x] for x in self.arguments['sequence']]}"
