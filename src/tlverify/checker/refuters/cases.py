"""A case analysis on the points of a witness, shortened by the symmetries of the class.

The evidence lists the cases. The checker confirms that they leave no witness out, and then closes each by a *walk*: a
plain enumeration of the witnesses in that case. A walk tracks *cells*, which are version spaces: the sets of concepts
that give the same labels to the points chosen so far.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from typing import Any

from ..core.base import Rejected, Runner, Tick, array, bitset, fields, integer, members, never_stop, require, ticking
from ..core.definition import Definition
from ..core.table import Table
from .symmetry import PointMap, label_maps, orbit, point_map

MAX_NESTING = 50

OpenCase = tuple[tuple[int, ...], int]  # the points chosen, and the set of points from which the others may come
Nested = Generator[Any, Any, bool]  # a call of a recursion, which yields its own calls and is sent their results


def result_of(call: Nested) -> bool:
    """Runs a recursion on a stack of its own, as a witness may be thousands of points long."""
    stack, result = [call], None
    while stack:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as finished:
            stack.pop()
            result = finished.value
    return result is not False


class Walk(ABC):
    """Looks for a witness of one size, leaving out only what the lemmas in docs/trust.md rule out.

    A larger witness must hold one of that size, as it does for every `Dimension`.
    """

    ordered: bool
    """Whether the order of a witness's points matters."""

    repeats: bool = False
    """Whether a witness may need a point twice."""

    def __init__(self, table: Table, measure: Definition, size: int, tick: Tick = never_stop) -> None:
        self.table, self.measure, self.size = table, measure, size
        self.points = self.usable_points(tick)
        self.longest_prefix = size - 1  # of a case; a witness of B may have only so many points
        self.allows_symmetries = not table.partial  # of the class, if the measure does too

    def usable_points(self, tick: Tick) -> list[int]:
        """If there is a witness, there is one on these points."""
        return [x for x in ticking(self.measure.points(self.table), tick) if self.usable(x)]

    def usable(self, x: int) -> bool:
        return True

    @abstractmethod
    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        """True if a witness has the points of `prefix` (first, if order matters) and the rest among `others`.

        It may also be true for a witness outside that case.
        """


class ByCases:
    """The evidence lists the cases, and an enumeration of this kind closes each."""

    further_keys: tuple[str, ...] = ()

    def __init__(self, walk: type[Walk]) -> None:
        self.walk = walk

    def __call__(self, measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        walk = self.walk(table, measure, measure.size_beyond(bound), runner.tick)
        fields(evidence, "a case analysis", ["kind", "cases"], ["symmetries", *self.further_keys])
        cases = open_cases(walk, evidence, runner.tick)
        self.prepare(walk, bound, evidence, runner)
        closed = runner.count(is_closed, walk, cases, finer_cases)
        require(closed == len(cases), f"a case holds a witness of size {walk.size}")

    def prepare(self, walk: Any, bound: int, evidence: Any, runner: Runner) -> None:
        """Hands the walk whatever the further keys prove."""


def is_closed(walk: Walk, case: OpenCase, tick: Tick) -> bool:
    prefix, others = case
    return not walk.finds(prefix, members(others), tick)


def finer_cases(walk: Walk, case: OpenCase) -> list[OpenCase] | None:
    """One for each next point, unless the case is as deep as a case may be."""
    prefix, others = case
    if len(prefix) >= min(walk.longest_prefix, MAX_NESTING - 1):
        return None
    return list(_split(walk, members(others), prefix, others, [], never_stop))


def open_cases(walk: Walk, evidence: Any, tick: Tick) -> list[OpenCase]:
    """The cases left to enumerate, once it is clear that they leave no witness out."""
    symmetries = [point_map(labels) for labels in label_maps(walk.measure, walk.table, evidence, tick)]
    points = bitset(walk.points, len(walk.table.columns))
    return list(_split(walk, evidence["cases"], (), points, symmetries, tick))


def _split(
    walk: Walk, cases: Any, prefix: tuple[int, ...], others: int, symmetries: list[PointMap], tick: Tick
) -> Iterator[OpenCase]:
    """Each witness with this prefix has a next point among `others`, so each of those needs a case."""
    if cases is None:
        yield prefix, others
        return
    chosen = len(prefix) + 1  # in each of these cases
    require(chosen <= walk.longest_prefix, "the cases are nested too deeply")
    require(chosen < MAX_NESTING, "the cases are nested too deeply")
    symmetries = [image for image in symmetries if all(image[x] == x for x in prefix)]
    uncovered = others
    for case in array(cases, "cases"):
        tick()
        x, below = array(case, "a case", 2) if isinstance(case, list) else (case, None)
        integer(x, "a case's point", 0, len(walk.table.columns) - 1)
        if not uncovered >> x & 1:
            raise Rejected(f"point {x} is not an open case after {list(prefix)}")
        # Where order is free, every witness with a point of an earlier case is already ruled out.
        rest = others if walk.ordered else uncovered
        yield from _split(walk, below, (*prefix, x), rest if walk.repeats else rest & ~(1 << x), symmetries, tick)
        uncovered &= ~orbit(x, symmetries)
    if uncovered:
        raise Rejected(f"no case covers point {uncovered.bit_length() - 1} after {list(prefix)}")
