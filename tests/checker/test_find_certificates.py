"""The checker on claims that no class exists: sound arithmetic, true blocking clauses, and corrupted certificates."""

import copy
import subprocess
import sys
from functools import cache
from itertools import permutations, product
from random import Random

import pytest
from brute_force import all_dimensions, random_class
from pysat.solvers import Cadical195
from samples import ROOT

import tlverify as tv
from tlverify.checker.absence.measures import template_of
from tlverify.checker.absence.scope import Scope
from tlverify.checker.absence.subclaims import Subclaim, Values, region_of, uncovered
from tlverify.checker.absence.unknown_table import UnknownTable, constraints_of, point_cycles
from tlverify.checker.claims.parser import parse_claim
from tlverify.synthesis.tables import random_witness, sampler_of

SAMPLES = sorted((ROOT / "tests/data/find").glob("*.json*"))


@cache
def found(claim, **options):
    return tv.find(claim, **options).certificate


def none_claim(claim, index=0, **options):
    """A private copy of one of a certificate's claims that no class exists."""
    return copy.deepcopy([entry for entry in found(claim, **options)["claims"] if "none" in entry][index])


def verdict(claim):
    return tv.check({"format": "tlverify-certificate", "version": 1, "claims": [claim]})


def rejected(claim, because=""):
    outcome = verdict(claim)
    return outcome.verified is False and because in outcome.reason


def first_case(claim):
    return claim["evidence"]["boxes"][-1]["refutations"][0][0]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_saved_samples_still_verify_with_the_standard_library_alone(path):
    run = subprocess.run([sys.executable, "-S", "-m", "tlverify.checker", path], cwd=ROOT / "src", capture_output=True)
    assert run.returncode == 0 and (b"no class" in run.stdout or b"disambiguation" in run.stdout)


@pytest.mark.parametrize(
    ("claim", "options", "index", "wider"),
    [
        ("N<DS", {}, 0, {"concepts": 6}),
        ("N<DS", {}, 0, {"concepts": None}),
        ("N<DS", {}, 1, {"points": 2}),
        ("B<L", {}, 0, {"concepts": 8}),
        ("B<L", {}, 0, {"concepts": None}),
        ("B<L", {"labels": 2}, 1, {"labels": 3}),
        ("B<L", {"labels": 2}, 1, {"points": 4}),
        ("N>=2, NT>=3", {}, 1, {"points": None}),
        ("N<DS", {"cyclic": 7, "concepts": 7, "points": 2}, 0, {"cyclic": None}),
        ("N<DS", {"cyclic": 7, "concepts": 7, "points": 2}, 0, {"cyclic": 3}),
    ],
)
def test_a_widened_scope_is_rejected(claim, options, index, wider):
    evidence = none_claim(claim, index, smallest=True, **options)
    assert verdict(evidence).verified
    evidence["scope"] |= wider
    assert rejected(evidence)
    for subclaim in evidence["evidence"]["boxes"]:
        subclaim["scope"] |= wider
    assert rejected(evidence)


def test_a_skipped_size_or_value_is_rejected():
    claim = none_claim("B<L", smallest=True)
    for i in range(len(claim["evidence"]["boxes"])):
        short = copy.deepcopy(claim)
        del short["evidence"]["boxes"][i]
        assert rejected(short, "nothing rules out")
    smaller = none_claim("N<DS", concepts=4)
    smaller["scope"]["concepts"] = 5
    assert rejected(smaller, "a subclaim is refuted for each class with at most 4 concepts")


def test_a_skipped_way_to_move_the_points_is_rejected():
    claim = none_claim("N<DS", cyclic=2, concepts=4, points=2)
    claim["evidence"]["boxes"][-1]["refutations"].pop()
    assert rejected(claim, "each way in which the points can move")
    assert sorted(point_cycles(Scope(6, 3, None, 6))) == [(1, 1, 1), (2, 1), (3,)]


@pytest.mark.parametrize("other", ["B<=2, L>=2", "B<=1, L>=1", "D<=1, L>=2", "B<=1, SG>=2", "B!=L", "B<=L"])
def test_another_claim_is_rejected(other):
    assert rejected(none_claim("B<=1, L>=2") | {"none": other})


def test_vc_needs_a_binary_scope():
    claim = none_claim("VC<D")
    claim["scope"]["labels"] = None
    assert rejected(claim, "at most two labels")
    assert rejected(claim | {"none": "N<D"}, "nothing rules out")


@pytest.mark.parametrize(
    ("change", "because"),
    [
        ({"concepts": [0, 1], "levels": []}, "does not show B >= 2"),
        ({"concepts": [0, 1, 2, 2]}, "repeats a concept"),
        ({"concepts": [0, 1, 2, 4]}, "from 0 to 3"),
        ({"concepts": [0, 2, 1, 3]}, "proof"),
        ({"dimension": "L"}, "has no bound"),
        ({"levels": []}, "levels"),
        ({"clause": [-2]}, "unknown key"),
    ],
)
def test_a_blocking_clause_with_no_true_witness_is_rejected(change, because):
    claim = none_claim("B<=1, L>=2")
    first_case(claim)["blocked"][0] |= change
    assert rejected(claim, because)


