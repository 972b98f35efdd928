"""N and DS: sets of points whose patterns hold a box of two labels a side, or a pseudo-cube.

With r points still to come, each pattern that a witness uses so far is shared by 2^r concepts, its cell.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from ..core.base import Tick
from ..tally import Tally, flag
from .walk import Walk

Pattern = tuple[int, ...]


class GridWalk(Walk):
    def usable(self, x: int) -> bool:
        return len(self.table.columns[x].heavy(1 << (self.size - 1))) > 1

    @cached_property
    def tallies(self) -> list[Tally]:
        return [Tally(self.table, self.points, 1 << r, 1 << (self.size - 1)) for r in range(self.size)]

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        cells: dict[Pattern, int] = {(): self.table.everyone}
        for depth, x in enumerate(prefix, 1):
            cells = self.refine(cells, x, self.size - depth)
        return self.extends(cells, self.size - len(prefix), list(others), tick)

    def refine(self, cells: dict[Pattern, int], x: int, need: int) -> dict[Pattern, int]:
        split = self.table.columns[x].split
        return {
            (*pattern, code): part
            for pattern, cell in cells.items()
            for code, part in split(cell).items()
            if part.bit_count() >> need
        }

    def extends(self, cells: dict[Pattern, int], need: int, points: list[int], tick: Tick) -> bool:
        tick()
        if not cells or len(points) < need:
            return False
        boxed = self.measure.dimension == "N"
        if need == 0 or not boxed or len(cells) > 1 and self.tallies[need].wide:
            cells = {pattern: cells[pattern] for pattern in _core(dict.fromkeys(cells, 1))}
        if need == 0 or not cells:
            return bool(cells) and (not boxed or any(_boxes(dict.fromkeys(cells, 1), tick)))
        tally = self.tallies[need - 1]
        labels = {pattern: tally.labels(cell) for pattern, cell in cells.items()}
        viable = sum(map(flag, tally.wide))
        for common in _boxes(labels, tick) if boxed else _core(labels, tally.paired).values():
            viable |= tally.fold(common)[1]
        points = [x for x in points if viable & flag(x)]
        return any(
            self.extends(self.refine(cells, x, need - 1), need - 1, points[i + 1 :], tick)
            for i, x in enumerate(points[: max(0, len(points) - need + 1)])
        )


def _core(flags: dict[Pattern, int], paired: Callable[[int], int] = int) -> dict[Pattern, int]:
    """For each bit, the largest set of patterns with that bit in which each has a neighbour in every direction.

    Where the bits are the labels of a next point, `paired` keeps those that have a neighbour in its direction.
    """
    lines: dict[tuple[int, Pattern], list[int]] = {}
    for number, pattern in enumerate(flags):
        for i in range(len(pattern)):
            lines.setdefault((i, pattern[:i] + pattern[i + 1 :]), []).append(number)
    values, before = list(flags.values()), None
    while values != before:
        before, values = values, [value and paired(value) for value in values]
        for line in lines.values():
            once = twice = 0
            for number in line:
                twice |= once & values[number]
                once |= values[number]
            if once != twice:
                for number in line:
                    values[number] &= twice
    return {pattern: value for pattern, value in zip(flags, values) if value}


def _boxes(flags: dict[Pattern, int], tick: Tick) -> Iterator[int]:
    """For each box of patterns, the bits that all of them have."""
    sides = len(next(iter(flags)))
    if sides <= 1:
        yield from [a & b for a, b in combinations(flags.values(), 2) if a & b] if sides else flags.values()
        return
    half = 1 << (sides - 1)
    slices: dict[int, dict[Pattern, int]] = {}
    for pattern, value in flags.items():
        slices.setdefault(pattern[0], {})[pattern[1:]] = value
    for f, g in combinations([part for part in slices.values() if len(part) >= half], 2):
        tick()
        both = {rest: common for rest, value in f.items() if (common := value & g.get(rest, 0))}
        if len(both) >= half:
            yield from _boxes(both, tick)
