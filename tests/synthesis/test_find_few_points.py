"""`find` with sizes, properties, teaching and compression, rotation, and a partial class to extend."""

import json
import random
from functools import cache
from itertools import combinations, product

import pytest
from brute_force_properties import values_of

import tlverify as tv
from tlverify.checker.claims.parser import parse_claim
from tlverify.synthesis import cegar, coverage, portfolio, scopes

DIMENSIONS = ["VC", "B", "L", "NT", "G", "STAR", "ELUDER"]
OTHERS = ["TD", "RTD", "NCTD", "concepts", "points"]


def meets(rows, claim):
    parsed = parse_claim(claim)
    return parsed.holds(values_of(rows, parsed.dimensions))


def assert_settled(finding, claim, exists):
    assert (finding.answer, finding.certified) == ("found" if exists else "none", True), claim
    assert tv.check(json.loads(json.dumps(finding.certificate)), claim=claim if exists else None)
    assert not exists or meets(finding.concept_class.rows, claim)


@pytest.mark.parametrize(("claim", "points", "exists"), [
    ("VC<=1, concepts>=6", 4, False), ("VC<=1, concepts>=6", 5, True),  # the lemma of Sauer and Shelah is tight
    ("RTD>VC", 4, False), ("RTD>VC", 5, True),  # Warmuth's class is the smallest
    ("compress>VC", 4, False), ("VC=2, maximum", 4, True), ("maximum, not ample", 5, False),
    ("VC<=2, RTD>=4", 6, False), ("intersection_closed, RTD>VC", 4, False), ("TH<NT", 3, True),
])  # fmt: skip
def test_known_answers(claim, points, exists):
    finding = tv.find(claim, points=points)
    assert_settled(finding, claim, exists)
    assert exists or finding.scope == {"concepts": None, "points": points, "labels": 2, "cyclic": None}


@pytest.mark.parametrize(("claim", "size"), [
    ("ample, VC<L", (4, 3)), ("NCTD<RTD", (4, 2)), ("VC<=1, concepts>=6", (6, 5)),
    ("labels>=3, points>=2", (3, 2)),
])  # fmt: skip
def test_the_smallest(claim, size):
    finding = tv.find(claim, smallest=True)
    assert_settled(finding, claim, True)
    assert finding.smallest and (len(finding.concept_class), len(finding.concept_class.points)) == size


def test_a_conjecture_with_max_has_a_counterexample():
    finding = tv.find("L<=max(B,G)", refute=True)
    assert finding.certified and not meets(finding.concept_class.rows, "L<=max(B,G)")
    assert tv.find("max(B,D)<=min(L,SG)", refute=True).all_classes


def test_a_none_for_dimensions_covers_the_finite_classes_with_any_property():
    finding = tv.find("ample, B<=1, L>=2, RTD>=1")
    assert finding.statements == ["no finite class with at most 2 labels a point has ample, B<=1, L>=2, RTD>=1"]


@pytest.mark.slow
def test_a_size_in_the_claim_limits_the_search():
    assert_settled(tv.find("RTD>VC, points<=4"), "", False)
    assert_settled(tv.find("B<L, concepts<=7"), "", False)


def test_with_no_limit_on_the_points_a_none_is_unknown(monkeypatch):
    monkeypatch.setattr(scopes, "MAX_POINTS", 4)
    finding = tv.find("maximum, not ample")
    assert (finding.answer, finding.scope["points"]) == ("unknown", 4) and "limit the points" in finding.reason
    assert tv.check(finding.certificate).claims == finding.statements


@cache
def small_classes():
    return [concept_class.rows for points in range(1, 5) for concept_class in tv.classes(points)]


def random_claim(generator, names, properties=()):
    def comparison():
        name, other, third = generator.sample(names, 3)
        number = generator.randint(2, 12) if name == "concepts" else generator.randint(0, 3)
        right = generator.choice([number, number, other, f"{other}+1", f"max({other},{third})", f"min({other},2)"])
        return f"{name}{generator.choice(['<', '<=', '=', '>=', '>', '!='])}{right}"

    parts = [comparison() for _ in range(generator.randint(2, 3))]
    parts += [generator.choice(["", "not "]) + name for name in properties if generator.random() < 0.3]
    return ", ".join(parts)


def only(monkeypatch, method):
    """Leaves `find` no other strategy."""

    def with_one_method(subclaim, scope, last_round):
        if method == portfolio.BY_WITNESSES:
            return portfolio._by_witnesses(subclaim, True, scope, last_round)
        offered = list(portfolio._on_few_points(subclaim, scope, last_round)) if scope.points else []
        if method == portfolio.BY_CONCEPTS:
            return offered
        return [
            portfolio.Strategy(
                portfolio._keeping(strategy.subclaim, "points".__eq__), method, portfolio.Role.SAME, last_round
            )
            for strategy in offered
        ]

    monkeypatch.setattr(coverage, "strategies_for", with_one_method)


