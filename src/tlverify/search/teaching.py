"""Small teaching sets: greedy ones first, and a full search only where those are too large."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from ..checker.refuters.teaching import BitRows, hitting_set
from ..checker.witnesses.teachers import agreeing_at
from ..runtime.budget import Tick, ticking
from ..tables import Table, members
from .questions import Found

WORTH_ANOTHER_PASS = 16  # a greedy pass is repeated only if it removed more than one concept in so many

Sets = dict[int, list[int]]  # from concepts to their points


def as_found(sets: Sets) -> Found:
    return Found(max(map(len, sets.values())), [], list(sets), list(sets.values()))


class TeachingSearch:
    """Finds small teaching sets: greedily first, and by an exact search only where the greedy set is too large.

    A *rival* of a concept is another one that the points chosen so far do not tell from it. Results are kept, so that
    the work can go on after OutOfTime.
    """

    def __init__(self, table: Table, tick: Tick) -> None:
        self.table, self.rows = table, BitRows(table, table.essential, tick)
        self.smallest: Sets = {}  # so far, in the whole class
        self._plans: dict[int, PartialPlan] = {}

    def greedy(self, c: int, among: int, size: int, tick: Tick) -> list[int] | None:
        """A teaching set for c within `among`, or None.

        Up to `size` times, it takes the point that leaves fewest rivals.
        """
        rivals, chosen = among & ~(1 << c), list[int]()
        agreeing = {x: agreeing_at(self.table, c, x) for x in self.rows.points}
        while rivals:
            tick()
            if len(chosen) == size:
                return None
            counts = [(rivals & concepts).bit_count() for concepts in agreeing.values()]
            chosen.append(self.rows.points[counts.index(min(counts))])
            rivals &= agreeing[chosen[-1]]
        return sorted(chosen)

    def exact(self, c: int, among: Iterable[int], size: int, tick: Tick) -> tuple[list[int] | None, list[int]]:
        """A teaching set of at most `size` points and []; or None and a list of rivals that suffice to rule one out."""
        rivals, used = [other for other in among if other != c], set[int]()
        rival_with = dict(zip(self.rows.differences(c, rivals), rivals))
        points = hitting_set(rival_with, size, tick, used)
        return (None, [rival_with[each] for each in used]) if points is None else (members(points), [])

    def too_large(self, size: int, tick: Tick) -> list[int]:
        """The concepts whose best set so far has more points than this, the worst first."""
        for c in ticking(range(len(self.smallest), self.table.size), tick):
            self.smallest[c] = self.greedy(c, self.table.everyone, self.table.size, tick) or []
        large = [c for c, points in self.smallest.items() if len(points) > size]
        return sorted(large, key=lambda c: -len(self.smallest[c]))

    def plan(self, size: int) -> PartialPlan:
        """The teaching plan with sets of at most `size` points.

        It starts from the longest plan found for a smaller size.
        """
        if size not in self._plans:
            fitting = (plan.sets for limit, plan in self._plans.items() if limit < size)
            self._plans[size] = PartialPlan(self, size, max(fitting, key=len, default={}))
        return self._plans[size]


class PartialPlan:
    """A teaching plan in the making, for RTD: it removes concepts that have a small teaching set among those left.

    Removing a concept never makes another harder to teach, so the order does not matter and nothing is undone.
    """

    def __init__(self, search: TeachingSearch, size: int, start: Sets) -> None:
        self.search, self.size, self.left = search, size, search.table.everyone
        self.sets: Sets = {}
        self._stuck: set[int] = set()
        self._blocked_by: dict[int, list[int]] = defaultdict(list)
        for c, points in start.items():
            self.remove(c, points)

    def remove(self, c: int, points: Sequence[int]) -> None:
        self.sets[c] = list(points)
        self.left &= ~(1 << c)

    def remove_greedily(self, tick: Tick, to_the_end: bool) -> None:
        backwards = False  # a class is often listed in an order that suits one direction
        while self.left:
            concepts, before = members(self.left), len(self.sets)
            for c in ticking(reversed(concepts) if backwards else concepts, tick):
                if (points := self.search.greedy(c, self.left, self.size, tick)) is not None:
                    self.remove(c, points)
            if len(self.sets) - before <= (0 if to_the_end else len(concepts) // WORTH_ANOTHER_PASS):
                return
            backwards = not backwards

    def remove_all_that_can_go(self, tick: Tick) -> None:
        """A concept that is stuck is tried again only when one of the rivals that blocked it has gone."""
        if not self._stuck:
            self.remove_greedily(tick, to_the_end=False)
        waiting = deque(c for c in members(self.left) if c not in self._stuck)
        while waiting:
            c = waiting.popleft()
            points, blockers = self.search.greedy(c, self.left, self.size, tick), list[int]()
            if points is None:
                points, blockers = self.search.exact(c, members(self.left), self.size, tick)
            if points is None:
                self._stuck.add(c)
                for rival in blockers:
                    self._blocked_by[rival].append(c)
            else:
                self.remove(c, points)
                freed = self._stuck.intersection(self._blocked_by.pop(c, ()))
                self._stuck -= freed
                waiting += sorted(freed)
