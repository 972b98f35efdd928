"""VC, N, DS and G. The witness of each is a set of points, with a cube or a pseudo-cube of patterns on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..checker.absence.templates import CUBE_TEMPLATE, CubeTemplate, SplitTemplate
from ..checker.core.definition import Definition
from ..checker.measures.cubes import DanielyShalevShwartz, Graph, Natarajan, VapnikChervonenkis
from ..runtime.budget import Budget
from ..runtime.errors import InputError
from ..search.case_split import search_by_cases
from ..search.questions import Found, Question, Refuted
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from .dimensions import Arrangement, PrunedMethod, arrangement_of, graph_cube_in
from .method import Method, Witness
from .trees import decode_tree, first_of_each_level

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


def points_and_concepts(table: Table, kind: str, found: Found, labels: list[Any] | None = None) -> Witness:
    witness: Witness = {"kind": kind, "points": [table.points[x] for x in found.points]}
    if labels is not None:
        witness["labels"] = labels
    return witness | {"concepts": [table.concepts[c] for c in found.concepts]}


def label_pairs(table: Table, points: list[int], f: int, g: int) -> list[Any]:
    """At each point, the labels of these two concepts."""
    return [[table.columns[x].label(f), table.columns[x].label(g)] for x in points]


def table_figure(table: Table, witness: Witness, fold: bool) -> Figure:
    from ..figures.table_figure import TableFigure

    return TableFigure(table, witness, fold)


class CubeMethod(PrunedMethod):
    """For the dimensions that a cube witnesses. With two labels a point, each of them is VC."""

    arrangement = Arrangement.CUBE
    evidence_names = {"cube": "shattered cube"}

    def search_whole(self, workspace: Workspace, question: Question, budget: Budget) -> Found | Refuted:
        from ..search.cubes import CubeExplorer, is_worth_localising, search_neighbourhoods

        budget.tick()  # what follows begins with a pass over every point
        if "neighbourhoods" in self.measure.refuters:
            if "sparse" not in workspace.notes:
                workspace.notes["sparse"] = is_worth_localising(question.table)
            if workspace.notes["sparse"]:
                return search_neighbourhoods(question.table, question.size, budget)
        return search_by_cases(CubeExplorer(question, budget.tick), budget)

    def cheaper(self, table: Table) -> Definition | None:
        return VapnikChervonenkis() if table.binary else None

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        if not table.binary:
            return found if arrangement_of(source) is Arrangement.CUBE else None
        if arrangement_of(source) is None:
            return None
        # Its points are shattered, and it has a concept for each pattern.
        by_pattern = {tuple(table.columns[x].code(c) for x in found.points): c for c in found.concepts}
        return found._replace(concepts=[by_pattern[pattern] for pattern in sorted(by_pattern)])

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        return decode_tree(self.offered(table), size, model, first_of_each_level(size))

    def write_witness(self, table: Table, found: Found) -> Witness:
        labels = label_pairs(table, found.points, found.concepts[0], found.concepts[-1])
        return points_and_concepts(table, "cube", found, labels)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return table_figure(table, witness, fold)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.cube(size, loss=False)

    def plain_templates(self) -> Sequence[SplitTemplate]:
        return [CUBE_TEMPLATE]


class VapnikChervonenkisMethod(CubeMethod):
    definition = VapnikChervonenkis
    title = "Vapnik–Chervonenkis dimension"
    meaning = "The largest d for which the class has d points on which every pattern of labels occurs."
    turn = 0

    def require_defined(self, table: Table) -> None:
        if not table.binary:
            x = next(x for x, column in enumerate(table.columns) if len(column.labels) > 2)
            raise InputError(
                f"VC needs at most two labels a point, but {table.points[x]!r} has "
                f"{len(table.columns[x].labels)}; ask for N, DS or G, which extend it"
            )

    def cheaper(self, table: Table) -> Definition | None:
        return None


class NatarajanMethod(CubeMethod):
    definition = Natarajan
    title = "Natarajan dimension"
    meaning = (
        "The largest d for which the class has d points and labellings f and g that differ on each, such that every "
        "way to choose between f and g point by point occurs."
    )
    turn = 80

    def search_whole(self, workspace: Workspace, question: Question, budget: Budget) -> Found | Refuted:
        if question.table.binary:
            return super().search_whole(workspace, question, budget)
        from ..search.small_grids import grid_explorer

        return search_by_cases(grid_explorer(question, natarajan=True, tick=budget.tick), budget)


class DanielyShalevShwartzMethod(CubeMethod):
    definition = DanielyShalevShwartz
    title = "Daniely–Shalev-Shwartz dimension"
    meaning = (
        "The largest d for which the class has d points and some patterns that occur on them, each of which has, for "
        "every point, another that differs from it there alone."
    )
    evidence_names = {"pseudo-cube": "pseudo-cube"}
    turn = 70
    arrangement = Arrangement.PSEUDO_CUBE
    choice_group = ("chosen",)

    def search_whole(self, workspace: Workspace, question: Question, budget: Budget) -> Found | Refuted:
        if question.table.binary:
            return super().search_whole(workspace, question, budget)
        from ..search.small_grids import grid_explorer

        return search_by_cases(grid_explorer(question, natarajan=False, tick=budget.tick), budget)

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        offered = self.offered(table)
        return Found(size, [offered[slot] for slot in model.chosen("chosen")], model.chosen("kept"))

    def write_witness(self, table: Table, found: Found) -> Witness:
        return points_and_concepts(table, "pseudo-cube", found)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        from ..figures.graph_figure import GraphFigure

        return GraphFigure(table, witness, fold)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.pseudo_cube(size)


class GraphMethod(CubeMethod):
    definition = Graph
    title = "Graph dimension"
    meaning = (
        "The largest d for which the class has d points and a labelling f of them, such that for every subset some "
        "concept agrees with f on exactly that subset."
    )
    evidence_names = {"graph-cube": "shattered set"}
    turn = 50
    arrangement = Arrangement.GRAPH_CUBE

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        if arrangement_of(source) is Arrangement.PSEUDO_CUBE:
            return graph_cube_in(table, found)
        return super().lift(table, source, found)

    def write_witness(self, table: Table, found: Found) -> Witness:
        labels = [table.columns[x].label(found.concepts[0]) for x in found.points]
        return points_and_concepts(table, "graph-cube", found, labels)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.cube(size, loss=True)

    def plain_templates(self) -> Sequence[SplitTemplate]:
        return [CUBE_TEMPLATE, CubeTemplate(loss=True)]