@pytest.mark.parametrize("method", [portfolio.BY_WITNESSES, portfolio.BY_CONCEPTS, portfolio.BY_ENUMERATION])
@pytest.mark.parametrize("seed", range(9))
def test_each_formula_agrees_with_brute_force_on_dimensions(monkeypatch, seed, method):
    claim, points = random_claim(random.Random(seed), DIMENSIONS), 3 + (seed % 3 > 0)
    exists = any(meets(rows, claim) for rows in small_classes() if len(rows[0]) <= points)
    only(monkeypatch, method)
    finding = tv.find(claim, points=points, labels=2)
    assert finding.answer == ("found" if exists else "none") and finding.certified != finding.enumerated


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 13))
def test_random_claims_of_every_kind_agree_with_brute_force(seed):
    claim = random_claim(random.Random(seed), DIMENSIONS + OTHERS, ["maximum", "ample"])
    points = 3 if "NCTD" in claim else 4  # which brute force is slow to find
    meeting = [(len(rows), len(rows[0])) for rows in small_classes() if len(rows[0]) <= points and meets(rows, claim)]
    finding = tv.find(claim, points=points, labels=2, smallest=True)
    assert_settled(finding, claim, bool(meeting))
    assert not meeting or (len(finding.concept_class), len(finding.concept_class.points)) == min(meeting)


@cache
def labelled_classes(points, labels=2):
    rows = list(product(range(labels), repeat=points))
    return [subset for size in range(1, len(rows) + 1) for subset in combinations(rows, size)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3, 13))
def test_claims_in_which_labels_matter_agree_with_brute_force(seed):
    names = ["TH", "DVC", "VC", "NT", "RTD", "concepts", "compress", "unlabeled"]
    claim, rotation = random_claim(random.Random(seed), names, ["intersection_closed"]), seed % 2 == 0
    candidates = [rows for points in (1, 2, 3) for rows in labelled_classes(points) if not rotation or rotates(rows)]
    finding = tv.find(claim, points=3, labels=2, rotation=rotation)
    assert_settled(finding, claim, any(meets(rows, claim) for rows in candidates))
    assert not (finding and rotation) or rotates(finding.concept_class.rows)


def rotates(rows):
    return {(*row[1:], row[0]) for row in rows} == set(map(tuple, rows))


@pytest.mark.parametrize("seed", range(15))
def test_three_labels_agree_with_brute_force(seed):
    claim = random_claim(random.Random(seed), ["N", "DS", "G", "L", "L@2", "TD", "RTD", "labels", "concepts"])
    exists = any(meets(concept_class.rows, claim) for points in (1, 2) for concept_class in tv.classes(points, 3))
    assert_settled(tv.find(claim, points=2, labels=3), claim, exists)


def test_rotation_finds_the_class_of_warmuth():
    finding = tv.find("RTD>VC", rotation=True)
    assert finding.certified and rotates(finding.concept_class.rows) and finding.scope["rotation"]


def extends(rows, partial):
    return all(any(all(y in (None, z) for y, z in zip(given, row)) for row in rows) for given in partial)


@pytest.mark.parametrize("seed", range(20))
def test_a_disambiguation_exists_exactly_when_brute_force_finds_one(seed):
    generator, (points, labels) = random.Random(seed), (2, 3) if seed % 4 == 0 else (3, 2)
    partial = [generator.choices([None, *range(labels)], k=points) for _ in range(generator.randint(2, 6))]
    names = ["N", "DS", "B", "L", "NT"] + ["RTD", "TD", "concepts"] * (seed % 2)
    claim = random_claim(generator, names, ["ample", "intersection_closed"] * (seed % 2))
    sizes = [len(rows) for rows in labelled_classes(points, labels) if extends(rows, partial) and meets(rows, claim)]
    instance = {"concepts": partial, "undefined": None}
    finding = tv.find(claim, extends=instance, labels=labels, smallest=True)
    assert_settled(finding, claim, bool(sizes))
    if sizes:
        assert extends(finding.concept_class.rows, partial) and len(finding.concept_class) == min(sizes)
        assert "the class is a disambiguation of the partial class" in tv.check(finding.certificate).claims


WIDE = [["a" if x == i else "b" if abs(x - i) < 4 else "*" for x in range(20)] for i in range(20)]


