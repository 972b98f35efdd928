"""Branch and bound for a lower bound on a covering number, or an upper bound on a packing number.

Both are choices of vertices in the graph that joins concepts within the radius. Each case narrows that choice.
encodings/cover.md and encodings/pack.md have the proofs.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter
from typing import Any, NamedTuple

from ..core.base import Runner, Tick, array, bitset, fields, integer, members, require
from ..core.definition import Definition
from ..core.table import Table
from ..witnesses.distances import Balls, named_concepts
from .symmetry import orbit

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


def induced(graph: list[int], vertices: list[int], tick: Tick) -> list[int]:
    """The graph on these vertices, renumbered by their position in the list."""
    pick, near = itemgetter(*(len(graph) - 1 - v for v in reversed(vertices))), []
    for v in vertices:
        tick()
        near.append(int("".join(pick(format(graph[v], f"0{len(graph)}b"))), 2))
    return near


def bound_by_cases(balls: Balls, evidence: Any, *, covering: bool) -> int:
    """The bound that the evidence proves: the sum over parts that are far from each other."""
    graph, unlisted, total = balls.graph, balls.leaders, 0
    for part in array(fields(evidence, "a case analysis", ["kind", "parts"])["parts"], "parts"):
        fields(part, "a part", ["concepts", "bound", "steps"], ["symmetries"] + ["cliques"] * (not covering))
        concepts = named_concepts(balls.table, part["concepts"])
        inside = bitset(concepts, len(graph))
        require(inside and inside & unlisted == inside, "a part is empty, or lists a concept or its ball again")
        require(not any(graph[c] & balls.leaders & ~inside for c in concepts), "a part is near a concept outside it")
        unlisted ^= inside
        bound, near = integer(part["bound"], "a part's bound", 1), induced(graph, concepts, balls.tick)
        if covering:
            _refute(Covering(near), bound - 1, part, balls.tick)
        else:
            packing = Packing(near)
            for clique in array(part.get("cliques", []), "cliques"):
                balls.tick()
                packing.add_clique(clique)
            _refute(packing, bound + 1, part, balls.tick)
        total += bound
    require(all(graph[c] & balls.leaders == 1 << c for c in members(unlisted)), "a concept is in no part")
    return total + unlisted.bit_count()


def _refute(selection: Selection, picks: int, part: dict[str, Any], tick: Tick) -> None:
    """Each step settles the last open case, or puts two in its place."""
    symmetries = [_symmetry(selection.near, p, tick) for p in array(part.get("symmetries", []), "symmetries")]
    pending = [selection.root(picks)]
    for number, step in enumerate(array(part["steps"], "steps"), 1):
        tick()
        require(pending, f"step {number} comes after the last case is closed")
        case = pending.pop()
        if step == "enumerate":
            require(selection.solution(case, tick) is None, f"the case of step {number} has a solution")
        elif isinstance(step, dict) and "weights" in step:
            weights = fields(step, "a step", ["weights"])["weights"]
            require(selection.outweighed(case, weights), f"the weights of step {number} do not close its case")
        else:
            v = integer(fields(step, "a step", ["split"], ["by"])["split"], "a vertex", 0, len(selection.near) - 1)
            require(case.picks and case.allowed >> v & 1, f"step {number} splits on a vertex that cannot be taken")
            cited = [integer(i, "a symmetry", 0, len(symmetries) - 1) for i in array(step.get("by", []), "by")]
            group = [symmetries[i] for i in cited]
            require(all(keeps(p, case) for p in group), f"a symmetry of step {number} changes its case")
            pending += [selection.without(case, orbit(v, group)), selection.taking(case, v)]
    require(not pending, "the steps leave a case open")


def _symmetry(near: list[int], permutation: Any, tick: Tick) -> list[int]:
    image = [integer(v, "a symmetry's entry") for v in array(permutation, "a symmetry", len(near))]
    require(sorted(image) == list(range(len(near))), "a symmetry is not a permutation")
    require(induced(near, image, tick) == near, "a symmetry does not keep near concepts near")
    return image


def keeps(image: list[int], case: Subproblem) -> bool:
    return all(vertices >> image[v] & 1 for vertices in (case.allowed, case.uncovered) for v in members(vertices))


def cover_by_cases(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    least = bound_by_cases(Balls(table, measure.arguments["eps"], runner.tick), evidence, covering=True)
    require(least >= bound, f"the evidence shows only cover >= {least}")


def pack_by_cases(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    most = bound_by_cases(Balls(table, measure.arguments["eps"], runner.tick), evidence, covering=False)
    require(most <= bound, f"the evidence shows only pack <= {most}")
