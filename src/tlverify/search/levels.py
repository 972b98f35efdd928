"""D: a sequence of points whose trie holds a complete binary tree, sought by the kernel `descend`."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import Stopped
from ..tables.tries import representatives, tree_among
from .case_split import Explorer
from .kernels import DESCEND, LANE_BITS, MOST_LANES, numbers
from .questions import Found, Question

MAX_CELLS = 100_000_000
BLOCK_CELLS = 1_000_000


class LevelExplorer(Explorer):
    kernel = DESCEND

    def __init__(self, question: Question, tick: Tick) -> None:
        self.sequence = question.measure.arguments.get("sequence")
        super().__init__(question, tick)
        self.columns = list(self.sequence or self.points)
        if self.table.size * len(self.columns) > MAX_CELLS:
            raise Stopped(f"the search for {question.measure.name} takes tables of at most {MAX_CELLS:,} cells")
        self.labels = max(len(self.table.columns[x].labels) for x in self.columns)
        self.codes = self.by_rows(range(self.labels), tick)
        lanes = min(self.labels, MOST_LANES)
        self.units = self.by_rows([1 << code % lanes * (LANE_BITS // lanes) for code in range(self.labels)], tick)

    def by_rows(self, values: Sequence[int], tick: Tick) -> Any:
        """The table as one array, row after row, with each code c replaced by `values[c]`.

        With at most 256 labels it works on one byte of every word at a time, by `translate`, and so avoids a Python
        loop.
        """
        columns = [self.table.columns[x].codes for x in ticking(self.columns, tick)]
        if self.labels > 256:
            return numbers(map(values.__getitem__, chain.from_iterable(ticking(zip(*columns), tick))))
        codes = bytearray(self.table.size * len(columns))
        for i, column in enumerate(ticking(columns, tick)):
            codes[i :: len(columns)] = column
        spelt, packed = numbers(values).tobytes(), array("q")
        for start in ticking(range(0, len(codes), BLOCK_CELLS), tick):
            block = codes[start : start + BLOCK_CELLS]
            words = bytearray(8 * len(block))
            for byte in range(8):
                if any(spelt[byte::8]):
                    words[byte::8] = block.translate(spelt[byte::8].ljust(256))
            packed.frombytes(words)
        return packed

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        forced: list[int] = []
        for x in prefix:
            start = forced[-1] + 1 if forced and self.sequence else 0
            if x not in self.columns[start:]:
                return None
            forced.append(self.columns.index(x, start))
        levels, rising = numbers([0] * self.size), self.sequence is not None
        table = self.codes, self.units, self.table.size, self.labels
        if self.kernel.run(*table, numbers(forced), rising, self.size, levels, tick=budget.tick):
            points = [self.columns[i] for i in levels]
            return Found(self.size, *tree_among(self.table, points, representatives(self.table, points), self.size))
        return None