@pytest.mark.slow
@pytest.mark.parametrize("claim", ["VC<=1", "L<=1"])
def test_a_wide_partial_class_keeps_its_names_and_labels(claim):
    partial = tv.ConceptClass(WIDE, points=[f"p{x}" for x in range(20)], undefined="*")
    found = tv.find(claim, extends=partial).concept_class  # the singletons will do
    assert found.points == partial.points and {label for row in found.rows for label in row} == {"a", "b"}
    assert extends(found.rows, [[None if y == "*" else y for y in row] for row in WIDE])


def test_extends_on_the_command_line(cli, tmp_path):
    (tmp_path / "p.csv").write_text("n,n,*\nn,y,*\ny,*,n\ny,*,y\n")  # a tree of depth 2
    reading = ["--undefined", "*", "--no-header", "--no-names"]
    none = cli("find", "L<=1", "--extends", "p.csv", *reading, "--certificate", "c.json")
    assert none.code == 1 and "no disambiguation" in none.out
    checked = cli("check", "c.json", "--extends", "p.csv", *reading)
    assert "confirmed: the partial class is yours" in checked.out and "'y' * 'n'" in checked.out
    assert cli("find", "VC=1, maximum", "--extends", "p.csv", *reading, "--certificate", "c.json").code == 0
    assert cli("check", "c.json", "--extends", "p.csv", "--extract", "out", *reading).code == 0
    (tmp_path / "p.csv").write_text("n,n,*\nn,y,*\ny,*,n\ny,*,*\n")
    assert "another partial class" in cli("check", "c.json", "--extends", "p.csv", *reading).out


@pytest.mark.parametrize(("claim", "options", "message"), [
    ("VC<=1", {"extends": [[0], [1], [2]]}, "has 3 labels at a point"),
    ("TH<=1", {"extends": [["a"], ["b"]]}, "labels from 0 to 1"),
    ("L<=1", {"extends": [[0, 1]], "points": 1}, "drop the limit"),
    ("L<=1", {"extends": [[0, 1]], "rotation": True}, "do not go together"),
    ("cover(1/2)>1", {"rotation": True}, "only by enumeration"),
    ("RTD>VC", {"cyclic": 5, "points": 5}, "ask for rotation"),
    ("ample", {"labels": 3}, "needs at most two labels"),
])  # fmt: skip
def test_what_cannot_be_searched_is_refused(claim, options, message):
    with pytest.raises(tv.InputError, match=message):
        tv.find(claim, **options)


def test_enumeration_certifies_a_class_but_not_a_none(cli):
    """A largest packing is a cover."""
    assert tv.find("cover(1/3)<pack(1/3)", labels=2).certified
    none = cli("find", "cover(1/3)>pack(1/3)", "--points", 3, "--labels", 2, "--certificate", "c.json")
    assert none.code == 1 and "none (not certified)" in none.out and "enumeration is not certified" in none.out
    assert "c.json is not written" in none.err
    smallest = tv.find("cover(1/3)<pack(1/3)", labels=2, points=3, smallest=True)
    assert smallest.smallest and smallest.enumerated and not smallest.certified and tv.check(smallest.certificate)


def test_enumeration_tries_every_naming_of_the_labels(monkeypatch):
    only(monkeypatch, portfolio.BY_ENUMERATION)  # which lists 00 and 11 alone
    assert tv.find("not intersection_closed", points=2).concept_class.rows == [[0, 1], [1, 0]]


def test_a_shape_that_names_labels_says_which_labels_were_searched():
    @tv.define("TWOS")
    def twos(w, d):
        points = [w.point() for _ in range(d)]
        for chosen in points:
            w.concept(gives=[w.label(x, 2 if x == chosen else 0) for x in points])

    assert tv.find("TWOS>=2", define=twos, labels=3, points=2).certified
    none = tv.find("TWOS>=2", define=twos, labels=3, points=1)
    assert "whose labels are numbers from 0 to 2," in none.statements[0]
    assert tv.check(none.certificate).claims == none.statements


@pytest.mark.slow
def test_a_hard_case_is_split_resumed_and_spread(tmp_path, monkeypatch):
    monkeypatch.setattr(cegar, "FIRST_EFFORT", 1)
    monkeypatch.setattr(cegar, "UNSPLIT_ROUNDS", 1)
    first = tv.find("compress>VC, VC<=1", points=3, resume=tmp_path / "log", jobs=2)
    assert_settled(first, "", False)
    assert any(len(subclaim["refutations"][0]) > 1 for subclaim in first.certificate["claims"][0]["evidence"]["boxes"])
    assert tv.find("compress>VC, VC<=1", points=3, resume=tmp_path / "log").certificate == first.certificate
