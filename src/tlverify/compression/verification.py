"""Runs a user's compression scheme on every sample of a class."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..checker.measures.compress import CompressionSize
from ..checker.witnesses.schemes import Sample
from ..measures.compression import all_patterns, scheme_found
from ..model.concept_class import ConceptClass
from ..model.phrases import counted
from ..proving.answers import Certified, YesOrNo
from ..proving.ledger import Bound, Draft, Ledger
from ..runtime.budget import Budget
from ..runtime.errors import InputError, Interrupted, Rejected, Stopped, Undecided, brief
from ..search.schemes import Entries
from ..tables import label_key
from ..tables.labels import plain_label
from .schemes import Examples, Scheme, as_examples, as_function


@dataclass(eq=False)
class SchemeVerdict(YesOrNo, Certified):
    """Whether a scheme is right on every sample. Its truth value is `verified`.

    Attributes:
        verified: True, False, or None if a limit stopped the run.
        size: The most examples that the scheme kept of any sample that was tried.
        samples: How many samples were tried.
        failing_sample: A shortest sample on which the scheme fails, if there is one.
        reason: Why it fails there, or why the run stopped.

    Examples:
        >>> verdict = tv.verify_scheme([[0], [1]], lambda sample: [], lambda kept: [0])
        >>> verdict.verified, verdict.failing_sample
        (False, [('x0', 1)])
    """

    verified: bool | None
    size: int
    samples: int
    failing_sample: Examples | None
    reason: str | None
    concept_class: ConceptClass = field(repr=False)
    _certificate: Callable[[], Draft] = field(repr=False)

    def __bool__(self) -> bool:
        if self.verified is None:
            raise Undecided(f"not every sample was tried: {self.reason}; test .verified")
        return self.verified

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() if self.verified else self.__dict__

    def to_dict(self) -> dict[str, Any]:
        keys = ("verified", "size", "samples", "failing_sample", "reason")
        return {"class": self.concept_class._summary(), **{key: getattr(self, key) for key in keys}}


def _no_certificate() -> Draft:
    raise InputError("the scheme is not verified, so it has no certificate")


class _Fails(Exception):
    pass


def verdict_on(concept_class: ConceptClass, scheme: Scheme, size: int | None, budget: Budget) -> SchemeVerdict:
    """The table of a scheme that is right on every sample is a witness, which the checker then reads."""
    trial, ledger = _Trial(concept_class, scheme, size), Ledger(concept_class)

    def verdict(verified: bool | None, reason: str | None = None) -> SchemeVerdict:
        def certificate() -> Draft:
            return ledger.certificate([ledger.claim_of(proved)])

        failing = trial.sample if verified is False else None
        make = certificate if verified else _no_certificate
        return SchemeVerdict(verified, trial.size, trial.count, failing, reason, concept_class, make)

    try:
        trial.run(budget)
        proved = ledger.check(Bound(CompressionSize(), "<=", trial.size, found=scheme_found(trial.entries)), budget)
    except _Fails as failure:
        return verdict(False, str(failure))
    except Stopped as error:
        return verdict(None, str(error))
    except KeyboardInterrupt:
        raise Interrupted(verdict(None, "interrupted")) from None
    return verdict(True)


class _Trial:
    def __init__(self, concept_class: ConceptClass, scheme: Scheme, limit: int | None) -> None:
        self.table, self.scheme, self.limit = concept_class._table, scheme, limit
        self.size = self.count = 0
        self.sample: Examples = []
        self.entries: Entries = {}
        self._examples = [[(x, y) for y in column.labels] for x, column in zip(self.table.points, self.table.columns)]
        # The scheme usually hands back the very pairs that it was given, and those need no comparing.
        self._handed_out = {
            id(pair): (x, code) for x, row in enumerate(self._examples) for code, pair in enumerate(row)
        }

    def run(self, budget: Budget) -> None:
        for points, patterns in all_patterns(self.table):
            budget.report(f"{counted(self.count, 'sample')} tried")
            examples = [self._examples[x] for x in points]
            for pattern in patterns:
                budget.tick()
                self.count += 1
                self.sample = list(map(list.__getitem__, examples, pattern))
                kept = self._kept(dict(zip(points, pattern)))
                codes = self.entries.get(kept) or self._reconstruct(kept)
                if tuple(map(codes.__getitem__, points)) != pattern:
                    x = next(x for x, code in zip(points, pattern) if codes[x] != code)
                    raise _Fails(f"from {self._named(kept)}, reconstruct is wrong at {self.table.points[x]}")

    def _kept(self, sample: dict[int, int]) -> Sample:
        returned = self._call("compress", self.scheme.compress, list(self.sample))
        if type(returned) is list and all(id(pair) in self._handed_out for pair in returned):
            kept = {self._handed_out[id(pair)] for pair in returned}
        else:
            pairs = as_examples(returned, "what compress returns")
            kept = {(self._point(name), self._code(self._point(name), label)) for name, label in pairs}
        if not kept <= sample.items():
            raise _Fails(f"compress returned {brief(returned)}, which is not a part of the sample")
        if len(kept) > self.size:
            self.size = len(kept)
            if self.limit is not None and self.size > self.limit:
                raise _Fails(f"compress kept {counted(self.size, 'example')}, more than {self.limit}")
        return tuple(sorted(kept))

    def _reconstruct(self, kept: Sample) -> list[int]:
        """Asked once for each kept set, so that nothing but those examples can reach the reconstruction."""
        labelling = self._call("reconstruct", self.scheme.reconstruct, sorted(self._named(kept)))
        predict = as_function(labelling, self.table.points)
        labels = [self._call("the reconstruction", predict, name) for name in self.table.points]
        self.entries[kept] = [self._code(x, label) for x, label in enumerate(labels)]
        return self.entries[kept]

    def _named(self, kept: Sample) -> Examples:
        return [self._examples[x][code] for x, code in kept]

    def _point(self, name: str) -> int:
        try:
            return self.table.point(name)
        except Rejected as error:
            raise _Fails(f"compress kept an example that is not in the sample: {error}") from None

    def _code(self, x: int, label: Any) -> int:
        """-1 for a label that no concept gives there. A table may show any label in its place."""
        try:
            return self.table.columns[x].code_of.get(label_key(plain_label(label)), -1)
        except Rejected:
            return -1

    def _call(self, what: str, function: Callable[[Any], Any], argument: Any) -> Any:
        try:
            return function(argument)
        except InputError:
            raise
        except Exception as error:
            raise _Fails(f"{what} raised {error!r} on {brief(argument)}") from None
