"""What `mistakes` and `play` return, and the scoreboard that sums up the trials of a play."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from ..checker.core.base import value_text
from ..estimates.means import mean_interval
from ..model.concept_class import ConceptClass
from ..model.phrases import counted
from ..model.shown import Shown
from ..proving.answers import Bounded, Certified
from ..proving.ledger import Draft
from .game import Guarantee, Number, Trial

if TYPE_CHECKING:
    from .game import Round


@dataclass(eq=False, repr=False, kw_only=True)
class Mistakes(Bounded):
    """The optimal mistakes in a number of rounds. It compares like the deterministic value.

    Attributes:
        horizon: The number of rounds.
        deterministic: The value for deterministic learners, or None while it is open. `lower`, `upper` and `certified`
            are about this value.
        randomized: The expected mistakes of the best randomized learner as a fraction, or None while `randomized_lower`
            is below `randomized_upper`. `randomized_certified` says whether the checker has accepted both.
        regret: The minimax regret, if it was asked for. It has the same three companions.
        sequence, randomized_sequence, regret_sequence: A worst sequence of points for each of the values.
        bandit: Whether the learner hears only if each guess was right.
        fixed_sequence: Whether you gave the sequence.
        bounds: The paper's bounds, with the ranges of D and B that they rest on.

    Examples:
        >>> result = tv.mistakes(tv.families.thresholds(7), 3)
        >>> result == 2, result.certified, len(result.sequence)
        (True, True, 3)
    """

    horizon: int
    randomized_lower: Fraction
    randomized_upper: Fraction
    fixed_sequence: bool
    sequence: list[str]
    randomized_sequence: list[str]
    bounds: dict[str, Any]
    list_size: int = 1
    bandit: bool = False
    randomized_certified: bool = False
    regret_lower: Fraction | None = None
    regret_upper: Fraction | None = None
    regret_certified: bool = False
    regret_sequence: list[str] | None = None

    @property
    def _name(self) -> str:
        return f"mistakes in {counted(self.horizon, 'round')}{' with bandit feedback' * self.bandit}"

    @property
    def deterministic(self) -> int | None:
        return self.value

    @property
    def randomized(self) -> Fraction | None:
        return self.randomized_lower if self.randomized_lower == self.randomized_upper else None

    @property
    def regret(self) -> Fraction | None:
        return self.regret_lower if self.regret_lower == self.regret_upper else None

    @property
    def _keys(self) -> Iterable[str]:
        regret = ("regret", "regret_lower", "regret_upper", "regret_certified", "regret_sequence")
        return (
            "horizon", "deterministic", "randomized", "lower", "upper", "certified", "randomized_lower",
            "randomized_upper", "fixed_sequence", "sequence", "randomized_sequence", "bounds", "stopped",
            *["list_size"] * (self.list_size > 1), *["bandit"] * self.bandit, "randomized_certified",
            *regret * (self.regret_lower is not None), "class",
        )  # fmt: skip

    def _row(self) -> dict[str, Any]:
        return {key: self._as_json(key) for key in self._keys if key != "class"}


class MistakesTable(Certified, Sequence[Mistakes]):
    """A sequence of `Mistakes`, for several horizons in rising order, with one certificate for them all.

    Examples:
        >>> [row.deterministic for row in tv.mistakes(tv.families.thresholds(7), [1, 3, 7])]
        [1, 2, 3]
    """

    def __init__(self, concept_class: ConceptClass, rows: list[Mistakes], make: Callable[[], Draft]) -> None:
        self.concept_class, self._rows, self._certificate = concept_class, rows, make

    def __getitem__(self, position: Any) -> Any:
        return self._rows[position]

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return f"<MistakesTable of {len(self)} horizons, {self[0].horizon} to {self[-1].horizon}>"

    @property
    def certified(self) -> bool:
        return all(row.certified for row in self._rows)

    def to_dict(self) -> dict[str, Any]:
        return {"class": self.concept_class._summary(), "horizons": [row._row() for row in self._rows]}


class Mean(NamedTuple):
    """A mean over the trials, and its 95% confidence interval."""

    mean: float
    low: float
    high: float


@dataclass
class Play(Shown):
    """The first game round by round, and the means over all the games.

    Attributes:
        rounds: Each has `point`, `prediction`, `label`, `mistake`, `chance` and `best_mistakes`.
        mistakes, regret, expected_mistakes, expected_regret: The scores of the first game.
        best_concept, best_mistakes: The concept against which regret is measured, and its mistakes.
        worst_case: Against "worst" or "worst-agnostic", the exact largest expected score.
        bound, forced: The learner's proved upper bound and the adversary's proved lower bound, on expected values.
        trials: How many games were finished. If it is 0, the scores are those of the rounds that were played.
        means: With two games or more, (mean, low, high) for each score.
        stopped: Why the work is unfinished, or None.

    Examples:
        >>> played = tv.play(tv.families.thresholds(7), "halving", concept="c3", horizon=7)
        >>> [each.label for each in played.rounds], played.best_mistakes
        ([1, 1, 1, 0, 0, 0, 0], 0)
    """

    learner: str
    adversary: str
    horizon: int
    sigma: Fraction | None
    seed: int
    trials: int
    mistakes: int
    expected_mistakes: Number
    best_concept: str | None
    best_mistakes: int
    worst_case: Number | None
    means: dict[str, Mean]
    bound: Guarantee | None
    forced: Guarantee | None
    stopped: str | None
    rounds: list[Round] = field(repr=False)
    curves: dict[str, list[float]] = field(repr=False)
    concept_class: ConceptClass | None = field(repr=False)

    @property
    def regret(self) -> int:
        return self.mistakes - self.best_mistakes

    @property
    def expected_regret(self) -> Number:
        return self.expected_mistakes - self.best_mistakes

    def to_dict(self) -> dict[str, Any]:
        keys = ("learner", "adversary", "horizon", "sigma", "seed", "trials", "mistakes", "expected_mistakes", "regret",
                "expected_regret", "best_concept", "best_mistakes", "worst_case", "stopped")  # fmt: skip
        return {
            "class": self.concept_class and self.concept_class._summary(),
            **{key: _spelt(getattr(self, key)) for key in keys},
            "means": {name: mean._asdict() for name, mean in self.means.items()},
            "bound": self.bound and self.bound._asdict() | {"value": _spelt(self.bound.value)},
            "forced": self.forced and self.forced._asdict() | {"value": _spelt(self.forced.value)},
            "rounds": [played._asdict() | {"chance": _spelt(played.chance)} for played in self.rounds],
        }


def _spelt(value: Any) -> Any:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else value_text(value)
    return value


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
    """Where the points differ from trial to trial, so do the guarantees."""
    if len(set(guarantees)) <= 1:
        return next(iter(guarantees), None)
    total: Number = sum(guarantee.value for guarantee in guarantees)
    reasons = {guarantee.reason for guarantee in guarantees}
    reason = f"the mean of {reasons.pop()}" if len(reasons) == 1 else "the mean of each game's own bound"
    mean = total / len(guarantees) if isinstance(total, float) else Fraction(total, len(guarantees))
    return guarantees[0]._replace(value=mean, reason=reason)
