"""The checker never verifies a false claim and never crashes."""

import ast
import copy
import json
import math
import random
import subprocess
import sys
from functools import cache

import brute_force
import pytest
from corruption import damaged
from samples import KNOWN_VALUES, ROOT

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner
from tlverify.checker.refuters.lrat import check_refutation
from tlverify.runtime.files import read_json

F = tv.families
SAMPLES = sorted((ROOT / "tests/data/certificates").iterdir())
SMALL = [entry for entry in KNOWN_VALUES if len(entry["concepts"]) <= 20 and len(entry["dimensions"]) >= 8]
HEXAGON = {"points": ["a", "b"], "concepts": F.hexagon().rows}


def certificate(record, *claims):
    listed = [dict(zip(("dimension", "relation", "bound", "evidence"), claim)) for claim in claims]
    return {"format": "tlverify-certificate", "version": 1, "class": record, "claims": listed}


def accepted(document, **options):
    try:
        return tv.check(document, **options).verified
    except tv.InputError:
        return False


def is_true(claim, values):
    value = values[claim["dimension"]]
    return value >= claim["bound"] if claim["relation"] == ">=" else value <= claim["bound"]


@cache
def honest(index, engine):
    return tv.dimensions(SMALL[index]["concepts"], "all", engine=engine).certificate


@pytest.mark.parametrize("engine", ["auto", "search", "sat"])
@pytest.mark.parametrize("index", range(0, len(SMALL), 2))
def test_a_moved_bound_stays_rejected_whatever_else_is_damaged(index, engine):
    r, good = random.Random(index), honest(index, engine)
    for i, claim in enumerate(good["claims"]):
        lie = {**claim, "bound": claim["bound"] + (1 if claim["relation"] == ">=" else -1)}
        others = good["claims"][:i] + good["claims"][i + 1 :] if lie["evidence"]["kind"] == "relation" else []
        for evidence in [lie["evidence"], *(damaged(lie["evidence"], r) for _ in range(6))]:
            assert not accepted({**good, "claims": [*others, {**lie, "evidence": evidence}]})


@pytest.mark.parametrize("engine", ["auto", "sat"])
@pytest.mark.parametrize("index", range(1, len(SMALL), 4))
def test_whatever_survives_damage_is_true_of_the_damaged_class(index, engine):
    r = random.Random(index)
    for _ in range(20):
        document = damaged(honest(index, engine), r)
        if accepted(document):
            same = document["class"] == honest(index, engine)["class"]
            rows = [
                [json.dumps(1 if y == 1.0 and y is not True else y) for y in row]
                for row in document["class"]["concepts"]
            ]
            values = SMALL[index]["dimensions"] if same else brute_force.all_dimensions(rows)
            assert all(is_true(claim, values) for claim in document["claims"])


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_another_classs_or_dimensions_evidence_proves_nothing_false(engine):
    r, tried = random.Random(0), 0
    while tried < 1500:
        donor, target = r.choices(range(len(SMALL)), k=2)
        claim = dict(r.choice(honest(donor, engine)["claims"]))
        if r.random() < 0.5:
            claim["dimension"] = r.choice(list(SMALL[target]["dimensions"]))
        if claim["dimension"] in SMALL[target]["dimensions"] and not is_true(claim, SMALL[target]["dimensions"]):
            tried += 1
            assert not accepted({**honest(target, engine), "claims": [claim]})


@pytest.mark.parametrize("index", range(len(SMALL)))
def test_complete_looking_evidence_for_a_false_bound_is_rejected(index):
    record, values = {"concepts": SMALL[index]["concepts"]}, SMALL[index]["dimensions"]
    points = tv.load(record)._table.essential
    for name, value in values.items():
        forgeries = [{"kind": "cases", "cases": cases} for cases in (None, [], points, [[x, None] for x in points])]
        forgeries += [{"kind": "strategy", "states": states} for states in ([], [[value - 1]], [[0]])]
        forgeries += [{"kind": "counting"}, {"kind": "lrat", "encoding": 1, "cases": []}]
        for evidence in forgeries:
            assert not accepted(certificate(record, (name, "<=", value - 1, evidence)))


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_saved_certificates_still_verify(path):
    assert tv.check(path)


def sample(name, kind):
    """A saved certificate cut down to one claim with this kind of evidence, and that evidence."""
    document = read_json(ROOT / "tests/data/certificates" / name)
    claim = next(claim for claim in document["claims"] if claim["evidence"]["kind"] == kind)
    return {**document, "claims": [claim]}, claim["evidence"]


