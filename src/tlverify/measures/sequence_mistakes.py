"""b_seq. The checker computes it, so there is nothing to search for."""

from __future__ import annotations

from typing import Any, ClassVar

from ..checker.core.definition import Definition
from ..checker.measures.lists import ListBranching, ListSequenceMistakes
from ..checker.measures.trees import BranchingOnSequence, SequenceMistakes
from ..tables import Table
from .method import Method
from .pruned import with_point_names


class SequenceMistakesMethod(Method):
    definition: ClassVar[type[Definition]] = SequenceMistakes

    def written_arguments(self, table: Table) -> dict[str, Any]:
        return with_point_names(table, self.measure.arguments)

    def drawn_as(self, table: Table, claim: dict[str, Any]) -> dict[str, Any]:
        """Its claims carry no witness, as the whole class is one."""
        witness = {"kind": "branching", "sequence": claim["sequence"], "concepts": table.concepts}
        return claim | {"dimension": BranchingOnSequence.name, "evidence": witness}


class ListSequenceMistakesMethod(SequenceMistakesMethod):
    definition = ListSequenceMistakes

    def drawn_as(self, table: Table, claim: dict[str, Any]) -> dict[str, Any]:
        drawn = super().drawn_as(table, claim) | {"dimension": ListBranching(self.measure.ways - 1).name}
        return {key: value for key, value in drawn.items() if key != "sequence"}
