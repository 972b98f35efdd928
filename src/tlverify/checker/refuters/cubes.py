"""Sets of tests "does the concept give x the label y?" on which every pattern of answers occurs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import product

from ..core.base import Tick
from .cases import ByCases, Walk

WATCHED_CELLS = 12


class CubeWalk(Walk):
    ordered = False

    def usable(self, x: int) -> bool:
        return bool(self.codes(x))

    def codes(self, x: int) -> list[int]:
        """The labels of x whose test leaves enough concepts on both sides. Two labels make the same test."""
        counts, half = self.table.columns[x].counts, 1 << (self.size - 1)
        codes = [code for code, count in enumerate(counts) if half <= count <= self.table.size - half]
        return codes[:1] if len(counts) == 2 else codes

    @cached_property
    def tests(self) -> dict[int, list[int]]:
        return {x: [self.table.columns[x].mask(code) for code in self.codes(x)] for x in self.points}

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        candidates = [test for x in others for test in self.tests[x]]
        return any(
            shatters_more(self.table.everyone, list(chosen), candidates, self.size, tick)
            for chosen in product(*(self.tests[x] for x in prefix))
        )


def shatters_more(everyone: int, chosen: list[int], tests: list[int], size: int, tick: Tick) -> bool:
    """Whether some of the tests extend the chosen ones to a shattered set of this size."""

    def extends(chosen: list[int], cells: list[int], tests: list[int]) -> bool:
        """`cells` are some of the cells of `chosen`. Each must shatter the tests still to come."""
        need = size - len(chosen)
        if need == 0:
            return all(_cells(everyone, chosen))
        half = 1 << (need - 1)
        watched = sorted(cells, key=int.bit_count)[:WATCHED_CELLS]
        for cell in watched:
            most = cell.bit_count() - half
            tests = [test for test in tests if half <= (test & cell).bit_count() <= most]
            if len(tests) < need:
                return False
        tick()
        for i, test in enumerate(tests[: len(tests) - need + 1]):
            inside = [cell & test for cell in watched]
            if extends([*chosen, test], [*inside, *map(int.__xor__, watched, inside)], tests[i + 1 :]):
                return True
        return False

    return extends(chosen, _cells(everyone, chosen), tests)


def _cells(everyone: int, tests: Sequence[int]) -> list[int]:
    cells = [everyone]
    for test in tests:
        cells = [part for cell in cells for part in (cell & test, cell & ~test)]
    return cells


by_cases = ByCases(CubeWalk)
