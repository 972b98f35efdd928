"""The packing number. encodings/pack.md proves what is used here."""

from __future__ import annotations

from typing import Any

from ..core.base import Runner, Tick, require
from ..core.definition import Definition, Domain, Reduction
from ..core.formula import Formula
from ..core.table import Table
from ..encodings.selection import encode_packings
from ..refuters.branch_and_bound import bound_by_cases
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..witnesses.distances import Balls, cover_size, packing_size, radius_in_words, read_radius


def _by_cover(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """pack(eps) <= cover(eps / 2)."""
    size = cover_size(Balls(table, measure.arguments["eps"] / 2, runner.tick), evidence)
    require(size <= bound, f"the evidence shows only pack <= {size}")


def _by_cases(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    most = bound_by_cases(Balls(table, measure.arguments["eps"], runner.tick), evidence, covering=False)
    require(most <= bound, f"the evidence shows only pack <= {most}")


class PackingNumber(Definition):
    """The most concepts at pairwise distance above eps."""

    name = "pack"
    spellings = ("pack",)
    parameters = {"eps": read_radius}
    domain = Domain.TOTAL
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_NAMES})
    witness_proves = ">="
    witness_kinds = ("packing",)
    refuters = {"counting": by_counting, "cover": _by_cover, "cases": _by_cases, "lrat": ByLrat()}
    encoding_version = 1

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 1, table.size

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return packing_size(Balls(table, self.arguments["eps"], tick), witness)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        chosen = encode_packings(formula, Balls(table, self.arguments["eps"], formula.tick))
        formula.at_least(chosen, size)

    def qualifier(self, table: Table) -> str:
        return radius_in_words(table, self.arguments["eps"])
