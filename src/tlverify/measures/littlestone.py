"""L."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from ..checker.absence.templates import CUBE_TEMPLATE, SplitTemplate, TreeTemplate
from ..checker.core.definition import Definition
from ..checker.measures.littlestone import Littlestone
from ..runtime.budget import Budget
from ..search.questions import Found, Question, Refuted
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from ..tables.tries import parting_points
from .method import Method, Witness
from .pruned import Arrangement, PrunedMethod
from .trees import as_nodes, decode_tree, has_last_level, tree_figure, write_tree

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


class LittlestoneMethod(PrunedMethod):
    definition: ClassVar[type[Definition]] = Littlestone
    title = "Littlestone dimension"
    meaning = (
        "The largest d for which the class has a complete binary tree of depth d with a point at each node and "
        "different labels on its edges, every path of which agrees with a concept."
    )
    evidence_names = {"tree": "shattered tree"}
    turn = 10
    arrangement = Arrangement.NODES
    loss = False

    def search_whole(self, workspace: Workspace, question: Question, budget: Budget) -> Found | Refuted:
        return workspace.littlestone(self.loss, budget.tick).answer(question.size, budget)

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        return as_nodes(table, source, found)

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        if has_last_level(size, model):
            return decode_tree(self.offered(table), size, model, range(1, 1 << size))
        found = decode_tree(self.offered(table), size, model, range(1, 1 << (size - 1)))
        return found._replace(points=found.points + parting_points(table, found.concepts))

    def write_witness(self, table: Table, found: Found) -> Witness:
        return write_tree(table, found, lambda node: found.points[node - 1], self.loss)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return tree_figure(table, witness, size, fold, "Each node has its own point.")

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.tree(size, self.loss)

    def plain_templates(self) -> Sequence[SplitTemplate]:
        return [CUBE_TEMPLATE, TreeTemplate(loss=False)]
