"""Orbital branch and bound for a cover or a packing, on one connected component of the distance graph.

A case either takes a vertex, or leaves out the whole orbit of that vertex.
It is closed by a short enumeration, or by a dual solution of its linear relaxation.
Every step is recorded, and the record is the evidence for the bound.
GLOP solves the relaxations in floating point, and their duals are rounded to whole numbers for the checker.
"""

from __future__ import annotations

import heapq
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..checker.refuters.covers import Covering, Packing, Selection, Subproblem
from ..checker.refuters.symmetry import orbit
from ..runtime.budget import Budget, Tick
from ..solvers.glop import LinearProgram, Relaxed
from ..tables import members
from .distance_graphs import covering_cliques, greedy_cover, greedy_packing, grown_clique

if TYPE_CHECKING:
    from .graph_symmetry import GraphSymmetries


SCALES = (24, 1000, 10**6, 10**12)  # the smallest that works keeps the certificate short
SLACK = 1e-6
MAX_ENTRIES = 3_000_000

# How many branches a case may leave to the checker's enumeration, for a packing and for a cover.
BRANCHES = {False: 1000, True: 20}
FIRST_BRANCHES = 300  # enough that a small class never loads a solver
ROOT_ROUNDS = 12
TRIAL_SPLITS = 4
MAX_SWAP_ENTRIES = 30_000_000
MAX_STEPS = 2_000_000


