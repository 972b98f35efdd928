"""DS."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..checker.measures.cubes import DanielyShalevShwartz
from ..runtime.budget import Budget
from ..search.questions import Found, Question, Refuted
from ..search.splitting import search_by_cases
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from .method import Witness
from .patterns import CubeMethod, points_and_concepts
from .pruned import Arrangement

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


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

        return search_by_cases(grid_explorer(question, boxed=False, tick=budget.tick), budget)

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
