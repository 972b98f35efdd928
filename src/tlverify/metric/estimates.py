"""Quantities that are means over random draws: empirical covering numbers and Rademacher complexity."""

from __future__ import annotations

import math
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, islice
from typing import Any

from ..model.arguments import exact_fraction, sequence_of
from ..model.concept_class import ClassLike, ConceptClass
from ..model.loading import as_class
from ..model.shown import Shown
from ..model.wording import counted
from ..runtime.budget import Budget, Progress, Tick, budget_for, ticking
from ..runtime.errors import InputError, Interrupted, Stopped, brief
from ..tables import Column
from ..tables.building import table_of_columns
from .confidence import mean_interval
from .covers import optimise
from .distributions import concentrated, smooth_distribution

MAX_SAMPLE = 10_000_000


@dataclass
class Estimate(Shown):
    """A mean with its 95% confidence interval, or its `exact` value. It is never certified."""

    quantity: str
    mean: float | None  # None if a limit left fewer than two trials
    low: float | None
    high: float | None
    trials: int
    exact: Fraction | None
    settings: dict[str, Any]
    stopped: str | None
    concept_class: ConceptClass = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "class": self.concept_class._summary(),
            **{key: getattr(self, key) for key in ("quantity", "mean", "low", "high", "trials", "stopped")},
            "estimate": self.exact is None,
            "exact": None if self.exact is None else str(self.exact),
            **self.settings,
        }


def empirical_cover(
    concept_class: ClassLike,
    eps: Any,
    sample_size: int,
    *,
    sigma: Any = 1,
    distributions: Any = None,
    trials: int = 200,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """Estimates the mean of the covering number under the empirical measure of `sample_size` independent draws.

    `distributions` is one sigma-smooth distribution for all draws, or a list with one for each. By default the mass
    sits on the first points, as far as sigma allows.
    """
    source, eps = as_class(concept_class, asked_by="the estimate of the empirical cover"), exact_fraction(eps, "eps")
    _require_count(sample_size, "the sample size", 1)
    _require_count(trials, "the number of trials", 2)
    given = None if distributions is None else _distributions(source, distributions, sigma, sample_size)
    generator, table = _generator(seed), source._table

    def values(budget: Budget) -> Iterator[float]:
        ladders = [_ladder(nu, budget.tick) for nu in given or [concentrated(source, sigma, tick=budget.tick)]]
        known: dict[frozenset[tuple[int, int]], int] = {}
        while True:
            counts: Counter[int] = Counter()
            for t in range(sample_size):
                budget.tick()
                ladder = ladders[t % len(ladders)]
                counts[bisect_right(ladder, generator.randrange(ladder[-1]))] += 1
            if (key := frozenset(counts.items())) not in known:
                columns = [Column(table.columns[x].labels, table.columns[x].codes) for x in counts]
                drawn = ConceptClass._of(table_of_columns(columns, table.size, weights=list(counts.values())))
                budget.tick()
                result = optimise(drawn, "cover", eps, budget.alone(), certify=False)
                if result.value is None:
                    raise Stopped(result.stopped)
                known[key] = result.value
            yield known[key]

    settings = {"eps": str(eps), "sigma": str(exact_fraction(sigma, "sigma")), "sample_size": sample_size, "seed": seed}
    with budget_for(time_limit, progress=progress) as budget:
        return _averaged("empirical cover", values(budget), trials, settings, source, budget)


def rademacher(
    concept_class: ClassLike,
    sample: str | Iterable[Any] | None = None,
    *,
    trials: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """The empirical Rademacher complexity of a binary class on these points, by default each point once.

    Exact where the sign patterns are few; otherwise, or if `trials` is given, estimated from random signs.
    """
    source = as_class(concept_class, asked_by="the Rademacher complexity")
    table = source._table
    counts = Counter(range(len(table.columns)) if sample is None else sequence_of(table, sample))
    if not counts:
        raise InputError("the sample is empty; name at least one point")
    if trials is not None:
        _require_count(trials, "the number of trials", 2)
    generator, settings = _generator(seed), {"sample_size": counts.total(), "seed": seed}
    with budget_for(time_limit, progress=progress) as budget:
        from .signs import SignedSample

        try:
            signed = SignedSample(table, counts, budget.tick)
            if signed.is_constant or (trials is None and signed.has_few_patterns):
                mean = float(value := signed.exact_mean())
                return Estimate("rademacher", mean, mean, mean, 0, value, settings, None, source)
        except Stopped as stop:
            return Estimate("rademacher", None, None, None, 0, None, settings, str(stop), source)
        return _averaged("rademacher", signed.draws(generator), trials or 10_000, settings, source, budget)


def _averaged(
    quantity: str, values: Iterator[float], trials: int, settings: dict[str, Any], source: ConceptClass, budget: Budget
) -> Estimate:
    seen: list[float] = []

    def reached(stopped: str | None) -> Estimate:
        return Estimate(quantity, *mean_interval(seen), len(seen), None, settings, stopped, source)

    try:
        for value in islice(values, trials):
            budget.tick()
            seen.append(value)
            budget.report(f"{len(seen)} of {counted(trials, 'trial')}")
    except Stopped as error:
        if len(seen) < 2:
            return Estimate(quantity, None, None, None, len(seen), None, settings, str(error), source)
        return reached(str(error))
    except KeyboardInterrupt:
        raise Interrupted(reached("interrupted") if len(seen) > 1 else None) from None
    return reached(None)


def _distributions(source: ConceptClass, given: Any, sigma: Any, draws: int) -> list[list[Fraction]]:
    if isinstance(given, Iterable) and not isinstance(given, Mapping | str):
        given = list(given)
        if given and all(isinstance(nu, Iterable) and not isinstance(nu, str) for nu in given):
            if len(given) not in (1, draws):
                raise InputError(f"there are {len(given)} distributions; give one, or one for each of {draws} draws")
            return [smooth_distribution(source, nu, sigma) for nu in given]
    return [smooth_distribution(source, given, sigma)]


def _ladder(masses: list[Fraction], tick: Tick) -> list[int]:
    """Cumulative masses as whole numbers, so that draws are exact."""
    scale = math.lcm(*{mass.denominator for mass in masses})
    return list(accumulate(int(mass * scale) for mass in ticking(masses, tick)))


def _require_count(value: Any, what: str, least: int) -> None:
    if type(value) is not int or not least <= value <= MAX_SAMPLE:
        raise InputError(f"{what} must be a whole number from {least} to {MAX_SAMPLE:,}, not {brief(value)}")


def _generator(seed: int) -> random.Random:
    if type(seed) is not int:
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    return random.Random(seed)
