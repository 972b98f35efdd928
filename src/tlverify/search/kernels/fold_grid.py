"""Searches for a set of points whose patterns hold a Natarajan cube, or a pseudo-cube. It takes at most 64 points.

The points chosen so far put each concept in a cell of a grid, with an axis for each point. With r points to come after
the next, a pattern of a witness needs 2^r concepts. One pass over the concepts counts, in every cell, the labels of all
next points at once, a byte a label. A cell's *marks* are then, for each label, the next points at which it has enough.
A point is tried next only if its marks still hold a Natarajan cube or a pseudo-cube.

The recursion is as deep as the set is large, which is at most the logarithm of the number of concepts.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .machine import Array

if TYPE_CHECKING:
    import cython  # the compiler sees this import
else:
    from .machine import cython
if not cython.compiled:
    from .machine import STEPS_BETWEEN_TICKS, bit, borrow_numbers, new_numbers, new_words

ONES = 0x0101010101010101  # a one in every byte
TOP = 128  # a byte starts so far below this that it gets there when its label is frequent enough


def fold_grid(
    codes: Array,
    concepts: int,
    labels: int,
    natarajan: bool,
    offered: Array,
    forced: int,
    size: int,
    chosen: Array,
    tick: Callable[[], None],
) -> bool:
    """Whether points from `offered` extend chosen[:forced] to the points of a witness. If so, they are in `chosen`.

    `codes` is the table by columns. A code is below `labels`, or -1 for a label too rare to be in a witness.
    """
    search = GridSearch(codes, concepts, labels, natarajan, offered, forced, size, chosen, tick)
    with cython.nogil:
        found = search.run()
    return found


class GridSearch:
    def __init__(
        self,
        codes: Array,
        concepts: int,
        labels: int,
        natarajan: bool,
        offered: Array,
        forced: int,
        size: int,
        chosen: Array,
        tick: Callable[[], None],
    ) -> None:
        held: list[object] = []
        self.held, self.tick = held, tick
        self.steps, self.next_tick = 0, STEPS_BETWEEN_TICKS
        self.concepts, self.labels, self.natarajan = concepts, labels, natarajan
        self.forced, self.size, self.room = forced, size, len(offered)
        self.codes, self.offered = borrow_numbers(held, codes), borrow_numbers(held, offered)
        self.chosen = borrow_numbers(held, chosen)
        most_cells = labels ** (size - 1)

        # Offered point j is counted in word j % span of each label, at byte j // span.
        self.span = (self.room + 7) // 8
        self.row = self.span * self.labels
        self.units = new_words(held, self.concepts * self.row)  # for each concept, a one for each label that it gives
        self.flags = new_words(held, self.room)  # each offered point's bit among the marks

        # For each depth, the concepts whose labels so far are all of use, and their cells.
        self.members = new_numbers(held, self.size * self.concepts)
        self.cell_of = new_numbers(held, self.size * self.concepts)
        self.living = new_numbers(held, self.size)

        # Scratch. After the marks of the whole grid comes room for those of ever smaller parts of it.
        self.sums = new_words(held, most_cells * self.row)
        self.added = new_numbers(held, most_cells)
        self.marks = new_words(held, 2 * most_cells * labels)

    def run(self) -> bool:
        for j in range(self.room):
            word, byte = j % self.span, j // self.span
            self.flags[j] = bit(8 * byte + word)
            for concept in range(self.concepts):
                code = self.codes[self.offered[j] * self.concepts + concept]
                if code >= 0:
                    self.units[concept * self.row + code * self.span + word] |= bit(8 * byte)
        for concept in range(self.concepts):
            self.members[concept] = concept
        self.living[0] = self.concepts
        cells, wanted = 1, 0
        for depth in range(self.forced):
            self.refine(depth)
            cells *= self.labels
        for j in range(self.room):
            wanted |= self.flags[j]
        return self.extend(self.forced, cells, wanted)

    def look_at_clock(self) -> None:
        self.next_tick = self.steps + STEPS_BETWEEN_TICKS
        self.tick()

    def extend(self, depth: int, cells: int, wanted: int) -> bool:
        """Whether chosen[:depth] extends to a witness by some of the points whose flags are in `wanted`."""
        if self.steps >= self.next_tick:
            self.look_at_clock()
        self.count_labels(depth, cells)
        self.set_marks(cells, wanted)
        length = cells * self.labels
        wanted = self.in_cubes(0, length, wanted) if self.natarajan else self.in_pseudo_cubes(length)
        left = 0
        for j in range(self.room):
            left += wanted & self.flags[j] != 0
        for j in range(self.room):
            if wanted & self.flags[j] == 0 or left < self.size - depth:
                continue
            self.chosen[depth] = self.offered[j]
            if depth + 1 == self.size:
                return True
            wanted ^= self.flags[j]
            left -= 1
            self.refine(depth)
            if self.extend(depth + 1, length, wanted):
                return True
        return False

    def refine(self, depth: int) -> None:
        """Lays out the concepts of the next depth, by the point chosen at this one."""
        first, column = depth * self.concepts, self.chosen[depth] * self.concepts
        kept = first + self.concepts
        for i in range(first, first + self.living[depth]):
            code = self.codes[column + self.members[i]]
            self.members[kept] = self.members[i]
            self.cell_of[kept] = self.cell_of[i] * self.labels + code
            kept += code >= 0
        self.living[depth + 1] = kept - first - self.concepts

    def count_labels(self, depth: int, cells: int) -> None:
        start = ONES * (TOP - min(bit(self.size - depth - 1), TOP))
        for w in range(cells * self.row):
            self.sums[w] = start
        for cell in range(cells):
            self.added[cell] = 0
        for i in range(depth * self.concepts, depth * self.concepts + self.living[depth]):
            cell = self.cell_of[i]
            source, target = self.members[i] * self.row, cell * self.row
            for w in range(self.row):
                self.sums[target + w] += self.units[source + w]
            self.added[cell] += 1
            if self.added[cell] & 63 == 0:  # a byte that has reached its top bit goes back to it, lest it overflow
                for w in range(target, target + self.row):
                    tops = self.sums[w] & (ONES * TOP)
                    self.sums[w] &= ~(tops - (tops >> 7))
        self.steps += (self.living[depth] + 4 * cells) * self.row

    def set_marks(self, cells: int, wanted: int) -> None:
        for entry in range(cells * self.labels):
            marks = 0
            for word in range(self.span):
                marks |= (self.sums[entry * self.span + word] >> 7 & ONES) << word
            self.marks[entry] = marks & wanted

    def in_cubes(self, first: int, length: int, wanted: int) -> int:
        """Those of the wanted points whose marks in marks[first:first + length] hold a cube."""
        if length == 1:
            whole: int = self.marks[first] & wanted
            return whole
        part, below, found = length // self.labels, first + length, 0
        for f in range(self.labels):
            for g in range(f):
                some = 0
                for i in range(part):
                    both = self.marks[first + f * part + i] & self.marks[first + g * part + i]
                    self.marks[below + i] = both
                    some |= both
                self.steps += part + 4
                if some & wanted & ~found:
                    found |= self.in_cubes(below, part, some & wanted & ~found)
        return found

    def in_pseudo_cubes(self, length: int) -> int:
        """The points that keep a mark, once every mark that is alone on some line of the grid has been removed."""
        changed = True
        while changed:
            changed = False
            stride = 1
            while stride < length:
                changed |= self.remove_lone_marks(length, stride)
                stride *= self.labels
        found = 0
        for i in range(length):
            found |= self.marks[i]
        return found

    def remove_lone_marks(self, length: int, stride: int) -> bool:
        """On the lines along one axis. Whether there were any."""
        lone = 0
        for block in range(length // (stride * self.labels)):
            for first in range(block * stride * self.labels, block * stride * self.labels + stride):
                once, twice = 0, 0
                for label in range(self.labels):
                    twice |= once & self.marks[first + label * stride]
                    once |= self.marks[first + label * stride]
                lone |= once ^ twice
                for label in range(self.labels):
                    self.marks[first + label * stride] &= twice
        self.steps += 3 * length
        return lone != 0