class Relaxation:
    """One variable a vertex and one row a set of vertices."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self._case = selection, selection.root(0)
        self._program = LinearProgram(len(selection.near), maximise=isinstance(selection, Packing))

    def solve(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        raise NotImplementedError

    def weights(self, case: Subproblem, relaxed: Relaxed) -> list[Any] | None:
        """Whole weights that close the case, if the relaxation does."""
        raise NotImplementedError

    def tighten(self, relaxed: Relaxed, budget: Budget) -> bool:
        """Adds rows that this solution breaks, if there are any."""
        return False

    def _run(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        for v in members(case.allowed ^ self._case.allowed):
            self._program.set_variable_maximum(v, math.inf if case.allowed >> v & 1 else 0)
        self._case = case
        return self._program.solve(budget)


class CoverRelaxation(Relaxation):
    selection: Covering

    def solve(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        for ball in self.selection.near[self._program.rows :]:
            budget.tick()
            self._program.add_row(members(ball), 1, math.inf)
        for u in members(case.uncovered ^ self._case.uncovered):
            self._program.set_row_minimum(u, case.uncovered >> u & 1)
        return self._run(case, budget)

    def weights(self, case: Subproblem, relaxed: Relaxed) -> list[Any] | None:
        for scale in SCALES if relaxed.value > case.picks + SLACK else ():
            whole = [max(0, round(relaxed.dual[u] * scale)) for u in members(case.uncovered)]
            if self.selection.outweighed(case, whole):
                return whole
        return None


class PackRelaxation(Relaxation):
    """The rows are the packing's cliques, to which it adds those that the first solutions overfill."""

    selection: Packing

    def solve(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        for clique in self.selection.cliques[self._program.rows :]:
            budget.tick()
            self._program.add_row(members(clique), -math.inf, 1)
        return self._run(case, budget)

    def tighten(self, relaxed: Relaxed, budget: Budget) -> bool:
        primal = relaxed.primal
        support = sorted((v for v, value in enumerate(primal) if value > SLACK), key=lambda v: -primal[v])
        found = {}
        for v in support:
            budget.tick()
            clique = grown_clique(self.selection.near, [v, *support])
            found[clique] = sum(primal[u] for u in members(clique))
        overfilled = [clique for clique, mass in found.items() if mass > 1.02]
        self.selection.cliques += overfilled
        return bool(overfilled)

    def weights(self, case: Subproblem, relaxed: Relaxed) -> list[Any] | None:
        for scale in SCALES if relaxed.value < case.picks - SLACK else ():
            pairs = [[row, round(value * scale)] for row, value in enumerate(relaxed.dual) if value * scale > 0.5]
            if self.selection.outweighed(case, pairs):
                return pairs
        return None


class _TooLong(Exception):
    pass


class Part:
    """One component. `best` is the best solution found, and no solution has a better size than `bound`."""

    def __init__(
        self, concepts: list[int], near: list[int], covering: bool, seeds: Callable[[], list[int]], tick: Tick
    ) -> None:
        self.concepts, self.near, self.covering, self._seeds = concepts, near, covering, seeds
        self.selection = Covering(near) if covering else Packing(near)
        self.best = (greedy_cover if covering else greedy_packing)(near, tick)
        self._toward = 1 if covering else -1
        self.bound = 1 if covering else len(near)
        self._proof: list[Any] = ["enumerate"]
        # Each open case, with the vertices that were taken on the way to it.
        self._pending: list[tuple[Subproblem, tuple[int, ...]]] = []
        self._steps: list[Any] = []
        self._picks = 0  # the size that those steps set out to refute
        self._root_rounds = ROOT_ROUNDS
        self._relaxed_cases = self._relaxed_closed = 0
        self._relaxation: Relaxation | None = None
        self._finder: GraphSymmetries | None = None
        self._may_be_symmetric = True

    @property
    def settled(self) -> bool:
        return self.bound == len(self.best)

    @property
    def exhausted(self) -> bool:
        return len(self._steps) > MAX_STEPS

    def offer(self, solution: list[int]) -> None:
        if (len(self.best) - len(solution)) * self._toward > 0:
            self.best = solution
            if (self._picks - len(solution)) * self._toward >= 0:
                self._pending = []

    def open(self, budget: Budget) -> None:
        """Tightens the bound as far as counting and a short enumeration can, with no branching."""
        sizes = range(self.bound, len(self.best), self._toward)
        refuted = bisect_left(sizes, True, key=lambda size: bool(self.selection.candidates(self.selection.root(size))))
        self.bound += refuted * self._toward
        with suppress(_TooLong):
            while not self.settled:
                found = self._enumerate(self.selection.root(self.bound), FIRST_BRANCHES, budget)
                if found is None:
                    self.bound += self._toward
                else:
                    self.best = found

    def relax(self, budget: Budget) -> None:
        """The bound of the linear relaxation."""
        while self._root_rounds and not self.settled:
            relaxed = self._relaxed(self.selection.root(0), budget)
            if relaxed is None or self._relaxation is None:
                self._root_rounds = 0
                return
            bound = math.ceil(relaxed.value - 2 * SLACK) if self.covering else math.floor(relaxed.value + 2 * SLACK)
            if (bound - self.bound) * self._toward > 0:
                weights = self._relaxation.weights(self.selection.root(bound - self._toward), relaxed)
                if weights is not None:
                    self.bound, self._proof, self._pending = bound, [{"weights": weights}], []
            self._root_rounds = self._root_rounds - 1 if self._relaxation.tighten(relaxed, budget) else 0

    def swap(self, moves: int, seed: int, budget: Budget) -> None:
        """Looks for a better solution by local search."""
        from .swaps import larger_packings, smaller_covers

        if self.settled or self.entries > MAX_SWAP_ENTRIES:
            return
        search = smaller_covers if self.covering else larger_packings
        for found in islice(search(self.near, self.best, seed % 2**63, budget.tick), moves):
            if found is not None:
                self.offer(found)
            if self.settled:
                return
            budget.tick()

    def branch(self, budget: Budget, seconds: float) -> None:
        """Goes on from where it last stopped. A step that has begun may outlast `seconds`, but not the budget."""
        share = budget.alone(seconds)
        while not self.settled and not self.exhausted and share.remaining:
            if not self._pending:
                # A packing's first bound can be far off, and proofs for neighbouring sizes cost about the same.
                self._picks = self.bound if self.covering else self.bound - (self.bound - len(self.best)) // 3
                self._pending, self._steps = [(self.selection.root(self._picks), ())], []
            step, below = self._step(*self._pending[-1], budget)
            if self._pending:  # or the step found a solution
                self._steps.append(step)
                self._pending[-1:] = below
                if not self._pending:
                    self.bound, self._proof = self._picks + self._toward, self._steps

    def _step(self, case: Subproblem, taken: tuple[int, ...], budget: Budget) -> tuple[Any, list[Any]]:
        with suppress(_TooLong):
            found = self._enumerate(case, BRANCHES[self.covering], budget)
            if found is not None:
                self.offer([*taken, *found])
            return "enumerate", []
        # Where relaxations close few cases, they only cost time.
        worthwhile = self.covering or self._relaxed_cases < 10 + 4 * self._relaxed_closed + len(self._steps) // 100
        relaxed = self._relaxed(case, budget) if worthwhile else None
        if relaxed is not None and self._relaxation is not None:
            self._relaxed_cases += 1
            if (weights := self._relaxation.weights(case, relaxed)) is not None:
                self._relaxed_closed += 1
                return {"weights": weights}, []
            rounded = [v for v, share in enumerate(relaxed.primal) if share > 0.5]
            if self._solves(case, rounded):
                self.offer([*taken, *rounded])
                return None, []
        v, group = self._split(case, relaxed, budget)
        rest = self.selection.without(case, orbit(v, group))
        return (v, group), [(rest, taken), (self.selection.taking(case, v), (*taken, v))]

    def _solves(self, case: Subproblem, vertices: list[int]) -> bool:
        for v in vertices:
            if not case.allowed >> v & 1:
                return False
            case = self.selection.taking(case, v)
        return case.picks >= 0 and not case.uncovered if self.covering else case.picks <= 0

    def _enumerate(self, case: Subproblem, branches: int, budget: Budget) -> list[int] | None:
        def tick() -> None:
            nonlocal branches
            budget.tick()
            branches -= 1
            if branches < 0:
                raise _TooLong

        return self.selection.solution(case, tick)

    def rows(self, tick: Tick) -> list[int]:
        """Sets of vertices: a cover takes at least one of each, and a packing at most one."""
        if not isinstance(self.selection, Packing):
            return self.near
        if not self.selection.cliques:
            self.selection.cliques = covering_cliques(self.near, self._seeds(), tick)
        return self.selection.cliques

    @cached_property
    def entries(self) -> int:
        return sum(map(int.bit_count, self.near))

    def _relaxed(self, case: Subproblem, budget: Budget) -> Relaxed | None:
        if self.entries > MAX_ENTRIES:
            return None
        if self._relaxation is None:
            self.rows(budget.tick)
            self._relaxation = (CoverRelaxation if self.covering else PackRelaxation)(self.selection)
        return self._relaxation.solve(case, budget)

    def _symmetries(self, tick: Tick) -> GraphSymmetries | None:
        """None if the graph is too large to look at, or plainly has none."""
        from .graph_symmetry import MAX_VERTICES, GraphSymmetries

        if self._finder is None and self._may_be_symmetric and len(self.near) <= MAX_VERTICES:
            finder = GraphSymmetries(self.near, tick)
            self._may_be_symmetric = len(set(finder.colours(self.selection.root(0)).tolist())) < len(self.near)
            self._finder = finder if self._may_be_symmetric else None
        if self._finder is not None:
            self._finder.tick = tick
        return self._finder

    def _split(self, case: Subproblem, relaxed: Relaxed | None, budget: Budget) -> tuple[int, list[list[int]]]:
        """A vertex to split on, and symmetries that move it."""
        finder = self._symmetries(budget.tick)
        colours = None if finder is None else finder.colours(case)
        if relaxed is None:
            v = self.selection.candidates(case)[0]
        else:
            orbits: dict[int, int] = defaultdict(int)
            for u in members(case.allowed):
                orbits[u if colours is None else int(colours[u])] |= 1 << u
            v = self._strong_branching(case, relaxed, list(orbits.values()), budget).bit_length() - 1
        return v, [] if finder is None else finder.moving(v, case, colours)

    def _strong_branching(self, case: Subproblem, relaxed: Relaxed, orbits: list[int], budget: Budget) -> int:
        """Tries the most fractional orbits, and picks the one that changes the relaxation most in both branches."""

        def doubt(orbit: int) -> float:
            shares = ((relaxed.primal[u], (self.near[u] & case.uncovered).bit_count()) for u in members(orbit))
            return sum(share * (1.001 - share) * reach for share, reach in shares)

        def effect(orbit: int) -> float:
            sides = (self.selection.taking(case, orbit.bit_length() - 1), 1), (self.selection.without(case, orbit), 0)
            after = ((self._relaxed(side, budget), taken) for side, taken in sides)
            return math.prod(abs(new.value + taken - relaxed.value) + 0.01 if new else 10 for new, taken in after)

        return max(heapq.nlargest(TRIAL_SPLITS, orbits, doubt), key=effect)

    def evidence(self, names: list[str]) -> dict[str, Any]:
        """The proof of `bound`, with only the symmetries and cliques that it cites."""
        symmetries: dict[tuple[int, ...], int] = {}
        cliques: dict[int, int] = {}
        steps = []
        for step in self._proof:
            if isinstance(step, tuple):
                cited = [symmetries.setdefault(tuple(image), len(symmetries)) for image in step[1]]
                step = {"split": step[0], **({"by": cited} if cited else {})}
            elif isinstance(step, dict) and isinstance(self.selection, Packing):
                known = self.selection.cliques
                step = {"weights": [[cliques.setdefault(known[row], len(cliques)), w] for row, w in step["weights"]]}
            steps.append(step)
        tables = {"symmetries": list(map(list, symmetries)), "cliques": list(map(members, cliques))}
        part = {"concepts": [names[c] for c in self.concepts], "bound": self.bound, "steps": steps}
        return part | {key: value for key, value in tables.items() if value}
