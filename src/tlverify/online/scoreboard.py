"""Sums up the finished trials, keeping the rounds of the first alone."""

from __future__ import annotations

from fractions import Fraction
from itertools import accumulate

from ..estimates.means import mean_interval
from .game import Guarantee, Number
from .outcomes import Mean
from .trial import Trial


class Scoreboard:
    def __init__(self) -> None:
        self.first: Trial | None = None
        self._scores: list[tuple[int, int, float, float]] = []
        self._bounds: list[Guarantee] = []
        self._forced: list[Guarantee] = []
        self._sums: dict[str, list[int]] = {}

    @property
    def trials(self) -> int:
        return len(self._scores)

    def add(self, trial: Trial) -> None:
        mistakes, expected, best = trial.mistakes, float(trial.expected_mistakes), trial.best_mistakes
        so_far = {
            "learner": list(accumulate(int(played.mistake) for played in trial.rounds)),
            "best concept": [played.best_mistakes for played in trial.rounds],
        }
        self._sums = {name: list(map(sum, zip(sums, so_far[name]))) for name, sums in self._sums.items()} or so_far
        self._bounds += filter(None, [trial.bound])
        self._forced += filter(None, [trial.forced])
        self._scores.append((mistakes, mistakes - best, expected, expected - best))
        self.first = self.first or trial

    def means(self) -> dict[str, Mean]:
        names = ("mistakes", "regret", "expected_mistakes", "expected_regret") if self.trials > 1 else ()
        return {name: Mean(*mean_interval(values)) for name, values in zip(names, zip(*self._scores))}

    def curves(self) -> dict[str, list[float]]:
        return {name: [total / self.trials for total in sums] for name, sums in self._sums.items() if self.trials}

    @property
    def bound(self) -> Guarantee | None:
        return _mean_of(self._bounds)

    @property
    def forced(self) -> Guarantee | None:
        return _mean_of(self._forced)


def _mean_of(guarantees: list[Guarantee]) -> Guarantee | None:
    """Each trial has its own where the points differ from trial to trial."""
    if len(set(guarantees)) <= 1:
        return next(iter(guarantees), None)
    total: Number = sum(guarantee.value for guarantee in guarantees)
    reasons = {guarantee.reason for guarantee in guarantees}
    reason = f"the mean of {reasons.pop()}" if len(reasons) == 1 else "the mean of each game's own bound"
    mean = total / len(guarantees) if isinstance(total, float) else Fraction(total, len(guarantees))
    return guarantees[0]._replace(value=mean, reason=reason)
