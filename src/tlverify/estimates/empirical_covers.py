"""Covering numbers under the empirical measure of a random sample."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any

from ..model.concept_class import ConceptClass
from ..proving.requests import measure_at_radius
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import Stopped
from ..tables import Column
from ..tables.building import table_of_columns
from .distributions import concentrated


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
