"""A user's own dimension. Nothing is known of it beforehand, so its sizes are tested for an end and for gaps."""

from __future__ import annotations

import warnings
from functools import partial
from typing import Any

from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import write_shape
from ..runtime.budget import Budget
from ..runtime.errors import brief
from ..search.gaps import Sizes
from ..search.questions import Found, Refuted
from ..search.workspace import Workspace
from ..tables import Table, label_key
from .shaped import ShapeMethod


class DefinedMethod(ShapeMethod):
    definition = DefinedDimension
    title = "Defined by its shapes"
    meaning = "The largest d for which the shape of size d occurs."

    def claim_keys(self, table: Table, relation: str, bound: int) -> dict[str, Any]:
        return {"shape": write_shape(self.measure.shape(bound + (relation == "<=")))}

    def first_refutation(self, workspace: Workspace, budget: Budget) -> tuple[int, Refuted]:
        self._warn_of_foreign_values(workspace.table)
        size, refuted = self._sizes(workspace).first_refutation(budget)
        self.review(workspace, size, refuted, budget)
        return size, refuted

    def review(self, workspace: Workspace, size: int, outcome: Found | Refuted, budget: Budget) -> None:
        self._sizes(workspace).review(size, isinstance(outcome, Found), budget)

    def _warn_of_foreign_values(self, table: Table) -> None:
        """True is not 1, and nor is "1"; with either, the value would be a silent 0."""
        values = [label.value for label in self.measure.shape(1).labels if label.value is not None]
        if values and not any(label_key(value) in column.code_of for column in table.columns for value in values):
            warnings.warn(
                f"{self.measure.name} names the label {brief(values[0])}, which no concept gives; "
                "a number, a boolean and a string are never the same label",
                stacklevel=1,
            )

    def _sizes(self, workspace: Workspace) -> Sizes:
        fresh = Sizes(self.measure, workspace.table, partial(self.search, workspace))
        sizes: Sizes = workspace.notes.setdefault((self.measure, "sizes"), fresh)
        return sizes
