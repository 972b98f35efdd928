"""In Lean a label is a natural number. This says which."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

from ..checker.core.column import label_key
from ..checker.core.table import Table

LARGEST_KEPT = 10**6


class Numbering:
    """Labels that are small natural numbers stay. If some are not, all are numbered as they first appear.

    `values` are further labels that need a number. With `bits`, the two labels of each point become 0 and 1.
    """

    def __init__(self, table: Table, values: Iterable[Any] = (), bits: bool = False) -> None:
        self.table = table
        self.labels: dict[Hashable, Any] = {}
        for label in (*(label for column in table.columns for label in column.labels), *values):
            self.labels.setdefault(label_key(label), label)
        largest = 1 if bits else LARGEST_KEPT
        self.kept = all(type(label) is int and 0 <= label <= largest for label in self.labels.values())
        self.by_point = bits and len(self.labels) > 2
        self._numbers = {key: label if self.kept else i for i, (key, label) in enumerate(self.labels.items())}

    def of(self, label: Any) -> int:
        """Only where labels are not numbered by point."""
        return int(self._numbers[label_key(label)])

    def at(self, x: int, label: Any) -> int:
        """Of a label that some concept gives this point."""
        return self.table.columns[x].code_of[label_key(label)] if self.by_point else self.of(label)

    def rows(self) -> list[list[int]]:
        columns = []
        for x, column in enumerate(self.table.columns):
            numbers = [self.at(x, label) for label in column.labels]
            columns.append([numbers[code] for code in column.codes])
        return [[column[c] for column in columns] for c in range(self.table.size)]
