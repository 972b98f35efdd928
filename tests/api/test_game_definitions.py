"""What `tv.game` says of a function that describes no round, and what a certificate holds of one that does."""

import subprocess
import sys

import own_games
import pytest

import tlverify as tv
from tlverify import families as F

START = 'import tlverify as tv\n\n@tv.game("X")\ndef play(g):\n    x = g.point(by="adversary")\n'
GUESS = '    y = g.label(x, by="learner")\n'


@pytest.mark.parametrize(
    ("body", "line", "problem"),
    [
        ("    y = g.label(x)\n", 6, 'needs by="learner" or by="adversary"'),
        ('    y = g.label(x, by="nature")\n', 6, "not 'nature'"),
        ("    y = g.label(x, value=1)\n", 6, "names no label outright"),
        ('    y = g.label(0, by="learner")\n', 6, "needs a point"),
        ("    g.reply(gives=[x], cost=1)\n", 6, "gives takes labels"),
        ("    g.reply(cost=1)\n", 6, "demands nothing"),
        ('    h = g.concept(by="learner")\n    g.reply(avoids=[h], cost=1)\n', 7, r"h.at\(x\)"),
        (GUESS + "    g.reply(avoids=[y], cost=2)\n", 7, "costs 0 or 1"),
        (GUESS + "    g.reply(avoids=[y])\n", 7, "cost"),
        (GUESS + "    g.reply(gives=[y], avoids=[y], cost=1)\n", 7, "can never be made"),
        (GUESS + '    g.reply(avoids=[y], cost=1)\n    g.point(by="learner")\n', 8, "before the reply"),
        (
            GUESS + '    z = g.label(x, by="adversary")\n    g.reply(gives=[z], cost=int(y != z))\n',
            8,
            "has no value while",
        ),
        (GUESS + "    g.reply(avoids=[y], cost=1 / 0)\n", 7, "ZeroDivisionError"),
        (GUESS, 3, "no reply"),
        (GUESS + "    g.reply(avoids=[y], cost=0)\n", 3, "no reply costs anything"),
        (GUESS * 16 + "    g.reply(avoids=[y], cost=1)\n", 3, "1 to 16 choices"),
        ('    g.reply(gives=g.label(x, by="adversary"), cost=1)\n', 3, "X has no value on this class"),
    ],
)
def test_a_mistake_is_reported_at_its_line(body, line, problem, tmp_path):
    (tmp_path / "mine.py").write_text(START + body)
    with pytest.raises(tv.InputError, match=rf"mine.py, line {line}: .*{problem}"):
        tv.dimension(F.hexagon(), "X", define=tmp_path / "mine.py")


def test_a_label_of_another_game_is_refused():
    kept = []

    def describe(g):
        kept.append(g.label(g.point(by="learner"), by="adversary"))
        g.reply(gives=kept[0], cost=1)

    tv.game("FIRST")(describe)
    with pytest.raises(tv.InputError, match="this game's"):
        tv.game("SECOND")(describe)


@pytest.mark.parametrize("maker", [tv.game, tv.measure])
def test_the_name_must_be_free(maker):
    for name in ("SD", "self_directed", "regret", "L"):
        with pytest.raises(tv.InputError, match="is built in"):
            maker(name)
    with pytest.raises(tv.InputError, match="needs the name"):
        maker(lambda g: None)


def test_the_checker_prints_the_rules_and_holds_them_against_a_definition():
    result = tv.dimension(F.hexagon(), own_games.equivalence)
    printed = tv.check(result).to_dict()["definitions"]
    assert printed == own_games.equivalence.describe().split("\n")
    assert "    cost 1: c(x2) = y3, c(x2) != h1(x2)" in printed
    assert "the rules of MYEQ are yours" in tv.check(result, define=own_games.equivalence).to_dict()["definitions"][0]
    others = [
        tv.game("MYEQ")(lambda g: g.reply(gives=g.label(g.point(by="learner"), by="adversary"), cost=1)),
        tv.define("MYEQ")(lambda w, d: w.concept(gives=w.label(w.point()))),
        tv.measure("MYEQ")(len),
    ]
    for other in others:
        assert "is not defined as yours is" in tv.check(result, define=other).reason
    assert "not among your definitions" in tv.check(result, define=own_games.bandit).reason


def test_the_exported_checker_replays_a_game(tmp_path):
    results = tv.dimensions(F.hexagon(), [own_games.equivalence, "BL", "regret(3)"])
    results.save(tmp_path / "proof.json")
    tv.export_checker(tmp_path / "checker.pyz", results)
    for claim, code in (("MYEQ<BL, regret(3)>5/4", 0), ("regret(3)>23/18", 1)):
        command = [sys.executable, "-I", tmp_path / "checker.pyz", tmp_path / "proof.json", "--claim", claim]
        assert subprocess.run(command, capture_output=True, check=False).returncode == code
