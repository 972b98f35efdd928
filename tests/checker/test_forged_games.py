"""Strategies of either player, random and altered, judged against the games' own recursions."""

import json
import math
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from brute_force import random_class
from brute_force_games import GAMES, distinct, random_round, value_by_rules
from brute_force_properties import values_of
from corruption import damaged

from tlverify.checker.core.base import Rejected, Runner, TooLarge, Unreadable, never_stop
from tlverify.checker.core.rules import read_rules, write_rules
from tlverify.checker.core.table import Table
from tlverify.checker.facts import Facts
from tlverify.checker.games import strategies
from tlverify.checker.games.rounds import SizeBounds
from tlverify.checker.measures import named
from tlverify.checker.measures.games import DefinedGame
from tlverify.checker.measures.relations import implied_lower, implied_upper
from tlverify.checker.verify import verify

RULES = {name: write_rules(named(name).rules) for name in GAMES}
SIDES = {"adversary": ">=", "learner": "<="}
COUNTING = {"kind": "counting"}
# The adversary names a point and its label, at a cost. That goes on for ever at a point on which V agrees.
ENDLESS = {
    "choices": [{"kind": "point", "by": "adversary"}, {"kind": "label", "by": "adversary", "point": 0}],
    "replies": [{"gives": [[1, 0]], "avoids": [], "cost": 1}],
}


def claim(game, relation, bound, evidence, name="X"):
    """`game` is the name of a built-in game, or some rules."""
    about = {"dimension": game} if isinstance(game, str) else {"dimension": name, "game": game}
    return about | {"relation": relation, "bound": bound, "evidence": evidence}


def certificate(rows, *claims, **more):
    record = {"concepts": list(map(list, rows)), **more}
    return {"format": "tlverify-certificate", "version": 1, "class": record, "claims": list(claims)}


def verifies(document, implied=None):
    try:
        verify(document, Runner(), implied=implied)
    except (Rejected, Unreadable, TooLarge):
        return False
    return True


def accepts(table, *parts):
    try:
        Facts(table).admit(claim(*parts), Runner())
    except Rejected:
        return False
    return True


def small_class(seed, concepts=6):
    rows = distinct(random_class(seed, concepts, points=3))
    return rows, Table.of_rows(list(map(list, rows)))


