"""NT: a chain, built from the front.

After k points, cell i < k holds the candidates for concept i, and the last cell those for concepts k and above.
The cells are disjoint ranges of one array, narrowed by moving concepts within them, so nothing is copied or undone.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any

from ..errors import Stopped
from ..questions import Found, Question
from ..runtime.budget import Budget
from .kernels import EXHAUSTED, FOUND, STOPPED, Kernel, numbers, popcount, zeros
from .splitting import Explorer

MAX_INTERPRETED_CELLS = 300_000
MAX_CELLS = 100_000_000


def climb(codes: Any, concepts: int, labels: int, prefix: Any, size: int, points: Any, steps: Any, control: Any) -> int:
    """Extends `prefix` to a chain of `size`, which it leaves in `points` and `steps`. `codes` is the table by rows."""
    width = len(codes) // concepts
    order, start, tally = zeros(concepts), zeros(size + 1), zeros(labels)
    lengths = zeros((size + 1) * (size + 2) // 2)  # those of depth k begin at k(k + 1)/2
    # A set of labels is a word with bit (code mod 62), so it may hold too much, and narrowing has the last say.
    options, seen = zeros((size + 1) * width), zeros(width)
    cursor, last_f, last_g = zeros(size + 1), zeros(size + 1), zeros(size + 1)
    bits = zeros(labels)
    for code in range(labels):
        bits[code] = 1 << code % 62
    for c in range(concepts):
        order[c] = c
    lengths[0], depth, entering = concepts, 0, True
    while depth >= 0:
        need, here, row = size - depth, depth * (depth + 1) // 2, depth * width
        low = start[depth]
        high = low + lengths[here + depth]
        if entering:
            if need == 0:
                for i in range(size + 1):
                    steps[i] = order[start[i]]
                return FOUND
            entering, cursor[depth], last_f[depth] = False, 0, -1
            for x in range(width):
                options[row + x] = options[row - width + x] if depth else -1
            if depth:
                options[row + points[depth - 1]] = 0
            for i in range(depth, -1, -1):  # a later g must occur in every cell; an unchanged one has had its say
                if i < depth - 1 and lengths[here + i] == lengths[here - depth + i]:
                    continue
                for x in range(width):
                    seen[x] = 0
                for j in range(start[i], start[i] + lengths[here + i]):
                    at = order[j] * width
                    for x in range(width):
                        seen[x] |= bits[codes[at + x]]
                usable = 0
                for x in range(width):
                    options[row + x] &= seen[x] if i < depth or labels > 62 or popcount(seen[x]) > 1 else 0
                    usable += options[row + x] != 0
                control[0] -= (lengths[here + i] + 4) * width
                if usable < need:
                    cursor[depth] = width
                    break
        if control[0] < 0 or control[1]:
            return STOPPED
        x, f, g = cursor[depth], last_f[depth], labels
        while x < width and g == labels:  # the next (x, f, g) in lexicographic order
            if options[row + x] and (depth >= len(prefix) or x == prefix[depth]):
                control[0] -= 3 * (high - low)
                if f >= 0:
                    for j in range(low, high):
                        code = codes[order[j] * width + x]
                        if last_g[depth] < code < g and code != f and options[row + x] & bits[code]:
                            g = code
                if g == labels:
                    following = labels
                    for j in range(low, high):
                        code = codes[order[j] * width + x]
                        tally[code] += 1
                        if tally[code] == need and f < code < following:
                            following = code
                    for j in range(low, high):
                        tally[codes[order[j] * width + x]] = 0
                    f, last_g[depth] = following, -1
            else:
                f = labels
            if f == labels:
                x, f = x + 1, -1
        if x == width:
            depth -= 1
            continue
        cursor[depth], last_f[depth], last_g[depth], points[depth], entering = x, f, g, x, True
        for i in range(depth + 2):
            begin = start[i] if i <= depth else low + lengths[here + 2 * depth + 1]
            end, label = start[i] + lengths[here + i] if i <= depth else high, g if i <= depth else f
            kept = start[i] = begin
            for j in range(begin, end):
                c = order[j]
                order[j] = order[kept]
                order[kept] = c
                kept += codes[c * width + x] == label
            control[0] -= 2 * (end - begin) + 4
            lengths[here + depth + 1 + i] = kept - begin
            if kept == begin:
                entering = False
                break
        depth += entering
    return EXHAUSTED


KERNEL = Kernel(climb)


class ChainExplorer(Explorer):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        cells = self.table.size * len(self.points)
        if max(cells, self.size**2 // 2) > MAX_CELLS:
            raise Stopped(f"the search for NT takes tables of at most {MAX_CELLS:,} cells")
        self.position = {x: i for i, x in enumerate(self.points)}
        self.labels = max(len(self.table.columns[x].labels) for x in self.points)
        self._load(KERNEL.is_compiled() or cells > MAX_INTERPRETED_CELLS)

    def _load(self, compiled: bool) -> None:
        rows = zip(*(self.table.columns[x].codes for x in self.points))
        self.compiled, self.codes = compiled, numbers(chain.from_iterable(rows), compiled)

    def prepare(self) -> None:
        KERNEL.compile()
        self._load(True)

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        forced = numbers(map(self.position.__getitem__, prefix), self.compiled)
        points, steps = (numbers([0] * (self.size + extra), self.compiled) for extra in (0, 1))
        arguments = self.codes, self.table.size, self.labels, forced, self.size, points, steps
        if KERNEL.run(self.compiled, arguments, budget):
            return Found(self.size, [self.points[i] for i in points], list(map(int, steps)))
        return None
