"""Finite parts of the classes that the two papers build or cite."""

from __future__ import annotations

from itertools import accumulate, permutations, product
from math import perm

from .registry import FamilyRows, family, power


def _branches(depth: int) -> list[str]:
    return ["".join(turns) for turns in product("01", repeat=depth)]


def _nodes(depth: int) -> list[str]:
    """The inner nodes of a tree, breadth first, each named by the turns that lead to it."""
    return [node for level in range(depth) for node in _branches(level)]


def _one_point_per_level(n: int) -> tuple[int, int]:
    return power(2, n), n


def _one_point_per_node(n: int) -> tuple[int, int]:
    return power(2, n), power(2, n) - 1


@family(_one_point_per_level)
def edge_tree(n: int) -> FamilyRows:
    """Branches of a tree with a point a level and a label an edge: DS = G = 1, D = n."""
    return (list(accumulate(branch)) for branch in _branches(n))


@family(_one_point_per_level)
def cantor(n: int) -> FamilyRows:
    """For each set A of n points, the label A on A and * elsewhere: D = B = L = 1, G = SG = n."""
    return ([f"A{subset}" if inside == "1" else "*" for inside in subset] for subset in _branches(n))


@family(_one_point_per_node)
def branch_tree(n: int) -> FamilyRows:
    """A point a node; a concept gives its turns along its branch and its own label off it: B = 2, L = n."""
    nodes = _nodes(n)
    for branch in _branches(n):
        yield [branch[len(node)] if branch.startswith(node) else f"u{branch}" for node in nodes]


@family(_one_point_per_node)
def node_tree(n: int) -> FamilyRows:
    """A point a node; a concept gives its turns along its branch and 0 off it."""
    nodes = _nodes(n)
    return ([int(branch.startswith(node + "1")) for node in nodes] for branch in _branches(n))


@family(_one_point_per_node)
def staggered_tree(n: int) -> FamilyRows:
    """One branching node a level, and a label an edge: NT = 1, B = n."""
    nodes = _nodes(n)
    for branch in _branches(n):
        turns_taken = accumulate(int(branch.startswith(node)) for node in nodes)
        yield [f"{level}:{branch[:turns]}" for level, turns in enumerate(turns_taken)]


@family(lambda m: (perm(m * m, min(m, 40)) * power(2, m), m * m))
def smoothed(m: int) -> FamilyRows:
    """Sequences of m among m*m points, with a bit each: compression of size 1, DS = 1, D = m."""
    for sequence, bits in product(permutations(range(m * m), m), _branches(m)):
        row = ["*"] * (m * m)
        for t, x in enumerate(sequence, 1):
            row[x] = f"{','.join(map(str, sequence))}:{bits[:t]}"
        yield row


@family(lambda: (6, 2))
def hexagon() -> FamilyRows:
    """The edges of a six-cycle: N = 1, DS = 2."""
    for corner in range(6):
        ends = corner + 1, (corner + 1) % 6 + 1
        yield sorted(ends, key=lambda end: end % 2 == 0)


@family(lambda: (54, 3))
def torus54() -> FamilyRows:
    """The triangles of a three-coloured torus: N = 1, DS = 3."""

    def vertex(a: int, b: int) -> str:
        copies = (((a + 6 * i + 3 * j) % 9, (b + 3 * i + 6 * j) % 9) for i, j in product(range(3), repeat=2))
        return "{}.{}".format(*min(copies))

    faces = set()
    for a, b, lean in product(range(9), range(9), range(2)):
        corners = [(a, b), (a + lean, b + 1 - lean), (a + 1, b + 1)]
        faces.add(tuple(vertex(*corner) for corner in sorted(corners, key=lambda corner: sum(corner) % 3)))
    return map(list, sorted(faces))
