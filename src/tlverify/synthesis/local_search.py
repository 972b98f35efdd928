"""Looks for a class on few points where SAT stalls, by local search among the classes that have a small symmetry group.

Such a class is a union of orbits of possible concepts. Most measures never fall when concepts are added, so a walk
keeps to the upper bounds, and takes as many orbits as those allow. Each step drops a few orbits and fills up again. It
is kept unless the class ends further from the other bounds. Nothing is ever refuted this way.
"""

from __future__ import annotations

from collections import defaultdict
from contextlib import closing, suppress
from random import Random
from typing import NamedTuple

from ..checker.absence.subclaims import Subclaim
from ..checker.core.base import members
from ..checker.measures.dimension import Dimension
from ..measures.games import NoValue
from ..model.concept_class import ConceptClass
from ..proving.prover import Prover
from ..runtime.budget import Budget
from ..runtime.errors import Stopped, Undecided
from ..runtime.journal import fingerprint
from ..runtime.subprocesses import keeping_solver
from .groups import Row, orbits_of, random_symmetries
from .rounds import SubclaimSearch, shapes_in_checkpoint
from .tables import GLANCE_SECONDS, Rows

MEASUREMENTS_IN_A_WALK = 400
PATIENCE = 60
MOST_ORBITS = 400  # a group with more is drawn again
GROUPS_DRAWN = 20
MOST_DROPPED = 3

Conflict = list[int]  # sets of orbits; a class that has an orbit of each breaks a bound


class WalkSeed(NamedTuple):
    seed: int
    walk: int  # number 0 has no symmetry, and only takes the concepts greedily in lexicographic order


class LocalSearch(SubclaimSearch):
    """Round 0 is the greedy walk, and round 1 is one random walk. Each later round makes four times as many."""

    def __init__(self, subclaim: Subclaim, seed: int) -> None:
        super().__init__(subclaim)
        self.seed = seed

    @property
    def refuted(self) -> bool:
        return False

    def advance(self, budget: Budget) -> None:
        subclaim, count = self.subclaim, 4**self.rounds_done // 4
        walks = range(count, 2 * count) if count else [0] if "concepts" in subclaim.lower else []
        seeds = [WalkSeed(self.seed, walk) for walk in walks]
        question = [subclaim.lower, subclaim.upper, subclaim.scope, shapes_in_checkpoint(subclaim), seeds]
        key = f"walks/{fingerprint(question)}" if budget.checkpoint else None
        with closing((budget if len(seeds) > 1 else budget.on_one_core()).map(_walk, subclaim, seeds, key)) as ended:
            self.rows = next((rows for _, rows in ended if rows), None)
        self.rounds_done += 1


@keeping_solver()
def _walk(subclaim: Subclaim, seed: WalkSeed, budget: Budget) -> Rows | None:
    points, labels, random = subclaim.upper["points"], subclaim.scope.labels or 0, Random(str(tuple(seed)))
    for _ in range(GROUPS_DRAWN):
        budget.tick()
        orbits = orbits_of(points, labels, random_symmetries(points, labels, random) if seed.walk else [])
        if len(orbits) <= MOST_ORBITS or not seed.walk:
            with suppress(Stopped, Undecided):  # a measure has no value, or is too slow to take at every step
                return OrbitWalk(subclaim, orbits, random, budget).run(PATIENCE if seed.walk else 0)
            break
    budget.tick()
    return None


