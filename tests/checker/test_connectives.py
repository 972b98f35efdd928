"""Claims with "=>", "or", "not", brackets, quotients and binomial coefficients, against truth tables."""

import math
from itertools import product
from random import Random

import pytest
from brute_force import random_class
from brute_force_census import random_claim
from brute_force_properties import values_of

import tlverify as tv
from tlverify.checker.arithmetic import Arithmetic
from tlverify.checker.claims.parser import parse_claim
from tlverify.checker.core.definition import Domain
from tlverify.checker.implication import follows

HEXAGON = tv.families.hexagon()  # N = 1 and DS = L = 2, with 6 concepts on 2 points


@pytest.mark.parametrize(("text", "truth"), [
    ("X=1, Y=1 or Z=1", lambda x, y, z: (x and y) or z),
    ("X=1 or Y=1 and Z=1", lambda x, y, z: x or (y and z)),
    ("X=1 or Y=1 => Z=1", lambda x, y, z: not (x or y) or z),
    ("X=1 => Y=1, Z=1", lambda x, y, z: not x or (y and z)),
    ("X=1 => Y=1 => Z=1", lambda x, y, z: not x or not y or z),
    ("(X=1 ⇒ Y=1) implies Z=1", lambda x, y, z: (x and not y) or z),
    ("not X=1, Y=1 -> Z=1", lambda x, y, z: x or not y or z),
    ("NOT 0<X<=Y ∨ Z=1", lambda x, y, z: not (x and y) or z),
    ("((X+Y)*2>2 or (Z)=1), not not (X=1)", lambda x, y, z: ((x and y) or z) and x),
    ("(min(X,Y)=1, (Z=1 => X=0))", lambda x, y, z: x and y and not z),
])  # fmt: skip
def test_a_comma_binds_tighter_than_or_and_or_than_an_arrow(text, truth):
    claim = parse_claim(text, "XYZ")
    for bits in product((0, 1), repeat=3):
        values = dict(zip("XYZ", bits))
        assert claim.holds(values) == parse_claim(str(claim), "XYZ").holds(values) == bool(truth(*bits))


@pytest.mark.parametrize("seed", range(60))
def test_a_claim_its_negation_and_its_text_follow_the_truth_tables(seed):
    text, truth = random_claim(Random(seed), "XY", depth=3)
    claim = parse_claim(text, "XY")
    for x, y in product(range(4), repeat=2):
        values = {"X": x, "Y": y}
        for each, expected in ((claim, True), (claim.negated(), False)):
            assert each.holds(values) == parse_claim(str(each), "XY").holds(values) == (truth(values) is expected)


@pytest.mark.parametrize("seed", range(150))
def test_nothing_is_concluded_from_bounds_that_a_value_within_them_contradicts(seed):
    random = Random(seed)
    text, truth = random_claim(random, "XY")
    claim = parse_claim(text, "XY")
    for _ in range(6):
        bounds = {name: (low := random.randint(0, 3), low + random.choice([0, 1, 2, math.inf])) for name in "XY"}
        tried = product(*(range(low, min(high, 9) + 1) for low, high in bounds.values()))
        seen = {truth({"X": x, "Y": y}) for x, y in tried}
        assert not follows(claim, bounds, Domain.ANY) or seen == {True}
        assert not Arithmetic(bounds, Domain.ANY).excludes(claim) or True not in seen
        if claim.assignments(bounds) < math.inf:
            assert claim.verdict(bounds, Domain.ANY) == (next(iter(seen)) if len(seen) == 1 else None)


@pytest.mark.parametrize("text", ["1/X=1/X", "X^(0-1)>=0", "not 1/X<0", "0*(1/X)=0"])
def test_a_term_that_may_divide_by_zero_does_not_cancel(text):
    assert not follows(parse_claim(text, "X"), {"X": (0, math.inf)}, Domain.ANY)


@pytest.mark.parametrize("text", ["binom(regret(2),2)>=0", "binom(2,X/2)>=0", "log((0-2)^(X/2))>=0"])
def test_a_term_that_needs_whole_numbers_is_not_bounded_on_fractions(text):
    bounds = {"X": (0, math.inf), "regret(2)": (0, 1)}
    assert not follows(parse_claim(text, "X"), bounds, Domain.ANY)
    assert follows(parse_claim("binom(X+1,log(X/2))>=0, 2^regret(2)>=1", "X"), bounds, Domain.ANY)


@pytest.mark.parametrize("seed", range(60))
def test_decide_and_check_agree_with_the_definitions(seed):
    rows, names = random_class(seed, concepts=8, points=3), ["N", "L", "TD", "concepts"]
    text, truth = random_claim(Random(seed), names)
    expected = truth(values_of(rows, names))
    if expected is None:
        with pytest.raises(tv.InputError, match="divides by zero"):
            tv.decide(rows, text)
        return
    decision = tv.decide(rows, text)
    assert decision.answer is expected and decision.certified
    true, false = (text, f"not ({text})")[:: 1 if expected else -1]
    assert tv.check(decision.certificate, claim=true) and not tv.check(decision.certificate, claim=false)


@pytest.mark.parametrize("text", ["N=1 or L/(N-1)>1", "L/(N-1)>1 or N=1", "N>1 => L/(N-1)>1", "2^(L/2)=2"])
def test_a_term_needs_a_value_only_where_it_matters(text):
    assert tv.decide(HEXAGON, text).certified and tv.decide(HEXAGON, text).answer is True


def test_a_claim_that_divides_by_zero_is_neither_confirmed_nor_denied():
    proof = tv.dimensions(HEXAGON).certificate
    assert not tv.check(proof, claim="L/(N-1)>1") and not tv.check(proof, claim="not L/(N-1)>1")


def test_a_binomial_coefficient_may_be_zero():
    assert not Arithmetic({"X": (0, math.inf)}, Domain.ANY).excludes(parse_claim("binom(X,2)=0", "X"))


def test_a_binomial_coefficient_counts_subsets():
    assert tv.decide(HEXAGON, "binom(concepts,L)=15, binom(N,L)=0, binom(L,N-L)=0, binom(N-L,0)=0").answer is True
    with pytest.raises(tv.InputError, match="not a whole number"):
        tv.decide(HEXAGON, "binom(L,1/2)>0")
    with pytest.raises(tv.InputError, match="too large"):
        tv.decide(HEXAGON, "binom(10^17,10^16*L)>0")


def test_a_function_is_not_certified_unless_the_rest_of_the_claim_settles_it():
    own = tv.measure("F")(lambda C: 1)
    certified = {text: tv.decide(HEXAGON, text, define=own).certified for text in ("F=1 or N=2", "F=1, N=2 or N=3")}
    assert certified == {"F=1 or N=2": False, "F=1, N=2 or N=3": True}


@pytest.mark.parametrize(("text", "message"), [
    ("(L>1", "a closing bracket"), ("L>1)", "a comma or an operator"), ("L>1 =>", "a dimension or a whole number"),
    ("L=>1", "one of <"), ("binom(L)>1", "a comma"), ("binom(L,1,2)>1", "a closing bracket"), ("(L>1)+1>0", "closing"),
    ("(" * 97 + "L" + ")" * 97, "one of <"),
])  # fmt: skip
def test_a_bad_claim_says_what_it_needs(text, message):
    with pytest.raises(tv.InputError, match=message):
        tv.decide(HEXAGON, text)
