"""Bounds the dimensions by linear algebra, with no search.

Parities, polynomials and linear codes lie in an affine space of small dimension over a prime field. The rank of such a
table is then an upper bound.
"""

from __future__ import annotations

from itertools import count
from random import Random
from typing import Any

from ..checker.refuters.rank import LARGEST_PRIME, is_prime, rank_exceeds
from ..runtime.budget import Tick
from ..tables import Table

FEWEST_CONCEPTS = 64  # a smaller class is quick to search; a larger one is first tried on a sample of this size
LARGEST_RANK = 32
MAX_STEPS = 100_000_000


def rank_evidence(table: Table, bound: int, tick: Tick) -> dict[str, Any] | None:
    """Evidence that the rank, and so every dimension, is at most the bound."""
    steps = table.size * len(table.essential) * bound
    if table.size < FEWEST_CONCEPTS or bound > LARGEST_RANK or bound >= len(table.essential) or steps > MAX_STEPS:
        return None
    columns = [table.columns[x] for x in table.essential]
    if table.binary:
        prime, numbers = 2, [[0, 1]] * len(columns)
    elif all(type(label) is int and 0 <= label < LARGEST_PRIME // 2 for column in columns for label in column.labels):
        prime = next(filter(is_prime, count(1 + max(max(column.labels) for column in columns))))
        numbers = [list(column.labels) for column in columns]
    else:
        return None
    for concepts in (Random(0).sample(range(table.size), FEWEST_CONCEPTS), range(table.size)):
        vectors = ([values[column.code(c)] for c in concepts] for column, values in zip(columns, numbers))
        if rank_exceeds(vectors, prime, bound, tick):
            return None
    return {"kind": "rank", "prime": prime, "numbers": numbers}