def test_a_split_must_cover_everything_and_use_shared_variables():
    claim = none_claim("N<DS", concepts=5)
    cases = claim["evidence"]["boxes"][-1]["refutations"][0]
    cases[0]["assume"] = [2]
    assert rejected(claim, "do not cover")
    cases[:] = [cases[0] | {"assume": [literal]} for literal in (10**6, -(10**6))]
    assert rejected(claim, "do not share")


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize(
    "sample", [("B<=1, L>=2", {}), ("DS<=1, N<=1, L>=2", {"cyclic": 3, "concepts": 3, "points": 2})]
)
def test_junk_anywhere_never_crashes_the_checker(sample):
    original = none_claim(sample[0], **sample[1])
    for path, junk in product(list(places(original))[1:], ["x", -1, 10**9, 1.5, True, [[]], {"a": 1}]):
        claim = place = copy.deepcopy(original)
        for key in path[:-1]:
            place = place[key]
        place[path[-1]] = junk
        try:
            assert not verdict(claim).verified or junk == 10**9, (path, junk)
        except tv.InputError:
            assert path[-1] == "encoding"


def test_extracted_refutations_are_unsatisfiable(tmp_path):
    assert tv.check(found("N<DS", smallest=True), extract=tmp_path).verified
    formulas = list(tmp_path.glob("*-none-*.cnf"))
    assert formulas and all(path.with_suffix(".lrat").exists() for path in formulas)
    for path in formulas:
        lines = [line.split()[:-1] for line in path.read_text().splitlines() if line[0] not in "cp"]
        assert not Cadical195(bootstrap_with=[list(map(int, line)) for line in lines]).solve()


def is_met(witness, upper, rows):
    constraints = constraints_of(witness, Subclaim({}, upper, Scope()), len(rows))
    return all(
        any(all((x[a] == x[b]) == same for a, b, same in constraint) for x in zip(*rows)) for constraint in constraints
    )


@pytest.mark.parametrize("seed", range(25))
def test_constraints_are_met_by_true_witnesses_and_by_no_others(seed):
    random, rows = Random(seed), list(set(map(tuple, random_class(seed, concepts=14, points=4))))
    for name, value in all_dimensions(rows).items():
        if value:
            witness = random_witness(sampler_of(rows, random, lambda: None), name, value)
            assert is_met(witness, {name: value - 1}, rows)
        count = template_of(name).concepts(value + 1)
        for _ in range(150 if count <= len(rows) else 0):
            concepts = random.sample(range(len(rows)), count)
            witness = {"dimension": name, "concepts": concepts}
            if name == "B":
                witness["levels"] = [0, random.randint(1, 2), random.randint(1, 2)][: count // 2 - 1]
            if name == "DS":
                witness["neighbours"] = [[concepts[i ^ 1 << j] for j in range(value + 1)] for i in range(count)]
            assert not is_met(witness, {name: value}, rows)


@pytest.mark.parametrize(
    ("name", "size", "labels"),
    [("L", 2, None), ("L", 2, 2), ("SG", 2, 3), ("D", 2, None), ("G", 2, None), ("B", 2, 2), ("NT", 3, 3),
     ("DS", 2, 2)],
)  # fmt: skip
def test_symmetry_breaking_keeps_a_table_for_every_class(name, size, labels, monkeypatch):
    def classes():
        table, shapes = UnknownTable(Subclaim({name: size}, {}, Scope(labels=labels)), (), lambda: None), set()
        cells = {abs(literal) for agree in table.agree for row in agree for literal in row}
        with Cadical195(bootstrap_with=table.clauses) as solver:
            while solver.solve():
                true = set(solver.get_model())
                shapes.add(min(
                    tuple(sorted(tuple(agree[a][b] in true for a in order for b in order) for agree in table.agree))
                    for order in permutations(range(table.rows))
                ))  # fmt: skip
                solver.add_clause([-v if v in true else v for v in cells])
        return shapes

    broken = classes()
    monkeypatch.setattr("tlverify.checker.absence.unknown_table.break_symmetries", lambda *_: ())
    assert broken == classes() != set()


def test_coverage_lists_exactly_the_values_left():
    claim, scope = parse_claim("B<L, NT!=3"), Scope(concepts=20, points=5)
    gaps = uncovered(
        claim, Values(region_of(scope), scope.domain), [Subclaim({"L": 2}, {"B": 1}, Scope())], lambda: None
    )
    expected = [
        (b, d, t) for b, d, t in product(range(5), range(5), range(6))
        if b < d and t != 3 and t + 1 < 2 ** (b + 1) and not (d >= 2 and b <= 1)
    ]  # fmt: skip
    assert sorted(tuple(gap[name][0] for name in ("B", "L", "NT")) for gap in gaps) == expected
