"""The one method for every shape. A `Found` has a point for each of the shape's, and a concept for each condition."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..checker.core.base import never_stop
from ..checker.core.formula import Formula, Name
from ..checker.measures.shaped import ByLratOnShape
from ..checker.refuters.shapes import is_too_big
from ..model.wording import aligned, label_text
from ..runtime.budget import Budget, Tick
from ..runtime.errors import OutOfTime
from ..runtime.files import to_json
from ..search.questions import Found, Question, Refuted
from ..search.shapes import ShapeExplorer, automorphisms_of
from ..search.splitting import search_by_cases
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table, members
from .method import Method, Witness
from .text import MAX_WITNESS_LINES

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler

PLAIN_SECONDS = 0.02  # most questions take less than the hunt for automorphisms would


class ShapeMethod(Method):
    evidence_names = {"shape": "witness of the shape"}

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        question = Question(workspace.table, self.measure, size)
        with suppress(OutOfTime):
            found = ShapeExplorer(question, [], budget.tick).explore((), (), budget.alone(PLAIN_SECONDS))
            return found or Refuted({"kind": "cases", "cases": None})
        keys = self.refutation_keys(size, budget.tick)
        outcome = search_by_cases(ShapeExplorer(question, keys["automorphisms"], budget.tick), budget)
        return outcome if isinstance(outcome, Found) else Refuted({**(outcome.evidence or {}), **keys})

    def refutation_keys(self, size: int, tick: Tick) -> dict[str, Any]:
        return {"automorphisms": automorphisms_of(self.measure.shape(size), tick)}

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False) -> Formula:
        if plain or not 0 < size <= self.measure.counting_bounds(table)[1]:
            return super().formula(table, size, tick, plain)
        return ByLratOnShape().formula(self.measure, table, size, self.refutation_keys(size, tick), tick)

    def first_choice(self, formula: Formula) -> list[int]:
        return [variable for name, variable in formula.variables.items() if name[:2] == ("point", 0)]

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        shape = self.measure.shape(size)
        points, concepts = [model.chosen("point", i)[0] for i in range(shape.points)], []
        for gives, avoids in shape.conditions:
            fitting = (
                c
                for c in range(table.size)
                if all(model.holds("gives", y, c) for y in gives)
                and not any(model.holds("gives", y, c) for y in avoids)
                and all(table.columns[points[shape.labels[y].point]].label(c) is not None for y in avoids)
            )
            concepts.append([*islice(fitting, 1)][0])
        return Found(size, points, concepts)

    def variable_meaning(self, table: Table, name: Name) -> str:
        """The shape's points and labels are numbered from 1, as `check` prints them."""
        parts: Any = name
        if name[0] == "point":
            return f"point {parts[1] + 1} {json.dumps(table.points[parts[2]])}"
        if name[0] == "label":
            label = to_json(table.columns[parts[2]].labels[parts[3]])
            return f"label {parts[1] + 1} {json.dumps(table.points[parts[2]])} {label}"
        return " ".join([parts[0], *(str(i + 1) for i in parts[1:-1]), json.dumps(table.concepts[parts[-1]])])

    def labels_in(self, table: Table, found: Found) -> list[Any]:
        """Each label of the shape is its value, or is read off a concept that gives it."""
        shape = self.measure.shape(found.size)
        return [
            table.columns[found.points[x]].label(found.concepts[members(givers)[0]]) if value is None else value
            for (x, value), givers in zip(shape.labels, shape.givers)
        ]

    def write_witness(self, table: Table, found: Found) -> Witness:
        return {
            "kind": "shape",
            "size": found.size,
            "points": [table.points[x] for x in found.points],
            "labels": self.labels_in(table, found),
            "concepts": [table.concepts[c] for c in found.concepts] if found.size else [],
        }

    def witness_lines(self, table: Table, witness: Witness) -> Iterable[str]:
        """A row for each condition, with a dot at each point of which it does not speak."""
        shape = self.measure.shape(witness["size"])
        columns = [table.columns[table.point(name)] for name in witness["points"]]
        rows = [["", *witness["points"]]]
        for i, name in enumerate(witness.get("concepts", ())[: MAX_WITNESS_LINES + 1]):
            labels = (column.label(table.concept(name)) for column in columns)
            rows.append([name, *(label_text(y) if on >> i & 1 else "." for y, on in zip(labels, shape.mentions))])
        return aligned(rows).split("\n")

    def explain_counting(self, table: Table, bound: int) -> str:
        shape, larger = self.measure.shape(bound + 1), f"A witness of size {bound + 1}"
        if shape.least_concepts > table.size:
            return f"{larger} needs {shape.least_concepts:,} concepts, and the class has {table.size:,}."
        kind = (
            "different points"
            if is_too_big(shape, table, never_stop)
            else "points that split the concepts in different ways"
        )
        return f"{larger} needs more {kind} than the class has."

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        from ..figures.shape_figure import ShapeFigure

        return ShapeFigure(table, self.measure.shape(size), witness, fold)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.shape(self.measure, size)
