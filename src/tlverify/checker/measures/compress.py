"""The smallest size of a sample compression scheme. encodings/compress.md proves what is used here."""

from __future__ import annotations

from typing import Any

from ..core.base import Tick, array, fields
from ..core.definition import Definition, Domain, Reduction
from ..core.formula import Formula
from ..core.table import Table
from ..encodings.compression import SchemeFormula
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..witnesses.schemes import read_sample, scheme_size


class ByLratOnSamples(ByLrat):
    """A scheme is right on every sample, so it is enough to refute one that is right on those listed."""

    further_keys = ("samples",)

    def formula(self, measure: Definition, table: Table, size: int, evidence: Any, tick: Tick) -> Formula:
        samples = (read_sample(table, sample) for sample in array(evidence["samples"], "samples"))
        return SchemeFormula(size, tick).require(samples)


class CompressionSize(Definition):
    """The least k such that some map from at most k labelled points to labellings reconstructs every sample.

    A sample is a set of labelled points that some concept agrees with, and the k are taken from it.
    """

    name = "compress"
    spellings = ("compress",)
    domain = Domain.TOTAL
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_NAMES, Reduction.WEIGHTS})
    witness_proves = "<="
    witness_kinds = ("scheme", "counting")
    refuters = {"counting": by_counting, "lrat": ByLratOnSamples()}
    encoding_version = 1

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        """With nothing kept there is one labelling. The mistakes of the halving learner are a scheme."""
        least = 1 if table.size > 1 else 0
        return least, min(len(table.columns), table.size.bit_length() - 1)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        if witness["kind"] == "scheme":
            return scheme_size(table, witness, tick)
        fields(witness, "the evidence", ["kind"])
        return self.counting_bounds(table)[1]
