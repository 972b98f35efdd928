"""VC of a large set system: the kernel `shatter` on one small neighbourhood after another."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from itertools import chain

from ..checker.refuters.local import Neighbourhoods
from ..runtime.budget import Budget
from ..runtime.journal import fingerprint
from ..tables import SparseColumn, Table
from .cubes import FIRST_WATCHED, cube_on, store_of
from .kernels import SHATTER, numbers
from .questions import Found, Refuted, column_digests

FEWEST_POINTS = 1000
LEAST_GAIN = 4


def is_worth_localising(table: Table) -> bool:
    if len(table.columns) < FEWEST_POINTS or not isinstance(table.columns[0], SparseColumn):
        return False
    sizes = Counter(chain.from_iterable(column.ones for column in table.columns if isinstance(column, SparseColumn)))
    pairs_in_sets = sum(size * size for size in sizes.values())
    return LEAST_GAIN * pairs_in_sets <= table.size * len(table.columns)


def search_neighbourhoods(table: Table, size: int, budget: Budget) -> Found | Refuted:
    local = Neighbourhoods(table, size, budget.tick)
    key = f"local/{fingerprint([column_digests(table, budget.tick), size])}" if budget.resources.journal else None
    with closing(budget.map(_shattered_points, local, local.starts[::-1], key)) as results:  # the busiest first
        points = next((points for _, points in results if points), None)
    if points is None:
        return Refuted({"kind": "neighbourhoods"})
    return cube_on(table, [(x, 0) for x in sorted(points)])


def _shattered_points(local: Neighbourhoods, start: int, budget: Budget) -> list[int] | None:
    for points, tests, concepts in local.from_start(start, budget.tick):
        store, chosen = store_of(tests, concepts, local.size, budget.tick), numbers([0] * local.size)
        later, watch = numbers(range(1, len(tests))), numbers([FIRST_WATCHED])
        if SHATTER.run(store, len(tests), concepts, later, 1, local.size, chosen, watch, budget=budget):
            return [points[test] for test in chosen]
    return None
