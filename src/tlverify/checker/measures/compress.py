"""The smallest size of a compression scheme, with labels or without. encodings/compress.md proves what is used here."""

from __future__ import annotations

from typing import Any, ClassVar

from ..core.base import Tick, array, fields
from ..core.definition import Definition, Domain, Reduction
from ..core.formula import Formula
from ..core.table import Table
from ..encodings.compression import SchemeFormula
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.pigeonholes import by_crowded_points
from ..witnesses.schemes import read_sample, scheme_size


class ByLratOnSamples(ByLrat):
    """A scheme is right on every sample, so it is enough to refute one that is right on those listed."""

    further_keys = ("samples",)

    def __init__(self, labelled: bool) -> None:
        self.labelled = labelled

    def formula(self, measure: Definition, table: Table, size: int, evidence: Any, tick: Tick) -> Formula:
        samples = (read_sample(table, sample) for sample in array(evidence["samples"], "samples"))
        return SchemeFormula(size, tick, self.labelled).require(samples)


class CompressionSize(Definition):
    """The least k such that some map from at most k labelled points to labellings reconstructs every sample.

    A sample is a set of labelled points that some concept agrees with, and the k are taken from it.
    """

    name = "compress"
    spellings: ClassVar[tuple[str, ...]] = ("compress", "compression")
    domain = Domain.TOTAL
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_NAMES, Reduction.WEIGHTS})
    witness_proves = "<="
    witness_kinds = ("scheme", "counting")
    refuters = {"counting": by_counting, "lrat": ByLratOnSamples(labelled=True)}
    encoding_version = 1
    grows_with_concepts = True

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        """With nothing kept there is one labelling. The mistakes of the halving learner are a scheme."""
        least = 1 if table.size > 1 else 0
        return least, min(len(table.columns), table.size.bit_length() - 1)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        if witness["kind"] != "counting":
            return scheme_size(table, witness, tick, labelled=witness["kind"] == "scheme")
        fields(witness, "the evidence", ["kind"])
        return self.counting_bounds(table)[1]


class UnlabeledCompressionSize(CompressionSize):
    """The same, where the map sees the kept points without their labels.

    A point with three labels has three samples and only two subsets, so there is then no such map of any size.
    """

    name = "unlabeled"
    spellings = ("unlabeled", "unlabelled", "unlabeled compression", "unlabelled compression")
    domain = Domain.BINARY
    witness_kinds = ("unlabeled-scheme", "counting")
    refuters = {"counting": by_counting, "crowded-points": by_crowded_points, "lrat": ByLratOnSamples(labelled=False)}
