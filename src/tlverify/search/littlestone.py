"""L and SG: the recursion for the Littlestone dimension, with its memo in the kernel `has_tree`.

A cell shatters a tree of depth d if some question has two answers that each leave a tree of depth d - 1. The successes
of the recursion are read back as a witness. Its failures are read back as a learner's strategy, which is the evidence
for an upper bound unless it is long. Near the root, symmetry breaking lets one failure stand for its whole orbit.
"""

from __future__ import annotations

import math
import time
from contextlib import suppress
from operator import itemgetter
from typing import Any, NamedTuple

from ..checker.core.base import never_stop
from ..checker.refuters.strategy import Answer
from ..checker.refuters.symmetry import LabelMap
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import OutOfTime
from ..tables import Column, SparseColumn, Table
from ..tables.construction import row_keys
from ..tables.tries import parting_points
from .case_split import symmetries_of
from .kernels import HAS_TREE, MEMO_ENTRY, blank, numbers, words_of
from .questions import Found, Refuted

FEWEST_CONCEPTS_TO_SORT, MOST_CONCEPTS_TO_SORT = 5000, 200_000
MOST_ENTRIES_TO_SORT = 5_000_000

MAX_ORBIT = 4000
MAX_IMAGES = 60_000

Path = tuple[Answer, ...]

SECONDS_WITHOUT_SYMMETRY = 0.15
WORDS_QUICK_TO_CHECK = 2 * 10**7  # a larger strategy is worth shrinking by symmetries, however soon it was found
MOST_REPLIES = 3000  # in a strategy. With more, the checker is quicker to run the recursion than to play them.
SECONDS_WITH_SMALL_MEMO = 1.0
MEMO_ENTRIES = 1021, 131_071, 8_388_593  # primes; the first touch of each page of a large memo is slow
DEEP = 9
HEAP_WORDS = 1 << 23

Move = tuple[int, int]  # two parts, as the kernel numbers them


def in_sorted_order(table: Table, tick: Tick) -> tuple[list[Column], list[int]]:
    """The columns with their rows sorted, and the new position of each concept.

    Sorting puts similar concepts side by side, so that a cell fills a few words of a bitset and is not spread over all
    of them. If that would not pay, the columns come back as they are, with an empty list. The codes stay those of the
    table, so they need not be in order of first appearance.
    """
    worthwhile = (
        FEWEST_CONCEPTS_TO_SORT <= table.size <= MOST_CONCEPTS_TO_SORT
        and table.size * len(table.columns) <= MOST_ENTRIES_TO_SORT
    )
    if not worthwhile or isinstance(table.columns[0], SparseColumn):
        return table.columns, []
    order = sorted(range(table.size), key=row_keys(table.columns, table.size).__getitem__)
    in_order = itemgetter(*order)
    columns = []
    for column in ticking(table.columns, tick):
        codes = in_order(column.codes)
        columns.append(Column(column.labels, bytes(codes) if len(column.labels) <= 256 else codes))
    return columns, sorted(range(table.size), key=order.__getitem__)


class State(NamedTuple):
    """A state of a learner's strategy: how many mistakes are still allowed, and the states that some answers lead to.

    If it is the image of another state under a symmetry, it has `image_of` in place of replies.
    """

    mistakes: int
    replies: tuple[tuple[int, int, int, State], ...] = ()
    image_of: tuple[State, int] | None = None  # the original, and the number of the symmetry
    original_path: Path = ()


class Images:
    """The solved states near the root and all their images under symmetries, so that no image is solved again."""

    def __init__(self, table: Table, symmetries: list[LabelMap]) -> None:
        self.table, self.symmetries = table, symmetries
        self.longest_path = 5
        self.known: dict[frozenset[Answer], State] = {}

    def _key(self, path: Path) -> frozenset[Answer]:
        """The answers as a set. At a point with two labels, "not this label" is rewritten as the other label."""
        columns = self.table.columns
        return frozenset((x, c, side) if side or len(columns[x].labels) > 2 else (x, 1 - c, 1) for x, c, side in path)

    def get(self, path: Path) -> State | None:
        return self.known.get(self._key(path)) if len(path) <= self.longest_path else None

    def add(self, path: Path, state: State) -> None:
        if state.image_of or len(path) > self.longest_path or (len(self.known) > MAX_IMAGES and len(path) > 2):
            return
        self.known[self._key(path)] = state
        orbit = [(path, state)]
        for answers, original in orbit:
            for number, image in enumerate(self.symmetries):
                moved = tuple((*image[x, code], side) for x, code, side in answers)
                known = self.known.get(key := self._key(moved))
                if known is None or known.mistakes > state.mistakes:
                    self.known[key] = State(state.mistakes, (), (original, number), answers)
                    orbit.append((moved, self.known[key]))
            if len(orbit) > MAX_ORBIT:  # longer paths have larger orbits still
                self.longest_path = len(path) - 1
                return


