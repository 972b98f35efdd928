"""What `find` returns, and the relations between dimensions that it cites when a claim needs no search."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import permutations, product
from typing import Any

from ..checker.claims.logic import Claim
from ..checker.claims.names import without_argument
from ..checker.claims.terms import Exact
from ..checker.core.base import value_text
from ..checker.core.definition import Domain
from ..checker.measures.relations import AtMost, LogAtMost, at_most, relations_for
from ..model.concept_class import ConceptClass
from ..model.phrases import counted, span
from ..proving.answers import Certified, YesOrNo
from ..proving.ledger import Draft, draft_of, joined
from ..proving.results import Dimensions, horizons_of
from ..runtime.errors import Undecided, Unreadable

ENUMERATED = "by measuring every class of those sizes; that enumeration is not certified"


@dataclass(eq=False, kw_only=True)
class Finding(YesOrNo, Certified):
    """A class that meets a claim, or a proof that there is none. It is true if a class was found.

    Attributes:
        answer: "found", "none" or "unknown".
        concept_class: The class that was found, or None.
        dimensions: The values of the claim's measures on that class.
        smallest: Whether the class is known to be the smallest.
        scope: The limits within which a class was sought or, if none was found, within which there is none.
        all_classes: Whether "none" holds without any limit.
        statements: Each "no class ..." that was shown, in words.
        relations: The theorems that rule the claim out with no search.
        certified: Whether the checker accepted the proof of all that is said.
        enumerated: Whether a statement rests on measuring each class, which is not certified.
        reason: Why the work is unfinished, or None.
        breaks: For a counterexample, the parts of the claim that it breaks.
        value, lower, upper: The best value of an objective, and the bounds on it. Each is None if it is not known.
        classes, count: If all the classes were asked for, those that were found, and how many they are.
        complete: Whether those are known to be all.

    Examples:
        >>> finding = tv.find("N<DS", concepts=5)
        >>> bool(finding), finding.certified, finding.statements
        (False, True, ['no class with at most 5 concepts has N<DS'])
    """

    claim: str
    refute: bool = False
    answer: str  # "found", "none" or "unknown"
    concept_class: ConceptClass | None
    smallest: bool = False
    scope: dict[str, Any] | None  # where a class was sought; without one, where there is none
    certified: bool
    reason: str | None = None
    relations: list[str] = field(default_factory=list)
    statements: list[str]
    dimensions: Dimensions | None = field(repr=False)
    _claims: list[dict[str, Any]] = field(repr=False)  # of the certificate, besides the bounds
    enumerated: bool = False
    breaks: list[str] = field(default_factory=list)
    objective: tuple[str, str] | None = None  # "maximize" or "minimize", and the expression
    lower: Exact | None = None
    upper: Exact | None = None
    classes: list[ConceptClass] | None = field(default=None, repr=False)
    complete: bool | None = None

    @property
    def value(self) -> Exact | None:
        return self.lower if self.lower == self.upper else None

    @property
    def count(self) -> int | None:
        return None if self.classes is None else len(self.classes)

    def _followed_by(self, step: Finding) -> Finding:
        """With what a later step of the same question adds: a smaller class that is as good, or all such classes."""
        own_class = self if step.dimensions is None else step
        about_no_class = [claim for claim in self._claims if own_class is self or "none" in claim]
        return replace(
            self,
            concept_class=own_class.concept_class,
            dimensions=own_class.dimensions,
            smallest=own_class.smallest,
            certified=self.certified and step.certified,
            reason=step.reason,
            statements=self.statements + step.statements,
            _claims=about_no_class + step._claims,
            enumerated=self.enumerated or step.enumerated,
            classes=step.classes,
            complete=step.complete,
        )

    @property
    def all_classes(self) -> bool:
        return self.answer == "none" and not any((self.scope or {}).values())

    def __bool__(self) -> bool:
        if self.answer == "unknown":
            raise Undecided(f"whether such a class exists is unknown: {self.reason}; test .answer")
        return self.answer == "found"

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__

    def _certificate(self) -> Draft:
        if self.dimensions is not None:
            return joined([self.dimensions._draft], self._claims)
        return draft_of(None, self._claims)

    def _size(self) -> str:
        """The size of the class that was found, in words."""
        rows = self.concept_class.rows if self.concept_class else [[]]
        return f"{counted(len(rows), 'concept')} on {counted(len(rows[0]), 'point')}"

    def _subject(self) -> str:
        return f"a counterexample to {self.claim}" if self.refute else self.claim

    def _goal(self) -> str:
        """Such as "max concepts"."""
        return f"{self.objective[0][:3]} {self.objective[1]}" if self.objective else ""

    def _span(self) -> str:
        """The best value, or its bounds: "45..46", or "45.." if nothing bounds it from above."""
        ends = ["" if bound is None else str(bound) for bound in (self.lower, self.upper)]
        return "..".join(dict.fromkeys(ends))

    def _outcome(self) -> str:
        """The answer in a few words."""
        if self.answer == "none" and self.objective and {"/", "^"} & set(self.objective[1]):
            return f"none on which {self.objective[1]} is defined"
        if self.answer != "found":
            return self.answer
        best = f"{self._goal()} = {self._span()}; " if self.objective else ""
        if not self.classes:
            return f"{best}found {self._size()}" + ", the smallest" * self.smallest
        classes = counted(len(self.classes), "class", "classes")
        amount = f"exactly {classes}" if self.complete else f"at least {classes}"
        return f"{best}found {amount}" + f" of the smallest size, {self._size()}" * self.smallest

    def _values(self, names: list[str] | None = None) -> str:
        results = dict(self.dimensions or {})
        return ", ".join(f"{name}={span(results[name])}" for name in names or results) + horizons_of(results)

    def to_dict(self) -> dict[str, Any]:
        asked: dict[str, Any] = {"breaks": self.breaks} if self.refute else {}
        if self.objective:
            bounds = {"value": self.value, "lower": self.lower, "upper": self.upper}
            asked[self.objective[0]] = self.objective[1]
            asked |= {key: value_text(bound) if isinstance(bound, Fraction) else bound for key, bound in bounds.items()}
        if self.classes is not None:
            asked |= {"count": self.count, "complete": self.complete, "classes": [c.to_dict() for c in self.classes]}
        return {
            "claim": self.claim,
            "refute": self.refute,
            "answer": self.answer,
            "class": None if self.concept_class is None else self.concept_class.to_dict(),
            "smallest": self.smallest,
            "scope": self.scope,
            "all_classes": self.all_classes,
            "certified": self.certified,
            "reason": self.reason,
            "relations": self.relations,
            "statements": self.statements,
            "enumerated": self.enumerated,
            "dimensions": {name: result.to_dict() for name, result in (self.dimensions or {}).items()},
            **asked,
        }


def relations_against(claim: Claim, classes: Domain) -> list[str]:
    """The relations that a claim contradicts, in words. The caller knows that it contradicts some."""
    rules = _relations_among(claim.dimensions, classes)
    examples = _small_solutions(claim)
    for text in list(rules) if examples else ():
        others = [rule for other, rule in rules.items() if other != text]
        if not any(all(rule(values) for rule in others) for values in examples):
            del rules[text]  # the others rule out every example without it
    return list(rules)


def _relations_among(names: list[str], classes: Domain) -> dict[str, Callable[[dict[str, int]], bool]]:
    """Each relation between two of these dimensions: its text, and a test of whether some values obey it."""
    rules = {}
    for small, large in permutations(names, 2):
        if at_most(small, large, classes):
            rules[_chain(small, large, classes)] = _comparing(small, large)
            continue
        for row in relations_for(classes):
            if isinstance(row, LogAtMost) and row.small == small and at_most(row.large, large, classes):
                text = f"log({small}+1) <= {_chain(row.large, large, classes)}"
                rules[text] = _comparing(small, large, logarithm=True)
    return rules


def _small_solutions(claim: Claim) -> list[dict[str, int]]:
    """The values below 8 that meet the claim. With five dimensions or more there are too many to try."""
    names, solutions = claim.dimensions, []
    for numbers in product(range(8), repeat=len(names)) if len(names) < 5 else ():
        values = dict(zip(names, numbers))
        with suppress(Unreadable):
            if claim.holds(values):
                solutions.append(values)
    return solutions


def _comparing(small: str, large: str, logarithm: bool = False) -> Callable[[dict[str, int]], bool]:
    return lambda values: ((values[small] + 1).bit_length() - 1 if logarithm else values[small]) <= values[large]


def _chain(small: str, large: str, classes: Domain) -> str:
    """The shortest chain of stated relations from one dimension up to the other."""
    if "@" in small + large:  # the order of the list dimensions is a rule, and not rows of the table
        return f"{small} <= {large}"
    steps = [row for row in relations_for(classes) if isinstance(row, AtMost)]
    paths = [[small]]
    for path in paths:
        if path[-1] == large:
            break
        paths += [
            [*path, row.large] for row in steps if row.small == without_argument(path[-1]) and row.large not in path
        ]
    return " <= ".join(path)
