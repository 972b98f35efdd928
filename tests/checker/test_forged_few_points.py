"""A "none" on few points proves no more than it says: wider scopes, altered subclaims and false lemmas fail."""

import copy
import json
import random
from functools import cache

import pytest

import tlverify as tv
from tlverify.checker.absence.scope import Scope, narrowed
from tlverify.checker.absence.subclaims import Subclaim
from tlverify.checker.measures import named
from tlverify.runtime.errors import Bug
from tlverify.synthesis.cegar import Problem, prove

TREE = {"concepts": [[0, 0, None], [0, 1, None], [1, None, 0], [1, None, 1]], "undefined": None}

# Each is a "none" whose wider scope holds a class.
BOUNDED = {
    "size": ("TD<=1, concepts>=5", {"points": 4, "labels": 2}, {"points": 5}),
    "Sauer": ("VC<=1, concepts>=6", {"points": 4}, {"points": 5}),
    "Sauer, with labels": ("DS<=1, concepts>=6", {"points": 2, "labels": 3}, {"labels": 4}),
    "no limit": ("VC<=1, concepts>=6", {"points": 4}, {"points": None}),
    "points": ("points>=3, L=0", {"points": 2}, {"points": None}),
    "labels": ("labels>=3", {"points": 2, "labels": 2}, {"labels": 3}),
    "property": ("not maximum, ample, VC=2", {"points": 2}, {"points": 3}),
    "not": ("not ample, VC=2", {"points": 2}, {"points": 3}),
    "twins": ("not ample, concepts=2", {"points": 1, "concepts": 2}, {"points": None}),
    "teaching": ("RTD>VC", {"points": 4}, {"points": 5}),
    "teaching, with few concepts": ("TD>=3", {"points": 4, "labels": 2, "concepts": 3}, {"concepts": 4}),
    "compression": ("unlabeled>VC", {"points": 3}, {"points": 5}),
    "rotation": ("TH=2, concepts=3", {"points": 2, "rotation": True}, {"rotation": None}),
    "extends": ("L<=1", {"extends": TREE}, {"extends": None}),
    "another partial class": ("VC=1, TD=1", {"extends": TREE}, {"extends": [[0, 0, None]]}),
}


@cache
def _none(case):
    claim, options, _ = BOUNDED[case]
    finding = tv.find(claim, **options)
    assert finding.answer == "none" and tv.check(finding.certificate)
    return json.dumps(finding.certificate)


def none(case):
    certificate = json.loads(_none(case))
    return certificate, certificate["claims"][0], certificate["claims"][0]["evidence"]["boxes"]


def widen(scope, change):
    scope.update(change)
    for key in ("rotation", "extends"):
        if key in scope and scope[key] is None:
            del scope[key]


@pytest.mark.parametrize("case", BOUNDED)
@pytest.mark.parametrize("how", ["the claim alone", "every subclaim", "every subclaim, with no bound on its points"])
def test_a_widened_scope_is_rejected(case, how):
    certificate, claim, subclaims = none(case)
    widen(claim["scope"], BOUNDED[case][2])
    for subclaim in subclaims if how != "the claim alone" else ():
        widen(subclaim["scope"], BOUNDED[case][2])
        if "bound" in how:
            subclaim["upper"].pop("points", None)
    assert tv.check(certificate).verified is False


@pytest.mark.parametrize("case", ["size", "property", "not", "teaching", "compression"])
def test_a_subclaim_is_not_refuted_for_more_points_or_by_another_method(case):
    certificate, claim, subclaims = none(case)
    widen(claim["scope"], BOUNDED[case][2])
    most = max(subclaim["upper"].get("points", 0) for subclaim in subclaims)
    for subclaim in [subclaim for subclaim in subclaims if subclaim["upper"].get("points") == most]:
        for points in range(most + 1, claim["scope"]["points"] + 1):
            subclaims.append(subclaim | {side: subclaim[side] | {"points": points} for side in ("lower", "upper")})
    assert tv.check(certificate).verified is False
    for method in (None, "enumeration", 1, []):
        certificate, _, subclaims = none(case)
        for subclaim in subclaims:
            subclaim["method"] = method
        assert tv.check(certificate).verified is False


