"""A user's own dimension. Nothing is known of it beforehand, so each of its sizes is decided, up to a horizon."""

from __future__ import annotations

import warnings
from functools import partial
from typing import Any

from ..checker.core.base import never_stop
from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import write_shape
from ..runtime.budget import Budget
from ..runtime.errors import InputError, brief
from ..search.horizon import AskSize, Sizes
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
        """A list of sizes is described by its first, as that is where the work is."""
        return super().describe(evidence["sizes"][0]["evidence"] if evidence["kind"] == "sizes" else evidence)

    def _warn_of_foreign_values(self, table: Table) -> None:
        """True is not 1, and nor is "1"; with either, the value would be a silent 0."""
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
        """Several questions pass over the same sizes."""
        outcomes: dict[int, Found | Refuted] = workspace.notes.setdefault((self.measure, engine), {})
        return lambda size: outcomes[size] if size in outcomes else outcomes.setdefault(size, ask(size))
