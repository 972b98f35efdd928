"""Translates the checker's plan of search for a shape into a `Shapes.Plan`, which Lean runs as a stack machine."""

from __future__ import annotations

from collections.abc import Iterator

from ...checker.core.base import never_stop
from ...checker.core.shape import Shape
from ...checker.shapes.plan import Ordered, Step, plan_of
from ..notation import Numbering, listed, one_a_line, wrapped
from .literals import clashing


class SearchStack:
    """Tracks what the stack of Lean's search will hold, so that a move can name an entry by its position.

    A depth counts from the bottom and never changes. A position counts from the top, and is what Lean is given.
    """

    def __init__(self, height: int, cells: list[int], choices: dict[int, int]) -> None:
        self.height = height
        self.cells = cells  # the depth of each group's cell
        self.choices = choices  # the depth of each point and label that is chosen

    def copy(self) -> SearchStack:
        return SearchStack(self.height, list(self.cells), dict(self.choices))

    def push(self) -> int:
        self.height += 1
        return self.height - 1

    def position(self, depth: int) -> int:
        return self.height - 1 - depth


class ShapePlanWriter:
    """Each step of the plan becomes a definition, and `name_plan` joins the roots."""

    def __init__(self, name: str, shape: Shape, ordered: Ordered, numbering: Numbering) -> None:
        self.name, self.shape, self.ordered, self.numbering = name, shape, ordered, numbering
        self.steps = plan_of(shape, never_stop)

    def definitions(self) -> Iterator[str]:
        for number in reversed(range(len(self.steps))):
            yield f"def {self.name}_step{number} : Shapes.Plan :=\n  {self._step(self.steps[number])}"
        roots = (f"{self.name}_step{number}" for number, step in enumerate(self.steps) if step.parent is None)
        yield f"def {self.name}_plan : Shapes.Plan := .each {wrapped(roots)}"

    def _floor(self, step: Step) -> list[int]:
        """The parent's point, if symmetry breaking lets this step skip the points before it; otherwise nothing."""
        parents = [] if step.parent is None else [self.steps[step.parent].point]
        return [point for point in parents if (point, step.point) in self.ordered]

    def _step(self, step: Step) -> str:
        """The moves of one step. When they begin, the stack holds the step's `_floor` and then its input cells."""
        floor = self._floor(step)
        cells = [len(floor) + group.source for group in step.groups]
        stack = SearchStack(len(floor) + len(step.inputs), cells, dict.fromkeys(floor, 0))
        stack.choices[step.point] = stack.push()
        moves = [f".point {step.point}", *self._orders(stack, step.point)]
        clusters = self._clusters(step)
        passed_on = [step.groups[g].demand for child in step.children for g in self.steps[child].inputs]
        shaping = {y for gives, avoids in passed_on for y in gives | avoids}
        joint = [cluster for cluster in clusters if not shaping.isdisjoint(cluster)]
        # Each cluster is first tried alone, or a hopeless one would be tried again for each choice in the others.
        alone = [cluster for cluster in clusters if cluster not in joint[:1]]
        parts = [f".after {self._labelling(step, stack.copy(), cluster)} .done" for cluster in alone]
        if step.children:
            labelling = self._labelling(step, stack, [y for cluster in joint for y in cluster])
            children = wrapped((self._child(stack, child) for child in step.children), 6)
            parts.append(f".after {labelling} (.each {children})")
        return f".after {listed(moves)} (.each {one_a_line(parts)})"

    def _clusters(self, step: Step) -> list[list[int]]:
        """Partitions the labels of the step's point, so that no constraint joins labels of different parts."""
        labels = self.shape.labels_of[step.point]
        links = [group.demand.gives | group.demand.avoids for group in step.groups]
        links += [frozenset(pair) for pair in self.shape.differ if self.shape.labels[pair[0]].point == step.point]
        cluster_of = {y: frozenset([y]) for y in labels}
        for link in links:
            joined = frozenset[int]().union(*(cluster_of[y] for y in link))
            cluster_of.update(dict.fromkeys(joined, joined))
        return [sorted(cluster) for cluster in dict.fromkeys(cluster_of.values())]

    def _labelling(self, step: Step, stack: SearchStack, labels: list[int]) -> str:
        return wrapped([move for y in labels for move in self._label(step, stack, y)], 6)

    def _label(self, step: Step, stack: SearchStack, y: int) -> Iterator[str]:
        value = self.shape.labels[y].value
        stack.choices[self.shape.points + y] = stack.push()
        yield f".label {y}" if value is None else f".value {y} {self.numbering.of(value)}"
        yield from self._orders(stack, self.shape.points + y)
        yield from self._differences(stack, y)
        for g, group in sorted(enumerate(step.groups), key=lambda numbered: -numbered[1].need):
            for gives, labels in zip(("true", "false"), group.demand):
                if y in labels:
                    source, conditions = stack.position(stack.cells[g]), clashing(self.shape, group.conditions)
                    yield f".narrow {source} {gives} {group.need} {conditions:#x}"
                    stack.cells[g] = stack.push()

    def _orders(self, stack: SearchStack, choice: int) -> Iterator[str]:
        """The symmetry-breaking moves that compare the choice on top of the stack with earlier ones."""
        earlier = (depth for other, depth in stack.choices.items() if (other, choice) in self.ordered)
        return (f".ordered {stack.position(depth)} 0" for depth in earlier)

    def _differences(self, stack: SearchStack, y: int) -> Iterator[str]:
        """The moves that require label y to differ from labels chosen earlier.

        Lean compares codes, so the first of the two must be a label that some concept gives. One with no fixed value
        always is.
        """
        for choice, depth in stack.choices.items():
            other = choice - self.shape.points
            if (min(other, y), max(other, y)) in self.shape.differ:
                if self.shape.labels[y].value is None:
                    yield f".differ 0 {stack.position(depth)}"
                elif self.shape.labels[other].value is None:
                    yield f".differ {stack.position(depth)} 0"

    def _child(self, stack: SearchStack, number: int) -> str:
        child = self.steps[number]
        kept = [*(stack.choices[point] for point in self._floor(child)), *(stack.cells[g] for g in child.inputs)]
        return f".keep {listed(map(stack.position, reversed(kept)))} {self.name}_step{number}"
