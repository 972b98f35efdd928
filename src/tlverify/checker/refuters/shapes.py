"""That a shape does not occur, by a case analysis. Its walk follows the shape's plan, with cells as bitsets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

from ..core.base import Runner, Tick, TooLarge, never_stop, require, ticking
from ..core.definition import Definition
from ..core.table import Table
from ..shapes.plan import Cells, Cluster, Ordered, Step, clusters_of, ordered_choices, plan_of
from .cases import ByCases, Nested, Walk, result_of

MAX_REMEMBERED_BITS = 2**32
MAX_LISTED_BITS = 2**29
BITS_A_CELL = 1000  # what Python spends besides the concepts


class Subtask(NamedTuple):
    """To choose the points and labels of one step and of all the steps below it."""

    step: int
    inputs: tuple[int, ...]  # the cells that it starts from
    points: range  # from which its point may come


class ShapeWalk(Walk):
    """A case fixes the point of the first step. The points of a shape need not differ, so cases go no deeper."""

    ordered = True

    def __init__(self, table: Table, measure: Definition, size: int, tick: Tick = never_stop) -> None:
        super().__init__(table, measure, size, tick)
        self.shape = measure.shape(size)
        self.steps = plan_of(self.shape, tick)
        self.longest_prefix = min(1, len(self.steps))
        self.keep_order(set())

    def keep_order(self, ordered: Ordered) -> None:
        """From now on it looks only for witnesses that keep this order."""
        self._ordered = ordered
        self._clusters: dict[int, list[Cluster]] = {}
        self._known: dict[Subtask, bool] = {}
        self._remembered_bits = 0
        # A symmetry of the class could move the first point past one that must not come before it.
        self.allows_symmetries = not self.table.partial and all(a != self.steps[0].point for a, _ in ordered)

    def follows_parent(self, step: Step) -> bool:
        """Whether the order forbids this step's point to come before that of its parent."""
        return step.parent is not None and (self.steps[step.parent].point, step.point) in self._ordered

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        for number in (number for number, step in enumerate(self.steps) if step.parent is None):
            points = range(prefix[0], prefix[0] + 1) if prefix and number == 0 else range(len(self.table.columns))
            if not result_of(self._can_do(Subtask(number, (self.table.everyone,), points), tick)):
                return False
        return True

    def _can_do(self, task: Subtask, tick: Tick) -> Nested:
        if task not in self._known:
            possible = yield from self._attempt(task, tick)
            self._remembered_bits += (2 + len(task.inputs)) * (self.table.size + BITS_A_CELL)
            if self._remembered_bits > MAX_REMEMBERED_BITS:
                self._known, self._remembered_bits = {}, 0
            self._known[task] = possible
        return self._known[task]

    def _attempt(self, task: Subtask, tick: Tick) -> Nested:
        tick()
        step = self.steps[task.step]
        for x in (x for x in self.points if x in task.points):
            for cells in self._labellings(task, x, tick):
                for number in step.children:
                    child = self.steps[number]
                    first = x if self.follows_parent(child) else 0
                    inputs = tuple(cells[g] for g in child.inputs)
                    if not (yield self._can_do(Subtask(number, inputs, range(first, len(self.table.columns))), tick)):
                        break
                else:
                    return True
        return False

    def _labellings(self, task: Subtask, x: int, tick: Tick) -> Iterator[list[int]]:
        """The step's cells under each choice of labels at x. Of choices that no child can tell apart, one is enough."""
        column, step = self.table.columns[x], self.steps[task.step]
        found = []
        for cluster in self.clusters_at(task.step, tick):
            ways = cluster.ways(column, task.inputs, tick)
            first = next(ways, None)
            if first is None:
                return
            found.append(chain([first], ways if cluster.matters_later else ()))
        leading, *others = found or [chain[Cells]([{}])]
        listed = self._listed(others)
        for choice in ticking(((way, *rest) for way in leading for rest in product(*listed)), tick):
            cells = [task.inputs[group.source] for group in step.groups]
            for narrowed in choice:
                for g, cell in narrowed.items():
                    cells[g] = cell
            yield cells

    def _listed(self, clusters: Sequence[Iterator[Cells]]) -> list[list[Cells]]:
        """The ways of each, as they are gone through again and again."""
        listed, room = list[list[Cells]](), MAX_LISTED_BITS // (self.table.size + BITS_A_CELL)
        for ways in clusters:
            listed.append([])
            for way in ways:
                listed[-1].append(way)
                room -= 1 + len(way)
                if room < 0:
                    raise TooLarge("the labels of one point of the shape can be chosen in too many ways")
        return listed

    def clusters_at(self, number: int, tick: Tick) -> list[Cluster]:
        if number not in self._clusters:
            step = self.steps[number]
            passed_on = {g for child in step.children for g in self.steps[child].inputs}
            self._clusters[number] = clusters_of(self.shape, step, self._ordered, passed_on, tick)
        return self._clusters[number]


class ByCasesOnShape(ByCases):
    further_keys = ("automorphisms",)

    def __init__(self) -> None:
        super().__init__(ShapeWalk)

    def prepare(self, walk: ShapeWalk, bound: int, evidence: Any, runner: Runner) -> None:
        walk.keep_order(ordered_choices(walk.shape, evidence.get("automorphisms", []), runner.tick))
        agreeing = walk.allows_symmetries or not evidence.get("symmetries")
        require(agreeing, "symmetries of the class cannot be used with an automorphism that moves the first point")


by_cases = ByCasesOnShape()
