"""`find` for games, for the values at a horizon and for a user's function, against measuring every small class."""

import json
from fractions import Fraction

import own_games
import pytest
from brute_force import littlestone
from brute_force_games import GAMES, at_horizon, distinct

import tlverify as tv

MEASURES = {
    **GAMES,
    **{f"MY{name}": value for name, value in GAMES.items()},
    "L": littlestone,
    "bandit(2)": lambda rows: at_horizon("bandit", rows, 2),
    "regret(2)": lambda rows: at_horizon("regret", rows, 2),
    "randomized(2)": lambda rows: at_horizon("randomized", rows, 2),
}


@pytest.mark.parametrize(("points", "labels"), [(3, 2), (2, 3)])
@pytest.mark.parametrize(
    ("small", "large"),
    [("SD", "L"), ("L", "MYBL"), ("MYMQ", "L"), ("L", "EQ"), ("MYEQ", "MQ"), ("MQ", "MYSD"), ("L", "bandit(2)"),
     ("randomized(2)", "regret(2)"), ("regret(2)", "randomized(2)")],
)  # fmt: skip
def test_the_smallest_separation(small, large, points, labels):
    classes = [distinct(C) for n in range(1, points + 1) for C in tv.classes(n, labels)]
    sizes = [(len(rows), len(rows[0])) for rows in classes if MEASURES[small](rows) < MEASURES[large](rows)]
    finding = tv.find(f"{small}<{large}", points=points, labels=labels, smallest=True, define=own_games.__file__)
    assert finding.reason is None and bool(finding) == bool(sizes)
    if sizes:
        assert (len(finding.concept_class), len(finding.concept_class.points)) == min(sizes)
    assert finding.certified != finding.enumerated and ("(" in large or finding.certified)
    if finding.certified:
        assert tv.check(json.loads(json.dumps(finding.certificate)))


def test_three_rounds_can_be_too_few_for_the_branching_dimension():
    finding = tv.find("mistakes(3)<B", points=4, labels=2, smallest=True)
    assert finding.certified and (len(finding.concept_class), len(finding.concept_class.points)) == (8, 4)
    assert tv.check(finding, claim="mistakes(3)=2, B=3")


@pytest.mark.parametrize(
    ("claim", "relation"), [("mistakes(3)>L", "mistakes(3) <= B <= L"), ("EQ<SD", "SD <= B <= L <= EQ")]
)
def test_a_relation_rules_a_claim_out(claim, relation):
    finding = tv.find(claim)
    assert finding.all_classes and finding.certified and finding.relations == [relation]


def test_a_proof_of_absence_holds_the_rules():
    finding = tv.find("MYBL>L", points=3, labels=2, define=own_games.bandit)
    assert finding.answer == "none" and tv.check(finding, define=own_games.bandit)
    forged = json.loads(json.dumps(finding.certificate))
    forged["claims"][0]["games"]["MYBL"]["replies"][0]["cost"] = 1
    assert not tv.check(forged)


def test_a_game_with_rotations_a_disambiguation_and_a_checkpoint(tmp_path):
    assert tv.find("MYEQ>L", points=4, labels=2, rotation=True, define=own_games.equivalence).certified
    partial = tv.ConceptClass([[1, "*", 0], [0, 1, "*"], ["*", 0, 1]], undefined="*")
    finding = tv.find("SD<=1", extends=partial, resume=tmp_path / "log")
    assert finding.certified and GAMES["SD"](distinct(finding.concept_class)) == 1
    with pytest.raises(tv.InputError, match="no claim or objective about SD"):
        tv.find("SD<L", cyclic=2, points=3)


def test_a_function_is_found_by_enumeration_and_never_certified():
    found = tv.find("HS>L+1", points=3, labels=2, define=own_games.hollow_star, smallest=True)
    assert found.answer == "found" and not found.certified and found.reason is None
    assert sorted(map(sum, found.concept_class)) in (
        [1, 1, 1],
        [0, 2, 2],
        [1, 1, 3],
        [2, 2, 2],
    )  # three that are 2 apart
    none = tv.find("DENSITY<=VC", refute=True, points=3, define=own_games.density)
    assert (none.answer, none.certified, none.enumerated, none.reason) == ("none", False, True, None)


def test_no_value_of_a_function_is_passed_over():
    """It may be negative, lie between two whole numbers, or depend on which label is 1."""
    ones = tv.measure("ONES")(lambda C: Fraction(sum(map(sum, C)), 2) - 3)
    for claim in ("ONES<0-2", "0-2<ONES<0-1", "ONES=0-2, concepts=1", "points+ONES<0, points=2"):
        assert tv.find(claim, points=2, labels=2, define=ones).answer == "found"
    assert tv.find("0<regret(1)<1", points=1, labels=2).certified


@pytest.mark.parametrize("claim", ["HS>2", "regret(2)>1"])
def test_enumeration_takes_no_symmetry(claim):
    with pytest.raises(tv.InputError, match="only by enumeration"):
        tv.find(claim, rotation=True, define=own_games.hollow_star)
