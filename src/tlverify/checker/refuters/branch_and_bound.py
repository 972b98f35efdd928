"""Subproblem analyses that bound a covering number from below or a packing number from above."""

from __future__ import annotations

from operator import itemgetter
from typing import Any

from ..core.base import Tick, array, bitset, fields, integer, members, require
from ..witnesses.distances import Balls, named_concepts
from .selections import Covering, Packing, Selection, Subproblem
from .symmetry import orbit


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
