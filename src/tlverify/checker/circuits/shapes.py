"""A literal that is true exactly when a shape occurs among the members. It follows the shape's plan."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product

from ..core.base import TooLarge
from ..core.members import Members
from ..core.shape import Shape
from ..shapes.labelling import clusters_of
from ..shapes.plan import plan_of

MOST_POINTS = 64  # in a shape; the recursion is as deep


def occurrence(members: Members, shape: Shape) -> int:
    if shape.points > MOST_POINTS:
        raise TooLarge(f"a shape of more than {MOST_POINTS} points is too large to encode for an unknown class")
    gates, formula = members.gates, members.gates.formula
    steps = plan_of(shape, formula.tick)
    clusters = [clusters_of(shape, step, set(), set(), formula.tick) for step in steps]

    def labellings(number: int, inputs: tuple[int, ...], x: int) -> Iterator[list[int]]:
        """The cells of a step's groups, under each choice of its labels at x."""
        column = members.table.columns[x]
        for choice in product(*(formula.counted(each.ways(column, inputs, formula.tick)) for each in clusters[number])):
            narrowed = {group: cell for cells in choice for group, cell in cells.items()}
            yield [narrowed.get(g, inputs[group.source]) for g, group in enumerate(steps[number].groups)]

    @cache
    def completes(number: int, inputs: tuple[int, ...]) -> int:
        """That the points and labels of this step, and of those below it, can be chosen."""
        return gates.any_of(goes_on(number, cells) for x in members.points for cells in labellings(number, inputs, x))

    def goes_on(number: int, cells: list[int]) -> int:
        below = [completes(child, tuple(cells[g] for g in steps[child].inputs)) for child in steps[number].children]
        return gates.all_of([*map(members.some, cells), *below])

    roots = (number for number, step in enumerate(steps) if step.parent is None)
    return gates.all_of(completes(number, (members.everyone,)) for number in roots)
