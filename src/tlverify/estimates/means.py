"""Means of seeded random trials with their confidence intervals, and the trials for the empirical covering number."""

from __future__ import annotations

import math
import statistics
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, islice
from random import Random
from typing import Any, SupportsFloat

from ..model.concept_class import ConceptClass
from ..model.phrases import counted
from ..model.shown import Shown
from ..proving.requests import measure_at_radius
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import Interrupted, Stopped
from ..tables import Column
from ..tables.construction import table_of_columns
from .distributions import concentrated

LEVEL = 0.95


def mean_interval(samples: Iterable[SupportsFloat]) -> tuple[float, float, float]:
    """The mean, and the ends of Student's 95% interval for it. With one sample both ends are the mean."""
    values = [float(sample) for sample in samples]
    mean = statistics.fmean(values)
    if len(values) == 1:
        return mean, mean, mean
    margin = student_quantile(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return mean, mean - margin, mean + margin


def student_quantile(freedom: int) -> float:
    """The t for which Student's distribution has mass LEVEL between -t and t."""
    low, high = 0.0, math.pi / 2
    freedom = min(freedom, 2000)  # beyond this t falls by under 0.1%, and the interval errs on the wide side
    for _ in range(40):
        angle = (low + high) / 2
        low, high = (angle, high) if _central_mass(angle, freedom) < LEVEL else (low, angle)
    return math.sqrt(freedom) * math.tan(high)


def _central_mass(angle: float, freedom: int) -> float:
    """The finite series for the mass within sqrt(freedom) * tan(angle) of zero."""
    odd, cosine = freedom % 2, math.cos(angle)
    term, total = cosine if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if odd else math.sin(angle) * total


@dataclass
class Estimate(Shown):
    """A mean with its 95% confidence interval, or its exact value. It is never certified.

    Attributes:
        mean: The mean of the trials, or None if a limit left fewer than two.
        low, high: The ends of Student's interval.
        trials: How many trials were finished.
        exact: The value as a fraction if it was computed exactly, and otherwise None.
        settings: The arguments that the value depends on.
        stopped: Why the work is unfinished, or None.

    Examples:
        >>> estimate = tv.rademacher(tv.families.thresholds(7), trials=1000)
        >>> estimate.low < estimate.mean < estimate.high, estimate.exact
        (True, None)
    """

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


def averaged(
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


def empirical_covers(
    source: ConceptClass, eps: Fraction, sample_size: int, distributions: list[list[Fraction]] | None, sigma: Any,
    generator: Random, budget: Budget,
) -> Iterator[float]:  # fmt: skip
    """Draws one sample after another, and yields the covering number of each."""
    distributions = distributions or [concentrated(source, sigma, tick=budget.tick)]
    table, cumulatives = source._table, [_cumulative(nu, budget.tick) for nu in distributions]
    known: dict[frozenset[tuple[int, int]], int] = {}
    while True:
        counts: Counter[int] = Counter()
        for t in range(sample_size):
            budget.tick()
            cumulative = cumulatives[t % len(cumulatives)]
            counts[bisect_right(cumulative, generator.randrange(cumulative[-1]))] += 1
        if (key := frozenset(counts.items())) not in known:
            columns = [Column(table.columns[x].labels, table.columns[x].codes) for x in counts]
            drawn = ConceptClass._of(table_of_columns(columns, table.size, weights=list(counts.values())))
            budget.tick()
            result = measure_at_radius(drawn, "cover", eps, budget.alone(), certify=False)
            if result.value is None:
                raise Stopped(result.stopped)
            known[key] = result.value
        yield known[key]


def _cumulative(masses: list[Fraction], tick: Tick) -> list[int]:
    """Cumulative masses as whole numbers, so that draws are exact."""
    scale = math.lcm(*{mass.denominator for mass in masses})
    return list(accumulate(int(mass * scale) for mass in ticking(masses, tick)))
