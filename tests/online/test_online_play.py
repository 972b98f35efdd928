"""`play` as a user meets it: their own players, streams, trials, limits and mistakes in the arguments."""

import random
from fractions import Fraction
from itertools import count

import pytest
from samples import ROOT
from simple_players import Always, Contrary

import tlverify as tv

THRESHOLDS, HEXAGON = ROOT / "instances/thresholds-7.json", ROOT / "instances/hexagon.json"


class FirstThatFits:
    def start(self, game):
        self.game, self.fitting = game, range(len(game.concept_class))

    def predict(self, point):
        return self.game.label(self.fitting[0], point)

    def update(self, point, label):
        self.fitting = [c for c in self.fitting if self.game.label(c, point) == label]


def test_a_users_learner_gets_its_exact_worst_case():
    assert isinstance(FirstThatFits(), tv.Learner) and isinstance(Contrary(), tv.Adversary)
    # It predicts the smallest threshold that fits, so rising points all fool it, and falling points fool it once.
    assert tv.play(THRESHOLDS, FirstThatFits(), "worst").worst_case == 7
    assert tv.play(THRESHOLDS, FirstThatFits, "worst", sequence="x6,x5,x4,x3").worst_case == 1
    assert tv.play(THRESHOLDS, FirstThatFits, "worst", horizon=3).worst_case == 3
    assert tv.play(THRESHOLDS, FirstThatFits, "tree").mistakes >= 3


def test_the_worst_sequence_may_repeat_a_point():
    assert tv.play([[0, 1, 0], [0, 0, 0]], Always(0), "worst", horizon=3).worst_case == 3


def test_a_randomized_learner_gets_its_exact_regret():
    coin = Always({0: Fraction(1, 3), 1: Fraction(2, 3)})
    assert tv.play(THRESHOLDS, coin, "worst-agnostic", sequence="x0,x0,x1").worst_case == 2


def test_a_learner_that_draws_for_itself_has_no_worst_case():
    with pytest.raises(tv.InputError, match="return probabilities"):
        tv.play(THRESHOLDS, Always(random.Random(1).random), "worst")
    with pytest.raises(tv.InputError, match="return probabilities"):
        tv.play([[0]], Always(count().__next__), "worst")


def test_a_prediction_is_judged_as_labels_are_compared():
    assert tv.play([[True, 1, [1, 2]]], Always(1.0), "worst").worst_case == 2
    assert tv.play([[[1, 2]]], Always({(1, 2): 0.25, "other": 0.75}), "worst").worst_case == 0.75


def test_a_users_adversary():
    played = tv.play(THRESHOLDS, Always(0), Contrary(["x2", "x2"]), horizon=2)
    assert [(step.point, step.label) for step in played.rounds] == [("x2", 1)] * 2
    assert (played.mistakes, played.regret, played.bound, played.adversary) == (2, 2, None, "Contrary")
    played = tv.play(THRESHOLDS, "agnostic", Contrary(), horizon=40)
    assert played.expected_mistakes >= 20 and played.expected_regret <= played.bound.value


@pytest.mark.parametrize(
    ("learner", "adversary", "options", "message"),
    [
        (Always(None), "tree", {}, "round 1: the learner's prediction: predict returned nothing"),
        (Always({0: 0.5, 1: 0.4}), "tree", {}, "sum to 0.9"),
        (Always({0: 2, 1: -1}), "tree", {}, "2 is not a probability"),
        (Always({0: float("nan")}), "tree", {}, "nan is not a probability"),
        (object(), "tree", {}, "has no method start"),
        ("halving", Always(0), {}, "has no method label"),
        ("halving", Contrary(["x0"]), {}, "chose 1 points for 7 rounds"),
        ("halving", Contrary(["nowhere"]), {}, "no point named 'nowhere'"),
        ("halving", Contrary(["x0"]), {"sequence": "x1"}, "are fixed"),
        ("halfing", "tree", {}, "did you mean 'halving'"),
        ("halving", "concept", {}, "needs the option concept"),
        ("halving", None, {"concept": "c99"}, "no concept named 'c99'"),
        ("halving", "tree", {"noise": 0.1}, "the option noise is for"),
        ("halving", "random", {"noise": 1.5}, "from 0 to 1"),
        ("halving", "tree", {"eps": 0.1}, "for the learner cover"),
        ("halving", "tree", {"horizon": 2.5}, "whole number"),
        ("halving", "tree", {"horizon": 3, "sequence": "x0"}, "1 points are given"),
        ("halving", "tree", {"trials": 0}, "whole number"),
        ("agnostic", "blocks", {"sequence": "x0"}, "chooses its own points"),
        ("agnostic", None, {"stream": [("x0", 1)], "sequence": "x0"}, "both settle the points"),
        ("agnostic", None, {"stream": [("x0", 1), "x1"]}, "round 2 of the stream must be a pair"),
        ("agnostic", None, {"stream": []}, "no rounds"),
    ],
)
def test_bad_input(learner, adversary, options, message):
    with pytest.raises(tv.InputError, match=message):
        tv.play(THRESHOLDS, learner, adversary, **options)


