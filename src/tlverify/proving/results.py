"""What the calls about one class return: `dimension`, `dimensions`, `cover`, `pack`, `decide` and `check`."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from ..checker.claims.names import name_in_claims, without_argument
from ..checker.core.definition import Definition, Value
from ..checker.measures import SPELLINGS
from ..checker.summary import Summary, among_sizes
from ..measures import method_of
from ..measures.names import ByDimension
from ..measures.user_functions import ComputedMeasure
from ..model.concept_class import ConceptClass
from ..model.phrases import span, status_of
from ..model.shown import Shown
from ..runtime.errors import Undecided
from .answers import Bounded, Certified, YesOrNo
from .ledger import Draft
from .prover import Prover

R = TypeVar("R", bound="DimensionResult")

BOUND_KEYS = ("value", "lower", "upper", "certified", "lower_certified", "upper_certified")
RESULT_HEADING = ("dimension", "value", "status", "lower bound", "upper bound")


@dataclass(eq=False, repr=False, kw_only=True)
class DimensionResult(Bounded):
    """The bounds reached on one measure. It compares with numbers and with other results.

    A comparison that the bounds do not settle raises `Undecided`.

    Attributes:
        dimension: The name of the measure.
        value: The value, or None while `lower` is below `upper`. It is an int, or for some measures a Fraction.
        lower, upper: The best bounds, which may rest on a solver's word.
        certified_lower, certified_upper: The bounds that the checker has accepted, which are those in `certificate`.
            They are None for a measure that your own function computes.
        certified: Whether the bounds meet, and the checker has accepted both.
        witness: The evidence for the bound that has a witness, as a certificate holds it.
        horizon: For a dimension of your own, the last size that `upper` speaks of.
        stopped: Why the work is unfinished, or None.

    Examples:
        >>> result = tv.dimension(tv.families.hexagon(), "DS")
        >>> result > 1, result.certified, result.witness["kind"]
        (True, True, 'pseudo-cube')
    """

    dimension: str
    certified_lower: Value
    certified_upper: Value
    engine: str
    seconds: float
    witness: dict[str, Any]
    horizon: int | None  # for a dimension of your own, the last size that `upper` speaks of
    _measure: Definition
    _evidence_in_words: dict[str, str]  # for each certified bound, by its relation

    @property
    def _witness_size(self) -> Value:
        if not self.witness:
            return 0
        return self.lower if self._measure.witness_side == ">=" else self.upper

    @property
    def _name(self) -> str:
        if "(" in self.dimension:  # the name holds the argument already
            return self.dimension
        return self._measure.name + self._measure.qualifier(self.concept_class._table)

    @property
    def _proviso(self) -> str:
        return "" if self.horizon is None else f", among sizes up to {self.horizon}"

    @property
    def lower_certified(self) -> bool:
        return bool(self.lower == self.certified_lower)

    @property
    def upper_certified(self) -> bool:
        return bool(self.upper == self.certified_upper)

    @property
    def lower_proof(self) -> str:
        return self._proof(">=")

    @property
    def upper_proof(self) -> str:
        return self._proof("<=")

    def _proof(self, relation: str) -> str:
        if not (self.lower_certified if relation == ">=" else self.upper_certified):
            return "not checked"
        return "trivial" if relation == ">=" and self.lower == 0 else self._evidence_in_words[relation]

    @property
    def _keys(self) -> Iterable[str]:
        horizon = () if self.horizon is None else ("horizon",)
        return (*BOUND_KEYS, "engine", "seconds", "upper_proof", "stopped", *horizon)


class OptimumResult(DimensionResult):
    """What `cover`, `pack` and `compress` return. Its proofs are those of the certified bounds, even if looser."""

    @property
    def quantity(self) -> str:
        return self._measure.name

    def _proof(self, relation: str) -> str:
        return self._evidence_in_words[relation]

    @property
    def _keys(self) -> Iterable[str]:
        certified = ("certified_lower", "certified_upper", "lower_proof", "upper_proof")
        return (*self._measure.arguments, "class", "quantity", *BOUND_KEYS, *certified, "seconds", "stopped", "witness")


class MetricResult(OptimumResult):
    """A covering or packing number. It has the attributes of a `DimensionResult`.

    Attributes:
        eps: The radius, as a fraction.
        concepts: The names of the concepts in the best cover or packing that was found.

    Examples:
        >>> result = tv.pack([[0, 0], [0, 1], [1, 1]], 0.5)
        >>> result.eps, result.concepts
        (Fraction(1, 2), ['c0', 'c2'])
    """

    @property
    def eps(self) -> Fraction:
        return Fraction(self._measure.arguments["eps"])

    @property
    def concepts(self) -> list[str]:
        """The names in the best cover or packing found."""
        return list(self.witness["concepts"])


class Dimensions(Certified, Mapping[str, DimensionResult]):
    """A mapping from the names of measures, in any spelling, to their results, with one certificate for them all.

    Examples:
        >>> results = tv.dimensions(tv.families.hexagon())
        >>> results["natarajan"] < results["DS"]
        True
        >>> results.save("proof.json")
    """

    def __init__(self, concept_class: ConceptClass, results: list[DimensionResult], make: Callable[[], Draft]):
        self.concept_class, self._certificate = concept_class, make
        self._results = ByDimension({result.dimension: result for result in results})

    def __getitem__(self, name: str) -> DimensionResult:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        by_status: dict[str, list[str]] = {}
        for name, result in self.items():
            by_status.setdefault(status_of(result), []).append(f"{name}={span(result)}")
        groups = [f"{', '.join(values)} ({status})" for status, values in by_status.items()]
        return f"<Dimensions {'; '.join(groups)}{horizons_of(self)}>"

    @property
    def certified(self) -> bool:
        return all(result.certified for result in self.values())

    def to_dict(self) -> dict[str, Any]:
        return {"class": self.concept_class._summary(), "dimensions": {k: r.to_dict() for k, r in self.items()}}


@dataclass(eq=False)
class Decision(YesOrNo, Certified):
    """Whether a claim holds for a class. Its truth value is its answer, and raises `Undecided` if that is unknown.

    Attributes:
        claim: The claim, as it was understood.
        answer: True, False, or None if it is unknown.
        certified: Whether the bounds that the checker accepted give that answer.
        reason: Why the work is unfinished, or where a witness that you gave fails.
        dimensions: The bounds reached on each measure of the claim.

    Examples:
        >>> decision = tv.decide(tv.families.thresholds(7), "D>=2")
        >>> bool(decision), decision.dimensions["D"].upper
        (False, 1)
    """

    claim: str
    answer: bool | None
    certified: bool
    reason: str | None  # why there is no answer, or where a given witness fails
    dimensions: dict[str, DimensionResult]
    concept_class: ConceptClass
    _certificate: Callable[[], Draft]

    @property
    def witnesses(self) -> dict[str, dict[str, Any]]:
        return {name: result.witness for name, result in self.dimensions.items() if result._witness_size}

    @property
    def witness(self) -> dict[str, Any] | None:
        """The largest of the witnesses."""
        largest = max(self.dimensions.values(), key=lambda result: result._witness_size, default=None)
        return largest.witness if largest is not None and largest._witness_size else None

    def __repr__(self) -> str:
        shown = f"claim={self.claim!r}, answer={self.answer}, certified={self.certified}, reason={self.reason!r}"
        return f"Decision({shown}{horizons_of(self.dimensions)})"

    def __bool__(self) -> bool:
        if self.answer is None:
            raise Undecided(f"whether {self.claim} holds is unknown: {self.reason}; test .answer")
        return self.answer

    def to_dict(self) -> dict[str, Any]:
        return {
            "claim": self.claim,
            "answer": self.answer,
            "certified": self.certified,
            "reason": self.reason,
            "class": self.concept_class._summary(),
            "dimensions": {name: result.to_dict() for name, result in self.dimensions.items()},
            "witness": self.witness,
            "witnesses": self.witnesses,
        }


@dataclass(eq=False)
class Verdict(YesOrNo, Shown):
    """What the checker says of a certificate. Its truth value is `verified`.

    Attributes:
        verified: True, False, or None if a limit stopped the check.
        claims: Each claim of a verified certificate, in words.
        reason: Why it is not verified, or None.

    Examples:
        >>> tv.check(tv.dimension(tv.families.hexagon(), "N")).claims
        ['N >= 1', 'N <= 1']
    """

    verified: bool | None
    claims: list[str]
    reason: str | None = None
    _summary = Summary([], [])  # no field, so that `asdict` and `==` see the three above alone

    @staticmethod
    def _of(summary: Summary) -> Verdict:
        verdict = Verdict(True, summary.claims)
        verdict._summary = summary
        return verdict

    @property
    def proved(self) -> list[str]:
        """The claims with the bounds on each measure joined, as in "DS = 3"."""
        return list(self._summary.proved)

    @property
    def digest(self) -> str | None:
        """Of the class in a verified certificate."""
        return None if self._summary.about is None else str(self._summary.about["digest"])

    def __bool__(self) -> bool:
        if self.verified is None:
            raise Undecided(f"the check did not finish: {self.reason}; test .verified")
        return self.verified

    def to_dict(self) -> dict[str, Any]:
        return {"verified": self.verified, **self._summary.to_dict(), "claims": self.claims, "reason": self.reason}


def result_of(prover: Prover, measure: Definition, stopped: str | None) -> DimensionResult:
    """`stopped` is the reason to give if the work on the measure is unfinished."""
    return result_as(DimensionResult, prover, measure, stopped)


def result_as(kind: type[R], prover: Prover, measure: Definition, stopped: str | None) -> R:
    ledger, claims, method = prover.ledger, prover.claims(measure), method_of(measure)
    certified = {relation: ledger.certified(measure, relation) for relation in (">=", "<=")}
    lower, upper = prover.lower(measure), prover.upper(measure)
    finished, name = lower >= upper and not prover.awaits_check(measure), name_in_claims(measure)
    return kind(
        dimension=name if without_argument(name) in SPELLINGS.values() else measure.name,
        lower=lower,
        upper=upper,
        certified=certified[">="].value == lower == upper == certified["<="].value,
        certified_lower=certified[">="].value,
        certified_upper=certified["<="].value,
        engine=prover.engine_of(measure),
        seconds=round(prover.seconds[measure], 4),
        stopped=None if finished else prover.failures.get(measure, stopped),
        witness=certified[measure.witness_side].evidence or {},
        horizon=method.horizon(prover.engines.workspace, upper),
        concept_class=prover.concept_class,
        _certificate=lambda: ledger.certificate(claims),
        _measure=measure,
        _evidence_in_words={
            relation: "not checked" if bound.evidence is None else method.describe(bound.evidence)
            for relation, bound in certified.items()
        },
    )


def computed_result(measure: ComputedMeasure, concept_class: ConceptClass) -> DimensionResult:
    """Runs a user's function. Neither an engine nor the checker takes part."""
    start = time.perf_counter()
    value = measure.value(concept_class)
    return DimensionResult(
        dimension=measure.name, lower=value, upper=value, certified=False, certified_lower=None, certified_upper=None,
        engine="python", seconds=round(time.perf_counter() - start, 4), stopped=None, witness={}, horizon=None,
        concept_class=concept_class, _certificate=partial(Draft, concept_class, []), _measure=measure,
        _evidence_in_words={},
    )  # fmt: skip


def horizons_of(results: Mapping[str, DimensionResult]) -> str:
    return among_sizes({name: result.horizon for name, result in results.items()})


def result_cells(result: DimensionResult) -> list[str]:
    upper = result.upper_proof + ("" if result.horizon is None else f", sizes up to {result.horizon}")
    return [result.dimension, span(result), status_of(result), result.lower_proof, upper]
