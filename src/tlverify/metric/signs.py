"""Rademacher complexity: the mean, over signs on a sample, of the best correlation that a concept has with them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from ..runtime.budget import Tick, ticking
from ..runtime.errors import InputError, brief
from ..tables import Table
from .correlations import BLOCK_CELLS, Correlations

MAX_EXACT_CELLS = 30_000_000  # sign patterns times concepts
MAX_EXACT_LENGTH = 2000
MOST_DRAWS_AT_ONCE = 256


class SignedSample:
    """A repeated point matters only through its `heads`: how many of its signs are positive."""

    def __init__(self, table: Table, counts: Counter[int], tick: Tick) -> None:
        # Adding a number to a point's labels changes nothing on average, so only the gap between its two labels counts.
        gaps = {x: gap for x in ticking(counts, tick) if (gap := _gap(table, x))}
        scale = math.lcm(*{gap.denominator for gap in gaps.values()})
        steps = [int(gap * scale) for gap in gaps.values()]
        self.length, self.is_constant = counts.total(), not gaps
        self.repeats = [counts[x] for x in gaps]
        self.steps = np.array(steps, np.int64 if max(steps, default=0) * self.length < 2**50 else object)
        # Centred labels, doubled to stay whole, vary less from one draw of signs to the next.
        self.unit = 2 * scale * self.length
        if gaps:
            self.correlations = Correlations(table, list(gaps), tick)
            self.widest = max(len(gaps), self.correlations.patterns)
            self.block = max(1, BLOCK_CELLS // self.widest)

    @property
    def _sign_patterns(self) -> int:
        return math.prod(repeat + 1 for repeat in self.repeats)

    @property
    def has_few_patterns(self) -> bool:
        return self.length <= MAX_EXACT_LENGTH and self._sign_patterns * self.widest <= MAX_EXACT_CELLS

    def _best(self, heads: Any) -> list[int]:
        """The largest correlation, for each row of heads."""
        return self.correlations.best((2 * heads - np.array(self.repeats)).astype(self.steps.dtype) * self.steps)

    def exact_mean(self) -> Fraction:
        if self.is_constant:
            return Fraction(0)
        ways = [np.array([math.comb(repeat, k) for k in range(repeat + 1)], object) for repeat in self.repeats]
        shape, total = [repeat + 1 for repeat in self.repeats], 0
        for start in range(0, self._sign_patterns, self.block):
            heads = np.unravel_index(np.arange(start, min(start + self.block, self._sign_patterns)), shape)
            signings = math.prod(way[head] for way, head in zip(ways, heads))
            total += (signings * np.array(self._best(np.array(heads).T), object)).sum()
        return Fraction(total, self.unit << sum(self.repeats))

    def draws(self, generator: Random) -> Iterator[float]:
        signs = np.random.default_rng(generator.getrandbits(64))
        shape = min(self.block, MOST_DRAWS_AT_ONCE), len(self.repeats)
        while True:
            yield from (value / self.unit for value in self._best(signs.binomial(self.repeats, 0.5, shape)))


def _gap(table: Table, x: int) -> Fraction | int:
    labels = table.columns[x].labels
    if len(labels) > 2:
        raise InputError(
            f"the point {brief(table.points[x])} has {len(labels)} labels, and Rademacher complexity needs two; "
            "use the loss class or the disagreement class"
        )
    if len(labels) < 2 or any(isinstance(label, str | list | bool) for label in labels):
        return len(labels) - 1
    if type(labels[0]) is int and type(labels[1]) is int:
        return abs(labels[0] - labels[1])
    return abs(Fraction(str(labels[0])) - Fraction(str(labels[1])))
