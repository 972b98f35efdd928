"""Sizes, properties, min and max in claims about one class."""

import math
import random
from itertools import product

import pytest
from brute_force_properties import values_of

import tlverify as tv
from tlverify import families as F
from tlverify.checker.arithmetic import Arithmetic
from tlverify.checker.claims.parser import parse_claim
from tlverify.checker.claims.terms import evaluate
from tlverify.checker.core.table import Domain

READ_OFF = ["concepts", "points", "labels", "maximum", "ample", "intersection_closed"]


@pytest.mark.parametrize(("text", "read"), [
    ("VC = 2, Maximum", "VC=2, maximum"), ("not ample, intersection-closed", "not ample, intersection_closed"),
    ("L <= MAX(B, G+1, 2)", "L<=max(B,G+1,2)"), ("min(concepts, 2^points) > labels", "min(concepts,2^points)>labels"),
    ("maximum = 0", "not maximum"), ("ample != 0", "ample"), ("ample >= maximum", "ample>=maximum"),
])  # fmt: skip
def test_a_claim_is_repeated_in_a_form_that_reads_the_same(text, read):
    assert str(parse_claim(text)) == read == str(parse_claim(read))


@pytest.mark.parametrize(("text", "message"), [
    ("VC>=2 or", "a dimension or a whole number"), ("not concepts", "needs one of"), ("concepts", "needs one of"),
    ("max L>2", "an opening bracket"), ("max()>L", "a dimension or a whole number"),
    ("log(L,B)>1", "a closing bracket"), ("cover<=2", "needs a radius"), ("cover(x)<=2", "eps must be"),
])  # fmt: skip
def test_a_bad_claim_says_what_it_needs(text, message):
    for ask in (lambda: tv.decide(F.cube(2), text), lambda: tv.find(text)):
        with pytest.raises(tv.InputError, match=message):
            ask()


def test_the_published_counts_on_four_points():
    """46 classes are ample, and 9 are maximum."""
    results = [tv.dimensions(concept_class, ["ample", "maximum"]) for concept_class in tv.classes(4)]
    assert [sum(result[name].value for result in results) for name in ("ample", "maximum")] == [46, 9]


@pytest.mark.parametrize("engine", ["auto", "search", "sat", "cpsat"])
def test_every_engine_reads_off_what_the_definitions_give(engine):
    for seed in range(40):
        generator = random.Random(seed)
        rows = generator.choices(list(product((0, 1), repeat=generator.randint(1, 4))), k=generator.randint(1, 9))
        results = tv.dimensions(rows, READ_OFF, engine=engine)
        assert {name: result.value for name, result in results.items()} == values_of(rows, READ_OFF)
        assert results.certified and tv.check(results.certificate)


@pytest.mark.parametrize(("claim", "answer"), [
    ("VC=1, maximum, ample, intersection_closed", True), ("not maximum", False), ("concepts=points+1, labels=2", True),
    ("L<=max(D,G)", False), ("min(B,L)=3", True), ("concepts<2^L", False), ("cover(1/7)=3, pack(0.2)=4", True),
    ("cover(1/7)>cover(1)", True),
])  # fmt: skip
def test_decide_and_check_agree_on_the_thresholds(claim, answer):
    """The eight lie on a path, so a ball of radius 1/7 holds three and a packing every second."""
    decision = tv.decide(F.thresholds(7), claim)
    assert (decision.answer, decision.certified) == (answer, True)
    assert tv.check(decision.certificate, claim=claim).verified is answer


def test_check_reads_off_what_the_certificate_does_not_state():
    proof = tv.dimension(F.thresholds(7), "VC").certificate
    assert tv.check(proof, claim="concepts=8, points=7, labels=2, maximum, VC=1")
    assert "do not imply not ample" in tv.check(proof, claim="not ample").reason


def test_a_false_property_or_size_is_rejected():
    proof = tv.dimension(F.cube(2), "VC").certificate
    hollow = {"concepts": [[0, 1], [1, 0]]}
    for name, relation, bound in [("ample", ">=", 1), ("maximum", ">=", 1), ("intersection_closed", ">=", 1),
                                  ("concepts", ">=", 3), ("concepts", "<=", 1), ("points", "<=", 1)]:  # fmt: skip
        for kind in ("table", "least", "counting"):
            claim = {"dimension": name, "relation": relation, "bound": bound, "evidence": {"kind": kind}}
            assert tv.check(proof | {"class": hollow, "claims": [claim]}).verified is False
    for kind in ("table", "least", "counting"):
        denial = {"dimension": "ample", "relation": "<=", "bound": 0, "evidence": {"kind": kind}}
        assert tv.check(proof | {"claims": [denial]}).verified is False


@pytest.mark.parametrize(("concept_class", "claim", "message"), [
    ([[0], [1], [2]], "ample", "at most two labels"), ([["a"], ["b"]], "intersection_closed", "0 or 1"),
    ({"concepts": [[0], [None]], "undefined": None}, "maximum", "undefined cells"),
])  # fmt: skip
def test_a_property_is_refused_where_it_is_not_defined(concept_class, claim, message):
    with pytest.raises(tv.InputError, match=message):
        tv.decide(concept_class, claim)


def random_term(generator, depth):
    if not depth:
        return generator.choice(["B", "L", "G", "1", "2"])
    form = generator.choice(
        ["min({},{})", "max({},{})", "({}+{})", "({}-{})", "({}-2*{})", "max({},{},1)", "log({}+{})"]
    )
    return form.format(random_term(generator, depth - 1), random_term(generator, generator.randrange(depth)))


def test_a_lower_bound_on_a_term_with_min_and_max_is_one():
    region, bounded = {"B": (1, math.inf), "L": (0, math.inf), "G": (0, 3)}, 0
    for seed in range(400):
        term = parse_claim(f"{random_term(random.Random(seed), 3)}>=B").parts[0].left
        least = Arithmetic(region, Domain.TOTAL).least(term)
        values = ({"B": b, "L": tree, "G": g} for b, g in product(range(1, 7), range(4)) for tree in range(b, 8))
        assert least is None or all(evaluate(term, each) >= least for each in values)
        bounded += least is not None
    assert bounded > 100


def test_decide_shows_no_empty_witness_for_a_size(cli):
    F.thresholds(3).save("class.json")
    shown = cli("decide", "class.json", "concepts=4, VC=1, maximum").out
    assert "VC >= 1, by this" in shown and "concepts >=" not in shown and "maximum >=" not in shown
