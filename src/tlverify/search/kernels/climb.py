"""Searches for a chain, from the front.

A move is a point x with two labels, f and g. Made at depth k, it requires that concept k and all earlier ones have
label g at x, and that all later ones have label f.

After k moves, cell i < k holds the candidates for concept i, and the last cell those for concepts k and above.
The cells are disjoint ranges of one array, narrowed by moving concepts within them, so nothing is copied or undone.

The last cell must hold the rest of the chain by itself. Many prefixes lead to the same last cell, so when one is met
again it is probed alone, with the earlier cells ignored, and the outcome is remembered.

A chain can be thousands long, so the search keeps its own stack and does not recurse.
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
    from .machine import STEPS_BETWEEN_TICKS, bit, borrow_numbers, new_numbers

FEW_LABELS = 8
LONGEST_PROBE = 8  # without the earlier cells to prune it, a longer probe can cost more than the whole search
SET_BITS = 62  # a set of labels has bit (code mod 62), so it may hold too much, and narrowing has the last say
KEY_MASK = (1 << 62) - 1
SEEN, HOLDS, FAILS = 1, 2, 3  # what the memo knows of a last cell


def climb(
    codes: Array,
    salts: Array,
    labels: int,
    prefix: Array,
    size: int,
    memo: Array,
    points: Array,
    concepts: Array,
    tick: Callable[[], None],
) -> bool:
    """Whether the points of `prefix` extend to a chain of `size`. If so, it is left in `points` and `concepts`.

    `codes` is the table by rows. The memo knows a set of concepts by the sum of their random `salts`.
    """
    search = ChainSearch(codes, salts, labels, prefix, size, memo, points, concepts, tick)
    with cython.nogil:
        found = search.run()
    return found


class ChainSearch:
    def __init__(
        self,
        codes: Array,
        salts: Array,
        labels: int,
        prefix: Array,
        size: int,
        memo: Array,
        points: Array,
        concepts: Array,
        tick: Callable[[], None],
    ) -> None:
        held: list[object] = []
        self.held, self.tick = held, tick
        self.steps, self.next_tick = 0, STEPS_BETWEEN_TICKS
        self.size, self.labels = size, labels
        self.height, self.width = len(salts), len(codes) // len(salts)
        self.codes, self.salts = borrow_numbers(held, codes), borrow_numbers(held, salts)
        self.prefix, self.forced = borrow_numbers(held, prefix), len(prefix)
        self.memo, self.memo_entries = borrow_numbers(held, memo), len(memo) // 2  # each a key and what is known
        self.chain = borrow_numbers(held, concepts)
        depths = self.size + 1

        # The cells. Each keeps its start while it shrinks, and has a length for every depth.
        self.order = new_numbers(held, self.height)
        self.start = new_numbers(held, depths)
        self.lengths = new_numbers(held, depths * (depths + 1) // 2)

        # The stack, with an entry for each depth.
        self.points = borrow_numbers(held, points)  # the x of the latest move
        self.last_f = new_numbers(held, depths)
        self.last_g = new_numbers(held, depths)
        self.floor = new_numbers(held, depths)  # a probe ignores the cells below its floor; 0 outside probes
        self.probe_keys = new_numbers(held, depths)
        self.options = new_numbers(held, depths * self.width)  # for each point, the labels that can still be g

        # Scratch.
        self.label_bit = new_numbers(held, self.labels)
        self.seen = new_numbers(held, self.width)
        self.tally = new_numbers(held, self.labels)

        # With many labels, most choices of g are ruled out in advance by `mark_able_labels`.
        self.many_labels = self.labels > FEW_LABELS
        self.able = new_numbers(held, depths * self.labels if self.many_labels else 0)
        self.given = new_numbers(held, self.width * self.labels if self.many_labels else 0)
        self.varies = new_numbers(held, self.width)
        self.stamp = 0

    def run(self) -> bool:
        for code in range(self.labels):
            self.label_bit[code] = bit(code % SET_BITS)
        for concept in range(self.height):
            self.order[concept] = concept
        self.set_length(0, 0, self.height)
        depth = 0
        self.enter(depth)
        while depth >= 0:
            if self.steps >= self.next_tick:
                self.look_at_clock()
            g = self.next_move(depth)
            if g == self.labels:
                if depth > 0 and self.floor[depth] == depth:  # a probe began here
                    self.remember(self.probe_keys[depth - 1], FAILS)
                depth -= 1
            elif self.make_move(depth, g):
                depth += 1
                if depth < self.size:
                    self.enter(depth)
                elif self.floor[depth] > 0:  # a probe got through, so its move is now made in earnest
                    depth = self.floor[depth] - 1
                    self.remember(self.probe_keys[depth], HOLDS)
                else:
                    for cell in range(self.size + 1):
                        self.chain[cell] = self.order[self.start[cell]]
                    return True
        return False

    def look_at_clock(self) -> None:
        self.next_tick = self.steps + STEPS_BETWEEN_TICKS
        self.tick()

    def length(self, depth: int, cell: int) -> int:
        length: int = self.lengths[(depth * (depth + 1) >> 1) + cell]
        return length

    def set_length(self, depth: int, cell: int, length: int) -> None:
        self.lengths[(depth * (depth + 1) >> 1) + cell] = length

    # Arriving at a depth

    def enter(self, depth: int) -> None:
        """Works out the options at this depth, and leaves no move to try if too few points have any."""
        self.points[depth] = 0
        self.last_f[depth] = -1
        self.inherit_options(depth)
        for cell in range(depth, self.floor[depth] - 1, -1):
            if cell < depth - 1 and self.length(depth, cell) == self.length(depth - 1, cell):
                continue  # it has not shrunk, so the inherited options allow for it
            self.collect_labels(depth, cell)
            if self.restrict_options(depth, cell) < self.size - depth:
                self.points[depth] = self.width
                return

    def inherit_options(self, depth: int) -> None:
        row = depth * self.width
        if depth > self.floor[depth]:
            for x in range(self.width):
                self.options[row + x] = self.options[row - self.width + x]
        else:
            for x in range(self.width):
                self.options[row + x] = -1  # every label
        if depth > 0:
            self.options[row + self.points[depth - 1]] = 0

    def collect_labels(self, depth: int, cell: int) -> None:
        """Leaves in `seen`, for each point, the set of labels that occur in the cell."""
        length = self.length(depth, cell)
        for x in range(self.width):
            self.seen[x] = 0
        for j in range(self.start[cell], self.start[cell] + length):
            row = self.order[j] * self.width
            for x in range(self.width):
                self.seen[x] |= self.label_bit[self.codes[row + x]]
        self.steps += (length + 4) * self.width

    def restrict_options(self, depth: int, cell: int) -> int:
        """A later g must occur in every cell, and the last cell needs an f too. Counts the points still usable."""
        row = depth * self.width
        needs_two = cell == depth and self.labels <= SET_BITS
        usable = 0
        for x in range(self.width):
            seen = self.seen[x]
            if needs_two and seen & (seen - 1) == 0:
                seen = 0
            self.options[row + x] &= seen
            usable += self.options[row + x] != 0
        return usable

    # Choosing a move

    def next_move(self, depth: int) -> int:
        """Goes on to the next (x, f, g) in lexicographic order. Returns g, or `labels` if no move is left."""
        while self.points[depth] < self.width:
            x = self.points[depth]
            if self.may_use(depth, x):
                g = self.next_labels(depth, x)
                if g < self.labels:
                    return g
            self.points[depth] = x + 1
            self.last_f[depth] = -1
        return self.labels

    def may_use(self, depth: int, x: int) -> bool:
        if self.options[depth * self.width + x] == 0:
            return False
        return depth >= self.forced or self.floor[depth] > 0 or x == self.prefix[depth]

    def next_labels(self, depth: int, x: int) -> int:
        """Goes on to the next (f, g) at this point. Returns g, or `labels` if no pair is left."""
        while True:
            self.steps += 3 * self.length(depth, depth)
            if self.last_f[depth] >= 0:
                g = self.next_g(depth, x)
                if g < self.labels:
                    return g
            f = self.next_f(depth, x)
            if f == self.labels:
                return self.labels
            self.last_f[depth] = f
            self.last_g[depth] = -1
            if self.many_labels:
                self.mark_able_labels(depth, x, f)

    def next_f(self, depth: int, x: int) -> int:
        """The least untried label that enough of the last cell has for the rest of the chain; else `labels`."""
        low = self.start[depth]
        high = low + self.length(depth, depth)
        need, tried = self.size - depth, self.last_f[depth]
        f = self.labels
        for j in range(low, high):
            code = self.codes[self.order[j] * self.width + x]
            self.tally[code] += 1
            if self.tally[code] == need and tried < code < f:
                f = code
        for j in range(low, high):
            self.tally[self.codes[self.order[j] * self.width + x]] = 0
        return f

    def next_g(self, depth: int, x: int) -> int:
        """The least untried label in the last cell that is an option and is not f; else `labels`."""
        low = self.start[depth]
        f, tried = self.last_f[depth], self.last_g[depth]
        options = self.options[depth * self.width + x]
        g = self.labels
        for j in range(low, low + self.length(depth, depth)):
            code = self.codes[self.order[j] * self.width + x]
            is_better = tried < code < g and code != f and options & self.label_bit[code] != 0
            if is_better and (not self.many_labels or self.able[depth * self.labels + code]):
                g = code
        return g

    def mark_able_labels(self, depth: int, x: int, f: int) -> None:
        """Marks each label g at x that some concept fit to be number `depth` of the chain has.

        At each later point of the chain, that concept shares its label with one in the new last cell, and that cell
        is not constant there.
        """
        low = self.start[depth]
        high = low + self.length(depth, depth)
        able = depth * self.labels
        self.survey_new_last_cell(low, high, x, f)
        for j in range(low, high):
            self.able[able + self.codes[self.order[j] * self.width + x]] = 0
        for j in range(low, high):
            row = self.order[j] * self.width
            shared = 0
            for y in range(self.width):
                shared += self.varies[y] & (self.given[y * self.labels + self.codes[row + y]] == self.stamp)
            if shared >= self.size - depth - 1:
                self.able[able + self.codes[row + x]] = 1
        self.steps += 2 * (high - low) * self.width

    def survey_new_last_cell(self, low: int, high: int, x: int, f: int) -> None:
        """Of the concepts with label f at x, stamps their labels in `given`, and notes in `varies` where they do."""
        self.stamp += 1
        for y in range(self.width):
            self.varies[y] = 0
        first_row = -1
        for j in range(low, high):
            row = self.order[j] * self.width
            if self.codes[row + x] != f:
                continue
            if first_row < 0:
                first_row = row
            for y in range(self.width):
                code = self.codes[row + y]
                self.given[y * self.labels + code] = self.stamp
                self.varies[y] |= code != self.codes[first_row + y]

    # Making a move

    def make_move(self, depth: int, g: int) -> bool:
        """Lays out the cells of the next depth, for the move or for a probe of it. False if the move fails."""
        key = self.key_of_new_last_cell(depth)
        known = self.recall(key) if key >= 0 else 0
        if known == FAILS:
            self.last_g[depth] = self.labels  # no other g can save this f
            return False
        if known == SEEN:  # g stays untried, so that the move comes up again after the probe
            self.probe_keys[depth] = key
            self.floor[depth + 1] = depth + 1
            self.set_length(depth + 1, depth, 0)
        else:
            self.last_g[depth] = g
            self.floor[depth + 1] = self.floor[depth]
        return self.narrow_cells(depth, g)

    def narrow_cells(self, depth: int, g: int) -> bool:
        """Keeps label g in each cell, and makes a new last cell of those with f in the old. False if one is empty."""
        x = self.points[depth]
        for cell in range(self.floor[depth + 1], depth + 1):
            low = self.start[cell]
            kept = self.bring_forward(low, low + self.length(depth, cell), x, g)
            if kept == 0:
                return False
            self.set_length(depth + 1, cell, kept)
        low = self.start[depth] + self.length(depth + 1, depth)
        high = self.start[depth] + self.length(depth, depth)
        kept = self.bring_forward(low, high, x, self.last_f[depth])
        self.start[depth + 1] = low
        self.set_length(depth + 1, depth + 1, kept)
        return kept > 0

    def bring_forward(self, low: int, high: int, x: int, label: int) -> int:
        """Moves the concepts with this label at x to the front of order[low:high], and counts them."""
        front = low
        for j in range(low, high):  # always swapping is faster than a branch that cannot be foreseen
            concept = self.order[j]
            self.order[j] = self.order[front]
            self.order[front] = concept
            front += self.codes[concept * self.width + x] == label
        self.steps += 2 * (high - low) + 4
        return front - low

    # The memo of last cells

    def key_of_new_last_cell(self, depth: int) -> int:
        """The memo's key for the last cell that the move leads to, or -1 if that cell is not worth probing."""
        need, length = self.size - depth, self.length(depth, depth)
        if need <= 2 or need > LONGEST_PROBE or length >= 10 * need:  # a roomy cell is all but sure to hold the rest
            return -1
        x, f = self.points[depth], self.last_f[depth]
        key = need
        for j in range(self.start[depth], self.start[depth] + length):
            concept = self.order[j]
            is_member = self.codes[concept * self.width + x] == f
            key = (key + self.salts[concept] * is_member) & KEY_MASK
        return key

    def recall(self, key: int) -> int:
        """What is known of a last cell, or 0 if it is new, in which case it counts as seen from now on."""
        slot = 2 * (key % self.memo_entries)
        if self.memo[slot] != key:
            self.remember(key, SEEN)
            return 0
        known: int = self.memo[slot + 1]
        return known

    def remember(self, key: int, known: int) -> None:
        slot = 2 * (key % self.memo_entries)
        self.memo[slot] = key
        self.memo[slot + 1] = known
