"""Saved certificates still verify, and corrupted ones never do."""

import copy
import json
import random
import subprocess
import sys
from itertools import combinations

import pytest
from samples import ROOT

import tlverify as tv
from tlverify.checker.core.base import members
from tlverify.checker.refuters.covers import Covering, Packing, Subproblem

FOLDER = ROOT / "tests/data/metric"
# Each holds both bounds of an exact value, the lower first.
SAVED = {
    "cover-cases": 12, "pack-cases": 8, "cover-lrat": 4, "pack-lrat": 2, "cover-by-packing": 2, "pack-by-cover": 16,
    "compress": 2, "counting": 1,
}  # fmt: skip


def saved(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


def rejection(certificate):
    verdict = tv.check(certificate)
    assert verdict.verified is False
    return verdict.reason


@pytest.mark.parametrize("name", SAVED)
def test_saved_certificates_verify_and_prove_no_more(name):
    assert tv.check(saved(name)) and {claim["bound"] for claim in saved(name)["claims"]} == {SAVED[name]}
    for i, claim in enumerate(saved(name)["claims"]):
        stronger = saved(name)
        stronger["claims"][i]["bound"] += 1 if claim["relation"] == ">=" else -1
        rejection(stronger)
        turned = saved(name)
        turned["claims"][i] |= (
            {"relation": "<=", "bound": 0} if claim["relation"] == ">=" else {"relation": ">=", "bound": 99}
        )
        rejection(turned)


def test_the_checker_alone():
    command = [sys.executable, "-S", "-m", "tlverify.checker", FOLDER / "cover-cases.json"]
    done = subprocess.run(command, cwd=ROOT / "src", capture_output=True, text=True)
    assert done.returncode == 0 and "cover = 12 at eps = 1/6, under the uniform measure" in done.stdout


def step(part, key):
    return next(step for step in part["steps"] if step != "enumerate" and key in step)


def zero(weights):
    weights[:] = [0] * len(weights)


def swap_two(permutation):
    permutation[:2] = permutation[1::-1]


@pytest.mark.parametrize(
    ("name", "corrupt", "reason"),
    [
        ("cover-cases", lambda p: p["steps"].pop(), "leave a case open"),
        ("cover-cases", lambda p: p["steps"].append("enumerate"), "after the last case"),
        ("cover-cases", lambda p: p.update(bound=13), "step"),
        ("cover-cases", lambda p: zero(step(p, "weights")["weights"]), "not close"),
        ("cover-cases", lambda p: step(p, "weights")["weights"].__setitem__(0, -1), "a weight"),
        ("cover-cases", lambda p: swap_two(p["symmetries"][0]), "keep near concepts near"),
        ("cover-cases", lambda p: p["symmetries"].__setitem__(0, [0] * 64), "not a permutation"),
        ("cover-cases", lambda p: p["steps"][1].update(by=p["steps"][0]["by"]), "changes its case"),
        ("cover-cases", lambda p: p["steps"][1].update(split=p["steps"][0]["split"]), "cannot be taken"),
        ("cover-cases", lambda p: p["concepts"].pop(), "outside it"),
        ("cover-cases", lambda p: p.update(cliques=[]), "unknown key"),
        ("pack-cases", lambda p: p["cliques"].__setitem__(0, list(range(64))), "far apart"),
        ("pack-cases", lambda p: step(p, "weights")["weights"].clear(), "not close"),
        ("pack-cases", lambda p: p.update(bound=7, steps=["enumerate"]), "has a solution"),
    ],
)  # fmt: skip
def test_corrupted_case_analyses(name, corrupt, reason):
    certificate = saved(name)
    corrupt(next(c["evidence"] for c in certificate["claims"] if c["evidence"]["kind"] == "cases")["parts"][0])
    assert reason in rejection(certificate)


@pytest.mark.parametrize(
    ("name", "side", "corrupt", "reason"),
    [
        ("cover-cases", 0, lambda e: e["parts"].clear(), "in no part"),
        ("cover-cases", 0, lambda e: e["parts"].append(e["parts"][0]), "again"),
        ("cover-cases", 1, lambda e: e["concepts"].pop(), "no member of the cover"),
        ("pack-cases", 0, lambda e: e["concepts"].append(e["concepts"][0]), "twice"),
        ("pack-cases", 0, lambda e: e.update(concepts=[f"c{i}" for i in range(8)]), "is within"),
        ("cover-by-packing", 0, lambda e: e.update(concepts=["c0", "c3"]), "is within 2/3"),
        ("pack-by-cover", 1, lambda e: e["concepts"].pop(), "within 1/7"),
        ("cover-lrat", 0, lambda e: e["cases"][0]["proof"].pop(), "empty clause"),
        ("pack-lrat", 1, lambda e: e["cases"][0].update(assume=[1]), "do not cover"),
        ("compress", 0, lambda e: e["samples"].clear(), "proof line"),
        ("compress", 0, lambda e: e["samples"].append([[f"x{i}", 0] for i in range(5)]), "no concept agrees"),
        ("compress", 0, lambda e: e["samples"].append([["x0", 0], ["x0", 1]]), "twice"),
        ("compress", 1, lambda e: e["table"].pop(0), "no entry reconstructs"),
        ("compress", 1, lambda e: e["table"].append({**e["table"][0], "labels": [1] * 5}), "the same examples"),
    ],
)
def test_corrupted_evidence(name, side, corrupt, reason):
    certificate = saved(name)
    corrupt(certificate["claims"][side]["evidence"])
    assert reason in rejection(certificate)


def test_evidence_is_tied_to_eps_and_the_weights():
    for name in ("cover-cases", "cover-lrat"):
        wider = saved(name)
        wider["claims"][0]["eps"] = "1/2"
        rejection(wider)
    weighted = saved("cover-cases")
    weighted["class"]["weights"] = [1, 1, 1, 1, 1, 2]
    rejection(weighted)


def test_a_newer_encoding_is_no_verdict():
    certificate = saved("compress")
    certificate["claims"][0]["evidence"]["encoding"] = 2
    with pytest.raises(tv.InputError, match="newer"):
        tv.check(certificate)


@pytest.mark.parametrize("name", SAVED)
def test_junk_never_crashes_the_checker(name):
    rng = random.Random(name)
    for _ in range(40):
        certificate = saved(name)
        parent, key = certificate["claims"], rng.randrange(2)
        while isinstance(parent[key], list | dict) and parent[key] and rng.random() < 0.85:
            parent = parent[key]
            key = rng.choice(list(parent)) if isinstance(parent, dict) else rng.randrange(len(parent))
        parent[key] = copy.deepcopy(rng.choice([None, {"junk": 1}, [[None]]]))
        rejection(certificate)


def test_no_rule_closes_a_case_that_has_a_solution():
    closed = 0
    for seed in range(400):
        rng = random.Random(seed)
        near = [1 << v for v in range(7)]
        for u, v in rng.sample(list(combinations(range(7), 2)), 8):
            near[u], near[v] = near[u] | 1 << v, near[v] | 1 << u
        picks, allowed, uncovered = rng.randrange(4), rng.getrandbits(7), rng.getrandbits(7)
        choices = [c for size in range(picks + 1) for c in combinations(members(allowed), size)]
        covers = any(all(any(near[v] >> u & 1 for v in c) for u in members(uncovered)) for c in choices)
        packs = any(len(c) == picks and not any(near[u] >> v & 1 for u, v in combinations(c, 2)) for c in choices)
        packing = Packing(near)
        for u in range(7):
            packing.add_clique([u, rng.choice(members(near[u]))])
        for selection, case, weights, solvable in (
            (
                Covering(near),
                Subproblem(picks, allowed, uncovered),
                [rng.randrange(3) for _ in members(uncovered)],
                covers,
            ),
            (packing, Subproblem(picks, allowed, allowed), [[u, rng.randrange(2)] for u in range(7)], packs),
        ):
            assert (selection.solution(case, lambda: None) is not None) == solvable
            assert not (solvable and selection.outweighed(case, weights))
            closed += selection.outweighed(case, weights)
    assert closed > 100
