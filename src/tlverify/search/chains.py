"""NT: a chain, built from the front.

After k points, cell i < k holds the candidates for concept i, and the last cell those for concepts k and above.
The cells are disjoint ranges of one array, narrowed by moving concepts within them, so nothing is copied or undone.

The last cell must hold the rest of the chain by itself. Many prefixes lead to the same last cell, so when one is met
again it is probed alone, with the earlier cells ignored, and the outcome is remembered.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from ..runtime.budget import Budget
from .kernels import EXHAUSTED, FOUND, NO_ROOM, STOPPED, Kernel, blank, numbers, popcount, short_of_room, zeros
from .questions import Found, Question
from .table_explorer import TableExplorer

MEMO_ENTRIES = 2_097_143  # a prime
FEW_LABELS = 8
LONGEST_PROBE = 8  # without the earlier cells to prune it, a longer probe can cost more than the whole search
SEEN, HOLDS, FAILS = 1, 2, 3
KEY_BITS = (1 << 62) - 1


def climb(
    codes: Any, salts: Any, labels: int, prefix: Any, size: int, memo: Any, points: Any, steps: Any, control: Any
) -> int:
    """Extends `prefix` to a chain of `size`, which it leaves in `points` and `steps`.

    `codes` is the table by rows. A set of concepts is known to the memo by the sum of their random `salts`.
    """
    concepts, depths = len(salts), size + 1
    width = len(codes) // concepts
    order, start, tally = zeros(control, concepts), zeros(control, depths), zeros(control, labels)
    lengths = zeros(control, depths * (depths + 1) // 2)  # those of depth k begin at k(k + 1)/2
    # A set of labels is a word with bit (code mod 62), so it may hold too much, and narrowing has the last say.
    options, seen, bits = zeros(control, depths * width), zeros(control, width), zeros(control, labels)
    cursor, last_f, last_g = zeros(control, depths), zeros(control, depths), zeros(control, depths)
    floor, keys = zeros(control, depths), zeros(control, depths)  # a probe ignores the cells below its floor
    many = labels > FEW_LABELS
    given, able = zeros(control, many * width * labels), zeros(control, many * depths * labels)
    if short_of_room(control):
        return NO_ROOM
    for code in range(labels):
        bits[code] = 1 << code % 62
    for c in range(concepts):
        order[c] = c
    lengths[0], depth, entering, stamp = concepts, 0, True, 0
    while depth >= 0:
        if depth == size:
            if floor[depth] == 0:
                for i in range(depths):
                    steps[i] = order[start[i]]
                return FOUND
            depth, entering = floor[depth] - 1, False
            slot = keys[depth] % (len(memo) // 2) * 2
            memo[slot], memo[slot + 1] = keys[depth], HOLDS
        need, here, row = size - depth, depth * (depth + 1) // 2, depth * width
        low = start[depth]
        high = low + lengths[here + depth]
        if entering:
            entering, cursor[depth], last_f[depth] = False, 0, -1
            for x in range(width):
                options[row + x] = options[row - width + x] if depth > floor[depth] else -1
            if depth:
                options[row + points[depth - 1]] = 0
            for i in range(depth, floor[depth] - 1, -1):  # a later g must occur in every cell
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
            if options[row + x] and (depth >= len(prefix) or floor[depth] > 0 or x == prefix[depth]):
                control[0] -= 3 * (high - low)
                if f >= 0:
                    for j in range(low, high):
                        code = codes[order[j] * width + x]
                        if last_g[depth] < code < g and code != f and options[row + x] & bits[code]:
                            g = code if not many or able[depth * labels + code] else g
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
                    if many and f < labels:  # concept k shares its later labels with one in the new last cell
                        stamp, member = stamp + 1, 0
                        for j in range(low, high):
                            at = order[j] * width
                            able[depth * labels + codes[at + x]] = 0
                            if codes[at + x] == f:
                                for y in range(width):  # `seen` marks where that cell is not constant
                                    given[y * labels + codes[at + y]] = stamp
                                    seen[y] = (member > 0) & (seen[y] | (codes[at + y] != codes[member - 1 + y]))
                                member = at + 1
                        for j in range(low, high):
                            at, shared = order[j] * width, 0
                            for y in range(width):
                                shared += seen[y] & (given[y * labels + codes[at + y]] == stamp)
                            able[depth * labels + codes[at + x]] |= shared >= need - 1
                        control[0] -= 2 * (high - low) * width
            else:
                f = labels
            if f == labels:
                x, f = x + 1, -1
        if x == width:
            if depth > 0 and floor[depth] == depth:
                slot = keys[depth - 1] % (len(memo) // 2) * 2
                memo[slot], memo[slot + 1] = keys[depth - 1], FAILS
            depth -= 1
            continue
        cursor[depth], last_f[depth], points[depth], floor[depth + 1] = x, f, x, floor[depth]
        if 2 < need <= LONGEST_PROBE and high - low < 10 * need:  # a roomy cell is all but sure to hold it
            key = need
            for j in range(low, high):
                key = key + salts[order[j]] * (codes[order[j] * width + x] == f) & KEY_BITS
            slot = key % (len(memo) // 2) * 2
            if memo[slot] != key:
                memo[slot], memo[slot + 1] = key, SEEN
            elif memo[slot + 1] == FAILS:
                last_g[depth] = labels
                continue
            elif memo[slot + 1] == SEEN:
                keys[depth], floor[depth + 1], lengths[here + 2 * depth + 1] = key, depth + 1, 0
        if floor[depth + 1] <= depth:
            last_g[depth] = g
        entering = True
        for i in range(floor[depth + 1], depth + 2):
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


class ChainExplorer(TableExplorer):
    kernel = Kernel(climb)

    def __init__(self, question: Question) -> None:
        super().__init__(question, lopsided_first=True)  # long chains begin with a point that few concepts leave
        self.salts = numbers(map(Random(0).getrandbits, [62] * self.table.size))

    @cached_property
    def memo(self) -> Any:
        return blank(2 * min(MEMO_ENTRIES, self.table.size**2 * len(self.columns) + 1))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in self.__dict__.items() if key != "memo"}

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        forced = numbers(map(self.columns.index, prefix))
        points, steps = (numbers([0] * (self.size + extra)) for extra in (0, 1))
        if self.kernel.run(
            self.codes, self.salts, self.labels, forced, self.size, self.memo, points, steps, budget=budget
        ):
            return Found(self.size, [self.columns[i] for i in points], list(map(int, steps)))
        return None
