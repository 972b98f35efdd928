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
from typing import Any, NamedTuple

from ..checker.core.base import bitset
from ..checker.refuters.chains import ChainWalk
from ..runtime.budget import Budget, Tick, ticking
from ..tables import first_concept
from .case_split import Explorer
from .kernels import CLIMB, blank, numbers, words_of
from .questions import Found, Question

MOST_ENTRIES = 2**22  # a power of two
HEAP_WORDS = 2**26


class PackedLabels(NamedTuple):
    """The labels of the usable points, numbered point after point."""

    concepts: int
    givers: Any  # for each label, the concepts that give it
    first: Any  # for each point its first label, and then the number of labels
    point_of: Any
    rare: Any  # the set of all but the commonest label of each point
    is_sparse: bool


class ChainMemory:
    """What the kernel keeps from case to case. It fills these arrays itself."""

    def __init__(self, labels: PackedLabels, size: int) -> None:
        count = len(labels.point_of)
        label_words = (count + 63) // 64
        self.counts, self.rows = blank(8), blank(labels.concepts * label_words, unsigned=True)
        self.slots, self.entries = blank(2 * MOST_ENTRIES), blank(4 * MOST_ENTRIES)
        self.heap, self.queues = blank(HEAP_WORDS, unsigned=True), blank(size * count + labels.concepts)


class ChainExplorer(Explorer):
    kernel = CLIMB
    walk: ChainWalk
    deepest_split = 1  # what is found within a prefix serves no other case

    def __init__(self, question: Question, tick: Tick) -> None:
        super().__init__(question, tick)
        columns = [self.table.columns[x] for x in self.points]
        first = list(accumulate((len(column.labels) for column in columns), initial=0))
        self.givers = [column.mask(code) for column in ticking(columns, tick) for code in range(len(column.labels))]
        commonest = (start + column.counts.index(max(column.counts)) for start, column in zip(first, columns))
        rare = (1 << first[-1]) - 1 ^ bitset(commonest, first[-1])
        self.labels = PackedLabels(
            self.table.size,
            words_of(ticking(self.givers, tick), (self.table.size + 63) // 64),
            numbers(first),
            numbers(place for place, column in enumerate(columns) for _ in column.labels),
            words_of([rare], (first[-1] + 63) // 64),
            self.walk.is_sparse,
        )

    @cached_property
    def memory(self) -> ChainMemory:
        return ChainMemory(self.labels, self.size)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in self.__dict__.items() if key != "memory"}

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        forced = numbers(map(self.points.index, prefix))
        moves, leaving = numbers([0] * self.size), numbers([0] * self.size)
        if not self.kernel.run(self.labels, self.memory, forced, moves, leaving, tick=budget.tick):
            return None
        last_cell = self.table.everyone
        for f in moves:
            last_cell &= self.givers[f]
        points = [self.points[self.labels.point_of[f]] for f in moves]
        return Found(self.size, points, [*leaving, first_concept(last_cell)])
