"""False claims about shapes, lists and partial classes, with the evidence that a forger might give."""

import copy
import hashlib
import json
import random
from contextlib import suppress
from itertools import permutations

import brute_force_further as further
import own_dimensions as own
import pytest
from random_shapes import random_dimension, shape_of
from samples import ROOT

import tlverify as tv
from tlverify.checker.measures import measure_of
from tlverify.checker.shapes.plan import is_automorphism
from tlverify.measures import shapes as shaped
from tlverify.search import case_split

F = tv.families
CASES = {"kind": "cases", "cases": None}


def certificate(rows, *claims, **keys):
    return {"format": "tlverify-certificate", "version": 1, "class": {"concepts": rows, **keys}, "claims": list(claims)}


def claim(name, relation, bound, evidence, **keys):
    return {"dimension": name, "relation": relation, "bound": bound, "evidence": evidence, **keys}


def accepts(rows, *claims):
    return tv.check(certificate(rows, *claims, undefined=None)).verified


def random_cases(r, rows):
    """Complete or not, nested or not, and perhaps with a permutation of the concepts."""
    points = range(len(rows[0]))

    def listed(depth):
        chosen = r.sample(points, len(points) - (r.random() < 0.2))
        return [
            [x, listed(depth + 1) if r.random() < 0.5 else []] if r.random() < 0.1 > depth - 2 else x for x in chosen
        ]

    evidence = {"kind": "cases", "cases": listed(0) if r.random() < 0.7 else None}
    count = len(set(map(tuple, rows)))
    return evidence | ({"symmetries": [r.sample(range(count), count)]} if r.random() < 0.2 else {})


@pytest.mark.parametrize("seed", range(80))
def test_no_case_analysis_or_count_proves_a_false_bound(seed):
    r, rows = random.Random(seed), further.random_class(seed)
    for name, value in further.all_values(rows).items():
        for evidence in (CASES, {"kind": "counting"}, *(random_cases(r, rows) for _ in range(4))):
            assert not any(accepts(rows, claim(name, "<=", bound, evidence)) for bound in range(value))
        assert any(accepts(rows, claim(name, "<=", value, evidence)) for evidence in (CASES, {"kind": "counting"}))


def some_automorphisms(shape):
    """By trying every order of the points, with the labels of each point kept or reversed."""
    for points in permutations(range(shape.points)):
        for step in (1, -1):
            labels = [shape.points + y for x in points for y in shape.labels_of[x][::step]]
            yield [*points, *labels], is_automorphism(shape, [*points, *labels])


@pytest.mark.parametrize("seed", range(400))
def test_a_random_shape_that_occurs_is_never_refuted(seed):
    r, dimension, rows = random.Random(seed), random_dimension(seed), further.random_class(seed, concepts=7, points=3)
    written, candidates = shape_of(dimension, 1), list(some_automorphisms(dimension._measure.shape(1)))
    real, occurs = [image for image, is_real in candidates if is_real], further.occurs(rows, written)
    assert accepts(rows, claim("X", "<=", 0, CASES | {"automorphisms": real}, shape=written)) == (not occurs)
    for evidence in ({"kind": "counting"}, random_cases(r, rows) | {"automorphisms": real}):
        assert not (occurs and accepts(rows, claim("X", "<=", 0, evidence, shape=written)))
    for image in (image for image, is_real in candidates if not is_real):
        assert not accepts(rows, claim("X", "<=", 0, CASES | {"automorphisms": [image]}, shape=written))


@pytest.mark.parametrize("seed", range(150))
def test_a_random_witness_is_accepted_only_if_the_shape_occurs(seed):
    r, rows = random.Random(seed), further.random_class(seed, concepts=7, points=3)
    written = shape_of(random_dimension(seed), 1)
    for _ in range(0 if further.occurs(rows, written) else 30):
        points = [f"x{r.randrange(len(rows[0]))}" for _ in range(written["points"])]
        labels = [r.choice([0, 0, 1, 1, 2, 7, None, label.get("value", 0)]) for label in written["labels"]]
        witness = {"kind": "shape", "size": 1, "points": points, "labels": labels}
        assert not accepts(rows, claim("X", ">=", 1, witness, shape=written))


