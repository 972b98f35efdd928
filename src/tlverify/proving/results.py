"""What `dimension`, `dimensions`, `decide` and `check` return."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..checker.claims import name_in_claims
from ..checker.core.definition import Definition
from ..checker.measures import SPELLINGS
from ..checker.summary import Summary
from ..measures import method_of
from ..measures.names import ByDimension
from ..model.answers import Bounded, YesOrNo
from ..model.concept_class import ConceptClass
from ..model.shown import Shown
from ..model.wording import span, status_of
from ..runtime.errors import Undecided
from ..runtime.files import PathLike, write_json
from .certificates import Certificate, Draft
from .prover import Prover


class Certified(Shown):
    """A result whose certificate is put together when it is first wanted, as it holds a copy of the class."""

    _certificate: Callable[[], Draft]

    @cached_property
    def _draft(self) -> Draft:
        return self._certificate()

    @cached_property
    def certificate(self) -> Certificate:
        """Every bound that the checker accepted, with its evidence."""
        return self._draft.written()

    def save(self, path: PathLike) -> None:
        """Writes the certificate, gzipped if the name ends in .gz."""
        write_json(path, vars(self).get("certificate") or self._draft.written(only_to_save=True))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_draft": self._draft, "_certificate": None}


@dataclass(eq=False, repr=False)
class DimensionResult(Bounded, Certified):
    """The bounds reached on one dimension."""

    dimension: str
    lower: int
    upper: int
    lower_certified: bool
    upper_certified: bool
    engine: str
    seconds: float
    upper_proof: str
    stopped: str | None
    witness: dict[str, Any] = field(repr=False)
    concept_class: ConceptClass = field(repr=False)
    _certificate: Callable[[], Draft] = field(repr=False)
    _measure: Definition = field(repr=False)
    _lower_proof: str = field(repr=False)
    horizon: int | None = None  # for a dimension of your own, the last size that `upper` speaks of

    @property
    def _witness_size(self) -> int:
        return self.lower if self._measure.witness_side == ">=" else self.upper

    @property
    def _name(self) -> str:
        return self._measure.name + self._measure.qualifier(self.concept_class._table)

    @property
    def certified(self) -> bool:
        return self.lower == self.upper and self.lower_certified and self.upper_certified

    def to_dict(self) -> dict[str, Any]:
        keys = ["value", "lower", "upper", "certified", "lower_certified", "upper_certified", "engine", "seconds"]
        keys += ["upper_proof", "stopped"] if self.horizon is None else ["upper_proof", "stopped", "horizon"]
        return {key: getattr(self, key) for key in keys}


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
    """`stopped` is the reason to give if the work on it is unfinished."""
    claims, method = prover.claims(measure), method_of(measure)
    reached = {relation: prover.best(measure, relation).value for relation in (">=", "<=")}
    certified = {relation: prover.certified(measure, relation) for relation in (">=", "<=")}

    def proof(relation: str) -> str:
        bound = certified[relation]
        if bound.value != reached[relation] or bound.evidence is None:
            return "not checked"
        return "trivial" if relation == ">=" and bound.value == 0 else method.describe(bound.evidence)

    finished = not prover.is_open(measure) and not prover.awaits_check(measure)
    return DimensionResult(
        dimension=name_in_claims(measure) if measure.name in SPELLINGS.values() else measure.name,
        lower=reached[">="],
        upper=reached["<="],
        lower_certified=certified[">="].value == reached[">="],
        upper_certified=certified["<="].value == reached["<="],
        engine=prover.engine_of(measure),
        seconds=round(prover.seconds[measure], 4),
        upper_proof=proof("<="),
        stopped=None if finished else prover.failures.get(measure, stopped),
        witness=certified[measure.witness_side].evidence or {},
        concept_class=prover.concept_class,
        _certificate=lambda: prover.ledger.certificate(claims),
        _measure=measure,
        _lower_proof=proof(">="),
        horizon=method.horizon(prover.engines.workspace, reached["<="]),
    )


RESULT_HEADING = ("dimension", "value", "status", "lower bound", "upper bound")


def result_cells(result: DimensionResult) -> list[str]:
    upper = result.upper_proof + ("" if result.horizon is None else f", sizes up to {result.horizon}")
    return [result.dimension, span(result), status_of(result), result._lower_proof, upper]
