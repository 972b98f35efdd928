"""N and DS for any class: a depth-first search over sets of points, pruned with NumPy.

A tensor counts the concepts that have each pattern on the chosen points and each label of each candidate point. A
candidate is kept only if the patterns with enough concepts still hold a Natarajan cube (N) or a pseudo-cube (DS).

A point with many usable labels would make the tensor too large, so it gets no axis. That is sound, because a projection
of a cube or a pseudo-cube is one too. Such points are judged on the list of patterns instead.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np

from ..runtime.budget import Budget, Tick, ticking
from .case_split import Explorer
from .patterns import pseudo_cube, witness_among
from .questions import Found, Question

MAX_AXIS = 8
MAX_TENSOR = 20_000  # entries for each next point
MAX_BATCH = 4_000_000


class Tensor(NamedTuple):
    """A node of the search: the points chosen, and the concepts that may still be part of a witness."""

    points: tuple[int, ...]  # rows of the code table
    concepts: Any
    cells: Any  # each concept's place in the tensor
    shape: tuple[int, ...]


class GridExplorer(Explorer):
    def __init__(self, question: Question, natarajan: bool, tick: Tick) -> None:
        super().__init__(question, tick)
        self.natarajan = natarajan
        self.row = {x: i for i, x in enumerate(self.points)}
        usable = [self.table.columns[x].heavy(1 << (self.size - 1)) for x in ticking(self.points, tick)]
        self.widths = [len(codes) for codes in usable]
        self.planes = max((width for width in self.widths if width <= MAX_AXIS), default=1)
        # Usable labels count from 1; 0 is for those too rare to be in a witness.
        self.codes = np.zeros((len(usable), self.table.size), np.min_scalar_type(max(self.widths, default=0)))
        for row, (x, codes) in enumerate(zip(ticking(self.points, tick), usable)):
            renumbered = np.zeros(len(self.table.columns[x].labels), int)
            renumbered[codes] = np.arange(1, len(codes) + 1)
            self.codes[row] = renumbered[np.asarray(memoryview(self.table.columns[x].codes))]  # type: ignore[arg-type]
        self.wide = np.array(self.widths) > MAX_AXIS
        self.narrow_codes = np.where(self.wide[:, None], 0, self.codes).astype(np.uint8)

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        node = Tensor((), np.arange(self.table.size), np.zeros(self.table.size, int), ())
        for x in prefix:
            node = self._refine(node, self.row[x])
        return self._extend(node, np.array([self.row[x] for x in others], int), budget)

    def _refine(self, node: Tensor, row: int) -> Tensor:
        codes = self.codes[row].take(node.concepts)
        shape, cells, keep = node.shape, node.cells, codes != 0
        widths = (*shape, self.widths[row])
        if not self.wide[row] and prod(max(comb(k, 2), k) if self.natarajan else k for k in widths) <= MAX_TENSOR:
            shape, cells = widths, cells * self.widths[row] + codes - 1
        if keep.all():
            return Tensor((*node.points, row), node.concepts, cells, shape)
        return Tensor((*node.points, row), node.concepts[keep], cells[keep], shape)

    def _extend(self, node: Tensor, candidates: Any, budget: Budget) -> Found | None:
        budget.tick()
        need = self.size - len(node.points)
        if len(candidates) < need or len(node.concepts) < 1 << self.size:
            return None
        if need == 0 or len(node.shape) < len(node.points):
            patterns = list(zip(*self.codes[list(node.points)][:, node.concepts].tolist()))
            core = pseudo_cube({pattern for pattern, count in Counter(patterns).items() if count >> need})
            if not core:
                return None
            if need == 0:
                concept_of = dict(zip(patterns, node.concepts.tolist()))
                chosen = witness_among(core, self.natarajan, budget)
                points = [self.points[row] for row in node.points]
                return Found(self.size, points, [concept_of[pattern] for pattern in chosen]) if chosen else None
            keep = np.fromiter(map(core.__contains__, patterns), bool)
            node = node._replace(concepts=node.concepts[keep], cells=node.cells[keep])
        step = max(1, MAX_BATCH // max(len(node.concepts), MAX_TENSOR))
        batches = [self._viable(node, candidates[i : i + step]) for i in range(0, len(candidates), step)]
        candidates = candidates[np.concatenate(batches) | self.wide[candidates]]
        for i in range(len(candidates) - need + 1):
            if found := self._extend(self._refine(node, int(candidates[i])), candidates[i + 1 :], budget):
                return found
        return None

    def _viable(self, node: Tensor, candidates: Any) -> Any:
        """For each candidate point, whether the cells that stay large enough after it can still hold a witness."""
        count, cells, codes = len(candidates), prod(node.shape), self.narrow_codes[candidates]
        if len(node.concepts) < self.table.size:
            codes = codes.take(node.concepts, axis=1)
        slots = count * (self.planes + 1)
        keys = codes * np.intp(count) + np.arange(count)[:, None]
        keys += node.cells * slots
        counts = np.bincount(keys.ravel(), minlength=cells * slots).reshape(*node.shape, self.planes + 1, count)
        heavy = (counts[..., 1:, :] >= 1 << (self.size - len(node.shape) - 1)).view(np.uint8)
        if self.natarajan:
            flags = np.packbits(heavy, axis=-1)
            for axis in range(flags.ndim - 2, -1, -1):
                f, g = _pairs(flags.shape[axis])
                flags = flags.take(f, axis) & flags.take(g, axis)
            some = np.bitwise_or.reduce(flags.reshape(-1, flags.shape[-1]), axis=0)
            return np.unpackbits(some, count=count).view(bool)
        before = -1
        while 0 != before != (before := int(np.count_nonzero(heavy))):
            for axis in range(heavy.ndim - 1):
                heavy &= np.add.reduce(heavy, axis, np.uint8, keepdims=True) > 1
        return heavy.reshape(-1, count).any(axis=0)


@cache
def _pairs(labels: int) -> Any:
    return np.triu_indices(labels, 1)
