"""The sizes and the properties of a class. Every engine reads them off the table, as the checker does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..checker.measures.read_off import Ample, ConceptCount, IntersectionClosed, LabelCount, Maximum, PointCount
from ..runtime.budget import Budget
from ..search.questions import Found, Refuted
from ..search.workspace import Workspace
from ..tables import Table
from .method import Method, Witness

if TYPE_CHECKING:
    from .method import Solver


class ReadOffMethod(Method):
    evidence_names = dict.fromkeys(("table", "least"), "read off the table")
    evidence_meanings = {"table": "The checker works it out from the table."}

    def trivial_witness(self, table: Table) -> Found:
        return Found(self.measure.counting_bounds(table)[0], [], [])

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        value = self.measure.size_of_witness(workspace.table, {"kind": "table"}, budget.tick)
        # The prover checks a witness that has entries at once, within the time limit.
        return Found(value, [], [], entries=[]) if value >= size else Refuted({"kind": "table"})

    def solve(self, workspace: Workspace, size: int, solver: Solver, budget: Budget) -> Found | Refuted:
        return self.search(workspace, size, budget)

    def write_witness(self, table: Table, found: Found) -> Witness:
        return {"kind": "table" if found.entries is not None else "least"}


class ConceptCountMethod(ReadOffMethod):
    definition = ConceptCount
    title = "Concepts"
    meaning = "The number of different concepts."


class PointCountMethod(ReadOffMethod):
    definition = PointCount
    title = "Points"
    meaning = "The number of points, constant and twin points included."


class LabelCountMethod(ReadOffMethod):
    definition = LabelCount
    title = "Labels a point"
    meaning = "The most labels that one point has."


class MaximumMethod(ReadOffMethod):
    definition = Maximum
    title = "Maximum class"
    meaning = "1 if the class has as many concepts as there are sets of at most VC points, and otherwise 0."


class AmpleMethod(ReadOffMethod):
    definition = Ample
    title = "Ample class"
    meaning = "1 if it shatters exactly as many sets, the empty one included, as it has concepts, and otherwise 0."


class IntersectionClosedMethod(ReadOffMethod):
    definition = IntersectionClosed
    title = "Intersection-closed class"
    meaning = "1 if the pointwise minimum of any two concepts is a concept, and otherwise 0."
