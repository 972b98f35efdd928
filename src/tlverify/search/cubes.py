"""VC and G: looks for a shattered set, with the kernel `shatter`.

In a large sparse set system, the points of a shattered set must share many sets. There the kernel runs on the small
neighbourhood of one point after another, and never sees the whole table.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import chain, product
from typing import Any

from ..checker.refuters.cubes import CubeWalk
from ..checker.refuters.local import Neighbourhoods
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.journal import fingerprint
from ..tables import SparseColumn, Table, first_concept
from .case_split import Explorer
from .kernels import MOST_WATCHED, SHATTER, numbers, words_of
from .questions import Found, Question, Refuted, name_of_table

FIRST_WATCHED = 5  # cells that the kernel follows at first

FEWEST_POINTS = 1000
LEAST_GAIN = 4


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
            if self.kernel.run(*arguments, tick=budget.tick):
                return cube_on(self.table, sorted(self.tests[test] for test in chosen))
        return None


def store_of(tests: list[int], concepts: int, size: int, tick: Tick) -> Any:
    """Packs the tests, each a bitset of concepts, into the array of 64-bit words that the kernel works in."""
    words = (concepts + 63) // 64
    spare = 2 * size * MOST_WATCHED * len(tests) if words > 1 else 0
    return words_of(ticking([*tests, (1 << concepts) - 1], tick), words, spare)


def cube_on(table: Table, tests: list[tuple[int, int]]) -> Found:
    """The witness for a shattered set of tests. A test is a point and the code of a label."""
    cells = [table.everyone]
    for x, code in tests:
        agree = table.columns[x].mask(code)
        cells = [part for cell in cells for part in (cell & agree, cell & ~agree)]
    return Found(len(tests), [x for x, _ in tests], [first_concept(cell) for cell in cells])


def is_worth_localising(table: Table) -> bool:
    """Whether the class is a large set system so sparse that its neighbourhoods are much smaller than its table."""
    if len(table.columns) < FEWEST_POINTS or not isinstance(table.columns[0], SparseColumn):
        return False
    sizes = Counter(chain.from_iterable(column.ones for column in table.columns if isinstance(column, SparseColumn)))
    pairs_in_sets = sum(size * size for size in sizes.values())
    return LEAST_GAIN * pairs_in_sets <= table.size * len(table.columns)


def search_neighbourhoods(table: Table, size: int, budget: Budget) -> Found | Refuted:
    """Decides VC >= size by running the kernel on the neighbourhood of one point after another."""
    local = Neighbourhoods(table, size, budget.tick)
    key = None
    if journal := budget.resources.journal:
        key = f"local/{fingerprint([name_of_table(table, journal, budget.tick), size])}"
    with closing(budget.map(_shattered_points, local, local.starts[::-1], key)) as results:  # the busiest first
        points = next((points for _, points in results if points), None)
    if points is None:
        return Refuted({"kind": "neighbourhoods"})
    return cube_on(table, [(x, 0) for x in sorted(points)])


def _shattered_points(local: Neighbourhoods, start: int, budget: Budget) -> list[int] | None:
    for points, tests, concepts in local.from_start(start, budget.tick):
        store, chosen = store_of(tests, concepts, local.size, budget.tick), numbers([0] * local.size)
        later, watch = numbers(range(1, len(tests))), numbers([FIRST_WATCHED])
        if SHATTER.run(store, len(tests), concepts, later, 1, local.size, chosen, watch, tick=budget.tick):
            return [points[test] for test in chosen]
    return None