def game_and_value(seed, rows):
    """Half of the seeds give a built-in game."""
    if seed % 2:
        game = random_round(Random(seed))
        return game, value_by_rules(rows, game)
    name = list(GAMES)[seed // 2 % 4]
    return name, GAMES[name](rows)


def subclass_values(rows, game):
    """A guess at each version space's value. It is wrong where the labels and concepts outside it matter."""
    value = GAMES[game] if isinstance(game, str) else lambda part: value_by_rules(part, game)
    cells = (cell for size in range(2, len(rows) + 1) for cell in combinations(range(len(rows)), size))
    return {sum(1 << c for c in cell): min(len(rows), value(tuple(rows[c] for c in cell))) for cell in cells}


def strategy(player, values, counted=1):
    return {"kind": player, "counted": counted, "states": [[value, f"{cell:x}"] for cell, value in values]}


def forged(player, values, size, r):
    """The table, with some values moved in the player's favour, and some states left out or listed twice."""
    step, share = 1 if player == "adversary" else -1, r.choice([0, 0.1, 0.5, 1])
    states = [(cell, max(0, value + step * (r.random() < share))) for cell, value in values.items()]
    if states and r.random() < 0.7:  # the whole class comes last
        states += [(states[-1][0], max(0, states[-1][1] + step))] * r.randint(1, 2)
    kept = r.choice([1, 1, 0.7, 0.1])
    states = [state for state in states[:-1] if r.random() < kept] + states[-1:]
    r.shuffle(states)
    evidence = strategy(player, states, r.choice([1, 1, r.randint(1, size)]))
    for state in evidence["states"] if r.random() < 0.3 else ():
        state += [r.randint(0, 2)] * (r.random() < 0.7)  # a first move, whether or not it is this player's
    return evidence


def test_a_state_may_name_only_its_own_player_s_move():
    """MQ = 1 here, by asking about the second point. A learner who is made to start with the first needs 2."""
    table = Table.of_rows([[0, 0], [0, 1], [1, 2]])

    def opening_with(player, value, move):
        return {"kind": player, "counted": 2, "states": [[value, "7", move]]}

    assert accepts(table, "MQ", "<=", 1, opening_with("learner", 1, 1))
    assert not any(accepts(table, "MQ", "<=", 1, opening_with("learner", 1, move)) for move in (0, 2, -1, True))
    assert not accepts(table, "MQ", ">=", 2, opening_with("adversary", 2, 0))
    # BL = 2 by the second point, but an adversary that is made to start with the first forces only 1.
    assert not accepts(table, "BL", "<=", 1, opening_with("learner", 1, 0))


def test_one_repeated_point_forces_no_more_than_the_game_is_worth():
    tight = 0
    for seed in range(300):
        r = Random(seed)
        game = random_round(r)
        rows = distinct([[r.randrange(4), r.randrange(2)] for _ in range(r.randint(3, 6))])
        table, value = Table.of_rows(list(map(list, rows))), value_by_rules(rows, game)
        for claimed in range(2, len(rows) + 1):
            if accepts(table, game, ">=", claimed, strategy("adversary", [(table.everyone, claimed)])):
                assert claimed <= value
                tight += claimed == value
    assert tight


def test_no_strategy_proves_a_false_bound():
    tight = Counter()
    for seed in range(260):
        (rows, table), r = small_class(seed // 2, 5), Random(seed)
        game, value = game_and_value(seed, rows)
        values = subclass_values(rows, game)
        for player, relation in SIDES.items():
            false = value + 1 if player == "adversary" else value - 1
            for evidence in (
                strategy(player, values.items()),
                *(forged(player, values, len(rows), r) for _ in range(7)),
            ):
                if false != math.inf or player == "learner":
                    assert not accepts(table, game, relation, min(false, 10**9), evidence), (seed, evidence)
                if 0 < value < math.inf:
                    tight[player, seed % 2] += accepts(table, game, relation, value, evidence)
        assert value < math.inf or not accepts(table, game, "<=", 10**9, COUNTING)
        tight["no value"] += value == math.inf
    assert len(tight) == 5 and min(tight.values()) > 15, tight


@pytest.mark.parametrize("name", ["SD", "BL", "MQ"])
def test_the_true_table_proves_the_value_for_its_own_player_only(name):
    for seed in range(25):
        rows, table = small_class(seed)
        value, values = GAMES[name](rows), subclass_values(rows, name).items()
        for game, player, relation in product([name, RULES[name]], SIDES, SIDES.values()):
            assert accepts(table, game, relation, value, strategy(player, values)) == (SIDES[player] == relation)


@pytest.mark.parametrize("player", SIDES)
def test_every_part_of_a_long_strategy_is_played(player, monkeypatch):
    monkeypatch.setattr(strategies, "STATES_A_PART", 3)
    rows = tuple(product((0, 1), repeat=2))
    table, values = Table.of_rows(list(map(list, rows))), subclass_values(rows, "MQ")
    assert accepts(table, "MQ", SIDES[player], 2, strategy(player, values.items()))
    for cell, value in values.items():
        wrong = values | {cell: value + (1 if player == "adversary" else -1)}
        assert not accepts(table, "MQ", SIDES[player], 2, strategy(player, wrong.items()))


def test_a_label_or_a_point_that_no_concept_of_the_state_varies_still_counts():
    avoiding = ENDLESS | {"replies": [{"gives": [], "avoids": [[1, 0]], "cost": 1}]}
    for rows, game in (([[0], [1], [2]], avoiding), ([[0, 0], [1, 0]], ENDLESS)):
        table, size = Table.of_rows(rows), len(rows)
        assert value_by_rules(rows, game) == math.inf
        states = [(cell, cell.bit_count() - 1) for cell in range(1 << size) if cell.bit_count() > 1]
        for counted in range(1, size + 1):
            assert not accepts(table, game, "<=", 10**9, strategy("learner", states, counted))
        assert accepts(table, game, ">=", size, strategy("adversary", [(cell, size) for cell, _ in states]))


def test_twins_and_constant_points_are_dropped_only_where_they_change_nothing():
    dropped = Counter()
    for seed in range(400):
        game, rows = random_round(Random(seed)), [(0, 0), (0, 1), (1, 1), (2, 1)][: 2 + seed % 3]
        rows = [row[1:] for row in rows] if len(rows) == 2 else rows
        padded = [(*row, 7, row[0]) for row in rows]
        is_dropped = len(DefinedGame("X", read_rules(game)).points(Table.of_rows(list(map(list, padded))))) < 3
        is_same = value_by_rules(rows, game) == value_by_rules(padded, game)
        assert is_same or not is_dropped, game
        dropped[is_dropped, is_same] += 1
    assert len(dropped) == 3 and min(dropped.values()) > 15


def test_a_game_with_two_points_keeps_the_constant_ones():
    """The adversary's second point is of use only if the learner's label of it cannot be wrong."""
    point = {"kind": "point", "by": "adversary"}
    choices = [point, point, *({"kind": "label", "by": "learner", "point": x} for x in (0, 1))]
    game = {"choices": choices, "replies": [{"gives": [[3, 1]], "avoids": [[2, 0]], "cost": 1}]}
    rows = [[0, 7], [1, 7], [2, 7]]
    table, value = Table.of_rows(rows), value_by_rules(rows, game)
    assert value > value_by_rules([row[:1] for row in rows], game)
    for small, whole in product(range(value), repeat=2):
        states = [(3, small), (5, small), (6, small), (7, whole)]
        assert not accepts(table, game, "<=", value - 1, strategy("learner", states))


def test_the_bounds_by_size_hold_for_every_class():
    met = Counter()
    rounds = [*RULES.values(), ENDLESS, *(random_round(Random(seed)) for seed in range(40))]
    classes = [small_class(seed) for seed in range(1, 26)]
    for game in rounds:
        rules = read_rules(game)
        for rows, table in classes if rules.is_about_one_point else ():
            sizes, value = SizeBounds(rules, table.most_labels), value_by_rules(rows, game)
            sizes.extend(len(rows), never_stop)
            if len(rows) > 1:
                assert sizes.least[len(rows)] <= value <= sizes.most[len(rows)], (game, rows)
                met.update(
                    least=sizes.least[len(rows)] == value > 1, most=1 < value == sizes.most[len(rows)] < math.inf
                )
    assert min(met["least"], met["most"]) > 10


def test_counting_proves_nothing_false():
    proved = Counter()
    for seed in range(320):
        rows, table = small_class(seed // 2)
        game, value = game_and_value(seed, rows)
        for evidence in (COUNTING, strategy("learner", [], len(rows))):
            assert not accepts(table, game, "<=", min(value - 1, 10**9), evidence)
            proved[evidence["kind"]] += 0 < value < math.inf and accepts(table, game, "<=", value, evidence)
        assert not accepts(table, game, ">=", 1, COUNTING)
        assert not accepts(table, game, ">=", min(value + 1, 10**9), strategy("adversary", [], len(rows)))
    assert min(proved.values()) > 50


def test_the_relations_hold():
    others, tight = ["N", "D", "B", "L", "SG", "NT", "TD", "RTD", "STAR", "ELUDER"], set()
    for seed in range(150):
        rows, table = small_class(seed, 8)
        values = values_of(rows, others) | {name: value(rows) for name, value in GAMES.items()}
        for (target, value), (source, known) in product(values.items(), repeat=2):
            high = implied_upper(target, source, known, table.domain)
            assert implied_lower(target, source, known, table.domain) <= value and (high is None or value <= high)
            tight |= {(target, source)} if high == value > 0 else set()
    rows = "RTD SD, SD B, L BL, BL L, L EQ, EQ ELUDER, TD MQ, L MQ, MQ ELUDER"
    assert {tuple(row.split()) for row in rows.split(", ")} <= tight


def test_a_relation_is_cited_only_on_its_side_and_for_a_built_in_game():
    cited = Counter()
    for seed in range(60):
        rows, _ = small_class(seed, 5)
        for (source, known), target, (player, relation) in product(
            [(name, GAMES[name](rows)) for name in ("SD", "BL", "MQ")], GAMES, SIDES.items()
        ):
            proved = claim(source, relation, known, strategy(player, subclass_values(rows, source).items()))
            value, by = GAMES[target](rows), {"kind": "relation", "from": source}
            false = value + 1 if relation == ">=" else value - 1
            assert not verifies(certificate(rows, proved, claim(target, relation, false, by)))
            if seed < 12:
                assert not verifies(certificate(rows, proved, claim(RULES[target], relation, value, by)))
                is_cited = verifies(certificate(rows, proved, claim(target, relation, value, by)))
                cited[relation] += is_cited and source != target and value > 0
    assert min(cited[">="], cited["<="]) > 5


def test_an_upper_bound_is_no_ground_for_a_lower_one():
    rows, by = [[0], [1]], {"kind": "relation", "from": "L"}
    assert verifies(certificate(rows, claim("L", "<=", 5, COUNTING), claim("BL", "<=", 5, by)))
    assert not verifies(certificate(rows, claim("L", "<=", 5, COUNTING), claim("BL", ">=", 5, by)))


def test_a_reply_costs_at_most_one_and_a_state_lies_in_the_class():
    rows, dear = [[0], [1]], RULES["MQ"] | {"replies": [RULES["MQ"]["replies"][0] | {"cost": 2}]}
    assert value_by_rules(rows, dear) == 2 and not verifies(certificate(rows, claim(dear, "<=", 1, COUNTING)))
    for cell in (3, 7):
        assert verifies(certificate(rows, claim("MQ", "<=", 1, strategy("learner", [(cell, 2)])))) == (cell == 3)


def test_a_name_means_one_game():
    rows = [[0], [1], [2]]
    low = claim(RULES["BL"], ">=", 2, strategy("adversary", [(7, 2)], 2))
    high = claim(RULES["MQ"], "<=", 1, strategy("learner", [(7, 1)]))
    assert verifies(certificate(rows, low, high | {"dimension": "Y"}), "X>Y")
    for name in ("X", "x", "X_", "BL", "bl", "self_directed", "MQdim", "regret", "log", "L", "X(1)", "X@2", ""):
        assert not verifies(certificate(rows, low, high | {"dimension": name})), name
    shape = {
        "none": "X>=0, L<0",
        "scope": dict.fromkeys(["concepts", "points", "labels", "cyclic"]),
        "shapes": {"X": []},
    }
    shape["evidence"] = {"kind": "boxes", "encoding": 1, "boxes": []}
    assert verifies(certificate(rows, shape)) and not verifies(certificate(rows, low, shape))


def test_a_game_that_may_have_no_value_gets_no_upper_bound_from_a_claim():
    document = certificate([[0, 0], [1, 0]], claim(ENDLESS, ">=", 2, strategy("adversary", [(3, 2)])))
    assert verifies(document, "X>=2")
    assert not any(verifies(document, wanted) for wanted in ("X<=2", "X<concepts", "X<=1000000000", "X<=10^30"))


@pytest.mark.parametrize("game", [*GAMES, RULES["MQ"], ENDLESS])
def test_a_partial_class_has_no_games_and_a_lone_concept_is_worth_nothing(game):
    nothing = claim(game, "<=", 9, strategy("learner", []))
    assert not verifies(certificate([[0, None], [1, 0]], nothing, undefined=None))
    for rows in ([[]], [[0, 1]]):
        assert verifies(certificate(rows, nothing | {"bound": 0}))
        for states in ([], [(1, 1)], [(3, 1)]):
            assert not verifies(certificate(rows, claim(game, ">=", 1, strategy("adversary", states))))


def test_a_damaged_certificate_gets_a_verdict_and_says_nothing_false():
    rows, verdicts = ((0, 0), (0, 1), (1, 1), (2, 1)), Counter()
    for seed in range(1500):
        name = ["SD", "BL", "MQ"][seed % 3]
        player, relation = list(SIDES.items())[seed % 2]
        evidence = strategy(player, list(subclass_values(rows, name).items())[-5:], 2)
        whole = claim(RULES[name] if seed % 5 else name, relation, GAMES[name](rows), evidence)
        made = damaged(json.loads(json.dumps(whole)), Random(seed))
        verdicts[verified := verifies(certificate(rows, made))] += 1
        if verified:
            value = value_by_rules(rows, made["game"]) if "game" in made else GAMES[made["dimension"]](rows)
            assert value >= made["bound"] if made["relation"] == ">=" else value <= made["bound"]
    assert min(verdicts.values()) > 100
