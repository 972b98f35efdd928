"""Reads a witness out of a model of a dimension's encoding, and chooses where to split a hard one."""

from __future__ import annotations

from ..checker.core.formula import Formula
from ..checker.encodings.tree import ONE_POINT_A_LEVEL, slots_of
from ..search.questions import Found, Question
from ..solvers.sat import one_hot_cubes


def decode(formula: Formula, model: set[int], question: Question) -> Found:
    """Raises LookupError if the model leaves a choice unmade."""
    table, measure, size = question
    true: dict[tuple[object, ...], list[int]] = {}
    for name, variable in formula.variables.items():
        if variable in model and isinstance(name[-1], int):
            true.setdefault(name[:-1], []).append(name[-1])
    slots, dimension = slots_of(table, measure), measure.dimension
    if dimension == "DS":
        return Found(size, [slots[slot] for slot in true["chosen",]], true["kept",])
    if dimension == "NT":
        points = [slots[true["point", j][0]] for j in range(size)]
        return Found(size, points, [true["step", i][0] for i in range(size + 1)])
    leaves = [true["alive", node][0] for node in range(1 << size, 2 << size)]
    if dimension == "B":
        used = true["used",]

        def earlier(a: int, b: int) -> bool:
            return (formula.variables["before", min(a, b), max(a, b)] in model) == (a < b)

        ordered = sorted(used, key=lambda b: sum(earlier(a, b) for a in used if a != b))
        return Found(size, [slots[slot] for slot in ordered], leaves)
    nodes = [1 << level for level in range(size)] if dimension in ONE_POINT_A_LEVEL else range(1, 1 << size)
    return Found(size, [slots[true["point", node][0]] for node in nodes], leaves)


def cubes_for(formula: Formula) -> list[list[int]]:
    """Cases by the first point of the witness."""
    owners = (("point", 0), ("point", 1), ("chosen",))
    choices = ([v for name, v in formula.variables.items() if name[:-1] == owner] for owner in owners)
    return one_hot_cubes(next((variables for variables in choices if variables), []))
