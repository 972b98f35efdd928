"""The mean of seeded random trials, with its confidence interval."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any, SupportsFloat

from ..model.concept_class import ConceptClass
from ..model.shown import Shown
from ..model.wording import counted
from ..runtime.budget import Budget
from ..runtime.errors import Interrupted, Stopped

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
