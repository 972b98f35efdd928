"""The measures whose witness is a shape: STAR, ELUDER, TH, DVC, and a user's own dimensions.

Their `Found` has a point for each point of the shape, and a concept for each of its conditions.
"""

from __future__ import annotations

import json
import math
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar

from ..checker.core.base import never_stop
from ..checker.core.definition import Definition
from ..checker.core.formula import Formula, Name
from ..checker.encodings.shape import ByLratOnShape
from ..checker.measures.defined import DefinedDimension, is_too_big
from ..checker.measures.shaped import DualVapnikChervonenkis, Eluder, Star, Threshold
from ..checker.shapes.written import write_shape
from ..model.phrases import aligned, label_text
from ..runtime.budget import Budget, Tick
from ..runtime.errors import InputError, OutOfTime, Stopped, TooLarge, brief
from ..runtime.files import to_json
from ..search.case_split import PortfolioSearch, search_by_cases
from ..search.horizon import AskSize, Sizes
from ..search.questions import Found, Question, Refuted
from ..search.shapes import ShapeExplorer, automorphisms_of
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table, label_key, members
from .dimensions import Arrangement, arrangement_of
from .method import Method, Solver, Witness
from .text import MAX_WITNESS_LINES

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


PLAIN_SECONDS = 0.02  # most questions are answered sooner than the shape's automorphisms are found


class SolverTurns(PortfolioSearch):
    """SAT takes turns with the search, which cannot learn from a conflict and may meet the same one very often."""

    def __init__(self, method: Method, workspace: Workspace) -> None:
        self.method, self.workspace = method, workspace
        self._too_large = math.inf  # from this size on, the formula is

    def attempt(self, size: int, budget: Budget) -> Found | Refuted | None:
        if size >= self._too_large:
            return None
        try:
            return self.method.solve(self.workspace, size, Solver("sat", self.workspace.certify), budget)
        except OutOfTime:
            raise
        except (TooLarge, Stopped, MemoryError):
            self._too_large = size
            return None


class ShapeMethod(Method):
    evidence_names = {"shape": "witness of the shape"}

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        question = Question(workspace.table, self.measure, size)
        with suppress(OutOfTime):
            found = ShapeExplorer(question, [], budget.tick).explore((), (), budget.alone(PLAIN_SECONDS))
            return found or Refuted({"kind": "cases", "cases": None})
        keys = self.refutation_keys(size, budget.tick)
        rival = workspace.portfolio.setdefault(self.measure, SolverTurns(self, workspace)) if workspace.auto else None
        outcome = search_by_cases(ShapeExplorer(question, keys["automorphisms"], budget.tick), budget, rival)
        return outcome if isinstance(outcome, Found) or outcome.evidence is None else Refuted(outcome.evidence | keys)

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
        from ..figures.table_figure import ShapeFigure

        return ShapeFigure(table, self.measure.shape(size), witness, fold)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.shape(self.measure, size)


class StarMethod(ShapeMethod):
    definition: ClassVar[type[Definition]] = Star
    title = "Star number"
    meaning = (
        "The largest d for which the class has d points, a centre concept, and for each of the points a concept that "
        "differs from the centre at that one of them alone."
    )
    evidence_names = {"shape": "star"}

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        if arrangement_of(source) not in (Arrangement.CUBE, Arrangement.GRAPH_CUBE):
            return None
        rays = [found.concepts[1 << i] for i in reversed(range(found.size))]
        return found._replace(concepts=[found.concepts[0], *rays])


class EluderMethod(StarMethod):
    definition = Eluder
    title = "Eluder dimension"
    meaning = (
        "The largest d for which the class has a sequence of d points, a centre concept, and for each of the points a "
        "concept that agrees with the centre before it and differs there."
    )
    evidence_names = {"shape": "eluder sequence"}

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        if arrangement_of(source) is Arrangement.CHAIN or isinstance(source, ThresholdMethod):
            return found._replace(concepts=[found.concepts[-1], *found.concepts[:-1]])
        return found if isinstance(source, StarMethod) else super().lift(table, source, found)


