"""Finds a compression scheme of one size, or samples that rule one out, by CEGAR over the samples."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice

from ..checker.encodings.compression import SchemeFormula
from ..checker.witnesses.schemes import HIDDEN, EntryFit, Sample, agreeing, errors, sample_classes
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import TooLarge
from ..solvers.incremental import IncrementalSolver
from ..tables import Table, bitset, members

FAILURES_A_CONCEPT = 8
MAX_KEPT_SETS = 3_000_000

Entries = dict[Sample, list[int]]  # from what is kept to one code a point


class SchemeAttempt:
    """Each step solves for the samples met so far, and then adds some on which that scheme fails."""

    def __init__(self, table: Table, size: int, labelled: bool, engine: str, share: Budget) -> None:
        self.encoder = SchemeFormula(size, share.whole().tick, labelled)
        self.draft = _Draft(table, self.encoder, share.tick)
        self.draft.tick = share.whole().tick  # from here on a share ends only between steps, so the work can go on
        self.samples: list[Sample] = []
        self._solver, self._unsolved, self._refuted = IncrementalSolver(engine, self.encoder.formula), False, False

    def scheme(self, share: Budget) -> Entries | None:
        """None if there is none even for `samples`. After OutOfTime, another call goes on."""
        while not self._refuted:
            if not self._unsolved:
                failures = self.draft.failures(share.tick)
                if not failures:
                    return self.draft.used_entries()
                self.samples += failures
                self.encoder.require(failures)
                self._unsolved = True
            model = self._solver.model(share)
            if model is not None:
                self.draft.follow(self.samples, model)
            self._unsolved, self._refuted = False, model is None
        return None


class _Draft:
    """A full table: the solver's labels where a sample relies on them, and a plurality vote elsewhere."""

    def __init__(self, table: Table, encoder: SchemeFormula, tick: Tick) -> None:
        self.table, self.encoder, self.tick, self.width = table, encoder, tick, len(table.columns)
        size = encoder.size
        if sum(math.comb(self.width, count) for count in range(size + 1)) * table.size > MAX_KEPT_SETS:
            raise TooLarge(f"a table of size {size} is beyond the limit of {MAX_KEPT_SETS:,} kept sets")
        self.rows = list(ticking(zip(*(column.codes for column in ticking(table.columns, tick))), tick)) or [()]
        halving_will_do = size >= min(self.width, table.size.bit_length() - 1)
        guess = self._vote if encoder.labelled and not halving_will_do else self._vote_in_order
        self.entries: Entries = {}
        self.keys: list[dict[int, Sample]] = []  # for each concept, what may be kept of it
        for row in self.rows:
            self.keys.append({})
            for kept in ticking(encoder.choices(tuple(enumerate(row))), tick):
                self.keys[-1][bitset((x for x, _ in kept), self.width)] = kept
                if kept not in self.entries:
                    self.entries[kept] = guess(kept)
        self._errors: dict[Sample, dict[int, int]] = {kept: {} for kept in self.entries}
        self._used: dict[int, set[Sample]] = {}  # for each concept whose samples are all reconstructed, by what
        self._failing: dict[int, list[Sample]] = {}  # for each other concept that has been looked at

    def _vote(self, kept: Sample) -> list[int]:
        voters = agreeing(self.table, kept)
        splits = (column.split(voters) for column in ticking(self.table.columns, self.tick))
        return [max(parts, key=lambda code: parts[code].bit_count()) for parts in splits]

    def _vote_in_order(self, kept: Sample) -> list[int]:
        """The scheme of the counting bound, in which a point is kept if its label loses the vote."""
        voters, given, codes = self.table.everyone, dict(kept), []
        for x, column in enumerate(ticking(self.table.columns, self.tick)):
            parts = column.split(voters)
            ranked = sorted(parts, key=lambda code: parts[code].bit_count())
            codes.append(ranked[-1] if x not in given else ranked[0] if given[x] == HIDDEN else given[x])
            if x in given:
                voters = parts[codes[-1]]
        return codes

    def follow(self, samples: list[Sample], model: set[int]) -> None:
        variables, changed = self.encoder.formula.variables, set()
        for sample in ticking(samples, self.tick):
            kept = next(kept for kept in self.encoder.choices(sample) if variables["keeps", sample, kept] in model)
            for x, code in sample:
                if self.entries[kept][x] != code:
                    self.entries[kept][x], self._errors[kept] = code, {}
                    changed.add(kept)
        self._used, self._failing = {c: used for c, used in self._used.items() if used.isdisjoint(changed)}, {}

    def failures(self, between_concepts: Tick) -> list[Sample]:
        for c in ticking(range(self.table.size), between_concepts):
            if c not in self._used and c not in self._failing:
                self._failing[c] = list(islice(self._failures_of(c), FAILURES_A_CONCEPT))
        return list(dict.fromkeys(sample for samples in self._failing.values() for sample in samples))

    def _failures_of(self, c: int) -> Iterator[Sample]:
        options: list[EntryFit] = []
        for points, kept in ticking(self.keys[c].items(), self.tick):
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