@pytest.mark.parametrize(("name", "kind", "key"), [
    ("v1-search.json", "cases", "cases"), ("v1-search.json", "strategy", "states"),
    ("v1-symmetric-cases.json.gz", "cases", "cases"), ("v1-symmetric-strategy.json.gz", "strategy", "images"),
    ("v1-split-lrat.json.gz", "lrat", "cases"),
])  # fmt: skip
def test_dropping_a_case_or_state_is_rejected(name, kind, key):
    document, evidence = sample(name, kind)
    evidence[key].pop()
    assert not accepted(document)


@pytest.mark.parametrize(("name", "kind"), [
    ("v1-symmetric-cases.json.gz", "cases"), ("v1-symmetric-strategy.json.gz", "strategy"),
])  # fmt: skip
def test_a_false_or_missing_symmetry_is_rejected(name, kind):
    document, evidence = sample(name, kind)
    first = evidence["symmetries"][0]
    first[0], first[1] = first[1], first[0]
    assert "maps point" in tv.check(document).reason
    first[0] = first[1]
    assert "not a permutation" in tv.check(document).reason
    evidence["symmetries"] = []
    assert not accepted(document)


def test_dropping_any_proof_line_is_rejected():
    document, evidence = sample("v1-sat.json.gz", "lrat")
    proof = evidence["cases"][0]["proof"]
    for i in range(len(proof)):
        evidence["cases"][0]["proof"] = proof[:i] + proof[i + 1 :]
        assert not accepted(document)


@pytest.mark.parametrize("cases", [
    [{"assume": [], "proof": ["3 0 1 2 0"]}],
    [{"assume": [], "proof": ["3 1 0 1 0", "4 0 3 2 0"]}],
    [{"assume": [], "proof": ["3 0 3 0"]}],
    [{"assume": [], "proof": ["3 0 -1 0"]}],
    [{"assume": [], "proof": ["3 1 -1 0 0", "4 0 3 0"]}],
    [{"assume": [-2], "proof": ["4 0 3 1 2 0"]}],
    [{"assume": [-2], "proof": ["4 0 3 1 2 0"]}] * 2,
    [{"assume": [2, -2], "proof": ["5 0 3 4 0"]}, {"assume": [-2], "proof": ["4 0 3 1 2 0"]}],
])  # fmt: skip
def test_a_satisfiable_formula_is_never_refuted(cases):
    with pytest.raises(Rejected):
        check_refutation([[1, 2], [-1, 2]], cases, Runner())


def test_relations_cannot_be_circular_or_reversed():
    record = {"concepts": F.cube(2).rows}
    relation = {name: {"kind": "relation", "from": name} for name in ("N", "DS", "L", "SG")}
    assert not accepted(certificate(record, ("N", "<=", 1, relation["DS"]), ("DS", "<=", 1, relation["N"])))
    assert not accepted(certificate(record, ("L", "<=", 1, relation["L"])))
    natarajan = ("N", "<=", 1, {"kind": "cases", "cases": None})
    assert accepted(certificate(HEXAGON, natarajan))
    assert not accepted(certificate(HEXAGON, natarajan, ("DS", "<=", 1, relation["N"])))


def test_a_restricted_bound_never_passes_for_the_whole():
    shallow = tv.decide(F.thresholds(7), "B<=1", depth=2).certificate
    assert tv.check(shallow).claims[-1] == "B_T <= 1 at depth 2"
    assert not tv.check(shallow, claim="B<=1")
    renamed = copy.deepcopy(shallow)
    renamed["claims"][-1]["dimension"] = "B"
    assert not accepted(renamed)
    del renamed["claims"][-1]["depth"]
    assert not accepted(renamed)
    for source in ("B", "B_T"):
        lifted = certificate(None, ("D", "<=", 1, {"kind": "relation", "from": source}))["claims"]
        assert not accepted({**shallow, "claims": shallow["claims"] + lifted})


def test_instance_and_claim_are_demanded():
    proof = tv.dimensions(HEXAGON, "N,DS").certificate
    assert tv.check(proof, instance=HEXAGON["concepts"][::-1], claim="N<DS, L=2")
    assert not tv.check(proof, instance=HEXAGON["concepts"][1:])
    assert not tv.check(proof, instance=[row[::-1] for row in HEXAGON["concepts"]])
    assert not tv.check(proof, claim="N=DS")
    assert not tv.check(tv.decide(F.branch_tree(3), "L>=3").certificate, claim="B<L")


