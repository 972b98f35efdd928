"""VC of a sparse class, one neighbourhood at a time.

One label of each point is *marked*: in a set system, 1. Any two points of a shattered set of size d are both marked by
2^(d-2) concepts. So once its first point is known, the others lie among the few that share so many concepts with it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from ..core.base import Runner, Tick, TooLarge, bitset, fields, members, require, ticking
from ..core.column import Column, SparseColumn
from ..core.definition import Definition, Reduction
from ..core.table import Table
from .cubes import shatters_more

POINTS_A_PART = 32
MAX_BITS = 2**32


class Neighbourhood(NamedTuple):
    """Some points, with their tests on a renumbered few of the concepts, which show every pattern that they have."""

    points: list[int]
    tests: list[int]
    concepts: int  # how many


class Neighbourhoods:
    def __init__(self, table: Table, size: int, tick: Tick) -> None:
        self.table, self.size = table, size
        marking = {x: _marking(table.columns[x]) for x in ticking(table.essential, tick)}
        usable = [x for x, concepts in marking.items() if len(concepts) >= 1 << (size - 1)]
        self.points = sorted(usable, key=lambda x: len(marking[x]))  # so that a busy point has few later ones
        self.marking = [marking[x] for x in self.points]  # from here on a point is its place in `points`
        self.marked_by: dict[int, list[int]] = defaultdict(list)
        for place, concepts in enumerate(ticking(self.marking, tick)):
            for concept in concepts:
                self.marked_by[concept].append(place)

    @property
    def starts(self) -> range:
        return range(0, len(self.points), POINTS_A_PART)

    def from_start(self, start: int, tick: Tick) -> Iterator[Neighbourhood]:
        """For each first point of one part: it, and the later points that could be shattered with it."""
        for first in ticking(range(start, min(start + POINTS_A_PART, len(self.points))), tick):
            shared = Counter(chain.from_iterable(map(self.marked_by.__getitem__, self.marking[first])))
            later = [place for place, count in shared.items() if place > first and 4 * count >= 1 << self.size]
            if len(later) + 1 >= self.size:
                yield self._renumbered([first, *sorted(later)], tick)

    def _renumbered(self, places: list[int], tick: Tick) -> Neighbourhood:
        near = dict.fromkeys(chain.from_iterable(self.marking[place] for place in places))
        number = dict(zip(near, range(len(near))))
        concepts = min(len(near) + 1, self.table.size)  # one more stands for all that mark none of these points
        if len(places) * concepts > MAX_BITS:
            raise TooLarge(f"one neighbourhood needs more than the limit of {MAX_BITS >> 23} MiB")
        tests = [bitset(map(number.__getitem__, self.marking[place]), concepts) for place in ticking(places, tick)]
        return Neighbourhood([self.points[place] for place in places], tests, concepts)

    def has_no_witness(self, start: int, tick: Tick) -> bool:
        for _, (first, *others), concepts in self.from_start(start, tick):
            everyone = (1 << concepts) - 1
            if shatters_more(everyone, [first], others, self.size, tick):
                return False
        return True


def _marking(column: Column) -> Sequence[int]:
    if isinstance(column, SparseColumn):
        return column.ones
    return members(column.mask(column.counts.index(min(column.counts))))


def by_neighbourhoods(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """The checker finds the neighbourhoods itself, so the evidence is empty."""
    measure.require_ignored(Reduction.TWINS, use="a search of neighbourhoods")
    fields(evidence, "the evidence", ["kind"])
    require(table.binary, "neighbourhoods are only for classes with two labels a point")
    local = Neighbourhoods(table, bound + 1, runner.tick)
    closed = runner.count(Neighbourhoods.has_no_witness, local, local.starts)
    require(closed == len(local.starts), f"a neighbourhood holds a shattered set of size {bound + 1}")
