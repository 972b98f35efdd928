"""VC and G: a set of tests on which every pattern of answers occurs, sought by the kernel `shatter`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from ..checker.walks.cubes import CubeWalk
from ..runtime.budget import Budget, Tick, ticking
from .kernels import MOST_WATCHED, SHATTER, numbers, words_of
from .questions import Found, Question
from .splitting import Explorer

FIRST_WATCHED = 5  # cells that the kernel follows at first


class CubeExplorer(Explorer):
    """Also answers N and DS where each point has two labels, since they are then VC."""

    kernel = SHATTER

    def __init__(self, question: Question, tick: Tick) -> None:
        super().__init__(question, tick)
        codes = CubeWalk(*question, tick).codes
        self.tests = [(x, code) for x in ticking(self.points, tick) for code in codes(x)]
        self.tests_at: dict[int, list[int]] = {}
        for number, (x, _) in enumerate(self.tests):
            self.tests_at.setdefault(x, []).append(number)
        self.watch = numbers([FIRST_WATCHED])
        words = (self.table.size + 63) // 64
        masks = [self.table.columns[x].mask(code) for x, code in ticking(self.tests, tick)]
        spare = self.size * MOST_WATCHED * len(self.tests) if words > 1 else 0
        self.store = words_of(ticking([*masks, self.table.everyone], tick), words, spare)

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
                return self._witness(sorted(self.tests[test] for test in chosen))
        return None

    def _witness(self, tests: list[tuple[int, int]]) -> Found:
        cells = [self.table.everyone]
        for x, code in tests:
            agree = self.table.columns[x].mask(code)
            cells = [part for cell in cells for part in (cell & agree, cell & ~agree)]
        return Found(self.size, [x for x, _ in tests], [(cell & -cell).bit_length() - 1 for cell in cells])
