"""The sizes and the properties of a class, which are read off the table. A property is 1 if it holds, and else 0."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import comb
from typing import Any

from ..core.base import Runner, Tick, fields, require, ticking
from ..core.definition import Definition, Domain, Reduction, by_counting
from ..core.table import Table
from .dimension import ALL_BUT_AGREEMENT, ALL_BUT_LABELS

ALL_BUT_TWINS = ALL_BUT_AGREEMENT - {Reduction.TWINS}


def is_ample(table: Table, tick: Tick) -> bool:
    return len(_shattered_sizes(table, tick)) == table.size


def is_maximum(table: Table, tick: Tick) -> bool:
    """No more sets are shattered than have at most VC points, so a maximum class is ample."""
    sizes = _shattered_sizes(table, tick)
    allowed = sum(comb(len(table.columns), size) for size in range(max(sizes) + 1))
    return len(sizes) == table.size == allowed


def _shattered_sizes(table: Table, tick: Tick) -> list[int]:
    """One for each shattered set, the empty one included. It stops once there are more of them than concepts."""
    return list(islice(_extensions(table, [table.everyone], 0, tick), table.size + 1))


def _extensions(table: Table, cells: list[int], first: int, tick: Tick) -> Iterator[int]:
    """The size of a shattered set, which has these cells, and of each that adds points from `first` on."""
    yield len(cells).bit_length() - 1
    for x in ticking(range(first, len(table.columns)), tick):
        side = table.columns[x].mask(0)
        if all(0 != cell & side != cell for cell in ticking(cells, tick)):
            halves = [half for cell in cells for half in (cell & side, cell & ~side)]
            yield from _extensions(table, halves, x + 1, tick)


def is_intersection_closed(table: Table, tick: Tick) -> bool:
    concepts = {_ones(table, concept, tick) for concept in ticking(range(table.size), tick)}
    for concept in concepts:
        tick()
        if not concepts.issuperset(concept & other for other in concepts):
            return False
    return True


def _ones(table: Table, concept: int, tick: Tick) -> int:
    return sum(1 << x for x, column in ticking(enumerate(table.columns), tick) if column.label(concept) == 1)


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
        return int(self.counting_bounds(table)[0])


class ConceptCount(SizeOfClass):
    """Equal rows are one concept."""

    name = "concepts"
    ignores = ALL_BUT_AGREEMENT

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return table.size, table.size


class PointCount(SizeOfClass):
    name = "points"
    ignores = ALL_BUT_TWINS

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return len(table.columns), len(table.columns)


class LabelCount(SizeOfClass):
    """The most labels that one point has."""

    name = "labels"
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

    def value(self, table: Table, tick: Tick) -> int:
        return int(is_maximum(table, tick))


class Ample(Property):
    """It shatters exactly as many sets of points as it has concepts."""

    name = "ample"

    def value(self, table: Table, tick: Tick) -> int:
        return int(is_ample(table, tick))


class IntersectionClosed(Property):
    """The pointwise minimum of two concepts is a concept."""

    name = "intersection_closed"
    domain = Domain.TOTAL | Domain.ZERO_ONE
    ignores = ALL_BUT_LABELS

    def value(self, table: Table, tick: Tick) -> int:
        return int(is_intersection_closed(table, tick))
