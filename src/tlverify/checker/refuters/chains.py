"""Chains, built from the front.

After k points, cell i < k holds the candidates for concept i, and the last cell those for concepts k and above.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

from ..core.base import Tick, never_stop
from ..core.definition import Definition
from ..core.table import Table
from .cases import ByCases, Walk

MEMO_BITS = 2**30
LONGEST_PROBE = 7

LaterLabel = tuple[int, int]  # a choice of g: a point, and the concepts that give it one label
PartialChain = tuple[list[int], list[LaterLabel]]  # the cells, and the choices of g that are left


class ChainWalk(Walk):
    ordered = True

    def __init__(self, table: Table, measure: Definition, size: int, tick: Tick = never_stop) -> None:
        super().__init__(table, measure, size, tick)
        self._known: dict[tuple[int, int], bool] = {}

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        return self._has_chain(self.table.everyone, self.size, prefix, tick)

    @cached_property
    def _every_label(self) -> list[LaterLabel]:
        return [(x, mask) for x in self.points for mask in self.table.columns[x].split(self.table.everyone).values()]

    def _has_chain(self, cell: int, size: int, prefix: Sequence[int], tick: Tick) -> bool:
        """Depth first, with a stack of its own, as a chain can be thousands of points long."""
        pending = [self._extensions([cell], _dividing(self._every_label, cell), size, prefix, tick)]
        while pending:
            tick()
            extension = next(pending[-1], None)
            if extension is None:
                pending.pop()
                continue
            cells, labels = extension
            if len(cells) > size:
                return True
            pending.append(self._extensions(cells, labels, size, prefix, tick))
        return False

    def _extensions(
        self, cells: list[int], labels: list[LaterLabel], size: int, prefix: Sequence[int], tick: Tick
    ) -> Iterator[PartialChain]:
        """Every way to add a point, with its labels f and g."""
        chosen, last = len(cells) - 1, cells[-1]
        to_come = size - chosen
        for cell in cells[:-1]:  # the earlier concepts follow g at every later point
            labels = [label for label in labels if label[1] & cell]
        choices_of_g: dict[int, list[int]] = {}
        for x, g in labels:
            choices_of_g.setdefault(x, []).append(g)
        if len(choices_of_g) < to_come:
            return
        for x, choices in choices_of_g.items():
            if chosen < len(prefix) and x != prefix[chosen]:
                continue
            for with_f in self.table.columns[x].split(last).values():
                if with_f.bit_count() < to_come or not self._may_hold(with_f, to_come - 1, tick):
                    continue
                tick()
                later = _dividing(labels, with_f)
                # The concept that leaves the last cell here follows g at the next point, if there is one.
                leaving = last & reduce(or_, (g for _, g in later), 0) if to_come > 1 else last
                for g in choices:
                    if g & leaving and not g & with_f:
                        yield [*[cell & g for cell in cells], with_f], later

    def _may_hold(self, cell: int, size: int, tick: Tick) -> bool:
        """False only if the cell has no chain of this size. Only a short chain in a tight cell is worth a search."""
        if cell.bit_count() <= size:
            return False
        if not 2 <= size <= LONGEST_PROBE or cell.bit_count() > 3 * size:
            return True
        if (cell, size) not in self._known:
            holds = self._has_chain(cell, size, (), tick)
            if len(self._known) * (self.table.size + 1500) > MEMO_BITS:
                self._known.clear()
            self._known[cell, size] = holds
        return self._known[cell, size]


def _dividing(labels: list[LaterLabel], last: int) -> list[LaterLabel]:
    """At every later point, the first concept of the last cell follows g and the final one does not."""
    return [label for label in labels if 0 < label[1] & last < last]


by_cases = ByCases(ChainWalk)
