"""The smallest size of a compression scheme, with labels or without. encodings/compress.md proves what is used here."""

from __future__ import annotations

from typing import Any

from ..core.base import OnDemand, Tick, fields
from ..core.definition import Definition, Domain, Reduction, by_counting
from ..core.table import Table
from ..witnesses.schemes import scheme_size


class CompressionSize(Definition):
    """The least k such that some map from at most k labelled points to labellings reconstructs every sample.

    A sample is a set of labelled points that some concept agrees with, and the k are taken from it.
    """

    name = "compress"
    domain = Domain.TOTAL
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_NAMES, Reduction.WEIGHTS})
    witness_proves = "<="
    witness_kinds = ("scheme", "counting")
    refuters = OnDemand(counting=by_counting, lrat="encodings.compression.by_lrat")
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
    domain = Domain.BINARY
    witness_kinds = ("unlabeled-scheme", "counting")
    refuters = OnDemand(
        {
            "counting": by_counting,
            "crowded-points": "refuters.teaching.by_crowded_points",
            "lrat": "encodings.compression.by_lrat_without_labels",
        }
    )
