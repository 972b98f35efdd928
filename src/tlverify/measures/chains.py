"""NT, whose witness is a threshold chain."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..checker.absence.templates import ChainTemplate, SplitTemplate
from ..checker.measures.cubes import NatarajanThreshold
from ..runtime.budget import Budget
from ..search.case_split import search_by_cases
from ..search.questions import Found, Question, Refuted
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from .cubes import label_pairs, points_and_concepts, table_figure
from .dimensions import Arrangement, PrunedMethod, arrangement_of, chain_in
from .method import Method, Witness

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


class NatarajanThresholdMethod(PrunedMethod):
    definition = NatarajanThreshold
    title = "Natarajan threshold dimension"
    meaning = (
        "The largest d for which the class has a sequence of d points and labellings f and g that differ on each, such "
        "that for every i from 0 to d some concept follows f on the first i points and g on the rest."
    )
    evidence_names = {"chain": "threshold chain"}
    turn = 60
    arrangement = Arrangement.CHAIN
    choice_group = ("point", 0)

    def concepts_needed(self, size: int) -> int:
        return size + 1

    def search_whole(self, workspace: Workspace, question: Question, budget: Budget) -> Found | Refuted:
        from ..search.chains import ChainExplorer

        explorer = ChainExplorer(question, budget.tick, workspace.notes.get(self.measure))
        workspace.notes[self.measure] = explorer.labels
        return search_by_cases(explorer, budget)

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        """Whatever dimension is at most this one has a pseudo-cube for its witness."""
        return None if arrangement_of(source) is None else chain_in(table, found)

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        offered = self.offered(table)
        points = [offered[model.chosen("point", position)[0]] for position in range(size)]
        return Found(size, points, [model.chosen("step", i)[0] for i in range(size + 1)])

    def write_witness(self, table: Table, found: Found) -> Witness:
        labels = label_pairs(table, found.points, found.concepts[-1], found.concepts[0])
        return points_and_concepts(table, "chain", found, labels)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return table_figure(table, witness, fold)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.chain(size)

    def plain_templates(self) -> Sequence[SplitTemplate]:
        return [ChainTemplate(loss=False)]
