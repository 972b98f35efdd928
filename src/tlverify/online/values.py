"""The value of the transductive game, over all sequences or on one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from ..checker.core.base import never_stop
from ..checker.core.definition import Definition
from ..checker.measures.lists import ListBranching, ListBranchingAtDepth, ListLevelLittlestone, ListSequenceMistakes
from ..checker.measures.trees import BranchingAtDepth, LevelBranching, LevelLittlestone, SequenceMistakes
from ..checker.witnesses.trees import trie_of
from ..measures import method_of
from ..model.concept_class import ConceptClass
from ..proving.ledger import Bound, Ledger
from ..proving.prover import Prover
from ..proving.results import DimensionResult, result_of
from ..proving.schedule import settle
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime, Stopped
from ..search.questions import Found
from ..tables.tries import best_tree
from .expected import Bracket, ExpectedSearch, counting_bound
from .experts import subsets_up_to
from .results import Mistakes
from .version_spaces import game_on, padded

B, D = LevelBranching(), LevelLittlestone()
GREEDY_SECONDS = 3.0
DIMENSIONS_SECONDS = 4.0  # for B and D, which the paper's bounds need but the answer may not


class _Values:
    """What the games below share: the bounds that B and D give on the mistakes, and the form of a result."""

    def __init__(self, source: ConceptClass, list_size: int, engine: str, certify: bool) -> None:
        self.prover, self.table, self.list_size = Prover(source, engine, certify), source._table, list_size
        self.dimensions: list[Definition] = [B, D]
        if list_size > 1:
            self.dimensions = [ListBranching(list_size), ListLevelLittlestone(list_size)]

    def _bounds(self, horizon: int, any_sequence: bool) -> dict[str, Any]:
        """A tree of D forces a mistake in each round, and B is the value when the rounds never end.

        Without lists, Theorem 3 of the paper adds a logarithmic bound on each side.
        A lower bound holds only for the worst sequence.
        """
        b, d = ([self.prover.lower(measure), self.prover.upper(measure)] for measure in self.dimensions)
        lower = min(d[0], horizon)
        upper: float = min(b[1], horizon)
        if self.list_size == 1:
            lower = max(lower, min(b[0], (horizon + 1).bit_length() - 1))
            if horizon >= d[1] >= 1:
                upper = min(upper, d[1] * math.log2(math.e * horizon / d[1]))
        return {"lower": lower if any_sequence else None, "upper": upper, "D": d, "B": b}

    def _mistakes(self, lower: int, upper: int, sequence: list[str], fixed: bool, **rest: Any) -> Mistakes:
        """Unless `rest` says more, the expected mistakes get the bounds that the deterministic ones imply.

        A list of k labels misses a random one of the k + 1 labels at a branching node at least once in k + 1 times.
        """
        implied = {
            "randomized_lower": Fraction(lower, self.list_size + 1),
            "randomized_upper": Fraction(upper),
            "randomized_sequence": sequence,
        }
        return Mistakes(
            horizon=len(sequence), lower=lower, upper=upper, sequence=sequence, fixed_sequence=fixed,
            bounds=self._bounds(len(sequence), any_sequence=not fixed), concept_class=self.prover.concept_class,
            list_size=self.list_size, **{**implied, **rest},
        )  # fmt: skip

    def _worst_case(self, result: DimensionResult, upper: int, horizon: int, **rest: Any) -> Mistakes:
        """From the result for B_T, whose witness holds the worst sequence."""
        sequence = self._named([self.table.point(name) for name in result.witness["sequence"]], horizon)
        rest |= {"certified": result.certified, "_certificate": result._certificate}
        return self._mistakes(result.lower, upper, sequence, fixed=False, **rest)

    def _named(self, points: Sequence[int], horizon: int) -> list[str]:
        return [self.table.points[x] for x in padded(self.table, points, horizon)]


def _share_for_dimensions(budget: Budget) -> Budget:
    return budget.within(min(DIMENSIONS_SECONDS, budget.remaining / 4))


def _turns(waiting: Callable[[], list[int]], budget: Budget) -> Iterator[tuple[int, Budget]]:
    """Gives each unfinished horizon an equal share of the time. A second pass shares out what the first left over."""
    for _ in range(2):
        horizons = waiting()
        for turn, horizon in enumerate(horizons):
            if budget.remaining > 0:
                yield horizon, budget.within(budget.remaining / (len(horizons) - turn))


class GameValues(_Values):
    """B_T and M* at some horizons."""

    def __init__(self, source: ConceptClass, horizons: list[int], randomized: bool, engine: str, certify: bool) -> None:
        super().__init__(source, 1, engine, certify)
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
            self._settle([B, D], _share_for_dimensions(budget))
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
        """Starts from points that split the class evenly. They are quick to find, and the same on every run."""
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
        return min(self.prover.upper(BranchingAtDepth(depth=horizon)), shattered.bit_length() - 1)

    def _bracket(self, horizon: int) -> Bracket:
        """The bounds on M*. All horizons beyond the number of essential points have the same value, and share them."""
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
        return self._worst_case(
            result, self._upper(horizon), horizon, stopped=reason, randomized_lower=bracket.lower,
            randomized_upper=bracket.upper, randomized_sequence=self._named(bracket.sequence, horizon),
        )  # fmt: skip


class ListGameValues(_Values):
    """B_T@k at some horizons. The learner answers with k labels, and errs if none of them is right."""

    def __init__(self, source: ConceptClass, horizons: list[int], list_size: int, engine: str, certify: bool) -> None:
        super().__init__(source, list_size, engine, certify)
        self.measures: list[Definition] = [ListBranchingAtDepth(list_size, depth=horizon) for horizon in horizons]

    def solve(self, budget: Budget) -> None:
        settle(self.prover, self.dimensions, _share_for_dimensions(budget))
        settle(self.prover, self.measures, budget)

    def results(self, stopped: str) -> list[Mistakes]:
        results = (result_of(self.prover, measure, stopped) for measure in self.measures)
        return [self._worst_case(r, r.upper, r._measure.arguments["depth"], stopped=r.stopped) for r in results]


class SequenceValue(_Values):
    """The mistakes on exactly one sequence, with lists or without. They are the rank of the trie of the class."""

    def __init__(
        self, source: ConceptClass, sequence: tuple[int, ...], list_size: int, engine: str, certify: bool
    ) -> None:
        super().__init__(source, list_size, engine, certify=False)  # B and D are not in the certificate
        self.sequence, self.ledger = sequence, Ledger(source, certify)
        self.measure = (
            SequenceMistakes(sequence=sequence)
            if list_size == 1
            else ListSequenceMistakes(list_size, sequence=sequence)
        )
        self.relations = (">=", "<=") if certify else (">=",)  # the bounds to check
        self.value: int | None = None
        self.expected: Fraction | None = None
        self.checked: list[Bound] = []

    def solve(self, budget: Budget) -> None:
        with suppress(Stopped):
            if self.list_size == 1:
                root = game_on(self.table, self.sequence, budget.tick)
                self.value, self.expected = root.rank, root.expected
            else:
                self.value = self.measure.witnessed(self.table, {"kind": "trie"}, budget.tick)
            for relation in self.relations:
                self.checked.append(self.ledger.check(self._bound(relation, self.value), budget))
        settle(self.prover, self.dimensions, budget.within(DIMENSIONS_SECONDS))

    def _bound(self, relation: str, value: int) -> Bound:
        return Bound(self.measure, relation, value, {"kind": "trie"})

    def results(self, stopped: str) -> list[Mistakes]:
        most = int(self._bounds(len(self.sequence), any_sequence=False)["upper"])
        lower, upper = (0, most) if self.value is None else (self.value, self.value)
        claims = [self.ledger.claim_of(bound) for bound in self.checked or [self._bound(">=", 0)]]
        exact = {} if self.expected is None else {"randomized_lower": self.expected, "randomized_upper": self.expected}
        result = self._mistakes(
            lower, upper, [self.table.points[x] for x in self.sequence], fixed=True, certified=len(self.checked) == 2,
            stopped=None if len(self.checked) == len(self.relations) else stopped,
            _certificate=lambda: self.ledger.certificate(claims), **exact,
        )  # fmt: skip
        return [result]