class OrbitWalk:
    """A class is a bitset of orbits."""

    def __init__(self, subclaim: Subclaim, orbits: list[list[Row]], random: Random, budget: Budget) -> None:
        self.subclaim, self.orbits, self.random, self.budget = subclaim, orbits, random, budget
        self.most_concepts = min(subclaim.scope.extent.concepts, subclaim.upper.get("concepts", float("inf")))
        upper = {name: bound for name, bound in subclaim.upper.items() if name not in ("concepts", "points")}
        self.kept = {name: bound for name, bound in upper.items() if subclaim.measure(name).grows_with_concepts}
        self.sought_upper = {name: bound for name, bound in upper.items() if name not in self.kept}
        self.sought_lower = {n: bound for n, bound in subclaim.lower.items() if n not in ("concepts", "points")}
        self._conflicts: list[Conflict] = []
        self._cells: dict[tuple[int, ...], dict[Row, int]] = {}
        self._distances: dict[int, tuple[int, int]] = {}
        self._measurements = 0

    def run(self, patience: int) -> Rows | None:
        """It gives up after so many steps in a row with no gain. With none, it takes the orbits in their order."""
        order = list(range(len(self.orbits)))
        if patience:
            self.random.shuffle(order)
        chosen = self._filled(0, order)
        allowance, steps_left = self._measurements + MEASUREMENTS_IN_A_WALK, patience
        while chosen and steps_left and self._measurements < allowance and not self._meets_subclaim(chosen):
            inside = list(members(chosen))
            dropped = self.random.sample(inside, min(len(inside), self.random.randint(1, MOST_DROPPED)))
            self.random.shuffle(order)
            order.sort(key=dropped.__contains__)  # they come back only if nothing else has taken their place
            other = self._filled(chosen - sum(1 << orbit for orbit in dropped), order)
            steps_left = patience if self._distance(other) < self._distance(chosen) else steps_left - 1
            chosen = min(other, chosen, key=self._distance)
        return self._rows(chosen) if chosen and self._meets_subclaim(chosen) else None

    def _rows(self, chosen: int) -> Rows:
        return [list(row) for orbit in members(chosen) for row in self.orbits[orbit]]

    def _filled(self, chosen: int, order: list[int]) -> int:
        """Takes each orbit in turn, unless that would break a kept bound."""
        barred = self._barred(chosen, self._conflicts)
        for orbit in order:
            if (chosen | barred) >> orbit & 1:
                continue
            self.budget.tick()
            if conflict := self._conflict_in(chosen | 1 << orbit):
                self._conflicts.append(conflict)
                barred |= self._barred(chosen, [conflict])
            else:
                chosen |= 1 << orbit
                barred = self._barred(chosen, self._conflicts)
        return chosen

    def _barred(self, chosen: int, conflicts: list[Conflict]) -> int:
        """The orbits that would complete one of these conflicts."""
        barred = 0
        for conflict in conflicts:
            completing = -1  # every orbit
            for cell in conflict:
                if not cell & chosen:
                    completing &= cell
            barred |= completing
        return barred

    def _conflict_in(self, chosen: int) -> Conflict:
        """Why these orbits break a kept bound. It is empty if they do not."""
        rows, every_orbit = self._rows(chosen), [1 << orbit for orbit in members(chosen)]
        if len(rows) > self.most_concepts:
            return every_orbit
        prover = self._prover(chosen)
        for name, bound in self.kept.items():
            if self._reaches(prover, name, bound + 1):
                measure = self.subclaim.measure(name)
                found = prover.best(measure, ">=").found
                if not (isinstance(measure, Dimension) and found and found.concepts):
                    return every_orbit
                # Any concepts with the same labels on the witness's points would make a witness too.
                points = tuple(sorted(set(found.points)))
                return list({self._cells_on(points)[tuple(rows[c][x] for x in points)] for c in found.concepts})
        return []

    def _cells_on(self, points: tuple[int, ...]) -> dict[Row, int]:
        """For each pattern on these points, the orbits that have it."""
        if points not in self._cells:
            cells = self._cells[points] = defaultdict(int)
            for number, orbit in enumerate(self.orbits):
                for pattern in {tuple([row[x] for x in points]) for row in orbit}:
                    cells[pattern] |= 1 << number
        return self._cells[points]

    def _distance(self, chosen: int) -> tuple[int, int]:
        """By how much the class misses the other bounds in all; and to break ties, minus its number of concepts."""
        if chosen not in self._distances:
            prover, missed = self._prover(chosen), 0
            for name, bound in self.sought_lower.items():
                missed += next((gap for gap in range(bound) if self._reaches(prover, name, bound - gap)), bound)
            missed += sum(self._reaches(prover, name, bound + 1) for name, bound in self.sought_upper.items())
            self._distances[chosen] = missed, -prover.table.size
        return self._distances[chosen]

    def _meets_subclaim(self, chosen: int) -> bool:
        missed, minus_concepts = self._distance(chosen)
        return not missed and -minus_concepts >= self.subclaim.lower.get("concepts", 1)

    def _prover(self, chosen: int) -> Prover:
        self._measurements += 1
        return Prover(ConceptClass(self._rows(chosen)), "auto", certify=False)

    def _reaches(self, prover: Prover, name: str, size: int) -> bool:
        measure, glance = self.subclaim.measure(name), Budget(min(GLANCE_SECONDS, self.budget.remaining))
        try:
            prover.bound_from_above([measure], glance)
        except NoValue:  # such a class is of no use, whichever way the bound goes
            raise Stopped(f"{name} has no value") from None
        prover.ask(measure, size, glance)
        return bool(prover.lower(measure) >= size)
