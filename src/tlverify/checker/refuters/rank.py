"""No dimension exceeds the affine rank of the table, with its labels read as numbers modulo a prime."""

from __future__ import annotations

from collections.abc import Iterable
from math import isqrt
from typing import Any

from ..core.base import Runner, Tick, TooLarge, array, fields, integer, require, ticking
from ..core.definition import Definition, Reduction
from ..core.table import Table

LARGEST_PRIME = 2**20
MAX_ENTRIES = 50_000_000


def by_rank(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """The evidence gives, for each essential point, the number that each of its labels stands for."""
    measure.require_ignored(Reduction.TWINS, use="a rank")
    fields(evidence, "the evidence", ["kind", "prime", "numbers"])
    prime = integer(evidence["prime"], "the prime", 2, LARGEST_PRIME)
    require(is_prime(prime), f"{prime} is not a prime")
    columns = [table.columns[x] for x in table.essential]
    numbers = array(evidence["numbers"], "numbers (a list for each essential point)", len(columns))
    for column, values in zip(columns, numbers):
        different = {integer(value, "a label's number", 0, prime - 1) for value in array(values, "a point's numbers")}
        require(len(different) == len(values) == len(column.labels), "each label of a point needs a number of its own")
    vectors = ([values[code] for code in column.codes] for column, values in zip(columns, numbers))
    require(not rank_exceeds(vectors, prime, bound, runner.tick), f"the rank is above {bound}")


def is_prime(number: int) -> bool:
    return number >= 2 and all(number % divisor for divisor in range(2, isqrt(number) + 1))


def rank_exceeds(vectors: Iterable[list[int]], prime: int, bound: int, tick: Tick) -> bool:
    """Whether more than `bound` of the vectors are independent, once each has been shifted to begin with 0."""
    basis: list[tuple[int, list[int]]] = []  # each has a 1 at its pivot, and 0 at the pivots before it
    for shifted in vectors:
        vector = [(entry - shifted[0]) % prime for entry in shifted]
        for pivot, known in ticking(basis, tick):
            if factor := vector[pivot]:
                vector = [(entry - factor * other) % prime for entry, other in zip(vector, known)]
        if any(vector):
            if len(basis) == bound:
                return True
            if len(basis) * len(vector) > MAX_ENTRIES:
                raise TooLarge(f"the basis of the rank has more than the limit of {MAX_ENTRIES:,} entries")
            pivot = next(place for place, entry in enumerate(vector) if entry)
            inverse = pow(vector[pivot], -1, prime)
            basis.append((pivot, [entry * inverse % prime for entry in vector]))
    return False