def test_a_false_automorphism_cannot_hide_a_witness():
    # The only staircase has its points in falling order, which a rising order would miss.
    rows = [[0, 0], [0, 1], [1, 1]]
    swapped = {"automorphisms": [[1, 0, 3, 2, 5, 4]]}
    assert "no automorphism" in tv.check(certificate(rows, claim("TH", "<=", 1, CASES | swapped))).reason


def test_a_symmetry_of_the_class_cannot_join_an_order_of_the_first_point():
    # Case 1 stands for both points, but a star that begins there has its points in falling order.
    rows, exchange = [[0, 0], [1, 0], [0, 1]], [0, 2, 1]
    evidence = {"kind": "cases", "cases": [1], "symmetries": [exchange], "automorphisms": [[1, 0, 3, 2]]}
    assert "moves the first point" in tv.check(certificate(rows, claim("STAR", "<=", 1, evidence))).reason


def test_the_cases_of_a_shape_cannot_be_nested():
    # Both of its points must be the one point of the class, which no sub-case would offer again.
    shape = {"size": 3, "points": 2, "labels": [], "differ": [], "conditions": []}
    evidence = {"kind": "cases", "cases": [[0, []]]}
    assert "nested" in tv.check(certificate([[0]], claim("X", "<=", 2, evidence, shape=shape))).reason


@pytest.mark.parametrize("name", ["TH", "DVC"])
def test_twins_and_symmetries_cannot_be_used_where_labels_matter(name):
    rows = {"TH": [[1, 0, 0], [0, 1, 0], [0, 1, 1]], "DVC": [[0, 1, 0, 1], [0, 1, 1, 0]]}[name]
    essential_only = {"kind": "cases", "cases": {"TH": [0, 2], "DVC": [2]}[name]}
    assert "no case covers" in tv.check(certificate(rows, claim(name, "<=", 1, essential_only))).reason
    with_symmetry = essential_only | {"symmetries": [list(range(len(rows)))[::-1]]}
    assert "a symmetry cannot bound" in tv.check(certificate(rows, claim(name, "<=", 1, with_symmetry))).reason
    assert not accepts(rows, claim(name, "<=", 1, {"kind": "counting"}))


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_a_certificate_does_not_survive_renaming_the_labels_of_a_point(engine):
    proof = tv.dimension([[1, 0, 0], [0, 0, 0], [0, 1, 0], [0, 0, 1]], "TH", engine=engine).certificate
    assert proof["claims"][1]["bound"] == 1
    proof["class"]["concepts"] = [[1 - a, b, c] for a, b, c in proof["class"]["concepts"]]  # now TH = 2
    assert not tv.check(proof | {"claims": proof["claims"][1:]})


@pytest.fixture(params=["search", "sat"])
def star_proof(request):
    """MYSTAR = 2, where counting allows more."""
    return copy.deepcopy(tv.dimension(F.thresholds(5), own.star, engine=request.param).certificate)


@pytest.mark.parametrize("name", ["STAR", "L", "vc", "Ldim", "B_T", "N@2", "X Y", "X\nL = 9", "", None, 3])
def test_a_shape_cannot_take_a_built_in_name(star_proof, name):
    for each in star_proof["claims"]:
        each["dimension"] = name
    assert not tv.check(star_proof)


def test_a_renamed_shape_is_no_longer_the_users(star_proof):
    for each in star_proof["claims"]:
        each["dimension"] = "MYL"
    assert tv.check(star_proof).proved == ["MYL = 2, among sizes up to 6"]
    assert "is not that of your definition" in tv.check(star_proof, define=own.littlestone).reason
    assert "not among your definitions" in tv.check(star_proof, define=own.star).reason


def test_a_weakened_shape_is_not_refuted_nor_a_strengthened_one_witnessed(star_proof):
    lower, upper = star_proof["claims"]
    upper["shape"]["conditions"].pop()
    lower["shape"]["conditions"].append({"gives": [], "avoids": [0, 1]})
    del lower["evidence"]["concepts"]
    assert not any(tv.check(star_proof | {"claims": [each]}) for each in (lower, upper))


