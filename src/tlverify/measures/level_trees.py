"""The measures whose trees have one point a level: D and B, their restricted forms D_seq, B_T and B_seq, and b_seq."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from ..checker.absence.templates import CUBE_TEMPLATE, LEVEL_TREE_TEMPLATE, SplitTemplate
from ..checker.core.definition import Definition
from ..checker.measures.cubes import VapnikChervonenkis
from ..checker.measures.lists import ListBranching, ListSequenceMistakes
from ..checker.measures.trees import (
    BranchingAtDepth,
    BranchingOnSequence,
    LevelBranching,
    LevelLittlestone,
    LevelLittlestoneOnSequence,
    Littlestone,
    SequenceMistakes,
)
from ..checker.witnesses.trees import LevelLimits
from ..runtime.budget import Budget
from ..search.case_split import search_by_cases
from ..search.questions import Found, Question, Refuted
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from ..tables.tries import parting_points, tree_among
from .dimensions import Arrangement, PrunedMethod, with_point_names
from .method import Method, Witness
from .trees import as_levels, decode_leaves, decode_tree, first_of_each_level, has_last_level, tree_figure, write_tree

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


def write_branching(table: Table, found: Found) -> Witness:
    sequence = [table.points[x] for x in found.points]
    return {"kind": "branching", "sequence": sequence, "concepts": [table.concepts[c] for c in found.concepts]}


def branching_figure(table: Table, witness: Witness, size: int, fold: bool, ways: int = 2) -> Figure:
    note = f"The nodes of a level share its point. Filled nodes branch, and every path passes at least {size} of them."
    return tree_figure(table, witness, size, fold, note, by_level=True, marks_branching=True, ways=ways)


def sequence_in(model: Assignment) -> list[int]:
    """The slots that the model marks as used, in the order that it gives them."""
    used = model.chosen("used")

    def is_before(a: int, b: int) -> bool:
        return model.holds("before", a, b) if a < b else not model.holds("before", b, a)

    return sorted(used, key=lambda b: sum(is_before(a, b) for a in used if a != b))


class LevelBranchingMethod(PrunedMethod):
    definition: ClassVar[type[Definition]] = LevelBranching
    title = "Level-constrained branching dimension"
    meaning = (
        "The largest d for which the class has a complete binary tree with one point a level, every path of which "
        "agrees with a concept and passes at least d nodes whose edges have different labels."
    )
    evidence_names = {"branching": "branching tree", "tree": "shattered tree"}
    turn = 30
    arrangement = Arrangement.LEVELS

    def offered(self, table: Table) -> Sequence[int]:
        return LevelLimits.of(self.measure).offered(table)

    def search_whole(self, workspace: Workspace, question: Question, budget: Budget) -> Found | Refuted:
        from ..search.branching_trees import Beams, BranchingExplorer

        littlestone = workspace.littlestone(loss=False, tick=budget.tick)
        explorer = BranchingExplorer(question, littlestone, budget.tick)
        rival = workspace.portfolio.setdefault(self.measure, Beams(question.table, self.measure))
        return search_by_cases(explorer, budget, rival)

    def cheaper(self, table: Table) -> Definition | None:
        return None if self.restricts else Littlestone()  # the search begins with this question anyway

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        return as_levels(table, source, found)

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        offered = self.offered(table)
        points, leaves = [offered[slot] for slot in sequence_in(model)], decode_leaves(size, model)
        if has_last_level(size, model):
            return Found(size, points, leaves)
        return Found(size, *tree_among(table, points + parting_points(table, leaves), leaves, size))

    def write_witness(self, table: Table, found: Found) -> Witness:
        return write_branching(table, found)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return branching_figure(table, witness, size, fold)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.branching_tree(size)

    def plain_templates(self) -> Sequence[SplitTemplate]:
        return [CUBE_TEMPLATE, LEVEL_TREE_TEMPLATE]


class BranchingAtDepthMethod(LevelBranchingMethod):
    definition = BranchingAtDepth
    title = "Transductive mistakes, B_T"
    meaning = (
        "The fewest mistakes that a deterministic learner can promise in T rounds, if it sees the points in advance."
    )
    restricts = LevelBranching.name


class BranchingOnSequenceMethod(LevelBranchingMethod):
    definition = BranchingOnSequence
    restricts = LevelBranching.name


class SequenceMistakesMethod(Method):
    """The checker computes b_seq itself, so there is nothing to search for."""

    definition: ClassVar[type[Definition]] = SequenceMistakes

    def written_arguments(self, table: Table) -> dict[str, Any]:
        return with_point_names(table, self.measure.arguments)

    def drawn_as(self, table: Table, claim: dict[str, Any]) -> dict[str, Any]:
        """A claim about b_seq carries no witness, so the trie of the whole class is drawn."""
        witness = {"kind": "branching", "sequence": claim["sequence"], "concepts": table.concepts}
        return claim | {"dimension": BranchingOnSequence.name, "evidence": witness}


class ListSequenceMistakesMethod(SequenceMistakesMethod):
    definition = ListSequenceMistakes

    def drawn_as(self, table: Table, claim: dict[str, Any]) -> dict[str, Any]:
        drawn = super().drawn_as(table, claim) | {"dimension": ListBranching(self.measure.ways - 1).name}
        return {key: value for key, value in drawn.items() if key != "sequence"}
