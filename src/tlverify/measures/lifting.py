"""Rearranges one dimension's witness into another's, along the proofs of the relations in docs/trust.md."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

from ..search.questions import Found
from ..tables import Table
from ..tables.tries import tree_among


def _neighbours(table: Table, cube: Found) -> Callable[[int, int], int]:
    """From a concept of a pseudo-cube and a coordinate, to a concept whose pattern differs there alone."""
    pattern_of = {c: tuple(table.columns[x].code(c) for x in cube.points) for c in cube.concepts}
    lines: list[dict[tuple[int, ...], list[int]]] = [{} for _ in cube.points]

    def neighbour(concept: int, i: int) -> int:
        if not lines[i]:
            for c, pattern in pattern_of.items():
                lines[i].setdefault(pattern[:i] + pattern[i + 1 :], []).append(c)
        own = pattern_of[concept]
        return next(c for c in lines[i][own[:i] + own[i + 1 :]] if pattern_of[c] != own)

    return neighbour


def graph_cube_in(table: Table, cube: Found) -> Found:
    """DS <= G."""
    neighbour, concepts = _neighbours(table, cube), cube.concepts[:1]
    for i in range(cube.size):
        concepts = [each for concept in concepts for each in (concept, neighbour(concept, i))]
    return cube._replace(concepts=concepts)


def chain_in(table: Table, cube: Found) -> Found:
    """DS <= NT."""
    steps = accumulate(range(cube.size), _neighbours(table, cube), initial=cube.concepts[0])
    return cube._replace(concepts=list(steps))


def tree_in_chain(table: Table, chain: Found) -> Found:
    """floor(log(NT + 1)) <= B: the points in the order in which a binary search meets them."""
    size = (chain.size + 1).bit_length() - 1
    halves = [1 << level for level in reversed(range(size))]
    points = [chain.points[cut - 1] for half in halves for cut in range(half, 1 << size, 2 * half)]
    return Found(size, *tree_among(table, points, chain.concepts[: 1 << size], size))
