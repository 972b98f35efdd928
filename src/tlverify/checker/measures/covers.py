"""The covering and the packing number. encodings/cover.md and encodings/pack.md prove what is used here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..core.base import OnDemand, Runner, Tick, require
from ..core.definition import Definition, Domain, Reduction, by_counting
from ..core.table import Table
from ..witnesses.distances import Balls, cover_size, packing_size, radius_in_words, read_radius

if TYPE_CHECKING:
    from ..core.formula import Formula


def _by_packing(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """pack(2 eps) <= cover(eps)."""
    size = packing_size(Balls(table, 2 * measure.arguments["eps"], runner.tick), evidence)
    require(size >= bound, f"the evidence shows only cover >= {size}")


class AtRadius(Definition):
    """A number of concepts, which depends on the distances between them and on a radius eps."""

    parameters = {"eps": read_radius}
    domain = Domain.TOTAL
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_NAMES})
    encoding_version = 1

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 1, table.size

    def qualifier(self, table: Table) -> str:
        return radius_in_words(table, self.arguments["eps"])


class CoveringNumber(AtRadius):
    """The fewest concepts of the class that have every concept within distance eps of one of them."""

    name = "cover"
    witness_proves = "<="
    witness_kinds = ("cover",)
    refuters = OnDemand(
        counting=by_counting, packing=_by_packing, cases="refuters.covers.cover_by_cases", lrat="refuters.lrat.by_lrat"
    )

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return cover_size(Balls(table, self.arguments["eps"], tick), witness)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        from ..encodings.selection import encode_covers

        chosen = encode_covers(formula, Balls(table, self.arguments["eps"], formula.tick))
        formula.at_most(chosen, size)


def _by_cover(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """pack(eps) <= cover(eps / 2)."""
    size = cover_size(Balls(table, measure.arguments["eps"] / 2, runner.tick), evidence)
    require(size <= bound, f"the evidence shows only pack <= {size}")


class PackingNumber(AtRadius):
    """The most concepts at pairwise distance above eps."""

    name = "pack"
    witness_proves = ">="
    witness_kinds = ("packing",)
    refuters = OnDemand(
        counting=by_counting, cover=_by_cover, cases="refuters.covers.pack_by_cases", lrat="refuters.lrat.by_lrat"
    )

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return packing_size(Balls(table, self.arguments["eps"], tick), witness)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        from ..encodings.selection import encode_packings

        chosen = encode_packings(formula, Balls(table, self.arguments["eps"], formula.tick))
        formula.at_least(chosen, size)
