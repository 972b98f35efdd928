"""The arguments of one call of `play`, once they are read: all that the built-in players are made from."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..estimates.distributions import base_measure
from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget
from ..runtime.errors import InputError
from ..tables import Table
from .game import Game

MAX_HORIZON = 1_000_000


@dataclass
class Setting:
    concept_class: ConceptClass | None
    points: list[str]
    horizon: int
    sequence: tuple[str, ...] | None  # if the user fixed it
    budget: Budget
    sigma: Fraction | None = None  # given exactly when the game is smoothed
    concept: int | None = None
    noise: Fraction = Fraction(0)
    labels: list[Any] | None = None  # of a stream
    eps: Fraction | None = None
    caveat: str | None = None  # why a player is weaker than it should be

    @property
    def source(self) -> ConceptClass:
        if self.concept_class is None:
            raise InputError("the built-in learners need a table; give a class, or a learner of your own")
        return self.concept_class

    @property
    def table(self) -> Table:
        return self.source._table

    @cached_property
    def masses(self) -> list[float]:
        return list(map(float, base_measure(self.source)))

    def game(self, sequence: tuple[str, ...] | None) -> Game:
        return Game(self.concept_class, self.points, self.horizon, sequence, self.sigma)

    def named(self, sequence: list[int]) -> tuple[str, ...]:
        return tuple(self.points[x] for x in sequence)


def whole_number(value: Any, what: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {value!r}")
    return int(value)


def require_points(points: list[str], horizon: int) -> None:
    if horizon and not points:
        raise InputError("the class has no points, so no round can be played; give it one")


def require_length(rounds: int, horizon: int | None) -> None:
    if horizon is not None and horizon != rounds:
        raise InputError(f"the horizon is {horizon}, but {rounds} points are given; drop the horizon")
