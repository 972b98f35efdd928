"""Small witnesses of a very large class are found far sooner among a random few of its concepts."""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter
from random import Random

from ..tables import Column, SparseColumn, Table, renumber

LEAST_CONCEPTS = 16_000
MAX_SAMPLE_CELLS = 10_000_000
GROWTH = 4


def sample_sizes(table: Table, concepts_needed: int) -> Iterator[int]:
    """The sizes of the random samples to try, growing from small. There are none unless the class is very large."""
    if isinstance(table.columns[0], SparseColumn):  # a few of its sets would have nothing in common
        return
    size = 256
    while table.size >= max(LEAST_CONCEPTS, 2 * GROWTH * size) and size * len(table.columns) <= MAX_SAMPLE_CELLS:
        if size >= GROWTH * concepts_needed:
            yield size
        size *= GROWTH


def sample_of(table: Table, size: int) -> tuple[Table, list[int]]:
    """A table of some of the concepts on the same points, and their numbers in the whole."""
    concepts = sorted(Random(size).sample(range(table.size), size))
    columns = []
    for column in table.columns:
        codes = itemgetter(*concepts)(column.codes)
        columns.append(Column([column.labels[code] for code in dict.fromkeys(codes)], renumber(codes)))
    return Table(columns, range(size), None, None, None), concepts
