"""Where concepts differ, and whether a few points meet all such differences. encodings/teaching.md has the proofs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..core.base import Tick, bitset, members, ticking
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
