"""What the forms of `mistakes` share: the paper's bounds, the work on M* and R_T, and the making of a result."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from ..checker.core.definition import Definition
from ..checker.measures.lists import ListBranching, ListLevelLittlestone
from ..checker.measures.transductive import (
    TransductiveValue,
)
from ..checker.measures.trees import LevelBranching, LevelLittlestone
from ..model.concept_class import ConceptClass
from ..proving.ledger import Draft, joined
from ..proving.prover import Prover
from ..proving.results import DimensionResult
from ..runtime.budget import Budget
from ..runtime.errors import Stopped
from .experts import subsets_up_to
from .results import Mistakes
from .version_spaces import padded

T = TypeVar("T")

B, D = LevelBranching(), LevelLittlestone()
DIMENSIONS_SECONDS = 4.0  # for B and D, which the paper's bounds need but the answer may not


class Wanted(NamedTuple):
    """What `mistakes` is asked for, besides the deterministic value."""

    randomized: bool = False
    agnostic: bool = False
    bandit: bool = False
    list_size: int = 1


class TransductiveWork:
    """A subclass works on the deterministic value, in `prover`. M* and R_T are worked on in `fractions`."""

    def __init__(self, source: ConceptClass, wanted: Wanted, prover: Prover, certify: bool) -> None:
        self.prover, self.table, self.wanted, self.list_size = prover, source._table, wanted, wanted.list_size
        is_shared = prover.engine == "auto" and prover.certify == certify
        self.fractions = prover if is_shared else Prover(source, "auto", certify)  # no solver takes those values
        self.dimensions: list[Definition] = [B, D]
        if self.list_size > 1:
            self.dimensions = [ListBranching(self.list_size), ListLevelLittlestone(self.list_size)]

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
        if self.wanted.bandit and not self.table.binary:  # the paper's learner needs the true labels
            upper = min(horizon, self.table.size - 1)
        bounds = {"lower": lower if any_sequence else None, "upper": upper, "D": d, "B": b}
        if self.wanted.agnostic:
            bounds["regret_lower"] = math.sqrt(horizon * min(d[0], horizon) / 8) if any_sequence else None
            bounds["regret_upper"] = min(horizon, _regret_of_experts(d[1], horizon))
        return bounds

    def _mistakes(
        self, lower: int, upper: int, sequence: list[str], fixed: bool, draft: Callable[[], Draft],
        fractions: Sequence[DimensionResult] = (), **rest: Any,
    ) -> Mistakes:  # fmt: skip
        """`fractions` are the results for M* and R_T. M* also gets the bounds that the deterministic value implies.

        A list of k labels misses a random one of the k + 1 labels at a branching node at least once in k + 1 times.
        """
        bounds = self._bounds(len(sequence), any_sequence=not fixed)
        forced = (bounds["lower"] or 0) if self.wanted.bandit and not self.table.binary else lower
        rest |= {
            "randomized_lower": Fraction(forced, self.list_size + 1),
            "randomized_upper": Fraction(upper),
            "randomized_sequence": sequence,
        }
        for result in fractions:
            rest |= self._fields_of(result, len(sequence), fixed, rest)
        return Mistakes(
            horizon=len(sequence), lower=lower, upper=upper, sequence=sequence, fixed_sequence=fixed, bounds=bounds,
            concept_class=self.prover.concept_class, list_size=self.list_size, bandit=self.wanted.bandit,
            _certificate=lambda: joined([draft(), *(result._draft for result in fractions)]), **rest,
        )  # fmt: skip

    def _fields_of(self, result: DimensionResult, horizon: int, fixed: bool, known: dict[str, Any]) -> dict[str, Any]:
        name = result._measure.name.removesuffix("_seq")
        lower, sequence = Fraction(result.lower), self._worst_sequence(result, horizon)
        if fixed or lower < known.get(f"{name}_lower", 0):
            lower, sequence = max(lower, known.get(f"{name}_lower", 0)), known["randomized_sequence"]
        fields = {
            "lower": lower,
            "upper": min(Fraction(result.upper), known.get(f"{name}_upper", math.inf)),
            "certified": result.certified,
            "sequence": sequence,
        }
        return {f"{name}_{key}": value for key, value in fields.items()} | {
            "stopped": known["stopped"] or result.stopped
        }

    def _worst_sequence(self, result: DimensionResult, horizon: int) -> list[str]:
        return self._named([self.table.point(name) for name in result.witness["sequence"]], horizon)

    def _settle_fractions(self, measures: Sequence[TransductiveValue], budget: Budget) -> None:
        prover = self.fractions

        def waiting() -> list[TransductiveValue]:
            return [m for m in measures if m not in prover.failures and not prover.ledger.is_settled(m)]

        for measure, share in turns(waiting, budget):
            budget.report(f"{measure.name}({measure.horizon}) is at least {float(prover.lower(measure)):g}; searching")
            with suppress(Stopped):
                self._give_hint(measure, share)
                prover.optimise(measure, share)

    def _give_hint(self, measure: TransductiveValue, budget: Budget) -> None:
        """Enters a sequence for the search to start from, if one is known."""

    def _named(self, points: Sequence[int], horizon: int) -> list[str]:
        return [self.table.points[x] for x in padded(self.table, points, horizon)]


def _regret_of_experts(dimension: int, horizon: int) -> float:
    """What the paper's agnostic learner promises on any sequence: M + sqrt(T ln E / 2)."""
    mistakes = subsets_up_to(dimension, horizon).bit_length() - 1
    return mistakes + math.sqrt(horizon * math.log(subsets_up_to(mistakes, horizon)) / 2)


def share_for_dimensions(budget: Budget) -> Budget:
    return budget.within(min(DIMENSIONS_SECONDS, budget.remaining / 4))


def turns(waiting: Callable[[], list[T]], budget: Budget) -> Iterator[tuple[T, Budget]]:
    """Gives each unfinished task an equal share of the time. A second pass shares out what the first left over."""
    for _ in range(2):
        tasks = waiting()
        for turn, task in enumerate(tasks):
            if budget.remaining > 0:
                yield task, budget.within(budget.remaining / (len(tasks) - turn))
