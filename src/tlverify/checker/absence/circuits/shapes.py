"""A literal that is true exactly when a shape occurs among the members. It follows the shape's plan."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from ...core.base import TooLarge
from ...core.shape import Shape
from ...shapes.plan import Cells, clusters_of, plan_of
from ..members import Members

MOST_POINTS = 64  # in a shape; the recursion is as deep


def occurrence(members: Members, shape: Shape) -> int:
    if shape.points > MOST_POINTS:
        raise TooLarge(f"a shape of more than {MOST_POINTS} points is too large to encode for an unknown class")
    circuit = _ShapeCircuit(members, shape)
    roots = (number for number, step in enumerate(circuit.steps) if step.parent is None)
    return members.gates.all_of(circuit.completes(number, (members.everyone,)) for number in roots)


class _ShapeCircuit:
    def __init__(self, members: Members, shape: Shape) -> None:
        self.members, self.gates, self.tick = members, members.gates, members.gates.formula.tick
        self.steps = plan_of(shape, self.tick)
        passed_on = ({g for child in step.children for g in self.steps[child].inputs} for step in self.steps)
        self.clusters = [
            clusters_of(shape, step, set(), groups, self.tick) for step, groups in zip(self.steps, passed_on)
        ]
        self._known: dict[tuple[int, tuple[int, ...]], int] = {}

    def completes(self, number: int, inputs: tuple[int, ...]) -> int:
        """That the points and labels of this step, and of those below it, can be chosen."""
        if (number, inputs) not in self._known:
            self._known[number, inputs] = self.gates.any_of(self._at(number, inputs, x) for x in self.members.points)
        return self._known[number, inputs]

    def _at(self, number: int, inputs: tuple[int, ...], x: int) -> int:
        """The labels that no later step depends on are chosen by themselves."""
        gates, column = self.gates, self.members.table.columns[x]
        settled, lasting = [], []
        for cluster in self.clusters[number]:
            ways = gates.formula.counted(cluster.ways(column, inputs, self.tick))
            if cluster.matters_later:
                lasting.append(ways)
            else:
                settled.append(gates.any_of(self._all_held(way.values()) for way in ways))
        going_on = gates.any_of(self._goes_on(number, inputs, choice) for choice in product(*lasting))
        return gates.all_of([*settled, going_on])

    def _goes_on(self, number: int, inputs: tuple[int, ...], choice: tuple[Cells, ...]) -> int:
        step, narrowed = self.steps[number], {g: cell for way in choice for g, cell in way.items()}
        cells = [narrowed.get(g, inputs[group.source]) for g, group in enumerate(step.groups)]
        below = [self.completes(child, tuple(cells[g] for g in self.steps[child].inputs)) for child in step.children]
        return self.gates.all_of([self._all_held(cells), *below])

    def _all_held(self, cells: Iterable[int]) -> int:
        return self.gates.all_of(map(self.members.some, cells))
