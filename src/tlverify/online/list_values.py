"""The value of the game for a deterministic learner who answers with a list of labels, and errs if none is right."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import Any

from ..checker.core.definition import Definition
from ..checker.measures.lists import ListBranching, ListBranchingAtDepth, ListLevelLittlestone, ListSequenceMistakes
from ..model.concept_class import ConceptClass
from ..proving.certificates import WrittenClaim
from ..proving.ledger import Bound, Ledger
from ..proving.prover import Prover
from ..proving.results import result_of
from ..proving.schedule import settle
from ..runtime.budget import Budget
from ..runtime.errors import Stopped
from .outcomes import Mistakes
from .trie import padded

DIMENSIONS_SECONDS = 4.0  # for B and D, which the bounds need but the answer may not


class _ListGame:
    def __init__(self, source: ConceptClass, list_size: int, engine: str, certify: bool) -> None:
        self.source, self.list_size, self.prover = source, list_size, Prover(source, engine, certify)
        self.b, self.d = ListBranching(list_size), ListLevelLittlestone(list_size)

    def _settle_dimensions(self, budget: Budget) -> None:
        settle(self.prover, [self.b, self.d], budget.within(min(DIMENSIONS_SECONDS, budget.remaining / 4)))

    def _bounds(self, horizon: int, any_sequence: bool) -> dict[str, Any]:
        """A tree of D@k forces a mistake a round, and B@k is the value with no end of rounds."""
        d, b = ([self.prover.lower(measure), self.prover.upper(measure)] for measure in (self.d, self.b))
        return {"lower": min(d[0], horizon) if any_sequence else None, "upper": min(b[1], horizon), "D": d, "B": b}

    def _mistakes(self, lower: int, upper: int, sequence: list[str], fixed: bool, **rest: Any) -> Mistakes:
        """A label drawn at random from a branching node's is missed by any list once in k + 1 times."""
        return Mistakes(
            horizon=len(sequence),
            lower=lower,
            upper=upper,
            randomized_lower=Fraction(lower, self.list_size + 1),
            randomized_upper=Fraction(upper),
            fixed_sequence=fixed,
            sequence=sequence,
            randomized_sequence=sequence,
            bounds=self._bounds(len(sequence), any_sequence=not fixed),
            concept_class=self.source,
            list_size=self.list_size,
            **rest,
        )


class ListGameValues(_ListGame):
    """B_T@k at some horizons."""

    def __init__(self, source: ConceptClass, horizons: list[int], list_size: int, engine: str, certify: bool) -> None:
        super().__init__(source, list_size, engine, certify)
        self.measures: list[Definition] = [ListBranchingAtDepth(list_size, depth=horizon) for horizon in horizons]

    def solve(self, budget: Budget) -> None:
        self._settle_dimensions(budget)
        settle(self.prover, self.measures, budget)

    def results(self, stopped: str) -> list[Mistakes]:
        return [self._result(measure, stopped) for measure in self.measures]

    def _result(self, measure: Definition, stopped: str) -> Mistakes:
        result, table = result_of(self.prover, measure, stopped), self.source._table
        witness = [table.point(name) for name in result.witness["sequence"]]
        sequence = [table.points[x] for x in padded(table, witness, measure.arguments["depth"])]
        rest = {"certified": result.certified, "stopped": result.stopped, "_certificate": result._certificate}
        return self._mistakes(result.lower, result.upper, sequence, fixed=False, **rest)


class ListSequenceValue(_ListGame):
    """b with lists, on exactly one sequence. The checker computes it."""

    def __init__(
        self, source: ConceptClass, sequence: tuple[int, ...], list_size: int, engine: str, certify: bool
    ) -> None:
        super().__init__(source, list_size, engine, certify=False)
        self.sequence, self.certify = sequence, certify
        self.ledger, self.measure = Ledger(source, certify), ListSequenceMistakes(list_size, sequence=sequence)
        self.value: int | None = None
        self.claims: list[WrittenClaim] = []

    def solve(self, budget: Budget) -> None:
        with suppress(Stopped):
            self.value = self.measure.witnessed(self.source._table, {"kind": "trie"}, budget.tick)
            for relation in (">=", "<=") if self.certify else (">=",):
                self.claims.append(self.ledger.claim_of(self.ledger.check(self._bound(relation, self.value), budget)))
        self._settle_dimensions(budget)

    def _bound(self, relation: str, value: int) -> Bound:
        return Bound(self.measure, relation, value, {"kind": "trie"})

    def results(self, stopped: str) -> list[Mistakes]:
        most = min(self.prover.upper(self.b), len(self.sequence))
        lower, upper = (0, most) if self.value is None else (self.value, self.value)
        claims = self.claims or [self.ledger.claim_of(self._bound(">=", 0))]
        result = self._mistakes(
            lower,
            upper,
            [self.source.points[x] for x in self.sequence],
            fixed=True,
            certified=len(self.claims) == 2,
            stopped=None if len(self.claims) == 1 + self.certify else stopped,
            _certificate=lambda: self.ledger.certificate(claims),
        )
        return [result]
