"""N."""

from __future__ import annotations

from ..checker.measures.cubes import Natarajan
from ..runtime.budget import Budget
from ..search.questions import Found, Question, Refuted
from ..search.splitting import search_by_cases
from ..search.workspace import Workspace
from .patterns import CubeMethod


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

        return search_by_cases(grid_explorer(question, boxed=True, tick=budget.tick), budget)