def strategy_evidence(root: State, permutations: list[list[int]], tick: Tick) -> dict[str, Any]:
    """The evidence that lists each state reachable from the root once."""
    states: dict[int, list[int]] = {}
    images: dict[int, tuple[State, int]] = {}
    pending: list[tuple[State, Path]] = [(root, ())]
    for state, path in pending:
        tick()
        if state.image_of:
            chain = []
            while state.image_of and id(state) not in images:
                chain.append(state)
                path, state = state.original_path, state.image_of[0]
            images.update((id(link), link.image_of) for link in reversed(chain) if link.image_of)
        if not state.image_of and id(state) not in states:
            states[id(state)] = [state.mistakes, *(number for answer in path for number in answer)]
            pending += [(child, (*path, (x, code, side))) for x, code, side, child in state.replies]
    evidence = {"kind": "strategy", "states": list(states.values())}
    if images:
        numbers = {key: number for number, key in enumerate([*states, *images])}
        listed = [[numbers[id(original)], symmetry] for original, symmetry in images.values()]
        return evidence | {"symmetries": permutations, "images": listed}
    return evidence


def whole_strategy(table: Table, loss: bool, bound: int, budget: Budget) -> dict[str, Any] | None:
    """The evidence of a strategy for a true upper bound, however long. None if it would not fit in memory."""
    search = LittlestoneSearch(table, loss and not table.binary, True, budget.tick)
    search.most_replies = math.inf
    outcome = search.answer(bound + 1, budget)
    return outcome.evidence if isinstance(outcome, Refuted) and search.has_kept_all else None


