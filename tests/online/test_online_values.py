"""`mistakes`, against the known values and against the recursions written out plainly."""

import copy
import json
import math
import random
from fractions import Fraction
from itertools import permutations, product

import pytest
from brute_force import branching, random_class, rank
from brute_force_games import expected_value, indices, names
from samples import KNOWN_VALUES, ROOT

import tlverify as tv
from tlverify.checker.measures.transductive import RandomizedAtHorizon
from tlverify.checker.refuters.sequences import RandomizedWalk
from tlverify.runtime.budget import Budget
from tlverify.runtime.errors import OutOfTime
from tlverify.search import sequences

WITH_MISTAKES = [entry for entry in KNOWN_VALUES if "mistakes" in entry]
HEXAGON, THRESHOLDS = ROOT / "instances/hexagon.json", ROOT / "instances/thresholds-7.json"


@pytest.mark.parametrize("entry", WITH_MISTAKES, ids=lambda entry: entry["name"])
def test_known_values(entry):
    table = tv.mistakes(entry["concepts"], [known["horizon"] for known in entry["mistakes"]])
    keys = ("horizon", "deterministic", "randomized")
    assert [{key: row.to_dict()[key] for key in keys} for row in table] == entry["mistakes"]
    assert table.certified
    claims = tv.check(table.certificate, instance=entry["concepts"]).claims
    for known, relation in product(entry["mistakes"], (">=", "<=")):
        assert f"B_T {relation} {known['deterministic']} at depth {known['horizon']}" in claims


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_brute_force(seed):
    rows = random_class(seed)
    width = len(rows[0])
    for row in tv.mistakes(rows, range(width + 2)):
        horizon = row.horizon
        sequences = permutations(range(width), min(horizon, width))
        assert row.randomized == max(expected_value(rows, sequence) for sequence in sequences)
        assert row.deterministic == branching(rows, horizon) and row.certified
        assert len(row.sequence) == len(row.randomized_sequence) == horizon
        assert rank(rows, indices(row.sequence)) == row.deterministic
        assert expected_value(rows, indices(row.randomized_sequence)) == row.randomized
        assert row.bounds["lower"] <= row.deterministic <= row.bounds["upper"]
        assert row.deterministic / 2 <= row.randomized <= row.deterministic


@pytest.mark.parametrize("seed", range(30))
def test_the_exact_search_needs_no_good_start(seed, monkeypatch):
    """The heuristics usually find the optimum first, which would hide a faulty bound."""
    monkeypatch.setattr(sequences, "MOVES_A_ROUND", 0)
    monkeypatch.setattr(sequences.SplittingPoints, "extend", lambda *_: None)
    rows = random_class(seed + 100, concepts=30)
    table = tv.ConceptClass(rows)._table
    for horizon in range(1, len(rows[0]) + 1):
        walk = RandomizedAtHorizon(horizon=horizon).walk(table)
        if seed % 2:
            walk.scale = 8  # so that the bounds are rounded
        *_, (value, _) = sequences.WorstSequenceSearch(walk).improvements(
            [], sequences.SplittingPoints(table), Budget()
        )
        assert value == max(expected_value(rows, s) for s in permutations(range(len(rows[0])), horizon))


@pytest.mark.parametrize("seed", range(30))
def test_a_given_sequence_with_repeats(seed):
    rows, r = random_class(seed), random.Random(seed)
    sequence = r.choices(range(len(rows[0])), k=r.randint(0, 7))
    result = tv.mistakes(rows, sequence=names(sequence))
    assert (result.deterministic, result.randomized) == (rank(rows, sequence), expected_value(rows, sequence))
    assert result.certified and tv.check(result.certificate, instance=rows)
    assert result.deterministic <= result.bounds["upper"] and result.bounds["lower"] is None


def test_a_sequence_is_not_its_best_subsequence():
    rows = [[0, 0, 0], [1, 0, 1], [2, 1, 0], [3, 1, 1]]  # the first point gives the concept away
    assert tv.mistakes(rows, sequence="x0,x1,x2").deterministic == 1
    assert tv.decide(rows, "B>=2", sequence="x0,x1,x2")


@pytest.mark.parametrize(
    "change",
    [
        {"bound": 3}, {"relation": "<=", "bound": 1}, {"relation": "="}, {"bound": True}, {"depth": 3},
        {"sequence": ["x0", "x1", "x2"]}, {"sequence": ["x9"]}, {"sequence": "x3"}, {"sequence": [3]},
        {"evidence": {"kind": "counting"}}, {"evidence": {"kind": "trie", "rank": 2}},
    ],
)  # fmt: skip
def test_a_corrupted_sequence_claim_is_rejected(change):
    certificate = copy.deepcopy(tv.mistakes(THRESHOLDS, sequence="x3,x1,x5").certificate)
    assert tv.check(certificate)
    certificate["claims"][0] |= change
    assert tv.check(certificate).verified is False


