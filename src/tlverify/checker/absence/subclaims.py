"""Subclaims, and the check that some of them cover a claim.

A *subclaim* is a set of constant lower and upper bounds within a scope, such as "L >= 2 and B <= 1".
It is *empty* if no class of its scope meets the bounds.
A claim such as "B < L" compares measures, so it is refuted by covering its values with empty subclaims (Lemma 1 of
encodings/find.md). The values are handled as *regions*, which give each measure an interval.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..arithmetic import Arithmetic, Region
from ..claims.logic import Claim
from ..core.base import Tick, require
from ..core.definition import Definition, Domain, Extent
from ..core.isomorphism import Form
from ..given import GivenShapes
from ..measures import DEFINITIONS, SIZES, registered_name
from ..measures.relations import at_most, implied_upper
from ..shapes.sizes import read_sizes, require_homomorphism
from .measures import TEMPLATES, measure_called, range_within, template_of
from .sauer import most_concepts
from .scope import Scope
from .witnesses import WitnessTemplate

LARGEST_VALUE = 256  # a range that starts above it is no longer split
MOST_CONCEPTS = 2**16  # the same, for the number of concepts


def domain_of(scope: Scope, measures: Iterable[Definition]) -> Domain:
    """What is known of the scope's classes. If a measure needs the labels 0 and 1, only classes with those count."""
    needs_bits = any(Domain.BITS in (measure.domain or Domain.ANY) for measure in measures)
    return scope.domain | Domain.BITS if scope.binary and needs_bits else scope.domain


def require_in_scope(measure: Definition, scope: Scope) -> None:
    measure.require_defined_on(domain_of(scope, [measure]))
    require(not measure.takes_fractions, f"{measure.name} takes fractions, so whole bounds cannot cover its values")


def region_of(scope: Scope, names: Iterable[str] = (), defined: Iterable[Definition] = ()) -> Region:
    """The intervals that counting allows in the scope, for these measures and for all that have a built-in template."""
    region = {name: range_within(measure_called(name, defined), scope.extent) for name in (*TEMPLATES, *names)}
    if scope.extends and "points" in region:
        region["points"] = len(scope.extends[0]), len(scope.extends[0])
    return region


class Listed(NamedTuple):
    """The classes that a statement about this scope excepts, by their canonical forms (examples.py)."""

    scope: Scope
    forms: frozenset[Form] = frozenset()


class Subclaim(NamedTuple):
    """Constant lower and upper bounds on some measures, within a scope. A certificate lists these under "boxes"."""

    lower: dict[str, int]
    upper: dict[str, int]
    scope: Scope
    defined: tuple[Definition, ...] = ()  # a user's own dimensions
    listed: Listed | None = None  # with this, its refutation shows only that each class that meets it is listed

    def measure(self, name: str) -> Definition:
        return measure_called(name, self.defined)

    def template(self, name: str) -> WitnessTemplate:
        return template_of(name, self.defined)

    def holds(self, region: Region) -> bool:
        """Whether all the values of the region meet the bounds."""
        above = all(region[name][0] >= bound for name, bound in self.lower.items())
        return above and all(region[name][1] <= bound for name, bound in self.upper.items())

    def with_sizes_in_scope(self) -> Subclaim:
        """The same subclaim, with its size bounds (such as concepts <= 7) moved from `upper` into the scope."""
        sizes = {name: bound for name, bound in self.upper.items() if name in SIZES}
        limits = {name: min(bound, getattr(self.scope, name) or bound) for name, bound in sizes.items()}
        others = {name: bound for name, bound in self.upper.items() if name not in SIZES}
        return self._replace(upper=others, scope=self.scope._replace(**limits))  # type: ignore[arg-type]


class Values(NamedTuple):
    """What is known of some classes: a region for their measures, whose relations apply, and their largest sizes."""

    region: Region
    classes: Domain
    most: Extent = Scope().extent


