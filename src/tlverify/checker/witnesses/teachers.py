"""Witnesses that give each concept some points: teaching sets, a teaching plan, and a teacher with no clash."""

from __future__ import annotations

from typing import Any

from ..core.base import Rejected, Tick, array, brief, fields, require, ticking
from ..core.table import Table

Teacher = dict[int, set[int]]  # from each concept, in the order given, to its points


def read_teacher(table: Table, witness: Any, tick: Tick) -> Teacher:
    teacher: Teacher = {}
    for entry in ticking(array(fields(witness, "the witness", ["kind", "sets"])["sets"], "sets"), tick):
        c = table.concept(fields(entry, "an entry of sets", ["concept", "points"])["concept"])
        require(c not in teacher, f"the concept {brief(entry['concept'])} has two entries; equal rows count once")
        teacher[c] = {table.point(name) for name in array(entry["points"], "points")}
    for c in range(table.size):
        if c not in teacher:
            raise Rejected(f"the concept {brief(table.concepts[c])} has no entry")
    return teacher


def agreeing_at(table: Table, c: int, x: int) -> int:
    return table.columns[x].mask(table.columns[x].code(c))


def require_taught(table: Table, teacher: Teacher, recursive: bool, tick: Tick) -> None:
    """Each concept's points tell it from all the others; or if `recursive`, from those listed after it."""
    remaining = table.everyone
    for c, points in ticking(teacher.items(), tick):
        rivals = remaining & ~(1 << c)
        if recursive:
            remaining = rivals
        for x in points:
            rivals &= agreeing_at(table, c, x)
        _require_none(table, c, rivals, "the points of {} do not tell it from {}")


def require_no_clash(table: Table, teacher: Teacher, tick: Tick) -> None:
    holders: dict[int, int] = {}  # for each point, the concepts that have it
    for c, points in ticking(teacher.items(), tick):
        for x in points:
            holders[x] = holders.get(x, 0) | 1 << c
    for c, points in ticking(teacher.items(), tick):
        rivals = table.everyone & ~(1 << c)
        for x, holding in holders.items():
            rivals &= agreeing_at(table, c, x) if x in points else agreeing_at(table, c, x) | ~holding
        _require_none(table, c, rivals, "{} and {} clash: they agree on the points of both")


def _require_none(table: Table, c: int, rivals: int, fault: str) -> None:
    if rivals:
        raise Rejected(fault.format(brief(table.concepts[c]), brief(table.concepts[rivals.bit_length() - 1])))
