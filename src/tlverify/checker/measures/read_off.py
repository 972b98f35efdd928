"""The sizes and the properties of a class, which are read off the table. A property is 1 if it holds, and else 0."""

from __future__ import annotations

from typing import Any

from ..core.base import Runner, Tick, fields, require
from ..core.definition import Definition, Domain, Reduction
from ..core.table import Table
from ..refuters.counting import by_counting
from ..witnesses.properties import is_ample, is_intersection_closed, is_maximum
from .dimension import ALL_BUT_AGREEMENT
from .patterns import ALL_BUT_LABELS

ALL_BUT_TWINS = ALL_BUT_AGREEMENT - {Reduction.TWINS}


def _by_table(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    value = measure.size_of_witness(table, evidence, runner.tick)
    require(value <= bound, f"the table shows {measure.name} = {value}")


class ReadOff(Definition):
    witness_proves = ">="
    witness_kinds = ("table", "least")  # the value itself, or the lower bound that needs no work
    refuters = {"counting": by_counting, "table": _by_table}

    def value(self, table: Table, tick: Tick) -> int:
        raise self.unstated("value")

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        fields(witness, "the evidence", ["kind"])
        return self.value(table, tick) if witness["kind"] == "table" else self.counting_bounds(table)[0]


class SizeOfClass(ReadOff):
    domain = Domain.ANY
    grows_with_concepts = True

    def value(self, table: Table, tick: Tick) -> int:
        return self.counting_bounds(table)[0]


class ConceptCount(SizeOfClass):
    """Equal rows are one concept."""

    name = "concepts"
    spellings = ("concepts",)
    ignores = ALL_BUT_AGREEMENT

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return table.size, table.size


class PointCount(SizeOfClass):
    name = "points"
    spellings = ("points",)
    ignores = ALL_BUT_TWINS

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return len(table.columns), len(table.columns)


class LabelCount(SizeOfClass):
    """The most labels that one point has."""

    name = "labels"
    spellings = ("labels",)
    ignores = ALL_BUT_TWINS

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return table.most_labels, table.most_labels


class Property(ReadOff):
    domain = Domain.BINARY
    ignores = ALL_BUT_TWINS

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, 1


class Maximum(Property):
    """It has as many concepts as the lemma of Sauer and Shelah allows for its VC dimension and its number of points."""

    name = "maximum"
    spellings = ("maximum",)

    def value(self, table: Table, tick: Tick) -> int:
        return int(is_maximum(table, tick))


class Ample(Property):
    """It shatters exactly as many sets of points as it has concepts."""

    name = "ample"
    spellings = ("ample",)

    def value(self, table: Table, tick: Tick) -> int:
        return int(is_ample(table, tick))


class IntersectionClosed(Property):
    """The pointwise minimum of two concepts is a concept."""

    name = "intersection_closed"
    spellings = ("intersection closed",)
    domain = Domain.TOTAL | Domain.ZERO_ONE
    ignores = ALL_BUT_LABELS

    def value(self, table: Table, tick: Tick) -> int:
        return int(is_intersection_closed(table, tick))


SIZES = (ConceptCount.name, PointCount.name, LabelCount.name)
PROPERTIES = (Maximum.name, Ample.name, IntersectionClosed.name)
