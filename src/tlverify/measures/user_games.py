"""A user's own game: the object that its function describes a round with, and the rules that result."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ..checker.core.rules import ADVERSARY, LEARNER, ChosenLabel, RoundSketch, Rules, read_rules, rules_in_words
from ..checker.measures.games import DefinedGame
from ..runtime.errors import InputError, as_input_error, brief
from ..runtime.journal import fingerprint
from ..runtime.user_code import UserFunction
from .user_definitions import Defined


class _OfRound:
    """Something that a player chooses. It has no value yet, so a test of it would always go the same way."""

    def __init__(self, owner: RoundOfGame, number: Any) -> None:
        self._owner, self._number = owner, number

    def __bool__(self) -> bool:
        raise InputError("a choice has no value while the round is described; give each case a g.reply of its own")

    def __eq__(self, other: object) -> bool:
        return self is other or bool(self)

    __hash__ = object.__hash__


class RoundPoint(_OfRound):
    def __repr__(self) -> str:
        return "<a point>"


class RoundLabel(_OfRound):
    def __repr__(self) -> str:
        return "<a label>"


class RoundConcept(_OfRound):
    def __repr__(self) -> str:
        return "<a concept>"

    def at(self, point: RoundPoint) -> RoundLabel:
        """The label that this concept gives the point."""
        return RoundLabel(self._owner, ChosenLabel(self._number, self._owner._point(point, "at")))


class RoundOfGame:
    """The `g` of a game. The choices are made in the order of the calls, and each player sees the earlier ones."""

    def __init__(self) -> None:
        self._sketch = RoundSketch()

    def point(self, by: str) -> RoundPoint:
        """A point. One that the learner chooses must have two labels among the concepts that are left."""
        return RoundPoint(self, self._sketch.point(self._chooser(by)))

    def label(self, point: RoundPoint, by: str | None = None, *, value: Any = None) -> RoundLabel:
        """A label that some concept of the class gives the point."""
        if value is not None:
            raise InputError('a game names no label outright; drop value=, and let a player choose with by="learner"')
        return RoundLabel(self, self._sketch.label(self._point(point, "g.label"), self._chooser(by)))

    def concept(self, by: str) -> RoundConcept:
        """A concept of the class, which need not be among those that are left."""
        return RoundConcept(self, self._sketch.concept(self._chooser(by)))

    def reply(
        self,
        gives: RoundLabel | Iterable[RoundLabel] = (),
        avoids: RoundLabel | Iterable[RoundLabel] = (),
        *,
        cost: int,
    ) -> None:
        """The adversary may keep the concepts that give all the first labels and none of the second, at this cost."""
        if type(cost) is not int or cost not in (0, 1):
            raise InputError(f"a reply costs 0 or 1, not {brief(cost)}")
        given, avoided = self._labels(gives, "gives"), self._labels(avoids, "avoids")
        if not given and not avoided:
            raise InputError("a reply that demands nothing removes no concept; name a label in gives or avoids")
        if set(given) & set(avoided):
            raise InputError("no concept both gives and avoids one label, so this reply can never be made")
        self._sketch.reply(given, avoided, cost=cost)

    def _chooser(self, by: Any) -> str:
        if not isinstance(by, str) or by not in (LEARNER, ADVERSARY):
            raise InputError(f'a choice needs by="{LEARNER}" or by="{ADVERSARY}", not {brief(by)}')
        if self._sketch.written["replies"]:
            raise InputError("a round makes all its choices before the reply; move this above the first g.reply")
        return by

    def _point(self, point: Any, taker: str) -> int:
        if not isinstance(point, RoundPoint) or point._owner is not self:
            raise InputError(f"{taker} needs a point from this game's g.point, not {brief(point)}")
        return int(point._number)

    def _labels(self, value: Any, taker: str) -> list[ChosenLabel]:
        labels = [value] if isinstance(value, str) or not hasattr(value, "__iter__") else list(value)
        for label in labels:
            if not isinstance(label, RoundLabel) or label._owner is not self:
                raise InputError(
                    f"{taker} takes labels from this game's g.label(x, by=...) or h.at(x), not {brief(label)}"
                )
        return [label._number for label in labels]


DescribeRound = Callable[[RoundOfGame], object]


class UserGame(DefinedGame):
    def __init__(self, name: str, rules: Rules, place: str) -> None:
        super().__init__(name, rules)
        self.place = place


class DefinedByRules(Defined):
    """The function is called once, at once. From then on the game is data."""

    def __init__(self, name: str, describe: DescribeRound) -> None:
        super().__init__(name, describe)
        function, g = UserFunction(describe), RoundOfGame()
        function.guarding(lambda: describe(g))
        if not g._sketch.written["replies"]:
            raise InputError(f"{function.place}: the round has no reply; end it with g.reply(gives=..., cost=...)")
        with as_input_error(function.place):
            self._rules = read_rules(g._sketch.written)
        if not any(reply.cost for reply in self._rules.replies):
            raise InputError(f"{function.place}: no reply costs anything, so the value is always 0; give one cost=1")
        self._measure = UserGame(name, self._rules, function.place)

    def describe(self, size: int = 1) -> str:
        return "\n".join(rules_in_words(self.name, self._rules))

    def _identity(self) -> str:
        return fingerprint(self._rules)
