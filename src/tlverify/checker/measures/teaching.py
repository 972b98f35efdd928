"""The three teaching dimensions. encodings/teaching.md proves what is used here.

A teaching set of a concept among some others is a set of points on which none of them agrees with it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..core.base import OnDemand, Tick, fields
from ..core.definition import Definition, Domain, by_counting
from ..core.table import Table
from ..witnesses.teachers import Teacher, read_teacher, require_no_clash, require_taught
from .dimension import ALL_BUT_AGREEMENT, halving_bound

if TYPE_CHECKING:
    from ..core.formula import Formula


class TeacherSize(Definition):
    """The least k such that each concept can be given at most k points, in a way that `require_sound` accepts."""

    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_proves = "<="
    encoding_version = 1
    grows_with_concepts = True

    def require_sound(self, table: Table, teacher: Teacher, tick: Tick) -> None:
        raise self.unstated("way to read a witness")

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        if witness["kind"] == "counting":
            fields(witness, "the evidence", ["kind"])
            return int(self.counting_bounds(table)[1])
        teacher = read_teacher(table, witness, tick)
        self.require_sound(table, teacher, tick)
        return max(map(len, teacher.values()))


class Teaching(TeacherSize):
    """Each concept's points are a teaching set among all the others."""

    name = "TD"
    witness_kinds = ("teaching-sets", "counting")
    refuters = OnDemand(
        {
            "counting": by_counting,
            "hard-concept": "refuters.teaching.by_hard_concept",
            "lrat": "encodings.teaching.by_lrat_on_concept",
        }
    )

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return min(1, table.size - 1), min(len(table.essential), table.size - 1)

    def require_sound(self, table: Table, teacher: Teacher, tick: Tick) -> None:
        require_taught(table, teacher, False, tick)


class RecursiveTeaching(TeacherSize):
    """In some order of the concepts, the points of each are a teaching set among the later ones."""

    name = "RTD"
    witness_kinds = ("teaching-plan", "counting")
    refuters = OnDemand(
        {
            "counting": by_counting,
            "hard-subclass": "refuters.teaching.by_hard_subclass",
            "lrat": "encodings.teaching.by_lrat_on_subclass",
        }
    )

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return min(1, table.size - 1), halving_bound(table)

    def require_sound(self, table: Table, teacher: Teacher, tick: Tick) -> None:
        require_taught(table, teacher, True, tick)


class NoClashTeaching(TeacherSize):
    """Any two concepts differ at a point that one of them has."""

    name = "NCTD"
    witness_kinds = ("no-clash-teacher", "counting")
    refuters = OnDemand(
        {
            "counting": by_counting,
            "lrat": "refuters.lrat.by_lrat",
            "dense-subclass": "refuters.teaching.by_subclass",
            "crowded-subclass": "refuters.teaching.by_subclass",
        }
    )

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return min(1, table.size - 1), halving_bound(table)

    def require_sound(self, table: Table, teacher: Teacher, tick: Tick) -> None:
        require_no_clash(table, teacher, tick)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        from ..encodings.teaching import encode_no_clash
        from ..refuters.teaching import BitRows

        encode_no_clash(formula, BitRows(table, self.points(table), formula.tick), table.size, size)
