"""Puts like concepts side by side, so that a cell fills a few words of a bitset and is not spread over all of them."""

from __future__ import annotations

from operator import itemgetter

from ..runtime.budget import Tick, ticking
from ..tables import Column, SparseColumn, Table
from ..tables.building import row_keys

FEWEST_CONCEPTS_TO_SORT, MOST_CONCEPTS_TO_SORT = 5000, 200_000
MOST_ENTRIES_TO_SORT = 5_000_000


def in_sorted_order(table: Table, tick: Tick) -> tuple[list[Column], list[int]]:
    """The columns with their rows sorted, and the new position of each concept.

    Sorting puts similar concepts side by side, so that a cell fills a few words of a bitset and is not spread over all
    of them. If that would not pay, the columns come back as they are, with an empty list. The codes stay those of the
    table, so they need not be in order of first appearance.
    """
    worthwhile = (
        FEWEST_CONCEPTS_TO_SORT <= table.size <= MOST_CONCEPTS_TO_SORT
        and table.size * len(table.columns) <= MOST_ENTRIES_TO_SORT
    )
    if not worthwhile or isinstance(table.columns[0], SparseColumn):
        return table.columns, []
    order = sorted(range(table.size), key=row_keys(table.columns, table.size).__getitem__)
    in_order = itemgetter(*order)
    columns = []
    for column in ticking(table.columns, tick):
        codes = in_order(column.codes)
        columns.append(Column(column.labels, bytes(codes) if len(column.labels) <= 256 else codes))
    return columns, sorted(range(table.size), key=order.__getitem__)
