"""Covers and packings as choices of vertices in a graph: how a case narrows, and two ways to close one.

`near[v]` is the set of vertices within eps of v, v included. encodings/cover.md and pack.md prove each rule.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..core.base import Tick, array, bitset, integer, members, require

MAX_WEIGHT = 10**18


class Subproblem(NamedTuple):
    picks: int  # a cover may take at most this many more vertices; a packing must take this many
    allowed: int  # the vertices that may still be taken
    uncovered: int  # for a packing, the same as `allowed`


class Selection:
    def __init__(self, near: list[int]) -> None:
        self.near = near

    def root(self, picks: int) -> Subproblem:
        return Subproblem(picks, (1 << len(self.near)) - 1, (1 << len(self.near)) - 1)

    def taking(self, case: Subproblem, v: int) -> Subproblem:
        raise NotImplementedError

    def without(self, case: Subproblem, vertices: int) -> Subproblem:
        raise NotImplementedError

    def solved(self, case: Subproblem) -> bool:
        raise NotImplementedError

    def candidates(self, case: Subproblem) -> list[int]:
        """Vertices of which every solution of an unsolved case takes one."""
        raise NotImplementedError

    def outweighed(self, case: Subproblem, weights: Any) -> bool:
        """Whether this dual solution shows that the case has no solution."""
        raise NotImplementedError

    def solution(self, case: Subproblem, tick: Tick) -> list[int] | None:
        """Vertices that solve the case, by complete enumeration."""
        if self.solved(case):
            return []
        stack = [(-1, self._branches(case))]
        while stack:
            for v, below in stack[-1][1]:
                tick()
                stack.append((v, self._branches(below)))
                if self.solved(below):
                    return [taken for taken, _ in stack[1:]]
                break
            else:
                stack.pop()
        return None

    def _branches(self, case: Subproblem) -> Iterator[tuple[int, Subproblem]]:
        for v in self.candidates(case):
            yield v, self.taking(case, v)
            case = self.without(case, 1 << v)


class Covering(Selection):
    def taking(self, case: Subproblem, v: int) -> Subproblem:
        return Subproblem(case.picks - 1, case.allowed & ~(1 << v), case.uncovered & ~self.near[v])

    def without(self, case: Subproblem, vertices: int) -> Subproblem:
        return Subproblem(case.picks, case.allowed & ~vertices, case.uncovered)

    def solved(self, case: Subproblem) -> bool:
        return not case.uncovered

    def candidates(self, case: Subproblem) -> list[int]:
        near, (picks, allowed, uncovered) = self.near, case
        if picks == 1:
            while allowed and uncovered:
                u = uncovered.bit_length() - 1
                allowed, uncovered = allowed & near[u], uncovered ^ 1 << u
            return members(allowed)
        gain = {v: (near[v] & uncovered).bit_count() for v in members(allowed)}
        if sum(sorted(gain.values(), reverse=True)[:picks]) < uncovered.bit_count():
            return []
        scarcest = min((near[u] & allowed for u in members(uncovered)), key=int.bit_count)
        return sorted(members(scarcest), key=gain.__getitem__, reverse=True)

    def outweighed(self, case: Subproblem, weights: Any) -> bool:
        """One weight for each uncovered vertex: the heaviest balls cannot hold it all."""
        whole = [integer(w, "a weight", 0, MAX_WEIGHT) for w in array(weights, "weights", case.uncovered.bit_count())]
        load = dict.fromkeys(members(case.allowed), 0)
        for u, weight in zip(members(case.uncovered), whole):
            for v in members(self.near[u] & case.allowed) if weight else ():
                load[v] += weight
        return sum(sorted(load.values(), reverse=True)[: case.picks]) < sum(whole)


class Packing(Selection):
    def __init__(self, near: list[int]) -> None:
        super().__init__(near)
        self.cliques: list[int] = []

    def add_clique(self, vertices: Any) -> None:
        listed = [integer(v, "a vertex", 0, len(self.near) - 1) for v in array(vertices, "a clique")]
        clique = bitset(listed, len(self.near))
        require(all(clique & self.near[v] == clique for v in listed), "two members of a clique are far apart")
        self.cliques.append(clique)

    def taking(self, case: Subproblem, v: int) -> Subproblem:
        left = case.allowed & ~self.near[v]
        return Subproblem(case.picks - 1, left, left)

    def without(self, case: Subproblem, vertices: int) -> Subproblem:
        return Subproblem(case.picks, case.allowed & ~vertices, case.allowed & ~vertices)

    def solved(self, case: Subproblem) -> bool:
        return case.picks == 0

    def candidates(self, case: Subproblem) -> list[int]:
        """Deals the vertices into cliques. The first picks - 1 of these cannot hold a whole packing."""
        near, left, number, found = self.near, case.allowed, 0, []
        while left:
            number, joinable = number + 1, left
            while joinable:
                v = joinable.bit_length() - 1
                left ^= 1 << v
                joinable &= near[v] & left
                if number >= case.picks:
                    found.append(v)
        return found[::-1]

    def outweighed(self, case: Subproblem, weights: Any) -> bool:
        """Pairs [clique, weight]: even the lightest vertices together would carry more than there is."""
        load, total = dict.fromkeys(members(case.allowed), 0), 0
        for pair in array(weights, "weights"):
            number, weight = array(pair, "a clique with its weight", 2)
            total += integer(weight, "a weight", 0, MAX_WEIGHT)
            for v in members(self.cliques[integer(number, "a clique", 0, len(self.cliques) - 1)] & case.allowed):
                load[v] += weight
        return len(load) < case.picks or sum(sorted(load.values())[: case.picks]) > total