@pytest.mark.parametrize(("a", "b", "differ"), [
    (1, 1.0, False), (1, True, True), (1, "1", True), ("é", "e\u0301", False), ([1], [1.0], False), ([1], [True], True),
    (10**30, 10**30 + 1, True),
])  # fmt: skip
def test_labels_are_equal_as_documented(a, b, differ):
    witness = {"kind": "cube", "points": ["x0"], "labels": [[a, b]]}
    assert accepted(certificate({"concepts": [[a], [b]]}, ("N", ">=", 1, witness))) == differ


def test_a_claim_on_a_sequence_is_tied_to_the_names_of_the_points():
    mine = {"points": ["a", "b"], "concepts": [[0, 0], [0, 1], [1, 2], [1, 3]]}
    swapped = {**mine, "points": ["b", "a"]}
    proof = tv.decide(swapped, "D<=1", sequence="a,b").certificate
    assert tv.decide(mine, "D>=2", sequence="a,b")
    assert tv.check(proof, instance=swapped) and not tv.check(proof, instance=mine)


def test_a_proof_that_no_class_exists_is_about_no_instance():
    proof = {**tv.find("L<D").certificate, "class": HEXAGON}
    assert tv.check(proof) and not tv.check(proof, instance=HEXAGON)


@pytest.mark.parametrize("kind", ["cube", "pseudo-cube"])
def test_a_witness_on_absurdly_many_points_is_rejected_at_once(kind):
    points = [f"x{x}" for x in range(15_000)]
    witness = {"kind": kind, "points": points, "concepts": ["c0"]} | {"labels": [[0, 1]] * 15_000}
    if kind == "pseudo-cube":
        del witness["labels"]
    claim = ("N" if kind == "cube" else "DS", ">=", 1, witness)
    assert "too few concepts" in tv.check(certificate({"concepts": [[0] * 15_000, [1] * 15_000]}, claim)).reason


def test_shape_and_version_of_the_envelope():
    good = tv.dimension(HEXAGON, "N").certificate
    for bad in ({"claims": []}, {"note": "trust me"}, {"version": True}, {"version": 0}):
        assert tv.check({**good, **bad}).verified is False
    with pytest.raises(tv.InputError, match="newer"):
        tv.check({**good, "version": 2})
    with pytest.raises(tv.InputError, match="not a certificate"):
        tv.check(HEXAGON)


def test_the_checker_imports_only_the_standard_library_and_never_asserts():
    folder = ROOT / "src/tlverify/checker"
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            assert not isinstance(node, ast.Assert), path
            if isinstance(node, ast.ImportFrom) and node.level:
                assert node.level <= len(path.relative_to(folder).parts), path
            elif isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names, path


def test_the_checker_runs_with_nothing_installed(cli, tmp_path):
    good = tv.dimensions(HEXAGON, "all", engine="sat").certificate
    files = {
        "good": good,
        "false": certificate(HEXAGON, ("DS", "<=", 1, {"kind": "counting"})),
        "new": {**good, "version": 9},
    }
    assert cli("check", "--export-checker", "checker.pyz").code == 0
    for code, (name, document) in enumerate(files.items()):
        (tmp_path / name).write_text(json.dumps(document))
        assert cli("check", name).code == code
        assert subprocess.run([sys.executable, "-I", "-S", "checker.pyz", name], capture_output=True).returncode == code
        module = [sys.executable, "-S", "-m", "tlverify.checker", tmp_path / name]
        assert subprocess.run(module, cwd=ROOT / "src", capture_output=True).returncode == code


@pytest.mark.parametrize("rows", [F.thresholds(7).rows, *map(brute_force.random_class, range(1, 13))])
def test_the_bound_on_d_never_gives_too_small_a_bound_at_a_depth(rows):
    proof = tv.dimension(rows, "D", engine="search").certificate
    level = brute_force.level_littlestone(rows)
    for depth in range(1, 5):
        subsequences = sum(math.comb(depth, size) for size in range(level + 1))
        for bound, holds in ((subsequences.bit_length() - 1, True), (brute_force.branching(rows, depth) - 1, False)):
            claim = {"dimension": "B_T", "depth": depth, "relation": "<=", "bound": bound}
            claim["evidence"] = {"kind": "relation", "from": "D"}
            assert accepted({**proof, "claims": [*proof["claims"], claim]}) == holds
