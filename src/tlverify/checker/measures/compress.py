"""The smallest size of a compression scheme, with labels or without. encodings/compress.md proves what is used here."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import Any

from ..core.base import OnDemand, Runner, Tick, array, fields, require, ticking
from ..core.column import renumber
from ..core.definition import Definition, Domain, Reduction, by_counting
from ..core.table import Table
from ..witnesses.schemes import scheme_size


def by_crowded_points(measure: CompressionSize, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """The count of what can be kept, on some of the points."""
    names = array(fields(evidence, "the evidence", ["kind", "points"])["points"], "points")
    points = sorted({table.point(name) for name in names})
    pattern_of: Sequence[int] = bytes(table.size)  # each concept's pattern so far, as a number
    for x in ticking(points, runner.tick):
        pattern_of = renumber(list(zip(pattern_of, table.columns[x].codes)))
    counted = measure.fewest_kept(table, points, max(pattern_of) + 1)
    require(counted >= bound, "the count on those points does not give this bound")


class CompressionSize(Definition):
    """The least k such that some map from at most k labelled points to labellings reconstructs every sample.

    A sample is a set of labelled points that some concept agrees with, and the k are taken from it.
    """

    name = "compress"
    domain = Domain.TOTAL
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_NAMES, Reduction.WEIGHTS})
    witness_proves = "<="
    witness_kinds = ("scheme", "counting")
    refuters = OnDemand(
        {"counting": by_counting, "crowded-points": by_crowded_points, "lrat": "encodings.compression.by_lrat"}
    )
    encoding_version = 1
    grows_with_concepts = True
    labelled = True

    def fewest_kept(self, table: Table, points: Sequence[int], patterns: int) -> int:
        """A lower bound, if the class has so many patterns on these distinct points. No two can keep the same."""
        ways = [len(table.columns[x].labels) if self.labelled else 1 for x in points]  # to keep each point
        size, kept_sets = 0, 1
        of_size = [1] * len(ways)  # entry i counts the ways to keep exactly `size` of the first i points
        while kept_sets < patterns and size < len(ways):
            of_size = [0, *accumulate(map(mul, ways, of_size))]
            size, kept_sets = size + 1, kept_sets + of_size[-1]
        return size

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        """The concepts differ on the essential points. The mistakes of the halving learner are a scheme."""
        least = self.fewest_kept(table, table.essential, table.size)
        return least, min(len(table.columns), table.size.bit_length() - 1)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        if witness["kind"] != "counting":
            return scheme_size(table, witness, tick, self.labelled)
        fields(witness, "the evidence", ["kind"])
        return self.counting_bounds(table)[1]


class UnlabeledCompressionSize(CompressionSize):
    """The same, where the map sees the kept points without their labels.

    A point with three labels has three samples and only two subsets, so there is then no such map of any size.
    """

    name = "unlabeled"
    domain = Domain.BINARY
    labelled = False
    witness_kinds = ("unlabeled-scheme", "counting")
    refuters = OnDemand(
        {
            "counting": by_counting,
            "crowded-points": by_crowded_points,
            "lrat": "encodings.compression.by_lrat_without_labels",
        }
    )
