"""The circuits for games and for mistakes(T) against brute force, and forged proofs of absence that use them."""

import copy
import json
import math
from collections import Counter
from contextlib import closing
from functools import cache
from itertools import combinations
from random import Random

import pytest
from brute_force import branching, random_class
from brute_force_games import GAMES, at_horizon, describing, distinct, random_round, value_by_rules
from corruption import damaged

import tlverify as tv
from tlverify.checker.absence.measures import circuit_for, measure_called, range_within
from tlverify.checker.absence.members import Gates, Members
from tlverify.checker.core.base import Rejected, Runner, TooLarge, Unreadable, never_stop
from tlverify.checker.core.definition import Extent
from tlverify.checker.core.rules import read_rules
from tlverify.checker.measures.games import DefinedGame
from tlverify.checker.verify import verify
from tlverify.solvers.cadical import Cadical

# The adversary names a point and its label, at a cost. That goes on for ever at a point on which V agrees.
ENDLESS = {
    "choices": [{"kind": "point", "by": "adversary"}, {"kind": "label", "by": "adversary", "point": 0}],
    "replies": [{"gives": [[1, 0]], "avoids": [], "cost": 1}],
}


def require_exact(measure, value_of, points, labels, stride=1):
    """On every class of these points and labels, or on every so many."""
    members = Members(Gates(never_stop), points, labels, False)
    reaches = {size: circuit_for(measure)(members, size) for size in range(1, 6)}
    classes = [rows for size in range(len(members.rows)) for rows in combinations(members.rows, size + 1)]
    with closing(Cadical()) as solver:
        solver.add(members.gates.formula.cnf())
        for rows in classes[::stride]:
            fixing = [literal if row in rows else -literal for row, literal in zip(members.rows, members.literals)]
            value = value_of(rows)
            right = [literal if value >= size else -literal for size, literal in reaches.items()]
            assert solver.solve(10**6, fixing + right), rows
            assert not any(solver.solve(10**6, [*fixing, -literal]) for literal in right), rows


@pytest.mark.parametrize(("points", "labels"), [(3, 2), (2, 3), (1, 4)])
@pytest.mark.parametrize("name", GAMES)
def test_the_circuit_of_a_built_in_game(name, points, labels):
    require_exact(measure_called(name), GAMES[name], points, labels)


@pytest.mark.parametrize("seed", range(40))
def test_the_circuit_of_random_rules(seed):
    game = random_round(Random(seed))
    for space in ((2, 2), (1, 3), (2, 3, 37)):
        require_exact(DefinedGame("X", read_rules(game)), lambda rows: value_by_rules(rows, game), *space)


@pytest.mark.parametrize("horizon", range(5))
def test_the_circuit_of_the_mistakes_at_a_horizon(horizon):
    for space in ((3, 2), (2, 3, 3)):
        require_exact(measure_called(f"mistakes({horizon})"), lambda rows: branching(rows, horizon), *space)


def test_every_value_lies_in_its_range():
    at_the_end = Counter()
    for seed in range(150):
        rows, game = distinct(random_class(seed, 6, points=3)), random_round(Random(seed))
        extent = Extent(len(rows), len(rows[0]), max(len(set(column)) for column in zip(*rows)))
        values = {name: value(rows) for name, value in GAMES.items()} | {"X": value_by_rules(rows, game)}
        values |= {"mistakes(2)": branching(rows, 2), "bandit(3)": at_horizon("bandit", rows, 3)}
        for name, value in values.items():
            low, high = range_within(measure_called(name, [DefinedGame("X", read_rules(game))]), extent)
            assert low <= value <= high, (name, rows, game)
            at_the_end[name] += value == high > 0
    assert min(at_the_end.values()) > 5


def verifies(document):
    try:
        verify(document, Runner())
    except (Rejected, Unreadable, TooLarge):
        return False
    return True


@cache
def _none(claim):
    own = [tv.game("X")(describing(ENDLESS))] if "X" in claim else []
    finding = tv.find(claim, points=2, labels=2, define=own)
    assert finding.answer == "none" and verifies(finding.certificate)
    return json.dumps(finding.certificate)


def none(claim):
    document = json.loads(_none(claim))
    return document, document["claims"][0]


@pytest.mark.parametrize("wider", ["concepts>=3", "X>=0, concepts>=3", "X>=4"])
def test_a_class_on_which_a_game_has_no_value_is_not_ruled_out_by_its_finite_values(wider):
    assert value_by_rules([[0, 0], [0, 1], [1, 0]], ENDLESS) == math.inf
    document, claim = none("X<=3, concepts>=3")
    claim["none"] = wider
    assert not verifies(document)


def test_a_refutation_holds_for_its_own_rules_only():
    document, claim = none("X<=3, concepts>=3")
    claim["games"]["X"]["choices"][0]["by"] = "learner"
    assert value_by_rules([[0, 0], [0, 1], [1, 0]], claim["games"]["X"]) <= 3
    assert not verifies(document)


@pytest.mark.parametrize("name", ["regret(2)", "randomized(2)"])
def test_no_gap_between_whole_numbers_rules_out_a_fraction(name):
    document, claim = none("X<=3, concepts>=3")
    claim["evidence"]["boxes"] = []
    for text, holds in (("0<mistakes(2)<1", True), (f"0<{name}<1, concepts<=2, {name}<=L", False)):
        claim["none"] = text
        assert verifies(document) == holds


@pytest.mark.parametrize("name", ["B_T@k(3)", "mistakes", "bandit", "bandit(2)", "regret(1)", "regret_seq(1)", "X(1)"])
@pytest.mark.parametrize("side", ["lower", "upper"])
def test_a_subclaim_about_a_measure_with_no_circuit_is_rejected(name, side):
    document, claim = none("X<=3, concepts>=3")
    extra = copy.deepcopy(claim["evidence"]["boxes"][0])
    extra[side][name] = 1
    claim["evidence"]["boxes"].append(extra)
    with pytest.raises(Rejected):
        verify(document, Runner())


def test_damaged_rules_get_a_verdict_and_rule_out_no_class_that_exists():
    verdicts = Counter()
    for seed in range(400):
        document, claim = none("X<=3, concepts>=3")
        claim["games"] = damaged({"games": claim["games"]}, Random(seed)).get("games", {})
        verdicts[verified := verifies(document)] += 1
        assert not verified or value_by_rules([[0, 0], [0, 1], [1, 0]], claim["games"]["X"]) > 3
    assert verdicts[False] > 300
