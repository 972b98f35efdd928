"""The distance graph joins the concepts that are within eps. Here are its components, greedy solutions and cliques.

`near[v]` is the bitset of the vertex v and its neighbours.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Sequence

from ..checker.witnesses.distances import Balls
from ..runtime.budget import Tick
from ..tables import members

GREEDY_CHOICES = 300


def maximal_packing(balls: Balls) -> Iterator[int]:
    """A packing that cannot be extended, and so also a cover. It measures only the balls of its members."""
    uncovered = balls.table.everyone
    while uncovered:
        c = (uncovered & -uncovered).bit_length() - 1
        yield c
        uncovered &= ~balls.around(c)


def components(balls: Balls) -> Iterator[list[int]]:
    """The connected components, with one concept for each distinct ball. Vertices of high degree come first."""
    graph, left = balls.graph, balls.leaders
    while left:
        found = [left.bit_length() - 1]
        left ^= 1 << found[0]
        for c in found:
            balls.tick()
            found += members(graph[c] & left)
            left &= ~graph[c]
        yield sorted(found, key=lambda c: (-(graph[c] & balls.leaders).bit_count(), c))


def greedy_cover(near: list[int], tick: Tick) -> list[int]:
    uncovered, chosen = (1 << len(near)) - 1, []
    heap = sorted((-ball.bit_count(), v) for v, ball in enumerate(near))
    while uncovered:
        tick()
        stale, v = heapq.heappop(heap)
        gain = (near[v] & uncovered).bit_count()
        if gain == -stale:
            chosen.append(v)
            uncovered &= ~near[v]
        else:
            heapq.heappush(heap, (-gain, v))
    return chosen


def greedy_packing(near: list[int], tick: Tick) -> list[int]:
    allowed, chosen = (1 << len(near)) - 1, []
    while allowed:
        tick()
        loneliest = members(allowed)[-GREEDY_CHOICES:]
        chosen.append(min(loneliest, key=lambda v: (near[v] & allowed).bit_count()))
        allowed &= ~near[chosen[-1]]
    return chosen


def grown_clique(near: list[int], preferred: Iterable[int]) -> int:
    """A clique that cannot be extended, taking the preferred vertices where it can."""
    clique, joinable = 0, (1 << len(near)) - 1
    for v in preferred:
        if joinable >> v & 1:
            clique, joinable = clique | 1 << v, joinable & near[v] & ~(1 << v)
    while joinable:
        v = joinable.bit_length() - 1
        clique, joinable = clique | 1 << v, joinable & near[v] & ~(1 << v)
    return clique


def covering_cliques(near: list[int], seeds: Sequence[int], tick: Tick) -> list[int]:
    """Cliques grown from the seeds, and enough others that every edge lies in one."""
    cliques: dict[int, None] = {}
    missing = list(near)

    def add(preferred: list[int]) -> None:
        tick()
        clique = grown_clique(near, preferred)
        cliques[clique] = None
        for v in members(clique):
            missing[v] &= ~clique

    for seed in dict.fromkeys(seeds):
        add(members(seed))
    for v in range(len(near)):
        while missing[v]:
            add([v, *members(missing[v])])
    return list(cliques)
