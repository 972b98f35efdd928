"""Shapes, DS@k and B@k, for which the search is the checker's own walk.

These explorers turn what the walk finds into a witness. For a shape they also supply automorphisms, for symmetry
breaking.
"""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from ..checker.core.shape import Shape
from ..checker.refuters.lists import ListBranchingWalk, ListPseudoCubeWalk
from ..checker.refuters.shapes import Choices, ShapeWalk
from ..checker.shapes.plan import ordered_choices
from ..runtime.budget import Budget, Tick
from ..tables import first_concept, members
from ..tables.tries import tree_among
from .case_split import Explorer
from .questions import Found, Question

MOST_STEPS = 1_000_000  # in finding automorphisms: the choices looked at, times the entries of the shape

_automorphisms: WeakKeyDictionary[Shape, list[list[int]]] = WeakKeyDictionary()


def automorphisms_of(shape: Shape, tick: Tick) -> list[list[int]]:
    """Automorphisms of the shape, for symmetry breaking.

    The effort is limited by steps and not by time, so the result is always the same. It must be, because an outside
    solver's model is read against a formula that is built a second time.
    """
    if shape not in _automorphisms:
        from .automorphisms import ShapeSymmetries

        entries = sum(len(gives) + len(avoids) for gives, avoids in shape.conditions)
        most = MOST_STEPS // (entries + 1)
        _automorphisms[shape] = ShapeSymmetries(shape, tick).useful(most) if most >= shape.points else []
    return _automorphisms[shape]


class ShapeExplorer(Explorer):
    walk: ShapeWalk

    def __init__(self, question: Question, automorphisms: list[list[int]], tick: Tick) -> None:
        super().__init__(question, tick)
        self.walk.keep_order(ordered_choices(self.walk.shape, automorphisms, tick))

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        solutions = self.walk.solutions(prefix, budget.tick)
        return None if solutions is None else found_in(self.walk, solutions)


def found_in(walk: ShapeWalk, solutions: dict[int, Choices]) -> Found:
    """The point for each of the shape's points, and a concept for each of its conditions."""
    points, concepts = [0] * walk.shape.points, [0] * len(walk.shape.conditions)
    pending = list(solutions.items())
    for number, solution in pending:  # a later step narrows a condition's cell further
        step = walk.steps[number]
        points[step.point] = solution.point
        for group, cell in zip(step.groups, solution.cells):
            for condition in members(group.conditions):
                concepts[condition] = first_concept(cell)
        pending += zip(step.children, solution.below)
    return Found(walk.size, points, concepts)


class ListPseudoCubeExplorer(Explorer):
    walk: ListPseudoCubeWalk

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        cube = self.walk.cube(prefix, others, budget.tick)
        if cube is None:
            return None
        points, cells = cube
        return Found(self.size, points, [cell.bit_length() - 1 for cell in cells.values()])


class ListBranchingExplorer(Explorer):
    walk: ListBranchingWalk

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        sequence = self.walk.sequence(prefix, others, budget.tick)
        if sequence is None:
            return None
        defined = self.table.everyone
        for x in sequence:
            defined &= self.table.columns[x].defined
        arity = self.question.measure.ways
        return Found(self.size, *tree_among(self.table, sequence, members(defined), self.size, arity))
