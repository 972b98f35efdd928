"""SD, BL, MQ, EQ and a user's own games, against the published table and against their definitions."""

import inspect
import json
import math
import random
import shutil
import sys
from fractions import Fraction

import own_games
import pytest
from brute_force import littlestone, random_class
from brute_force_games import GAMES, describing, distinct, random_round, value_by_rules
from samples import GAME_VALUES, ROOT

import tlverify as tv
from tlverify import families as F
from tlverify.checker.core.base import never_stop
from tlverify.checker.measures.games import SelfDirected
from tlverify.proving import prover
from tlverify.runtime.errors import OutOfTime
from tlverify.search import games

OWN = {"SD": own_games.self_directed, "BL": own_games.bandit, "MQ": own_games.membership, "EQ": own_games.equivalence}
PARTIAL = tv.ConceptClass([[0, "*"], [1, 1]], undefined="*")


def saved(result):
    return json.loads(json.dumps(result.certificate))


@pytest.mark.parametrize("entry", GAME_VALUES, ids=lambda entry: entry["name"])
def test_known_values(entry):
    results = tv.dimensions(entry["concepts"], [*OWN, *OWN.values()])
    for name, own in OWN.items():
        assert results[name].value == results[own].value == entry["dimensions"][name]
    claim = ", ".join(f"{name}=MY{name}={entry['dimensions'][name]}" for name in OWN)
    assert results.certified and tv.check(saved(results), instance=entry["concepts"], claim=claim)


@pytest.mark.parametrize("engine", ["auto", "search"])
@pytest.mark.parametrize("seed", range(30))
def test_each_game_by_its_own_recursion(seed, engine, monkeypatch):
    if seed % 2:  # so that the search itself meets the small version spaces
        monkeypatch.setattr(games, "FIRST_PARTITIONS", -(10**9))
    rows = distinct(random_class(seed, concepts=12))
    results = tv.dimensions(list(map(list, rows)), [*GAMES, own_games.littlestone, "L", "B", "ELUDER"], engine=engine)
    assert {name: results[name].value for name in GAMES} == {name: value(rows) for name, value in GAMES.items()}
    assert results["MYL"].value == littlestone(rows)
    assert results.certified and tv.check(saved(results))


@pytest.mark.parametrize("seed", range(150))
def test_any_rules(seed):
    rules, rows = random_round(random.Random(seed)), random_class(seed, concepts=8, points=3)
    game, value = tv.game("X")(describing(rules)), value_by_rules(rows, rules)
    if value == math.inf:
        with pytest.raises(tv.InputError, match=r"brute_force_games.py, line \d+: X has no value on this class"):
            tv.dimension(rows, game)
    else:
        result = tv.dimension(rows, game)
        assert (result.value, result.certified) == (value, True)
        assert tv.check(saved(result), claim=f"X={value}", define=game)
        for player in ("adversary", "learner"):
            assert tv.draw(result, player=player, fold=False).size == value


@pytest.mark.slow
def test_a_random_class_of_64_concepts():
    results = tv.dimensions(F.uniform(64, 12, 3, 1), "SD,MQ,EQ,BL")
    assert [result.value for result in results.values()] == [3, 4, 5, 8] and results.certified


def test_membership_queries_can_be_fewer_than_the_littlestone_dimension():
    assert tv.decide(F.edge_tree(3), "MQ=1, L=3").certified
    assert tv.decide(F.edge_tree(3), "MQ<L")


@pytest.mark.parametrize(("name", "concept_class", "value"), [("MQ", F.ball(30, 1), 30), ("SD", F.cube(8), 8)])
def test_a_lower_bound_comes_from_a_smaller_measure_where_a_strategy_is_slow(name, concept_class, value, monkeypatch):
    monkeypatch.setattr(prover, "OWN_WITNESS_SECONDS", 0)
    result = tv.dimension(concept_class, name)
    assert (result.value, result.certified, result.witness["kind"]) == (value, True, "relation")
    assert tv.check(saved(result), claim=f"{name}={value}")
    assert tv.decide(concept_class, f"{name}>={value}").certified
    assert f"≥ {value}. That is proved by" in tv.report(concept_class, names=name).html


def test_an_adversary_that_repeats_one_point_needs_one_state():
    results = tv.dimensions(F.constants(60, 2), [own_games.bandit, own_games.littlestone])
    assert [(each.value, each.certified) for each in results.values()] == [(59, True), (1, True)]
    assert len(results["MYBL"].witness["states"]) == 1 and tv.draw(results, "MYBL").size == 59


def test_a_long_game_needs_no_deep_recursion():
    """The self-directed learner goes through the thresholds one by one."""
    table, limit = F.thresholds(120)._table, sys.getrecursionlimit()
    search = games.GameSearch(SelfDirected(), table)
    sys.setrecursionlimit(len(inspect.stack()) + 100)
    try:
        assert search.is_worth(1, never_stop) and not search.is_worth(2, never_stop)
    finally:
        sys.setrecursionlimit(limit)


