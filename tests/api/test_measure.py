"""`tv.measure`: a Python function stands wherever a dimension does, and nothing that rests on it is certified."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import own_games
import pytest
from own_games import density, hollow_star
from samples import GAME_VALUES, ROOT

import tlverify as tv
from tlverify import families as F

THRESHOLDS = F.thresholds(7)  # HS = 2, density 7/8, L = 3
FILE = own_games.__file__


@pytest.mark.parametrize("entry", GAME_VALUES, ids=lambda entry: entry["name"])
def test_known_values(entry):
    @tv.measure("XTD")
    def extended_teaching(C):
        everywhere = range(len(C.points))
        sets = [points for size in range(len(everywhere) + 1) for points in combinations(everywhere, size)]
        labellings = product(*(set(column) for column in zip(*C)))
        return max(
            next(len(s) for s in sets if sum(all(row[x] == f[x] for x in s) for row in C) <= 1) for f in labellings
        )

    known = entry["dimensions"] | {"DENSITY": Fraction(entry["density"])}
    asked = [extended_teaching, *[hollow_star] * ("HS" in known), *[density] * (len(entry["concepts"]) < 16)]
    results = tv.dimensions(entry["concepts"], asked)
    assert {name: result.value for name, result in results.items()} == {name: known[name] for name in results}
    assert not any(r.certified or r.lower_certified or r.upper_certified or r.stopped for r in results.values())


def test_the_certificate_holds_only_the_other_measures(tmp_path):
    results = tv.dimensions(THRESHOLDS, ["L", density])
    assert not results.certified and tv.check(results).proved == ["L = 3"]
    assert results.to_dict()["dimensions"]["DENSITY"]["value"] == "7/8"
    with pytest.raises(tv.Undecided, match="nothing was certified"):
        results["DENSITY"].save(tmp_path / "proof.json")
    with pytest.raises(tv.InputError, match="DENSITY is computed by your function"):
        tv.check(results, claim="DENSITY<L", define=density)


@pytest.mark.parametrize(
    ("claim", "answer", "certified"),
    [
        ("DENSITY=7/8", True, False),
        ("DENSITY<1, HS<L", True, False),
        ("HS>L", False, False),
        ("L=3, 0*HS=0", True, False),
        ("L=3, HS=1", False, False),
        ("2^HS-DENSITY^2=207/64", True, False),
        ("L=2, HS=2", False, True),  # which fails whatever HS is
    ],
)
def test_claims(claim, answer, certified):
    decision = tv.decide(THRESHOLDS, claim, define=[density, hollow_star])
    assert (decision.claim, decision.answer, decision.certified, decision.reason) == (claim, answer, certified, None)


@pytest.mark.parametrize(
    ("returned", "value"), [(np.int64(3), 3), (True, 1), (-2, -2), (Fraction(-1, 3), Fraction(-1, 3))]
)
def test_what_a_function_may_return(returned, value):
    measure = tv.measure("X")(lambda C: returned)
    assert tv.dimension(THRESHOLDS, measure).value == value
    assert tv.decide(THRESHOLDS, "X<0", define=measure).answer == (value < 0)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return 7 / 8", "line 2: .*Fraction\\(a, b\\)"),
        ("pass", "line 2: .*not None"),
        ("return C[0][9]", "line 4: TypeError"),
    ],
)
def test_a_mistake_is_reported_at_its_line(body, problem, tmp_path):
    (tmp_path / "mine.py").write_text(f'import tlverify as tv\n@tv.measure("X")\ndef x(C):\n    {body}\n')
    with pytest.raises(tv.InputError, match=problem):
        tv.dimension(THRESHOLDS, "X", define=tmp_path / "mine.py")


def test_a_partial_class_is_refused_unless_the_function_takes_one():
    partial = tv.ConceptClass([[0, "*"], [1, 1]], undefined="*")
    with pytest.raises(tv.InputError, match="X is defined only where"):
        tv.dimension(partial, tv.measure("X")(len))
    assert tv.dimension(partial, tv.measure("X", partial=True)(len)).value == 2


def test_what_needs_a_formula_or_a_witness_is_refused_by_name(tmp_path):
    with pytest.raises(tv.InputError, match="HS has no formula"):
        tv.encode(THRESHOLDS, "HS>=2", define=hollow_star)
    with pytest.raises(tv.InputError, match="HS is computed by your function"):
        tv.decide(THRESHOLDS, "HS>=2", define=hollow_star, witness={"kind": "cube"})
    with pytest.raises(tv.InputError, match="function for HS has changed"):
        tv.sweep([THRESHOLDS], hollow_star, resume=tmp_path / "log")
    assert tv.dimensions(THRESHOLDS, ["L", hollow_star], engine="sat")["HS"] == 2


def test_a_checkpoint_never_recalls_a_function_s_value(tmp_path):
    for value in (1, 5):
        measure = tv.measure("X")(lambda C, value=value: value)
        assert tv.decide(THRESHOLDS, "X<L", define=measure, resume=tmp_path / "log").answer == (value < 3)


@pytest.mark.slow
def test_growth_in_workers(tmp_path):
    growth = tv.growth("thresholds", [2, 3, 4], [density, "regret(1)", "L"], jobs=2)
    assert growth.values["DENSITY"] == [Fraction(n, n + 1) for n in (2, 3, 4)] and not growth.certified
    assert "4/5 (not certified) |       1/2 |" in growth.table()
    growth.plot(tmp_path / "growth.svg")
    assert "hollow: not certified" in (tmp_path / "growth.svg").read_text()


def test_the_commands(cli, tmp_path):
    thresholds, proof = ROOT / "instances/thresholds-7.json", tmp_path / "proof.json"
    run = cli("dim", thresholds, "--define", FILE, "-d", "HS", "--certificate", proof)
    assert run.code == 0 and "not certified" in run.out and "is not written" in run.err and not proof.exists()
    assert "HS<L: true (not certified)" in cli("decide", thresholds, "HS<L", "--define", FILE).out
    page = cli("report", thresholds, "--define", FILE, "-d", "HS").out
    assert "Nothing was certified" in page and "Every value is certified" not in page
