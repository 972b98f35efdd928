"""What `find` returns, and the relations between dimensions that it cites when a claim needs no search."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import Any

from ..checker.claims import Claim, without_argument
from ..checker.core.definition import Domain
from ..checker.measures.relations import AtMost, LogAtMost, at_most, relations_for
from ..model.concept_class import ConceptClass
from ..model.phrases import counted, span
from ..proving.answers import Certified, YesOrNo
from ..proving.ledger import Draft, draft_of, joined
from ..proving.results import Dimensions, horizons_of
from ..runtime.errors import Undecided, Unreadable

ENUMERATED = "by measuring every class of those sizes; that enumeration is not certified"


@dataclass(eq=False)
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

    Examples:
        >>> finding = tv.find("N<DS", concepts=5)
        >>> bool(finding), finding.certified, finding.statements
        (False, True, ['no class with at most 5 concepts has N<DS'])
    """

    claim: str
    refute: bool
    answer: str  # "found", "none" or "unknown"
    concept_class: ConceptClass | None
    smallest: bool
    scope: dict[str, Any] | None  # where a class was sought; without one, where there is none
    certified: bool
    reason: str | None  # why the work is unfinished
    relations: list[str]  # those that rule the claim out with no search
    statements: list[str]  # each "no class ..." that was shown, in words
    dimensions: Dimensions | None = field(repr=False)
    _claims: list[dict[str, Any]] = field(repr=False)  # of the certificate, besides the bounds
    enumerated: bool = False  # a statement rests on measuring each class, which is not certified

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

    def _values(self, names: list[str] | None = None) -> str:
        results = dict(self.dimensions or {})
        return ", ".join(f"{name}={span(results[name])}" for name in names or results) + horizons_of(results)

    def to_dict(self) -> dict[str, Any]:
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
