"""The covering number. encodings/cover.md proves what is used here."""

from __future__ import annotations

from typing import Any

from ..core.base import Runner, Tick, require
from ..core.definition import Definition, Domain, Reduction
from ..core.formula import Formula
from ..core.table import Table
from ..encodings.selection import encode_covers
from ..refuters.branch_and_bound import bound_by_cases
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..witnesses.distances import Balls, cover_size, packing_size, radius_in_words, read_radius


def _by_packing(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """pack(2 eps) <= cover(eps)."""
    size = packing_size(Balls(table, 2 * measure.arguments["eps"], runner.tick), evidence)
    require(size >= bound, f"the evidence shows only cover >= {size}")


def _by_cases(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    least = bound_by_cases(Balls(table, measure.arguments["eps"], runner.tick), evidence, covering=True)
    require(least >= bound, f"the evidence shows only cover >= {least}")


class CoveringNumber(Definition):
    """The fewest concepts of the class that have every concept within distance eps of one of them."""

    name = "cover"
    spellings = ("cover",)
    parameters = {"eps": read_radius}
    domain = Domain.TOTAL
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_NAMES})
    witness_proves = "<="
    witness_kinds = ("cover",)
    refuters = {"counting": by_counting, "packing": _by_packing, "cases": _by_cases, "lrat": ByLrat()}
    encoding_version = 1

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 1, table.size

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return cover_size(Balls(table, self.arguments["eps"], tick), witness)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        chosen = encode_covers(formula, Balls(table, self.arguments["eps"], formula.tick))
        formula.at_most(chosen, size)

    def qualifier(self, table: Table) -> str:
        return radius_in_words(table, self.arguments["eps"])
