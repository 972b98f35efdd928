"""TD, RTD and NCTD: searches for small teaching sets, and for parts of a class that are too crowded to have them.

A teaching set for a concept is a set of points on which no other concept agrees with it. A no-clash teacher asks for
less: no two concepts may agree on the points of both their sets.
"""

from __future__ import annotations

import heapq
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from random import Random

from ..checker.refuters.teaching import BitRows, hitting_set
from ..checker.witnesses.teachers import agreeing_at
from ..runtime.budget import Tick, ticking
from ..tables import Table, members
from .questions import Found

WORTH_ANOTHER_PASS = 16  # a greedy pass is repeated only if it removed more than one concept in so many

Sets = dict[int, list[int]]  # from concepts to their points

STEPS_A_CONCEPT = 100
NOISE = 0.02  # the share of steps that take any point that parts a clashing pair
UPHILL = 0.1  # how often a swap is made that adds clashes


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


class ClashRepair:
    """Local search, in the manner of WalkSAT, for a teacher in which no two concepts clash.

    It gives each concept `size` random points, and then swaps one point at a time. It often succeeds where the formula
    is too large to solve quickly, but it proves nothing by failing.
    """

    def __init__(self, table: Table, size: int, tick: Tick) -> None:
        self.table, self.points, self.random = table, table.essential, Random(size)
        self.sets: Sets = {}
        self.holders = dict.fromkeys(self.points, 0)  # for each point, the concepts that have it
        for c in ticking(range(table.size), tick):
            self.sets[c] = self.random.sample(self.points, size)
            for x in self.sets[c]:
                self.holders[x] |= 1 << c
        self.suspects = list(range(table.size))  # they include one of every pair that clashes
        self.steps_left = STEPS_A_CONCEPT * table.size

    def run(self, tick: Tick) -> Sets | None:
        """The teacher, or None once the steps are used up.

        After OutOfTime, another call goes on from where it stopped.
        """
        while self.suspects and self.steps_left:
            tick()
            self.steps_left -= 1
            c = self.suspects.pop(self.random.randrange(len(self.suspects)))
            if clashing := self._repair(c):
                self.suspects += {c, *members(clashing)}.difference(self.suspects)
        return None if self.suspects else {c: sorted(points) for c, points in self.sets.items()}

    def _repair(self, c: int) -> int:
        """If c clashes, makes its best swap. Returns the concepts with which it still clashes."""
        agreeing = {x: agreeing_at(self.table, c, x) for x in self.points}
        rivals = self.table.everyone ^ 1 << c  # those whose own points do not part them from c
        for x, holding in self.holders.items():
            rivals &= agreeing[x] | ~holding
        own = self.sets[c]
        clashing = _within(rivals, [agreeing[x] for x in own])
        if not clashing:
            return 0
        parting = [x for x in self.points if clashing & ~agreeing[x]]
        if self.random.random() < NOISE:
            parting = [self.random.choice(parting)]
        without = {old: _within(rivals, [agreeing[x] for x in own if x != old]) for old in own}
        swaps = {(old, new): (without[old] & agreeing[new]).bit_count() for old in own for new in parting}
        fewest = min(swaps.values())
        if fewest > clashing.bit_count() and self.random.random() > UPHILL:
            return clashing
        old, new = self.random.choice([swap for swap, count in swaps.items() if count == fewest])
        own[own.index(old)] = new
        self.holders[old] ^= 1 << c
        self.holders[new] ^= 1 << c
        return without[old] & agreeing[new]


def _within(concepts: int, others: list[int]) -> int:
    for other in others:
        concepts &= other
    return concepts


def dense_subclass(rows: BitRows, concepts: int, size: int, tick: Tick) -> list[int] | None:
    """A subclass too dense for a no-clash teacher with `size` points for each concept, or None if none is found.

    If k concepts differ at one point alone, all but one of them must have that point in their sets. This peels off the
    concept on the fewest such lines, until the points that are needed exceed `size` for each concept that is left.
    """
    lines_of = _lines(rows, concepts, tick)
    degrees = {c: len(lines) for c, lines in enumerate(lines_of)}
    needed = sum(len(line) - 1 for c, lines in enumerate(lines_of) for line in lines if line[0] == c)
    queue = sorted((degree, c) for c, degree in degrees.items())
    while degrees and needed <= size * len(degrees):
        tick()
        _, c = heapq.heappop(queue)
        if c in degrees:
            needed -= degrees.pop(c)
            for line in lines_of[c]:
                line.remove(c)
                if len(line) == 1:
                    degrees[line[0]] -= 1
                    heapq.heappush(queue, (degrees[line[0]], line[0]))
    return list(degrees) or None


def _lines(rows: BitRows, concepts: int, tick: Tick) -> list[list[list[int]]]:
    """For each concept its lines: the groups of two or more concepts that differ at one point alone."""
    lines_of: list[list[list[int]]] = [[] for _ in range(concepts)]
    for x in rows.points:
        groups, elsewhere = defaultdict(list), ~(1 << x)
        for c in ticking(range(concepts), tick):
            groups[rows.pattern(c, elsewhere)].append(c)
        for line in (group for group in groups.values() if len(group) > 1):
            for c in line:
                lines_of[c].append(line)
    return lines_of
