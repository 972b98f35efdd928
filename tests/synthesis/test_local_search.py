"""The random groups, and the walks among their orbits."""

from itertools import product
from random import Random

import pytest
from brute_force_properties import values_of

from tlverify.checker.absence.scope import Scope
from tlverify.checker.absence.subclaims import Subclaim
from tlverify.runtime.budget import Budget
from tlverify.synthesis.groups import LARGEST_ORDER, orbits_of, random_symmetries
from tlverify.synthesis.local_search import LocalSearch


@pytest.mark.parametrize(("points", "labels"), [(1, 1), (1, 5), (2, 7), (3, 3), (6, 2)])
def test_each_symmetry_permutes_points_and_labels_and_the_orbits_are_small(points, labels):
    sizes = set()
    for seed in range(25):
        symmetries = random_symmetries(points, labels, Random(seed))
        for symmetry in symmetries:
            assert sorted(x for x, _ in symmetry) == list(range(points))
            assert all(sorted(images) == list(range(labels)) for _, images in symmetry)
        orbits = orbits_of(points, labels, symmetries)
        assert sorted(row for orbit in orbits for row in orbit) == list(product(range(labels), repeat=points))
        sizes.add(max(map(len, orbits)))
    assert max(sizes) <= LARGEST_ORDER and (len(sizes) > 2 or labels == 1)


def searched(lower, upper, points, labels, rounds):
    sizes = {"points": points}
    search = LocalSearch(Subclaim(lower | sizes, upper | sizes, Scope(labels=labels)), seed=0)
    while search.rounds_done < rounds and not search.finished:
        search.advance(Budget())
    assert not search.refuted
    return search.rows


@pytest.mark.parametrize(("lower", "upper", "points", "labels"), [
    ({"RTD": 3}, {"VC": 2}, 5, 2),  # as Warmuth's class has
    ({"concepts": 21}, {"N": 1}, 2, 7),  # the Fano plane
    ({"DS": 2}, {"N": 1, "concepts": 6}, 2, 3),  # the hexagon
    ({"VC": 2}, {"ample": 0, "TD": 2}, 3, 2),
])  # fmt: skip
def test_it_finds_known_classes_with_no_solver(lower, upper, points, labels):
    values = values_of(searched(lower, upper, points, labels, rounds=5), [*lower, *upper])
    assert all(values[name] >= bound for name, bound in lower.items())
    assert all(values[name] <= bound for name, bound in upper.items())


def test_it_finds_nothing_where_there_is_nothing():
    assert searched({"concepts": 10}, {"N": 1}, 2, 4, rounds=3) is None
