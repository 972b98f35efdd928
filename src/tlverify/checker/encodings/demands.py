"""What a witness demands of each of its points, in terms of which concepts agree there. Proofs: encodings/find.md."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from ..core.base import array, brief, fields, integer, require

Split = tuple[Sequence[int], Sequence[int]]  # the concepts on a point's first side, and those on its second
Demand = list[tuple[int, int, bool]]  # two concepts, and whether they agree

LOSS = ("G", "SG")  # here the second side need only differ from the first; elsewhere it has one label too
MAX_HALVINGS = 10


def concepts_of(dimension: str, size: int) -> int:
    """How many concepts a witness has; for DS, at least."""
    return size + 1 if dimension == "NT" else 1 << size


def points_of(dimension: str, size: int) -> int:
    return (1 << size) - 1 if dimension in ("B", "L", "SG") else size


@cache
def tree_nodes(size: int) -> list[Split]:
    """The leaves below the two children of each node, in heap order."""
    leaves, halves = range(1 << size), [1 << height for height in reversed(range(size))]
    return [(leaves[i : i + half], leaves[i + half : i + 2 * half]) for half in halves for i in leaves[:: 2 * half]]


@cache
def splits_of(dimension: str, size: int) -> list[list[Split]]:
    """For each point of a witness (not for B or DS), how it must split the concepts 0, 1, and so on."""
    concepts = range(concepts_of(dimension, size))
    if dimension == "NT":
        return [[(concepts[:i], concepts[i:])] for i in concepts[1:]]
    if dimension == "D":
        return [tree_nodes(size)[(1 << level) - 1 : (2 << level) - 1] for level in range(size)]
    if dimension in ("L", "SG"):
        return [[node] for node in tree_nodes(size)]
    return [[([c for c in concepts if not c >> i & 1], [c for c in concepts if c >> i & 1])] for i in range(size)]


def agreement(concepts: Sequence[int]) -> Demand:
    first, *others = sorted(concepts)
    return [(first, other, True) for other in others]


def separation(split: Split, concepts: Sequence[int], loss: bool = False) -> Demand:
    """The split's entries are positions in `concepts`."""
    first, second = ([concepts[i] for i in side] for side in split)
    if loss:
        return agreement(first) + [(min(first), other, False) for other in second]
    return [*agreement(first), *agreement(second), (min(first), min(second), False)]


def demands_of(witness: Any, upper: dict[str, int], rows: int) -> list[Demand]:
    """A table that meets each of these demands at some point breaks the upper bound on the witness's dimension."""
    name = fields(witness, "a blocked witness", ["dimension", "concepts"], ["levels", "neighbours"])["dimension"]
    require(isinstance(name, str) and name in upper, f"a witness is blocked for {brief(name)}, which has no bound")
    extra = {"B": ["levels"], "DS": ["neighbours"]}.get(name, [])
    fields(witness, "a blocked witness", ["dimension", "concepts", *extra])
    concepts = [
        integer(c, "a concept of a blocked witness", 0, rows - 1) for c in array(witness["concepts"], "concepts")
    ]
    size = upper[name] + 1
    require(len(set(concepts)) == len(concepts), "a blocked witness repeats a concept")
    needed = concepts_of(name, min(size, rows))
    enough = len(concepts) >= needed if name == "DS" else len(concepts) == needed
    require(enough, f"a blocked witness of {len(concepts)} concepts does not show {name} >= {size}")
    if name == "B":
        return list(_branching(concepts, size, witness["levels"]))
    if name == "DS":
        return _pseudo_cube(concepts, size, witness["neighbours"])
    return [
        [pair for split in splits for pair in separation(split, concepts, name in LOSS)]
        for splits in splits_of(name, size)
    ]


def _branching(concepts: list[int], size: int, levels: Any) -> Iterator[Demand]:
    """Nodes above the last have levels. A last node only needs its two concepts to differ somewhere."""
    nodes = tree_nodes(size)
    levels = [integer(level, "a level") for level in array(levels, "levels", len(nodes) // 2)]
    above = [levels[(i - 1) // 2] if i else -1 for i in range(len(levels))]
    require(all(start < level for start, level in zip(above, levels)), "a node's level is not below its parent's")
    for now in sorted(set(levels)):
        demand = []
        for node, start, level in zip(nodes, above, levels):
            if level == now:
                demand += separation(node, concepts)
            elif start < now < level:
                demand += agreement([concepts[i] for side in node for i in side])
        yield demand
    for node in nodes[len(levels) :]:
        yield separation(node, concepts)


def _pseudo_cube(concepts: list[int], size: int, neighbours: Any) -> list[Demand]:
    """Each concept names a neighbour for each of the points."""
    edges = []
    for concept, named in zip(concepts, array(neighbours, "neighbours (one list a concept)", len(concepts))):
        for direction, other in enumerate(array(named, "a concept's neighbours", size)):
            require(integer(other, "a neighbour") in concepts and other != concept, "a neighbour is not in the witness")
            edges.append((concept, other, direction))
    return [[(a, b, direction != point) for a, b, direction in edges] for point in range(size)]
