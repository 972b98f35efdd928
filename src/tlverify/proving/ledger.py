"""The one place where bounds are kept, handed to the checker, and written into a certificate."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..checker.absence.verdict import check_absence
from ..checker.core.definition import Definition, Unstated, implies
from ..checker.facts import Facts
from ..checker.verify import FORMAT, VERSION
from ..measures import method_of
from ..model.concept_class import ConceptClass
from ..runtime.budget import Runner, Tick
from ..runtime.errors import Bug, InputError, Rejected, Stopped, TooLarge, as_input_error
from ..runtime.files import collection_paused
from ..runtime.journal import fingerprint
from ..runtime.resuming import recording
from ..search.questions import Found, column_digests
from ..tables import Table

Certificate = dict[str, Any]
WrittenClaim = dict[str, Any]  # one of a certificate's claims


@dataclass(eq=False)
class Bound:
    """measure RELATION value. With no `evidence` and no `found` it is only an engine's word."""

    measure: Definition
    relation: str
    value: int
    evidence: dict[str, Any] | None = None
    found: Found | None = None  # a witness, which is written out only if it is ever checked
    source: Bound | None = None  # what a relation rests on
    engine: str | None = None
    checked: bool = False

    @property
    def quick_to_check(self) -> bool:
        if self.source is not None:
            return self.source.checked
        return self.found is not None or self.evidence == {"kind": "counting"}


class Ledger:
    """The bounds on one class. Nothing reaches a certificate unless the checker accepted it here."""

    def __init__(self, concept_class: ConceptClass, certify: bool = True) -> None:
        self.concept_class, self.table, self.certify = concept_class, concept_class._table, certify
        self._bounds: dict[Definition, dict[str, list[Bound]]] = {}
        self._digest = ""

    def _entries(self, measure: Definition) -> dict[str, list[Bound]]:
        """By relation. A measure starts with a trivial witness on one side and counting on the other."""
        entries = self._bounds.get(measure)
        if entries is None:
            method = method_of(measure)
            method.require_defined(self.table)
            with as_input_error():
                witness_side, refuted_side = measure.witness_side, measure.refuted_side
                low, high = measure.counting_bounds(self.table)
            trivial = method.trivial_witness(self.table)
            entries = self._bounds[measure] = {
                witness_side: [Bound(measure, witness_side, trivial.size, found=trivial)],
                refuted_side: [
                    Bound(measure, refuted_side, high if refuted_side == "<=" else low, {"kind": "counting"})
                ],
            }
        return entries

    def enter(self, bound: Bound) -> Bound:
        """Keeps a bound, checked or not."""
        self._entries(bound.measure)[bound.relation].append(bound)
        return bound

    def enter_witness(self, measure: Definition, found: Found, engine: str | None = None) -> Bound:
        return self.enter(Bound(measure, measure.witness_side, found.size, found=found, engine=engine))

    def admit(self, bound: Bound, runner: Runner) -> Bound:
        """Keeps a bound once the checker has accepted it."""
        return self.enter(self.check(bound, runner))

    def best(self, measure: Definition, relation: str) -> Bound:
        """The tightest bound. An engine's word gives way to checked evidence against it."""
        entries = self._entries(measure)
        best = _tightest(entries[relation], relation)
        if best.evidence is None and best.found is None:
            against = [other.value for other in entries["<=" if relation == ">=" else ">="] if other.checked]
            standing = [b for b in entries[relation] if all(implies(relation, value, b.value) for value in against)]
            best = _tightest(standing, relation)
        return best

    def certified(self, measure: Definition, relation: str) -> Bound:
        """The tightest bound that the checker has accepted, or accepts at once. No time limit applies to those."""
        ready = [bound for bound in self._entries(measure)[relation] if bound.checked or bound.quick_to_check]
        latest_first = reversed(ready)  # of equal bounds, a later one has the better evidence
        tightest = _tightest(latest_first, relation)
        return tightest if tightest.checked else self.check(tightest, Runner())

    def improves(self, measure: Definition, relation: str, value: int) -> bool:
        return not implies(relation, self.certified(measure, relation).value, value)

    def is_settled(self, measure: Definition) -> bool:
        """Whether the bounds meet; and, unless evidence is not wanted, are both checked."""
        bound = self.certified if self.certify else self.best
        return bound(measure, ">=").value == bound(measure, "<=").value

    def check(self, bound: Bound, runner: Runner) -> Bound:
        """Has the checker accept the bound, or raises Stopped."""
        if bound.checked:
            return bound
        if bound.source is not None:
            self.check(bound.source, runner)
        if bound.found is not None:
            bound.evidence = method_of(bound.measure).write_witness(self.table, bound.found)
        if bound.evidence is None:
            raise Stopped("the evidence would be too large to keep")
        claim = self.claim_of(bound)
        with _expecting_acceptance(f"{bound.measure.name} {bound.relation} {bound.value}"):
            self._facts.admit(claim, recording(runner, lambda: [self.table_digest(runner.tick), claim]))
        bound.checked = True
        return bound

    def table_digest(self, tick: Tick) -> str:
        """One journal may serve several tables, as in `find`."""
        self._digest = self._digest or fingerprint(column_digests(self.table, tick))
        return self._digest

    @cached_property
    def _class_record(self) -> dict[str, Any]:
        return self.concept_class._for_certificate()

    @cached_property
    def _facts(self) -> Facts:
        """To certify, the checker reads the class afresh from what the certificate will hold."""
        with collection_paused():
            return Facts(Table.of_certificate(self._class_record) if self.certify else self.table)

    def claim_of(self, bound: Bound) -> WrittenClaim:
        arguments = method_of(bound.measure).written_arguments(self.table)
        statement = {"dimension": bound.measure.name, **arguments, "relation": bound.relation, "bound": bound.value}
        return statement | {"evidence": bound.evidence}

    def claims(self, *measures: Definition) -> list[WrittenClaim]:
        """The certified bounds on these measures, each after the one that it rests on."""
        bounds = [self.certified(measure, relation) for measure in measures for relation in (">=", "<=")]
        return [self.claim_of(each) for bound in bounds for each in (bound.source, bound) if each is not None]

    def certificate(self, claims: list[WrittenClaim]) -> Certificate:
        return certificate_of(self._class_record, claims)


