"""The one place where bounds are kept, handed to the checker, and written into a certificate."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..checker.core.base import never_stop, value_text
from ..checker.core.definition import Definition, Unstated, Value, implies
from ..checker.facts import Facts
from ..checker.verify import FORMAT, VERSION
from ..measures import method_of
from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget, Runner
from ..runtime.errors import Bug, InputError, Rejected, Stopped, TooLarge, Undecided, as_input_error
from ..runtime.files import collection_paused, read_json
from ..runtime.journal import fingerprint
from ..runtime.resumption import recording
from ..search.questions import Found, name_of_table
from ..tables import SparseColumn, Table

Certificate = dict[str, Any]
WrittenClaim = dict[str, Any]  # one of a certificate's claims

MOST_CELLS_READ_AGAIN = 1_000_000
CELLS_A_LINE = 20  # reading a row or a column takes about as long as so many cells

_VALUE = operator.attrgetter("value")


class Draft(NamedTuple):
    """A certificate whose class is not yet written out, as that takes long for a large one."""

    concept_class: ConceptClass | None
    claims: list[WrittenClaim]

    def written(self, only_to_save: bool = False) -> Certificate:
        if not self.claims:
            raise Undecided("nothing was certified, so there is no certificate")
        about = {} if self.concept_class is None else {"class": self.concept_class._for_certificate(only_to_save)}
        return {"format": FORMAT, "version": VERSION, **about, "claims": self.claims}


def draft_of(concept_class: ConceptClass | None, claims: Iterable[WrittenClaim]) -> Draft:
    """Keeps one of any claims that state the same. It prefers direct evidence, since a relation may cite that."""
    distinct: dict[str, WrittenClaim] = {}
    for claim in claims:
        statement = repr([value for key, value in claim.items() if key != "evidence"])
        if statement not in distinct or claim["evidence"]["kind"] != "relation":
            distinct[statement] = claim
    return Draft(concept_class, list(distinct.values()))


def joined(drafts: Sequence[Draft], more: Iterable[WrittenClaim] = ()) -> Draft:
    """One certificate for the claims of several about one class."""
    claims = [claim for draft in drafts for claim in draft.claims]
    return draft_of(drafts[0].concept_class, [*claims, *more])


def as_certificate(source: Any) -> Any:
    """A certificate's JSON from a path, a result or the JSON itself."""
    return read_json(source) if isinstance(source, str | os.PathLike) else getattr(source, "certificate", source)


@dataclass(eq=False)
class Bound:
    """The statement "measure RELATION value". With no `evidence` and no `found`, an engine merely asserts it."""

    measure: Definition
    relation: str
    value: Value
    evidence: dict[str, Any] | None = None
    found: Found | None = None  # a witness, which is written out only if it is ever checked
    source: Bound | None = None  # the bound from which a relation derives this one
    engine: str | None = None
    accepted: WrittenClaim | None = None  # the very claim that the checker accepted

    @property
    def checked(self) -> bool:
        return self.accepted is not None

    @property
    def quick_to_check(self) -> bool:
        if self.source is not None:
            return self.source.checked
        return self.found is not None or self.evidence == {"kind": "counting"}


class _Side:
    """The bounds on one side of a measure, in the order of their entry."""

    def __init__(self, first: Bound) -> None:
        self.bounds, self.tightest = [first], first

    def add(self, bound: Bound) -> None:
        self.bounds.append(bound)
        self.tightest = _tightest([self.tightest, bound], bound.relation)


