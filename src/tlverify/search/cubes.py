"""VC and G: a set of tests on which every pattern of answers occurs.

Every cell of the tests chosen so far must shatter the tests still to come, and the smallest cells fail first. So only
those are followed, and one that fits in a word is repacked so that each later test costs a single popcount.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any

from ..checker.walks.cubes import CubeWalk
from ..runtime.budget import Budget
from .kernels import EXHAUSTED, FOUND, NO_ROOM, STOPPED, Kernel, numbers, popcount, short_of_room, words_of, zeros
from .questions import Found, Question
from .splitting import Explorer

FIRST_WATCHED, WATCHED = 5, 16  # cells followed: at first, and at most


def shatter(
    store: Any, tests: int, concepts: int, offered: Any, forced: int, size: int, chosen: Any, watch: Any, control: Any
) -> int:
    """Extends chosen[:forced] by tests from `offered` to a shattered set of `size`.

    `store` holds each test's words, then the words of all concepts, then room for repacked cells.
    watch[0] cells are followed; it grows while too many sets pass them only to fail on the whole class.
    """
    words, room = (concepts + 63) >> 6, len(offered)
    # Cell i of a depth is entry depth * 2 * WATCHED + i. Test t on it is store[base + t * length :][:length].
    entries = (size + 1) * 2 * WATCHED
    masks, count, base, length = (
        zeros(control, entries * words),
        zeros(control, entries),
        zeros(control, entries),
        zeros(control, entries),
    )
    watched, watching = zeros(control, entries), zeros(control, size + 1)
    candidates, ends, cursor = zeros(control, (size + 1) * room), zeros(control, size + 1), zeros(control, size + 1)
    seen, stamp = zeros(control, 1 << size), 0
    if short_of_room(control):
        return NO_ROOM
    for w in range(words):
        masks[w] = store[tests * words + w]
    for i in range(room):
        candidates[i] = offered[i]
    count[0], length[0], watching[0], ends[0] = concepts, words, 1, room
    depth, entering, wasted, steps = 0, True, 0, control[0]
    while depth >= 0:
        need, first, row = size - depth, depth * 2 * WATCHED, depth * room
        wanted = size - max(depth, forced)
        if entering:
            entering, half, left = False, 1 << (need - 1), ends[depth] - row
            for i in range(watching[depth]):
                cell = watched[first + i]
                at, span, most, kept = base[cell], length[cell], count[cell] - half, 0
                if most < half:
                    left = -1
                elif span == 1:
                    mask = masks[cell * words]
                    for j in range(row, row + left):
                        test = candidates[j]
                        ones = popcount(store[at + test] & mask)
                        candidates[row + kept] = test
                        kept += (ones >= half) & (ones <= most)
                else:
                    for j in range(row, row + left):
                        test, ones = candidates[j], 0
                        for w in range(span):
                            ones += popcount(store[at + test * span + w] & masks[cell * words + w])
                        candidates[row + kept] = test
                        kept += (ones >= half) & (ones <= most)
                control[0] -= 8 + left * (span + 1)
                left = min(left, kept)
                if left < wanted:
                    break
            if control[0] < 0 or control[1]:
                return STOPPED
            cursor[depth], ends[depth] = row, row + left
            if need > 2 and depth >= forced and left > need:
                for i in range(watching[depth]):
                    cell = watched[first + i]
                    if length[cell] > 1 and count[cell] <= 64:
                        at, bit = (tests + 1) * words + (depth * WATCHED + i) * tests, 0
                        for j in range(row, row + left):
                            store[at + candidates[j]] = 0
                        for w in range(words):
                            rest = masks[cell * words + w]
                            while rest:
                                place = popcount((rest - 1) & ~rest)
                                for j in range(row, row + left):
                                    test = candidates[j]
                                    store[at + test] |= (store[test * words + w] >> place & 1) << bit
                                rest &= rest - 1
                                bit += 1
                        control[0] -= bit * left
                        base[cell], length[cell], masks[cell * words] = at, 1, (2 << (bit - 1)) - 1
        if ends[depth] - cursor[depth] < wanted:
            depth -= 1
            continue
        start = cursor[depth]
        if depth < forced:
            cursor[depth] = ends[depth] + 1
        else:
            chosen[depth] = candidates[start]
            cursor[depth] = start = start + 1
        if need == 1:
            stamp, patterns = stamp + 1, 0
            control[0] -= concepts * size
            for c in range(concepts):
                pattern = 0
                for i in range(size):
                    pattern = 2 * pattern + (store[chosen[i] * words + (c >> 6)] >> (c & 63) & 1)
                patterns += seen[pattern] != stamp
                seen[pattern] = stamp
            if patterns == 1 << size:
                return FOUND
            wasted += concepts * size
            if wasted > 100_000:
                watch[0] += watch[0] < WATCHED and 8 * wasted > steps - control[0]
                wasted, steps = 0, control[0]
            continue
        below, kept = first + 2 * WATCHED, 0
        for i in range(watching[depth]):
            cell, child, ones = watched[first + i], below + 2 * i, 0
            at, span = base[cell], length[cell]
            for w in range(span):
                inside = masks[cell * words + w] & store[at + chosen[depth] * span + w]
                masks[child * words + w], masks[(child + 1) * words + w] = inside, masks[cell * words + w] ^ inside
                ones += popcount(inside)
            count[child], count[child + 1] = ones, count[cell] - ones
            for part in range(child, child + 2):
                base[part], length[part], j = at, span, below + kept
                while j > below and count[watched[j - 1]] > count[part]:
                    watched[j] = watched[j - 1]
                    j -= 1
                watched[j], kept = part, min(kept + 1, watch[0])
            control[0] -= 10 + 2 * span
        for j in range(start, ends[depth]):
            candidates[row + room + j - start] = candidates[j]
        watching[depth + 1], ends[depth + 1] = kept, row + room + ends[depth] - start
        depth, entering = depth + 1, True
    return EXHAUSTED


class CubeExplorer(Explorer):
    """Also answers N and DS where each point has two labels, since they are then VC."""

    kernel = Kernel(shatter)

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        codes = CubeWalk(*question).codes
        self.tests = [(x, code) for x in self.points for code in codes(x)]
        self.tests_at: dict[int, list[int]] = {}
        for number, (x, _) in enumerate(self.tests):
            self.tests_at.setdefault(x, []).append(number)
        self.watch = numbers([FIRST_WATCHED])
        words = (self.table.size + 63) // 64
        masks = [*(self.table.columns[x].mask(code) for x, code in self.tests), self.table.everyone]
        self.store = words_of(masks, words, self.size * WATCHED * len(self.tests) if words > 1 else 0)

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        offered = numbers(test for x in others for test in self.tests_at[x])
        for forced in product(*(self.tests_at[x] for x in prefix)):
            chosen = numbers([*forced, *[0] * (self.size - len(forced))])
            arguments = (
                self.store,
                len(self.tests),
                self.table.size,
                offered,
                len(forced),
                self.size,
                chosen,
                self.watch,
            )
            if self.kernel.run(*arguments, budget=budget):
                return self._witness(sorted(self.tests[test] for test in chosen))
        return None

    def _witness(self, tests: list[tuple[int, int]]) -> Found:
        cells = [self.table.everyone]
        for x, code in tests:
            agree = self.table.columns[x].mask(code)
            cells = [part for cell in cells for part in (cell & agree, cell & ~agree)]
        return Found(self.size, [x for x, _ in tests], [(cell & -cell).bit_length() - 1 for cell in cells])
