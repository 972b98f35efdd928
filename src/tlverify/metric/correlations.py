"""The best correlation of a binary class with some signs, with no matrix of all its labels as numbers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..runtime.budget import Tick, ticking
from ..tables import Column, SparseColumn, Table

BLOCK_CELLS = 1_000_000
MOST_CELLS_TO_MERGE = 30_000_000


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