class Ledger:
    """The bounds on one class. Nothing reaches a certificate unless the checker accepted it here."""

    def __init__(self, concept_class: ConceptClass, certify: bool = True) -> None:
        self.concept_class, self.table, self.certify = concept_class, concept_class._table, certify
        self._bounds: dict[Definition, dict[str, _Side]] = {}

    def _entries(self, measure: Definition) -> dict[str, _Side]:
        """The bounds for each relation. They start as a trivial witness on one side, and counting on the other."""
        entries = self._bounds.get(measure)
        if entries is None:
            method = method_of(measure)
            method.require_defined(self.table)
            with as_input_error():
                witness_side, refuted_side = measure.witness_side, measure.refuted_side
                low, high = measure.counting_bounds(self.table)
            trivial = method.trivial_witness(self.table)
            entries = self._bounds[measure] = {
                witness_side: _Side(Bound(measure, witness_side, trivial.size, found=trivial)),
                refuted_side: _Side(
                    Bound(measure, refuted_side, high if refuted_side == "<=" else low, {"kind": "counting"})
                ),
            }
        return entries

    def enter(self, bound: Bound) -> Bound:
        """Keeps a bound, checked or not."""
        self._entries(bound.measure)[bound.relation].add(bound)
        return bound

    def enter_witness(self, measure: Definition, found: Found, engine: str | None = None) -> Bound:
        return self.enter(Bound(measure, measure.witness_side, found.size, found=found, engine=engine))

    def admit(self, bound: Bound, runner: Runner) -> Bound:
        """Keeps a bound once the checker has accepted it."""
        return self.enter(self.check(bound, runner))

    def best(self, measure: Definition, relation: str) -> Bound:
        """The tightest bound. One that an engine merely asserts is ignored if checked evidence contradicts it."""
        entries = self._entries(measure)
        best = entries[relation].tightest
        if best.evidence is None and best.found is None:
            against = [other.value for other in entries["<=" if relation == ">=" else ">="].bounds if other.checked]
            standing = [
                b for b in entries[relation].bounds if all(implies(relation, value, b.value) for value in against)
            ]
            best = _tightest(standing, relation)
        return best

    def certified(self, measure: Definition, relation: str) -> Bound:
        """The tightest bound that the checker has accepted. Those that are quick to check are checked now."""
        tightest = self.within_reach(measure, relation)
        return tightest if tightest.checked else self.check(tightest, Runner())

    def within_reach(self, measure: Definition, relation: str) -> Bound:
        """The tightest bound that is checked, or quick to check."""
        side = self._entries(measure)[relation]
        if side.tightest is side.bounds[-1] and side.tightest.checked:
            return side.tightest
        ready = [bound for bound in side.bounds if bound.checked or bound.quick_to_check]
        return _tightest(reversed(ready), relation)  # of equal bounds, a later one has the better evidence

    def lacks_witness(self, measure: Definition) -> bool:
        """Whether the bound on the witness's side rests on counting, which shows only that a witness exists."""
        if "counting" not in measure.witness_kinds:
            return False
        counted, *found = self._entries(measure)[measure.witness_side].bounds
        return not any(implies(counted.relation, bound.value, counted.value) for bound in found)

    def improves(self, measure: Definition, relation: str, value: int) -> bool:
        return not implies(relation, self.certified(measure, relation).value, value)

    def is_settled(self, measure: Definition) -> bool:
        """Whether the bounds meet. If evidence is wanted, only checked bounds count."""
        bound = self.certified if self.certify else self.best
        return bool(bound(measure, ">=").value == bound(measure, "<=").value)

    def check(self, bound: Bound, runner: Runner) -> Bound:
        """Returns once the checker has accepted the bound, or raises Stopped."""
        if bound.checked:
            return bound
        if bound.source is not None:
            self.check(bound.source, runner)
        if bound.found is not None:
            bound.evidence = method_of(bound.measure).write_witness(self.table, bound.found)
        if bound.evidence is None:
            raise Stopped("the evidence would be too large to keep")
        claim = self.claim_of(bound)
        for column in self._facts.table.columns[:1]:
            if isinstance(column, SparseColumn):  # a search may have used up the room for its bitsets
                column.expansions.make_room()
        with _expecting_acceptance(f"{bound.measure.name} {bound.relation} {value_text(bound.value)}"):
            self._facts.admit(claim, recording(runner, lambda: [self.table_digest(runner), claim]))
        bound.accepted = claim
        return bound

    def table_digest(self, runner: Runner) -> str:
        """Names the table in the runner's journal, since one journal may serve several tables, as in `find`."""
        journal = runner.resources.journal if isinstance(runner, Budget) else None
        return fingerprint(name_of_table(self.table, journal, runner.tick))

    @cached_property
    def _facts(self) -> Facts:
        """To certify, the checker reads the class afresh from what the certificate will hold.

        No time limit could stop that, so a large class is given to it as it was loaded.
        """
        if not self.certify or not _is_quick_to_read(self.table):
            return Facts(self.table)
        with collection_paused():
            return Facts(Table.of_certificate(self.concept_class._for_certificate()))

    def claim_of(self, bound: Bound) -> WrittenClaim:
        if bound.accepted is not None:
            return dict(bound.accepted)
        arguments = method_of(bound.measure).claim_keys(self.table, bound.relation, bound.value)
        value = value_text(bound.value) if bound.measure.takes_fractions else bound.value
        statement = {"dimension": bound.measure.name, **arguments, "relation": bound.relation, "bound": value}
        return statement | {"evidence": bound.evidence}

    def claims(self, *measures: Definition) -> list[WrittenClaim]:
        """The certified bounds on these measures, each after the one that it rests on."""
        bounds = [self.certified(measure, relation) for measure in measures for relation in (">=", "<=")]
        return [self.claim_of(each) for bound in bounds for each in (bound.source, bound) if each is not None]

    def certificate(self, claims: list[WrittenClaim]) -> Draft:
        return draft_of(self.concept_class, claims)


def _tightest(bounds: Iterable[Bound], relation: str) -> Bound:
    """Of equal bounds, the first."""
    return max(bounds, key=_VALUE) if relation == ">=" else min(bounds, key=_VALUE)


def _is_quick_to_read(table: Table) -> bool:
    lines = len(table.row_concepts) + len(table.columns)
    if lines * CELLS_A_LINE > MOST_CELLS_READ_AGAIN:
        return False
    cells = sum(len(column.ones) if isinstance(column, SparseColumn) else table.size for column in table.columns)
    return cells <= MOST_CELLS_READ_AGAIN


def checked_absence(claim: WrittenClaim, runner: Runner) -> WrittenClaim:
    """A claim that no class exists, once the checker has accepted it. It needs no class, and so no ledger."""
    from ..checker.absence.verdict import check_absence

    with _expecting_acceptance(f"there being no class with {claim['none']}"):
        check_absence(claim, runner)
    return claim


def checked_disambiguation(concept_class: ConceptClass, claim: WrittenClaim) -> WrittenClaim:
    from ..checker.absence.disambiguation import check_disambiguation

    with _expecting_acceptance("the class being a disambiguation"):
        check_disambiguation(Table.of_certificate(concept_class._for_certificate()), claim, never_stop)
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
