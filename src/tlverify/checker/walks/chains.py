"""NT: chains, built from the front.

After k points, cell i < k holds the candidates for concept i, and the last cell those for concepts k and above.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..base import Tick
from .walk import Walk

Option = tuple[int, int]  # a point, and the concepts that give it one label: a choice of g there
State = tuple[list[int], list[Option]]


class ChainWalk(Walk):
    ordered = True

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        columns = self.table.columns
        options = [(x, mask) for x in {*prefix, *others} for mask in columns[x].split(self.table.everyone).values()]
        pending = [self.steps([self.table.everyone], options, prefix)]
        while pending:
            tick()
            state = next(pending[-1], None)
            if state is None:
                pending.pop()
            elif len(state[0]) > self.size:
                return True
            else:
                pending.append(self.steps(*state, prefix))
        return False

    def steps(self, cells: list[int], options: list[Option], prefix: Sequence[int]) -> Iterator[State]:
        depth, last = len(cells) - 1, cells[-1]
        need = self.size - depth
        # At every later point, concepts 0 to k follow g, and the last concept does not.
        options = [option for option in options if 0 < option[1] & last < last]
        for cell in cells[:-1]:
            options = [option for option in options if option[1] & cell]
        if len(dict(options)) < need:
            return
        for x, g in options:
            rest = last & ~g
            if rest.bit_count() >= need and (depth >= len(prefix) or x == prefix[depth]):
                for part in self.table.columns[x].split(rest).values():
                    if part.bit_count() >= need:
                        yield [*[cell & g for cell in cells], part], options
