"""Any shape as a formula. Saved refutations depend on every clause and its position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..core.base import Tick
from ..core.column import label_key
from ..core.definition import Definition
from ..core.formula import Formula
from ..core.shape import Condition, Shape
from ..core.table import Table
from ..refuters.lrat import ByLrat
from ..shapes.plan import NO_DEMAND, Ordered, ordered_choices, plan_of

Options = dict[tuple[int, int], int]  # from a point of the class and a label's code, to "the label is that one"


class ShapeEncoder:
    """Satisfiable exactly when the shape occurs on these points of the class."""

    def __init__(self, formula: Formula, table: Table, points: Sequence[int], shape: Shape) -> None:
        self.formula, self.table, self.points, self.shape = formula, table, points, shape
        self.picks = [self._choose_point(i) for i in range(shape.points)]
        self.options = [self._choose_label(y) for y in range(len(shape.labels))]
        self.gives = [self._define_giving(y) for y in range(len(shape.labels))]
        self.defined = [self._define_defined(i) for i in range(shape.points)] if table.partial else []

    def encode(self, ordered: Ordered) -> None:
        for a, b in sorted(self.shape.differ):
            for option in (option for option in self.options[a] if option in self.options[b]):
                self.formula.add(-self.options[a][option], -self.options[b][option])
        for a, b in sorted(ordered):
            self._keep_order(a, b)
        self._count_cells()

    def _choose_point(self, i: int) -> dict[int, int]:
        picks = {x: self.formula.new("point", i, x) for x in self.points}
        self.formula.exactly_one(list(picks.values()))
        return picks

    def _choose_label(self, y: int) -> Options:
        """Only a label that enough concepts give is on offer."""
        point, value = self.shape.labels[y]
        need = self.shape.concepts_needed(self.shape.givers[y])
        options: Options = {}
        for x, pick in self.picks[point].items():
            column = self.table.columns[x]
            if value is None:
                codes = [code for code in column.heavy(need) if code != column.undefined]
                here = {(x, code): self.formula.new("label", y, x, code) for code in codes}
                self.formula.define_or(pick, list(here.values()))
                self.formula.at_most(list(here.values()), 1)
                options |= here
            elif (code := column.code_of.get(label_key(value))) is not None:
                options[x, code] = pick
        return options

    def _define_giving(self, y: int) -> list[int]:
        gives = [self.formula.new("gives", y, c) for c in range(self.table.size)]
        for c, variable in enumerate(gives):
            own = ((x, self.table.columns[x].code(c)) for x in self.points)
            self.formula.define_or(variable, [self.options[y][option] for option in own if option in self.options[y]])
        return gives

    def _define_defined(self, i: int) -> list[int]:
        defined = [self.formula.new("defined", i, c) for c in range(self.table.size)]
        for c, variable in enumerate(defined):
            picks = [pick for x, pick in self.picks[i].items() if self.table.columns[x].label(c) is not None]
            self.formula.define_or(variable, picks)
        return defined

    def _keep_order(self, a: int, b: int) -> None:
        if a < self.shape.points:
            for x, pick in self.picks[b].items():
                self.formula.add(-pick, *(other for earlier, other in self.picks[a].items() if earlier <= x))
            return
        first, second = self.options[a - self.shape.points], self.options[b - self.shape.points]
        for (x, code), variable in second.items():
            self.formula.add(-variable, *(first[x, earlier] for earlier in range(code + 1) if (x, earlier) in first))

    def _count_cells(self) -> None:
        """A cell is a literal for each concept, or None for the whole class."""
        cells: list[list[list[int] | None]] = []
        for number, step in enumerate(plan_of(self.shape, self.formula.tick)):
            inputs = [None if step.parent is None else cells[step.parent][g] for g in step.inputs]
            cells.append([])
            for g, group in enumerate(step.groups):
                cell = inputs[group.source]
                if group.demand != NO_DEMAND:
                    cell = self._narrowed((number, g), cell, step.point, group.demand)
                    self.formula.at_least(cell, group.need)
                cells[-1].append(cell)

    def _narrowed(self, name: tuple[int, int], cell: list[int] | None, point: int, demand: Condition) -> list[int]:
        narrowed = []
        for c in range(self.table.size):
            needed = [] if cell is None else [cell[c]]
            needed += [self.gives[y][c] for y in sorted(demand.gives)]
            needed += [-self.gives[y][c] for y in sorted(demand.avoids)]
            needed += [self.defined[point][c]] if demand.avoids and self.table.partial else []
            narrowed.append(self.formula.new("alive", *name, c))
            self.formula.define_and(narrowed[-1], needed)
        return narrowed


class ByLratOnShape(ByLrat):
    """The formula keeps the order that the listed automorphisms of the shape allow."""

    further_keys = ("automorphisms",)

    def formula(self, measure: Definition, table: Table, size: int, evidence: Any, tick: Tick) -> Formula:
        shape, formula = measure.shape(size), Formula(tick)
        ordered = ordered_choices(shape, evidence["automorphisms"], tick)
        ShapeEncoder(formula, table, measure.points(table), shape).encode(ordered)
        return formula


by_lrat = ByLratOnShape()
