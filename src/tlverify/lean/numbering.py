"""In Lean a label is a natural number. This says which."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from decimal import Decimal
from typing import Any

from ..checker.core.column import label_key
from ..checker.core.table import Table

LARGEST_KEPT = 10**6


class Numbering:
    """Gives each label the natural number that stands for it in Lean.

    If all labels are small natural numbers they are kept. Otherwise all are numbered from 0. `values` are further
    labels that need a number, such as those that a shape names. With `bits`, the two labels of each point become 0 and
    1.
    """

    def __init__(self, table: Table, values: Iterable[Any] = (), bits: bool = False) -> None:
        self.table = table
        distinct: dict[Hashable, Any] = {}
        for label in (*(label for column in table.columns for label in column.labels), *values):
            distinct.setdefault(label_key(label), label)
        self.labels = list(distinct.values())
        if all(isinstance(label, int | float | Decimal) for label in self.labels):
            self.labels.sort()  # so that false and -1 become 0, and true and 1 become 1
        self.kept = all(_is_natural(label, 1 if bits else LARGEST_KEPT) for label in self.labels)
        self.by_point = bits and len(self.labels) > 2
        self._numbers = {label_key(label): int(label) if self.kept else i for i, label in enumerate(self.labels)}

    def of(self, label: Any) -> int:
        """The number of a label. Do not use it if `by_point` is set, since the number then depends on the point."""
        return self._numbers[label_key(label)]

    def at(self, x: int, label: Any) -> int:
        """The number of a label that some concept gives the point x."""
        return self.table.columns[x].code_of[label_key(label)] if self.by_point else self.of(label)

    def rows(self) -> list[list[int]]:
        columns = []
        for x, column in enumerate(self.table.columns):
            numbers = [self.at(x, label) for label in column.labels]
            columns.append([numbers[code] for code in column.codes])
        return [[column[c] for column in columns] for c in range(self.table.size)]


def _is_natural(label: Any, largest: int) -> bool:
    is_number = isinstance(label, int | float | Decimal) and not isinstance(label, bool)
    return is_number and 0 <= label <= largest and label == int(label)
