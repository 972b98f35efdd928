"""NT: chains, built from the front.

After k points, cell i < k holds the candidates for concept i, and the last cell those for concepts k and above.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

from ..core.base import Tick
from .walk import Walk

MEMO_BITS = 2**30

Option = tuple[int, int]  # a point, and the concepts that give it one label: a choice of g there
State = tuple[list[int], list[Option]]


class ChainWalk(Walk):
    ordered = True

    @cached_property
    def known(self) -> dict[tuple[int, int], bool]:
        return {}

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        return self.has_chain(self.table.everyone, self.size, prefix, tick)

    @cached_property
    def every_option(self) -> list[Option]:
        return [(x, mask) for x in self.points for mask in self.table.columns[x].split(self.table.everyone).values()]

    def may_hold(self, cell: int, size: int, tick: Tick) -> bool:
        """False if the cell has no chain of this size. Only tight cells are worth the question."""
        if not 2 <= size <= 7 or cell.bit_count() > 3 * size:
            return cell.bit_count() > size
        if (cell, size) not in self.known:
            holds = cell.bit_count() > size and self.has_chain(cell, size, (), tick)
            if len(self.known) * (self.table.size + 1500) > MEMO_BITS:
                self.known.clear()
            self.known[cell, size] = holds
        return self.known[cell, size]

    def has_chain(self, cell: int, size: int, prefix: Sequence[int], tick: Tick) -> bool:
        pending = [self.steps([cell], _dividing(self.every_option, cell), size, prefix, tick)]
        while pending:
            tick()
            state = next(pending[-1], None)
            if state is None:
                pending.pop()
            elif len(state[0]) > size:
                return True
            else:
                pending.append(self.steps(*state, size, prefix, tick))
        return False

    def steps(
        self, cells: list[int], options: list[Option], size: int, prefix: Sequence[int], tick: Tick
    ) -> Iterator[State]:
        depth, last = len(cells) - 1, cells[-1]
        need = size - depth
        for cell in cells[:-1]:  # concepts 0 to k follow g at every later point
            options = [option for option in options if option[1] & cell]
        choices: dict[int, list[int]] = {}
        for x, g in options:
            choices.setdefault(x, []).append(g)
        for x in choices if len(choices) >= need else ():
            tick()
            for part in self.table.columns[x].split(last).values() if x in (prefix[depth : depth + 1] or [x]) else ():
                if part.bit_count() >= need and self.may_hold(part, need - 1, tick):
                    later = _dividing(options, part)
                    able = reduce(or_, (g for _, g in later), 0) if need > 1 else last  # to be concept k
                    for g in choices[x]:
                        if g & last & able and not g & part:
                            yield [*[cell & g for cell in cells], part], later


def _dividing(options: list[Option], last: int) -> list[Option]:
    """At every later point, the first concept of the last cell follows g and the final one does not."""
    return [option for option in options if 0 < option[1] & last < last]
