"""What the dimensions share: each is the largest size for which its witness exists."""

from __future__ import annotations

from typing import Any

from ..core.base import Rejected, Runner, Tick, kind_of
from ..core.definition import Definition, Reduction
from ..core.formula import Formula
from ..core.table import Table

# For a definition that speaks only of which concepts agree at which points.
ALL_BUT_AGREEMENT = frozenset(
    {Reduction.TWINS, Reduction.LABEL_NAMES, Reduction.POINT_NAMES, Reduction.CONCEPT_NAMES, Reduction.WEIGHTS}
)


class Dimension(Definition):
    """Every class has a witness of size 0, and one with a witness of some size has one of each smaller size."""

    witness_proves = ">="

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