@pytest.mark.parametrize("learner", ["branching", "shattering", "conservative", "randomized", "halving", "soa"])
def test_a_stream_that_no_concept_fits(cli, tmp_path, learner):
    (tmp_path / "s.csv").write_text("x0,1\nx2,0\nx5,1\nx6,0\n")
    outcome = cli("play", THRESHOLDS, "--learner", learner, "--stream", "s.csv")
    assert outcome.code == 2 and "round 3" in outcome.err and "agnostic" in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        'x0,7\nx1,true\nx2,"[1,2]"\nx3,new\n',
        "\ufeffLabel;note;Point\r\n7;;x0\r\n\r\nTRUE;;x1\r\n[1, 2];;x2\r\nnew;;x3\r\n",
        "point\tlabel\nx0\t7\nx1\t true\nx2\t[1.0,2]\nx3 \tnew",
    ],
)
def test_a_csv_label_is_read_as_the_class_spells_it(tmp_path, text):
    (tmp_path / "s.csv").write_bytes(text.encode())
    played = tv.play([["7", True, [1, 2], 0], ["8", False, [], 0]], "agnostic", stream=tmp_path / "s.csv")
    assert [step.label for step in played.rounds] == ["7", True, [1, 2], "new"]
    assert (played.best_concept, played.best_mistakes) == ("c0", 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"x0,1\nx9,1\n", "line 2: the class has no point named 'x9'"),
        (b"x0,1\n\nx1\n", "line 3: found"),
        (b"x0,\n", "line 1: found"),
        (b'x0,"1\n', "quotes"),
        (b"x0,\xff\n", "UTF-8"),
        (b"point,label\n", "no rounds"),
    ],
)
def test_a_bad_csv_names_the_line(cli, tmp_path, content, message):
    (tmp_path / "s.csv").write_bytes(content)
    outcome = cli("play", THRESHOLDS, "--learner", "agnostic", "--stream", "s.csv")
    assert outcome.code == 2 and message in outcome.err


def test_trials_are_reproducible(cli):
    def run(seed):
        return cli(
            "play",
            HEXAGON,
            "--learner",
            "randomized",
            "--adversary",
            "optimal",
            "--trials",
            300,
            "--seed",
            seed,
            "--json",
        ).json

    first = run(1)
    assert first == run(1) and first["means"] != run(2)["means"]
    assert first["trials"] == 300 and first["expected_mistakes"] == first["bound"]["value"] == "7/6"
    interval = first["means"]["mistakes"]
    assert interval["low"] < 7 / 6 < interval["high"] < interval["low"] + 0.2


def test_no_time(cli):
    outcome = cli("play", THRESHOLDS, "--learner", "shattering", "--time-limit", "1e-9", "--json")
    assert outcome.code == 3 and outcome.json["trials"] == 0 and outcome.json["stopped"]
    assert cli("play", THRESHOLDS, "--time-limit", "1e-9", "--plot", "p.svg").code == 3


def interrupting_after(predictions):
    calls = count()

    def answer():
        if next(calls) == predictions:
            raise KeyboardInterrupt
        return 0

    return Always(answer)


@pytest.mark.parametrize(
    ("adversary", "predictions", "trials", "rounds"), [("random", 3, 0, 3), ("random", 17, 2, 7), ("worst", 17, 0, 7)]
)
def test_an_interrupt_keeps_what_was_played(adversary, predictions, trials, rounds):
    with pytest.raises(tv.Interrupted) as caught:
        tv.play(THRESHOLDS, interrupting_after(predictions), adversary, trials=5)
    partial = caught.value.partial
    assert (partial.trials, len(partial.rounds), partial.stopped) == (trials, rounds, "interrupted")
    assert partial.worst_case is None


def test_a_learner_from_a_file(cli, tmp_path):
    source = (
        "class Zero:\n  def start(s, game): print('hello')\n  def predict(s, x): return 0\n  def update(s, x, y): {}\n"
    )
    (tmp_path / "good.py").write_text(source.format("pass"))
    (tmp_path / "bad.py").write_text(source.format("1 / 0"))
    assert (
        cli("play", THRESHOLDS, "--learner", "good.py:Zero", "--adversary", "worst", "--json").json["worst_case"] == 7
    )
    for learner, message in [
        ("bad.py:Zero", "bad.py, line 4: ZeroDivisionError"),
        ("good.py:zero", "did you mean 'Zero'"),
        ("good.py", "say which class"),
        ("none.py:Zero", "cannot read none.py"),
    ]:
        outcome = cli("play", THRESHOLDS, "--learner", learner)
        assert outcome.code == 2 and message in outcome.err


def test_the_transcript_and_the_plot(cli, tmp_path):
    outcome = cli("play", THRESHOLDS, "--learner", "halving", "--plot", "p.svg")
    assert outcome.code == 0 and outcome.out.count("yes") == 3 and "mistakes <= 3" in outcome.out
    assert "upper and lower bound on final" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize("learner", ["branching", "shattering", "randomized", "soa", "agnostic"])
@pytest.mark.parametrize("adversary", ["tree", "optimal", "random", "blocks", "worst"])
def test_the_smallest_games(learner, adversary):
    assert tv.play([[5]], learner, adversary, horizon=2).mistakes == 0
    assert tv.play([[]], learner, adversary).rounds == []
