"""Searches for a set of tests on which every pattern of answers occurs.

The tests chosen so far split the concepts into cells. Every cell must shatter the tests still to come, and the smallest
cells fail first. So only a few of the smallest are watched, and a set that passes them is then tried on all concepts.
A watched cell that fits in a word or two is repacked, so that each later test costs it just those.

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
        lowest,
        new_numbers,
        new_words,
        popcount,
    )

MANY_CANDIDATES = 24  # with fewer, repacking a cell from two words into one does not pay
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

    `store` holds each test's concepts as words, then the words of all concepts, then room for repacked cells: two
    words for each test, watched cell and depth. watch[0] cells are watched; it is raised if that proves too few.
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
        self.span = new_numbers(held, cells)  # the words in use: all, or fewer once it is repacked
        self.base = new_numbers(held, cells)  # test t on the cell is at store[base + t * span]

        # For each depth, the watched cells from the smallest up, and the tests that may still be chosen.
        self.watched = new_numbers(held, cells)
        self.watching = new_numbers(held, depths)
        self.candidates = new_numbers(held, depths * self.room)

        self.members = new_numbers(held, 128)  # of the cell that is being repacked
        self.parts = new_words(held, depths * self.words)  # for trying a set on all concepts
        self.wasted, self.last_review = 0, 0

    def run(self) -> bool:
        for w in range(self.words):
            self.masks[w] = self.parts[w] = self.store[self.tests * self.words + w]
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
        if depth < self.forced:
            return self.follow(depth, 0, left)
        if need > 2 and left > need:
            self.repack_small_cells(depth, left)
        for j in range(left - need + 1):
            self.chosen[depth] = self.candidates[depth * self.room + j]
            if self.follow(depth, j + 1, left):
                return True
        return False

    def follow(self, depth: int, first: int, left: int) -> bool:
        """Whether chosen[:depth + 1] extends to a shattered set by the candidates from number `first` on."""
        if self.steps >= self.next_tick:
            self.look_at_clock()
        if depth + 1 == self.size:
            before = self.steps
            if self.is_shattered(0):
                return True
            self.note_waste(self.steps - before)
            return False
        source, left = depth * self.room + first, left - first
        for i in range(self.watching[depth]):  # most sets fail here, before any cell has been split
            left = self.keep_balanced(depth, self.watched[depth * self.cells_a_depth + i], source, left)
            if left < self.size - max(depth + 1, self.forced):
                return False
            source = (depth + 1) * self.room
        if depth + 2 < self.size:
            self.split_watched_cells(depth)
        return self.extend(depth + 1, left)

    def keep_balanced(self, depth: int, cell: int, source: int, left: int) -> int:
        """Passes on to the next depth the candidates that split both halves of the cell evenly, and counts them."""
        self.steps += 8 + left * (self.span[cell] + 1)
        if self.span[cell] == 1:  # the compiler unrolls the loops for a constant span
            return self.keep_balanced_on(depth, cell, source, left, 1)
        if self.span[cell] == 2:
            return self.keep_balanced_on(depth, cell, source, left, 2)
        return self.keep_balanced_on(depth, cell, source, left, self.span[cell])

    def keep_balanced_on(self, depth: int, cell: int, source: int, left: int, span: int) -> int:
        least, mask, base = bit(self.size - depth - 2), cell * self.words, self.base[cell]
        halving, inside = base + self.chosen[depth] * span, 0
        for w in range(span):
            inside += popcount(self.masks[mask + w] & self.store[halving + w])
        outside = self.count[cell] - inside
        target, kept = (depth + 1) * self.room, 0
        for j in range(source, source + left):
            test = self.candidates[j]
            both, second = 0, 0
            for w in range(span):
                passed = self.masks[mask + w] & self.store[base + test * span + w]
                both += popcount(passed & self.store[halving + w])
                second += popcount(passed & ~self.store[halving + w])
            self.candidates[target + kept] = test  # without a branch, as it could not be foreseen
            kept += (both >= least) & (inside - both >= least) & (second >= least) & (outside - second >= least)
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
            span, count = self.span[cell], self.count[cell]
            if (span > 2 and count <= 128) or (span == 2 and count <= 64 and left > MANY_CANDIDATES):
                self.repack(cell, spare + (depth * MOST_WATCHED + i) * 2 * self.tests, depth * self.room, left)

    def repack(self, cell: int, base: int, row: int, left: int) -> None:
        """Numbers the cell's concepts from 0, and writes each candidate's answers on them from store[base] on."""
        count = 0
        for w in range(self.span[cell]):
            rest = self.masks[cell * self.words + w]
            while rest:
                self.members[count] = 64 * w + lowest(rest)
                rest &= rest - 1
                count += 1
        span = (count + 63) // 64
        for w in range(span):
            length = min(64, count - 64 * w)
            self.masks[cell * self.words + w] = 2 * bit(length - 1) - 1  # bit(64) would not fit in a word
            for j in range(row, row + left):
                test = self.candidates[j]
                self.store[base + test * span + w] = self.answers(self.base[cell] + test * self.span[cell], w, length)
        self.steps += count * left
        self.base[cell], self.span[cell] = base, span

    def answers(self, test: int, w: int, length: int) -> int:
        """The bits of the test at store[test] for the w-th 64 of `members`, side by side in one word."""
        answers = 0
        for i in range(64 * w + length - 1, 64 * w - 1, -1):
            answers = 2 * answers + (self.store[test + (self.members[i] >> 6)] >> (self.members[i] & 63) & 1)
        return answers

    # A whole set

    def is_shattered(self, depth: int) -> bool:
        """Whether the part of the class at this depth shatters the tests that were chosen from there on."""
        if depth == self.size:
            return True
        part, test = depth * self.words, self.chosen[depth] * self.words
        for inside in range(2):
            count = 0
            for w in range(self.words):
                side = self.parts[part + w] & (self.store[test + w] if inside else ~self.store[test + w])
                self.parts[part + self.words + w] = side
                count += popcount(side)
            self.steps += 4 + self.words
            if count < bit(self.size - depth - 1) or not self.is_shattered(depth + 1):
                return False
        return True

    def note_waste(self, steps: int) -> None:
        """Watches one more cell if over an eighth of the work goes to sets that pass the watched cells and fail."""
        self.wasted += steps
        if self.wasted > WASTE_BETWEEN_REVIEWS:
            if self.watch[0] < MOST_WATCHED and 8 * self.wasted > self.steps - self.last_review:
                self.watch[0] += 1
            self.wasted = 0
            self.last_review = self.steps