def uncovered(claim: Claim, values: Values, subclaims: Sequence[Subclaim], tick: Tick) -> Iterator[Region]:
    """Yields the gaps: parts of the region that lie in no subclaim, and where the claim may hold.

    If it yields nothing, the subclaims cover the claim.
    In a gap, each of the claim's measures has a single value, unless that value is too large to split on.
    The same goes for the number of points, if the region has it.
    """
    pending, classes, names = [values.region], values.classes, claim.dimensions
    while pending:
        tick()
        part = _by_sauer(_tightened(pending.pop(), classes), values)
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
    """The measures among these whose interval can still be split."""
    return [name for name in names if region[name][0] < region[name][1] and not is_too_large(name, region[name][0])]


def is_too_large(name: str, value: int) -> bool:
    return value > (MOST_CONCEPTS if name == "concepts" else LARGEST_VALUE)


def _tightened(region: Region, classes: Domain) -> Region:
    """Narrows each interval by counting and by the relations between measures. No class's values are lost."""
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


def _by_sauer(region: Region, values: Values) -> Region:
    """Lowers the most concepts to what the dimensions allow."""
    if "concepts" not in region or any(low > high for low, high in region.values()):
        return region
    points = min(values.most.points, region["points"][1] if "points" in region else math.inf)
    labels = min(values.most.labels, region["labels"][1] if "labels" in region else math.inf)
    low, high = region["concepts"]
    return {**region, "concepts": (low, min(high, most_concepts(region, points, labels, values.classes)))}


@lru_cache(maxsize=4096)
def _related(name: str, names: tuple[str, ...], classes: Domain) -> tuple[list[str], list[str]]:
    """Among `names`: the measures that are at most `name`, and those whose upper bound implies one on `name`."""
    others = [other for other in names if other != name]
    smaller = [other for other in others if at_most(other, name, classes)]
    return smaller, [other for other in others if _limit(name, other, 0, classes) < math.inf]


@lru_cache(maxsize=2**16)
def _limit(name: str, other: str, high: float, classes: Domain) -> float:
    """The upper bound on `name` that follows from `other` <= `high`. It is infinite if none does."""
    implied = None if high == math.inf else implied_upper(name, other, int(high), classes)
    return math.inf if implied is None else implied


def _counted(region: Region, classes: Domain) -> Region:
    """Lowers each upper end to what counting allows with the region's own bounds on concepts, points and labels."""
    highs = (region[size][1] if size in region else math.inf for size in SIZES)
    concepts, points, labels = (None if high == math.inf else int(high) for high in highs)
    scope = Scope(concepts, points, min(labels or 2, 2) if Domain.TWO_LABELS in classes else labels)
    return {name: (low, min(high, _largest(name, scope))) for name, (low, high) in region.items()}


@lru_cache(maxsize=4096)
def _largest(name: str, scope: Scope) -> float:
    is_built_in = registered_name(name) in DEFINITIONS
    return range_within(measure_called(name), scope.extent)[1] if is_built_in else math.inf


class Nesting(NamedTuple):
    """Which shapes of a user's own dimension X imply the smaller ones.

    Refuting X >= k shows only that the shape of size k does not occur, and a user's dimension may skip a size.
    A larger value is ruled out too only if each shape from size k up to it has a homomorphism into the next.
    """

    horizon: int  # the largest size that the certificate lists
    breaks: list[int]  # the sizes below the horizon whose shape is not known to map into the next


def read_nestings(
    sizes: Mapping[str, Any], shapes: GivenShapes, subclaims: Sequence[Subclaim], tick: Tick
) -> dict[str, Nesting]:
    """Reads the shapes that the claim lists under "sizes", and checks each homomorphism that is given between them."""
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
    """The values that a refuted subclaim rules out: for a user's dimension, those up to the first break."""
    upper = dict(subclaim.upper)
    for name in subclaim.lower.keys() & nestings.keys():
        for size in nestings[name].breaks:
            if size >= subclaim.lower[name]:
                upper[name] = min(size, upper.get(name, size))
    return subclaim._replace(upper=upper)
