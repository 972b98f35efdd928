"""The search for a smallest cover or a largest packing. Both are a selection of vertices of the distance graph.

Each connected component of the graph is solved by itself, and the bounds of the components add up.
A portfolio runs in rounds of growing length: CP-SAT, linear relaxation, local search, and branch and bound.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from ..checker.core.base import never_stop
from ..checker.core.formula import AtLeast
from ..checker.refuters.covers import induced
from ..checker.witnesses.distances import Balls
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime
from ..solvers import cpsat
from ..tables import Table, members
from .branch_and_bound import Part
from .distance_graphs import components, maximal_packing
from .questions import Found, Refuted

LARGE = 2000  # with more concepts, first get the bounds that do not need every distance
FIRST_SECONDS = 0.25
LONGEST_SECONDS = 3600
SWAPS_A_SECOND = 3000
QUICK_SECONDS = 1.0  # CP-SAT runs in this process if the round is no longer than this,
QUICK_ENTRIES = 50_000  # and the graph has no more edges than this

Answers = Iterator[tuple[int, Found | Refuted]]  # each is a size, with a witness of that size or a refutation of it


class SelectionSearch:
    """Improves both bounds at once. It keeps its work, so a later call goes on where the last one was stopped."""

    def __init__(self, table: Table, eps: Fraction, covering: bool, certify: bool, seed: int) -> None:
        self.table, self.covering, self.certify, self.seed = table, covering, certify, seed
        self.balls = Balls(table, eps, never_stop)
        # Two concepts in one ball of radius r are within 2r of each other.
        # So a packing at 2 eps bounds a cover at eps from below, and a cover at eps/2 bounds a packing from above.
        self.related = Balls(table, eps * 2 if covering else eps / 2, never_stop)
        self.parts: list[Part] = []
        self.isolated: list[int] = []  # the concepts that are a component by themselves
        self._divided = self._opened = False
        self._proved: int | None = None  # the last bound that was handed out with its evidence
        self._asserted: int | None = None  # CP-SAT's last bound, which has no evidence

    def improvements(self, start: Found, engine: str, budget: Budget) -> Answers:
        """Ends when the bounds meet or the proof grows too long. The engine "sat" gets only the greedy start."""
        self.balls.tick = self.related.tick = budget.tick
        if not self._divided:
            yield from self._greedy_start(start, budget)
        if engine == "sat":
            return
        if not self._opened:
            self._opened, share = True, budget.within(budget.remaining / 2)
            for part in self._open_parts():
                with suppress(OutOfTime):
                    part.open(share)
        yield from self._bounds_reached(budget)
        seconds = FIRST_SECONDS
        while not all(part.exhausted for part in self._open_parts()):
            budget.tick()
            if engine == "cpsat" or (engine == "auto" and seconds > FIRST_SECONDS):
                yield from self._cpsat_round(seconds, budget)
            yield from self._search_round(seconds, budget)
            seconds, self.seed = min(seconds * 3, LONGEST_SECONDS), self.seed + 1

    def _greedy_start(self, start: Found, budget: Budget) -> Answers:
        greedy = list(maximal_packing(self.balls))
        yield self._witness(greedy)
        if self.table.size > LARGE:
            names = [self.table.concepts[c] for c in maximal_packing(self.related)]
            evidence = {"kind": "packing" if self.covering else "cover", "concepts": names}
            yield self._size_beyond(len(names)), Refuted(evidence)
        self._divide((min if self.covering else max)(start.concepts, greedy, key=len), budget)
        yield self._witness(self._best())

    def _divide(self, known: list[int], budget: Budget) -> None:
        """Splits the graph into its components, and gives each its share of a known solution."""
        graph, tick = self.balls.graph, budget.tick
        known_balls = {graph[c] for c in known}
        self.parts, self.isolated = [], []
        for concepts in components(self.balls):
            if len(concepts) == 1:
                self.isolated += concepts
                continue
            part = Part(concepts, induced(graph, concepts, tick), self.covering, partial(self._cliques, concepts), tick)
            part.offer([v for v, c in enumerate(concepts) if graph[c] in known_balls])
            self.parts.append(part)
        self._divided = True

    def _cliques(self, concepts: list[int]) -> list[int]:
        """For a packing: each ball of radius eps/2 is a clique of the graph."""
        return induced(self.related.graph, concepts, self.related.tick)

    def _open_parts(self) -> list[Part]:
        return sorted((part for part in self.parts if not part.settled), key=lambda part: len(part.near))

    def _search_round(self, seconds: float, budget: Budget) -> Answers:
        """No method may take all the time that is left, as what it finds must still be checked."""
        for method, fraction in (("relax", 0.3), ("swap", 0.3), ("branch", 0.7)):
            share, parts = budget.within(budget.remaining * fraction), self._open_parts()
            with suppress(OutOfTime):
                for part in parts:
                    if method == "relax":
                        part.relax(share)
                    elif method == "branch":
                        part.branch(share, 2 * seconds / len(parts))
                    elif not self._is_called_optimal():
                        part.swap(int(SWAPS_A_SECOND * seconds / len(parts)), self.seed, share)
            yield from self._bounds_reached(budget)

    def _cpsat_round(self, seconds: float, budget: Budget) -> Answers:
        share, parts = budget.within(budget.remaining / 2), self._open_parts()
        if self._is_called_optimal() or share.remaining < 2:
            return
        others = len(self._best()) - sum(len(part.best) for part in parts)
        with suppress(OutOfTime):
            self._asserted = others + ask_cpsat(parts, min(seconds, share.remaining / 2), self.seed, share)
        yield from self._bounds_reached(budget)

    def _is_called_optimal(self) -> bool:
        """Whether CP-SAT asserts that no better solution exists. If so, only the proof is worth more time."""
        return self._asserted == len(self._best())

    def _best(self) -> list[int]:
        return self.isolated + [part.concepts[v] for part in self.parts for v in part.best]

    def _bounds_reached(self, budget: Budget) -> Answers:
        best, bound = self._best(), len(self.isolated) + sum(part.bound for part in self.parts)
        yield self._witness(best)
        if self._asserted is not None:
            yield self._size_beyond(self._asserted), Refuted(None)
        if bound != self._proved:
            parts = [part.evidence(self.table.concepts) for part in self.parts] if self.certify else None
            yield self._size_beyond(bound), Refuted(None if parts is None else {"kind": "cases", "parts": parts})
            self._proved = bound
        budget.report(f"cover {bound}..{len(best)}" if self.covering else f"pack {len(best)}..{bound}")

    def _witness(self, concepts: list[int]) -> tuple[int, Found]:
        return len(concepts), Found(len(concepts), [], sorted(concepts))

    def _size_beyond(self, bound: int) -> int:
        """The size that this bound rules out."""
        return bound - 1 if self.covering else bound + 1


def ask_cpsat(parts: list[Part], seconds: float, seed: int, budget: Budget) -> int:
    """Solves the parts as one integer program, and offers each its share of the solution.

    Returns CP-SAT's bound on the sum of their sizes, which comes with no evidence.
    """
    clauses: list[list[int]] = []
    cardinalities: list[AtLeast] = []
    hint: set[int] = set()
    blocks, count = [], 0
    for part in parts:
        taken = range(count + 1, count + 1 + len(part.near))  # a variable for each vertex
        blocks.append(taken)
        count += len(taken)
        for row in part.rows(budget.tick):
            variables = [taken[v] for v in members(row)]
            if part.covering:
                clauses.append(variables)
            else:
                cardinalities.append(_at_most(variables, 1))
        fewest, most = sorted([part.bound, len(part.best)])
        cardinalities += [AtLeast(list(taken), fewest, 0), _at_most(taken, most)]
        hint.update(taken[v] for v in part.best)
    objective = cpsat.Objective(list(range(1, count + 1)), maximise=not parts[0].covering)
    small = seconds <= QUICK_SECONDS and sum(part.entries for part in parts) <= QUICK_ENTRIES
    _, model, bound = cpsat.optimise(
        cpsat.Program(count, clauses, cardinalities, objective, hint), seconds, seed, small, budget
    )
    if model is None or bound is None:
        return sum(part.bound for part in parts)
    for part, taken in zip(parts, blocks):
        part.offer([v for v, variable in enumerate(taken) if variable in model])
    return bound


def _at_most(variables: Sequence[int], count: int) -> AtLeast:
    return AtLeast([-variable for variable in variables], len(variables) - count, 0)
