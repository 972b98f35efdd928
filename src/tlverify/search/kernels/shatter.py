"""Searches for a set of tests on which every pattern of answers occurs.

The tests chosen so far split the concepts into cells. Every cell must shatter the tests still to come, and the smallest
cells fail first. So only a few of the smallest are watched, and a set that passes them is then tried on all concepts.
A watched cell that fits in a word is repacked, so that each later test costs it a single popcount.

The recursion is as deep as the set is large, which is at most the logarithm of the number of concepts.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .arrays import MOST_WATCHED
from .machine import Array

if TYPE_CHECKING:
    import cython  # the compiler sees this import
else:
    from .machine import cython
if not cython.compiled:
    from .machine import (
        STEPS_BETWEEN_TICKS,
        bit,
        borrow_numbers,
        borrow_words,
        new_numbers,
        new_words,
        popcount,
    )

WASTE_BETWEEN_REVIEWS = 100_000  # steps spent on sets that fail on all concepts, before more cells may be watched


def shatter(
    store: Array,
    tests: int,
    concepts: int,
    offered: Array,
    forced: int,
    size: int,
    chosen: Array,
    watch: Array,
    tick: Callable[[], None],
) -> bool:
    """Whether tests from `offered` extend chosen[:forced] to a shattered set of `size`. If so, it is left in `chosen`.

    `store` holds each test's concepts as words, then the words of all concepts, then room for repacked cells: a word
    for each test, watched cell and depth. watch[0] cells are watched; it is raised if that proves too few.
    """
    search = SetSearch(store, tests, concepts, offered, forced, size, chosen, watch, tick)
    with cython.nogil:
        found = search.run()
    return found


class SetSearch:
    def __init__(
        self,
        store: Array,
        tests: int,
        concepts: int,
        offered: Array,
        forced: int,
        size: int,
        chosen: Array,
        watch: Array,
        tick: Callable[[], None],
    ) -> None:
        held: list[object] = []
        self.held, self.tick = held, tick
        self.steps, self.next_tick = 0, STEPS_BETWEEN_TICKS
        self.tests, self.concepts, self.words = tests, concepts, (concepts + 63) // 64
        self.forced, self.size = forced, size
        self.store = borrow_words(held, store)
        self.offered, self.room = borrow_numbers(held, offered), len(offered)
        self.chosen, self.watch = borrow_numbers(held, chosen), borrow_numbers(held, watch)
        depths = self.size + 1

        # The cells. Each depth has room for both halves of every cell watched at the depth before.
        self.cells_a_depth = 2 * MOST_WATCHED
        cells = depths * self.cells_a_depth
        self.masks = new_words(held, cells * self.words)  # a cell's concepts
        self.count = new_numbers(held, cells)  # how many they are
        self.span = new_numbers(held, cells)  # the words in use: all, or one once it is repacked
        self.base = new_numbers(held, cells)  # test t on the cell is at store[base + t * span]

        # For each depth, the watched cells from the smallest up, and the tests that may still be chosen.
        self.watched = new_numbers(held, cells)
        self.watching = new_numbers(held, depths)
        self.candidates = new_numbers(held, depths * self.room)

        # For trying a set on all concepts. A pattern has occurred if it bears the present stamp.
        self.seen, self.stamp = new_numbers(held, bit(self.size)), 0
        self.wasted, self.last_review = 0, 0

    def run(self) -> bool:
        for w in range(self.words):
            self.masks[w] = self.store[self.tests * self.words + w]
        self.count[0] = self.concepts
        self.span[0] = self.words
        self.watching[0] = 1
        for j in range(self.room):
            self.candidates[j] = self.offered[j]
        return self.extend(0, self.room)

    def look_at_clock(self) -> None:
        self.next_tick = self.steps + STEPS_BETWEEN_TICKS
        self.tick()

    def extend(self, depth: int, left: int) -> bool:
        """Whether chosen[:depth] extends to a shattered set by some of the `left` candidates of this depth."""
        need = self.size - depth
        wanted = self.size - max(depth, self.forced)
        for i in range(self.watching[depth]):
            left = self.keep_balanced(depth, self.watched[depth * self.cells_a_depth + i], left)
            if left < wanted:
                return False
        if depth < self.forced:
            return self.follow(depth, 0, left)
        if need > 2 and left > need:
            self.repack_small_cells(depth, left)
        for j in range(left - wanted + 1):
            self.chosen[depth] = self.candidates[depth * self.room + j]
            if self.follow(depth, j + 1, left):
                return True
        return False

    def follow(self, depth: int, first: int, left: int) -> bool:
        """Whether chosen[:depth + 1] extends to a shattered set by the candidates from number `first` on."""
        if self.steps >= self.next_tick:
            self.look_at_clock()
        if depth + 1 == self.size:
            if self.is_shattered():
                return True
            self.note_waste()
            return False
        self.split_watched_cells(depth)
        source, target = depth * self.room + first, (depth + 1) * self.room
        for j in range(left - first):
            self.candidates[target + j] = self.candidates[source + j]
        return self.extend(depth + 1, left - first)

    def keep_balanced(self, depth: int, cell: int, left: int) -> int:
        """Keeps the candidates that leave enough of the cell on both sides. Counts them; -1 if it is too small."""
        least = bit(self.size - depth - 1)
        most = self.count[cell] - least
        if most < least:
            return -1
        row, base, span = depth * self.room, self.base[cell], self.span[cell]
        kept = 0
        if span == 1:
            mask = self.masks[cell * self.words]
            for j in range(left):
                test = self.candidates[row + j]
                ones = popcount(self.store[base + test] & mask)
                self.candidates[row + kept] = test
                kept += (ones >= least) & (ones <= most)  # without a branch, as it could not be foreseen
        else:
            for j in range(left):
                test = self.candidates[row + j]
                ones = 0
                for w in range(span):
                    ones += popcount(self.store[base + test * span + w] & self.masks[cell * self.words + w])
                self.candidates[row + kept] = test
                kept += (ones >= least) & (ones <= most)
        self.steps += 8 + left * (span + 1)
        return kept

    # The watched cells

    def split_watched_cells(self, depth: int) -> None:
        """Splits them by the test chosen at this depth, and watches the smallest halves at the next."""
        self.watching[depth + 1] = 0
        for i in range(self.watching[depth]):
            inside = (depth + 1) * self.cells_a_depth + 2 * i
            outside = inside + 1
            self.split(self.watched[depth * self.cells_a_depth + i], self.chosen[depth], inside, outside)
            self.watch_if_small(depth + 1, inside)
            self.watch_if_small(depth + 1, outside)

    def split(self, cell: int, test: int, inside: int, outside: int) -> None:
        base, span = self.base[cell], self.span[cell]
        ones = 0
        for w in range(span):
            mask = self.masks[cell * self.words + w]
            passed = mask & self.store[base + test * span + w]
            self.masks[inside * self.words + w] = passed
            self.masks[outside * self.words + w] = mask ^ passed
            ones += popcount(passed)
        self.count[inside] = ones
        self.count[outside] = self.count[cell] - ones
        self.base[inside] = self.base[outside] = base
        self.span[inside] = self.span[outside] = span
        self.steps += 10 + 2 * span

    def watch_if_small(self, depth: int, cell: int) -> None:
        """Inserts the cell by size among those watched. If they are then too many, the largest drops out."""
        first = depth * self.cells_a_depth
        place = first + self.watching[depth]
        while place > first and self.count[self.watched[place - 1]] > self.count[cell]:
            self.watched[place] = self.watched[place - 1]
            place -= 1
        self.watched[place] = cell
        self.watching[depth] = min(self.watching[depth] + 1, self.watch[0])

    def repack_small_cells(self, depth: int, left: int) -> None:
        spare = (self.tests + 1) * self.words
        for i in range(self.watching[depth]):
            cell = self.watched[depth * self.cells_a_depth + i]
            if self.span[cell] > 1 and self.count[cell] <= 64:
                self.repack(cell, spare + (depth * MOST_WATCHED + i) * self.tests, depth * self.room, left)

    def repack(self, cell: int, base: int, row: int, left: int) -> None:
        """Numbers the cell's concepts from 0, and writes each candidate's answers on them as store[base + test]."""
        for j in range(row, row + left):
            test = self.candidates[j]
            self.store[base + test] = self.answers_on(cell, test)
        self.steps += self.count[cell] * left
        self.base[cell] = base
        self.span[cell] = 1
        self.masks[cell * self.words] = 2 * bit(self.count[cell] - 1) - 1  # bit(64) would not fit in a word

    def answers_on(self, cell: int, test: int) -> int:
        """The test's bits at the cell's concepts, side by side in one word."""
        answers, number = 0, 0
        for w in range(self.words):
            rest = self.masks[cell * self.words + w]
            passed = self.store[test * self.words + w]
            while rest:
                lowest = rest & ~(rest - 1)
                answers |= bit(number) * (passed & lowest != 0)
                rest ^= lowest
                number += 1
        return answers

    # A whole set

    def is_shattered(self) -> bool:
        self.stamp += 1
        patterns = 0
        for concept in range(self.concepts):
            pattern = 0
            for i in range(self.size):
                word = self.store[self.chosen[i] * self.words + (concept >> 6)]
                pattern = 2 * pattern + (word >> (concept & 63) & 1)
            patterns += self.seen[pattern] != self.stamp
            self.seen[pattern] = self.stamp
        self.steps += self.concepts * self.size
        return patterns >> self.size != 0

    def note_waste(self) -> None:
        """Watches one more cell if over an eighth of the work goes to sets that pass the watched cells and fail."""
        self.wasted += self.concepts * self.size
        if self.wasted > WASTE_BETWEEN_REVIEWS:
            if self.watch[0] < MOST_WATCHED and 8 * self.wasted > self.steps - self.last_review:
                self.watch[0] += 1
            self.wasted = 0
            self.last_review = self.steps
