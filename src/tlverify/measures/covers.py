"""Covering and packing numbers. Their search, in search/selections.py, improves both bounds at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from ..checker.core.base import never_stop
from ..checker.core.formula import Formula, Name
from ..checker.encodings.selection import encode_covers, encode_packings
from ..checker.measures.covers import CoveringNumber, PackingNumber
from ..checker.witnesses.distances import Balls
from ..model.phrases import counted
from ..runtime.budget import Budget
from ..search.questions import Found, Refuted
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from .method import Method, Witness
from .text import variable_in_words


class SelectionMethod(Method):
    """A witness is a set of concepts, and variable c + 1 of the formula says that concept c is in it."""

    witness_kind: ClassVar[str]
    always_plain = True
    evidence_meanings = {
        "cases": "The checker replays a branch and bound, and closes each case by a dual solution or by enumeration.",
        "packing": "No concept is within eps of two of its members, so a cover needs one for each.",
        "cover": "No two members of a packing are within eps/2 of one concept of this cover.",
    }

    def balls(self, table: Table) -> Balls:
        return Balls(table, self.measure.arguments["eps"], never_stop)

    def improvements(
        self, workspace: Workspace, start: Found, engine: str, seed: int, budget: Budget
    ) -> Iterator[tuple[int, Found | Refuted]]:
        from ..search.selections import SelectionSearch

        if self.measure not in workspace.notes:
            eps, covering = self.measure.arguments["eps"], self.witness_kind == "cover"
            workspace.notes[self.measure] = SelectionSearch(workspace.table, eps, covering, workspace.certify, seed)
        search: SelectionSearch = workspace.notes[self.measure]
        return search.improvements(start, engine, budget)

    def written_arguments(self, table: Table) -> dict[str, Any]:
        return {"eps": str(self.measure.arguments["eps"])}

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        return selection(model.chosen("member"))

    def variable_meaning(self, table: Table, name: Name) -> str:
        return variable_in_words(table, (), name)

    def write_witness(self, table: Table, found: Found) -> Witness:
        return {"kind": self.witness_kind, "concepts": [table.concepts[c] for c in found.concepts]}

    def describe(self, evidence: dict[str, Any]) -> str:
        kind = evidence["kind"]
        if kind == "cases":
            return _describe_cases(evidence["parts"])
        if kind not in ("cover", "packing"):
            return super().describe(evidence)
        radius = "" if kind == self.witness_kind else {"cover": " at eps/2", "packing": " at 2 eps"}[kind]
        return f"a {kind} of {counted(len(evidence['concepts']), 'concept')}{radius}"


def selection(concepts: Iterable[int]) -> Found:
    chosen = sorted(concepts)
    return Found(len(chosen), [], chosen)


def _describe_cases(parts: list[dict[str, Any]]) -> str:
    steps = [step for part in parts for step in part["steps"]]
    splits = sum("split" in step for step in steps if step != "enumerate")
    if not splits:
        return "enumeration" if all(step == "enumerate" for step in steps) else "dual solution"
    symmetries = sum(len(part.get("symmetries", ())) for part in parts)
    extra = f", {counted(symmetries, 'symmetry', 'symmetries')}" if symmetries else ""
    return f"case analysis, {counted(len(steps) - splits, 'case')}{extra}"


class CoverMethod(SelectionMethod):
    definition = CoveringNumber
    title = "Covering number"
    meaning = "The fewest concepts of the class that have every concept within distance eps of one of them."
    witness_kind = "cover"

    def trivial_witness(self, table: Table) -> Found:
        return selection(range(table.size))

    def program(self, table: Table) -> tuple[Formula, list[int]]:
        formula = Formula()
        return formula, encode_covers(formula, self.balls(table))


class PackMethod(SelectionMethod):
    definition = PackingNumber
    title = "Packing number"
    meaning = "The most concepts of the class of which any two are further apart than eps."
    witness_kind = "packing"

    def trivial_witness(self, table: Table) -> Found:
        return selection([0])

    def program(self, table: Table) -> tuple[Formula, list[int]]:
        formula = Formula()
        return formula, encode_packings(formula, self.balls(table))
