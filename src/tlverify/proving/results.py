"""What the calls about one class return: `dimension`, `dimensions`, `cover`, `pack`, `decide` and `check`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from ..checker.claims import name_in_claims
from ..checker.core.definition import Definition
from ..checker.measures import SPELLINGS
from ..checker.summary import Summary
from ..measures import method_of
from ..measures.names import ByDimension
from ..model.concept_class import ConceptClass
from ..model.shown import Shown
from ..model.wording import span, status_of
from ..runtime.errors import Undecided
from .answers import Bounded, Certified, YesOrNo
from .ledger import Draft
from .prover import Prover

R = TypeVar("R", bound="DimensionResult")

BOUND_KEYS = ("value", "lower", "upper", "certified", "lower_certified", "upper_certified")
RESULT_HEADING = ("dimension", "value", "status", "lower bound", "upper bound")


@dataclass(eq=False, repr=False, kw_only=True)
class DimensionResult(Bounded):
    """The bounds reached on one measure.

    `lower` and `upper` may rest on a solver's word. `certified_lower` and `certified_upper` never do.
    """

    dimension: str
    certified_lower: int
    certified_upper: int
    engine: str
    seconds: float
    witness: dict[str, Any]
    horizon: int | None  # for a dimension of your own, the last size that `upper` speaks of
    _measure: Definition
    _evidence_in_words: dict[str, str]  # for each certified bound, by its relation

    @property
    def _witness_size(self) -> int:
        return self.lower if self._measure.witness_side == ">=" else self.upper

    @property
    def _name(self) -> str:
        return self._measure.name + self._measure.qualifier(self.concept_class._table)

    @property
    def lower_certified(self) -> bool:
        return self.lower == self.certified_lower

    @property
    def upper_certified(self) -> bool:
        return self.upper == self.certified_upper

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

    @property
    def _name(self) -> str:
        return self.dimension

    def _proof(self, relation: str) -> str:
        return self._evidence_in_words[relation]

    @property
    def _keys(self) -> Iterable[str]:
        certified = ("certified_lower", "certified_upper", "lower_proof", "upper_proof")
        return (*self._measure.arguments, "class", "quantity", *BOUND_KEYS, *certified, "seconds", "stopped", "witness")


class MetricResult(OptimumResult):
    """A covering or packing number."""

    @property
    def eps(self) -> Fraction:
        return Fraction(self._measure.arguments["eps"])

    @property
    def concepts(self) -> list[str]:
        """The names in the best cover or packing found."""
        return list(self.witness["concepts"])


class Dimensions(Certified, Mapping[str, DimensionResult]):
    """Results by the name of their dimension, with one certificate for them all."""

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
        return f"<Dimensions {'; '.join(groups)}>"

    @property
    def certified(self) -> bool:
        return all(result.certified for result in self.values())

    def to_dict(self) -> dict[str, Any]:
        return {"class": self.concept_class._summary(), "dimensions": {k: r.to_dict() for k, r in self.items()}}


@dataclass(eq=False)
class Decision(YesOrNo, Certified):
    """Whether a claim holds for a class. `answer` is None when that is unknown."""

    claim: str
    answer: bool | None
    certified: bool
    reason: str | None  # why there is no answer, or where a given witness fails
    dimensions: dict[str, DimensionResult] = field(repr=False)
    concept_class: ConceptClass = field(repr=False)
    _certificate: Callable[[], Draft] = field(repr=False)

    @property
    def witnesses(self) -> dict[str, dict[str, Any]]:
        return {name: result.witness for name, result in self.dimensions.items() if result._witness_size}

    @property
    def witness(self) -> dict[str, Any] | None:
        """The largest of the witnesses."""
        largest = max(self.dimensions.values(), key=lambda result: result._witness_size, default=None)
        return largest.witness if largest is not None and largest._witness_size else None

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
    """The checker's verdict. `verified` is None when a limit stopped the check."""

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
    certified = {relation: prover.certified(measure, relation) for relation in (">=", "<=")}
    lower, upper = prover.lower(measure), prover.upper(measure)
    finished = not prover.is_open(measure) and not prover.awaits_check(measure)
    return kind(
        dimension=name_in_claims(measure) if measure.name in SPELLINGS.values() else measure.name,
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


def result_cells(result: DimensionResult) -> list[str]:
    upper = result.upper_proof + ("" if result.horizon is None else f", sizes up to {result.horizon}")
    return [result.dimension, span(result), status_of(result), result.lower_proof, upper]