@pytest.mark.parametrize("change", [-1, 1])
def test_a_shape_proves_only_its_own_size(star_proof, change):
    for each in star_proof["claims"]:
        assert "is about the shape of size" in tv.check(star_proof | {"claims": [each | {"bound": 2 + change}]}).reason


def test_one_shape_says_nothing_about_another(star_proof):
    lower, upper = star_proof["claims"]
    occurring = lower["shape"] | {"size": 50}
    by_relation = claim("MYSTAR", "<=", 49, {"kind": "relation", "from": "MYSTAR"}, shape=occurring)
    assert "cannot show" in tv.check(star_proof | {"claims": [upper, by_relation]}).reason
    larger = claim("MYSTAR", ">=", 50, lower["evidence"] | {"size": 50}, shape=occurring)
    assert "beyond the horizon" in tv.check(star_proof | {"claims": [upper, larger]}).reason
    other = claim("MYSTAR", ">=", 3, lower["evidence"] | {"size": 3}, shape=occurring | {"size": 3})
    assert "two shapes of size 3" in tv.check(star_proof | {"claims": [upper, other]}).reason
    on_star = claim("STAR", "<=", 2, {"kind": "relation", "from": "MYSTAR"})
    assert "that a relation may cite" in tv.check(star_proof | {"claims": [upper, on_star]}).reason


@pytest.mark.parametrize("change", [
    {"points": -1}, {"points": 10**9}, {"labels": [{"point": 9}]}, {"labels": [{"point": 0, "value": None}]},
    {"differ": [[0, 1]]}, {"differ": [[0, 0]]}, {"differ": [[0]]}, {"conditions": [{"gives": [0]}]},
    {"conditions": [{"gives": [], "avoids": [0, 1]}]}, {"conditions": [{"gives": [True], "avoids": []}]},
    {"labels": [{"point": 0, "value": 1}, {"point": 0, "value": 1.0}]}, {"code": "print(1)"},
])  # fmt: skip
def test_a_malformed_shape_is_not_verified(star_proof, change):
    star_proof["claims"][0]["shape"] |= change
    assert tv.check(star_proof).verified is not True


@pytest.mark.slow
def test_a_proof_that_no_class_exists_is_about_its_own_shapes():
    proof = tv.find("MYL>=2, L<=1", define=own.littlestone).certificate
    (absence,) = proof["claims"]
    assert tv.check(proof, define=own.littlestone)
    forged = [
        absence | {"shapes": {"MYL": [shape_of(own.star, 2)]}},  # three thresholds have it, and L = 1
        absence | {"shapes": {"MYL": [shape_of(own.littlestone, 1) | {"size": 2}]}},
        absence | {"shapes": {"MYL": []}},
        absence | {"shapes": {}},
        absence | {"none": "MYL>=1, L<=1"},
    ]
    assert not any(tv.check(proof | {"claims": [each]}) for each in forged)


def test_no_counting_is_assumed_for_a_shape_in_an_unknown_table():
    scope = {"concepts": 1, "points": 1, "labels": 1, "cyclic": None}
    absence = {
        "none": "X>=5",
        "scope": scope,
        "shapes": {"X": []},
        "evidence": {"kind": "boxes", "encoding": 1, "boxes": []},
    }
    assert "nothing rules out" in tv.check({"format": "tlverify-certificate", "version": 1, "claims": [absence]}).reason


@pytest.mark.parametrize("engine", ["search", "sat"])
@pytest.mark.parametrize("seed", range(15))
def test_changing_the_size_of_the_lists_proves_nothing_false(seed, engine):
    rows = F.uniform(12 + seed, 3, 3 + seed % 2, seed).rows
    values = further.all_values(rows, list_sizes=(1, 2, 3))
    for each in tv.dimensions(rows, [name for name in values if "@" in name], engine=engine).certificate["claims"]:
        for lists in ("", "@2", "@3"):
            name = each["dimension"].partition("@")[0] + lists
            is_true = values[name] >= each["bound"] if each["relation"] == ">=" else values[name] <= each["bound"]
            assert is_true or not accepts(rows, each | {"dimension": name})


