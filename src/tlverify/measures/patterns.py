"""What the methods share whose witness is some points and some patterns on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..checker.core.definition import Definition
from ..checker.layouts.splits import CUBE_LAYOUT, SplitLayout
from ..checker.measures.vapnik_chervonenkis import VapnikChervonenkis
from ..runtime.budget import Budget
from ..search.questions import Found, Question, Refuted
from ..search.splitting import search_by_cases
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from .method import Method, Witness
from .pruned import Arrangement, PrunedMethod, arrangement_of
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
        from ..search.cubes import CubeExplorer
        from ..search.local import is_worth_localising, search_neighbourhoods

        budget.tick()  # what follows begins with a pass over every point
        if "neighbourhoods" in self.measure.refuters and is_worth_localising(question.table):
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

    def plain_layouts(self) -> Sequence[SplitLayout]:
        return [CUBE_LAYOUT]
