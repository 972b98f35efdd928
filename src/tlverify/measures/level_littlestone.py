"""D, and D_seq."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from ..checker.absence.templates import CUBE_TEMPLATE, LEVEL_TREE_TEMPLATE, SplitTemplate
from ..checker.core.definition import Definition
from ..checker.measures.level_littlestone import LevelLittlestone, LevelLittlestoneOnSequence
from ..checker.measures.vapnik_chervonenkis import VapnikChervonenkis
from ..checker.witnesses.level_limits import LevelLimits
from ..runtime.budget import Budget
from ..search.questions import Found, Question, Refuted
from ..search.splitting import search_by_cases
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from .method import Method, Witness
from .pruned import Arrangement, PrunedMethod
from .trees import as_levels, decode_tree, first_of_each_level, tree_figure, write_tree

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


class LevelLittlestoneMethod(PrunedMethod):
    definition: ClassVar[type[Definition]] = LevelLittlestone
    title = "Level-constrained Littlestone dimension"
    meaning = (
        "The largest d for which the class has a complete binary tree of depth d with one point a level and different "
        "labels on each node's edges, every path of which agrees with a concept."
    )
    evidence_names = {"tree": "shattered tree"}
    turn = 40
    arrangement = Arrangement.LEVELS

    def offered(self, table: Table) -> Sequence[int]:
        return LevelLimits.of(self.measure).offered(table)

    def search_whole(self, workspace: Workspace, question: Question, budget: Budget) -> Found | Refuted:
        from ..search.levels import LevelExplorer

        return search_by_cases(LevelExplorer(question, budget.tick), budget)

    def cheaper(self, table: Table) -> Definition | None:
        return VapnikChervonenkis() if table.binary and not self.restricts else None

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        return as_levels(table, source, found)

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        return decode_tree(self.offered(table), size, model, first_of_each_level(size))

    def write_witness(self, table: Table, found: Found) -> Witness:
        return write_tree(table, found, lambda node: found.points[node.bit_length() - 1])

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return tree_figure(table, witness, size, fold, "The nodes of a level share its point.", by_level=True)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.level_tree(size)

    def plain_templates(self) -> Sequence[SplitTemplate]:
        return [CUBE_TEMPLATE, LEVEL_TREE_TEMPLATE]


class LevelLittlestoneOnSequenceMethod(LevelLittlestoneMethod):
    definition = LevelLittlestoneOnSequence
    restricts = LevelLittlestone.name
