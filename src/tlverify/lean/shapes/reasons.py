"""The checker's formula for a shape, with what each variable means and why each clause holds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import product
from typing import Any

from ...checker.core.base import never_stop
from ...checker.core.formula import Formula
from ...checker.core.shape import Condition, Shape
from ...checker.encodings.shape import Options, ShapeEncoder
from ...checker.shapes.plan import NO_DEMAND, plan_of
from ..numbering import Numbering
from .hints import clashing


def digits(number: int) -> str:
    """The number in decimal. `str` would refuse an integer of over 4,300 digits."""
    return format(Decimal(number), "f")


def written_demand(demand: Condition) -> str:
    return " ".join(digits(sum(1 << y for y in labels)) for labels in demand)


class ReasonedFormula(Formula):
    """A formula that records why each clause holds: the current `reason`, in the words of `Shapes.readClause`."""

    def __init__(self) -> None:
        super().__init__()
        self.reason = ""
        self.reasons: list[str] = []
        self._cardinality_reasons: list[str] = []

    def add(self, *clause: int) -> None:
        super().add(*clause)
        self.reasons.append(self.reason)

    def at_least(self, literals: Iterable[int], count: int, guard: int = 0) -> None:
        super().at_least(literals, count, guard)
        if len(self._cardinality_reasons) < len(self.cardinalities):
            self._cardinality_reasons.append(self.reason)

    def add_counters(self) -> None:
        """Adds the clauses that `cnf` makes of the cardinality constraints, but keeps the names of their variables.

        Guards are ignored, since the encoding of a shape has none.
        """
        for number, ((literals, count, _), reason) in enumerate(zip(self.cardinalities, self._cardinality_reasons)):
            self.reason = "halves"
            enough = self._counter(number, literals, 0, len(literals), count)
            self.reason = reason
            self.add(enough)


class ReasonedEncoder(ShapeEncoder):
    """The checker's encoder, with a reason set before each group of clauses. It adds no clause of its own."""

    formula: ReasonedFormula

    def __init__(self, numbering: Numbering, points: Sequence[int], shape: Shape) -> None:
        self.numbering = numbering
        self._demands: dict[int, Condition] = {}  # what the concept meets if a variable `alive` is true
        super().__init__(ReasonedFormula(), numbering.table, points, shape)
        self.formula.reason = ""  # the clauses for labels that differ come next, from no method of their own
        self._labels_using: dict[int, list[int]] = {}
        for y, options in enumerate(self.options):
            for variable in options.values():
                self._labels_using.setdefault(variable, []).append(y)

    def reason(self, position: int) -> str:
        if self.formula.reasons[position]:
            return self.formula.reasons[position]
        pairs = product(*(self._labels_using[-literal] for literal in self.formula.clauses[position]))
        a, b = next(pair for pair in pairs if pair in self.shape.differ)
        return f"choices {self.shape.points + a} {self.shape.points + b}"

    def atom(self, name: Any) -> str:
        """What a variable that is no counter means, in the words of `Shapes.readAtom`."""
        match name:
            case ("point", i, x):
                return f"point {i} {x}"
            case ("label", y, x, code):
                return f"label {y} {x} {self.numbering.at(x, self.table.columns[x].labels[code])}"
            case ("gives", y, c):
                return f"meets {digits(1 << y)} 0 {c}"
        return f"meets {written_demand(self._demands[self.formula.variables[name]])} {name[-1]}"

    def _about(self, u: int, v: int | None = None) -> None:
        self.formula.reason = f"choices {u} {u if v is None else v}"

    def _choose_point(self, i: int) -> dict[int, int]:
        self._about(i)
        return super()._choose_point(i)

    def _choose_label(self, y: int) -> Options:
        self._about(self.shape.points + y)
        return super()._choose_label(y)

    def _define_giving(self, y: int) -> list[int]:
        self._about(self.shape.points + y)
        return super()._define_giving(y)

    def _keep_order(self, a: int, b: int) -> None:
        self._about(b, a)
        super()._keep_order(a, b)

    def _narrowed(self, name: tuple[int, int], cell: list[int] | None, point: int, demand: Condition) -> list[int]:
        before = NO_DEMAND if cell is None else self._demands[cell[0]]
        whole = Condition(before.gives | demand.gives, before.avoids | demand.avoids)
        self.formula.reason = "concept"
        narrowed = super()._narrowed(name, cell, point, demand)
        self._demands.update(dict.fromkeys(narrowed, whole))
        step, group = name
        conditions = clashing(self.shape, plan_of(self.shape, never_stop)[step].groups[group].conditions)
        self.formula.reason = f"need {written_demand(whole)} {digits(conditions)}"  # for the count that follows
        return narrowed
