"""The value of the transductive game, over all sequences or on one."""

from __future__ import annotations

from contextlib import suppress
from itertools import chain

from ..checker.core.base import never_stop
from ..checker.core.definition import Definition
from ..checker.measures.lists import ListBranchingAtDepth, ListSequenceMistakes
from ..checker.measures.transductive import (
    BanditAtHorizon,
    BanditOnSequence,
    RandomizedAtHorizon,
    RandomizedOnSequence,
    RegretAtHorizon,
    RegretOnSequence,
    TransductiveValue,
)
from ..checker.measures.trees import BranchingAtDepth, SequenceMistakes
from ..checker.witnesses.trees import trie_of
from ..measures import method_of
from ..measures.transductive import splitting_points
from ..model.concept_class import ConceptClass
from ..proving.ledger import Bound
from ..proving.prover import Prover
from ..proving.results import DimensionResult, result_of
from ..proving.schedule import settle
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime, Stopped
from ..search.questions import Found
from ..search.sequences import witness_of
from ..tables.tries import best_tree
from .experts import subsets_up_to
from .results import Mistakes
from .work import DIMENSIONS_SECONDS, B, D, TransductiveWork, Wanted, share_for_dimensions, turns

GREEDY_SECONDS = 3.0


class GameValues(TransductiveWork):
    """B_T, M* and R_T at some horizons."""

    def __init__(self, source: ConceptClass, horizons: list[int], wanted: Wanted, engine: str, certify: bool) -> None:
        super().__init__(source, wanted, Prover(source, engine, certify), certify)
        self.horizons = horizons
        self.shortest: dict[int, Found] = {}  # for each size, the witness with the fewest points

    def _fractions_at(self, horizon: int) -> list[TransductiveValue]:
        kinds = [RandomizedAtHorizon] * self.wanted.randomized, [RegretAtHorizon] * self.wanted.agnostic
        return [kind(horizon=horizon) for kind in chain(*kinds)]

    def solve(self, budget: Budget, for_bounds: bool = True) -> None:
        """Without `for_bounds`, B and D are sought only if they may help."""
        fractions = [measure for horizon in self.horizons for measure in self._fractions_at(horizon)]
        if self.prover.engine == "auto":
            self._start_greedily(budget.within(min(GREEDY_SECONDS, budget.remaining / 4)))
        if for_bounds or fractions or not all(map(self._finished, self.horizons)):
            self._settle([B, D], share_for_dimensions(budget))
        self._settle_deterministic(budget.within(budget.remaining / 2) if fractions else budget)
        if fractions:
            self._settle_fractions(fractions, budget)
            self._settle_deterministic(budget)

    def _settle_deterministic(self, budget: Budget) -> None:
        prover = self.prover
        for horizon, share in turns(lambda: [t for t in self.horizons if not self._finished(t)], budget):
            if horizon >= min(len(self.table.essential), (1 << prover.upper(B)) - 1):  # B_T = B, whose search is faster
                self._settle([B], share)
            if not self._finished(horizon):
                self._settle([self._measure(horizon)], share)

    def _finished(self, horizon: int) -> bool:
        prover, measure = self.prover, self._measure(horizon)
        upper = prover.certified(measure, "<=").value if prover.certify else self._upper(horizon)
        return bool(prover.lower(measure) >= upper)

    def _start_greedily(self, budget: Budget) -> None:
        """Starts from points that split the class evenly. They are quick to find, and the same on every run."""
        splitting = splitting_points(self.prover.engines.workspace)
        with suppress(OutOfTime):
            splitting.extend(self.horizons[-1], budget.within(budget.remaining / 2).tick)
        with suppress(OutOfTime):
            points = splitting.points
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
        """Keeps the subtrees of a witness too, since they may fit a shorter horizon."""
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
        return int(min(self.prover.upper(BranchingAtDepth(depth=horizon)), shattered.bit_length() - 1))

    def _give_hint(self, measure: TransductiveValue, budget: Budget) -> None:
        """A worst sequence for the deterministic learner is worth at least half as much to a randomized one."""
        if isinstance(measure, RandomizedAtHorizon):
            points = self._witness(self._measure(measure.horizon)).points
            found = witness_of(measure.walk(self.table).value(points, budget.tick), points)
            self.fractions.ledger.admit(Bound(measure, ">=", found.size, found=found), budget)

    def results(self, stopped: str) -> list[Mistakes]:
        return [self._result(horizon, stopped) for horizon in self.horizons]

    def _result(self, horizon: int, stopped: str) -> Mistakes:
        result = result_of(self.prover, self._measure(horizon), stopped)
        row = self._mistakes(
            result.lower, self._upper(horizon), self._worst_sequence(result, horizon), False, result._certificate,
            [result_of(self.fractions, measure, stopped) for measure in self._fractions_at(horizon)],
            certified=result.certified, stopped=None if self._finished(horizon) else result.stopped,
        )  # fmt: skip
        row.randomized_upper = min(row.randomized_upper, self.fractions.upper(RandomizedAtHorizon(horizon=horizon)))
        return row


