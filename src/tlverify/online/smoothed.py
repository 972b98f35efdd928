"""Smoothed games: points drawn from smooth distributions, and the two adversaries that exist only there."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, permutations, product, repeat
from random import Random
from typing import Any

from ..estimates.distributions import base_measure, concentrated, smooth_distribution
from ..runtime.errors import InputError
from ..tables import label_key
from .adversaries import BuiltInAdversary, Target
from .experts import codes_of, distances_from
from .game import Game, Guarantee
from .setting import Setting

MAX_K = 1000


class PointSampler:
    def __init__(self, points: Sequence[str], masses: Sequence[Fraction]) -> None:
        self.support = [point for point, mass in zip(points, masses) if mass]
        self.totals = list(accumulate(float(mass) for mass in masses if mass))

    def draw(self, random: Random) -> str:
        return random.choices(self.support, cum_weights=self.totals)[0]


def samplers(setting: Setting, distribution: Any) -> list[PointSampler]:
    """One a round, from the user's distribution or list of them; by default the class's own measure."""
    if distribution is None:
        return [PointSampler(setting.points, base_measure(setting.source))] * setting.horizon
    if isinstance(distribution, Iterable) and not isinstance(distribution, str | Mapping):
        distribution = list(distribution)
    first = distribution[0] if isinstance(distribution, list) and distribution else None
    if isinstance(first, str) or not isinstance(first, Iterable):
        masses = smooth_distribution(setting.source, distribution, setting.sigma)
        return [PointSampler(setting.points, masses)] * setting.horizon
    if len(distribution) != setting.horizon:
        raise InputError(
            f"there are {len(distribution)} distributions for {setting.horizon} rounds; give one, or one for each round"
        )
    made = []
    for t, nu in enumerate(distribution, 1):
        try:
            made.append(PointSampler(setting.points, smooth_distribution(setting.source, nu, setting.sigma)))
        except InputError as error:
            raise InputError(f"round {t}: {error}") from None
    return made


class Concentrated(Target):
    """Draws as few points as sigma allows: those that part its concept from the concepts nearest to it."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._last: tuple[int, PointSampler] | None = None

    def points(self, game: Game) -> Sequence[str]:
        if self._last is None or self._last[0] != self.concept:
            masses = concentrated(self.setting.source, game.sigma, self._hardest_first(), self.setting.budget.tick)
            self._last = self.concept, PointSampler(game.points, masses)
        return [self._last[1].draw(self.random) for _ in range(game.horizon)]

    def _hardest_first(self) -> list[int]:
        distances, nearest = distances_from(self.setting, self.concept), []
        for column in self.setting.table.columns:
            codes = codes_of(column)
            nearest.append(distances[codes != codes[self.concept]].min(initial=math.inf))
        return sorted(range(len(nearest)), key=nearest.__getitem__)


class Hard(BuiltInAdversary):
    """Draws uniformly, and labels by the concept of smoothed(k) whose sequence is the first k draws, with random bits.

    It works out that concept's labels itself, so it needs no table.
    """

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.k = math.isqrt(len(setting.points))
        if setting.concept_class is not None:
            self._require_every_concept()
            smooth_distribution(setting.concept_class, [1] * len(setting.points), setting.sigma)
        if setting.horizon < self.k:
            raise InputError(f"the adversary hard needs at least k = {self.k} rounds; raise the horizon")

    def _require_every_concept(self) -> None:
        """Its bound needs each concept that it may pick to be in the class."""
        table, k = self.setting.table, self.k
        if k and k * k == len(table.columns) and table.size >= math.perm(k * k, k) << k:
            rows = {tuple(map(label_key, row)) for row in self.setting.source.rows}
            picks = product(permutations(range(k * k), k), map("".join, product("01", repeat=k)))
            if all(tuple(map(_labels(*pick).get, range(k * k), repeat("*"))) in rows for pick in picks):
                return
        raise InputError("the adversary hard plays only on the family smoothed; give that, or k in place of a class")

    def start(self, game: Game, random: Random) -> Sequence[str]:
        drawn = [random.randrange(self.k**2) for _ in range(game.horizon)]
        sequence = drawn[: self.k] if len(set(drawn[: self.k])) == self.k else range(self.k)
        labels = _labels(sequence, f"{random.getrandbits(self.k):0{self.k}b}")
        self.labels = {game.points[x]: label for x, label in labels.items()}
        return self.setting.named(drawn)

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        return self.labels.get(point, "*")

    def forces(self) -> Guarantee | None:
        distinct = math.prod(1 - i / self.k**2 for i in range(self.k))
        reason = f"k / 2 times the chance of k = {self.k} distinct draws"
        return Guarantee("regret", distinct * self.k / 2, reason, on_average=True)


def _labels(sequence: Sequence[int], bits: str) -> dict[int, str]:
    """The labels other than * that the concept with this sequence and these bits gives."""
    name = ",".join(map(str, sequence))
    return {x: f"{name}:{bits[:t]}" for t, x in enumerate(sequence, 1)}
