"""NT: looks for a threshold chain, with the kernel `climb`.

A *move* adds a point with two labels, f and g. The concepts still to come give f, and all the earlier ones give g.
The search forgets the order of the moves. It keeps only the cell that the later concepts must lie in, and the *open*
labels, which all the earlier concepts give.

A *probe* asks whether a cell holds the rest of a chain with every label open. In a sparse class most do, so there the
search uses the bound by *heights* of docs/trust.md instead.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from ..checker.core.base import bitset
from ..checker.refuters.chains import ChainWalk
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import Stopped
from ..tables import Table, first_concept
from .case_split import Explorer
from .kernels import CLIMB, blank, numbers, words_of
from .questions import Found, Question

MOST_ENTRIES = 2**22  # a power of two
HEAP_WORDS = 2**26
MAX_CELLS = 100_000_000  # so a chain has at most 10,000 moves, and the kernel recurses no deeper


class PackedLabels:
    """The labels of the essential points, numbered point after point, with what the kernel has found out about them.

    That does not depend on the size asked for, so one of these serves all the questions about a table.
    """

    def __init__(self, table: Table, points: list[int], is_sparse: bool, tick: Tick) -> None:
        self.concepts, self.is_sparse = table.size, is_sparse
        columns = [table.columns[x] for x in points]
        self.first = numbers(accumulate((len(column.labels) for column in columns), initial=0))  # of each point
        self.point_of = numbers(place for place, column in enumerate(columns) for _ in column.labels)
        masks = (column.mask(code) for column in ticking(columns, tick) for code in range(len(column.labels)))
        self.givers = words_of(masks, (table.size + 63) // 64)
        count = len(self.point_of)
        commonest = (start + column.counts.index(max(column.counts)) for start, column in zip(self.first, columns))
        self.rare = words_of([(1 << count) - 1 ^ bitset(commonest, count)], (count + 63) // 64)

    @cached_property
    def memory(self) -> ChainMemory:
        return ChainMemory(self.concepts, len(self.point_of))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in self.__dict__.items() if key != "memory"}


class ChainMemory:
    """What the kernel keeps from call to call. It fills these arrays itself."""

    def __init__(self, concepts: int, labels: int) -> None:
        entries = min(MOST_ENTRIES, 512 << (concepts**2 * labels >> 6).bit_length())
        self.counts, self.rows = blank(8), blank(concepts * ((labels + 63) // 64), unsigned=True)
        self.slots, self.entries = blank(2 * entries), blank(4 * entries)
        self.heap = blank(min(HEAP_WORDS, 16 * entries), unsigned=True)


class ChainExplorer(Explorer):
    kernel = CLIMB
    walk: ChainWalk
    deepest_split = 1  # what is found within a prefix serves no other case

    def __init__(self, question: Question, tick: Tick, labels: PackedLabels | None = None) -> None:
        """`labels` are those of an earlier explorer of this table."""
        super().__init__(question, tick)
        if self.table.size * len(self.points) > MAX_CELLS:
            raise Stopped(f"the search for NT takes tables of at most {MAX_CELLS:,} cells")
        self.labels = labels or PackedLabels(self.table, self.points, self.walk.is_sparse, tick)

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        labels, forced = self.labels, numbers(map(self.points.index, prefix))
        queues = blank(self.size * len(labels.point_of) + self.table.size)
        moves, leaving = numbers([0] * self.size), numbers([0] * self.size)
        if not self.kernel.run(labels, forced, queues, moves, leaving, tick=budget.tick):
            return None
        points, last_cell = [], self.table.everyone
        for f in moves:
            place = labels.point_of[f]
            points.append(self.points[place])
            last_cell &= self.table.columns[points[-1]].mask(f - labels.first[place])
        return Found(self.size, points, [*leaving, first_concept(last_cell)])
