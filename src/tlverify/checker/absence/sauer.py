"""Sauer's lemma, and its forms for more labels: small dimensions leave room for few concepts.

The proofs are in encodings/find.md, Lemma 12.
"""

from __future__ import annotations

import math
from functools import lru_cache
from math import comb

from ..arithmetic import Region
from ..core.definition import Domain
from ..measures.relations import at_most
from .scope import MOST_POINTS_COUNTED


def most_concepts(region: Region, points: float, labels: float, classes: Domain) -> float:
    """For a total class with at most so many points and labels a point, whose dimensions lie in the region."""
    if points > MOST_POINTS_COUNTED or labels == math.inf:
        return math.inf
    limits = [int(labels) ** int(points)]
    for name, (_, high) in region.items():
        lists = int(name.partition("@")[2] or 1)
        if high >= points or lists >= labels:
            continue
        if at_most(f"DS@{lists}" if lists > 1 else "DS", name, classes):
            limits.append(by_pseudo_cubes(int(points), int(labels), int(high), lists))
        if at_most("N", name, classes):
            limits.append(by_cubes(int(points), int(labels), int(high)))
    return int(min(limits))


@lru_cache(maxsize=4096)
def by_pseudo_cubes(points: int, labels: int, dimension: int, lists: int) -> int:
    """If DS@k is at most `dimension`, for k = `lists`. With two labels this is Sauer's bound."""
    terms = (comb(points, i) * (labels - lists) ** i * lists ** (points - i) for i in range(dimension + 1))
    return int(sum(terms))


@lru_cache(maxsize=2**14)
def by_cubes(points: int, labels: int, dimension: int) -> int:
    """If N is at most `dimension`.

    Group the concepts by their pattern on all the points but the last. The patterns are few, and so are the pairs of
    concepts that share one. Under both limits, the most concepts fit when the groups are as even as they can be.
    """
    if dimension == 0 or points == 0:
        return 1
    groups = by_cubes(points - 1, labels, dimension)
    pairs = comb(labels, 2) * by_cubes(points - 1, labels, dimension - 1)
    size = min(labels, (1 + math.isqrt(1 + 8 * (pairs // groups))) // 2)  # the largest that all groups can have
    larger = 0 if size == labels else (pairs - groups * comb(size, 2)) // size  # one more concept adds `size` pairs
    return groups * size + larger
