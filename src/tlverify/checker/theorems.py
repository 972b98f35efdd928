"""The dimensions, and every theorem that bounds one without a search. Each is proved in docs/trust.md."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from math import comb
from typing import NamedTuple

from .core.table import Table

DIMENSIONS = ("VC", "N", "DS", "G", "D", "B", "L", "SG", "NT")

# (a, b) says that a <= b.
ORDER = (("N", "DS"), ("DS", "D"), ("D", "B"), ("B", "L"), ("L", "SG"), ("DS", "G"), ("G", "SG"), ("DS", "NT"))
BINARY_ORDER = (("VC", "N"), ("G", "VC"), ("D", "VC"), ("SG", "L"))


class Measure(NamedTuple):
    """A dimension, perhaps with its tree limited in depth (B) or to a subsequence of some points (B and D)."""

    dimension: str
    depth: int | None = None
    sequence: tuple[int, ...] | None = None

    @property
    def name(self) -> str:
        return self.dimension + ("_T" if self.depth is not None else "_seq" if self.sequence is not None else "")


@cache
def at_most(small: str, large: str, binary: bool) -> bool:
    """Whether small <= large holds for every class, or for every class with at most two labels a point."""
    above = {small}
    for _ in DIMENSIONS:
        above |= {b for a, b in ORDER + (BINARY_ORDER if binary else ()) if a in above}
    return large in above


def implied_upper(target: str, source: str, bound: int, binary: bool, depth: int | None = None) -> int | None:
    """What source <= bound says about target, or with `depth` about B_T."""
    if depth is not None and at_most("D", source, binary) and bound < 64:
        # Each mistake of the shattering learner halves the shattered subsequences, none of which is longer than D.
        shattering = sum(comb(depth, size) for size in range(bound + 1)).bit_length() - 1
        return min(shattering, bound) if at_most(target, source, binary) else shattering
    if at_most(target, source, binary):
        return bound
    if target == "NT" and at_most("B", source, binary) and bound < 64:
        return (2 << bound) - 2  # floor(log(NT + 1)) <= B
    return None


def consistent(values: Mapping[str, int], binary: bool) -> bool:
    """False only if no class has these dimensions."""
    for source, value in values.items():
        for target, other in values.items():
            bound = implied_upper(target, source, value, binary)
            if bound is not None and other > bound:
                return False
    return True


def counting_bound(table: Table, measure: Measure) -> int:
    points = len(table.essential)
    if measure.dimension == "NT":
        return min(points, table.size - 1)
    if measure.depth is not None:
        points = min(points, measure.depth)
    if measure.sequence is not None:
        points = min(points, len(set(measure.sequence)))
    return min(points, table.size.bit_length() - 1)
