"""TD, RTD and NCTD. A witness lists the concepts in `concepts`, and the points of each in `entries`."""

from __future__ import annotations

import json
from collections.abc import Iterable
from itertools import combinations
from typing import Any

from ..checker.core.definition import Definition
from ..checker.core.formula import Formula, Name
from ..checker.encodings.teaching import encode_sets, least_differences, one_is_taught
from ..checker.measures.teaching import NoClashTeaching, RecursiveTeaching, Teaching
from ..checker.refuters.teaching import BitRows, is_crowded
from ..model.phrases import aligned, counted, label_text
from ..runtime.budget import Budget, Tick
from ..search.questions import Found, Refuted
from ..search.teaching_sets import ClashRepair, TeachingSearch, as_found, dense_subclass
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table, members
from .method import Method, Solver, Witness
from .text import MAX_WITNESS_LINES

FEW_CONCEPTS = 32  # a solver needs no help with so few


def _search_of(workspace: Workspace, tick: Tick) -> TeachingSearch:
    if TeachingSearch not in workspace.notes:
        workspace.notes[TeachingSearch] = TeachingSearch(workspace.table, tick)
    search: TeachingSearch = workspace.notes[TeachingSearch]
    return search


def _names(table: Table, concepts: Iterable[int]) -> dict[str, list[str]]:
    return {"concepts": [table.concepts[c] for c in concepts]}


def _points_taken(table: Table, model: Assignment, *group: Any) -> list[int]:
    return [x for x in table.essential if model.holds(*group, x)]


class TeacherMethod(Method):
    def trivial_witness(self, table: Table) -> Found:
        return Found(self.measure.counting_bounds(table)[1], [], [])

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        """Teaching sets are a plan in any order, and a plan has no clash."""
        return found if isinstance(source, TeacherMethod) else None

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        return as_found({c: _points_taken(table, model, "has", c) for c in self.order(table, model)})

    def order(self, table: Table, model: Assignment) -> Iterable[int]:
        return range(table.size)

    def variable_meaning(self, table: Table, name: Name) -> str:
        parts: Any = name
        last = table.points if name[0] == "has" else table.concepts
        return f"{name[0]} {json.dumps(table.concepts[parts[1]])} {json.dumps(last[parts[2]])}"

    def write_witness(self, table: Table, found: Found) -> Witness:
        if found.entries is None:
            return {"kind": "counting"}
        sets = [
            {"concept": table.concepts[c], "points": [table.points[x] for x in points]}
            for c, points in zip(found.concepts, found.entries)
        ]
        return {"kind": self.measure.witness_kinds[0], "sets": sets}

    def witness_lines(self, table: Table, witness: Witness) -> Iterable[str]:
        if witness["kind"] == "counting":
            return [self.explain_counting(table, self.measure.counting_bounds(table)[1])]
        rows = []
        for entry in witness["sets"][:MAX_WITNESS_LINES]:
            c = table.concept(entry["concept"])
            examples = (f"{name} = {label_text(table.columns[table.point(name)].label(c))}" for name in entry["points"])
            rows.append([entry["concept"], ", ".join(examples) or "nothing"])
        more = len(witness["sets"]) - len(rows)
        return [*aligned(rows).split("\n"), *[f"and {counted(more, 'more concept')}"] * (more > 0)]

    def describe(self, evidence: dict[str, Any]) -> str:
        if evidence["kind"] == "hard-concept":
            return f"no smaller set teaches {evidence['concept']}"
        if evidence["kind"].endswith("-subclass"):
            return f"{evidence['kind'].replace('-', ' ')} of {counted(len(evidence['concepts']), 'concept')}"
        return super().describe(evidence)

    def explain_counting(self, table: Table, bound: int) -> str:
        return (
            f"Two concepts need a point to tell them apart, and the size of the table allows at most "
            f"{counted(self.measure.counting_bounds(table)[1], 'point')} a concept."
        )


class TeachingMethod(TeacherMethod):
    definition = Teaching
    title = "Teaching dimension"
    meaning = "The least k such that every concept has k points or fewer on which no other concept agrees with it."
    evidence_names = {"teaching-sets": "list of teaching sets"}
    evidence_meanings = {"hard-concept": "The checker searches the smaller sets of points, and none teaches it."}
    turn = 110

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        table, search = workspace.table, _search_of(workspace, budget.tick)
        for c in search.too_large(size, budget.tick):
            points, _ = search.exact(c, range(table.size), size, budget.tick)
            if points is None:
                return Refuted({"kind": "hard-concept", "concept": table.concepts[c]})
            search.smallest[c] = points
        return as_found(search.smallest)

    def solve(self, workspace: Workspace, size: int, solver: Solver, budget: Budget) -> Found | Refuted:
        """A small formula for each concept whose greedy set is too large."""
        table, search = workspace.table, _search_of(workspace, budget.tick)
        for c in search.too_large(size, budget.tick):
            formula = one_is_taught(search.rows, [c], range(table.size), size, budget.tick)
            outcome = solver.answer(formula, budget, {"concept": table.concepts[c]})
            if isinstance(outcome, Refuted):
                return outcome
            search.smallest[c] = _points_taken(table, outcome, "point")
        return as_found(search.smallest)

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False) -> Formula:
        formula, rows = Formula(tick, plain), BitRows(table, table.essential, tick)
        for c, has in enumerate(encode_sets(formula, table.size, rows.points, size)):
            for points in least_differences(rows, c, range(table.size), tick):
                formula.add(*(has[x] for x in members(points)))
        return formula