@pytest.mark.parametrize(
    "name", ["L@1", "L@02", "L@k", "L@", "G@2", "L@2@2", "L@٢", "partial G", "a defined dimension"]
)
def test_a_certificate_names_a_list_in_one_way(name):
    assert "not a known dimension" in tv.check(certificate([[0]], claim(name, "<=", 0, {"kind": "counting"}))).reason


@pytest.mark.parametrize("engine", ["auto", "search", "sat"])
@pytest.mark.parametrize("seed", range(1, 60, 2))
def test_adding_or_dropping_the_undefined_key_proves_nothing_false(seed, engine):
    partial = further.random_class(seed, concepts=16)
    starred = [[9 if y is None else y for y in row] for row in partial]
    readings = [({"undefined": 9}, further.all_values(partial)), ({}, further.all_values(starred))]
    for (keys, values), (other_keys, other_values) in permutations(readings):
        for each in tv.dimensions({"concepts": starred, **keys}, list(values), engine=engine).certificate["claims"]:
            with suppress(tv.InputError):  # for a version of an encoding that no partial class has
                if not tv.check(certificate(starred, each, **other_keys)):
                    continue
                value = other_values[each["dimension"]]
                assert value >= each["bound"] if each["relation"] == ">=" else value <= each["bound"]


def test_the_instance_must_be_undefined_in_the_same_cells():
    rows = [[0, "*"], [1, 0]]
    proof = tv.dimension({"concepts": rows, "undefined": "*"}, "L").certificate
    assert tv.check(proof, instance=tv.ConceptClass([[1, 0], [0, None]], undefined=None))
    assert not tv.check(proof, instance=tv.ConceptClass(rows))


@pytest.mark.parametrize(("name", "evidence"), [
    ("N", {"kind": "rank", "prime": 2, "numbers": [[0, 1, 0], [0, 1]]}),
    ("L", {"kind": "strategy", "states": [[1]]}),
    ("VC", {"kind": "neighbourhoods"}),
    ("DS", {"kind": "cases", "cases": None, "symmetries": [[0, 1, 2, 3]]}),
    ("SG", {"kind": "counting"}),
    ("NT", {"kind": "counting"}),
])  # fmt: skip
def test_what_is_not_proved_for_undefined_cells_is_refused(name, evidence):
    forged = certificate([[0, 0], [1, 0], [0, 1], [None, 1]], claim(name, "<=", 1, evidence), undefined=None)
    assert "undefined cells" in tv.check(forged).reason


@pytest.mark.parametrize(("name", "witness"), [
    ("B", {"kind": "branching", "sequence": ["x0"], "concepts": ["c0", "c1"]}),
    ("DS", {"kind": "pseudo-cube", "points": ["x0"], "concepts": ["c0", "c1"]}),
    ("G", {"kind": "graph-cube", "points": ["x0"], "labels": [0]}),
    ("N", {"kind": "cube", "points": ["x0"], "labels": [[0, "*"]]}),
    ("L", {"kind": "tree", "root": {"point": "x0", "children": [{"label": 0}, {"label": "*"}]}}),
])  # fmt: skip
def test_an_undefined_cell_is_no_label(name, witness):
    assert tv.check(certificate([[0], ["*"]], claim(name, ">=", 1, witness)))
    assert not tv.check(certificate([[0], ["*"]], claim(name, ">=", 1, witness), undefined="*"))


@pytest.mark.parametrize("rows", [F.cube(3, 3).rows[1:], F.polynomials(3, 2).rows, F.ball(5, 2).rows], ids=len)
def test_symmetries_of_the_class_lose_no_witness(rows, monkeypatch):
    monkeypatch.setattr(shaped, "PLAIN_SECONDS", 0)
    monkeypatch.setattr(case_split, "QUICK_SECONDS", 0)
    expected = further.all_values(rows, list_sizes=[2])
    results = tv.dimensions(rows, list(expected), engine="search")
    assert results.certified and {name: result.value for name, result in results.items()} == expected


