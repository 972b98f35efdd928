"""Two ways to extend a class in its least form by a last row, so that the result is in its least form too.

The least form of a class is its lexicographically least table, over all orders of the concepts and of the points and
all renamings of each point's labels. Its rows rise, its columns never fall, and its labels are numbered as they appear.
Without its last row it is still a least form, so each class has one parent and is reached once.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations_with_replacement, groupby, permutations, product
from typing import TYPE_CHECKING, Any

from ..runtime.budget import Tick

if TYPE_CHECKING:
    from numpy.typing import NDArray

Row = tuple[int, ...]
Form = tuple[Row, ...]

MAX_GRID_ROWS = 64  # a class is one machine word
MAX_GRID_SYMMETRIES = 100_000


class GridExtender:
    """Tries every symmetry of the grid of all possible rows at once. The lower a row, the higher its bit."""

    @staticmethod
    def fits(points: int, labels: int) -> bool:
        if labels**points > MAX_GRID_ROWS:
            return False
        return labels > 1 and math.factorial(labels) ** points * math.factorial(points) <= MAX_GRID_SYMMETRIES

    def __init__(self, points: int, labels: int) -> None:
        self._rows = list(product(range(labels), repeat=points))
        self._number_of = {row: number for number, row in enumerate(self._rows)}
        self._bits = _moved_bits(self._rows, points, labels)
        self._images = lru_cache(2 * MAX_GRID_ROWS)(self._images_of)  # successive forms share their first rows

    def last_rows(self, form: Form) -> Iterator[Row]:
        start = self._number_of[form[-1]] + 1
        if start < len(self._rows):
            images = self._bits[start:] | self._images(form)
            is_least = images.max(axis=1) == images[:, 0]
            yield from (self._rows[start + i] for i in is_least.nonzero()[0].tolist())

    def _images_of(self, form: Form) -> Any:
        bits = self._bits[self._number_of[form[-1]]]
        return bits if len(form) == 1 else bits | self._images(form[:-1])


def _moved_bits(rows: list[Row], points: int, labels: int) -> NDArray[Any]:
    """For each row, the bit of its image under each symmetry. The identity comes first."""
    import numpy as np

    grid = np.array(rows)
    renamings = np.array(list(permutations(range(labels))), dtype=np.uint8).T
    numbers = []
    for order in permutations(range(points)):
        moved = np.zeros((len(rows), 1), dtype=np.uint8)
        for x in order:
            moved = (moved[:, :, None] * labels + renamings[grid[:, x]][:, None, :]).reshape(len(rows), -1)
        numbers.append(moved)
    bit_of = np.array([1 << i for i in reversed(range(len(rows)))], dtype=np.uint32 if len(rows) <= 32 else np.uint64)
    return np.ascontiguousarray(bit_of[np.hstack(numbers)])


class SearchExtender:
    """Searches the orders of the concepts for a lower table. It is slower, but takes any points and labels."""

    def __init__(self, labels: int, tick: Tick) -> None:
        self.labels, self.tick = labels, tick

    def last_rows(self, form: Form) -> Iterator[Row]:
        for row in self._candidates(form):
            self.tick()
            if row > form[-1] and _OrderSearch((*form, row), self.tick).is_least():
                yield row

    def _candidates(self, form: Form) -> Iterator[Row]:
        """In rising order, the rows that skip no label and never fall across twin points."""
        runs = []
        for column, twins in groupby(zip(*form)):
            offered = range(min(max(column) + 2, self.labels))
            runs.append(combinations_with_replacement(offered, len(list(twins))))
        return (tuple(chain.from_iterable(parts)) for parts in product(*runs))


class _OrderSearch:
    """Places the concepts one at a time. Their order settles the best names for the labels and order of the points."""

    def __init__(self, form: Form, tick: Tick) -> None:
        self.form, self.tick = form, tick

    def is_least(self) -> bool:
        """Tries each other concept in each place, after the form's own first rows."""
        names: list[Row] = [()] * len(self.form[0])
        columns: list[Row] = [()] * len(self.form[0])
        for place, own in enumerate(self.form):
            left = self.form[place:]
            if any(self._compare(row, left, names, columns) < 0 for row in left[1:]):
                return False
            names, columns = _placed(own, names, columns)
        return True

    def _compare(self, row: Row, left: Form, names: list[Row], columns: list[Row]) -> int:
        """With this row placed next: -1 if some table is lower than the form, 0 if one equals it, and otherwise 1.

        An equal table ends the search, since a symmetry then maps this choice to the form's own.
        """
        names, columns = _placed(row, names, columns)
        written = tuple([column[-1] for column in sorted(columns)])
        own = self.form[-len(left)]
        if written != own:
            return -1 if written < own else 1
        self.tick()
        left = tuple(other for other in left if other != row)
        for following in left:
            if (outcome := self._compare(following, left, names, columns)) <= 0:
                return outcome
        return 1 if left else 0


def _placed(row: Row, names: list[Row], columns: list[Row]) -> tuple[list[Row], list[Row]]:
    """After one more row: each point's labels in order of appearance, and its column with the labels so numbered."""
    names = [seen if label in seen else (*seen, label) for label, seen in zip(row, names)]
    return names, [(*column, seen.index(label)) for label, seen, column in zip(row, names, columns)]
