"""Searches for a sequence of points whose trie holds a complete binary tree.

The points chosen so far split the concepts into cells, which are the leaves of the trie. With r levels still to come,
only cells of at least 2^r concepts are of use. One pass over the concepts counts the labels of every next point in
every cell, and a fold up the trie tells which next points can still work.

The counts of one point share a word, with a lane of bits for each label. A lane starts so far below its top bit that
it reaches that bit just when the label is frequent enough.

The recursion is as deep as the sequence is long, which is at most the logarithm of the number of concepts.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .arrays import LANE_BITS, MOST_LANES
from .machine import Array

if TYPE_CHECKING:
    import cython  # the compiler sees this import
else:
    from .machine import cython
if not cython.compiled:
    from .machine import STEPS_BETWEEN_TICKS, bit, borrow_numbers, new_numbers


def descend(
    codes: Array,
    units: Array,
    concepts: int,
    labels: int,
    prefix: Array,
    rising: bool,
    size: int,
    points: Array,
    tick: Callable[[], None],
) -> bool:
    """Whether `prefix` extends to a sequence of `size` levels. If so, it is left in `points`.

    `codes` is the table by rows. `units` is the same table with a one in the lane of each label; labels may share a
    lane. With `rising`, the points must be taken in order.
    """
    search = SequenceSearch(codes, units, concepts, labels, prefix, rising, size, points, tick)
    with cython.nogil:
        found = search.run()
    return found


class SequenceSearch:
    def __init__(
        self,
        codes: Array,
        units: Array,
        concepts: int,
        labels: int,
        prefix: Array,
        rising: bool,
        size: int,
        points: Array,
        tick: Callable[[], None],
    ) -> None:
        held: list[object] = []
        self.held, self.tick = held, tick
        self.steps, self.next_tick = 0, STEPS_BETWEEN_TICKS
        self.concepts, self.width = concepts, len(codes) // concepts
        self.size, self.rising = size, rising
        self.codes, self.units = borrow_numbers(held, codes), borrow_numbers(held, units)
        self.prefix, self.forced = borrow_numbers(held, prefix), len(prefix)
        self.points = borrow_numbers(held, points)
        depths = self.size + 1

        lanes = min(labels, MOST_LANES)
        lane_bits = LANE_BITS // lanes
        self.lanes_shared = labels > lanes
        self.lane_top = bit(lane_bits - 1)
        self.lane_ones = 0  # a one in every lane
        for lane in range(lanes):
            self.lane_ones |= bit(lane * lane_bits)

        # The cells of a depth stand in trie order, from place depth * concepts of these arrays.
        self.order = new_numbers(held, depths * self.concepts)  # their concepts
        self.ends = new_numbers(held, depths * self.concepts)  # where each ends in `order`
        self.fork = new_numbers(held, depths * self.concepts)  # the level at which each parts from the one before
        self.cells = new_numbers(held, depths)  # how many there are
        self.viable = new_numbers(held, depths * self.width)  # whether each point is worth trying next

        # Row t counts, for each next point, the live nodes so far at level t under the open node above it.
        self.alive = new_numbers(held, depths * self.width)
        self.sums = new_numbers(held, self.width)
        self.tally = new_numbers(held, labels)
        self.place = new_numbers(held, labels)

    def run(self) -> bool:
        for concept in range(self.concepts):
            self.order[concept] = concept
        self.ends[0] = self.concepts
        self.cells[0] = 1
        return self.extend(0)

    def look_at_clock(self) -> None:
        self.next_tick = self.steps + STEPS_BETWEEN_TICKS
        self.tick()

    def extend(self, depth: int) -> bool:
        """Whether points[:depth], whose cells are laid out, extends to a whole sequence."""
        self.fold_trie(depth)
        if depth == self.size:
            root_lives: bool = self.alive[0] != 0
            return root_lives
        self.mark_viable_points(depth)
        first = self.points[depth - 1] + 1 if self.rising and depth > 0 else 0
        for x in range(first, self.width):
            if not self.viable[depth * self.width + x]:
                continue
            if self.steps >= self.next_tick:
                self.look_at_clock()
            self.points[depth] = x
            self.split_cells(depth, x)
            enough_cells = self.cells[depth + 1] >> (depth + 1) != 0
            if enough_cells and self.extend(depth + 1):
                return True
        return False

    def mark_viable_points(self, depth: int) -> None:
        row = depth * self.width
        for x in range(self.width):
            self.viable[row + x] = self.alive[x] != 0 and (depth >= self.forced or x == self.prefix[depth])
        for level in range(depth):
            self.viable[row + self.points[level]] = 0

    # Judging all next points at once

    def fold_trie(self, depth: int) -> None:
        """Leaves in alive[x] whether the root lives if x comes next.

        A cell lives if x may split it into two parts of use, and a node above lives if two of its children do.
        """
        for i in range((depth + 1) * self.width):
            self.alive[i] = 0
        first = depth * self.concepts
        last = first + self.cells[depth] - 1
        low = first
        for cell in range(first, last + 1):
            high = self.ends[cell]
            self.judge_cell(depth, low, high)
            low = high
            still_open = self.fork[cell + 1] if cell < last else -1
            for level in range(depth - 1, still_open, -1):
                self.close_node(level)
        self.steps += (self.cells[depth] + depth) * self.width

    def judge_cell(self, depth: int, low: int, high: int) -> None:
        """Adds the cell order[low:high] to the live ones, for each next point at which it may split well enough."""
        row = depth * self.width
        if depth == self.size or depth < self.forced or high - low >= self.lane_top:  # no need, or no room, to count
            for x in range(self.width):
                self.alive[row + x] += 1
            return
        half = bit(self.size - depth - 1)
        self.count_labels(low, high, half)
        tops = self.lane_top * self.lane_ones
        halves = half * self.lane_ones
        for x in range(self.width):
            reached = self.sums[x] & tops
            splits = reached & (reached - 1)  # two lanes are full enough
            if self.lanes_shared:
                splits |= (self.sums[x] - halves) & reached  # or one is so twice over, and may hold two labels
            self.alive[row + x] += is_positive(splits)

    def count_labels(self, low: int, high: int, half: int) -> None:
        """Fills `sums` so that a lane's top bit is set if `half` of the concepts order[low:high] fall in it."""
        for x in range(self.width):
            self.sums[x] = self.lane_ones * (self.lane_top - half)
        for j in range(low, high):
            row = self.order[j] * self.width
            for x in range(self.width):
                self.sums[x] += self.units[row + x]
        self.steps += (high - low + 4) * self.width

    def close_node(self, level: int) -> None:
        """All children of the open node at this level are counted, so it can be counted itself."""
        row, children = level * self.width, (level + 1) * self.width
        for x in range(self.width):
            self.alive[row + x] += is_positive(self.alive[children + x] >> 1)
            self.alive[children + x] = 0

    # Taking a point

    def split_cells(self, depth: int, x: int) -> None:
        """Lays out the cells of the next depth: the parts of use of each cell that has at least two."""
        half = bit(self.size - depth - 1)
        first = depth * self.concepts
        self.cells[depth + 1] = 0
        low = first
        parting = depth  # the level at which the next cell to be made parts from the last
        for cell in range(first, first + self.cells[depth]):
            high = self.ends[cell]
            parting = min(parting, self.fork[cell])
            if self.tally_labels(low, high, x, half) > 1:
                self.add_parts(depth, low, high, x, parting)
                parting = depth
            else:
                for j in range(low, high):
                    self.tally[self.codes[self.order[j] * self.width + x]] = 0
            self.steps += 5 * (high - low)
            low = high

    def tally_labels(self, low: int, high: int, x: int, half: int) -> int:
        """Tallies the labels of order[low:high] at x, and counts those that occur at least `half` times."""
        frequent = 0
        for j in range(low, high):
            code = self.codes[self.order[j] * self.width + x]
            self.tally[code] += 1
            frequent += self.tally[code] == half
        return frequent

    def add_parts(self, depth: int, low: int, high: int, x: int, parting: int) -> None:
        """Makes a cell at the next depth for each frequent label of order[low:high], and clears the tally."""
        half = bit(self.size - depth - 1)
        for j in range(low, high):
            concept = self.order[j]
            code = self.codes[concept * self.width + x]
            if self.tally[code]:  # the label's first concept
                self.place[code] = -1
                if self.tally[code] >= half:
                    self.place[code] = self.add_cell(depth + 1, self.tally[code], parting)
                    parting = depth
                self.tally[code] = 0
            if self.place[code] >= 0:
                self.order[self.place[code]] = concept
                self.place[code] += 1

    def add_cell(self, depth: int, length: int, parting: int) -> int:
        """Returns where the new cell's concepts go in `order`."""
        first = depth * self.concepts
        cell = first + self.cells[depth]
        start = self.ends[cell - 1] if cell > first else first
        self.ends[cell] = start + length
        self.fork[cell] = parting
        self.cells[depth] += 1
        return start


def is_positive(number: int) -> int:
    """1 or 0, for a number that is not negative. Unlike a comparison, this is vectorised on every processor."""
    return (-number >> 63) & 1
