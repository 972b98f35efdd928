"""The rules of a game: one round, as data. A definition sketches it, a certificate holds it, and `check` prints it.

A game is played on a version space V, at first the whole class, until one concept is left. In a round the two players
make a fixed list of choices. The adversary then picks a reply, which has a cost and narrows V.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .base import array, brief, fields, integer, require

LEARNER, ADVERSARY = "learner", "adversary"
MAX_CHOICES, MAX_REPLIES = 16, 64


class GameChoice(NamedTuple):
    """Choices are numbered from 0, in the order in which they are made."""

    kind: str  # "point", "label" or "concept"
    by: str
    point: int | None = None  # for a label, the earlier choice of its point


class ChosenLabel(NamedTuple):
    """A label that a reply speaks of: one that was chosen, or the one that a chosen concept gives a chosen point."""

    choice: int  # of that label or concept
    point: int  # the choice of its point


class GameReply(NamedTuple):
    """It keeps the concepts that give the first labels, and give the points of the others some other label."""

    gives: tuple[ChosenLabel, ...]
    avoids: tuple[ChosenLabel, ...]
    cost: int


class Rules(NamedTuple):
    choices: tuple[GameChoice, ...]
    replies: tuple[GameReply, ...]

    @property
    def always_has_value(self) -> bool:
        """True only if the learner can make each costly reply remove a concept, by following one of V (Lemma 1)."""

        def removes_a_concept(reply: GameReply) -> bool:
            excludes_the_followed = any(self.choices[label.choice].by == LEARNER for label in reply.avoids)
            return excludes_the_followed or any(self.choices[label.point].by == LEARNER for label in reply.gives)

        return all(removes_a_concept(reply) for reply in self.replies if reply.cost)

    @property
    def ignores_constant_points(self) -> bool:
        """True only if a point that has one label in the class is of no use to either player (Lemma 1)."""
        return self.always_has_value and sum(choice.kind == "point" for choice in self.choices) == 1

    @property
    def is_about_one_point(self) -> bool:
        """Whether a round chooses one point, and then only labels of it."""
        return self.choices[0].kind == "point" and all(choice.kind == "label" for choice in self.choices[1:])


class RoundSketch:
    """Collects a round as a certificate holds it. Points and concepts are the numbers of their choices."""

    def __init__(self) -> None:
        self.written: dict[str, list[dict[str, Any]]] = {"choices": [], "replies": []}

    def _choose(self, **choice: Any) -> int:
        self.written["choices"].append(choice)
        return len(self.written["choices"]) - 1

    def point(self, by: str) -> int:
        return self._choose(kind="point", by=by)

    def concept(self, by: str) -> int:
        return self._choose(kind="concept", by=by)

    def label(self, point: int, by: str) -> ChosenLabel:
        return ChosenLabel(self._choose(kind="label", by=by, point=point), point)

    def reply(self, gives: Iterable[ChosenLabel] = (), avoids: Iterable[ChosenLabel] = (), *, cost: int) -> None:
        self.written["replies"].append(_written_reply(GameReply(tuple(gives), tuple(avoids), cost)))


def _written_reply(reply: GameReply) -> dict[str, Any]:
    return {"gives": list(map(list, reply.gives)), "avoids": list(map(list, reply.avoids)), "cost": reply.cost}


def write_rules(rules: Rules) -> dict[str, Any]:
    choices = [{key: value for key, value in choice._asdict().items() if value is not None} for choice in rules.choices]
    return {"choices": choices, "replies": list(map(_written_reply, rules.replies))}


def read_rules(data: Any) -> Rules:
    fields(data, "a game", Rules._fields)
    require(0 < len(array(data["choices"], "choices")) <= MAX_CHOICES, f"a round needs 1 to {MAX_CHOICES} choices")
    require(0 < len(array(data["replies"], "replies")) <= MAX_REPLIES, f"a round needs 1 to {MAX_REPLIES} replies")
    choices: list[GameChoice] = []
    for entry in data["choices"]:
        choices.append(_read_choice(entry, choices))
    return Rules(tuple(choices), tuple(_read_reply(entry, choices) for entry in data["replies"]))


def _read_choice(data: Any, earlier: list[GameChoice]) -> GameChoice:
    kind, by = fields(data, "a choice", ["kind", "by"], ["point"])["kind"], data["by"]
    require(kind in ("point", "label", "concept"), f"a choice is a point, a label or a concept, not {brief(kind)}")
    require(by in (LEARNER, ADVERSARY), f"a choice is made by the {LEARNER!r} or the {ADVERSARY!r}, not {brief(by)}")
    require(("point" in data) == (kind == "label"), "a label names its point, and no other choice does")
    return GameChoice(kind, by, _read_point(data["point"], earlier) if kind == "label" else None)


def _read_point(value: Any, choices: list[GameChoice]) -> int:
    point = integer(value, "the choice of a label's point", 0, len(choices) - 1)
    require(choices[point].kind == "point", f"choice {point} is not a point")
    return point


def _read_reply(data: Any, choices: list[GameChoice]) -> GameReply:
    def read_label(entry: Any) -> ChosenLabel:
        number, point = array(entry, "a reply's label", 2)
        source = choices[integer(number, "the choice of a label", 0, len(choices) - 1)]
        point = _read_point(point, choices)
        require(source.kind == "concept" or source.point == point, f"choice {number} gives choice {point} no label")
        return ChosenLabel(number, point)

    fields(data, "a reply", GameReply._fields)
    gives, avoids = (tuple(map(read_label, array(data[key], key))) for key in ("gives", "avoids"))
    return GameReply(gives, avoids, integer(data["cost"], "a reply's cost", 0, 1))


def rules_in_words(name: str, rules: Rules) -> Iterator[str]:
    """Choices are numbered from 1 here, as in a paper."""

    def demand(label: ChosenLabel, sign: str) -> str:
        x, number = f"x{label.point + 1}", label.choice + 1
        return f"c({x}) {sign} " + (
            f"h{number}({x})" if rules.choices[label.choice].kind == "concept" else f"y{number}"
        )

    yield f"{name} is the cost that the adversary can force in this game, played on a set V of concepts."
    yield "  V starts as the class. While it holds two concepts or more,"
    for number, (kind, by, point) in enumerate(rules.choices, 1):
        chosen = {
            "point": f"a point x{number}" + " that has two labels in V" * (by == LEARNER),
            "label": f"a label y{number} that the class gives x{(point or 0) + 1}",
            "concept": f"a concept h{number} of the class",
        }
        yield f"    the {by} chooses {chosen[kind]},"
    yield "  and the adversary picks a line below that some concept c of V meets. V keeps only those concepts."
    for gives, avoids, cost in rules.replies:
        demands = [*(demand(label, "=") for label in gives), *(demand(label, "!=") for label in avoids)]
        yield f"    cost {cost}: {', '.join(demands) or 'no demand'}"
    yield "  The game also ends if no line is met, or on a free line that keeps all of V."
    yield "  A costly line that keeps all of V counts as infinity."
