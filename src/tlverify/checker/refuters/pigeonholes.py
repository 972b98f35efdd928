"""Lower bounds from having more to tell apart than ways to do so, which LRAT proves only at great length.

encodings/teaching.md and encodings/compress.md have the proofs.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import Any

from ..core.base import Runner, Tick, array, bitset, fields, require, ticking
from ..core.definition import Definition
from ..core.table import Table
from ..walks.hitting import BitRows
from .teaching import read_subclass


def is_dense(rows: BitRows, concepts: Sequence[int], size: int, tick: Tick) -> bool:
    """Of concepts that differ at one point alone, all but one must have it. Does that take more than `size` each?"""
    needed = sum(len(concepts) - rows.count_patterns(concepts, ~(1 << x)) for x in ticking(rows.points, tick))
    return needed > size * len(concepts)


def is_crowded(rows: BitRows, concepts: Sequence[int], size: int, tick: Tick) -> bool:
    """Whether these concepts outnumber their samples of this size."""
    samples = 0
    for points in ticking(combinations(rows.points, min(size, len(rows.points))), tick):
        samples += rows.count_patterns(concepts, sum(1 << x for x in points))
        if samples >= len(concepts):
            return False
    return True


def outnumber_subsets(patterns: int, points: int, size: int) -> bool:
    """Whether the patterns are more than the ways to keep at most `size` of so many points."""
    return patterns > sum(comb(points, count) for count in range(min(size, points, patterns.bit_length()) + 1))


def by_subclass(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    concepts = read_subclass(table, fields(evidence, "the evidence", ["kind", "concepts"])["concepts"])
    require(bound > 0, "a bound of 0 needs no refutation")
    holds = SUBCLASS_COUNTS[evidence["kind"]]
    rows = BitRows(table, measure.points(table), runner.tick)
    require(holds(rows, concepts, bound - 1, runner.tick), "the count on that subclass does not give this bound")


SUBCLASS_COUNTS = {"dense-subclass": is_dense, "crowded-subclass": is_crowded}


def by_crowded_points(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    names = array(fields(evidence, "the evidence", ["kind", "points"])["points"], "points")
    require(bound > 0, "a bound of 0 needs no refutation")
    points = sorted({table.point(name) for name in names})
    patterns = BitRows(table, points, runner.tick).count_patterns(range(table.size), bitset(points, len(table.columns)))
    require(outnumber_subsets(patterns, len(points), bound - 1), "the count on those points does not give this bound")
