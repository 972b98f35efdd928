"""The learners that take any labels: exponential weights over experts."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..proving.requests import measure_at_radius
from ..runtime.budget import Budget
from ..tables import Column, label_key
from .game import Game, Guarantee, Prediction, Setting
from .learners import BuiltInLearner
from .version_spaces import Shattered

COVER_SECONDS = 10.0


def _rate(experts: int, horizon: int) -> float:
    return math.sqrt(8 * math.log(experts) / max(horizon, 1))


def _regret(experts: int, horizon: int) -> float:
    """The expected regret against the best expert, at that rate."""
    return math.sqrt(horizon * math.log(experts) / 2)


def subsets_up_to(size: int, items: int) -> int:
    return sum(math.comb(items, i) for i in range(min(size, items) + 1))


def codes_of(column: Column) -> Any:
    """Each concept's label code, as an array that shares the column's memory."""
    import numpy

    return numpy.asarray(memoryview(column.codes))  # type: ignore[arg-type]


class Agnostic(BuiltInLearner):
    """One expert for each set of at most M rounds: the conservative shattering learner, heeding those rounds alone.

    Experts that have kept the same concepts after heeding as many rounds share an entry of `weights`, a logarithm.
    """

    def prepare(self, sequence: list[int]) -> None:
        self.horizon, self.shattered = len(sequence), Shattered(self.table, sequence, self.tick)
        self.allowance = self.shattered.count(self.table.everyone, 0).bit_length() - 1
        self.experts = subsets_up_to(self.allowance, self.horizon)
        self.rate = _rate(self.experts, self.horizon)

    def restart(self) -> None:
        self.weights: dict[int, dict[int, float]] = {self.table.everyone: {0: 0.0}}

    def predict(self, point: str) -> Any:
        ahead = self.horizon - self.round
        completions = [math.log(subsets_up_to(self.allowance - used, ahead)) for used in range(self.allowance + 1)]
        self.choices: dict[int, int] = {}
        votes: dict[int, list[float]] = {}
        for kept, weights in self.weights.items():
            self.tick()
            self.choices[kept] = code = self.shattered.choice(kept, self.round)
            votes.setdefault(code, []).extend(weight + completions[used] for used, weight in weights.items())
        top = max(map(max, votes.values()))
        masses = {code: sum(math.exp(vote - top) for vote in cast) for code, cast in sorted(votes.items())}
        total, labels = sum(masses.values()), self.column(point).labels
        return Prediction((labels[code], mass / total) for code, mass in masses.items())

    def update(self, point: str, label: Any) -> None:
        code = self.column(point).code_of.get(label_key(label))
        agreeing = self.table.agreeing(self.table.point(point), label)
        updated: dict[int, dict[int, float]] = {}
        for kept, weights in self.weights.items():
            self.tick()
            loss = self.rate * (self.choices[kept] != code)
            for cell, heeded in ((kept, 0), (kept & agreeing, 1)):
                for used, weight in weights.items():
                    if cell and used + heeded <= self.allowance:
                        _add(updated.setdefault(cell, {}), used + heeded, weight - loss)
        self.weights = updated
        self.round += 1

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        reason = f"M + sqrt(T ln E / 2) with M = {self.allowance} and E = {self.experts:,}"
        return Guarantee("regret", self.allowance + _regret(self.experts, self.horizon), reason)


def _add(logarithms: dict[int, float], key: int, value: float) -> None:
    if (old := logarithms.get(key)) is not None:
        value = max(old, value) + math.log1p(math.exp(-abs(old - value)))
    logarithms[key] = value


class Cover(BuiltInLearner):
    """The experts are the members of an eps-cover under the class's own measure."""

    transductive = False

    def __init__(self, setting: Setting) -> None:
        import numpy

        super().__init__(setting)
        default = (setting.sigma or Fraction(1)) / (math.isqrt(max(setting.horizon - 1, 0)) + 1)
        self.eps = default if setting.eps is None else setting.eps
        seconds = max(min(COVER_SECONDS, setting.budget.remaining / 2), 0.001)
        found = measure_at_radius(setting.source, "cover", self.eps, Budget(seconds), certify=False)
        self.smallest = found.value is not None
        self.members = numpy.array(sorted(map(self.table.concept, found.concepts)))
        self.rate = _rate(len(self.members), setting.horizon)
        self.nearest = self._nearest_members(setting)
        self._votes: dict[str, tuple[Any, Any]] = {}

    def _nearest_members(self, setting: Setting) -> Any:
        import numpy

        nearest, least = numpy.zeros(self.table.size, int), numpy.full(self.table.size, numpy.inf)
        for member in self.members:
            distances = distances_from(setting, int(member))
            nearest[distances < least] = member
            least = numpy.minimum(least, distances)
        return nearest

    def start(self, game: Game) -> None:
        import numpy

        super().start(game)
        self.losses = numpy.zeros(len(self.members))

    def predict(self, point: str) -> Any:
        import numpy

        column = self.column(point)
        if point not in self._votes:
            self._votes[point] = numpy.unique(codes_of(column)[self.members], return_inverse=True)
        codes, voters = self._votes[point]
        masses = numpy.bincount(voters, numpy.exp(self.rate * (self.losses.min() - self.losses)))
        return Prediction(zip(map(column.labels.__getitem__, codes.tolist()), (masses / masses.sum()).tolist()))

    def update(self, point: str, label: Any) -> None:
        column = self.column(point)
        code = column.code_of.get(label_key(label))
        self.losses += 1 if code is None else codes_of(column)[self.members] != code

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        import numpy

        apart = numpy.zeros(self.table.size, int)
        for point, times in Counter(sequence).items():
            self.tick()
            codes = codes_of(self.column(point))
            apart += times * (codes != codes[self.nearest])
        size = f"N = {len(self.members):,} at eps = {self.eps}{'' if self.smallest else ', maybe not the least'}"
        reason = f"sqrt(T ln N / 2) + the most rounds that part a concept from its nearest member; {size}"
        return Guarantee("regret", _regret(len(self.members), len(sequence)) + int(apart.max()), reason)


def distances_from(setting: Setting, concept: int) -> Any:
    """Each concept's distance from this one, in floating point: it guides choices on which no proof depends."""
    import numpy

    distances = numpy.zeros(setting.table.size)
    for column, mass in zip(setting.table.columns, setting.masses):
        setting.budget.tick()
        codes = codes_of(column)
        distances += mass * (codes != codes[concept])
    return distances
