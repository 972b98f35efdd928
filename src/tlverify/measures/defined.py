"""A user's own dimension. Nothing is known of it beforehand, so its sizes are tested for an end and for gaps."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import write_shape
from ..runtime.budget import Budget
from ..search.gaps import Sizes
from ..search.questions import Found, Refuted
from ..search.workspace import Workspace
from ..tables import Table
from .shaped import ShapeMethod


class DefinedMethod(ShapeMethod):
    definition = DefinedDimension
    title = "Defined by its shapes"
    meaning = "The largest d for which the shape of size d occurs."

    def claim_keys(self, table: Table, relation: str, bound: int) -> dict[str, Any]:
        return {"shape": write_shape(self.measure.shape(bound + (relation == "<=")))}

    def first_refutation(self, workspace: Workspace, budget: Budget) -> tuple[int, Refuted]:
        size, refuted = self._sizes(workspace).first_refutation(budget)
        self.review(workspace, size, refuted, budget)
        return size, refuted

    def review(self, workspace: Workspace, size: int, outcome: Found | Refuted, budget: Budget) -> None:
        self._sizes(workspace).review(size, isinstance(outcome, Found), budget)

    def _sizes(self, workspace: Workspace) -> Sizes:
        fresh = Sizes(self.measure, workspace.table, partial(self.search, workspace))
        sizes: Sizes = workspace.notes.setdefault((self.measure, "sizes"), fresh)
        return sizes
