"""A list of all the classes that meet a claim is rejected if it is short, padded, or about other classes."""

import copy
import json
import time
from functools import cache
from itertools import combinations, product

import own_dimensions
import pytest

import tlverify as tv
from tlverify.checker.absence.examples import class_shown, clause_against
from tlverify.checker.absence.measures import measure_called
from tlverify.checker.absence.possible_concepts import PossibleConcepts
from tlverify.checker.absence.scope import Scope, with_fewer_labels
from tlverify.checker.absence.subclaims import Listed, Subclaim
from tlverify.checker.absence.unknown_table import UnknownTable
from tlverify.checker.core.base import Rejected, never_stop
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


def verdict(claim, **options):
    return tv.check({"format": "tlverify-certificate", "version": 1, "claims": [claim]}, **options)


def bare_list(text, classes, **limits):
    """A statement with no subclaims."""
    scope = dict.fromkeys(["concepts", "points", "labels", "cyclic"]) | limits
    return {"none": text, "scope": scope, "except": classes, "evidence": {"kind": "boxes", "encoding": 1, "boxes": []}}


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


@pytest.mark.parametrize(("rows", "limits"), [
    ([[]], {}), ([[0], [1], [2]], {"concepts": 2}), ([[0, 0], [1, 0], [2, 0]], {"labels": 2}),
    ([[0], [1], [2]], {"cyclic": 2}),
])  # fmt: skip
def test_a_listed_class_must_lie_in_the_scope(rows, limits):
    assert_rejected(
        bare_list("concepts>=1", [{"class": {"concepts": rows}, "claims": []}], **limits), "not shown to be"
    )


@pytest.mark.parametrize("label", [2, True, "1"])
def test_a_listed_class_has_only_the_labels_that_the_statement_names(label):
    assert_rejected(naming_a_label([[0], [label]], 2), "not shown to be")


def naming_a_label(rows, labels):
    one = tv.define("ONE")(lambda w, d: w.concept(gives=[w.label(w.point(), value=1) for _ in range(d)]))
    claim = bare_list("ONE=1", [{"class": {"concepts": rows}, "claims": []}], labels=labels)
    return claim | {"shapes": {"ONE": [write_shape(one._measure.shape(1))]}}


def test_a_table_of_witnesses_is_a_whole_class_only_without_padding():
    table = UnknownTable(Subclaim({"L": 2}, {}, Scope()), (), never_stop)
    scope, rows = Scope(concepts=4, points=3), [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 0, 1]]
    assert len(class_shown({"example": rows}, table, scope)) == 4
    with_twins, with_constant = [[0, 0, 1], [0, 1, 0], [1, 0, 1], [1, 1, 0]], [[c, c % 2, 0] for c in range(4)]
    for example, within in (with_twins, scope), (with_constant, scope), (rows, scope._replace(extends=((0, 0, 0),))):
        with pytest.raises(Rejected, match="only a part"):
            class_shown({"example": example}, table, within)


def test_the_clause_against_a_table_names_every_free_cell():
    table = UnknownTable(Subclaim({"L": 2}, {}, Scope()), (), never_stop)
    free = {abs(literal) for column in table.agree for row in column for literal in row} - {1}
    assert set(map(abs, clause_against({"example": [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 0, 1]]}, table))) == free


def test_a_hard_subclass_does_not_stand_for_a_class_in_a_list():
    plain = Subclaim({"points": 3, "RTD": 2}, {"points": 3}, Scope(labels=2))
    listed = plain._replace(listed=Listed(plain.scope))
    assert [PossibleConcepts(each, never_stop)._holds_hard_subclass() for each in (plain, listed)] == [True, False]


def test_the_labels_are_narrowed_only_where_their_names_do_not_matter():
    scope, rotated = Scope(concepts=2, labels=3), Scope(concepts=2, labels=3, rotation=True)
    assert with_fewer_labels(scope, [measure_called("L")]).labels == 2
    assert with_fewer_labels(scope, [own_dimensions.star._measure]) == scope
    assert with_fewer_labels(rotated, [measure_called("L")]) == rotated


def test_a_subclaim_of_a_list_must_allow_all_the_points():
    claim = tv.find("TD=1", all=True, concepts=2, points=2).certificate["claims"][0]
    claim["evidence"]["boxes"][0]["scope"]["points"] = 1
    assert_rejected(claim, "is refuted for each")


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


