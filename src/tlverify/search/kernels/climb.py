"""Searches for a chain, from the front. `search/chains.py` says what a move, an open label and a probe are.

The search has one level for each move. A level has a cell and a set of open labels, and the outcomes for a cell are
remembered, since many orders of the earlier points lead to it.

The memo knows a set by a hash. Each *entry* has a stretch of `heap`, which holds the cell's dividing labels and then
its *records*. A record is 2 * moves, plus 1 if so many can be made, followed by the labels that were then open.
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
    from .machine import (
        ALL_ONES,
        STEPS_BETWEEN_TICKS,
        bit,
        borrow_numbers,
        borrow_words,
        hash_of,
        lowest,
        new_numbers,
        new_words,
        popcount,
    )

LONGEST_PROBE = 64  # a probe that succeeds is wasted, and in a long chain most do
FAILURES_BEFORE_PROBES = 100
FAILURES_BEFORE_HEIGHTS = 1000  # an easy question is answered sooner than the heights are found
HEIGHTS_A_FAILURE = 100  # if they are more, probes take over for good
FIRST_SLOTS = 1024
CHOICE_BITS = 2**32 - 1  # of an item in a queue. Its worth stands above them.

KEY, START, USED, ROOM, ENTRY = 0, 1, 2, 3, 4  # the fields of an entry, and their number. A height is kept in USED.
ENTRIES, SLOTS, HEAP_TOP, FAILURES, CASES, HEIGHTS = 0, 1, 2, 3, 4, 5  # the places of `counts`
CELL_HEIGHT, LABEL_HEIGHT = 1, 2  # tags of the memo. Records have the tag 0, or in a prefix one of their own.
UNKNOWN, FAILS, HOLDS = -1, 0, 1


def climb(labels: Any, prefix: Array, queues: Array, moves: Array, concepts: Array, tick: Callable[[], None]) -> bool:
    """Whether the points of `prefix` begin a chain. If so, `moves` gets its labels f, and `concepts` its concepts.

    `labels` is a `PackedLabels` of `search/chains.py`. `queues` has room for the choices at all levels.
    """
    search = ChainSearch(labels, prefix, queues, moves, concepts, tick)
    with cython.nogil:
        found = search.run()
    return found


class ChainSearch:
    def __init__(
        self, labels: Any, prefix: Array, queues: Array, moves: Array, concepts: Array, tick: Callable[[], None]
    ) -> None:
        held: list[object] = []
        self.held, self.tick = held, tick
        self.steps, self.next_tick = 0, STEPS_BETWEEN_TICKS
        self.size, self.concepts, self.labels = len(moves), labels.concepts, len(labels.point_of)
        self.words, self.label_words = (self.concepts + 63) // 64, (self.labels + 63) // 64
        self.givers, self.rare = borrow_words(held, labels.givers), borrow_words(held, labels.rare)
        self.first_label, self.point_of = borrow_numbers(held, labels.first), borrow_numbers(held, labels.point_of)
        self.is_sparse = labels.is_sparse
        self.prefix, self.forced = borrow_numbers(held, prefix), len(prefix)
        self.moves, self.chain = borrow_numbers(held, moves), borrow_numbers(held, concepts)

        memory = labels.memory
        self.counts, self.rows = borrow_numbers(held, memory.counts), borrow_words(held, memory.rows)
        self.slots, self.entries = borrow_numbers(held, memory.slots), borrow_numbers(held, memory.entries)
        self.most_entries = len(memory.entries) // ENTRY
        self.heap, self.heap_size = borrow_words(held, memory.heap), len(memory.heap)
        self.queues, self.queued = borrow_numbers(held, queues), 0  # the choices left at each level

        levels = self.size + 1
        self.cells, self.opens = new_words(held, levels * self.words), new_words(held, levels * self.label_words)
        self.leaving, self.usable = new_words(held, self.words), new_words(held, levels * self.label_words)
        self.common, self.giving = new_words(held, self.label_words), new_numbers(held, levels)
        tallest = min(self.concepts, self.labels) + 2 if self.is_sparse else 0
        self.shrunk = new_words(held, tallest * (self.words + self.label_words))

    def run(self) -> bool:
        if self.counts[CASES] == 0:
            self.fill_rows()
            self.forget()
        self.counts[CASES] += 1
        for concept in range(self.concepts):
            self.cells[concept >> 6] |= bit(concept & 63)
        self.open_every_label(0)
        return self.has_chain(0, False)

    def fill_rows(self) -> None:
        """For each concept, the labels that it gives."""
        for label in range(self.labels):
            self.spend(self.concepts)
            for w in range(self.words):
                rest = self.givers[label * self.words + w]
                while rest:
                    self.rows[(64 * w + lowest(rest)) * self.label_words + (label >> 6)] |= bit(label & 63)
                    rest &= rest - 1

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps >= self.next_tick:
            self.look_at_clock()

    def look_at_clock(self) -> None:
        self.next_tick = self.steps + STEPS_BETWEEN_TICKS
        self.tick()

    # The recursion

    def has_chain(self, level: int, probing: bool) -> bool:
        """Whether the rest of the moves can be made from this level. Unless `probing`, they are written out."""
        if level == self.size:
            return True
        entry = self.entry_of_cell(level)
        for w in range(self.label_words):
            self.opens[level * self.label_words + w] &= self.heap[self.entries[entry + START] + w]
        known = self.recall(entry, level)
        if known == FAILS or (known == HOLDS and probing):
            return known == HOLDS
        if not self.has_room(level):
            return False
        queued = self.queued
        found = self.has_move(level, probing)
        self.queued = queued
        self.remember(level, found)
        return found

    def has_move(self, level: int, probing: bool) -> bool:
        """Tries the labels f, with the most promising first."""
        first = self.queued
        self.queue_moves(level)
        end = self.queued
        for last in range(end - 1, first - 1, -1):
            f = self.take_best(first, last)
            self.narrow_cell(level, f)
            if self.uses_probes(level):
                self.open_every_label(level + 1)
                if not self.has_chain(level + 1, True):
                    continue
            if self.find_usable(level) < self.size - level - 1:
                continue
            self.find_leaving(level, last, end)
            if self.follows_a_concept(level, probing):
                self.moves[level] = f
                return True
        self.counts[FAILURES] += 1
        return False

    def follows_a_concept(self, level: int, probing: bool) -> bool:
        """Tries each of `leaving` as the next of the chain, first those that leave most labels open."""
        first = self.queued
        for w in range(self.words):
            rest = self.leaving[w]
            while rest:
                concept = 64 * w + lowest(rest)
                left_open = self.given(concept, self.usable, level * self.label_words)
                if left_open >= self.size - level - 1:
                    self.close_labels(level, concept)
                    self.offer(level, first, left_open, concept)
                rest &= rest - 1
        for last in range(self.queued - 1, first - 1, -1):
            concept = self.take_best(first, last)
            self.close_labels(level, concept)
            if self.has_chain(level + 1, probing):
                self.chain[level] = concept
                return True
        self.queued = first
        return False

    def narrow_cell(self, level: int, f: int) -> None:
        """Sets the cell of the next level."""
        for w in range(self.words):
            staying = self.cells[level * self.words + w] & self.givers[f * self.words + w]
            self.cells[(level + 1) * self.words + w] = staying

    def close_labels(self, level: int, concept: int) -> None:
        """Sets the open labels of the next level."""
        for w in range(self.label_words):
            left_open = self.usable[level * self.label_words + w] & self.rows[concept * self.label_words + w]
            self.opens[(level + 1) * self.label_words + w] = left_open

    def open_every_label(self, level: int) -> None:
        for w in range(self.label_words):
            self.opens[level * self.label_words + w] = ALL_ONES

    def is_open(self, level: int, label: int) -> int:
        is_open: int = self.opens[level * self.label_words + (label >> 6)] >> (label & 63) & 1
        return is_open

    def given(self, concept: int, labels: Array, start: int) -> int:
        """How many of the labels the concept gives."""
        count = 0
        for w in range(self.label_words):
            count += popcount(self.rows[concept * self.label_words + w] & labels[start + w])
        return count

    # The choices at one level

    def queue_moves(self, level: int) -> None:
        """Queues each label f that enough of the cell gives, and that has an open g beside it."""
        first, low, high = self.queued, 0, self.point_of[self.labels - 1] + 1
        if level < self.forced:
            low, high = self.prefix[level], self.prefix[level] + 1
        self.spend(self.labels * self.words)
        for x in range(low, high):
            choices_of_g = 0
            for f in range(self.first_label[x], self.first_label[x + 1]):
                choices_of_g += self.is_open(level, f)
            for f in range(self.first_label[x], self.first_label[x + 1]):
                if choices_of_g > self.is_open(level, f):
                    staying = 0
                    for w in range(self.words):
                        staying += popcount(self.cells[level * self.words + w] & self.givers[f * self.words + w])
                    if staying >= self.size - level:
                        self.queue_move(level, first, staying, f)

    def queue_move(self, level: int, first: int, staying: int, f: int) -> None:
        if self.uses_heights():  # which look at the next level
            self.narrow_cell(level, f)
            self.find_usable(level)
            for w in range(self.label_words):
                self.opens[(level + 1) * self.label_words + w] = self.usable[level * self.label_words + w]
        self.offer(level, first, staying, f)

    def offer(self, level: int, first: int, worth: int, choice: int) -> None:
        """Queues a choice that leads to the next level. Heights may rule it out, and count for more than `worth`."""
        if not self.uses_heights():
            self.enqueue(first, worth, choice)
        elif (bound := self.bound_by_heights(level + 1)) >= self.size - level - 1:
            self.enqueue(first, bound << 20 | worth, choice)

    def find_usable(self, level: int) -> int:
        """Sets `usable` to the open labels that divide the cell of the next level, and counts them."""
        here, count = level * self.label_words, 0
        dividing = self.entries[self.entry_of_cell(level + 1) + START]
        for w in range(self.label_words):
            self.usable[here + w] = self.opens[here + w] & self.heap[dividing + w]
            count += popcount(self.usable[here + w])
        return count

    def find_leaving(self, level: int, place: int, end: int) -> None:
        """Sets `leaving` for the move at this place of the queue. Those after it have failed.

        With the same concept leaving, a cell within that of a failed move does no better.
        """
        for w in range(self.words):
            self.leaving[w] = self.may_leave(level, self.queues[place] & CHOICE_BITS, w)
        for failed in range(place + 1, end):
            f, w = self.queues[failed] & CHOICE_BITS, 0
            while w < self.words and self.cells[(level + 1) * self.words + w] & ~self.givers[f * self.words + w] == 0:
                w += 1
            if w == self.words:
                for w in range(self.words):
                    self.leaving[w] &= ~self.may_leave(level, f, w)
        self.steps += end - place + 8 * self.words

    def may_leave(self, level: int, f: int, w: int) -> int:
        """One word of the concepts of the cell that give an open label beside f."""
        with_g = 0
        for g in range(self.first_label[self.point_of[f]], self.first_label[self.point_of[f] + 1]):
            if g != f and self.is_open(level, g):
                with_g |= self.givers[g * self.words + w]
        leaving: int = with_g & self.cells[level * self.words + w]
        return leaving

    def enqueue(self, first: int, worth: int, choice: int) -> None:
        """Adds to the binary heap that fills `queues` from `first` to its end."""
        place, item = self.queued - first, worth << 32 | choice
        self.queued += 1
        while place and self.queues[first + ((place - 1) >> 1)] < item:
            self.queues[first + place] = self.queues[first + ((place - 1) >> 1)]
            place = (place - 1) >> 1
        self.queues[first + place] = item

    def take_best(self, first: int, last: int) -> int:
        """Moves the best of the binary heap from `first` to `last` to its end, and returns that choice."""
        best, item, place = self.queues[first], self.queues[last], first
        while (child := 2 * place - first + 1) < last:
            child += child + 1 < last and self.queues[child + 1] > self.queues[child]
            if self.queues[child] <= item:
                break
            self.queues[place] = self.queues[child]
            place = child
        self.queues[place] = item
        self.queues[last] = best
        choice: int = best & CHOICE_BITS
        return choice

    # Counting

    def has_room(self, level: int) -> bool:
        """The first concept to come gives all the labels g, the second all but one of them, and so on."""
        need, here = self.size - level, level * self.label_words
        for k in range(need + 1):
            self.giving[k] = 0
        for w in range(self.words):
            rest = self.cells[level * self.words + w]
            self.steps += popcount(rest) * self.label_words
            while rest:
                self.giving[min(need, self.given(64 * w + lowest(rest), self.opens, here))] += 1
                rest &= rest - 1
        concepts = 0
        for k in range(need, -1, -1):
            concepts += self.giving[k]
            if concepts <= need - k:
                return False
        return True

    def uses_probes(self, level: int) -> bool:
        has_failed: bool = self.counts[FAILURES] >= FAILURES_BEFORE_PROBES
        return has_failed and self.size - level <= LONGEST_PROBE and not self.uses_heights()

    def uses_heights(self) -> bool:
        is_worth_it: bool = self.counts[FAILURES] >= FAILURES_BEFORE_HEIGHTS and self.counts[HEIGHTS] >= 0
        return self.is_sparse and is_worth_it

    def bound_by_heights(self, level: int) -> int:
        """A move with a rare g shrinks the rare open labels. Any other has a rare f, which shrinks the cell."""
        common = 0
        for w in range(self.label_words):
            common += popcount(self.opens[level * self.label_words + w] & ~self.rare[w])
            self.shrunk[w] = self.opens[level * self.label_words + w] & self.rare[w]
        with_rare_g = self.height(LABEL_HEIGHT, 0)
        for w in range(self.words):
            self.shrunk[w] = self.cells[level * self.words + w]
        return with_rare_g + min(common, self.height(CELL_HEIGHT, 0))

    def height(self, tag: int, start: int) -> int:
        """How often the set at `start` of `shrunk` can shrink: a cell by rare labels, or labels by concepts."""
        of_cell = tag == CELL_HEIGHT
        words, sets = (self.words if of_cell else self.label_words), (self.givers if of_cell else self.rows)
        key = hash_of(self.shrunk, start, words, tag)
        slot = self.slot_of(key)
        if self.slots[slot]:
            known: int = self.entries[self.slots[slot] + USED]
            return known
        if not 0 <= self.counts[HEIGHTS] < HEIGHTS_A_FAILURE * self.counts[FAILURES]:
            self.counts[HEIGHTS] = -1
            return self.labels  # which rules out nothing
        self.counts[HEIGHTS] += 1
        height = 0
        for i in range(self.labels if of_cell else self.concepts):
            kept, lost = 0, 0
            for w in range(words):
                self.shrunk[start + words + w] = self.shrunk[start + w] & sets[i * words + w]
                kept |= self.shrunk[start + words + w]
                lost |= self.shrunk[start + w] & ~sets[i * words + w]
            self.spend(10 + words)
            if lost != 0 and (not of_cell or (kept != 0 and self.rare[i >> 6] >> (i & 63) & 1 != 0)):
                height = max(height, 1 + self.height(tag, start + words))
        entry = self.new_entry(key)
        self.entries[entry + USED] = height
        return height

    # The memo

    def entry_of_cell(self, level: int) -> int:
        """Its place in `entries`, which is good until the next entry or record is made."""
        tag = (self.counts[CASES] << 24) + level if level < self.forced else 0
        key = hash_of(self.cells, level * self.words, self.words, tag)
        entry: int = self.slots[self.slot_of(key)]
        if entry:
            return entry
        entry = self.new_entry(key)
        start = self.take_room(entry, 3 * self.label_words + 2)
        for w in range(self.label_words):
            self.heap[start + w], self.common[w] = 0, ALL_ONES
        for word in range(self.words):
            rest = self.cells[level * self.words + word]
            self.steps += popcount(rest) * self.label_words
            while rest:
                row = (64 * word + lowest(rest)) * self.label_words
                for w in range(self.label_words):
                    self.heap[start + w] |= self.rows[row + w]
                    self.common[w] &= self.rows[row + w]
                rest &= rest - 1
        for w in range(self.label_words):
            self.heap[start + w] &= ~self.common[w]
        self.entries[entry + USED] = self.label_words
        return entry

    def recall(self, entry: int, level: int) -> int:
        """A failure also holds for fewer labels or more moves, and a success for more labels or fewer moves."""
        need, here = self.size - level, level * self.label_words
        record = self.entries[entry + START] + self.label_words
        end = self.entries[entry + START] + self.entries[entry + USED]
        self.spend(30 + self.words + end - record)
        while record < end:
            moves, found = self.heap[record] >> 1, self.heap[record] & 1
            if need <= moves if found else need >= moves:
                beyond = 0
                for w in range(self.label_words):
                    differing = self.opens[here + w] ^ self.heap[record + 1 + w]
                    beyond |= differing & (self.heap[record + 1 + w] if found else self.opens[here + w])
                if beyond == 0:
                    return HOLDS if found else FAILS
            record += 1 + self.label_words
        return UNKNOWN

    def remember(self, level: int, found: bool) -> None:
        entry = self.entry_of_cell(level)
        start, used = self.entries[entry + START], self.entries[entry + USED]
        if used + 1 + self.label_words > self.entries[entry + ROOM]:
            if self.counts[HEAP_TOP] + 2 * used > self.heap_size:
                self.forget()
                return
            moved = self.take_room(entry, 2 * used)
            for w in range(used):
                self.heap[moved + w] = self.heap[start + w]
            start = moved
        self.heap[start + used] = 2 * (self.size - level) + found
        for w in range(self.label_words):
            self.heap[start + used + 1 + w] = self.opens[level * self.label_words + w]
        self.entries[entry + USED] = used + 1 + self.label_words

    def take_room(self, entry: int, length: int) -> int:
        start: int = self.counts[HEAP_TOP]
        self.counts[HEAP_TOP] += length
        self.entries[entry + START], self.entries[entry + ROOM] = start, length
        return start

    def slot_of(self, key: int) -> int:
        """The slot that holds the key's entry, or else the free one where it belongs."""
        slot: int = key & (self.counts[SLOTS] - 1)
        while self.slots[slot] and self.entries[self.slots[slot] + KEY] != key:
            slot = (slot + 1) & (self.counts[SLOTS] - 1)
        return slot

    def new_entry(self, key: int) -> int:
        heap_is_full = self.counts[HEAP_TOP] + 3 * self.label_words + 2 > self.heap_size
        if heap_is_full or self.counts[ENTRIES] == self.most_entries:
            self.forget()
        if 2 * self.counts[ENTRIES] >= self.counts[SLOTS]:
            self.lay_out_slots(2 * self.counts[SLOTS])
        entry: int = ENTRY * self.counts[ENTRIES]
        self.counts[ENTRIES] += 1
        self.entries[entry + KEY] = key
        self.slots[self.slot_of(key)] = entry
        return entry

    def forget(self) -> None:
        self.counts[ENTRIES], self.counts[HEAP_TOP] = 1, 0  # entry 0 stands for none
        self.lay_out_slots(FIRST_SLOTS)

    def lay_out_slots(self, slots: int) -> None:
        self.counts[SLOTS] = slots
        for slot in range(slots):
            self.slots[slot] = 0
        for entry in range(1, self.counts[ENTRIES]):
            self.slots[self.slot_of(self.entries[ENTRY * entry + KEY])] = ENTRY * entry
