"""What the searches share whose kernel reads the table of codes by rows."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ..runtime.budget import Tick, ticking
from ..runtime.errors import Stopped
from .kernels import numbers
from .questions import Question
from .splitting import Explorer

MAX_CELLS = 100_000_000
BLOCK_CELLS = 1_000_000


class TableExplorer(Explorer):
    """An explorer whose kernel reads the table of codes row by row, as those for D and NT do."""

    def __init__(self, question: Question, tick: Tick, lopsided_first: bool = False) -> None:
        super().__init__(question, tick)
        self.columns = list(question.measure.arguments.get("sequence") or self.points[:: -1 if lopsided_first else 1])
        cells = self.table.size * len(self.columns)
        if max(cells, self.size**2 // 2) > MAX_CELLS:
            raise Stopped(f"the search for {question.measure.name} takes tables of at most {MAX_CELLS:,} cells")
        self.labels = max(len(self.table.columns[x].labels) for x in self.columns)
        self.codes = self.by_rows(range(self.labels), tick)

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
