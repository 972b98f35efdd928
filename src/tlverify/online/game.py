"""What a game is made of: the two players, what they are told, its setting, and the record of its rounds."""

from __future__ import annotations

import numbers
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..estimates.distributions import base_measure
from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget
from ..runtime.errors import InputError, Rejected, as_input_error, brief
from ..tables import Table, label_key
from ..tables.labels import plain_label

Number = int | Fraction | float
TOLERANCE = 1e-9


@dataclass(frozen=True)
class Game:
    """What a player knows before the first round.

    Attributes:
        concept_class: The class. It is None only when the hard adversary plays without a table.
        points: The names of its points.
        horizon: The number of rounds.
        sequence: The points of all the rounds. It is None for a learner in a smoothed game, and for an adversary that
            is free to choose them.
        sigma: The smoothness, in a smoothed game.

    Examples:
        >>> thresholds = tv.families.thresholds(3)
        >>> tv.Game(thresholds, thresholds.points, 1, ("x0",)).label("c1", "x0")
        1
    """

    concept_class: ConceptClass | None
    points: Sequence[str] = field(repr=False)
    horizon: int
    sequence: tuple[str, ...] | None
    sigma: Fraction | None = None

    def label(self, concept: int | str, point: str) -> Any:
        """The label that a concept, given by its position or its name, gives a point."""
        if self.concept_class is None:
            raise InputError("this game has no table of concepts; give a class if the learner needs one")
        table = self.concept_class._table
        with as_input_error():
            column = table.columns[table.point(point)]
            return column.labels[column.code(table.concept(concept) if isinstance(concept, str) else concept)]


@runtime_checkable
class Learner(Protocol):
    """What `play` needs of a learner: any object with these three methods will do.

    Examples:
        >>> class AlwaysZero:
        ...     def start(self, game): pass
        ...     def predict(self, point): return 0
        ...     def update(self, point, label): pass
        >>> tv.play(tv.families.thresholds(3), AlwaysZero(), "worst").worst_case
        3
    """

    def start(self, game: Game) -> None:
        """Forgets any earlier game."""

    def predict(self, point: str) -> Any:
        """A label; or, to randomize, a mapping from labels to probabilities."""

    def update(self, point: str, label: Any) -> None:
        """Learns the true label."""


@runtime_checkable
class Adversary(Protocol):
    """What `play` needs of an adversary: any object with these two methods will do.

    Examples:
        >>> class AlwaysOne:
        ...     def start(self, game, random): return ["x2", "x1", "x0"]
        ...     def label(self, point, prediction): return 1
        >>> tv.play(tv.families.thresholds(3), "halving", AlwaysOne()).mistakes
        1
    """

    def start(self, game: Game, random: Random) -> Sequence[str] | None:
        """The points of all the rounds, or None to leave them to the game. `random` is seeded for this trial."""

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        """The true label, having seen the probability of each prediction but not the draw."""


class Guarantee(NamedTuple):
    """A proved bound on the expected `quantity`, "mistakes" or "regret".

    With `on_average` it holds only for the mean over the adversary's own coins, not for each game.
    """

    quantity: str
    value: Number
    reason: str
    on_average: bool = False


class Prediction(Mapping[Any, Number]):
    """From labels to probabilities. Unlike a dict it takes lists as labels, and tells True from 1."""

    def __init__(self, chances: Iterable[tuple[Any, Number]]) -> None:
        self.by_key: dict[Hashable, tuple[Any, Number]] = {}
        for label, chance in chances:
            if chance:
                key = label_key(label)
                self.by_key[key] = label, (self.by_key[key][1] + chance if key in self.by_key else chance)

    @staticmethod
    def of(answer: Any) -> Prediction:
        """Reads what a learner returned, or raises Rejected."""
        if isinstance(answer, Prediction):
            return answer
        if answer is None:
            raise Rejected("predict returned nothing; return a label, or a mapping from labels to probabilities")
        if not isinstance(answer, Mapping):
            return Prediction([(plain_label(answer), 1)])
        chances = [(plain_label(label), _probability(chance)) for label, chance in answer.items()]
        total: Any = sum(chance for _, chance in chances)
        if abs(total - 1) > (TOLERANCE if isinstance(total, float) else 0):
            raise Rejected(f"the probabilities sum to {total}; scale them to sum to 1")
        return Prediction(chances)

    def __getitem__(self, label: Any) -> Number:
        try:
            return self.by_key[label_key(plain_label(label))][1]
        except Rejected:
            raise KeyError(label) from None

    def __iter__(self) -> Iterator[Any]:
        return (label for label, _ in self.by_key.values())

    def __len__(self) -> int:
        return len(self.by_key)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{label!r}: {chance}" for label, chance in self.by_key.values()) + "}"

    def draw(self, random: Random) -> Any:
        labels, chances = zip(*self.by_key.values())
        return labels[0] if len(labels) == 1 else random.choices(labels, list(map(float, chances)))[0]


def _probability(value: Any) -> Number:
    if not isinstance(value, numbers.Real) or not 0 <= float(value) <= 1 + TOLERANCE:
        raise Rejected(f"{brief(value)} is not a probability; use a number from 0 to 1")
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return float(value)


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
