"""Pictures of the strategies in a game."""

import copy
import re

import own_games
import pytest

import tlverify as tv
from tlverify import families as F
from tlverify.figures.strategy_figure import MOST_ROWS


def texts(picture):
    return re.findall(r"<text[^>]*>(?:<title>.*?</title>)?([^<]*)", picture.svg)


def test_a_learner_s_strategy_ends_at_every_concept():
    result = tv.dimension(F.thresholds(7), "MQ")
    picture = tv.draw(result, player="learner")
    assert repr(picture) == "<Picture MQ <= 3>"
    assert sorted(text for text in texts(picture) if re.fullmatch(r"c\d", text)) == [f"c{i}" for i in range(8)]
    assert texts(picture).count("+1") == 14  # a binary search has so many edges


def test_an_adversary_s_strategy_answers_every_guess():
    picture = tv.draw(tv.dimension(F.constants(3, 1), own_games.bandit))
    assert repr(picture) == "<Picture MYBL >= 2>"
    assert {text for text in texts(picture) if "≠" in text} == {"x0 ≠ 0", "x0 ≠ 1", "x0 ≠ 2"}
    assert "tikzpicture" in picture.tikz and "learner: label 0" in picture.dot


def test_a_large_strategy_folds():
    result = tv.dimension(F.uniform(64, 12, 3, 1), "SD")
    folded, whole = (texts(tv.draw(result, fold=fold)) for fold in (True, False))
    assert folded.count("+1") < MOST_ROWS + 10 < whole.count("+1") and "…" in folded and "…" not in whole


@pytest.mark.parametrize(("player", "relation", "bound"), [("adversary", ">=", 4), ("learner", "<=", 2)])
@pytest.mark.parametrize("kind", [None, "counting", "relation"])
def test_a_false_bound_is_not_drawn(player, relation, bound, kind):
    certificate = copy.deepcopy(tv.dimension(F.hexagon(), "BL").certificate)
    (claim,) = (claim for claim in certificate["claims"] if claim["relation"] == relation)
    claim |= {"bound": bound} | ({"evidence": {"kind": kind}} if kind else {})
    with pytest.raises(tv.InputError, match="checker rejects it"):
        tv.draw(certificate, player=player)


def test_only_a_game_has_players():
    with pytest.raises(tv.InputError, match="only a game"):
        tv.draw(tv.dimension(F.hexagon(), "L"), player="learner")


def test_the_mistakes_at_one_of_several_horizons():
    table = tv.mistakes(F.thresholds(7), [1, 3, 7])
    assert [tv.draw(table, f"mistakes({horizon})").size for horizon in (1, 3, 7)] == [1, 2, 3]


@pytest.mark.parametrize("concept_class", [F.hexagon(), F.thresholds(7), tv.ConceptClass([[0]])], ids=repr)
def test_the_report_shows_the_rules_and_each_proof(concept_class):
    names = ["SD", "BL", "MQ", "EQ", own_games.bandit, "mistakes(2)", "bandit(4)", "randomized(3)", "regret(3)", "L"]
    page = tv.report(concept_class, names=names).html
    assert "Every value is certified" in page and page.count("<h4>") == 2 * len(names)
    assert "MYBL is the cost that the adversary can force" in page and "evidence of the kind" not in page