def test_a_sequence_claim_says_nothing_about_b():
    certificate = tv.mistakes(THRESHOLDS, sequence="x0,x1").certificate
    assert tv.check(certificate, claim="B<=1").verified is False


def test_the_saved_sequence_certificate_still_verifies():
    claims = tv.check(ROOT / "tests/data/certificate-b-seq.json").claims
    assert claims == [f"b_seq {relation} 2 on exactly the sequence ['x3', 'x1', 'x5']" for relation in (">=", "<=")]


def test_thresholds_need_no_search():
    for row in tv.mistakes(tv.families.thresholds(31), [6, 7, 20], certify=False):
        assert row.deterministic == math.floor(math.log2(row.horizon + 1)) and row.stopped is None
    # 21 patterns: 11 leaves at depth 4 and 10 at depth 5, and each level costs a half.
    assert row.randomized == (11 * Fraction(4, 16) + 10 * Fraction(5, 32)) / 2


@pytest.mark.parametrize("sequence", [None, "x0,x1,x2,x3"])
def test_no_time_leaves_true_bounds(sequence):
    rows = tv.families.uniform(30, 4, 3, 1).rows
    result = tv.mistakes(rows, 4, sequence=sequence, time_limit=1e-9)
    truth = tv.mistakes(rows, 4, sequence=sequence)
    assert result.deterministic is None and result.randomized is None and not result.certified and result.stopped
    assert result.lower <= truth.deterministic <= result.upper
    assert result.randomized_lower <= truth.randomized <= result.randomized_upper
    assert tv.check(result.certificate)
    with pytest.raises(tv.Undecided):
        bool(result)


@pytest.mark.parametrize("stop", [OutOfTime, KeyboardInterrupt])
def test_a_stopped_search_keeps_the_deterministic_value(stop, monkeypatch):
    def fail(*_):
        raise stop

    monkeypatch.setattr(RandomizedWalk, "most_after", fail)
    try:
        result = tv.mistakes(HEXAGON, 2)
    except tv.Interrupted as interrupt:
        result = interrupt.partial
    assert (result.deterministic, result.certified, result.randomized) == (2, True, None)
    assert result.randomized_lower == Fraction(7, 6) < result.randomized_upper
    assert result.stopped == ("interrupted" if stop is KeyboardInterrupt else "the time limit was reached")


def test_the_command(cli):
    outcome = cli("mistakes", HEXAGON, "--horizon", 2, "--json", "--certificate", "proof.json")
    assert outcome.code == 0
    assert outcome.json.items() >= {"horizon": 2, "deterministic": 2, "randomized": "7/6", "certified": True}.items()
    assert cli("check", "proof.json", "--instance", HEXAGON).code == 0
    rows = cli("mistakes", THRESHOLDS, "--horizon", "1..3,7", "--json").json["horizons"]
    assert [(row["horizon"], row["deterministic"]) for row in rows] == [(1, 1), (2, 1), (3, 2), (7, 3)]
    assert json.loads(cli("mistakes", HEXAGON, "--deterministic", "--json").out)["randomized"] is None
    stopped = cli("mistakes", HEXAGON, "--time-limit", "1e-9")
    assert stopped.code == 3 and "open" in stopped.out and "time limit" in stopped.err


def test_the_plot(cli, tmp_path):
    assert cli("mistakes", THRESHOLDS, "--horizon", "1..7", "--plot", "m.svg").code == 0
    assert "randomized, expected" in (tmp_path / "m.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--horizon", "7..1"], "cannot read the horizon"),
        (["--horizon", "-1"], "cannot read the horizon"),
        (["--horizon", "1..99999999999"], "ask for fewer"),
        (["--horizon", "99999999999"], "from 0 to"),
        (["--horizon", "3", "--sequence", "a,b"], "2 points are given"),
        (["--horizon", "1..2", "--sequence", "a,b"], "one horizon"),
        (["--sequence", "a,z"], "no point named 'z'"),
        (["--plot", "m.gif"], ".png"),
    ],
)
def test_bad_input(cli, arguments, message):
    outcome = cli("mistakes", HEXAGON, *arguments)
    assert (outcome.code, outcome.out) == (2, "") and message in outcome.err
