"""N@k, DS@k, D@k, B@k and L@k, for a learner who may answer with k labels, and the dimensions of partial classes.

It takes k + 1 labels at a point to beat such a learner. With k = 1 these are N, DS, D, B and L: they share their
witnesses with those. But their refuters use no lemma about total classes, so they also serve where cells are undefined.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from ..core.base import OnDemand
from ..core.definition import Definition, by_counting
from ..core.table import Domain, Table
from ..shapes.written import Sketch
from ..witnesses.trees import LevelLimits, read_depth
from .cubes import Cubes, GraphCubes, PseudoCubes
from .dimension import ALL_BUT_AGREEMENT, Dimension, halving_bound
from .shaped import ShapedDimension
from .trees import BranchingTrees, LevelTrees, SequenceMistakes, Trees

if TYPE_CHECKING:
    from ..core.formula import Formula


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
        """A witness of size d needs (k + 1)^d concepts, and d points that have k + 1 labels."""
        size = 0
        while self.ways ** (size + 1) <= table.size:
            size += 1
        return 0, min(size, len(self.points(table)))


class ListNatarajan(Cubes, ListDimension, ShapedDimension):
    name = "N@k"

    def draw(self, w: Sketch, d: int) -> None:
        for pattern in product(*(w.different_labels(w.point(), self.ways) for _ in range(d))):
            w.concept(gives=pattern)


class ListLevelLittlestone(LevelTrees, ListDimension, ShapedDimension):
    name = "D@k"

    def draw(self, w: Sketch, d: int) -> None:
        paths: list[list[int]] = [[]]
        for x in [w.point() for _ in range(d)]:
            paths = [[*path, y] for path in paths for y in w.different_labels(x, self.ways)]
        for path in paths:
            w.concept(gives=path)


class ListLittlestone(Trees, ListDimension, ShapedDimension):
    name = "L@k"

    def draw(self, w: Sketch, d: int) -> None:
        paths: list[list[int]] = [[]]
        for _ in range(d):
            paths = [[*path, y] for path in paths for y in w.different_labels(w.point(), self.ways)]
        for path in paths:
            w.concept(gives=path)


class ListDanielyShalevShwartz(PseudoCubes, ListDimension):
    name = "DS@k"
    refuters = OnDemand(
        counting=by_counting, cases="refuters.lists.by_cases_for_pseudo_cubes", lrat="refuters.lrat.by_lrat"
    )


class ListBranching(BranchingTrees, ListDimension):
    name = "B@k"
    refuters = OnDemand(
        counting=by_counting, cases="refuters.lists.by_cases_for_branching_trees", lrat="refuters.lrat.by_lrat"
    )

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        from ..encodings.list_branching import ListBranchingEncoder

        ListBranchingEncoder(formula, table, self.points(table), size, self.ways).encode(LevelLimits.of(self).depth)


class ListBranchingAtDepth(ListBranching):
    """The tree has at most `depth` levels."""

    name = "B_T@k"
    parameters = {"depth": read_depth}


class ListSequenceMistakes(WithLists, SequenceMistakes):
    """A node of the trie gains a rank from k + 1 children."""

    name = "b_seq@k"


class PartialVapnikChervonenkis(ListNatarajan):
    name = "partial VC"
    domain = Domain.TWO_LABELS

    def __init__(self) -> None:
        super().__init__()
        self.name = "VC"


class PartialGraph(GraphCubes, ShapedDimension):
    name = "partial G"
    ignores = ALL_BUT_AGREEMENT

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
