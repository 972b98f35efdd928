"""Sauer's lemma and its forms for more labels, against every small class and against published numbers."""

from math import comb

import pytest
from brute_force import random_class
from brute_force_census import census
from brute_force_properties import values_of

import tlverify as tv
from tlverify.checker.absence.sauer import by_cubes, by_pseudo_cubes, most_concepts
from tlverify.checker.core.definition import Domain

ZARANKIEWICZ = [1, 3, 6, 9, 12, 16, 21, 24, 29, 34, 39, 45, 52, 56, 61, 67]  # OEIS A001197, less 1


def allowed(rows, names):
    values = values_of(rows, [*names, "points", "labels"])
    limits = (most_concepts({n: (0, values[n])}, values["points"], values["labels"], Domain.TOTAL) for n in names)
    return min(limits)


def test_no_small_class_has_more_concepts_than_its_dimensions_allow():
    for rows in [*census(3, 2), *census(2, 3), *(random_class(seed, 30, 3) for seed in range(40))]:
        assert len(set(map(tuple, rows))) <= allowed(rows, ["N", "DS", "G", "N@2", "DS@2", "L@2", "TD"])


def test_with_two_labels_each_form_is_sauers_bound():
    for points in range(1, 12):
        for dimension in range(points + 1):
            sauer = sum(comb(points, i) for i in range(dimension + 1))
            assert by_cubes(points, 2, dimension) == by_pseudo_cubes(points, 2, dimension, 1) == sauer


def test_on_two_points_it_bounds_the_zarankiewicz_numbers_and_projective_planes_attain_it():
    bounds = [by_cubes(2, labels, 1) for labels in range(1, len(ZARANKIEWICZ) + 1)]
    assert all(known <= bound for known, bound in zip(ZARANKIEWICZ, bounds))
    assert (bounds[6], bounds[12]) == (21, 52)


@pytest.mark.parametrize(("claim", "scope", "most"), [
    ("VC<=2", {"points": 7}, 1 + 7 + 21), ("L<=1", {"points": 5, "labels": 3}, 1 + 5 * 2),
    ("DS@2<=1", {"points": 3, "labels": 3}, 8 + 3 * 4),
])  # fmt: skip
def test_the_lemma_needs_no_search_and_proves_no_more_than_is_true(claim, scope, most):
    """The rows with few labels other than the first (for lists of 2, than the first two) attain each bound."""
    proof = tv.find(f"{claim}, concepts>{most}", **scope).certificate
    assert tv.check(proof) and not proof["claims"][0]["evidence"]["boxes"]
    proof["claims"][0]["none"] = f"{claim}, concepts>={most}"
    assert not tv.check(proof)


@pytest.mark.parametrize(
    ("claim", "labels"), [("N<=1, concepts>=6", 3), ("N@2<=1, concepts>=13", 4), ("TD<=2, concepts>=9", 3)]
)
def test_the_bound_for_pseudo_cubes_is_not_used_for_other_measures(claim, labels):
    found = tv.find(claim, points=2, labels=labels)
    scope = {"concepts": None, "points": 2, "labels": labels, "cyclic": None}
    forged = {"none": claim, "scope": scope, "evidence": {"kind": "boxes", "encoding": 1, "boxes": []}}
    assert found.certified and found.answer == "found"
    assert not tv.check({"format": "tlverify-certificate", "version": 1, "claims": [forged]})


@pytest.mark.parametrize("size", ["points", "labels"])
def test_the_lemma_takes_the_largest_size_that_a_claim_allows(size):
    scope = {"concepts": None, "points": 2, "labels": 2, "cyclic": None}
    forged = {
        "none": f"concepts=4, {size}>=1",
        "scope": scope,
        "evidence": {"kind": "boxes", "encoding": 1, "boxes": []},
    }
    assert not tv.check({"format": "tlverify-certificate", "version": 1, "claims": [forged]})


def test_sauers_lemma_can_be_stated_and_is_confirmed():
    finding = tv.find("VC<=2 => concepts<=1+points+binom(points,2)", refute=True, points=12)
    assert finding.answer == "none" and finding.certified
