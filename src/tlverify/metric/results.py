"""What `cover`, `pack` and `compress` return."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..checker.core.definition import Definition
from ..measures import method_of
from ..model.answers import Bounded
from ..model.concept_class import ConceptClass
from ..proving.certificates import Draft
from ..proving.ledger import Ledger
from ..proving.results import Certified
from .schemes import Scheme, table_scheme


@dataclass(eq=False, repr=False)
class BoundsReached(Bounded, Certified):
    """`lower` and `upper` may rest on a solver's word. `certified_lower` and `certified_upper` never do."""

    quantity: str
    lower: int
    upper: int
    certified_lower: int
    certified_upper: int
    lower_proof: str
    upper_proof: str
    seconds: float
    stopped: str | None
    witness: dict[str, Any] | None = field(repr=False)
    concept_class: ConceptClass = field(repr=False)
    _certificate: Callable[[], Draft] = field(repr=False)

    @property
    def _name(self) -> str:
        return self.quantity

    @property
    def lower_certified(self) -> bool:
        return self.lower == self.certified_lower

    @property
    def upper_certified(self) -> bool:
        return self.upper == self.certified_upper

    @property
    def certified(self) -> bool:
        return self.certified_lower == self.certified_upper

    def to_dict(self) -> dict[str, Any]:
        keys = (
            "quantity", "value", "lower", "upper", "certified", "lower_certified", "upper_certified", "certified_lower",
            "certified_upper", "lower_proof", "upper_proof", "seconds", "stopped", "witness",
        )  # fmt: skip
        return {"class": self.concept_class._summary(), **{key: getattr(self, key) for key in keys}}


@dataclass(eq=False, repr=False)
class MetricResult(BoundsReached):
    """A covering or packing number."""

    eps: Fraction

    @property
    def _name(self) -> str:
        return f"{self.quantity}({self.eps})"

    @property
    def concepts(self) -> list[str]:
        """The names in the best cover or packing found."""
        return list(self.witness["concepts"]) if self.witness else []

    def to_dict(self) -> dict[str, Any]:
        return {"eps": str(self.eps), **super().to_dict()}


@dataclass(eq=False, repr=False)
class CompressionResult(BoundsReached):
    """The smallest compression size. `witness` is the reconstruction table, if one was found."""

    @property
    def scheme(self) -> Scheme | None:
        return None if self.witness is None else table_scheme(self.concept_class, self.witness)


def fields_of(ledger: Ledger, measure: Definition, started: float, stopped: str | None) -> dict[str, Any]:
    """What every kind of `BoundsReached` holds, but for its witness. `stopped` says why, if it is unfinished."""
    lower, upper = claims = ledger.claims(measure)
    method = method_of(measure)
    return {
        "quantity": measure.name,
        "lower": ledger.best(measure, ">=").value,
        "upper": ledger.best(measure, "<=").value,
        "certified_lower": lower["bound"],
        "certified_upper": upper["bound"],
        "lower_proof": method.describe(lower["evidence"]),
        "upper_proof": method.describe(upper["evidence"]),
        "seconds": round(time.monotonic() - started, 4),
        "stopped": None if ledger.is_settled(measure) else stopped,
        "concept_class": ledger.concept_class,
        "_certificate": lambda: ledger.certificate(claims),
    }
