"""Searches for a shape, by backtracking over a list of choices that `search/shapes.py` has laid out.

A choice is a point of the shape or one of its labels. Choosing a label *narrows* some cells: each is read from one
register, and written to another that nothing else writes, so there is nothing to undo. A choice that has run out of
values names the earlier choice to go back to, which skips those that have no bearing on it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .machine import Array

if TYPE_CHECKING:
    import cython  # the compiler sees this import
else:
    from .machine import cython
if not cython.compiled:
    from .machine import ALL_ONES, STEPS_BETWEEN_TICKS, borrow_numbers, borrow_words, hash_of, new_numbers, popcount

# The fields of a choice, as in `ShapeChoice` of search/shapes.py, and their number.
POINT, BACK, LAST, FIXED, FIRST_NARROWING, END_NARROWING, FIRST_PAIR, END_PAIR, CHOICE = 0, 1, 2, 3, 4, 5, 6, 7, 8
SOURCE, TARGET, AVOIDS, NEED, NARROWING = 0, 1, 2, 3, 4
WORTH_REMEMBERING = 2000  # steps that a failure took


def embed(
    table: Any, layout: Any, fixed: Array, registers: Array, memo: Array, root: int, values: Array,
    tick: Callable[[], None],
) -> bool:  # fmt: skip
    """Whether the choices can all be made, with `root` as the first unless that is -1. If so, they are in `values`.

    `table` is a `PackedColumns` and `layout` a `ChoiceList`. `fixed` has, for each label with a value, its code at each
    point. Register 0 holds the whole class. `memo` keeps hashes of failures.
    """
    search = ShapeSearch(table, layout, fixed, registers, memo, root, values, tick)
    with cython.nogil:
        found = search.run()
    return found


class ShapeSearch:
    def __init__(
        self, table: Any, layout: Any, fixed: Array, registers: Array, memo: Array, root: int, values: Array,
        tick: Callable[[], None],
    ) -> None:  # fmt: skip
        held: list[object] = []
        self.held, self.tick = held, tick
        self.steps, self.next_tick = 0, STEPS_BETWEEN_TICKS
        self.words, self.width, self.root = table.words, len(table.first) - 1, root
        self.masks, self.first_mask = borrow_words(held, table.masks), borrow_numbers(held, table.first)
        self.choices, self.count = borrow_numbers(held, layout.choices), len(values)
        self.narrowings, self.pairs = borrow_numbers(held, layout.narrowings), borrow_numbers(held, layout.pairs)
        self.fixed, self.registers = borrow_numbers(held, fixed), borrow_words(held, registers)
        self.memo, self.memo_entries = borrow_numbers(held, memo), len(memo)
        self.values = borrow_numbers(held, values)
        self.made = new_numbers(held, self.count)  # whether a label has had a value since its cluster was entered
        self.began = new_numbers(held, self.count)  # for a point, the steps when it was entered
        self.has_failed = new_numbers(held, self.count)  # for a point, whether it is worth looking in the memo

    def run(self) -> bool:
        at, fresh = 0, True
        while 0 <= at < self.count:
            if self.steps >= self.next_tick:
                self.look_at_clock()
            is_point = self.choices[at * CHOICE + POINT] == at
            following = self.next_point(at, fresh) if is_point else self.next_label(at, fresh)
            at, fresh = following, following > at
        return at == self.count

    def look_at_clock(self) -> None:
        self.next_tick = self.steps + STEPS_BETWEEN_TICKS
        self.tick()

    def next_point(self, at: int, fresh: bool) -> int:
        """Gives the choice its first value if `fresh`, and otherwise its next. Returns the choice to turn to."""
        back: int = self.choices[at * CHOICE + BACK]
        if at == 0 and self.root >= 0:
            self.values[at] = self.root
            return 1 if fresh else back
        if fresh:
            self.began[at] = self.steps
            self.values[at] = self.least_point(at) - 1
            if self.has_failed[at] and self.is_known_to_fail(at):
                return back
        self.values[at] += 1
        self.steps += 4
        if self.values[at] < self.width:
            return at + 1
        if self.steps - self.began[at] > WORTH_REMEMBERING:
            key = self.key_of(at)
            self.memo[key % self.memo_entries] = key
            self.has_failed[at] = 1
        return back

    def least_point(self, at: int) -> int:
        """A point has at most one pair, with a point that it must not come before."""
        pair = self.choices[at * CHOICE + FIRST_PAIR]
        least: int = self.values[self.pairs[pair]] if pair < self.choices[at * CHOICE + END_PAIR] else 0
        return least

    def is_known_to_fail(self, at: int) -> bool:
        key = self.key_of(at)
        known: bool = self.memo[key % self.memo_entries] == key
        return known

    def key_of(self, at: int) -> int:
        """What happens from a point on depends only on the sources of its narrowings, and on its least value."""
        key, narrowing = at * self.width + self.least_point(at), self.choices[at * CHOICE + FIRST_NARROWING]
        while narrowing < self.choices[at * CHOICE + END_NARROWING]:
            key = hash_of(self.registers, self.narrowings[narrowing + SOURCE] * self.words, self.words, key)
            narrowing += NARROWING
        return key + 1

    def next_label(self, at: int, fresh: bool) -> int:
        """As `next_point`."""
        choice = at * CHOICE
        point: int = self.choices[choice + POINT]
        x, last, fixed = self.values[point], self.choices[choice + LAST], self.choices[choice + FIXED]
        code, end = 0, self.first_mask[x + 1] - self.first_mask[x] - 1
        if fixed >= 0:
            code = self.fixed[fixed * self.width + x]
            end = code + 1
        if not fresh:
            code = self.values[at] + 1
        elif last >= 0:
            self.made[last] = 0
        while code < end:
            if self.keeps_pairs(choice, code) and self.narrows(choice, x, code):
                self.values[at], self.made[at] = code, 1
                return at + 1
            code += 1
        if last >= 0 and not self.made[last]:  # no other labels of the point can help this cluster
            return point
        back: int = self.choices[choice + BACK]
        return back

    def keeps_pairs(self, choice: int, code: int) -> bool:
        """A pair is an earlier label, and then -1 if this code must differ from it, or 0 if it must not be less."""
        pair = self.choices[choice + FIRST_PAIR]
        while pair < self.choices[choice + END_PAIR]:
            other = self.values[self.pairs[pair]]
            if other == code if self.pairs[pair + 1] < 0 else other > code:
                return False
            pair += 2
        return True

    def narrows(self, choice: int, x: int, code: int) -> bool:
        """Narrows the cells by this label of x. False as soon as one has too few concepts."""
        defined = self.first_mask[x] * self.words
        givers = defined + (1 + max(code, 0)) * self.words
        occurs = ALL_ONES if code >= 0 else 0
        narrowing = self.choices[choice + FIRST_NARROWING]
        while narrowing < self.choices[choice + END_NARROWING]:
            source = self.narrowings[narrowing + SOURCE] * self.words
            target = self.narrowings[narrowing + TARGET] * self.words
            count = 0
            for w in range(self.words):
                allowed = self.masks[givers + w] & occurs
                if self.narrowings[narrowing + AVOIDS]:
                    allowed ^= self.masks[defined + w]
                self.registers[target + w] = self.registers[source + w] & allowed
                count += popcount(self.registers[source + w] & allowed)
            self.steps += 4 + self.words
            if count < self.narrowings[narrowing + NEED]:
                return False
            narrowing += NARROWING
        return True
