"""Tests that a user's shapes make a dimension of one class: that they end, and have no gap."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from ..checker.core.definition import Definition
from ..checker.refuters.shapes import is_too_big
from ..runtime.budget import Budget
from ..runtime.errors import InputError, TooLarge
from ..tables import Table
from .questions import Found, Refuted

SMALL_SIZE = 24  # up to which no size is skipped, since a shape may double with each
MOST_SIZES_AHEAD = 16
ENOUGH_COUNTED = 3  # sizes in a row that counting rules out

Search = Callable[[int, Budget], Found | Refuted]


class Sizes:
    """Which sizes of one dimension are known to occur in one class."""

    def __init__(self, measure: Definition, table: Table, search: Search) -> None:
        self.measure, self.table, self.search = measure, table, search
        self._occurs: dict[int, bool] = {}

    def first_refutation(self, budget: Budget) -> tuple[int, Refuted]:
        """A size that does not occur: by counting if it can be, since that is quick."""
        sizes = []
        with suppress(TooLarge):
            for size in self._ladder():
                budget.tick()
                if self._is_counted_out(size, budget):
                    return size, Refuted({"kind": "counting"})
                sizes.append(size)
        for size in sizes:
            outcome = self.search(size, budget)
            if isinstance(outcome, Refuted):
                return size, outcome
            self._occurs[size] = True
        raise InputError(
            f"{self.measure.name} has no end on this class: there is a witness of every size tried, up to "
            f"{max(sizes, default=0)}. Points and concepts may repeat, so see that w.differ or avoids= keeps them apart"
        )

    def _ladder(self) -> Iterator[int]:
        size, last = 1, 2 * max(self.table.size, len(self.table.columns)) + SMALL_SIZE
        while size <= last:
            yield size
            size = size + 1 if size < SMALL_SIZE else size * 5 // 4

    def _is_counted_out(self, size: int, budget: Budget) -> bool:
        return is_too_big(self.measure.shape(size), self.table, budget.tick)

    def review(self, size: int, occurs: bool, budget: Budget) -> None:
        """Every smaller size must occur if this one does. If it does not, nor may the next few."""
        self._occurs[size] = occurs
        if occurs:
            for smaller in range(1, size):
                self._require_no_gap(smaller, size, budget)
            return
        counted = 0
        with suppress(TooLarge):
            for larger in range(size + 1, size + MOST_SIZES_AHEAD + 1):
                self._require_no_gap(size, larger, budget)
                counted = counted + 1 if self._is_counted_out(larger, budget) else 0
                if counted == ENOUGH_COUNTED:
                    return

    def _require_no_gap(self, smaller: int, larger: int, budget: Budget) -> None:
        if not self._does_occur(smaller, budget) and self._does_occur(larger, budget):
            raise InputError(
                f"{self.measure.name} has a gap on this class: there is a witness of size {larger}, but none of size "
                f"{smaller}. Define it so that each witness holds one of each smaller size"
            )

    def _does_occur(self, size: int, budget: Budget) -> bool:
        if size not in self._occurs:
            budget.tick()
            self._occurs[size] = not self._is_counted_out(size, budget) and isinstance(self.search(size, budget), Found)
        return self._occurs[size]
