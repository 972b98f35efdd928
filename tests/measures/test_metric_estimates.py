"""Distributions, transformations and estimates against their definitions."""

import math
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import tlverify as tv
from tlverify.estimates.distributions import concentrated, smooth_distribution
from tlverify.estimates.means import mean_interval, student_quantile
from tlverify.model.arguments import exact_fraction


def test_smooth_distributions():
    made = tv.ConceptClass([[0, 0, 0, 0]], list("abcd"), weights=[1, 1, 2, 0])
    assert smooth_distribution(made, {"a": 0.5, "c": "1/2"}, 0.5) == [Fraction(1, 2), 0, Fraction(1, 2), 0]
    assert concentrated(made, "1/3", [3, 1]) == [Fraction(1, 4), Fraction(3, 4), 0, 0]
    for nu, message in (([51, 49, 0, 0], "'a' mass 51/100"), ({"d": 1}, "'d'"), ([1], "4 points"), ({"e": 1}, "'e'")):
        with pytest.raises(tv.InputError, match=message):
            smooth_distribution(made, nu, 0.5)
    with pytest.raises(tv.InputError, match="sigma"):
        concentrated(made, 0)
    assert exact_fraction(np.float32(0.1), "eps") == Fraction(1, 10)


def test_students_interval():
    assert [round(student_quantile(freedom), 3) for freedom in (1, 2, 5, 30)] == [12.706, 4.303, 2.571, 2.042]
    assert mean_interval([1, 3]) == pytest.approx((2, 2 - 12.706, 2 + 12.706), abs=1e-3)


@pytest.mark.parametrize("seed", range(8))
def test_transformations_move_dimensions_as_they_must(seed):
    made, a, b = tv.families.uniform(9, 4, 3, seed), tv.families.uniform(5, 3, 2, seed), tv.families.thresholds(3)
    loss = tv.loss_class(made)
    assert tv.dimension(loss, "VC").value == tv.dimension(made, "G").value
    assert tv.dimension(loss, "L").value == tv.dimension(made, "SG").value
    assert tv.dimension(tv.product_class(a, b), "VC").value == tv.dimension(a, "VC").value + 1
    differences = {tuple(int(p != q) for p, q in zip(f, g)) for f in made.rows for g in made.rows}
    assert set(map(tuple, tv.disagreement_class(made).rows)) == differences


def test_transformations_keep_names_and_weights():
    made = tv.ConceptClass({"f": [1, "u"], "g": [2, "u"], "h": [1, "v"]}, list("ab"), weights=[1, 3])
    loss = tv.loss_class(made)
    assert (loss.points, loss.rows[1]) == (["a=1", "a=2", "b=u", "b=v"], [1, 0, 0, 1])
    part = tv.restrict(made, ["b"], ["h", "f"])
    assert (part.rows, part.concept_names, part.weights) == ([["v"], ["u"]], ["h", "f"], [3])
    dual = tv.dual_class(made)
    assert (dual.rows, dual.points, dual.concept_names) == ([[1, 2, 1], ["u", "u", "v"]], list("fgh"), list("ab"))
    both = tv.product_class(made, part)
    assert (both.points, both.weights) == (["1.a", "1.b", "2.b"], [Fraction(1, 4), Fraction(3, 4), 1])
    assert tv.loss_class(tv.ConceptClass([["b=c", "c"]], ["a", "a=b"])).points == ["a=b=c", "a=b=c'"]
    assert tv.disagreement_class(made).weights == [1, 3]
    with pytest.raises(tv.InputError, match="no point named 'z'"):
        tv.restrict(made, ["z"])


def test_rademacher_is_exact_on_short_samples():
    for seed in range(30):
        rng = random.Random(seed)
        labels = rng.choice([(0, 1), (-1, 1), (0.5, 3)])
        made = tv.ConceptClass([[rng.choice(labels) for _ in range(4)] for _ in range(rng.randint(1, 6))])
        xs = rng.choices(range(4), k=rng.randint(1, 6))
        total = sum(
            max(sum(sign * Fraction(row[x]) for sign, x in zip(signs, xs)) for row in made.rows)
            for signs in product((-1, 1), repeat=len(xs))
        )
        assert tv.rademacher(made, [f"x{x}" for x in xs]).exact == total / len(xs) / 2 ** len(xs)


def test_rademacher_is_estimated_on_long_ones():
    # The best of all-zero and all-one gains max(0, S), and the mean of |S| is T * C(T, T/2) / 2^T.
    made, truth = tv.families.constants(2, 60), math.comb(60, 30) / 2**61
    result = tv.rademacher(made, seed=1)
    assert result.exact is None and result.to_dict()["estimate"]
    assert abs(result.mean - truth) < result.high - result.low < 0.005
    assert result.mean == tv.rademacher(made, seed=1).mean != tv.rademacher(made, seed=2).mean
    with pytest.raises(tv.InputError, match="loss class"):
        tv.rademacher(tv.families.hexagon())


def test_empirical_cover_intervals_hold_the_truth():
    # At radius 0 the thresholds have one pattern more than there are distinct points, here drawn from 3 of 6.
    made, truth = tv.families.thresholds(6), 1 + 3 * (1 - (2 / 3) ** 4)
    results = [tv.empirical_cover(made, 0, 4, sigma=0.5, trials=60, seed=seed) for seed in range(30)]
    assert sum(result.low <= truth <= result.high for result in results) >= 25
    assert all(result.exact is None and result.high - result.low < 0.5 for result in results)


def test_empirical_cover_weighs_repeats_and_follows_each_distribution():
    draws = [{"x0": 1}, {"x0": 1}, {"x1": 1}]  # so x0 has mass 2/3, and only x1 may be got wrong
    assert tv.empirical_cover(tv.families.cube(2), "1/3", 3, sigma=0.5, distributions=draws).mean == 2
    assert tv.empirical_cover(tv.families.cube(2), "1/4", 3, sigma=0.5, distributions=draws).mean == 4
    with pytest.raises(tv.InputError, match="not 1-smooth"):
        tv.empirical_cover(tv.families.cube(2), 0, 3, distributions=draws)
    late = tv.empirical_cover(tv.families.cube(2), 0, 3, time_limit=1e-9)
    assert late.mean is None and "time limit" in late.stopped
