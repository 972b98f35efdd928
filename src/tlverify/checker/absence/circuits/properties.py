"""Literals that are true exactly when the members have a size, or, with the labels 0 and 1, a property."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations

from ..members import Members


def _is_shattered(members: Members, points: Sequence[int]) -> int:
    return members.gates.all_of(map(members.some, members.patterns(points)))


def _holds_cube(members: Members, points: Sequence[int]) -> int:
    """That the members take every pattern on these points, under one labelling of all the others."""
    gates, others = members.gates, [x for x in members.points if x not in points]
    rows = range(len(members.rows))
    moving = sum(1 << (len(members.points) - 1 - x) for x in points)  # the number of a row is the row in binary
    corners = [row for row in rows if not row & ~moving]
    bases = (cell.bit_length() - 1 & ~moving for cell in members.patterns(others))
    return gates.any_of(gates.all_of(members.literals[base | corner] for corner in corners) for base in bases)


def ample(members: Members) -> int:
    """Each shattered set is the set of directions of a whole cube of members."""
    gates = members.gates
    sets = (points for size in range(1, len(members.points) + 1) for points in members.point_sets(size))
    return gates.all_of(gates.any_of([-_is_shattered(members, each), _holds_cube(members, each)]) for each in sets)


def maximum(members: Members) -> int:
    """It is ample, and of each size either all the sets are shattered or none is."""
    gates, conditions = members.gates, [ample(members)]
    for size in range(1, len(members.points) + 1):
        shattered = [_is_shattered(members, points) for points in members.point_sets(size)]
        conditions.append(gates.any_of([gates.all_of(shattered), -gates.any_of(shattered)]))
    return gates.all_of(conditions)


def intersection_closed(members: Members) -> int:
    gates, literals = members.gates, members.literals
    pairs = ((a, b) for a, b in combinations(range(len(literals)), 2) if a & b != a)
    return gates.all_of(gates.any_of([-literals[a], -literals[b], literals[a & b]]) for a, b in pairs)


def as_measure(holds: Callable[[Members], int], members: Members, size: int) -> int:
    """A property is a measure with the value 1 if it holds, and 0 if not."""
    return holds(members) if size == 1 else members.gates.constant(False)


def has_points(members: Members, size: int) -> int:
    return members.gates.constant(len(members.points) >= size)


def has_labels(members: Members, size: int) -> int:
    """Some point has at least so many labels."""
    gates = members.gates
    return gates.any_of(gates.at_least(map(members.some, parts), size) for parts in members.parts)
