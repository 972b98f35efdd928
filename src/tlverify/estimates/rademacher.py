"""Rademacher complexity: the mean, over signs on a sample, of the best correlation that a concept has with them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from ..runtime.budget import Tick, ticking
from ..runtime.errors import InputError, brief
from ..tables import Column, SparseColumn, Table

BLOCK_CELLS = 1_000_000
MOST_CELLS_TO_MERGE = 30_000_000

MAX_EXACT_CELLS = 30_000_000  # sign patterns times concepts
MAX_EXACT_LENGTH = 2000
MOST_DRAWS_AT_ONCE = 256


class Correlations:
    """On some points that each have two labels, where a concept counts as -1 if it agrees with the first, else as 1.

    `patterns` is how many rows of labels are compared.
    """

    def __init__(self, table: Table, points: Sequence[int], tick: Tick) -> None:
        self.tick, self.patterns = tick, table.size
        columns = [table.columns[x] for x in points]
        self._codes: Any = None
        if table.size * len(columns) > MOST_CELLS_TO_MERGE and isinstance(columns[0], SparseColumn):
            self._keep_members(columns)
        else:
            self._keep_codes(columns, merge=len(columns) < len(table.essential))

    def _keep_codes(self, columns: list[Column], merge: bool) -> None:
        flat = b"".join(bytes(column.codes) for column in ticking(columns, self.tick))
        self._codes = np.frombuffer(flat, np.uint8).reshape(len(columns), -1)
        if merge and len(flat) <= MOST_CELLS_TO_MERGE:  # on a part of the points, many concepts are alike
            step, distinct = self.patterns, dict[bytes, None]()
            for concept in ticking(range(self.patterns), self.tick):
                distinct[flat[concept::step]] = None
            self.patterns = len(distinct)
            self._codes = np.frombuffer(b"".join(distinct), np.uint8).reshape(self.patterns, -1).T

    def _keep_members(self, columns: list[Any]) -> None:
        self._members = np.frombuffer(b"".join(bytes(column.ones) for column in ticking(columns, self.tick)), np.uintc)
        self._sizes = np.array([len(column.ones) for column in columns])
        self._member_sign = np.array([1 - 2 * column.labels[0] for column in columns])

    def best(self, weights: Any) -> list[int]:
        """For each row of whole weights on the points, the largest weighted sum of any concept."""
        if self._codes is None:
            return [self._best_by_members(row) for row in weights]
        if weights.dtype != object:
            weights = weights.astype(float)  # exact below 2^53, and far quicker to multiply
        step, best = max(1, BLOCK_CELLS // max(weights.shape)), None
        for start in ticking(range(0, self.patterns, step), self.tick):
            found = (weights @ self._codes[:, start : start + step].astype(weights.dtype)).max(axis=1)
            best = found if best is None else np.maximum(best, found)
        return list(map(int, 2 * best - weights.sum(axis=1)))  # type: ignore[operator]

    def _best_by_members(self, weights: Any) -> int:
        """The labels of a set system are 0 and 1, so its sums are small enough to be exact as floats."""
        self.tick()
        signed = weights * self._member_sign
        sums = np.bincount(self._members, np.repeat(signed, self._sizes), self.patterns)
        return int(2 * sums.max() - signed.sum())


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
