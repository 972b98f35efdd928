"""What the dimensions share: each is the largest size for which its witness exists."""

from __future__ import annotations

import math
from typing import Any, ClassVar

from ..core.base import Rejected, Runner, Tick, kind_of
from ..core.definition import Definition, Extent, Reduction, Unstated
from ..core.formula import Formula
from ..core.table import Table
from ..layouts.layout import Layout
from ..layouts.scope import Scope

# For a definition that speaks only of which concepts agree at which points.
ALL_BUT_AGREEMENT = frozenset(
    {Reduction.TWINS, Reduction.LABEL_NAMES, Reduction.POINT_NAMES, Reduction.CONCEPT_NAMES, Reduction.WEIGHTS}
)


class Dimension(Definition):
    """Every class has a witness of size 0, and one with a witness of some size has one of each smaller size."""

    witness_proves = ">="

    layout: ClassVar[Layout | None] = None
    """How a witness lies in an unknown table, for proofs that no class exists."""

    def unknown_table_layout(self) -> Layout:
        if self.layout is None or self.parameters:
            raise self.unstated("layout in an unknown table")
        return self.layout

    def range_within(self, most: Extent) -> tuple[int, float]:
        try:
            layout = self.unknown_table_layout()
        except Unstated:
            return super().range_within(most)
        concepts, points, labels = (None if limit == math.inf else int(limit) for limit in most)
        return 0, layout.largest_in(Scope(concepts, points, labels))

    def refute(self, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        # This also keeps the size to be refuted, and so 2^size, small.
        if kind_of(evidence) != "counting" and bound >= self.counting_bounds(table)[1]:
            raise Rejected("a bound that counting gives must cite counting")
        super().refute(table, bound, evidence, runner)

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False, version: int = 1) -> Formula:
        if 0 < size <= self.counting_bounds(table)[1]:
            return super().formula(table, size, tick, plain, version)
        formula = Formula(tick, plain, version)
        if size > 0:
            formula.add()  # the empty clause
        return formula


def halving_bound(table: Table) -> int:
    """The largest d such that the class has 2^d concepts and d essential points."""
    return min(table.size.bit_length() - 1, len(table.essential))


def halvings(count: float) -> float:
    """The logarithm to base 2, rounded down, of a count that may be infinite."""
    return count if count == math.inf else int(count).bit_length() - 1