def test_a_listed_class_cannot_meet_the_claim_by_its_weights():
    claim = tv.find("concepts=2", all=True, concepts=2, points=2).certificate["claims"][0]
    claim["none"] = "concepts=2, cover(1/2)>=2"  # false where the concepts differ at one point of two
    for listed in claim["except"]:
        rows = listed["class"]["concepts"]
        weighted = tv.ConceptClass(rows, weights=[int(a != b) for a, b in zip(*rows)])
        certificate = tv.decide(weighted, "cover(1/2)>=2").certificate
        listed |= {"class": certificate["class"], "claims": certificate["claims"]}
    assert_rejected(claim, "weights")


def test_your_definition_is_held_against_the_shapes_of_the_listed_classes():
    star = own_dimensions.star
    claim = tv.find(f"{star.name}>=2", all=True, points=2, labels=2, define=star).certificate["claims"][-1]
    assert verdict(claim, define=star).verified
    padding = tv.decide([[0], [1]], f"{star.name}>=1", define=star).certificate
    lower = next(each for each in padding["claims"] if each["relation"] == ">=")
    lower |= {"bound": 40, "shape": lower["shape"] | {"size": 40}, "evidence": lower["evidence"] | {"size": 40}}
    claim["except"].append({"class": padding["class"], "claims": [lower]})
    assert verdict(claim).verified  # it is true of a dimension that has this shape of size 40
    assert "shape of size 40" in verdict(claim, define=star).reason


def test_your_definition_is_held_against_the_horizons_of_the_listed_classes():
    @tv.define("GAP")
    def gap(w, d):  # from size 2 it needs three labels, except at size 4
        x = w.point()
        labels = [w.label(x) for _ in range(2 if d in (1, 4) else 3)]
        for a, b in combinations(labels, 2):
            w.differ(a, b)
        for label in labels:
            w.concept(gives=[label])

    shape = write_shape(gap._measure.shape(2))
    sizes = {"kind": "sizes", "sizes": [{"shape": shape, "evidence": {"kind": "counting"}}]}
    upper = {"dimension": "GAP", "shape": shape, "relation": "<=", "bound": 1, "evidence": sizes}
    claim = tv.find("concepts=2", all=True, points=1, labels=2).certificate["claims"][0]
    claim |= {"none": "concepts=2, GAP<=1", "shapes": {"GAP": []}}
    claim["except"][0]["claims"].append(upper)
    assert "each with its own horizon for GAP" in verdict(claim).proved[0]
    assert "may reach 4" in verdict(claim, define=gap).reason


@pytest.mark.parametrize("case", ["sparse", "many values", "many labels"])
def test_a_short_list_cannot_outlast_the_time_limit(case):
    if case == "sparse":
        listed = {"sets": [[x] for x in range(6000)], "points": list(map(str, range(6000)))}
        claim = bare_list("L=1", [{"class": listed, "claims": []}])
    elif case == "many values":
        listed = {"concepts": list(map(list, product((0, 1), repeat=5)))}
        claim = bare_list("3^(2000000+TD+MQ+SD+NT)>0", [{"class": listed, "claims": []}])
    else:
        claim = naming_a_label([["a"]], 10**9)
    start = time.process_time()
    assert not verdict(claim, time_limit=0.2).verified
    assert time.process_time() - start < 3


@pytest.mark.parametrize("junk", [None, 1, [1], [{}], [{"class": {}, "claims": []}], [{"class": None, "claims": [1]}]])
def test_a_malformed_list_gets_a_verdict(junk):
    assert not verdict(listing("possible concepts") | {"except": junk}).verified


@pytest.mark.parametrize("case", ["witnesses", "possible concepts"])
@pytest.mark.parametrize("junk", [None, [], [[]], [[0, 0, 9]], [[True, 0, 0]], [["0", 0, 0]], {}])
def test_a_malformed_example_gets_a_verdict(case, junk):
    claim = copy.deepcopy(listing(case))
    next(each for blocked in blocked_lists(claim) for each in blocked if "example" in each)["example"] = junk
    assert_rejected(claim)


def test_a_blocked_example_has_no_row_that_its_clause_would_leave_out():
    formula = PossibleConcepts(Subclaim({"points": 1}, {"points": 1}, Scope(labels=2)), never_stop)
    with pytest.raises(Rejected, match="a label that the formula lacks"):
        clause_against({"example": [[0], [2]]}, formula)
