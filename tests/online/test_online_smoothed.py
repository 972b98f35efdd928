"""Smoothed games: the draws, the cover learner, and the two adversaries that exist only there."""

import math
from collections import Counter
from fractions import Fraction

import pytest
from brute_force import random_class
from samples import ROOT
from simple_players import Always, Contrary

import tlverify as tv

THRESHOLDS, SMOOTHED = ROOT / "instances/thresholds-7.json", ROOT / "instances/smoothed-2.json"


def drawn(played):
    return Counter(step.point for step in played.rounds)


def test_the_learner_sees_one_point_at_a_time():
    class Peeking(Always):
        def start(self, game):
            self.game = game

    learner = Peeking(0)
    tv.play(THRESHOLDS, learner, "random", sigma=0.5)
    assert (learner.game.sequence, learner.game.sigma, learner.game.horizon) == (None, Fraction(1, 2), 7)


def test_points_follow_the_distribution_or_the_weights():
    played = tv.play(THRESHOLDS, "halving", "random", sigma="1/7", distribution={"x1": 3, "x4": 1}, horizon=800)
    assert set(drawn(played)) == {"x1", "x4"} and drawn(played)["x1"] == pytest.approx(600, abs=45)
    weighted = tv.ConceptClass([[0, 0, 0], [1, 1, 1]], weights=[0, 1, 3])
    counts = drawn(tv.play(weighted, "halving", Contrary(), sigma=1, horizon=1)) + drawn(
        tv.play(weighted, "halving", "random", sigma=1, horizon=800)
    )
    assert "x0" not in counts and counts["x2"] == pytest.approx(600, abs=45)


def test_a_distribution_a_round():
    played = tv.play(THRESHOLDS, "soa", "worst", sigma="1/7", distribution=[{"x3": 1}, {"x5": 1}, {"x6": 1}], horizon=3)
    assert [step.point for step in played.rounds] == ["x3", "x5", "x6"]
    assert played.mistakes == 3 and played.worst_case is None


def test_concentration_goes_as_far_as_sigma_allows():
    """The threshold after x9 differs from its nearest neighbours on the points around it."""
    played = tv.play(tv.families.thresholds(20), "halving", "concentrated", concept="c10", sigma="1/5", horizon=400)
    assert set(drawn(played)) == {"x8", "x9", "x10", "x11"}
    assert all(count == pytest.approx(100, abs=30) for count in drawn(played).values())


def test_the_cover_learner_is_exponential_weights():
    rows = [[0, 0], [0, 1], [2, 1]]
    stream = [("x0", 0), ("x1", 1), ("x0", 2), ("x0", 7), ("x1", 0)]
    played, rate, losses = tv.play(rows, "cover", stream=stream, eps=0), math.sqrt(8 * math.log(3) / 5), [0, 0, 0]
    for (point, label), step in zip(stream, played.rounds, strict=True):
        wrong = [row[int(point[1])] != label for row in rows]
        weights = [math.exp(-rate * loss) for loss in losses]
        assert step.chance == pytest.approx(sum(w for w, errs in zip(weights, wrong) if errs) / sum(weights))
        losses = [loss + errs for loss, errs in zip(losses, wrong)]
    assert played.bound.value == pytest.approx(math.sqrt(5 * math.log(3) / 2))


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_cover_learners_bound_holds_for_all_labels(seed):
    played = tv.play(
        random_class(seed, concepts=6), "cover", "worst-agnostic", sigma=1, eps="1/3", horizon=4, seed=seed
    )
    assert played.expected_regret <= played.bound.value + 1e-9


def test_the_bound_survives_labels_chosen_after_the_draw():
    """The empty set covers ball(100,1), and eps T / sigma = 1/100 is no bound once the drawn point is labelled 1."""
    played = tv.play(tv.families.ball(100, 1), "cover", "worst", sigma=1, eps="1/100", horizon=1)
    assert played.expected_regret == 1 == played.bound.value


def test_the_hard_adversary_needs_no_table():
    for seed in range(20):
        with_table = tv.play(SMOOTHED, Always("*"), "hard", seed=seed, horizon=6)
        assert with_table.best_mistakes == 0
        assert tv.play(None, Always("*"), "hard", k=2, seed=seed, horizon=6).rounds == with_table.rounds
    assert with_table.forced.value == 0.75


def test_the_hard_adversary_forces_its_bound_from_the_optimal_learner(cli):
    result = cli("play", SMOOTHED, "--learner", "soa", "--adversary", "hard", "--trials", 200, "--json").json
    assert result["means"]["regret"]["low"] > result["forced"]["value"]


def test_a_large_k(cli, tmp_path):
    (tmp_path / "star.py").write_text("class Star:\n  start = update = lambda *_: None\n  predict = lambda *_: '*'\n")
    outcome = cli(
        "play", "--adversary", "hard", "--k", 50, "--horizon", 50, "--learner", "star.py:Star", "--trials", 40, "--json"
    )
    assert outcome.json["means"]["regret"]["low"] > outcome.json["forced"]["value"] > 15


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([THRESHOLDS, "--sigma", 1], "one point at a time"),
        ([THRESHOLDS, "--learner", "soa", "--sigma", 2], "at most 1"),
        ([THRESHOLDS, "--learner", "soa", "--sigma", "1/2", "--distribution", '{"x1": 1}'], "not 1/2-smooth"),
        ([THRESHOLDS, "--learner", "soa", "--sigma", 1, "--distribution", "[[1], [1]]"], "2 distributions for 7"),
        ([THRESHOLDS, "--sigma", 0.1, "--horizon", 2, "--distribution", '[{"x1": 1}, {"y": 1}]'], "round 2: "),
        ([THRESHOLDS, "--distribution", "[1,1,1,1,1,1,1]"], "give sigma"),
        ([THRESHOLDS, "--sigma", 1, "--sequence", "x0"], "both settle the points"),
        ([THRESHOLDS, "--learner", "soa", "--adversary", "concentrated"], "needs the option sigma"),
        ([THRESHOLDS, "--learner", "soa", "--adversary", "hard"], "only on the family smoothed"),
        ([SMOOTHED, "--learner", "soa", "--adversary", "hard", "--horizon", 1], "at least k = 2"),
        ([SMOOTHED, "--learner", "soa", "--adversary", "hard", "--k", 2], "in place of a class"),
        (["--learner", "soa", "--adversary", "hard", "--k", 9], "need a table"),
        (["--learner", "soa"], "give an INSTANCE"),
    ],
)
def test_bad_input(cli, arguments, message):
    outcome = cli("play", *arguments)
    assert outcome.code == 2 and message in outcome.err


def test_a_class_that_only_resembles_smoothed_is_refused():
    rows = tv.families.smoothed(2).rows
    rows[5][3] = "other"
    with pytest.raises(tv.InputError, match="only on the family smoothed"):
        tv.play(rows, "halving", "hard")