def formulas():
    total, bits = F.uniform(40, 4, 3, 1).rows, F.uniform(12, 5, 2, 1).rows
    partial = [[None if (3 * c + x) % 7 == 0 else y for x, y in enumerate(row)] for c, row in enumerate(total)]
    lists = ["N@2", "DS@2", "D@2", "B@2", "L@2", "STAR", "ELUDER"]
    for kind, rows, names in (
        ("total", total, lists),
        ("bits", bits, ["TH", "DVC"]),
        ("partial", partial, [*lists, "N", "DS", "G", "D", "B", "L"]),
    ):
        table = tv.ConceptClass(rows, undefined=None)._table
        for name in names:
            yield f"{kind} {name}", measure_of(table, claim(name, "<=", 1, None)).formula(table, 2, int)
    table = tv.ConceptClass(total)._table
    yield "B_T@2", measure_of(table, claim("B_T@2", "<=", 1, None, depth=3)).formula(table, 2, int)
    star = measure_of(table, claim("N@2", "<=", 1, None))
    automorphisms = [[1, 0, 5, 6, 7, 2, 3, 4], [0, 1, 3, 2, 4, 5, 6, 7]]
    yield "ordered N@2", star.refuters["lrat"].formula(star, table, 2, {"automorphisms": automorphisms}, int)


def digests():
    return {name: hashlib.sha256(json.dumps(formula.cnf()).encode()).hexdigest()[:16] for name, formula in formulas()}


def test_the_encodings_never_change():
    """Saved refutations cite these clauses by position."""
    assert digests() == json.loads((ROOT / "tests/data/shape-encoding-1-digests.json").read_text())


def test_a_shape_that_a_constant_point_would_complete_has_no_template():
    # Three concepts differ at one point or another, and all agree at a last one. A padded table would always have that.
    @tv.define("X")
    def agreeing(w, d):
        same, own_labels = w.label(w.point()), [w.label(w.point()) for _ in range(3)]
        for i, y in enumerate(own_labels):
            w.concept(gives=[same, y], avoids=own_labels[:i] + own_labels[i + 1 :])

    scope = {"concepts": 3, "points": 4, "labels": 2, "cyclic": 3}
    case = {"assume": [], "blocked": [{"dimension": "X", "concepts": [0, 1, 2]}], "proof": []}
    box = {"lower": {}, "upper": {"X": 0}, "scope": scope, "refutations": [[case], [case]]}
    evidence = {"kind": "boxes", "encoding": 1, "boxes": [box]}
    absence = {"none": "X<=0", "scope": scope, "shapes": {"X": [shape_of(agreeing, 1)]}, "evidence": evidence}
    assert "keep two concepts apart" in tv.check(certificate([[0]], absence)).reason


def test_a_lower_bound_alone_leaves_a_defined_dimension_unbounded(star_proof):
    lower_only = star_proof | {"claims": star_proof["claims"][:1]}
    assert tv.check(lower_only, claim="MYSTAR>=2, MYSTAR>=L, MYSTAR!=1")
    for too_much in ("MYSTAR>=3", "MYSTAR=2", "MYSTAR<=1000000000"):
        assert "they give MYSTAR >= 2" in tv.check(lower_only, claim=too_much).reason


def test_the_verdict_says_that_a_class_is_partial(cli):
    tv.dimension({"concepts": F.cube(2).rows, "undefined": 0}, "VC").save("c.json")
    assert "4 concepts, 2 points, partial: 4 undefined cells, marked 0" in cli("check", "c.json").out
    assert cli("check", "c.json", "--json").json["class"]["undefined_cells"] == 4


@pytest.mark.slow
def test_a_shape_with_many_points_keeps_the_time_limit():
    shape = {"size": 1, "points": 50_000, "labels": [], "differ": [], "conditions": []}
    assert tv.check(certificate([[0]], claim("X", "<=", 0, CASES, shape=shape)), time_limit=0.2).verified is None
