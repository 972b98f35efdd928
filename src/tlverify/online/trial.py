"""The record of one game."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .game import Guarantee, Number


class Round(NamedTuple):
    point: str
    prediction: Any
    label: Any
    mistake: bool
    chance: Number  # of a mistake, before the prediction was drawn
    best_mistakes: int  # the fewest that any concept has made so far


@dataclass
class Trial:
    """One game, filled in as it goes so that a time limit loses nothing."""

    rounds: list[Round] = field(default_factory=list)
    best_concept: str | None = None
    bound: Guarantee | None = None
    forced: Guarantee | None = None

    @property
    def mistakes(self) -> int:
        return sum(played.mistake for played in self.rounds)

    @property
    def expected_mistakes(self) -> Number:
        return sum(played.chance for played in self.rounds)

    @property
    def best_mistakes(self) -> int:
        return self.rounds[-1].best_mistakes if self.rounds else 0

    @property
    def expected_regret(self) -> Number:
        return self.expected_mistakes - self.best_mistakes