def test_a_game_that_is_cut_short_gives_certified_bounds(monkeypatch):
    solve = games.GameSearch.is_worth

    def only_small_values(self, value, tick):
        if value > 2:
            raise OutOfTime
        return solve(self, value, tick)

    monkeypatch.setattr(games.GameSearch, "is_worth", only_small_values)
    result = tv.dimension(F.cube(3), own_games.bandit, time_limit=0.3)
    assert (result.lower, result.upper, result.stopped) == (2, 7, "the time limit was reached")
    assert tv.check(saved(result), claim="2<=MYBL<=7") and not tv.check(saved(result), claim="MYBL=3")


def test_a_game_with_too_many_states_gives_its_bounds(monkeypatch):
    monkeypatch.setattr(games, "MEMO_BYTES", 20_000)
    result = tv.dimension(F.uniform(64, 12, 3, 1), own_games.equivalence)
    assert result.lower <= 5 < result.upper and "memory" in result.stopped
    assert tv.check(saved(result))


@pytest.mark.parametrize("name", [*OWN, "MYBL", "regret(2)", "bandit(2)", "randomized(2)", "mistakes(2)"])
def test_a_partial_class_is_refused_by_name(name):
    called = name.partition("(")[0].replace("mistakes", "B_T")
    with pytest.raises(tv.InputError, match=f"{called} is defined only where .* undefined cells"):
        tv.dimension(PARTIAL, name, define=own_games.bandit)


@pytest.mark.parametrize("name", ["SD", "MYBL", "regret(2)", "bandit(2)"])
def test_a_solver_is_refused_by_name(name):
    options, refusal = {"define": own_games.bandit}, f"{name.partition('(')[0]} has no formula for a solver"
    for engine in ("sat", "cpsat"):
        with pytest.raises(tv.InputError, match=refusal):
            tv.dimension(F.hexagon(), name, engine=engine, **options)
        with pytest.raises(tv.InputError, match=refusal):
            tv.decide(F.hexagon(), f"{name}>=1", engine=engine, **options)
    with pytest.raises(tv.InputError, match=refusal):
        tv.encode(F.hexagon(), f"{name}>=1", **options)


@pytest.mark.parametrize("claim", ["SD=2", "MYBL=3", "regret(2)=7/6"])
def test_lean_refuses_them_by_name(claim, tmp_path):
    results = tv.dimensions(F.hexagon(), ["SD", own_games.bandit, "regret(2)"])
    with pytest.raises(tv.InputError, match=f"Lean does not cover {claim[:2]}"):
        tv.check(results, claim=claim, lean=tmp_path / "a.lean")


def test_a_strategy_can_be_handed_back_as_a_witness():
    witness = tv.dimension(F.hexagon(), "BL").witness
    assert tv.decide(F.hexagon(), "BL>=3", witness=witness).certified
    assert "proves only BL >= 3" in tv.decide(F.hexagon(), "BL>=4", witness=witness).reason


def test_without_certifying():
    result = tv.dimension(F.hexagon(), own_games.bandit, certify=False)
    assert (result.value, result.certified, result.stopped, result.certified_lower) == (3, False, None, 3)


@pytest.mark.parametrize("is_released", [False, True])
def test_a_checkpoint_is_resumed_and_is_tied_to_the_rules(is_released, tmp_path, monkeypatch):
    names, log = ["EQ", own_games.bandit, "regret(3)"], tmp_path / "log"
    if is_released:
        shutil.copy(ROOT / "tests/data/checkpoints/v1-games.jsonl", log)
    else:
        tv.dimensions(F.hexagon(), names, resume=log)
    with monkeypatch.context() as patch:
        patch.delattr(games.GameSearch, "is_worth")
        patch.delattr("tlverify.search.sequences.WorstSequenceSearch.improvements")
        again = tv.dimensions(F.hexagon(), names, resume=log)
    assert again.certified and [r.value for r in again.values()] == [2, 3, Fraction(23, 18)]
    edited = tv.game("MYBL")(lambda g: g.reply(gives=g.label(g.point(by="learner"), by="adversary"), cost=1))
    with pytest.raises(tv.InputError, match="another question"):
        tv.dimensions(F.hexagon(), ["EQ", edited, "regret(3)"], resume=log)


@pytest.mark.slow
def test_workers_get_the_rules():
    entries = GAME_VALUES[:6]
    swept = tv.sweep([entry["concepts"] for entry in entries], [own_games.equivalence, "BL"], jobs=2)
    for result in swept:
        known = entries[result.index]["dimensions"]
        assert result.certified and result.values == {"MYEQ": known["EQ"], "BL": known["BL"]}
    result = tv.dimension(F.uniform(64, 12, 3, 1), own_games.equivalence, jobs=2)
    assert (result.value, result.certified) == (5, True)