class ThresholdMethod(ShapeMethod):
    definition = Threshold
    title = "Threshold dimension"
    meaning = (
        "The largest d for which the class has a sequence of d points and, for each i from 0 to d, a concept that "
        "gives 1 to the first i of them and 0 to the rest."
    )
    evidence_names = {"shape": "staircase"}


class DualVapnikChervonenkisMethod(ShapeMethod):
    definition = DualVapnikChervonenkis
    title = "Dual VC dimension"
    meaning = "The largest d for which the class has d concepts and a point for each of their 2^d patterns of 0 and 1."
    evidence_names = {"shape": "shattered set of concepts"}

    def explain_counting(self, table: Table, bound: int) -> str:
        return f"A witness of size {bound + 1} needs {bound + 1} concepts and {2 ** (bound + 1):,} points."


def _of_first_size(evidence: dict[str, Any]) -> Any:
    """A list of sizes is known by its first, as that is where the work is."""
    return evidence["sizes"][0]["evidence"] if evidence["kind"] == "sizes" else evidence


class DefinedMethod(ShapeMethod):
    """A user's own dimension need not be monotone in the size, so each size is decided, up to a horizon."""

    definition = DefinedDimension
    title = "Defined by its shapes"
    meaning = "The largest d for which the shape of size d occurs."

    def claim_keys(self, table: Table, relation: str, bound: int) -> dict[str, Any]:
        return {"shape": write_shape(self.measure.shape(bound + (relation == "<=")))}

    def first_refutation(self, workspace: Workspace, budget: Budget) -> tuple[int, Refuted]:
        self._warn_of_foreign_values(workspace.table)
        search = self._remembering(workspace, "search", partial(self.search, workspace, budget=budget))
        return self._sizes(workspace, budget).first_refutation(search, budget.tick)

    def answer(self, workspace: Workspace, engine: str, size: int, ask: AskSize, budget: Budget) -> Found | Refuted:
        return self._sizes(workspace, budget).at_least(size, self._remembering(workspace, engine, ask), budget.tick)

    def horizon(self, workspace: Workspace, upper: int) -> int | None:
        return self._sizes(workspace, Budget()).horizon_of_bound[upper]

    def require_one_size_decides(self, table: Table, size: int) -> None:
        larger = Sizes(self.measure, table, never_stop).left_open_by(size, never_stop) if size > 0 else None
        if larger is not None:
            raise InputError(
                f"{self.measure.name} may have a witness of size {larger} and none of size {size}, so no one formula "
                f"says {self.measure.name} >= {size}; use decide, with the engine sat or cpsat"
            )

    def describe(self, evidence: dict[str, Any]) -> str:
        return super().describe(_of_first_size(evidence))

    def is_from_solver(self, evidence: dict[str, Any] | None) -> bool:
        return super().is_from_solver(evidence and _of_first_size(evidence))

    def _warn_of_foreign_values(self, table: Table) -> None:
        """The labels True, 1 and "1" all differ. A shape that names the wrong one would silently give the value 0."""
        values = [label.value for label in self.measure.shape(1).labels if label.value is not None]
        if values and not any(label_key(value) in column.code_of for column in table.columns for value in values):
            warnings.warn(
                f"{self.measure.name} names the label {brief(values[0])}, which no concept gives; "
                "a number, a boolean and a string are never the same label",
                stacklevel=1,
            )

    def _sizes(self, workspace: Workspace, budget: Budget) -> Sizes:
        if (self.measure, "sizes") not in workspace.notes:
            workspace.notes[self.measure, "sizes"] = Sizes(self.measure, workspace.table, budget.tick)
        sizes: Sizes = workspace.notes[self.measure, "sizes"]
        return sizes

    def _remembering(self, workspace: Workspace, engine: str, ask: AskSize) -> AskSize:
        """Caches the answers, since several questions ask about the same sizes."""
        outcomes: dict[int, Found | Refuted] = workspace.notes.setdefault((self.measure, engine), {})
        return lambda size: outcomes[size] if size in outcomes else outcomes.setdefault(size, ask(size))
