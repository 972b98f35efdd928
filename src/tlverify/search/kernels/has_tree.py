"""The mistake-bound recursion: a cell has a tree of depth d if a question has two answers with trees of depth d - 1.

Balanced questions are tried first, and of their answers the smallest first, as it fails first.

An answer is a *part*: 2a + 1 for the concepts in mask a, and 2a for the rest. A *move* is two parts of one question
that both have trees. A cell with no tree has a learner's *state*, which is one of:

- -1 - mistakes, if the learner needs no replies;
- 0, if it was not kept;
- the place in `heap` of its mistakes, its number of replies, and each reply's part and state.

The recursion is as deep as the tree, which is at most the logarithm of the number of concepts.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .arrays import MEMO_ENTRY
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

# The fields of a memo entry. BEST has the greatest depth reached in its low six bits, and that move above them.
KEY, LEAST_REFUTED, STATE, BEST = 0, 1, 2, 3

# Two independent hashes of a cell: one picks its memo entry, and the other is its key there.
SLOT_FACTOR, SLOT_HIGH_FACTOR = 0x2545F4914F6CDD1D, 0x1B03738712FAD5C9
KEY_FACTOR, KEY_LOW_FACTOR = 0x369DEA0F31A53F85, 0x14057B7EF767814F
LOW_HALF, HASH_MASK = (1 << 32) - 1, (1 << 62) - 1


def has_tree(
    masks: Array,
    points: Array,
    two_way: Array,
    places: Array,
    root: Array,
    depth: int,
    memo: Array,
    heap: Array,
    keep: bool,
    out: Array,
    tick: Callable[[], None],
) -> bool:
    """Whether the cell `root`, of at least 2^depth concepts, has a tree of this depth, which is at least 2.

    Mask a holds the concepts with one label of point `points[a]`. With `two_way[a]` its question is "this label or
    not"; otherwise the masks of a point stand together, and its question is "which label".
    In the masks, concept c has bit places[c]; or bit c, if `places` is empty. In `root` it has bit c.

    If there is a tree, `out` gets the two parts of its first move. If not, out[0] gets the learner's state. With
    `keep`, states are written to `heap`. heap[0] is its first free place, or is past its end once it has overflowed.
    """
    search = TreeSearch(masks, points, two_way, places, root, depth, memo, heap, keep, out, tick)
    with cython.nogil:
        found = search.run()
    return found


class TreeSearch:
    def __init__(
        self,
        masks: Array,
        points: Array,
        two_way: Array,
        places: Array,
        root: Array,
        depth: int,
        memo: Array,
        heap: Array,
        keep: bool,
        out: Array,
        tick: Callable[[], None],
    ) -> None:
        held: list[object] = []
        self.held, self.tick = held, tick
        self.steps, self.next_tick = 0, STEPS_BETWEEN_TICKS
        self.depth, self.keep = depth, keep
        self.words, self.labels = len(root), len(points)
        self.masks, self.root = borrow_words(held, masks), borrow_words(held, root)
        self.places, self.moved = borrow_numbers(held, places), len(places)
        self.points, self.two_way = borrow_numbers(held, points), borrow_numbers(held, two_way)
        self.memo, self.memo_entries = borrow_numbers(held, memo), len(memo) // MEMO_ENTRY
        self.heap, self.heap_size = borrow_numbers(held, heap), len(heap)
        self.out = borrow_numbers(held, out)
        levels = self.depth  # the recursion stops short of the leaves

        # The cell of each level, as its non-zero words.
        self.bits = new_words(held, levels * self.words)
        self.index = new_numbers(held, levels * self.words)  # each word's place among all
        self.span = new_numbers(held, levels)  # how many there are

        # The masks that may still split the cell of each level.
        self.live = new_numbers(held, levels * self.labels)
        self.living = new_numbers(held, levels)

        # The questions of each level. A question is a range of `parts`, from the smallest up.
        self.questions = new_numbers(held, levels)  # how many there are
        self.begin = new_numbers(held, levels * self.labels)
        self.end = new_numbers(held, levels * self.labels)
        self.balance = new_numbers(held, levels * self.labels)  # the size of its second largest part; 0 once tried
        self.parts = new_numbers(held, 2 * levels * self.labels)
        self.part_size = new_numbers(held, 2 * levels * self.labels)

        # The parts refuted so far at each level, each followed by its state.
        self.replies = new_numbers(held, 4 * levels * self.labels)
        self.replied = new_numbers(held, levels)  # the numbers in use

        # What `solve` found besides its answer, and what `hash_cell` found besides the slot.
        self.move, self.state, self.key = 0, 0, 0

    def run(self) -> bool:
        self.move_root()
        for w in range(self.words):
            if self.bits[w]:
                self.index[self.span[0]] = w
                self.bits[self.span[0]] = self.bits[w]
                self.span[0] += 1
        for a in range(self.labels):
            self.live[a] = a
        self.living[0] = self.labels
        if not self.solve(0):
            self.out[0] = self.state
            return False
        self.out[0] = self.move // (2 * self.labels)
        self.out[1] = self.move % (2 * self.labels)
        return True

    def move_root(self) -> None:
        """Writes all the words of the root, as the masks number its concepts, at the start of `bits`."""
        for w in range(self.words):
            rest = self.root[w]
            if self.moved == 0:
                self.bits[w] = rest
                continue
            while rest:
                lowest = rest & ~(rest - 1)
                place = self.places[64 * w + popcount(lowest - 1)]
                self.bits[place >> 6] |= bit(place & 63)
                rest ^= lowest

    def look_at_clock(self) -> None:
        self.next_tick = self.steps + STEPS_BETWEEN_TICKS
        self.tick()

    def solve(self, level: int) -> bool:
        """Whether the cell of this level has a tree for the levels below. Sets `move` if so, and `state` if not."""
        if self.steps >= self.next_tick:
            self.look_at_clock()
        need = self.depth - level
        slot = self.hash_cell(level)
        key = self.key
        if self.memo[slot + KEY] == key:
            if self.memo[slot + BEST] & 63 >= need:
                self.move = self.memo[slot + BEST] >> 6
                return True
            state_will_do = self.memo[slot + STATE] != 0 or not self.keep
            if 0 < self.memo[slot + LEAST_REFUTED] <= need and state_will_do:
                self.state = self.memo[slot + STATE]
                return False
        found = self.try_questions(level)
        self.remember(slot, key, need, found)
        return found

    def try_questions(self, level: int) -> bool:
        self.list_questions(level)
        self.replied[level] = 0
        question = self.take_most_balanced(level)
        while question >= 0:
            if self.try_answers(level, question):
                return True
            question = self.take_most_balanced(level)
        self.state = self.save_state(level)
        return False

    def try_answers(self, level: int, question: int) -> bool:
        """Whether two parts of the question have trees. Each that is found to have none joins the replies."""
        end = self.end[question]
        if self.depth - level == 2:  # any two concepts have a tree of depth 1
            self.set_move(self.parts[end - 1], self.parts[end - 2])
            return True
        winner = -1
        for place in range(self.begin[question], end):
            if winner < 0 and place == end - 1:
                break  # one part alone is not enough
            part = self.parts[place]
            self.enter_part(level, part)
            if self.lies_in_reply(level):
                continue
            if not self.solve(level + 1):
                self.add_reply(level, part)
            elif winner < 0:
                winner = part
            else:
                self.set_move(winner, part)
                return True
        return False

    def lies_in_reply(self, level: int) -> bool:
        """Whether the cell of the next level lies within a part that has just been refuted, and so has no tree."""
        first = (level + 1) * self.words
        last = first + self.span[level + 1]
        for place in range(4 * level * self.labels, 4 * level * self.labels + self.replied[level], 2):
            mask = (self.replies[place] >> 1) * self.words
            flip = -1 if self.replies[place] & 1 else 0
            w = first
            while w < last and self.bits[w] & (self.masks[mask + self.index[w]] ^ flip) == 0:
                w += 1
            self.steps += 4 + w - first
            if w == last:
                return True
        return False

    def set_move(self, first: int, second: int) -> None:
        self.move = first * 2 * self.labels + second

    def enter_part(self, level: int, part: int) -> None:
        """Makes this part of the level's cell the cell of the next level."""
        mask = (part >> 1) * self.words
        flip = 0 if part & 1 else -1
        first, below = level * self.words, (level + 1) * self.words
        span = 0
        for w in range(first, first + self.span[level]):
            index = self.index[w]
            word = self.bits[w] & (self.masks[mask + index] ^ flip)
            self.index[below + span] = index
            self.bits[below + span] = word
            span += word != 0  # an empty word is overwritten by the next
        self.span[level + 1] = span

    # The questions

    def list_questions(self, level: int) -> None:
        """Lists the parts that are large enough for a tree, by question, and passes the live masks down a level."""
        size = self.cell_size(level)
        least = bit(self.depth - level - 1)
        row = level * self.labels
        self.questions[level] = 0
        kept, point = 0, -1
        for j in range(row, row + self.living[level]):
            a = self.live[j]
            ones = self.overlap(level, a)
            self.live[row + self.labels + kept] = a
            kept += (ones > 1) & (ones < size - 1)  # without a branch, as it could not be foreseen
            if least <= ones <= size - least:
                if self.two_way[a] or self.points[a] != point:
                    self.open_question(level)
                    point = self.points[a]
                question = row + self.questions[level] - 1
                if self.two_way[a]:
                    self.add_part(question, 2 * a, size - ones)
                self.add_part(question, 2 * a + 1, ones)
        self.living[level + 1] = kept
        self.steps += self.living[level] * (self.span[level] + 3)

    def cell_size(self, level: int) -> int:
        first = level * self.words
        size = 0
        for w in range(first, first + self.span[level]):
            size += popcount(self.bits[w])
        return size

    def overlap(self, level: int, a: int) -> int:
        """The number of the cell's concepts in mask a."""
        first, mask = level * self.words, a * self.words
        ones = 0
        for w in range(first, first + self.span[level]):
            ones += popcount(self.masks[mask + self.index[w]] & self.bits[w])
        return ones

    def open_question(self, level: int) -> None:
        row = level * self.labels
        question = row + self.questions[level]
        start = self.end[question - 1] if question > row else 2 * row
        self.begin[question] = self.end[question] = start
        self.questions[level] += 1

    def add_part(self, question: int, part: int, size: int) -> None:
        """Inserts a part by size among those of the latest question."""
        begin, last = self.begin[question], self.end[question]
        place = last
        while place > begin and self.part_size[place - 1] > size:
            self.parts[place] = self.parts[place - 1]
            self.part_size[place] = self.part_size[place - 1]
            place -= 1
        self.parts[place] = part
        self.part_size[place] = size
        self.end[question] = last + 1
        self.balance[question] = self.part_size[last - 1] if last > begin else 0

    def take_most_balanced(self, level: int) -> int:
        """The best question not yet tried, which counts as tried from now on; -1 if none has two parts."""
        row = level * self.labels
        best, best_balance = -1, 0
        for question in range(row, row + self.questions[level]):
            if self.balance[question] > best_balance:
                best, best_balance = question, self.balance[question]
        if best >= 0:
            self.balance[best] = 0
        self.steps += self.questions[level]
        return best

    # The learner's states

    def add_reply(self, level: int, part: int) -> None:
        place = 4 * level * self.labels + self.replied[level]
        self.replies[place] = part
        self.replies[place + 1] = self.state
        self.replied[level] += 2

    def save_state(self, level: int) -> int:
        """The state of a cell whose questions have all failed."""
        mistakes, length = self.depth - level - 1, self.replied[level]
        if length == 0:
            return -1 - mistakes
        if not self.keep:
            return 0
        place: int = self.heap[0]
        if place + 2 + length > self.heap_size:
            self.heap[0] = self.heap_size + 1
            self.keep = False
            return 0
        self.heap[0] = place + 2 + length
        self.heap[place] = mistakes
        self.heap[place + 1] = length // 2
        for j in range(length):
            self.heap[place + 2 + j] = self.replies[4 * level * self.labels + j]
        return place

    # The memo

    def hash_cell(self, level: int) -> int:
        """Returns the place of the cell's memo entry, and sets `key`, which is never 0."""
        first = level * self.words
        slot, key = 0, 0
        for w in range(first, first + self.span[level]):
            low = (self.bits[w] & LOW_HALF) + (self.index[w] << 32)
            high = self.bits[w] >> 32
            slot = (((slot ^ (slot >> 29)) + low) * SLOT_FACTOR + high * SLOT_HIGH_FACTOR) & HASH_MASK
            key = (((key ^ (key >> 31)) + high) * KEY_FACTOR + low * KEY_LOW_FACTOR) & HASH_MASK
        self.steps += 20 + 12 * self.span[level]
        self.key = key + 1
        return (slot ^ (slot >> 33)) % self.memo_entries * MEMO_ENTRY

    def remember(self, slot: int, key: int, need: int, found: bool) -> None:
        if self.memo[slot + KEY] != key:  # the entry is taken from whichever cell had it
            self.memo[slot + KEY] = key
            self.memo[slot + LEAST_REFUTED] = 0
            self.memo[slot + BEST] = 0
        if found:
            if self.memo[slot + BEST] & 63 < need:
                self.memo[slot + BEST] = self.move << 6 | need
            return
        refuted = self.memo[slot + LEAST_REFUTED]
        if refuted == 0 or refuted > need or self.memo[slot + STATE] != self.state:
            self.memo[slot + LEAST_REFUTED] = need
            self.memo[slot + STATE] = self.state
