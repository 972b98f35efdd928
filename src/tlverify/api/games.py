"""Online learning: the value of the transductive game, and plays of it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..checker.measures.transductive import MAX_HORIZON
from ..model.arguments import sequence_of
from ..model.concept_class import ClassLike, ConceptClass
from ..model.sources import as_class
from ..online.game import Adversary, Learner, require_length, require_points, whole_number
from ..online.match import ADVERSARIES, LEARNERS, Match, require_fitting, seated, setting_of
from ..online.results import Mistakes, MistakesTable, Play
from ..online.values import GameValues, OtherGameValues, SequenceValue
from ..online.work import Wanted
from ..proving.ledger import joined
from ..runtime.budget import Progress, budget_for
from ..runtime.errors import InputError, Interrupted, OutOfTime, Stopped

if TYPE_CHECKING:
    from concurrent.futures import Executor


MAX_TABLE_ROWS = 1000
MAX_LIST_SIZE = 10**9 - 1


def mistakes(
    concept_class: ClassLike,
    horizon: int | Iterable[int] | None = None,
    *,
    sequence: str | Iterable[Any] | None = None,
    list_size: int = 1,
    randomized: bool = True,
    agnostic: bool = False,
    bandit: bool = False,
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Any:
    """Computes the fewest mistakes, or the least regret, that a learner can promise in the transductive game.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.
        horizon: The number of rounds, or several such numbers. The default is the number of points.
        sequence: Plays on exactly these points, and not on the worst ones.
        list_size: How many labels the learner may answer with. Above 1, the expected mistakes are only bounded.
        randomized: False skips the search for the expected mistakes of randomized learners, which is the slower one.
        agnostic: Also computes the minimax regret, against any labels that the class gives each point.
        bandit: The learner hears only whether each guess was right. The expected mistakes are then only bounded.
        engine, time_limit, certify, jobs, executor, progress: As in `dimensions`.

    Returns:
        A `Mistakes`, or for several horizons a `MistakesTable`.

    Raises:
        InputError: The class is partial, a point is unknown, or the options do not fit together.

    Examples:
        >>> result = tv.mistakes(tv.families.hexagon(), 2)
        >>> result.deterministic, result.randomized
        (2, Fraction(7, 6))
        >>> tv.mistakes(tv.families.thresholds(7), 4, agnostic=True).regret
        Fraction(19, 16)
    """
    source = as_class(concept_class, asked_by="mistakes")
    several = isinstance(horizon, Iterable) and not isinstance(horizon, str)
    list_size = whole_number(list_size, "the size of the lists", 1, MAX_LIST_SIZE)
    wanted = Wanted(bool(randomized), bool(agnostic), bool(bandit), list_size)
    if wanted.agnostic + wanted.bandit + (list_size > 1) > 1:
        raise InputError("agnostic, bandit and lists are three different games; ask for one of them")
    work: GameValues | SequenceValue | OtherGameValues
    if sequence is None:
        kind = OtherGameValues if bandit or list_size > 1 else GameValues
        work = kind(source, _horizons(source, horizon, several), wanted, engine, certify)
    elif several:
        raise InputError("a sequence has one horizon, its length; drop the horizons or the sequence")
    else:
        points = sequence_of(source._table, sequence)
        require_length(len(points), None if horizon is None else _horizons(source, horizon, False)[0])
        work = (OtherGameValues if bandit else SequenceValue)(source, points, wanted, engine, certify)

    def reached(stopped: str) -> Mistakes | MistakesTable:
        rows = work.results(stopped)
        return MistakesTable(source, rows, lambda: joined([row._draft for row in rows])) if several else rows[0]

    with budget_for(time_limit, jobs, executor, progress) as budget:
        try:
            work.solve(budget)
        except KeyboardInterrupt:
            raise Interrupted(reached("interrupted")) from None
    return reached(str(OutOfTime()))


def _horizons(source: ConceptClass, horizon: Any, several: bool) -> list[int]:
    given = (
        list(islice(horizon, MAX_TABLE_ROWS + 1)) if several else [len(source.points) if horizon is None else horizon]
    )
    horizons = {whole_number(value, "the horizon", 0, MAX_HORIZON) for value in given}
    if len(given) > MAX_TABLE_ROWS or sum(horizons) > 10 * MAX_HORIZON:
        raise InputError(f"a table holds {MAX_TABLE_ROWS:,} horizons and {10 * MAX_HORIZON:,} rounds; ask for fewer")
    if not horizons:
        raise InputError("the range of horizons is empty; put the smaller end first")
    require_points(source.points, max(horizons))
    return sorted(horizons)


def play(
    concept_class: ClassLike | None,
    learner: str | Learner = "branching",
    adversary: str | Adversary | None = None,
    *,
    horizon: int | None = None,
    sequence: str | Iterable[Any] | None = None,
    concept: str | None = None,
    noise: Any = None,
    stream: Any = None,
    sigma: Any = None,
    distribution: Any = None,
    eps: Any = None,
    k: int | None = None,
    trials: int = 1,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Play:
    """Plays a game between a learner and an adversary, round by round.

    Args:
        concept_class: A class with no undefined cell, or None for the adversary "hard" with `k`.
        learner: The name of a built-in learner, such as "halving" or "agnostic", or a `Learner` of your own.
        adversary: The name of a built-in adversary, or an `Adversary` of your own. The default is "tree", unless
            `stream` or `concept` gives the labels. "worst" finds the learner's exact worst case.
        horizon: The number of rounds. The default is the number of points.
        sequence: Plays on exactly these points.
        concept: The name of the concept that gives the labels.
        noise: The probability that another label replaces that concept's.
        stream: The rounds, as pairs (point, label) or as the path of a CSV file.
        sigma: Makes the game smoothed: the points are drawn, and the learner sees one at a time.
        distribution: What they are drawn from: one sigma-smooth distribution, or one for each round.
        eps: The radius of the cover that the learner "cover" uses.
        k: Lets the adversary "hard" play on `families.smoothed(k)` without its table.
        trials: How many games to average over.
        seed: Seeds all that is random in them.
        time_limit, progress: As in `dimensions`.

    Returns:
        A `Play`.

    Raises:
        InputError: An option does not fit the players, or the learner cannot go on because no concept fits the labels.

    Examples:
        >>> tv.play(tv.families.thresholds(7), "halving", "tree", horizon=7).mistakes
        3
    """
    if adversary is None:
        adversary = "stream" if stream is not None else "concept" if concept is not None else "tree"
    me, rival = seated(learner, "learner", LEARNERS, Learner), seated(adversary, "adversary", ADVERSARIES, Adversary)
    given = {"sequence": sequence, "concept": concept, "noise": noise, "stream": stream, "sigma": sigma,
             "distribution": distribution, "eps": eps, "k": k}  # fmt: skip
    given = {name: value for name, value in given.items() if value is not None}
    require_fitting(given, me, rival)
    trials = whole_number(trials, "the number of trials", 1, 10**9)
    seed = whole_number(seed, "the seed", -(2**64), 2**64)
    source = None if concept_class is None else as_class(concept_class, asked_by="play")
    with budget_for(time_limit, progress=progress) as budget:
        match = Match(setting_of(source, rival, horizon, given, budget), me, rival, seed)
        try:
            match.run(trials, distribution, every_sequence=horizon is not None)
        except Stopped as stop:
            return match.outcome(str(stop))
        except KeyboardInterrupt:
            raise Interrupted(match.outcome("interrupted")) from None
    return match.outcome(match.setting.caveat)
