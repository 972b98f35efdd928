"""x"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..arithmetic import Arithmetic, Region
from ..claims import Claim
from ..core.base import Tick, require
from ..core.definition import Definition, Domain
from ..given import GivenShapes
from ..measures import DEFINITIONS, registered_name
from ..measures.read_off import SIZES
from ..measures.relations import at_most, implied_upper
from ..shapes.sizes import read_sizes, require_homomorphism
from .measures import TEMPLATES, measure_called, range_within, template_of
from .scope import Scope
from .witnesses import WitnessTemplate

LARGEST_VALUE = 256  # a range that starts above it is no longer split
MOST_CONCEPTS = 2**16  # the same, for the number of concepts


def domain_of(scope: Scope, measures: Iterable[Definition]) -> Domain:
    """Where a measure needs the labels 0 and 1, only the classes that have them are spoken of."""
    needs_bits = any(Domain.BITS in (measure.domain or Domain.ANY) for measure in measures)
    return scope.domain | Domain.BITS if scope.binary and needs_bits else scope.domain


def require_in_scope(measure: Definition, scope: Scope) -> None:
    measure.require_defined_on(domain_of(scope, [measure]))


def region_of(scope: Scope, names: Iterable[str] = (), defined: Iterable[Definition] = ()) -> Region:
    """What counting says about the classes of the scope: for these measures, and all that have a fixed template."""
    region = {name: range_within(measure_called(name, defined), scope.extent) for name in (*TEMPLATES, *names)}
    if scope.extends and "points" in region:
        region["points"] = len(scope.extends[0]), len(scope.extends[0])
    return region


class Subclaim(NamedTuple):
    """The classes of a scope whose measures meet some constant bounds."""

    lower: dict[str, int]
    upper: dict[str, int]
    scope: Scope
    defined: tuple[Definition, ...] = ()  # a user's own dimensions

    def measure(self, name: str) -> Definition:
        return measure_called(name, self.defined)

    def template(self, name: str) -> WitnessTemplate:
        return template_of(name, self.defined)

    def holds(self, region: Region) -> bool:
        above = all(region[name][0] >= bound for name, bound in self.lower.items())
        return above and all(region[name][1] <= bound for name, bound in self.upper.items())

    def with_sizes_in_scope(self) -> Subclaim:
        """The same classes, with each upper bound on a size as a limit of the scope."""
        sizes = {name: bound for name, bound in self.upper.items() if name in SIZES}
        limits = {name: min(bound, getattr(self.scope, name) or bound) for name, bound in sizes.items()}
        others = {name: bound for name, bound in self.upper.items() if name not in SIZES}
        return self._replace(upper=others, scope=self.scope._replace(**limits))  # type: ignore[arg-type]


def uncovered(
    claim: Claim, region: Region, classes: Domain, subclaims: Sequence[Subclaim], tick: Tick
) -> Iterator[Region]:
    """Parts of the region that lie in no subclaim and where the claim may hold. Yields nothing only if there is none.

    In each part the claim's measures have one value each, unless that would be too large. So has the number of points,
    if the region speaks of it.
    """
    pending, names = [region], claim.dimensions
    while pending:
        tick()
        part = _tightened(pending.pop(), classes)
        if any(low > high for low, high in part.values()) or any(subclaim.holds(part) for subclaim in subclaims):
            continue
        if Arithmetic(part, classes).excludes(claim):
            continue
        free = _free(part, names) or _free(part, ["points"] * ("points" in part))
        if not free:
            yield part
            continue
        name = min(free, key=lambda name: part[name][0])
        low, high = part[name]
        middle = (low + int(min(high, 3 * low))) // 2 if name == "concepts" else low
        pending += [{**part, name: (middle + 1, high)}, {**part, name: (low, middle)}]


def _free(region: Region, names: list[str]) -> list[str]:
    """Those whose range may be split."""
    return [name for name in names if region[name][0] < region[name][1] and not is_too_large(name, region[name][0])]


def is_too_large(name: str, value: int) -> bool:
    return value > (MOST_CONCEPTS if name == "concepts" else LARGEST_VALUE)


def _tightened(region: Region, classes: Domain) -> Region:
    """The same values, less some that counting or a relation rules out."""
    region = _counted(region, classes) if any(size in region for size in SIZES) else region
    tight = {}
    for name, (low, high) in region.items():
        smaller, limiting = _related(name, tuple(region), classes)
        for other in smaller:
            low = max(low, region[other][0])
        for other in limiting:
            high = min(high, _limit(name, other, region[other][1], classes))
        tight[name] = low, high
    return tight


@lru_cache(maxsize=4096)
def _related(name: str, names: tuple[str, ...], classes: Domain) -> tuple[list[str], list[str]]:
    """Those of the others that are no larger, and those whose upper bounds say something of this one."""
    others = [other for other in names if other != name]
    smaller = [other for other in others if at_most(other, name, classes)]
    return smaller, [other for other in others if _limit(name, other, 0, classes) < math.inf]


@lru_cache(maxsize=2**16)
def _limit(name: str, other: str, high: float, classes: Domain) -> float:
    implied = None if high == math.inf else implied_upper(name, other, int(high), classes)
    return math.inf if implied is None else implied


def _counted(region: Region, classes: Domain) -> Region:
    """Bounds the other measures by the region's own sizes."""
    highs = (region[size][1] if size in region else math.inf for size in SIZES)
    concepts, points, labels = (None if high == math.inf else int(high) for high in highs)
    scope = Scope(concepts, points, min(labels or 2, 2) if Domain.TWO_LABELS in classes else labels)
    return {name: (low, min(high, _largest(name, scope))) for name, (low, high) in region.items()}


@lru_cache(maxsize=4096)
def _largest(name: str, scope: Scope) -> float:
    is_built_in = registered_name(name) in DEFINITIONS
    return range_within(measure_called(name), scope.extent)[1] if is_built_in else math.inf


class Nesting(NamedTuple):
    horizon: int
    breaks: list[int]  # the sizes below the horizon whose shape is not known to map into the next


def read_nestings(
    sizes: Mapping[str, Any], shapes: GivenShapes, subclaims: Sequence[Subclaim], tick: Tick
) -> dict[str, Nesting]:
    nestings = {}
    for name, entries in sizes.items():
        listed = read_sizes(entries, tick)
        first, horizon = listed[0].shape.size, listed[-1].shape.size
        require(listed[0].evidence is None, "the first of the sizes has no shape before it, and so no homomorphism")
        require(name in shapes and max(shapes[name]) <= horizon, "a subclaim has a shape beyond the horizon")
        require(
            all(first <= subclaim.lower.get(name, first) for subclaim in subclaims),
            "a subclaim's lower bound is not among the sizes",
        )
        breaks = []
        for (small, _), (large, homomorphism) in zip(listed, listed[1:]):
            if homomorphism is None:
                breaks.append(small.size)
            else:
                require_homomorphism(small, large, homomorphism, tick)
        nestings[name] = Nesting(horizon, breaks)
    return nestings


def ruled_out(subclaim: Subclaim, nestings: Mapping[str, Nesting]) -> Subclaim:
    """The subclaim, cut off at the first break from each lower bound."""
    upper = dict(subclaim.upper)
    for name in subclaim.lower.keys() & nestings.keys():
        for size in nestings[name].breaks:
            if size >= subclaim.lower[name]:
                upper[name] = min(size, upper.get(name, size))
    return subclaim._replace(upper=upper)
