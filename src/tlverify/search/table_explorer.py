"""What the searches share whose kernel reads the table of codes by rows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from ..errors import Stopped
from ..questions import Question
from .kernels import numbers
from .splitting import Explorer

MAX_CELLS = 100_000_000


class TableExplorer(Explorer):
    def __init__(self, question: Question, columns: Sequence[int] | None = None) -> None:
        super().__init__(question)
        self.columns = list(self.points if columns is None else columns)
        cells = self.table.size * len(self.columns)
        if max(cells, self.size**2 // 2) > MAX_CELLS:
            raise Stopped(f"the search for {question.measure.name} takes tables of at most {MAX_CELLS:,} cells")
        self.labels = max(len(self.table.columns[x].labels) for x in self.columns)
        self.codes = numbers(chain.from_iterable(zip(*(self.table.columns[x].codes for x in self.columns))))
