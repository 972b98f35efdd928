"""The regret, the bandit mistakes and M*, against the published table and their recursions; and the minimax players."""

import json
import random
from fractions import Fraction

import pytest
from brute_force import random_class
from brute_force_games import ON_SEQUENCE, at_horizon, distinct, indices, names, regret_value
from samples import GAME_VALUES, ROOT

import tlverify as tv
from tlverify import families as F
from tlverify.checker.core.base import TooLarge, value_text
from tlverify.checker.games import sequences as induction
from tlverify.checker.measures.transductive import quotient
from tlverify.search import sequences


def saved(result):
    return json.loads(json.dumps(result.certificate))


@pytest.mark.parametrize("entry", GAME_VALUES, ids=lambda entry: entry["name"])
def test_known_values(entry):
    rows, horizon = entry["concepts"], entry["horizon"]
    agnostic, bandit = tv.mistakes(rows, horizon, agnostic=True), tv.mistakes(rows, horizon, bandit=True)
    record = agnostic.to_dict()
    assert (record["regret"], record["regret_certified"], record["randomized_certified"]) == (
        entry["regret"],
        True,
        True,
    )
    assert (bandit.deterministic, bandit.certified) == (entry["bandit"], True)
    assert regret_value(distinct(rows), indices(agnostic.regret_sequence)) == agnostic.regret
    assert record["bounds"]["regret_lower"] <= agnostic.regret <= record["bounds"]["regret_upper"]
    claim = f"regret(3)={entry['regret']}, randomized(3)={agnostic.randomized}, mistakes(3)={agnostic.deterministic}"
    assert tv.check(saved(agnostic), instance=rows, claim=claim)
    assert tv.check(saved(bandit), claim=f"bandit={entry['bandit']}")


@pytest.mark.parametrize("name", ON_SEQUENCE)
@pytest.mark.parametrize("seed", range(25))
def test_every_horizon_by_the_recursion(seed, name, monkeypatch):
    if seed % 2:  # the heuristics usually find the optimum first, which would hide a fault in the exact search
        monkeypatch.setattr(sequences, "MOVES_A_ROUND", 0)
        monkeypatch.setattr(sequences, "FEW_SEQUENCES", 0)
    rows = random_class(seed, concepts=7, points=3)
    results = tv.dimensions(rows, [f"{name}({horizon})" for horizon in range(4)])
    assert [result.value for result in results.values()] == [at_horizon(name, rows, horizon) for horizon in range(4)]
    assert results.certified and tv.check(saved(results))


@pytest.mark.parametrize("name", ON_SEQUENCE)
@pytest.mark.parametrize("concept_class", [F.cube(3), F.ball(4, 1), F.hexagon(), F.cantor(2)], ids=lambda C: C.name)
def test_classes_with_symmetries(concept_class, name, monkeypatch):
    monkeypatch.setattr(sequences, "MOVES_A_ROUND", 0)
    monkeypatch.setattr(sequences, "FEW_SEQUENCES", 0)
    result = tv.dimension(concept_class, f"{name}(4)", engine="search")
    assert (result.value, result.certified) == (at_horizon(name, concept_class.rows, 4), True)


@pytest.mark.parametrize("seed", range(25))
def test_a_given_sequence(seed):
    rows, r = random_class(seed, concepts=6, points=3), random.Random(seed)
    sequence = r.choices(range(len(rows[0])), k=r.randint(1, 5))
    values = {name: value(distinct(rows), sequence) for name, value in ON_SEQUENCE.items()}
    agnostic = tv.mistakes(rows, sequence=names(sequence), agnostic=True)
    bandit = tv.mistakes(rows, sequence=names(sequence), bandit=True)
    assert values == {"bandit": bandit.deterministic, "randomized": agnostic.randomized, "regret": agnostic.regret}
    assert agnostic.regret_certified and agnostic.randomized_certified and bandit.certified
    assert agnostic.regret_sequence == bandit.sequence == names(sequence)
    assert bandit.randomized_lower <= values["randomized"] and tv.check(saved(agnostic)) and tv.check(saved(bandit))


def test_a_repeated_point_helps_against_bandit_feedback():
    assert [row.deterministic for row in tv.mistakes(F.constants(5, 1), range(1, 7), bandit=True)] == [1, 2, 3, 4, 4, 4]


def test_a_fraction_of_thousands_of_digits_is_read_back():
    value = Fraction(2**15_000 - 1, 2**15_000)
    assert quotient(value_text(value)) == value
    with pytest.raises(TooLarge):
        quotient(value_text(value**10))