def test_every_subclaim_is_needed():
    for case in ("size", "teaching", "compression"):
        for i in range(len(none(case)[2])):
            certificate, _, subclaims = none(case)
            del subclaims[i]
            assert "nothing rules out" in tv.check(certificate).reason


def with_lemma(lower, upper, lemma, points=2):
    """A claim that the subclaim is empty, whose proof is right if the lemma's clauses are."""
    lower, upper = lower | {"points": points}, upper | {"points": points}
    case = prove(Problem(Subclaim(lower, upper, Scope(labels=2)), (), True, 0, "possible-concepts"), [], [lemma])
    scope = {"concepts": None, "points": None, "labels": 2, "cyclic": None}
    subclaim = {"lower": lower, "upper": upper, "scope": scope, "method": "possible-concepts", "refutations": [[case]]}
    text = ", ".join([*(f"{k}>={v}" for k, v in lower.items()), *(f"{k}<={v}" for k, v in upper.items())])
    claim = {"none": text, "scope": scope, "evidence": {"kind": "boxes", "encoding": 1, "boxes": [subclaim]}}
    return {"format": "tlverify-certificate", "version": 1, "claims": [claim]}


def lemma(measure, value, concepts, about=None):
    rows = [[c >> 1, c & 1] for c in about or concepts]
    claims = tv.dimension(rows, measure).certificate["claims"]
    return {"measure": measure, "value": value, "concepts": concepts, "images": 100, "claims": claims}


def test_a_true_lemma_is_accepted():
    assert tv.check(with_lemma({"VC": 2}, {"RTD": 1}, lemma("RTD", "too large", [0, 1, 2, 3])))
    assert tv.check(with_lemma({"compress": 2}, {}, lemma("compress", "too small", [0, 1, 2, 3])))


@pytest.mark.parametrize(("lower", "upper", "false", "reason"), [
    ({"VC": 2}, {"RTD": 2}, ("RTD", "too large", [0, 1, 2, 3]), "do not show that RTD is too large"),
    ({"NCTD": 1}, {}, ("NCTD", "too small", [0, 1, 2, 3]), "do not show that NCTD is too small"),
    ({"VC": 1}, {"RTD": 1}, ("RTD", "too large", [0], [0, 1, 2, 3]), "no concept named"),
    ({"unlabeled": 2}, {}, ("unlabeled", "too small", [0, 1, 2, 3], [0, 1, 2]), ""),
    ({"VC": 1}, {}, ("RTD", "too large", [0]), "has no such bound"),
    ({"concepts": 3}, {"ample": 0}, ("ample", "too large", [0]), "may not grow"),
    ({"maximum": 1}, {"concepts": 3}, ("maximum", "too small", [0, 3]), "may not grow"),
])  # fmt: skip
def test_a_false_lemma_is_rejected(lower, upper, false, reason):
    try:
        certificate = with_lemma(lower, upper, lemma(*false))
    except Bug:  # the lemma's clauses do not empty the subclaim, so there is no proof to offer
        certificate = with_lemma({"VC": 2}, {"RTD": 1}, lemma("RTD", "too large", [0, 1, 2, 3]))
        subclaim = certificate["claims"][0]["evidence"]["boxes"][0]
        subclaim.update(lower=lower | {"points": 2}, upper=upper | {"points": 2})
        subclaim["refutations"][0][0]["blocked"], certificate["claims"][0]["none"] = [lemma(*false)], "VC>2, points=2"
    verdict = tv.check(certificate)
    assert verdict.verified is False and reason in verdict.reason


