"""What the methods share whose witness is a complete tree. Its nodes are numbered as in a heap, from 1."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..search.questions import Found
from ..solvers.assignment import Assignment
from ..tables import Table
from ..tables.tries import tree_among
from .lifting import tree_in_chain
from .method import Method, Witness
from .pruned import Arrangement, arrangement_of

if TYPE_CHECKING:
    from ..figures.figure import Figure


def first_of_each_level(size: int) -> list[int]:
    return [1 << level for level in range(size)]


def has_last_level(size: int, model: Assignment) -> bool:
    """A formula may leave it out, and mark two concepts at each node above it."""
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
    """`point_at` gives each node's point, and a node has so many children as there are `ways`."""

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