@pytest.mark.parametrize(
    ("claim", "answer"),
    [("regret(4)=19/16", True), ("regret(4)>6/5", False), ("1<regret(4)<2", True), ("regret(4)!=19/16", False),
     ("randomized(4)<regret(4)<mistakes(4)", True), ("16*regret(4)=20", False), ("regret(2)*2=L/2", True)],
)  # fmt: skip
def test_claims_about_fractions(claim, answer):
    decision = tv.decide(F.thresholds(7), claim)
    assert (decision.answer, decision.certified) == (answer, True)
    assert tv.check(saved(decision), claim=claim).verified == answer


def test_a_divisor_that_may_be_zero_is_computed_first():
    for claim in ("L/D=3", "3/D>2", "regret(2)/D=3/4", "1/regret(2)>1"):
        assert tv.decide(F.thresholds(7), claim).answer and tv.decide(F.thresholds(7), claim).certified
    with pytest.raises(tv.InputError, match="L/D divides by zero at"):
        tv.decide([[0]], "L/D=3")


def test_a_claim_stops_the_search_once_a_sequence_settles_it():
    decision = tv.decide(F.thresholds(30), "regret(12)>1")
    assert decision.certified and decision.answer and decision.dimensions["regret(12)"].value is None


def test_a_sequence_as_a_witness():
    witness = {"kind": "sequence", "sequence": ["x3", "x1", "x5", "x0"]}
    assert tv.decide(F.thresholds(7), "regret(4)>=19/16", witness=witness)
    assert "more than 3" in tv.decide(F.thresholds(7), "regret(3)>=1", witness=witness).reason


def test_too_many_states_give_bounds(monkeypatch):
    monkeypatch.setattr(induction, "MEMO_BYTES", 200_000)
    result = tv.mistakes(F.hexagon(), sequence=["x0", "x1"] * 20, agnostic=True)
    assert result.regret is None and not result.regret_certified and "limit" in result.stopped
    assert regret_value(distinct(F.hexagon()), [0, 1, 0, 1]) <= result.regret_lower < result.regret_upper
    assert result.certified and tv.check(saved(result))


def test_other_engines_and_no_certificate():
    for engine in ("sat", "search"):
        result = tv.mistakes(F.thresholds(7), 4, agnostic=True, engine=engine)
        assert result.regret == Fraction(19, 16) and result.regret_certified and tv.check(saved(result))
    result = tv.mistakes(F.thresholds(7), 4, agnostic=True, certify=False)
    assert (result.regret, result.regret_certified, result.stopped) == (Fraction(19, 16), False, None)


@pytest.mark.parametrize("options", [{"agnostic": True}, {"list_size": 2}])
def test_games_that_do_not_go_together(options):
    with pytest.raises(tv.InputError, match="different games"):
        tv.mistakes(F.hexagon(), 2, bandit=True, **options)


@pytest.mark.parametrize("seed", range(12))
def test_the_minimax_players_meet_at_the_regret(seed):
    rows, r = random_class(seed, concepts=6, points=3), random.Random(seed)
    sequence = r.choices(range(len(rows[0])), k=3)
    value, options = regret_value(distinct(rows), sequence), {"sequence": names(sequence)}
    assert tv.play(rows, "minimax", "worst-agnostic", **options).worst_case == value
    assert tv.play(rows, "agnostic", "minimax", **options).expected_regret >= value - 1e-9
    played = tv.play(rows, "minimax", "minimax", horizon=3, trials=2)
    assert played.expected_regret == played.bound.value == played.forced.value == at_horizon("regret", rows, 3)


def test_the_minimax_learner_keeps_its_bound_on_a_label_that_no_concept_gives():
    played = tv.play(F.hexagon(), "minimax", stream=[("x0", 1), ("x1", "other"), ("x1", 4), ("x0", 5)])
    assert played.expected_regret <= played.bound.value == regret_value(distinct(F.hexagon()), [0, 1, 1, 0])


def test_the_commands(cli, tmp_path):
    thresholds, plot = ROOT / "instances/thresholds-7.json", tmp_path / "plot.svg"
    run = cli("mistakes", thresholds, "--horizon", "3..4", "--agnostic", "--plot", plot)
    assert run.code == 0 and "4  19/16   certified" in run.out and "minimax regret" in plot.read_text()
    assert "agnostic (regret)  19/16" in cli("mistakes", thresholds, "--horizon", "4", "--agnostic").out
    run = cli("mistakes", ROOT / "instances/hexagon.json", "--horizon", "2..3", "--bandit", "--plot", plot)
    assert "3  3              certified" in run.out and "bandit feedback" in plot.read_text()
    assert "needs a horizon" in cli("dim", thresholds, "-d", "regret").err
