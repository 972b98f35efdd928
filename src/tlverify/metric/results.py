"""What `cover`, `pack` and `compress` return, and the ledger of checked claims from which it is made."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..checker.distances import Balls
from ..checker.programs import check_program
from ..checker.verify import FORMAT, VERSION
from ..model.concept_class import ConceptClass
from ..model.wording import counted, describe_proof, span
from ..proving.results import Certificate, Certified
from ..runtime.budget import Budget
from ..runtime.errors import Bug, Rejected, Undecided
from .schemes import Scheme, table_scheme


@dataclass
class Optimum(Certified):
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
    _certificate: Callable[[], Certificate] = field(repr=False)

    @property
    def value(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    @property
    def lower_certified(self) -> bool:
        return self.lower == self.certified_lower

    @property
    def upper_certified(self) -> bool:
        return self.upper == self.certified_upper

    @property
    def certified(self) -> bool:
        return self.certified_lower == self.certified_upper

    def __bool__(self) -> bool:
        if self.value is None:
            raise Undecided(f"{self.quantity} is only known to be {span(self)}; use .lower and .upper")
        return True

    def to_dict(self) -> dict[str, Any]:
        keys = (
            "quantity", "value", "lower", "upper", "certified", "lower_certified", "upper_certified", "certified_lower",
            "certified_upper", "lower_proof", "upper_proof", "seconds", "stopped", "witness",
        )  # fmt: skip
        return {"class": self.concept_class._summary(), **{key: getattr(self, key) for key in keys}}


@dataclass
class MetricResult(Optimum):
    """A covering or packing number."""

    eps: Fraction

    @property
    def concepts(self) -> list[str]:
        """The names in the best cover or packing found."""
        return list(self.witness["concepts"]) if self.witness else []

    def to_dict(self) -> dict[str, Any]:
        return {"eps": str(self.eps), **super().to_dict()}


@dataclass
class CompressionResult(Optimum):
    """The smallest compression size. `witness` is the reconstruction table, if one was found."""

    @property
    def scheme(self) -> Scheme | None:
        return None if self.witness is None else table_scheme(self.concept_class, self.witness)


class Ledger:
    """The best bounds so far on one quantity. A claim enters only once the checker has accepted it."""

    def __init__(self, concept_class: ConceptClass, quantity: str, balls: Balls | None = None) -> None:
        self.concept_class, self.quantity, self.balls = concept_class, quantity, balls
        self.claims: dict[str, dict[str, Any]] = {}
        self._unchecked: dict[str, int] = {}
        self._start = time.monotonic()

    def certified(self, relation: str) -> int:
        return int(self.claims[relation]["bound"])

    def reported(self, relation: str) -> int:
        bound = self._unchecked.get(relation, self.certified(relation))
        # A solver's word gives way to evidence.
        return bound if self.certified(">=") <= bound <= self.certified("<=") else self.certified(relation)

    def improves(self, relation: str, bound: int) -> bool:
        return bound > self.certified(relation) if relation == ">=" else bound < self.certified(relation)

    def closed(self, certify: bool) -> bool:
        bound = self.certified if certify else self.reported
        return bound(">=") == bound("<=")

    def believe(self, relation: str, bound: int) -> None:
        self._unchecked[relation] = (max if relation == ">=" else min)(bound, self.reported(relation))

    def admit(self, relation: str, bound: int, evidence: dict[str, Any], budget: Budget) -> None:
        where = {} if self.balls is None else {"eps": str(self.balls.eps)}
        claim = {"dimension": self.quantity, **where, "relation": relation, "bound": bound, "evidence": evidence}
        try:
            check_program(self.concept_class._table, claim, budget, self.balls)
        except Rejected as error:
            raise Bug(f"the evidence for {self.quantity} {relation} {bound} failed the check: {error}") from None
        self.claims[relation] = claim

    def fields(self, stopped: str | None) -> dict[str, Any]:
        """What every kind of `Optimum` holds, but for its witness."""
        concept_class, claims = self.concept_class, [self.claims[">="], self.claims["<="]]
        return {
            "quantity": self.quantity,
            "lower": self.reported(">="),
            "upper": self.reported("<="),
            "certified_lower": self.certified(">="),
            "certified_upper": self.certified("<="),
            "lower_proof": self._in_words(claims[0]["evidence"]),
            "upper_proof": self._in_words(claims[1]["evidence"]),
            "seconds": round(time.monotonic() - self._start, 4),
            "stopped": stopped,
            "concept_class": concept_class,
            "_certificate": lambda: certificate_of(concept_class, claims),
        }

    def _in_words(self, evidence: dict[str, Any]) -> str:
        kind = evidence["kind"]
        if kind == "cases":
            steps = [step for part in evidence["parts"] for step in part["steps"]]
            splits = sum("split" in step for step in steps if step != "enumerate")
            symmetries = sum(len(part.get("symmetries", ())) for part in evidence["parts"])
            if not splits:
                return "enumeration" if all(step == "enumerate" for step in steps) else "dual solution"
            extra = f", {counted(symmetries, 'symmetry', 'symmetries')}" if symmetries else ""
            return f"case analysis, {counted(len(steps) - splits, 'case')}{extra}"
        if kind == "scheme":
            return f"reconstruction table, {counted(len(evidence['table']), 'entry', 'entries')}"
        if kind in ("cover", "packing"):
            radius = "" if kind.startswith(self.quantity) else " at eps/2" if kind == "cover" else " at 2 eps"
            return f"a {kind} of {counted(len(evidence['concepts']), 'concept')}{radius}"
        return describe_proof(evidence)


def certificate_of(concept_class: ConceptClass, claims: list[dict[str, Any]]) -> Certificate:
    return {"format": FORMAT, "version": VERSION, "class": concept_class._for_certificate(), "claims": claims}
