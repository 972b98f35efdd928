"""The value of the transductive game, over all sequences or on one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..checker.core.base import never_stop
from ..checker.core.definition import Definition
from ..checker.measures.trees import BranchingAtDepth, LevelBranching, LevelLittlestone, SequenceMistakes
from ..checker.witnesses.trees import trie_of
from ..measures import method_of
from ..model.concept_class import ConceptClass
from ..proving.ledger import Bound, Ledger
from ..proving.prover import Prover
from ..proving.results import result_of
from ..proving.schedule import settle
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime, Stopped
from ..search.questions import Found
from ..tables.tries import best_tree
from .expected import Bracket, ExpectedSearch, counting_bound
from .experts import subsets_up_to
from .list_values import DIMENSIONS_SECONDS
from .outcomes import Mistakes
from .trie import Position, game_on, padded

if TYPE_CHECKING:
    pass


B, D = LevelBranching(), LevelLittlestone()
GREEDY_SECONDS = 3.0


def paper_bounds(prover: Prover, horizon: int, any_sequence: bool) -> dict[str, Any]:
    """Theorem 3's bounds on the deterministic mistakes. Its lower bound is for the worst sequence only."""
    d_low, d_high, b_low, b_high = prover.lower(D), prover.upper(D), prover.lower(B), prover.upper(B)
    logarithmic = d_high * math.log2(math.e * horizon / d_high) if horizon >= d_high >= 1 else math.inf
    lower = max(min(d_low, horizon), min(b_low, (horizon + 1).bit_length() - 1))
    upper = min(b_high, horizon, logarithmic)
    return {"lower": lower if any_sequence else None, "upper": upper, "D": [d_low, d_high], "B": [b_low, b_high]}


def _turns(waiting: Callable[[], list[int]], budget: Budget) -> Iterator[tuple[int, Budget]]:
    """A fair share of the time for each unfinished horizon; then, of what the easy ones left, a second."""
    for _ in range(2):
        horizons = waiting()
        for turn, horizon in enumerate(horizons):
            if budget.remaining > 0:
                yield horizon, budget.within(budget.remaining / (len(horizons) - turn))


