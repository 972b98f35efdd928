"""The worst sequence for the transductive game: a greedy one, then local search, and then the checker's own walk."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, islice
from random import Random
from typing import Any

from ..checker.core.base import members
from ..checker.core.definition import Value
from ..checker.refuters.cases import OpenCase, open_cases
from ..checker.refuters.sequences import RandomizedWalk, SequenceWalk, crowded_parts
from ..runtime.budget import Budget, Tick
from ..runtime.errors import OutOfTime
from ..tables import Table
from .case_split import DEEPEST_SPLIT, plan
from .questions import Found, Refuted

MOVES_A_ROUND = 25
FEW_SEQUENCES = 200  # they are tried sooner than a symmetry is found
SHORT_SEQUENCE = 4
ONE_CASE: dict[str, Any] = {"kind": "cases", "cases": None}


class SplittingPoints:
    """A good sequence for any horizon. It greedily adds the point that costs most under uniformly random labels."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.points: list[int] = []
        self._steps = self._most_splitting()

    def extend(self, rounds: int, tick: Tick) -> None:
        """To this length, or to all the essential points."""
        while len(self.points) < min(rounds, len(self.table.essential)):
            tick()
            if (x := next(self._steps)) is not None:
                self.points.append(x)

    def _most_splitting(self) -> Iterator[int | None]:
        """It prefers even splits. It yields None often, so that it can be paused."""
        scores = dict.fromkeys(self.table.essential, 0.0)
        cells: dict[int, tuple[float, dict[int, float]]] = {}

        def enter(cell: int, chance: float) -> Iterator[None]:
            gains = {}
            for x in scores:
                yield None
                parts, lone = crowded_parts(self.table.columns[x], cell)
                if len(parts) + lone > 1:
                    evenness = 1 - max(map(int.bit_count, parts.values()), default=1) / cell.bit_count()
                    gains[x] = chance * (1 - 1 / (len(parts) + lone)) * (1 + evenness / 4)
                    scores[x] += gains[x]
            cells[cell] = chance, gains

        yield from enter(self.table.everyone, 1.0)
        while scores:
            best = max(scores, key=scores.__getitem__)
            del scores[best]
            yield best
            for cell in [cell for cell, (_, gains) in cells.items() if best in gains]:
                chance, gains = cells.pop(cell)
                for x in gains.keys() & scores.keys():
                    scores[x] -= gains[x]
                parts, lone = crowded_parts(self.table.columns[best], cell)
                for part in parts.values():
                    yield from enter(part, chance / (len(parts) + lone))


def beginnings(walk: SequenceWalk, sequence: Sequence[int]) -> Iterator[Sequence[int]]:
    """Ever longer ones, up to the whole. Where the whole may take too long, the others give a lower bound."""
    length = SHORT_SEQUENCE if walk.repeats else len(sequence)
    while length < len(sequence):
        yield sequence[:length]
        length += length // 2
    yield sequence


def witness_of(value: Value, sequence: Sequence[int]) -> Found:
    return Found(value, list(sequence), [], entries=[])  # with entries, it is checked within the time limit


class WorstSequenceSearch:
    """For one horizon. The walk's bound is the value of `best`. It can be stopped, and goes on where it was."""

    def __init__(self, walk: SequenceWalk) -> None:
        self.walk = walk
        self.best: Sequence[int] = ()
        self._random, self._moves_left = Random(0), MOVES_A_ROUND * walk.rounds
        self._evidence: dict[str, Any] | None = None
        self._open: list[OpenCase] = []

    def improvements(
        self, hints: list[Sequence[int]], splitting: SplittingPoints, budget: Budget
    ) -> Iterator[tuple[Value, Found | Refuted]]:
        """Each better sequence, and each upper bound, with its value. The last bound is the value of the best."""
        walk = self.walk
        yield walk.bound, witness_of(walk.bound, self.best)
        for hint in hints:
            yield from self._offer(hint[: walk.rounds], budget.tick)
        with suppress(OutOfTime):
            splitting.extend(walk.rounds, budget.within(budget.remaining / 2).tick)
        places = {x: place for place, x in enumerate(splitting.points)}
        for sequence in beginnings(walk, list(islice(cycle(places), walk.rounds))):
            # With the repeats of each point side by side, the game has far fewer states.
            yield from self._offer(
                sorted(sequence if walk.repeats else set(sequence), key=places.__getitem__), budget.tick
            )
        with suppress(OutOfTime):
            yield from self._climb(budget.within(budget.remaining / 4).tick)
        if isinstance(walk, RandomizedWalk):
            adaptive = Fraction(walk.most_after(walk.table.everyone, walk.rounds, budget.tick), walk.scale)
            yield adaptive, Refuted(dict(ONE_CASE))
        yield from self._try_every_sequence(budget)
        yield walk.bound, Refuted(self._evidence)

    def _offer(self, sequence: Sequence[int], tick: Tick) -> Iterator[tuple[Value, Found]]:
        value = self.walk.value(sequence, tick)
        if value > self.walk.bound:
            self.walk.bound, self.best = value, sequence
            yield value, witness_of(value, sequence)
        elif value == self.walk.bound and len(sequence) >= len(self.best):  # local search drifts among equals
            self.best = sequence

    def _climb(self, tick: Tick) -> Iterator[tuple[Value, Found]]:
        """Moves or replaces one point at a time, keeping each change that does no harm."""
        walk, random = self.walk, self._random
        while self._moves_left > 0:
            self._moves_left -= 1
            unused = [x for x in walk.points if x not in self.best] if not walk.repeats else walk.points
            moved = [*self.best, *islice(cycle(unused), walk.rounds - len(self.best))]
            others = unused[0 if walk.repeats else walk.rounds - len(self.best) :]
            i, j = random.randrange(walk.rounds), random.randrange(walk.rounds + len(others))
            if j < walk.rounds:
                moved.insert(i, moved.pop(j))
            else:
                moved[i] = others[j - walk.rounds]
            yield from self._offer(moved, tick)

    def _try_every_sequence(self, budget: Budget) -> Iterator[tuple[Value, Found]]:
        walk = self.walk
        if self._evidence is None:
            evidence = dict(ONE_CASE)
            if len(walk.points) ** min(walk.rounds, 64) > FEW_SEQUENCES:
                deepest = DEEPEST_SPLIT if walk.repeats else 1  # branch and bound puts its own cases in order
                evidence = plan(walk, walk.points, budget, deepest)
            self._open, self._evidence = open_cases(walk, evidence, budget.tick)[::-1], evidence
        while self._open:
            prefix, others = self._open[-1]
            for sequence in walk.candidates(prefix, members(others), budget.tick):
                yield from self._offer(sequence, budget.tick)
            self._open.pop()
