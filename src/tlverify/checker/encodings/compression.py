"""Compression schemes as formulas. Saved refutations depend on every clause and its position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from ..core.base import Tick, array
from ..core.definition import Definition
from ..core.formula import Formula
from ..core.table import Table
from ..refuters.lrat import ByLrat
from ..witnesses.schemes import HIDDEN, Sample, read_sample


class SchemeFormula:
    """Satisfiable exactly when some scheme of this size is right on every sample given so far."""

    def __init__(self, size: int, tick: Tick, labelled: bool = True) -> None:
        self.size, self.formula, self.labelled = size, Formula(tick), labelled
        self._samples: set[Sample] = set()
        self._taken: dict[tuple[Sample, int], int] = {}  # implied by each label so far for this entry and point

    def require(self, samples: Iterable[Sample]) -> Formula:
        for sample in samples:
            kept_whole = self.labelled and len(sample) <= self.size
            if not kept_whole and sample not in self._samples:
                self._samples.add(sample)
                self.formula.add(*[self._keeps(sample, kept) for kept in self.choices(sample)])
        return self.formula

    def choices(self, sample: Sample) -> Iterator[Sample]:
        """What may be kept of the sample, as the reconstruction sees it."""
        seen = sample if self.labelled else tuple((x, HIDDEN) for x, _ in sample)
        return (kept for count in range(min(self.size, len(seen)) + 1) for kept in combinations(seen, count))

    def _keeps(self, sample: Sample, kept: Sample) -> int:
        keeps = self.formula.new("keeps", sample, kept)
        for example in sample:
            if example not in kept:
                self.formula.add(-keeps, self._says(kept, *example))
        return keeps

    def _says(self, kept: Sample, x: int, code: int) -> int:
        formula = self.formula
        if ("says", kept, x, code) not in formula.variables:
            says = taken = formula.new("says", kept, x, code)
            if earlier := self._taken.get((kept, x)):
                taken = formula.new("taken", kept, x, code)
                formula.add(-earlier, -says)
                formula.add(-earlier, taken)
                formula.add(-says, taken)
            self._taken[kept, x] = taken
        return formula.variables["says", kept, x, code]


class ByLratOnSamples(ByLrat):
    """A scheme is right on every sample, so it is enough to refute one that is right on those listed."""

    further_keys = ("samples",)

    def __init__(self, labelled: bool) -> None:
        self.labelled = labelled

    def formula(self, measure: Definition, table: Table, size: int, evidence: Any, tick: Tick) -> Formula:
        samples = (read_sample(table, sample) for sample in array(evidence["samples"], "samples"))
        return SchemeFormula(size, tick, self.labelled).require(samples)


by_lrat = ByLratOnSamples(labelled=True)
by_lrat_without_labels = ByLratOnSamples(labelled=False)
