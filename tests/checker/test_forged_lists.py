"""A list of all the classes that meet a claim is rejected if it is short, padded, or about other classes."""

import copy
import json
from functools import cache

import own_dimensions
import pytest

import tlverify as tv
from tlverify.checker.shapes.written import write_shape

LISTS = {
    "witnesses": ("B<L", {"labels": 3, "smallest": True}),
    "possible concepts": ("VC<L", {"points": 3}),
    "lemmas": ("RTD=2, concepts<=5", {"points": 3, "labels": 2}),
    "rotation": ("L>=1", {"points": 3, "labels": 2, "rotation": True}),
    "extends": ("VC<=1", {"extends": {"concepts": [[0, None], [1, 1]], "undefined": None}}),
    "defined": (f"{own_dimensions.star.name}=2", {"points": 2, "labels": 2, "define": own_dimensions.star}),
}


@cache
def _listing(case):
    claim, options = LISTS[case]
    certificate = tv.find(claim, all=True, **options).certificate
    return json.dumps(next(each for each in certificate["claims"] if "except" in each))


def listing(case):
    return json.loads(_listing(case))


def verdict(claim):
    return tv.check({"format": "tlverify-certificate", "version": 1, "claims": [claim]})


def assert_rejected(claim, because=""):
    outcome = verdict(claim)
    assert outcome.verified is False and because in outcome.reason


def example(rows, names):
    certificate = json.loads(json.dumps(tv.dimensions(rows, names).certificate))
    return {"class": certificate["class"], "claims": certificate["claims"]}


def blocked_lists(claim):
    return [case["blocked"] for box in claim["evidence"]["boxes"] for cases in box["refutations"] for case in cases]


@pytest.mark.parametrize("case", LISTS)
def test_a_list_with_one_class_left_out_is_rejected(case):
    assert verdict(listing(case)).verified
    for i in range(len(listing(case)["except"]))[:6]:
        claim = listing(case)
        missing = tv.ConceptClass(claim["except"].pop(i)["class"]["concepts"])
        assert_rejected(claim, "not listed")
        for blocked in blocked_lists(claim):  # nor does it help to drop its clauses too
            blocked[:] = [each for each in blocked if not shows(each, missing)]
        assert_rejected(claim)


def shows(entry, found):
    columns = [tuple(map(column.index, column)) for column in zip(*entry.get("example", [[0]]))]
    tables = entry.get("example", [[0]]), list(zip(*dict.fromkeys(columns)))
    return "example" in entry and any(tv.isomorphic(rows, found) for rows in tables)


@pytest.mark.parametrize("case", LISTS)
def test_a_list_does_not_prove_that_there_is_none(case):
    claim = listing(case)
    del claim["except"]
    assert_rejected(claim)
    for box in claim["evidence"]["boxes"]:
        box.pop("except", None)
    assert_rejected(claim, "makes no exceptions")


@pytest.mark.parametrize(("case", "rows", "because"), [
    ("possible concepts", [[1, 1, 1], [1, 1, 0], [1, 0, 0], [0, 0, 0]], "isomorphic to an earlier"),
    ("possible concepts", [[0, 0], [0, 1], [1, 0], [1, 1]], "do not imply"),
    ("possible concepts", [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]], "is not shown to be"),
    ("rotation", [[0, 0, 0], [0, 0, 1]], "is not shown to be"),
    ("extends", [[1, 1]], "exten"),
])  # fmt: skip
def test_a_list_cannot_be_padded(case, rows, because):
    claim = listing(case)
    claim["except"].append(example(rows, "VC,L"))
    assert_rejected(claim, because)


def test_a_listed_class_needs_evidence_of_its_own():
    claim = listing("witnesses")
    claim["except"][0]["claims"] = [each for each in claim["except"][0]["claims"] if each["relation"] == ">="]
    assert_rejected(claim, "listed class 1")


@pytest.mark.parametrize("wider", [{"concepts": 9}, {"points": 4}, {"concepts": None}, {"labels": 4}])
def test_a_table_of_witnesses_lists_no_larger_classes(wider):
    claim = listing("witnesses")
    for scope in (claim["scope"], *(box["scope"] for box in claim["evidence"]["boxes"])):
        scope |= {key: value for key, value in wider.items() if scope[key] is not None}
    assert_rejected(claim)


def test_a_list_on_few_concepts_is_not_widened_to_their_twin_points():
    claim = tv.find("TD=1", all=True, concepts=2, points=1).certificate["claims"][0]
    claim["scope"]["points"] = 2
    assert_rejected(claim, "nothing rules out")


def test_the_listed_classes_must_use_the_definition_of_the_statement():
    claim = listing("defined")
    other = tv.define(own_dimensions.star.name)(lambda w, d: [w.concept() for _ in range(d)] + [w.point()])
    claim["except"][0]["claims"].append(
        {"dimension": other.name, "shape": write_shape(other._measure.shape(2)), "relation": ">=", "bound": 2}
        | {"evidence": {"kind": "shape"}}
    )
    assert_rejected(claim, "two shapes")


@pytest.mark.parametrize("junk", [None, 1, [1], [{}], [{"class": {}, "claims": []}], [{"class": None, "claims": [1]}]])
def test_a_malformed_list_gets_a_verdict(junk):
    assert not verdict(listing("possible concepts") | {"except": junk}).verified


@pytest.mark.parametrize("case", ["witnesses", "possible concepts"])
@pytest.mark.parametrize("junk", [None, [], [[]], [[0, 0, 9]], [[True, 0, 0]], [["0", 0, 0]], {}])
def test_a_malformed_example_gets_a_verdict(case, junk):
    claim = copy.deepcopy(listing(case))
    next(each for blocked in blocked_lists(claim) for each in blocked if "example" in each)["example"] = junk
    assert_rejected(claim)
