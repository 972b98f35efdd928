"""L and SG, and what all methods share whose witness is a complete tree. SG is L of the loss class.

The nodes of a tree are numbered as in a heap, from 1.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from ..checker.absence.templates import CUBE_TEMPLATE, SplitTemplate, TreeTemplate
from ..checker.core.definition import Definition
from ..checker.measures.trees import Littlestone, SequentialGraph
from ..runtime.budget import Budget
from ..search.questions import Found, Question, Refuted
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from ..tables.tries import parting_points, tree_among
from .dimensions import Arrangement, PrunedMethod, arrangement_of, tree_in_chain
from .method import Method, Witness

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


def first_of_each_level(size: int) -> list[int]:
    return [1 << level for level in range(size)]


def has_last_level(size: int, model: Assignment) -> bool:
    """Version 2 of the encoding omits the last level, and marks two concepts at each node above it instead."""
    return model.has_variable("alive", 1 << size, 0)


def decode_leaves(size: int, model: Assignment) -> list[int]:
    if has_last_level(size, model):
        return [model.chosen("alive", leaf)[0] for leaf in range(1 << size, 2 << size)]
    return [model.chosen("alive", leaf // 2)[leaf % 2] for leaf in range(1 << size, 2 << size)]


def decode_tree(offered: Sequence[int], size: int, model: Assignment, nodes: Iterable[int]) -> Found:
    """The points of these nodes, and a concept for each leaf."""
    return Found(size, [offered[model.chosen("point", node)[0]] for node in nodes], decode_leaves(size, model))


def write_tree(
    table: Table, found: Found, point_at: Callable[[int], int], loss: bool = False, ways: int = 2
) -> Witness:
    """`point_at` gives each node's point, and each node has `ways` children."""

    def subtree(node: int, leaves: list[int]) -> dict[str, Any]:
        if len(leaves) == 1:
            return {"concept": table.concepts[leaves[0]]}
        x, span = point_at(node), len(leaves) // ways
        labels = [table.columns[x].label(concept) for concept in leaves[::span]]
        below = [subtree(ways * (node - 1) + 2 + i, leaves[i * span : (i + 1) * span]) for i in range(ways)]
        if loss:
            return {"point": table.points[x], "label": labels[0], "agree": below[0], "differ": below[1]}
        return {"point": table.points[x], "children": [{"label": y, **child} for y, child in zip(labels, below)]}

    return {"kind": "loss-tree" if loss else "tree", "root": subtree(1, found.concepts)}


def as_levels(table: Table, source: Method, found: Found) -> Found | None:
    """The tree with one point a level that the points and concepts of another witness hold."""
    if arrangement_of(source) is Arrangement.CHAIN:
        return tree_in_chain(table, found)
    cube_of_two_labels = arrangement_of(source) is Arrangement.GRAPH_CUBE and table.binary
    if cube_of_two_labels or arrangement_of(source) in (Arrangement.CUBE, Arrangement.PSEUDO_CUBE, Arrangement.LEVELS):
        return Found(found.size, *tree_among(table, found.points, found.concepts, found.size))
    return None


def as_nodes(table: Table, source: Method, found: Found) -> Found | None:
    """The same tree with a point at each node: the first at which the two halves below the node differ."""
    if arrangement_of(source) is Arrangement.NODES:
        return found
    tree = as_levels(table, source, found)
    if tree is None:
        return None
    points, span, columns = [], len(tree.concepts), table.columns
    while span > 1:
        for a, b in zip(tree.concepts[::span], tree.concepts[span // 2 :: span]):
            points.append(next(x for x in tree.points if columns[x].code(a) != columns[x].code(b)))
        span //= 2
    return tree._replace(points=points)


def tree_figure(table: Table, witness: Witness, size: int, fold: bool, note: str, **style: Any) -> Figure:
    from ..figures.tree_figure import TreeFigure

    return TreeFigure(table, witness, size, fold, note, **style)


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
