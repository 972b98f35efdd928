"""Teaching sets as formulas. Saved refutations depend on every clause and its position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..core.base import Tick, members, ticking
from ..core.definition import Definition
from ..core.formula import Formula
from ..core.table import Table
from ..refuters.lrat import ByLrat
from ..refuters.teaching import A_SUBCLASS, ONE_CONCEPT, BitRows, HardPart


def least_differences(rows: BitRows, c: int, among: Sequence[int], tick: Tick) -> list[int]:
    """Points that meet these meet all the differences of c. Leaving one out could only add models."""
    rest = sorted(set(rows.differences(c, among)) - {0}, key=lambda points: (points.bit_count(), points))
    least = []
    while rest:
        tick()
        least.append(first := rest[0])
        rest = [points for points in rest if points & first != first]
    return least


def one_is_taught(rows: BitRows, pupils: Sequence[int], among: Sequence[int], size: int, tick: Tick) -> Formula:
    """Satisfiable exactly when one of the pupils has a teaching set of at most this size among those concepts."""
    formula = Formula(tick)
    chosen = {x: formula.new("point", x) for x in rows.points}
    formula.at_most(list(chosen.values()), size)
    taught = [formula.new("taught", c) for c in pupils]
    formula.add(*taught)
    for c, variable in zip(pupils, taught):
        for points in least_differences(rows, c, among, tick):
            formula.add(-variable, *(chosen[x] for x in members(points)))
    return formula


def encode_sets(formula: Formula, concepts: int, points: Sequence[int], size: int) -> list[dict[int, int]]:
    """Each concept has at most so many points. Returns the variables, by concept and point."""
    has = [{x: formula.new("has", c, x) for x in points} for c in range(concepts)]
    for variables in has:
        formula.at_most(list(variables.values()), size)
    return has


def encode_no_clash(formula: Formula, rows: BitRows, concepts: int, size: int) -> None:
    has = encode_sets(formula, concepts, rows.points, size)
    for c in ticking(range(concepts), formula.tick):
        for other, points in enumerate(rows.differences(c, range(c))):
            formula.add(*(has[owner][x] for x in members(points) for owner in (other, c)))


class ByLratOnPart(ByLrat):
    def __init__(self, part: HardPart) -> None:
        self.part, self.further_keys = part, (part.key,)

    def formula(self, measure: Definition, table: Table, size: int, evidence: Any, tick: Tick) -> Formula:
        pupils, among = self.part.read(table, evidence[self.part.key])
        return one_is_taught(BitRows(table, measure.points(table), tick), pupils, among, size, tick)


by_lrat_on_concept = ByLratOnPart(ONE_CONCEPT)
by_lrat_on_subclass = ByLratOnPart(A_SUBCLASS)
