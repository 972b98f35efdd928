"""Looks for a part of a class on which a count rules out a size."""

from __future__ import annotations

import heapq
from collections import defaultdict
from itertools import chain, combinations, islice

from ..checker.refuters.teaching import BitRows, outnumber_subsets
from ..runtime.budget import Tick, ticking
from ..tables import Table

MOST_PATTERNS_READ = 1_000_000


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


def crowded_points(table: Table, size: int, tick: Tick) -> list[int] | None:
    """Points on which the class has more patterns than there are subsets of at most `size` of them, or None.

    It tries all the points together, and then small sets of them.
    """
    points = table.essential
    if outnumber_subsets(table.size, len(points), size):
        return points
    counts = (n for n in range(size + 1, len(points)) if outnumber_subsets(table.size, n, size))
    subsets = chain.from_iterable(combinations(points, count) for count in counts)
    for chosen in ticking(islice(subsets, MOST_PATTERNS_READ // table.size), tick):
        if outnumber_subsets(len(set(zip(*(table.columns[x].codes for x in chosen)))), len(chosen), size):
            return list(chosen)
    return None
