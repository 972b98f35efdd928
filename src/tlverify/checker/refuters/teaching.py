"""Lower bounds on the teaching dimensions.

A teaching set must meet the set of points at which its concept differs from each other one, so a concept is hard to
teach if those sets have no small hitting set. Other bounds come from having more to tell apart than ways to do so,
which LRAT proves only at great length. encodings/teaching.md has the proofs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ..core.base import Runner, Tick, array, bitset, fields, members, require, ticking
from ..core.definition import Definition
from ..core.table import Table


class BitRows:
    """The rows on some points. A set of points is an integer whose bit x stands for point x.

    `planes[b][c]` holds the points at which the code of concept c has bit b.
    """

    def __init__(self, table: Table, points: Sequence[int], tick: Tick) -> None:
        self.points, width = points, len(table.columns)
        largest_code = max((len(table.columns[x].labels) - 1 for x in points), default=0)
        self.planes = [
            [
                bitset((x for x in points if table.columns[x].code(c) >> b & 1), width)
                for c in ticking(range(table.size), tick)
            ]
            for b in range(largest_code.bit_length())
        ]

    def differences(self, c: int, others: Sequence[int]) -> list[int]:
        """For each of the others, the points at which it differs from c."""
        found = [0] * len(others)
        for plane in self.planes:
            found = [points | (plane[c] ^ plane[other]) for points, other in zip(found, others)]
        return found

    def pattern(self, c: int, points: int) -> tuple[int, ...]:
        """Equal for two concepts exactly when they agree on these points."""
        return tuple(plane[c] & points for plane in self.planes)

    def count_patterns(self, concepts: Iterable[int], points: int) -> int:
        return len({self.pattern(c, points) for c in concepts})


def hitting_set(sets: Iterable[int], size: int, tick: Tick, used: set[int]) -> int | None:
    """At most `size` points that meet every set, or None. In that case the sets added to `used` have none either."""
    pending = [(0, -1, sorted(sets, key=int.bit_count))]  # to hold all of `chosen`, and otherwise only `allowed`
    while pending:
        tick()
        chosen, allowed, earlier = pending.pop()
        left = size - chosen.bit_count()
        if left == 1 and _share_no_point((s for s in earlier if not s & chosen), allowed, used):
            continue
        unmet = sorted((s for s in earlier if not s & chosen), key=lambda s: (s & allowed).bit_count())
        if not unmet:
            return chosen
        if not _need_more_than(left, unmet, allowed, used):
            used.add(unmet[0])
            for x in members(unmet[0] & allowed):  # by the first of its points that is taken
                allowed ^= 1 << x
                pending.append((chosen | 1 << x, allowed, unmet))
    return None


def _share_no_point(sets: Iterable[int], common: int, used: set[int]) -> bool:
    for points in sets:
        used.add(points)
        common &= points
        if not common:
            return True
    return False


def _need_more_than(left: int, sets: list[int], allowed: int, used: set[int]) -> bool:
    """Sets that share no allowed point need a point each."""
    taken, apart = 0, []
    for points in sets:
        if not points & taken:
            taken |= points & allowed
            apart.append(points)
            if len(apart) > left:
                used.update(apart)
                return True
    return False


class HardPart(NamedTuple):
    """The key of the evidence, and the reader that gives the pupils and the concepts among which none is taught."""

    key: str
    read: Callable[[Table, Any], tuple[Sequence[int], Sequence[int]]]


def read_subclass(table: Table, names: Any) -> list[int]:
    concepts = sorted({table.concept(name) for name in array(names, "concepts")})
    require(concepts, "a subclass needs at least one concept")
    return concepts


ONE_CONCEPT = HardPart("concept", lambda table, name: ([table.concept(name)], range(table.size)))
A_SUBCLASS = HardPart("concepts", lambda table, names: (read_subclass(table, names), read_subclass(table, names)))


class ByEnumeration:
    def __init__(self, part: HardPart) -> None:
        self.part = part

    def __call__(self, measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        fields(evidence, "the evidence", ["kind", self.part.key])
        require(bound > 0, "a bound of 0 needs no refutation")
        pupils, among = self.part.read(table, evidence[self.part.key])
        shared = BitRows(table, measure.points(table), runner.tick), among, bound - 1
        hard = runner.count(_is_hard, shared, pupils)
        require(hard == len(pupils), f"a concept that it names has a teaching set of fewer than {bound} points")


def _is_hard(shared: tuple[BitRows, Sequence[int], int], c: int, tick: Tick) -> bool:
    rows, among, size = shared
    return hitting_set(rows.differences(c, [other for other in among if other != c]), size, tick, set()) is None


def is_dense(rows: BitRows, concepts: Sequence[int], size: int, tick: Tick) -> bool:
    """Of concepts that differ at one point alone, all but one must have it. Does that take more than `size` each?"""
    needed = sum(len(concepts) - rows.count_patterns(concepts, ~(1 << x)) for x in ticking(rows.points, tick))
    return needed > size * len(concepts)


def is_crowded(rows: BitRows, concepts: Sequence[int], size: int, tick: Tick) -> bool:
    """Whether these concepts outnumber their samples of this size."""
    samples = 0
    for points in ticking(combinations(rows.points, min(size, len(rows.points))), tick):
        samples += rows.count_patterns(concepts, sum(1 << x for x in points))
        if samples >= len(concepts):
            return False
    return True


def by_subclass(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    concepts = read_subclass(table, fields(evidence, "the evidence", ["kind", "concepts"])["concepts"])
    require(bound > 0, "a bound of 0 needs no refutation")
    holds = SUBCLASS_COUNTS[evidence["kind"]]
    rows = BitRows(table, measure.points(table), runner.tick)
    require(holds(rows, concepts, bound - 1, runner.tick), "the count on that subclass does not give this bound")


SUBCLASS_COUNTS = {"dense-subclass": is_dense, "crowded-subclass": is_crowded}


by_hard_concept = ByEnumeration(ONE_CONCEPT)
by_hard_subclass = ByEnumeration(A_SUBCLASS)
