"""N@k, DS@k, D@k, B@k and L@k; and with them VC, N, DS, G, D, B and L of a partial class."""

from __future__ import annotations

import json
from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar

from ..checker.core.definition import Definition
from ..checker.core.formula import Formula, Name
from ..checker.measures import lists
from ..checker.measures.lists import PartialGraph, PartialVapnikChervonenkis
from ..runtime.budget import Budget
from ..runtime.files import to_json
from ..search.case_split import Explorer, search_by_cases
from ..search.questions import Found, Question, Refuted
from ..search.walks import ListBranchingExplorer, ListPseudoCubeExplorer
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from .cubes import points_and_concepts, table_figure
from .level_trees import branching_figure, sequence_in, write_branching
from .method import Method, Witness
from .shapes import ShapeMethod
from .text import pattern_lines, tree_lines, variable_in_words
from .trees import tree_figure, write_tree

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


class ListMethod(Method):
    """Its witnesses have the forms of those without lists."""

    evidence_names = {
        "cube": "shattered cube",
        "graph-cube": "shattered cube",
        "tree": "shattered tree",
        "branching": "branching tree",
    }

    def cheaper(self, table: Table) -> Definition | None:
        return PartialVapnikChervonenkis() if table.binary and self.measure.name in ("N", "DS", "G", "D") else None

    def witness_lines(self, table: Table, witness: Witness) -> Iterable[str]:
        return tree_lines(witness["root"]) if "root" in witness else pattern_lines(table, witness)

    def explain_counting(self, table: Table, bound: int) -> str:
        larger, ways = f"A witness of size {bound + 1}", self.measure.ways
        if table.size < ways ** (bound + 1):
            return f"{larger} needs {ways ** (bound + 1):,} concepts, and the class has {table.size:,}."
        return (
            f"{larger} needs {bound + 1} points with {ways} labels that split the concepts in different ways, and the "
            f"class has {len(self.measure.points(table)):,}."
        )


class ListNatarajanMethod(ListMethod, ShapeMethod):
    definition: ClassVar[type[Definition]] = lists.ListNatarajan
    title = "Natarajan dimension for lists of k labels"
    meaning = "The largest d for which the class has d points with k + 1 labels at each, and all (k + 1)^d patterns."
    turn = 80

    def write_witness(self, table: Table, found: Found) -> Witness:
        labels = self.labels_in(table, found)
        by_point = [[labels[y] for y in at_point] for at_point in self.measure.shape(found.size).labels_of]
        return points_and_concepts(table, "cube", found, by_point)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        if self.measure.ways == 2:
            return table_figure(table, witness, fold)
        in_one_list = [label for labels in witness["labels"] for label in labels]
        return super().figure(table, witness | {"labels": in_one_list}, size, fold)


class PartialVapnikChervonenkisMethod(ListNatarajanMethod):
    definition = PartialVapnikChervonenkis


class PartialGraphMethod(ListMethod, ShapeMethod):
    definition = PartialGraph

    def write_witness(self, table: Table, found: Found) -> Witness:
        return points_and_concepts(table, "graph-cube", found, self.labels_in(table, found))

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return table_figure(table, witness, fold)


class ListLittlestoneMethod(ListMethod, ShapeMethod):
    definition: ClassVar[type[Definition]] = lists.ListLittlestone
    title = "Littlestone dimension for lists of k labels"
    meaning = "As L, with k + 1 children a node, on edges with different labels."
    turn = 10

    def write_witness(self, table: Table, found: Found) -> Witness:
        """The shape lists the labels of the nodes in heap order."""
        labels, ways = self.measure.shape(found.size).labels, self.measure.ways
        return write_tree(table, found, lambda node: found.points[labels[(node - 1) * ways].point], ways=ways)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return tree_figure(table, witness, size, fold, "Each node has its own point.")


class ListLevelLittlestoneMethod(ListLittlestoneMethod):
    definition = lists.ListLevelLittlestone
    title = "Level-constrained Littlestone dimension for lists of k labels"
    meaning = "As D, with k + 1 children a node, on edges with different labels."
    turn = 40

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return tree_figure(table, witness, size, fold, "The nodes of a level share its point.", by_level=True)


class _WalkedMethod(ListMethod):
    explorer: ClassVar[type[Explorer]]

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        return search_by_cases(self.explorer(Question(workspace.table, self.measure, size), budget.tick), budget)


class ListDanielyShalevShwartzMethod(_WalkedMethod):
    definition = lists.ListDanielyShalevShwartz
    title = "Daniely–Shalev-Shwartz dimension for lists of k labels"
    meaning = "As DS, where each pattern has k different neighbours at every point."
    turn = 70
    explorer = ListPseudoCubeExplorer

    def first_choice(self, formula: Formula) -> list[int]:
        return [variable for name, variable in formula.variables.items() if name[0] == "chosen"]

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        offered = self.measure.points(table)
        return Found(size, [offered[slot] for slot in model.chosen("chosen")], model.chosen("kept"))

    def variable_meaning(self, table: Table, name: Name) -> str:
        return variable_in_words(table, self.measure.points(table), name)

    def write_witness(self, table: Table, found: Found) -> Witness:
        return points_and_concepts(table, "pseudo-cube", found)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        from ..figures.graph_figure import GraphFigure

        return GraphFigure(table, witness, fold)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.pseudo_cube(size, self.measure.ways)


class ListBranchingMethod(_WalkedMethod):
    definition: ClassVar[type[Definition]] = lists.ListBranching
    title = "Level-constrained branching dimension for lists of k labels"
    meaning = "As B, with k + 1 children a node, which branches if the labels on its edges are all different."
    turn = 30
    explorer = ListBranchingExplorer

    def first_choice(self, formula: Formula) -> list[int]:
        return [variable for name, variable in formula.variables.items() if name[:2] == ("point", ())]

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        leaves = product(range(self.measure.ways), repeat=size)
        return Found(size, sequence_in(model), [model.chosen("alive", leaf)[0] for leaf in leaves])

    def variable_meaning(self, table: Table, name: Name) -> str:
        """A node is written as the path to it, such as root.0.2."""
        parts: Any = name
        if name[0] in ("used", "before"):
            return " ".join([parts[0], *(json.dumps(table.points[x]) for x in parts[1:])])
        subject = json.dumps((table.concepts if name[0] == "alive" else table.points)[parts[2]])
        label = [to_json(table.columns[parts[2]].labels[code]) for code in parts[3:]]
        return " ".join([parts[0], ".".join(["root", *map(str, parts[1])]), subject, *label])

    def cheaper(self, table: Table) -> Definition | None:
        return lists.ListLittlestone(self.measure.ways - 1)

    def write_witness(self, table: Table, found: Found) -> Witness:
        return write_branching(table, found)

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        return branching_figure(table, witness, size, fold, self.measure.ways)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.list_branching_tree(size, self.measure.ways)


class ListBranchingAtDepthMethod(ListBranchingMethod):
    definition = lists.ListBranchingAtDepth
    restricts = lists.ListBranching.name
