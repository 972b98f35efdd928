"""VC and G: a set of tests on which every pattern of answers occurs, sought by the kernel `shatter`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any

from ..checker.refuters.cubes import CubeWalk
from ..runtime.budget import Budget, Tick, ticking
from ..tables import Table, first_concept
from .kernels import MOST_WATCHED, SHATTER, numbers, words_of
from .questions import Found, Question
from .splitting import Explorer

FIRST_WATCHED = 5  # cells that the kernel follows at first


class CubeExplorer(Explorer):
    """Looks for a shattered set of tests, where a test asks "does the point x have the label y?".

    That decides VC and G. It also decides N and DS if each point has two labels, since both then equal VC.
    """

    kernel = SHATTER

    def __init__(self, question: Question, tick: Tick) -> None:
        super().__init__(question, tick)
        codes = CubeWalk(*question, tick).codes
        self.tests = [(x, code) for x in ticking(self.points, tick) for code in codes(x)]
        self.tests_at: dict[int, list[int]] = {}
        for number, (x, _) in enumerate(self.tests):
            self.tests_at.setdefault(x, []).append(number)
        self.watch = numbers([FIRST_WATCHED])
        masks = [self.table.columns[x].mask(code) for x, code in ticking(self.tests, tick)]
        self.store = store_of(masks, self.table.size, self.size, tick)

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        offered = numbers(test for x in others for test in self.tests_at[x])
        for forced in product(*(self.tests_at[x] for x in prefix)):
            chosen = numbers([*forced, *[0] * (self.size - len(forced))])
            arguments = (
                self.store,
                len(self.tests),
                self.table.size,
                offered,
                len(forced),
                self.size,
                chosen,
                self.watch,
            )
            if self.kernel.run(*arguments, budget=budget):
                return cube_on(self.table, sorted(self.tests[test] for test in chosen))
        return None


def store_of(tests: list[int], concepts: int, size: int, tick: Tick) -> Any:
    """Packs the tests, each a bitset of concepts, into the array of 64-bit words that the kernel works in."""
    words = (concepts + 63) // 64
    spare = size * MOST_WATCHED * len(tests) if words > 1 else 0
    return words_of(ticking([*tests, (1 << concepts) - 1], tick), words, spare)


def cube_on(table: Table, tests: list[tuple[int, int]]) -> Found:
    """The witness for a shattered set of tests. A test is a point and the code of a label."""
    cells = [table.everyone]
    for x, code in tests:
        agree = table.columns[x].mask(code)
        cells = [part for cell in cells for part in (cell & agree, cell & ~agree)]
    return Found(len(tests), [x for x, _ in tests], [first_concept(cell) for cell in cells])
