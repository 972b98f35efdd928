"""Boxes, and whether some of them hold all the values that meet a claim."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..claims import Claim
from ..core.base import Tick
from ..core.definition import Definition, Domain
from ..layouts.layout import Layout
from ..layouts.scope import Scope
from ..measures import DEFINITIONS, named
from ..measures.dimension import Dimension
from ..measures.relations import at_most, implied_upper
from .arithmetic import Arithmetic, Region

LARGEST_VALUE = 256  # a range that starts above it is no longer split


def layout_of(name: str, defined: Iterable[Definition] = ()) -> Layout:
    """A claim of absence may name only a measure that has one."""
    measure = named(name, defined=defined)
    if not isinstance(measure, Dimension):
        raise measure.unstated("layout in an unknown table, so no search over classes takes it")
    return measure.unknown_table_layout()


def require_in_scope(name: str, scope: Scope, defined: Iterable[Definition] = ()) -> None:
    """The measure must have a layout, and be defined on every class of the scope."""
    layout_of(name, defined)
    named(name, defined=defined).require_defined_on(scope.domain)


def region_of(scope: Scope, names: Iterable[str] = (), defined: Iterable[Definition] = ()) -> Region:
    """What counting says about the classes of the scope: for these measures, and all that have a fixed layout."""
    fixed = [name for name, d in DEFINITIONS.items() if issubclass(d, Dimension) and d.layout and not d.parameters]
    return {name: (0, layout_of(name, defined).largest_in(scope)) for name in (*fixed, *names)}


class Box(NamedTuple):
    """The classes of a scope whose dimensions meet some constant bounds."""

    lower: dict[str, int]
    upper: dict[str, int]
    scope: Scope
    defined: tuple[Definition, ...] = ()  # a user's own dimensions

    def layout(self, name: str) -> Layout:
        return layout_of(name, self.defined)

    def holds(self, region: Region) -> bool:
        above = all(region[name][0] >= bound for name, bound in self.lower.items())
        return above and all(region[name][1] <= bound for name, bound in self.upper.items())


def uncovered(claim: Claim, region: Region, classes: Domain, boxes: Sequence[Box], tick: Tick) -> Iterator[Region]:
    """Parts of the region that lie in no box and where the claim may hold. Yields nothing only if there is none.

    In each part the claim's dimensions have one value each, unless that would be above LARGEST_VALUE.
    """
    pending, names = [region], claim.dimensions
    while pending:
        tick()
        part = _tightened(pending.pop(), classes)
        if any(low > high for low, high in part.values()) or any(box.holds(part) for box in boxes):
            continue
        if Arithmetic(part, classes).excludes(claim):
            continue
        free = [name for name in names if part[name][0] < part[name][1] and part[name][0] <= LARGEST_VALUE]
        if not free:
            yield part
            continue
        name = min(free, key=lambda name: part[name][0])
        low, high = part[name]
        pending += [{**part, name: (low + 1, high)}, {**part, name: (low, low)}]


def _tightened(region: Region, classes: Domain) -> Region:
    """The same values, less some that break a relation."""
    bounded = [(name, int(high)) for name, (_, high) in region.items() if high < math.inf]
    tight = {}
    for name in region:
        low = max(region[other][0] for other in region if at_most(other, name, classes))
        highs = [implied_upper(name, other, high, classes) for other, high in bounded]
        tight[name] = low, min((high for high in highs if high is not None), default=math.inf)
    return tight