class GameValues:
    """B_T and M* at some horizons."""

    def __init__(self, source: ConceptClass, horizons: list[int], randomized: bool, engine: str, certify: bool) -> None:
        self.prover, self.table = Prover(source, engine, certify), source._table
        self.horizons, self.randomized = horizons, randomized
        self.search = ExpectedSearch(self.table)
        self.brackets: dict[int, Bracket] = {}
        self.shortest: dict[int, Found] = {}  # for each size, the witness with the fewest points
        self.failures: dict[int, str] = {}

    def solve(self, budget: Budget, for_bounds: bool = True) -> None:
        """Without `for_bounds`, B and D are sought only if they may help."""
        if self.prover.engine == "auto":
            self._start_greedily(budget.within(min(GREEDY_SECONDS, budget.remaining / 4)))
        if for_bounds or self.randomized or not all(map(self._finished, self.horizons)):
            self._settle([B, D], budget.within(min(DIMENSIONS_SECONDS, budget.remaining / 4)))
        self._settle_deterministic(budget.within(budget.remaining / 2) if self.randomized else budget)
        if self.randomized:
            self._settle_randomized(budget)
            self._settle_deterministic(budget)

    def _settle_deterministic(self, budget: Budget) -> None:
        prover = self.prover
        for horizon, share in _turns(lambda: [t for t in self.horizons if not self._finished(t)], budget):
            if horizon >= min(len(self.table.essential), (1 << prover.upper(B)) - 1):  # B_T = B, whose search is faster
                self._settle([B], share)
            if not self._finished(horizon):
                self._settle([self._measure(horizon)], share)

    def _finished(self, horizon: int) -> bool:
        prover, measure = self.prover, self._measure(horizon)
        upper = prover.certified(measure, "<=").value if prover.certify else self._upper(horizon)
        return prover.lower(measure) >= upper

    def _start_greedily(self, budget: Budget) -> None:
        """The even splits that suit M* often suit B_T too, and are found at once and alike on every run."""
        rounds = min(self.horizons[-1], len(self.table.essential))
        with suppress(OutOfTime):
            self.search.greedy(rounds, budget.within(budget.remaining / 2).tick)
        with suppress(OutOfTime):
            points = self.search.greedy_points
            while (root := trie_of(self.table, points, range(self.table.size), budget.tick)).rank:
                found = Found(root.rank, *best_tree(root, points, root.rank))
                self._keep(found)
                points = points[: points.index(found.points[-1])]
        if self.shortest:
            self.prover.ledger.enter_witness(B, self.shortest[max(self.shortest)])

    def _settle(self, measures: list[Definition], budget: Budget) -> None:
        try:
            settle(self.prover, measures, budget)
        finally:
            for measure in filter(self.prover.lower, measures):
                self._keep(self._witness(measure))

    def _witness(self, measure: Definition) -> Found:
        return self.prover.best(measure, ">=").found or method_of(measure).trivial_witness(self.table)

    def _keep(self, known: Found) -> None:
        """A part of a witness serves at a shorter horizon."""
        root = trie_of(self.table, known.points, known.concepts, never_stop)
        for size in range(1, known.size + 1):
            found = Found(size, *best_tree(root, known.points, size))
            if size not in self.shortest or len(found.points) < len(self.shortest[size].points):
                self.shortest[size] = found

    def _measure(self, horizon: int) -> Definition:
        """B_T, starting from the best witness that fits."""
        measure = BranchingAtDepth(depth=horizon)
        size = max((size for size, known in self.shortest.items() if len(known.points) <= horizon), default=0)
        if size > self.prover.lower(measure):
            self.prover.ledger.enter_witness(measure, self.shortest[size])
        return measure

    def _upper(self, horizon: int) -> int:
        """The lesser of the search's bound and the shattering learner's, whether or not the checker has seen them."""
        shattered = subsets_up_to(self.prover.upper(D), min(horizon, len(self.table.essential)))
        return min(self.prover.upper(BranchingAtDepth(depth=horizon)), shattered.bit_length() - 1)

    def _bracket(self, horizon: int) -> Bracket:
        """Horizons past the number of points that matter are one game."""
        rounds, patterns = min(horizon, len(self.table.essential)), self.table.size
        if self.table.binary:
            patterns = min(patterns, subsets_up_to(self.prover.upper(D), rounds))  # Sauer's lemma
        upper = min(counting_bound(patterns, rounds, self.search.labels), Fraction(self._upper(horizon)))
        bracket = self.brackets.setdefault(rounds, Bracket(upper))
        bracket.upper, found = min(bracket.upper, upper), self._witness(self._measure(horizon))
        if Fraction(found.size, 2) > bracket.lower:
            bracket.lower, bracket.sequence = Fraction(found.size, 2), found.points
        return bracket

    def _settle_randomized(self, budget: Budget) -> None:
        def waiting() -> list[int]:
            distinct = {id(self._bracket(t)): t for t in self.horizons if t not in self.failures}
            return [t for t in distinct.values() if not self._bracket(t).closed]

        for horizon, share in _turns(waiting, budget):
            bracket = self._bracket(horizon)
            shorter = [known for rounds, known in self.brackets.items() if rounds <= horizon]
            hints = [bracket.sequence, max(shorter, key=lambda known: known.lower).sequence]
            budget.report(f"M* at T = {horizon} is {float(bracket.lower):g}..{float(bracket.upper):g}; searching")
            try:
                self.search.tighten(bracket, horizon, hints, share)
            except OutOfTime:
                continue
            except Stopped as stop:
                self.failures[horizon] = str(stop)

    def results(self, stopped: str) -> list[Mistakes]:
        return [self._result(horizon, stopped) for horizon in self.horizons]

    def _result(self, horizon: int, stopped: str) -> Mistakes:
        prover, measure, bracket = self.prover, self._measure(horizon), self._bracket(horizon)
        result = result_of(prover, measure, stopped)
        reason = None if self._finished(horizon) else result.stopped
        if self.randomized and not bracket.closed:
            reason = reason or self.failures.get(horizon, stopped)
        witness = [self.table.point(name) for name in result.witness["sequence"]]
        return Mistakes(
            horizon=horizon,
            lower=result.lower,
            upper=self._upper(horizon),
            certified=result.certified,
            randomized_lower=bracket.lower,
            randomized_upper=bracket.upper,
            fixed_sequence=False,
            stopped=reason,
            sequence=[self.table.points[x] for x in padded(self.table, witness, horizon)],
            randomized_sequence=[self.table.points[x] for x in padded(self.table, bracket.sequence, horizon)],
            bounds=paper_bounds(prover, horizon, any_sequence=True),
            concept_class=prover.concept_class,
            _certificate=result._certificate,
        )


class SequenceValue:
    """b and M* on exactly one sequence."""

    def __init__(self, source: ConceptClass, sequence: tuple[int, ...], engine: str, certify: bool) -> None:
        self.source, self.sequence, self.certify = source, sequence, certify
        self.prover = Prover(source, engine, certify=False)  # for the dimensions in the paper's bounds
        self.ledger, self.measure = Ledger(source, certify), SequenceMistakes(sequence=sequence)
        self.names = [source.points[x] for x in sequence]
        self.root: Position | None = None
        self.checked: list[Bound] = []

    def solve(self, budget: Budget) -> None:
        with suppress(Stopped):
            self.root = game_on(self.source._table, self.sequence, budget.tick)
            for relation in (">=", "<=") if self.certify else (">=",):
                self.checked.append(self.ledger.check(self._bound(relation, self.root.rank), budget))
        settle(self.prover, [B, D], budget.within(DIMENSIONS_SECONDS))

    def _bound(self, relation: str, value: int) -> Bound:
        return Bound(self.measure, relation, value, {"kind": "trie"})

    def results(self, stopped: str) -> list[Mistakes]:
        root, bounds = self.root, paper_bounds(self.prover, len(self.sequence), any_sequence=False)
        most = int(bounds["upper"])
        claims = [self.ledger.claim_of(bound) for bound in self.checked or [self._bound(">=", 0)]]
        result = Mistakes(
            horizon=len(self.sequence),
            lower=root.rank if root else 0,
            upper=root.rank if root else most,
            certified=len(self.checked) == 2,
            randomized_lower=root.expected if root else Fraction(0),
            randomized_upper=root.expected if root else Fraction(most),
            fixed_sequence=True,
            stopped=None if len(self.checked) == 1 + self.certify else stopped,
            sequence=self.names,
            randomized_sequence=self.names,
            bounds=bounds,
            concept_class=self.source,
            _certificate=lambda: self.ledger.certificate(claims),
        )
        return [result]