_VALUE = operator.attrgetter("value")


def _tightest(bounds: Iterable[Bound], relation: str) -> Bound:
    """Of equal bounds, the first."""
    return max(bounds, key=_VALUE) if relation == ">=" else min(bounds, key=_VALUE)


def checked_absence(claim: WrittenClaim, runner: Runner) -> WrittenClaim:
    """A claim that no class exists, once the checker has accepted it. It needs no class, and so no ledger."""
    with _expecting_acceptance(f"there being no class with {claim['none']}"):
        check_absence(claim, runner)
    return claim


@contextmanager
def _expecting_acceptance(what: str) -> Iterator[None]:
    """Our own evidence should never be rejected."""
    try:
        yield
    except Unstated as error:
        raise InputError(str(error)) from None
    except Rejected as error:
        raise Bug(f"the evidence for {what} failed the check: {error}") from None
    except (TooLarge, MemoryError, RecursionError) as error:
        raise Stopped(f"the check ran out of room: {str(error) or 'memory ran out'}") from None


def certificate_of(class_record: dict[str, Any] | None, claims: Iterable[WrittenClaim]) -> Certificate:
    """Of two claims that state the same, it keeps one: if it can, one that a relation can rest on."""
    distinct: dict[str, WrittenClaim] = {}
    for claim in claims:
        statement = repr([value for key, value in claim.items() if key != "evidence"])
        if statement not in distinct or claim["evidence"]["kind"] != "relation":
            distinct[statement] = claim
    about = {} if class_record is None else {"class": class_record}
    return {"format": FORMAT, "version": VERSION, **about, "claims": list(distinct.values())}


def joined(certificates: Sequence[Certificate], more: Iterable[WrittenClaim] = ()) -> Certificate:
    """One certificate for the claims of several about one class."""
    claims = [claim for certificate in certificates for claim in certificate["claims"]]
    return certificate_of(certificates[0]["class"], [*claims, *more])
