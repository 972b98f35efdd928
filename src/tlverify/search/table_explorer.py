"""What the searches share whose kernel reads the table of codes by rows."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ..runtime.errors import Stopped
from .kernels import numbers
from .questions import Question
from .splitting import Explorer

MAX_CELLS = 100_000_000


class TableExplorer(Explorer):
    def __init__(self, question: Question, lopsided_first: bool = False) -> None:
        super().__init__(question)
        self.columns = list(question.measure.arguments.get("sequence") or self.points[:: -1 if lopsided_first else 1])
        cells = self.table.size * len(self.columns)
        if max(cells, self.size**2 // 2) > MAX_CELLS:
            raise Stopped(f"the search for {question.measure.name} takes tables of at most {MAX_CELLS:,} cells")
        self.labels = max(len(self.table.columns[x].labels) for x in self.columns)
        self.codes = self.by_rows(range(self.labels))

    def by_rows(self, values: Sequence[int]) -> Any:
        """The table as one array, row after row, with each code replaced by its value."""
        columns = [self.table.columns[x].codes for x in self.columns]
        if self.labels > 256:
            return numbers(map(values.__getitem__, chain.from_iterable(zip(*columns))))
        codes = bytearray(self.table.size * len(columns))
        for i, column in enumerate(columns):
            codes[i :: len(columns)] = column
        words, spelt = bytearray(8 * len(codes)), numbers(values).tobytes()
        for byte in range(8):
            if any(spelt[byte::8]):
                words[byte::8] = codes.translate(spelt[byte::8].ljust(256))
        return array("q", words)
