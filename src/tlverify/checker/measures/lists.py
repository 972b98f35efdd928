"""N@k, DS@k, D@k, B@k and L@k: for a learner who may answer with k labels, so that k + 1 are needed to beat her.

With k = 1 they are N, DS, D, B and L, and define those for partial classes.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any

from ..circuits import dimensions
from ..core.base import Tick
from ..core.definition import Definition, Domain
from ..core.formula import Formula
from ..core.members import Members
from ..core.table import Table
from ..encodings.list_branching import ListBranchingEncoder
from ..encodings.pseudo_cube import encode_pseudo_cube
from ..layouts.branching_tree import BranchingTemplate
from ..layouts.layout import Layout
from ..layouts.pseudo_cube import PseudoCubeTemplate
from ..layouts.splits import CubeTemplate, LevelTreeTemplate, TreeTemplate
from ..refuters.cases import ByCases
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..shapes.sketch import Sketch
from ..walks.lists import ListBranchingWalk, ListPseudoCubeWalk
from ..witnesses.branching import branching_size
from ..witnesses.level_limits import LevelLimits, read_depth
from ..witnesses.patterns import cube_size
from ..witnesses.pseudo_cube import pseudo_cube_size
from ..witnesses.tree import TreeReader
from .dimension import ALL_BUT_AGREEMENT, Dimension
from .shaped import ShapedDimension


class WithLists(Definition):
    """Its name ends in "@k", and an instance has the size of the lists there."""

    def __init__(self, k: int = 1, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.name = self.name.removesuffix("@k") + (f"@{k}" if k > 1 else "")
        self.ways = k + 1


class ListDimension(WithLists, Dimension):
    domain = Domain.ANY
    ignores = ALL_BUT_AGREEMENT
    encoding_version = 1
    grows_with_concepts = True

    def points(self, table: Table) -> Sequence[int]:
        return [x for x in table.essential if len(table.columns[x].code_of) >= self.ways]

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        size = 0
        while self.ways ** (size + 1) <= table.size:
            size += 1
        return 0, min(size, len(self.points(table)))


class ListNatarajan(ListDimension, ShapedDimension):
    """d points with k + 1 labels at each, such that all (k + 1)^d patterns occur."""

    name = "N@k"
    witness_kinds = ("cube",)

    def draw(self, w: Sketch, d: int) -> None:
        for pattern in product(*(w.different_labels(w.point(), self.ways) for _ in range(d))):
            w.concept(gives=pattern)

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.cube(members, size, self.ways)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return cube_size(table, witness, tick, self.ways)

    def unknown_table_layout(self) -> Layout:
        return CubeTemplate(loss=False, ways=self.ways)


class ListLevelLittlestone(ListDimension, ShapedDimension):
    """As D, with k + 1 children a node, on edges with different labels."""

    name = "D@k"
    witness_kinds = ("tree",)

    def draw(self, w: Sketch, d: int) -> None:
        paths: list[list[int]] = [[]]
        for x in [w.point() for _ in range(d)]:
            paths = [[*path, y] for path in paths for y in w.different_labels(x, self.ways)]
        for path in paths:
            w.concept(gives=path)

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.level_tree(members, size, self.ways)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return TreeReader(table, tick, one_point_a_level=True, every_node_branches=True, ways=self.ways).read(witness)

    def unknown_table_layout(self) -> Layout:
        return LevelTreeTemplate(loss=False, ways=self.ways)


class ListLittlestone(ListDimension, ShapedDimension):
    """As L, with k + 1 children a node, on edges with different labels."""

    name = "L@k"
    witness_kinds = ("tree",)

    def draw(self, w: Sketch, d: int) -> None:
        paths: list[list[int]] = [[]]
        for _ in range(d):
            paths = [[*path, y] for path in paths for y in w.different_labels(w.point(), self.ways)]
        for path in paths:
            w.concept(gives=path)

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.tree(members, size, self.ways)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return TreeReader(table, tick, one_point_a_level=False, every_node_branches=True, ways=self.ways).read(witness)

    def unknown_table_layout(self) -> Layout:
        return TreeTemplate(loss=False, ways=self.ways)


class ListDanielyShalevShwartz(ListDimension):
    """As DS, with k different neighbours in every coordinate."""

    name = "DS@k"
    witness_kinds = ("pseudo-cube",)
    refuters = {"counting": by_counting, "cases": ByCases(ListPseudoCubeWalk), "lrat": ByLrat()}

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.pseudo_cube(members, size, self.ways)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return pseudo_cube_size(table, witness, self.ways)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        encode_pseudo_cube(formula, table, self.points(table), size, self.ways)

    def unknown_table_layout(self) -> Layout:
        return PseudoCubeTemplate(self.ways)


class ListBranching(ListDimension):
    """As B, with k + 1 children a node. A node branches if its k + 1 labels are all different."""

    name = "B@k"
    witness_kinds = ("branching", "tree")
    refuters = {"counting": by_counting, "cases": ByCases(ListBranchingWalk), "lrat": ByLrat()}

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, LevelLimits.of(self).cap(super().counting_bounds(table)[1])

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.branching_tree(members, size, self.ways)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        size, levels = branching_size(table, witness, tick, self.ways)
        LevelLimits.of(self).require_kept(levels)
        return size

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        ListBranchingEncoder(formula, table, self.points(table), size, self.ways).encode(LevelLimits.of(self).depth)

    def qualifier(self, table: Table) -> str:
        return LevelLimits.of(self).in_words(table)

    def unknown_table_layout(self) -> Layout:
        """The layout knows no limit on the depth, so with one this refuses."""
        return super().unknown_table_layout() if self.parameters else BranchingTemplate(self.ways)


class ListBranchingAtDepth(ListBranching):
    """The tree has at most `depth` levels."""

    name = "B_T@k"
    parameters = {"depth": read_depth}
