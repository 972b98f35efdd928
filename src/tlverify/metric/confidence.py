"""Confidence intervals for the mean of seeded samples."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable
from typing import SupportsFloat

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
