"""SG, which is L of the loss class."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..checker.absence.templates import CUBE_TEMPLATE, SplitTemplate, TreeTemplate
from ..checker.core.definition import Definition
from ..checker.measures.littlestone import Littlestone
from ..checker.measures.sequential_graph import SequentialGraph
from ..search.questions import Found
from ..tables import Table
from .littlestone import LittlestoneMethod
from .method import Method, Witness
from .pruned import Arrangement, arrangement_of
from .trees import tree_figure

if TYPE_CHECKING:
    from ..figures.figure import Figure


class SequentialGraphMethod(LittlestoneMethod):
    definition = SequentialGraph
    title = "Sequential Graph dimension"
    meaning = (
        "The largest d for which the class has a complete binary tree of depth d whose nodes each ask whether a point "
        "has a given label, such that every path of answers fits a concept."
    )
    evidence_names = {"loss-tree": "loss tree"}
    turn = 20
    loss = True

    def cheaper(self, table: Table) -> Definition | None:
        return Littlestone() if table.binary else None

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        if arrangement_of(source) is Arrangement.GRAPH_CUBE and not table.binary:  # each level asks one question
            return found._replace(points=[x for level, x in enumerate(found.points) for _ in range(1 << level)])
        return super().lift(table, source, found)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return tree_figure(table, witness, size, fold, "Each node has its own point and label.")

    def plain_templates(self) -> Sequence[SplitTemplate]:
        return [CUBE_TEMPLATE, TreeTemplate(loss=True)]