class RecursiveTeachingMethod(TeacherMethod):
    definition = RecursiveTeaching
    title = "Recursive teaching dimension"
    meaning = (
        "The least k such that the concepts can be removed one by one, each with k points or fewer on which no other "
        "remaining concept agrees with it."
    )
    evidence_names = {"teaching-plan": "teaching plan"}
    evidence_meanings = {
        "hard-subclass": "The checker searches the smaller sets of points, and none teaches any of these concepts "
        "among the rest of them. So none of them can be the first to be removed."
    }
    turn = 120

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        plan = _search_of(workspace, budget.tick).plan(size)
        plan.remove_all_that_can_go(budget.tick)
        if plan.left:
            return Refuted({"kind": "hard-subclass", **_names(workspace.table, members(plan.left))})
        return as_found(plan.sets)

    def solve(self, workspace: Workspace, size: int, solver: Solver, budget: Budget) -> Found | Refuted:
        """Whenever no greedy set is small enough, the solver finds the next concept to remove."""
        table, search = workspace.table, _search_of(workspace, budget.tick)
        plan = search.plan(size)
        while True:
            plan.remove_greedily(budget.tick, to_the_end=True)
            if not (left := members(plan.left)):
                return as_found(plan.sets)
            formula = one_is_taught(search.rows, left, left, size, budget.tick)
            outcome = solver.answer(formula, budget, _names(table, left))
            if isinstance(outcome, Refuted):
                return outcome
            for c in outcome.chosen("taught"):
                plan.remove(c, _points_taken(table, outcome, "point"))

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False) -> Formula:
        formula, rows, concepts = Formula(tick, plain), BitRows(table, table.essential, tick), range(table.size)
        has, before = encode_sets(formula, table.size, rows.points, size), {}
        for a, b in combinations(concepts, 2):
            before[a, b] = formula.new("before", a, b)
            points = members(rows.differences(a, [b])[0])
            formula.add(-before[a, b], *(has[a][x] for x in points))
            formula.add(before[a, b], *(has[b][x] for x in points))
        for a, b, c in combinations(concepts, 3):
            formula.add(-before[a, b], -before[b, c], before[a, c])
            formula.add(before[a, b], before[b, c], -before[a, c])
        return formula

    def order(self, table: Table, model: Assignment) -> Iterable[int]:
        earlier = [0] * table.size
        for a, b in combinations(range(table.size), 2):
            earlier[b if model.holds("before", a, b) else a] += 1
        return sorted(range(table.size), key=earlier.__getitem__)


class NoClashTeachingMethod(TeacherMethod):
    definition = NoClashTeaching
    title = "No-clash teaching dimension"
    meaning = (
        "The least k such that each concept can be given k points or fewer, so that any two concepts differ at a point "
        "that one of them was given."
    )
    evidence_names = {"no-clash-teacher": "teacher with no clash"}
    evidence_meanings = {
        "dense-subclass": "Of concepts that differ at one point alone, all but one must be given that point. The "
        "checker counts those needs, and smaller sets cannot meet them all.",
        "crowded-subclass": "No two concepts may be given the same labelled points. The checker counts the smaller "
        "samples, and they are fewer than these concepts.",
    }
    turn = 130

    def cheaper(self, table: Table) -> Definition | None:
        return RecursiveTeaching()

    def solve(self, workspace: Workspace, size: int, solver: Solver, budget: Budget) -> Found | Refuted:
        """Tries two counting arguments and a local search first, since a solver is slow to find what they do."""
        table, rows = workspace.table, _search_of(workspace, budget.tick).rows
        if dense := dense_subclass(rows, table.size, size, budget.tick):
            return Refuted({"kind": "dense-subclass", **_names(table, dense)})
        if is_crowded(rows, range(table.size), size, budget.tick):
            return Refuted({"kind": "crowded-subclass", **_names(table, range(table.size))})
        if table.size > FEW_CONCEPTS:
            if (ClashRepair, size) not in workspace.notes:
                workspace.notes[ClashRepair, size] = ClashRepair(table, size, budget.tick)
            if sets := workspace.notes[ClashRepair, size].run(budget.tick):
                return as_found(sets)
        outcome = solver.answer(self.formula(table, size, budget.tick), budget, {})
        return outcome if isinstance(outcome, Refuted) else self.decode(table, size, outcome)
