"""The smallest compression size, by SAT on a growing set of samples."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any

from ..checker.encodings.compression import SchemeFormula
from ..checker.measures.compress import CompressionSize
from ..checker.witnesses.schemes import EntryFit, Sample, agreeing, errors, sample_classes
from ..measures.compress import examples_of
from ..model.concept_class import ClassLike
from ..model.loading import as_class
from ..proving.ledger import Bound, Ledger
from ..runtime.budget import Budget, Progress, Tick, budget_for, ticking
from ..runtime.errors import Bug, Interrupted, OutOfTime, Stopped, TooLarge
from ..solvers import sat
from ..solvers.cadical import Cadical
from ..tables import Table, bitset, members
from .results import CompressionResult, fields_of

COMPRESS = CompressionSize()
FIRST_SECONDS = 1.0
QUICK_CALLS = 50
QUICK_CONFLICTS = 2000
FAILURES_A_CONCEPT = 8
MAX_KEPT_SETS = 3_000_000

Entries = dict[Sample, list[int]]  # from the examples kept to one code a point


def compress(
    concept_class: ClassLike, *, time_limit: float | None = None, certify: bool = True, progress: Progress | None = None
) -> CompressionResult:
    """The smallest size of a sample compression scheme without order or side information."""
    source, started = as_class(concept_class), time.monotonic()

    def reached(stopped: str | None) -> CompressionResult:
        return CompressionResult(**fields_of(ledger, COMPRESS, started, stopped), witness=_best_table(ledger))

    with budget_for(time_limit, progress=progress) as budget:
        ledger = Ledger(source, certify)
        try:
            _climb(ledger, budget)
        except (Stopped, TooLarge) as error:
            return reached(str(error))
        except KeyboardInterrupt:
            raise Interrupted(reached("interrupted")) from None
    return reached(None)


def _best_table(ledger: Ledger) -> dict[str, Any] | None:
    evidence = ledger.certified(COMPRESS, "<=").evidence
    return evidence if evidence and evidence["kind"] == "scheme" else None


def _climb(ledger: Ledger, budget: Budget) -> None:
    """Tries every open size in turn with a growing share of time, so that one hard size does not hide the others.

    It goes on until it has a table, even where counting gives the size.
    """
    table, seconds, attempts = ledger.table, FIRST_SECONDS, dict[int, _Attempt]()
    while not (_best_table(ledger) and ledger.is_settled(COMPRESS)):
        upper = ledger.certified(COMPRESS, "<=").value
        largest = upper - 1 if _best_table(ledger) else upper
        for size in range(ledger.best(COMPRESS, ">=").value, largest + 1):
            lower = ledger.best(COMPRESS, ">=").value
            budget.report(f"compress {lower}..{upper}: trying {size}")
            share = budget if size == lower == largest else budget.within(seconds / 3 ** (size - lower))
            try:
                if size not in attempts:
                    attempts[size] = _Attempt(table, size, share, budget)
                entries = attempts[size].scheme(share)
            except OutOfTime:
                budget.tick()
                continue
            except TooLarge:
                if size == lower:
                    raise
                attempts.pop(size, None)
                break
            samples = attempts.pop(size).samples
            if entries is not None:
                ledger.admit(Bound(COMPRESS, "<=", size, table_evidence(table, entries)), budget)
                break
            if size == upper:
                raise Bug(f"the solver found no scheme of size {size}, though one exists")
            refuted = ledger.enter(Bound(COMPRESS, ">=", size + 1))
            if ledger.certify:
                refuted.evidence = _refutation(table, size, samples, budget)
                ledger.check(refuted, budget)
        seconds *= 3


class _Attempt:
    """Solves for the samples met so far, adds some on which that scheme fails, and so on."""

    def __init__(self, table: Table, size: int, share: Budget, budget: Budget) -> None:
        self.draft, self.encoder = _Draft(table, size, share.tick), SchemeFormula(size, budget.tick)
        self.draft.tick = budget.tick  # from here on a share ends only between steps, so that the work can go on
        self.samples: list[Sample] = []
        self._solver, self._unsolved = Cadical(), False

    def scheme(self, share: Budget) -> Entries | None:
        """None if there is none even for `samples`. After OutOfTime, another call goes on."""
        while True:
            if not self._unsolved:
                failures, loaded = self.draft.failures(), len(self.encoder.formula.clauses)
                if not failures:
                    return self.draft.used_entries()
                self.samples += failures
                self._solver.add(self.encoder.require(failures).clauses[loaded:])
                self._unsolved = True
            model = self._model(share)
            if model is None:
                return None
            self.draft.follow(self.encoder, self.samples, model)
            self._unsolved = False

    def _model(self, share: Budget) -> set[int] | None:
        for _ in range(QUICK_CALLS):
            share.tick()
            satisfiable = self._solver.solve(QUICK_CONFLICTS)
            if satisfiable is not None:
                return set(self._solver.model()) if satisfiable else None
        return sat.solve(self.encoder.formula.clauses, share, prove=False).model


class _Draft:
    """A full table: the solver's labels where a sample relies on them, and a plurality vote elsewhere."""

    def __init__(self, table: Table, size: int, tick: Tick) -> None:
        self.table, self.size, self.tick, self.width = table, size, tick, len(table.columns)
        if sum(math.comb(self.width, count) for count in range(size + 1)) * table.size > MAX_KEPT_SETS:
            raise TooLarge(f"a table of size {size} is beyond the limit of {MAX_KEPT_SETS:,} kept sets")
        self.rows = list(ticking(zip(*(column.codes for column in ticking(table.columns, tick))), tick)) or [()]
        self.entries: Entries = {}
        self.keys: list[dict[int, Sample]] = []  # for each concept, its samples of at most `size` points
        for row in self.rows:
            self.keys.append({})
            for kept in (k for count in range(size + 1) for k in combinations(enumerate(row), count)):
                tick()
                self.keys[-1][bitset((x for x, _ in kept), self.width)] = kept
                if kept not in self.entries:
                    self.entries[kept] = self._vote(kept)
        self._errors: dict[Sample, dict[int, int]] = {kept: {} for kept in self.entries}
        self._used: dict[int, set[Sample]] = {}  # for each concept whose samples are all reconstructed, by what

    def _vote(self, kept: Sample) -> list[int]:
        voters = agreeing(self.table, kept)
        splits = (column.split(voters) for column in ticking(self.table.columns, self.tick))
        return [max(parts, key=lambda code: parts[code].bit_count()) for parts in splits]

    def follow(self, encoder: SchemeFormula, samples: list[Sample], model: set[int]) -> None:
        variables, changed = encoder.formula.variables, set()
        for sample in samples:
            self.tick()
            subsets = (kept for count in range(self.size + 1) for kept in combinations(sample, count))
            kept = next(kept for kept in subsets if variables["keeps", sample, kept] in model)
            for x, code in sample:
                if self.entries[kept][x] != code:
                    self.entries[kept][x], self._errors[kept] = code, {}
                    changed.add(kept)
        self._used = {c: used for c, used in self._used.items() if used.isdisjoint(changed)}

    def failures(self) -> list[Sample]:
        found: dict[Sample, None] = {}
        for c in range(self.table.size):
            if c not in self._used:
                found.update(dict.fromkeys(islice(self._failures_of(c), FAILURES_A_CONCEPT)))
        return list(found)

    def _failures_of(self, c: int) -> Iterator[Sample]:
        options: list[EntryFit] = []
        for points, kept in self.keys[c].items():
            if c not in self._errors[kept]:
                self._errors[kept][c] = errors(self.table, c, self.entries[kept])
            options.append((points, self._errors[kept][c]))
        used, sound = set(), True
        for points, option in sample_classes(options, self.width, self.tick):
            if option is None:
                sound = False
                yield tuple((x, self.rows[c][x]) for x in members(points))
            else:
                used.add(self.keys[c][option[0]])
        if sound:
            self._used[c] = used

    def used_entries(self) -> Entries:
        return {kept: self.entries[kept] for kept in set().union(*self._used.values())}


def _refutation(table: Table, size: int, samples: list[Sample], budget: Budget) -> dict[str, Any]:
    cases = sat.solve(SchemeFormula(size, budget.tick).require(samples).cnf(), budget).refutation
    listed = [examples_of(table, sample) for sample in samples]
    return {"kind": "lrat", "encoding": COMPRESS.encoding_version, "samples": listed, "cases": cases}


def table_evidence(table: Table, entries: Entries) -> dict[str, Any]:
    rows = [
        {"kept": examples_of(table, kept), "labels": [c.labels[code] for c, code in zip(table.columns, entries[kept])]}
        for kept in sorted(entries, key=lambda kept: (len(kept), kept))
    ]
    return {"kind": "scheme", "table": rows}