class LittlestoneSearch:
    """Decides whether a set of concepts shatters a mistake tree of some depth.

    With `loss` it works on the loss class, whose questions are "this label or not?", and so computes SG in place of L.
    With `keep_strategy` it keeps its failures, which make up the learner's strategy that proves an upper bound.

    The kernel names the concepts that give one answer by a *part*: 2a + 1 for those that have `labels[a]`, and 2a for
    those that do not.
    """

    def __init__(self, table: Table, loss: bool, keep_strategy: bool, tick: Tick = never_stop) -> None:
        self.table, self.loss, self.keep_strategy = table, loss, keep_strategy
        self.labels: list[tuple[int, int, bool]] = []
        for x in ticking(table.essential, tick):
            column = table.columns[x]
            binary, codes = len(column.labels) == 2, column.heavy(2)
            if len(codes) > 1 or (loss and not binary):
                self.labels += [(x, code, loss or binary) for code in codes[: 1 if binary else None]]
        self.words = (table.size + 63) // 64
        self.moves: dict[tuple[int, int], Move] = {}  # found above the kernel, with the help of symmetries
        self.images: Images | None = None
        self.permutations: list[list[int]] | None = None
        columns, places = in_sorted_order(table, tick)
        masks = words_of((columns[x].mask(code) for x, code, _ in ticking(self.labels, tick)), self.words)
        points, two_way = (numbers(label[field] for label in self.labels) for field in (0, 2))
        self.arrays = masks, points, two_way, numbers(places)
        self.memo = blank(MEMO_ENTRY * MEMO_ENTRIES[table.size >= 32])
        self.heap, self.out = blank(HEAP_WORDS), numbers([0, 0])
        self.heap[0], self.seconds = 1, 0.0
        self.read_states: dict[int, State] = {}
        self.replies_read = 0
        self.most_replies: float = MOST_REPLIES

    def __reduce__(self) -> tuple[Any, ...]:
        return LittlestoneSearch, (self.table, self.loss, False)  # another machine starts with an empty memo

    def _run(self, cell: int, depth: int, keep: bool, budget: Budget) -> bool:
        """Runs the kernel. It starts with a small memo, and moves to the largest once the search has proved long."""
        root = words_of([cell], self.words)
        while True:
            small, start = len(self.memo) < MEMO_ENTRY * MEMO_ENTRIES[-1], time.monotonic()
            share = budget.alone(SECONDS_WITH_SMALL_MEMO) if small else budget
            try:
                return HAS_TREE.run(*self.arrays, root, depth, self.memo, self.heap, keep, self.out, tick=share.tick)
            except OutOfTime:
                budget.tick()
            finally:
                self.seconds += time.monotonic() - start
                if small and self.seconds > SECONDS_WITH_SMALL_MEMO:
                    self.memo = blank(MEMO_ENTRY * MEMO_ENTRIES[-1])

    def reaches(self, cell: int, depth: int, budget: Budget) -> bool:
        """Whether the dimension of this set of concepts is at least `depth`."""
        return bool(cell.bit_count() >> max(depth, 0)) and (depth <= 1 or self._run(cell, depth, False, budget))

    @property
    def has_kept_all(self) -> bool:
        """Whether every strategy so far has been read back.

        One that symmetries have shortened is read whatever its length, as the checker's recursion would lack them.
        """
        is_short = self.images is not None or self.replies_read <= self.most_replies
        return self.keep_strategy and is_short and self.heap[0] <= len(self.heap)

    def answer(self, depth: int, budget: Budget) -> Found | Refuted:
        if self.images is None:
            self.read_states, self.replies_read = {}, 0  # each strategy is counted by itself
        state = self._refutation(depth, budget)
        if state is None:
            with suppress(OutOfTime):  # reading a deep tree back takes longer than finding a deeper one
                while depth >= DEEP and self.reaches(self.table.everyone, depth + 1, budget.alone(2**depth * 2e-5)):
                    depth += 1
            return self._witness(depth, budget)
        if not self.has_kept_all:
            return Refuted({"kind": "cases", "cases": None})  # a split would cost the checker its memo
        return Refuted(strategy_evidence(state, self.permutations or [], budget.tick))

    def _refutation(self, depth: int, budget: Budget) -> State | None:
        """A strategy with fewer than `depth` mistakes, or None.

        Symmetries are sought only if a short try is not enough.
        """
        if self.permutations is None and budget.remaining > 2 * SECONDS_WITHOUT_SYMMETRY:
            with suppress(OutOfTime):
                state = self.strategy_against(self.table.everyone, depth, budget.alone(SECONDS_WITHOUT_SYMMETRY))
                if state is None or int(self.heap[0]) * self.words < WORDS_QUICK_TO_CHECK:
                    return state
            self.read_states, self.replies_read = {}, 0  # some may lack their replies
            self.permutations = []
            if symmetries := symmetries_of(self.table, budget):
                symmetries.sample(3)
                self.permutations = symmetries.permutations
                self.images = Images(self.table, symmetries.label_maps) if self.permutations else None
        return self._by_orbits(self.table.everyone, depth, (), budget)

    def strategy_against(self, cell: int, depth: int, budget: Budget) -> State | None:
        """A strategy for the cell with fewer than `depth` mistakes, or None if the cell has a tree of that depth.

        The depth must be at least 2, and the cell must have at least 2^depth concepts.
        """
        if self._run(cell, depth, self.keep_strategy, budget):
            return None
        return self._read_state(int(self.out[0])) if self.keep_strategy and self.out[0] else State(depth - 1)

    def _read_state(self, place: int) -> State:
        if place < 0:
            return State(-1 - place)
        if not self.has_kept_all:
            return State(int(self.heap[place]))  # without its replies, as no strategy will be written
        if place not in self.read_states:
            self.replies_read += self.heap[place + 1]
            entries = list(map(int, self.heap[place + 2 : place + 2 + 2 * self.heap[place + 1]]))
            replies = [(*self._answer(part), self._read_state(at)) for part, at in zip(entries[::2], entries[1::2])]
            self.read_states[place] = State(int(self.heap[place]), tuple(replies))
        return self.read_states[place]

    def _answer(self, part: int) -> tuple[int, int, int]:
        x, code, _ = self.labels[part >> 1]
        return x, code, part & 1

    def _part(self, cell: int, part: int) -> int:
        x, code, side = self._answer(part)
        return cell & self.table.columns[x].mask(code) if side else cell & ~self.table.columns[x].mask(code)

    def _by_orbits(self, cell: int, depth: int, path: Path, budget: Budget) -> State | None:
        """Runs the top levels of the recursion in Python, where refuting one cell refutes all its symmetric images."""
        if self.images is None:
            return self.strategy_against(cell, depth, budget)
        if (known := self.images.get(path)) and known.mistakes < depth:
            return known
        if depth < 4 or len(path) >= self.images.longest_path:
            state = self.strategy_against(cell, depth, budget)
        else:
            state = self._try_questions(cell, depth, path, budget)
        if state:
            self.images.add(path, state)
        return state

    def _try_questions(self, cell: int, depth: int, path: Path, budget: Budget) -> State | None:
        """One level of the recursion.

        Returns None if some question has two answers that each leave a deep enough tree.
        """
        questions: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for a, (x, code, two_way) in enumerate(self.labels):
            for part in range(2 * a + 1 - two_way, 2 * a + 2):
                if (size := self._part(cell, part).bit_count()) >> (depth - 1):
                    questions.setdefault((x, code * two_way), []).append((size, part))
        replies = []
        for parts in sorted((sorted(p) for p in questions.values() if len(p) > 1), key=lambda p: -p[-2][0]):
            won: list[int] = []
            for i, (_, part) in enumerate(parts):
                if len(won) + len(parts) - i < 2:
                    break
                if state := self._by_orbits(self._part(cell, part), depth - 1, (*path, self._answer(part)), budget):
                    replies.append((*self._answer(part), state))
                elif won:
                    self.moves[cell, depth] = won[0], part
                    return None
                else:
                    won.append(part)
        return State(depth - 1, tuple(replies))

    def _witness(self, size: int, budget: Budget) -> Found:
        points, cells = [], [self.table.everyone]
        for depth in range(size, 1, -1):
            moves = [self.moves.get((cell, depth)) or self._move(cell, depth, budget) for cell in cells]
            points += [self._answer(move[0])[0] for move in moves]
            # In a loss tree the concepts that agree go left.
            cells = [self._part(c, part) for c, move in zip(cells, moves) for part in sorted(move, reverse=self.loss)]
        leaves = [concepts.bit_length() - 1 for cell in cells for concepts in (cell & -cell, cell)]
        return Found(size, points + parting_points(self.table, leaves), leaves)

    def _move(self, cell: int, depth: int, budget: Budget) -> Move:
        self._run(cell, depth, False, budget)
        return int(self.out[0]), int(self.out[1])