class OtherGameValues(TransductiveWork):
    """The deterministic value alone, for a learner that answers with k labels or that has bandit feedback."""

    def __init__(
        self, source: ConceptClass, rounds: list[int] | tuple[int, ...], wanted: Wanted, engine: str, certify: bool
    ) -> None:
        """`rounds` is a list of horizons, or with bandit feedback it may be a sequence, as a tuple."""
        super().__init__(source, wanted, Prover(source, engine, certify), certify)
        self.sequence = rounds if isinstance(rounds, tuple) else None
        self.measures: dict[int, Definition]
        if self.sequence is not None:
            self.measures = {len(self.sequence): BanditOnSequence(sequence=self.sequence)}
        elif wanted.bandit:
            self.measures = {horizon: BanditAtHorizon(horizon=horizon) for horizon in rounds}
        else:
            self.measures = {horizon: ListBranchingAtDepth(wanted.list_size, depth=horizon) for horizon in rounds}

    def solve(self, budget: Budget) -> None:
        self.prover.bound_from_above(self.measures.values(), budget)
        settle(self.prover, self.dimensions, share_for_dimensions(budget))
        settle(self.prover, list(self.measures.values()), budget)

    def results(self, stopped: str) -> list[Mistakes]:
        return [self._result(t, result_of(self.prover, measure, stopped)) for t, measure in self.measures.items()]

    def _result(self, horizon: int, result: DimensionResult) -> Mistakes:
        fixed = self.sequence is not None
        sequence = self._named(self.sequence or (), horizon) if fixed else self._worst_sequence(result, horizon)
        return self._mistakes(
            result.lower, result.upper, sequence, fixed, result._certificate, certified=result.certified,
            stopped=result.stopped,
        )  # fmt: skip


class SequenceValue(TransductiveWork):
    """The values on exactly one sequence. The mistakes, with lists or without, are the rank of the class's trie."""

    def __init__(
        self, source: ConceptClass, sequence: tuple[int, ...], wanted: Wanted, engine: str, certify: bool
    ) -> None:
        super().__init__(source, wanted, Prover(source, engine, False), certify)  # B and D are not in the certificate
        self.sequence, self.ledger = sequence, self.fractions.ledger
        self.measure = (
            SequenceMistakes(sequence=sequence)
            if self.list_size == 1
            else ListSequenceMistakes(self.list_size, sequence=sequence)
        )
        kinds = [RandomizedOnSequence] * (self.list_size == 1), [RegretOnSequence] * wanted.agnostic
        self.fraction_measures: list[TransductiveValue] = [kind(sequence=sequence) for kind in chain(*kinds)]
        self.relations = (">=", "<=") if certify else (">=",)  # the bounds to check
        self.value: int | None = None
        self.checked: list[Bound] = []

    def solve(self, budget: Budget) -> None:
        with suppress(Stopped):
            self.value = self.measure.witnessed(self.table, {"kind": "trie"}, budget.tick)
            for relation in self.relations:
                self.checked.append(self.ledger.check(self._bound(relation, self.value), budget))
        self._settle_fractions(self.fraction_measures, budget)
        settle(self.prover, self.dimensions, budget.within(DIMENSIONS_SECONDS))

    def _bound(self, relation: str, value: int) -> Bound:
        return Bound(self.measure, relation, value, {"kind": "trie"})

    def results(self, stopped: str) -> list[Mistakes]:
        most = int(self._bounds(len(self.sequence), any_sequence=False)["upper"])
        lower, upper = (0, most) if self.value is None else (self.value, self.value)
        claims = [self.ledger.claim_of(bound) for bound in self.checked or [self._bound(">=", 0)]]
        result = self._mistakes(
            lower, upper, self._named(self.sequence, len(self.sequence)), True, lambda: self.ledger.certificate(claims),
            [result_of(self.fractions, measure, stopped) for measure in self.fraction_measures],
            certified=len(self.checked) == 2, stopped=None if len(self.checked) == len(self.relations) else stopped,
        )  # fmt: skip
        return [result]
