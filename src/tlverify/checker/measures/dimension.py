"""What the dimensions share: each is the largest size for which its witness exists."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from ..core.base import OnDemand, Rejected, Runner, Tick, kind_of
from ..core.definition import Definition, Reduction, by_counting
from ..core.table import Domain, Table

if TYPE_CHECKING:
    from ..core.formula import Formula

# For a definition that speaks only of which concepts agree at which points.
ALL_BUT_AGREEMENT = frozenset(
    {Reduction.TWINS, Reduction.LABEL_NAMES, Reduction.POINT_NAMES, Reduction.CONCEPT_NAMES, Reduction.WEIGHTS}
)
# For one that also speaks of which label is 1.
ALL_BUT_LABELS = frozenset({Reduction.POINT_NAMES, Reduction.CONCEPT_NAMES, Reduction.WEIGHTS})


class Dimension(Definition):
    """Every class has a witness of size 0, and one with a witness of some size has one of each smaller size."""

    witness_proves = ">="

    def refute(self, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        # This also keeps the size to be refuted, and so 2^size, small.
        if kind_of(evidence) != "counting" and bound >= self.counting_bounds(table)[1]:
            raise Rejected("a bound that counting gives must cite counting")
        super().refute(table, bound, evidence, runner)

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False, version: int = 1) -> Formula:
        from ..core.formula import Formula

        if 0 < size <= self.counting_bounds(table)[1]:
            return super().formula(table, size, tick, plain, version)
        formula = Formula(tick, plain, version)
        if size > 0:
            formula.add()  # the empty clause
        return formula


def halving_bound(table: Table) -> int:
    """The largest d such that the class has 2^d concepts and d essential points."""
    return min(table.size.bit_length() - 1, len(table.essential))


class OfTotalClasses(Dimension):
    """VC, N, DS, G, D, B, L, SG and NT, for classes with no undefined cell. Their refuters may rely on that."""

    domain = Domain.TOTAL
    refuters: ClassVar[OnDemand] = OnDemand(
        counting=by_counting, rank="refuters.rank.by_rank", lrat="refuters.lrat.by_lrat"
    )
    encoding_version = 2
    grows_with_concepts = True

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, halving_bound(table)

    def encoders(self, formula: Formula) -> Any:
        """The module that writes this version of the formula. The older stays to check saved refutations."""
        return import_module(f"..encodings.version{formula.version}", __package__)
