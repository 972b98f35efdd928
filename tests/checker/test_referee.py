"""What both checkers tell a referee: the class, the joined bounds, what was confirmed, and what differs."""

import hashlib
import json
import random
import subprocess
import sys
from decimal import Decimal
from itertools import combinations, product
from pathlib import Path

import pytest
from samples import ROOT

import tlverify as tv
from tlverify.checker.core.column import label_key
from tlverify.checker.core.table import Table
from tlverify.checker.summary import digest, label_text

HEXAGON = {"name": "hexagon", "points": ["a", "b"], "concepts": [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]}
SWAPPED = {"points": ["b", "a"], "concepts": [row[::-1] for row in HEXAGON["concepts"]][::-1]}
CUBE = [list(row) for row in product((0, 1), repeat=3)]


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    path = tmp_path_factory.mktemp("referee") / "checker.pyz"
    tv.export_checker(path)

    def run(*arguments):
        command = [sys.executable, "-I", "-S", "-X", "utf8", path, *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout

    return run


def test_both_checkers_say_the_same_in_full(cli, checker):
    tv.dimensions(HEXAGON, "DS,N").save("proof.json")
    Path("mine.json").write_text(json.dumps(SWAPPED))
    rows = sorted(f"0={a};1={b};\n" for a, b in HEXAGON["concepts"])
    by_hand = hashlib.sha256(f"2\n\n{''.join(rows)}".encode()).hexdigest()
    arguments = ["proof.json", "--instance", "mine.json", "--claim", "natarajan < DS"]
    expected = f"""verified:
  class 'hexagon': 6 concepts, 2 points
  digest {by_hand}
  N = 1
  DS = 2
  confirmed: the class is that of mine.json, apart from the order of the points
  confirmed: the claim N<DS
"""
    assert cli("check", *arguments)[:2] == checker(*arguments) == (0, expected)
    as_json = cli("check", *arguments, "--json").json
    assert as_json == json.loads(checker(*arguments, "--json")[1])
    assert as_json["proved"] == ["N = 1", "DS = 2"] and as_json["confirmed"] == {
        "instance": True,
        "apart_from": ["the order of the points"],
        "claim": "N<DS",
    }
    assert as_json["class"] == {"name": "hexagon", "concepts": 6, "points": 2, "digest": by_hand}
    assert "confirmed" not in cli("check", "proof.json").out


def test_bounds_that_do_not_meet_are_not_joined_into_a_value():
    proof = tv.dimension(CUBE, "L").certificate
    lower, upper = proof["claims"]
    assert tv.check(proof | {"claims": [lower | {"bound": 2}, upper]}).proved == ["2 <= L <= 3"]
    assert tv.check(proof | {"claims": [lower]}).proved == ["L >= 3"]
    assert tv.check(proof | {"claims": [upper, upper | {"bound": 7}]}).proved == ["L <= 3"]


def test_bounds_under_different_limits_are_never_joined():
    first, second = (tv.decide(CUBE, "B>=1", depth=depth).certificate for depth in (1, 2))
    claims = [first["claims"][0], second["claims"][-1]]
    assert tv.check(first | {"claims": claims}).proved == ["B_T >= 1 at depth 1", "B_T <= 2 at depth 2"]


def test_a_name_cannot_pass_for_a_result(cli, checker):
    tv.dimension(HEXAGON | {"name": "x\n  DS = 9\r\u2028"}, "N").save("proof.json")
    for output in (cli("check", "proof.json").out, checker("proof.json")[1]):
        assert len(output.splitlines()) == 4 and output.splitlines()[1].startswith("  class 'x")


def test_the_digest_is_equal_exactly_for_equal_sets_of_rows():
    r, by_digest = random.Random(0), {}
    for _ in range(600):
        rows = [[r.choice([0, 1, "1;1=1", True]) for _ in range(2)] for _ in range(r.randint(1, 3))]
        by_digest.setdefault(digest(Table.of_rows(rows), int), set()).add(frozenset(map(repr, rows)))
    assert all(len(classes) == 1 for classes in by_digest.values())
    assert len(set().union(*by_digest.values())) == len(by_digest)


def test_the_digest_ignores_form_and_names_but_not_weights():
    def of(**fields):
        return digest(Table.of_certificate(fields), int)

    dense = of(concepts=[[0, 1], [1, 1]])
    assert dense == of(sets=[[0, 1], [1]], points=["p", "q"]) == of(concepts=[[1.0, 1], [0, 1]], weights=[2, 2])
    assert dense != of(concepts=[[0, 1, 0], [1, 1, 0]])
    assert dense != of(concepts=[[0, 1], [1, 1]], weights=[1, 2]) == of(concepts=[[0, 1], [1, 1]], weights=[2, 4])


def test_labels_have_one_text_exactly_when_they_are_equal():
    labels = [
        0,
        -0.0,
        1,
        1.0,
        -1,
        10,
        1e1,
        0.1,
        Decimal("0.10"),
        Decimal("1e999999999"),
        10**30,
        Decimal("1e30"),
        True,
        False,
        "1",
        "true",
        "\u00e9",
        "e\u0301",
        [],
        [1],
        [[1]],
        ["1"],
        [True],
        ["boolean", 1],
        [1, 0],
        [10],
    ]
    for a, b in combinations(map(label_key, labels), 2):
        assert (label_text(a) == label_text(b)) == (a == b), (a, b)


@pytest.mark.parametrize(("change", "said"), [
    ({"concepts": [[1, 2, 0]], "points": None}, "it has 2 points, and the instance has 3"),
    ({"concepts": HEXAGON["concepts"][1:]}, "the instance lacks 1 of its 6 concepts, such as 'c0' = [1, 2]"),
    ({"concepts": [*HEXAGON["concepts"], [7, "z"]]}, "lacks 1 of the instance's 7 concepts, such as 'c6' = [7, 'z']"),
    ({"weights": [1, 3]}, "it weighs point 'b' otherwise against point 'a'"),
    (SWAPPED | {"points": ["p", "q"]}, "the instance lacks 6 of its 6 concepts"),
])  # fmt: skip
def test_a_mismatch_says_what_differs(change, said):
    verdict = tv.check(tv.cover(HEXAGON, "1/2"), instance=HEXAGON | change)
    assert verdict.verified is False and said in verdict.reason


def test_a_match_says_what_still_differs():
    proof = tv.dimension(HEXAGON, "N")
    other = tv.check(proof, instance=HEXAGON | {"points": ["b", "a"], "weights": [0, 1]}).to_dict()
    assert other["confirmed"]["apart_from"] == ["the names of the points", "the weights"]
    assert tv.check(proof, instance=HEXAGON).to_dict()["confirmed"]["apart_from"] == []


def test_weights_match_exactly_when_they_are_proportional():
    choices = [weights for weights in product((0, 1, 2), repeat=2) if any(weights)]
    for (a, b), (c, d) in product(choices, repeat=2):
        proof = tv.cover(HEXAGON | {"weights": [a, b]}, "1/4")
        assert tv.check(proof, instance=SWAPPED | {"weights": [d, c]}).verified == (a * d == b * c)


def test_points_paired_by_name_take_their_weights_and_sequences_along():
    weighted = tv.cover(HEXAGON | {"weights": [1, 3]}, "1/4")
    assert tv.check(weighted, instance=SWAPPED | {"weights": [3, 1]})
    assert not tv.check(weighted, instance=SWAPPED | {"weights": [1, 3]})
    on_a_sequence = tv.decide(HEXAGON, "D>=1", sequence="a")
    assert tv.check(on_a_sequence, instance=SWAPPED)
    assert not tv.check(on_a_sequence, instance=HEXAGON | {"points": ["b", "a"]})


# A ball of radius 1/3 in the cube is a vertex and its three neighbours: two opposite ones cover it.
@pytest.mark.parametrize(("claim", "code"), [
    ("cover(1/3)=2", 0), ("cover=2", 0), ("cover(2/6)<3", 0), ("pack(1/3)=4, cover<pack", 0), ("compress<=3", 0),
    ("cover(1/3)<=1", 1), ("cover>2", 1), ("cover(0.3)<=2", 1), ("pack(2/3)=4", 1), ("compress=3", 1),
    ("cover(x)=2", 2), ("cover()=2", 2), ("cover(1/3=2", 2), ("compress(1)=2", 2),
])  # fmt: skip
def test_a_claim_may_state_a_cover_a_packing_or_a_compression_size(cli, checker, claim, code):
    proof = tv.cover(CUBE, "1/3").certificate
    proof["claims"] += tv.pack(CUBE, "1/3").certificate["claims"]
    Path("proof.json").write_text(json.dumps(proof))
    assert cli("check", "proof.json", "--claim", claim).code == checker("proof.json", "--claim", claim)[0] == code


def test_a_bare_cover_stands_only_for_the_one_radius_that_there_is():
    assert tv.check(tv.cover(CUBE, "1/3"), claim="cover=2").to_dict()["confirmed"]["claim"] == "cover(1/3)=2"
    assert "none is about pack" in tv.check(tv.cover(CUBE, "1/3"), claim="pack>=1").reason
    with pytest.raises(tv.InputError, match=r"cover\(1/3\) and cover\(2/3\)"):
        tv.check(tv.metric_entropy(CUBE, "1/3,2/3"), claim="cover=2")
    assert tv.check(tv.compress([[0], [1]]), claim="compress=1")


def test_dim_needs_their_radius_and_counting_proves_nothing_of_them(cli):
    assert "needs a radius; write it like pack(1/5)" in cli("dim", ROOT / "instances/hexagon.json", "-d", "pack").err
    none = tv.find("N>DS").certificate
    for claim in ("compress>5", "cover(1/2)>5"):
        assert not tv.check(none | {"claims": [none["claims"][0] | {"none": claim}]})


def test_the_checker_carries_its_version_definitions_and_proofs(checker):
    assert checker("--version") == (0, f"tlverify checker {tv.__version__}, certificate format 1\n")
    definitions, proofs = checker("--definitions")[1], checker("--proofs")[1]
    assert (ROOT / "docs/definitions.md").read_text(encoding="utf-8") in definitions
    for page in [ROOT / "docs/trust.md", *(ROOT / "encodings").glob("*.md")]:
        assert page.read_text(encoding="utf-8") in proofs
    assert checker()[0] == checker("absent.json", "--proofs")[0] == 2
