"""The sizes and properties of a class by their definitions, and every measure of a small class at once."""

from functools import cache
from itertools import combinations
from math import comb

import brute_force
import brute_force_further as further
import brute_force_teaching as teaching


def shattered_sets(rows):
    points = range(len(rows[0]))
    subsets = (subset for size in range(len(points) + 1) for subset in combinations(points, size))
    return [subset for subset in subsets if len(brute_force.patterns(rows, subset)) == 2 ** len(subset)]


def concepts(rows):
    return len(set(map(tuple, rows)))


def maximum(rows):
    return int(concepts(rows) == sum(comb(len(rows[0]), i) for i in range(brute_force.vc(rows) + 1)))


def ample(rows):
    return int(len(shattered_sets(rows)) == concepts(rows))


def intersection_closed(rows):
    members = set(map(tuple, rows))
    return int(all(tuple(map(min, a, b)) in members for a in members for b in members))


DEFINITIONS = {
    **brute_force.DEFINITIONS,
    **teaching.DEFINITIONS,
    **{f"{name}@2": lambda rows, define=define: define(rows, 2) for name, define in further.WITH_LISTS.items()},
    "STAR": further.star, "ELUDER": further.eluder, "TH": further.threshold, "DVC": further.dual_vc,
    "concepts": concepts, "points": lambda rows: len(rows[0]),
    "labels": lambda rows: max(len(set(column)) for column in zip(*rows)),
    "maximum": maximum, "ample": ample, "intersection_closed": intersection_closed,
}  # fmt: skip


@cache
def _value(name, rows):
    return DEFINITIONS[name](list(map(list, rows)))


def values_of(rows, names):
    return {name: _value(name, tuple(map(tuple, rows))) for name in names}