@pytest.mark.parametrize("seed", range(40))
def test_no_change_of_a_bound_proves_a_false_claim(seed):
    """The square has VC = 2, RTD = 2 and unlabeled = 2, so nothing can rule it out."""
    generator = random.Random(seed)
    certificate, claim, subclaims = none(generator.choice(["teaching", "compression", "size"]))
    claim["none"] = generator.choice(["RTD>=VC", "unlabeled>=VC", "VC<=2, concepts>=4"])
    for subclaim in copy.deepcopy(subclaims):
        for side, step in (("lower", -1), ("upper", 1)):
            for name in subclaim[side].keys() - {"points"}:
                subclaim[side][name] = max(1, subclaim[side][name] + step * generator.randint(0, 2))
        subclaims.append(subclaim)
    assert tv.check(certificate).verified is False


def test_twins_are_dropped_only_for_measures_that_ignore_them():
    three = Scope(concepts=3)
    assert narrowed(three, [named("RTD"), named("concepts")]) == Scope(3, 4, 3)  # three concepts split in four ways
    for name in ("points", "ample", "maximum", "TH", "DVC", "compress"):
        assert narrowed(three, [named("RTD"), named(name)]) == three


def test_a_class_that_is_no_disambiguation_is_rejected():
    proof = tv.find("VC<=1", extends=TREE).certificate
    assert tv.check(proof)
    *bounds, claim = proof["claims"]
    rows = proof["class"]["concepts"]
    missing = next([a, b, c] for a in (0, 1) for b in (0, 1) for c in (0, 1) if [a, b, c] not in rows)
    for forged, reason in [([*claim["extends"], missing], "no concept extends row 5"), ([[0, 0]], "as many points")]:
        assert reason in tv.check(proof | {"claims": [*bounds, {"extends": forged}]}).reason
    assert "two partial classes" in tv.check(proof | {"claims": [claim, {"extends": claim["extends"][:1]}]}).reason
    assert "no undefined cells" in tv.check(proof | {"class": TREE, "claims": [claim]}).reason


def test_one_label_a_point_may_be_zero_here_and_one_there():
    assert tv.find("DVC>=1", points=2, labels=1).concept_class.rows in ([[0, 1]], [[1, 0]])
    assert tv.find("DVC>=1, pack(1)=1", points=2, labels=1)
    assert tv.find("DVC>=1", points=1, labels=1).answer == tv.find("TH>=1", points=3, labels=1).answer == "none"


@pytest.mark.slow
def test_a_partial_class_in_a_scope_says_nothing_of_the_class_in_the_certificate():
    unrelated = tv.dimension([[7, 7, 7]], "VC").certificate
    unrelated["claims"] += none("extends")[0]["claims"]
    assert tv.check(unrelated, claim="VC=0")
    assert "not about a disambiguation" in tv.check(unrelated, extends=TREE).reason
    for proof in (unrelated, tv.find("VC>=2", extends=TREE).certificate):
        assert "another class" in tv.check(proof, instance=TREE).reason


def test_a_none_that_the_class_with_no_point_would_break_says_so():
    assert tv.find("points=0").statements == ["no finite class has points=0, if it has a point"]


@pytest.mark.parametrize(("bound", "points", "labels"), [
    ({"N@15": 1}, 1, 64), ({"DVC": 200_000_000}, 2, 2), ({"B": 14}, 13, 1), ({"L@999999999": 1}, 1, 2),
])  # fmt: skip
def test_a_small_subclaim_with_a_vast_formula_is_not_built(bound, points, labels):
    certificate, claim, subclaims = none("size")
    claim["none"], claim["scope"]["labels"] = "L<0", labels
    lower, upper = {"points": points, **bound}, {"points": points}
    subclaims[:] = [subclaims[0] | {"lower": lower, "upper": upper, "scope": claim["scope"]}]
    verdict = tv.check(certificate)
    assert not verdict.verified and "memory" not in verdict.reason


def test_a_vast_number_of_possible_concepts_is_no_overflow():
    assert tv.find("concepts>=2", points=64, labels=100_000, time_limit=5).answer == "found"
