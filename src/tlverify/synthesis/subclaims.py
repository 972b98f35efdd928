"""Chooses the subclaims to work on: constant bounds, such as B <= 1 and L >= 2, under which a claim is true.

The wider a subclaim is, the more its refutation covers. The smaller its witnesses are, the easier it is to refute.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from ..checker.absence.scope import Scope
from ..checker.absence.subclaims import MOST_CONCEPTS, Nesting, Subclaim, Values, region_of, uncovered
from ..checker.absence.templates import ShapeTemplate
from ..checker.absence.unknown_table import witness_rows
from ..checker.claims.logic import Claim, Comparison
from ..checker.claims.terms import Term
from ..checker.core.base import never_stop
from ..checker.core.definition import Definition, Domain
from ..checker.measures import DEFINITIONS, registered_name
from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import write_shape
from ..runtime.budget import Tick
from ..runtime.errors import InputError, TooLarge, Unreadable, brief
from ..search.horizon import homomorphism_into, horizon_among

LONGEST_STRETCH = 32  # how far an upper bound is raised
SMALL_WITNESS = 8  # witnesses with at most so many rows in all are easy for CEGAR
STEPS_TO_WIDEN = 300  # for each test of whether the claim is true throughout a wider subclaim


def binary_only(names: Iterable[str]) -> list[str]:
    """Those of the measures that are defined only with two labels a point."""
    built_in = (name for name in names if registered_name(name) in DEFINITIONS)
    return [name for name in built_in if Domain.TWO_LABELS in (DEFINITIONS[registered_name(name)].domain or Domain.ANY)]


def with_shapes(defined: Iterable[Definition]) -> tuple[Definition, ...]:
    """Those of a user's measures that are dimensions, and not games or functions."""
    return tuple(measure for measure in defined if isinstance(measure, DefinedDimension))


def cases_of(claim: Claim) -> list[Claim]:
    """The claim holds exactly when one of these does."""
    return list(dict.fromkeys(claim.alternatives))


def at_most_steps(most: int, tick: Tick) -> Tick:
    """A tick that also raises TooLarge after so many calls. A walk through unbounded values can be very long."""
    calls = count(1)

    def counting() -> None:
        tick()
        if next(calls) > most:
            raise TooLarge("there are too many values to try")

    return counting


def subclaim_around(
    claim: Claim, values: dict[str, int], classes: Domain, defined: tuple[Definition, ...], tick: Tick
) -> Subclaim:
    """Widens these values to a subclaim throughout which the claim is true. It has no scope yet.

    Each lower bound is lowered as far as it can go, by bisection, and then each upper bound is raised.
    """
    whole = region_of(Scope(), values, defined)
    region = {**whole, **{name: (value, value) for name, value in values.items()}}

    failures = [*cases_of(claim.negated()), *zero_divisors(claim)]

    def is_safe(name: str, low: int, high: float) -> bool:
        with suppress(Unreadable, TooLarge):  # the claim is undefined somewhere in there, or it is hard to tell
            wider, steps = {**region, name: (low, high)}, at_most_steps(STEPS_TO_WIDEN, tick)
            return not any(any(uncovered(failure, Values(wider, classes), [], steps)) for failure in failures)
        return False

    for name, value in values.items():
        lows = range(whole[name][0], value)
        region[name] = lows.start + bisect_left(lows, True, key=lambda low: is_safe(name, low, value)), value
    for name, value in values.items():
        low, most = region[name][0], whole[name][1]
        highs = range(value + 1, int(min(most, MOST_CONCEPTS if name == "concepts" else value + LONGEST_STRETCH)) + 1)
        if not is_safe(name, low, most):
            most = value + bisect_left(highs, True, key=lambda high: not is_safe(name, low, high))
        region[name] = low, most
    lower = {name: region[name][0] for name in values if region[name][0] > whole[name][0]}
    upper = {name: int(region[name][1]) for name in values if region[name][1] < whole[name][1]}
    return Subclaim(lower, upper, Scope(), defined)


def zero_divisors(claim: Claim) -> list[Claim]:
    """Where one of these holds, the claim divides by zero. Then it may fail although its negation does too."""

    def within_term(term: Term) -> Iterator[Claim]:
        if isinstance(term, tuple):
            if term[0] == "/":
                yield Claim((Comparison(term[2], "=", 0),))
            if term[0] == "^":
                yield Claim((Comparison(term[1], "=", 0), Comparison(term[2], "<", 0)))
            for argument in term[1:]:
                yield from within_term(argument)

    return [zero for left, _, right in claim.leaves for zero in within_term(("-", left, right))]


def sizes_in(subclaim: Subclaim, name: str) -> list[int]:
    """The size of witness that the subclaim requires of this dimension, and the size that it forbids, if any."""
    return [bounds[name] + above for bounds, above in ((subclaim.lower, 0), (subclaim.upper, 1)) if name in bounds]


def within(subclaim: Subclaim, scope: Scope) -> Subclaim:
    """Gives the subclaim this scope, without the size bounds that its table of witnesses meets anyway.

    The formula is as easy without them, and its refutation then covers larger scopes too.
    """
    if scope.cyclic or scope.extends:
        return subclaim._replace(scope=scope)
    concepts, points, labels = scope.concepts, scope.points, scope.labels
    if points is not None and points >= _columns(subclaim):
        points = None
    if concepts is not None and concepts >= rows_of_witnesses(subclaim, Scope(labels=labels)):
        concepts = None
    elif (
        labels is not None
        and concepts is not None
        and labels >= concepts
        and not binary_only(subclaim.lower | subclaim.upper)
    ):
        labels = None
    return subclaim._replace(scope=Scope(concepts, points, labels))


def rows_of_witnesses(subclaim: Subclaim, scope: Scope) -> float:
    """How many rows the witnesses of the lower bounds need in all. It is infinite if they cannot be encoded."""
    try:
        return sum(witness_rows(subclaim, name, scope) for name in subclaim.lower)
    except TooLarge:
        return math.inf


def _columns(subclaim: Subclaim) -> float:
    try:
        return sum(subclaim.template(name).points(size) for name, size in subclaim.lower.items())
    except TooLarge:
        return math.inf


def _oversized_shapes(subclaim: Subclaim) -> Iterator[Subclaim]:
    """For each shape that is too big for the scope, the subclaim with that lower bound alone.

    The checker has no counting bound for a shape, so this easy refutation takes the place of one.
    """
    scope = subclaim.scope
    for name, size in subclaim.lower.items():
        if isinstance(template := subclaim.template(name), ShapeTemplate):
            with suppress(TooLarge):
                shape = template.shape(size)
                too_wide = scope.points is not None and shape.needs_more_points_than(scope.points, never_stop)
                if too_wide or shape.least_concepts > (scope.concepts or math.inf):
                    yield subclaim._replace(lower={name: size}, upper={})


def easier_subclaims(subclaim: Subclaim) -> Iterator[Subclaim]:
    """Wider subclaims with smaller witnesses. If one of them is empty, so is this subclaim."""
    yield from _oversized_shapes(subclaim)
    if rows_of_witnesses(subclaim, subclaim.scope) > SMALL_WITNESS:
        for cap in range(1, max(subclaim.lower.values(), default=0)):
            lower = {name: min(bound, cap) for name, bound in subclaim.lower.items()}
            if (
                rows_of_witnesses(easier := subclaim._replace(lower=lower), subclaim.scope) <= 2 * SMALL_WITNESS
                and subclaim.upper
            ):
                yield within(easier, subclaim.scope)


class Nestings:
    """Finds the homomorphisms between the shapes of a user's own dimensions. The checker's `Nesting` says why."""

    def __init__(self, defined: tuple[Definition, ...], tick: Tick) -> None:
        self.defined, self.tick = defined, tick
        self._horizons: dict[tuple[Definition, Scope, int], int] = {}

    def of(self, subclaims: Sequence[Subclaim], scope: Scope) -> dict[str, Nesting]:
        return {
            measure.name: Nesting(sizes[-1], [size for size in sizes[:-1] if not self._maps_on(measure, size)])
            for measure, sizes in self._sizes(subclaims, scope).items()
        }

    def written(self, subclaims: Sequence[Subclaim], scope: Scope) -> dict[str, Any]:
        """The shapes and their homomorphisms, as a certificate holds them under "sizes"."""

        def entry(measure: Definition, size: int, is_first: bool) -> dict[str, Any]:
            homomorphism = None if is_first else homomorphism_into(measure, size, self.tick)
            return {"shape": write_shape(measure.shape(size)), "evidence": homomorphism}

        listed = self._sizes(subclaims, scope).items()
        return {measure.name: [entry(measure, size, size == sizes[0]) for size in sizes] for measure, sizes in listed}

    def least_implied(self, measure: Definition, size: int, least: int) -> int:
        """The least size, from `least` on, whose shape is known to occur wherever the shape of this size does."""
        while size > least and self._maps_on(measure, size - 1):
            size -= 1
        return size

    def _maps_on(self, measure: Definition, size: int) -> bool:
        return homomorphism_into(measure, size + 1, self.tick) is not None

    def _sizes(self, subclaims: Sequence[Subclaim], scope: Scope) -> dict[Definition, range]:
        """For each dimension with a lower bound, the sizes from its least lower bound to its horizon."""
        sizes = {}
        for measure in self.defined:
            if lower := [subclaim.lower[measure.name] for subclaim in subclaims if measure.name in subclaim.lower]:
                largest = max(size for subclaim in subclaims for size in sizes_in(subclaim, measure.name))
                if (key := (measure, scope, largest)) not in self._horizons:
                    self._horizons[key] = horizon_among(measure, scope.extent, largest, self.tick)
                sizes[measure] = range(min(lower), self._horizons[key] + 1)
        return sizes


def require_labels_searched(subclaim: Subclaim, labels: int) -> None:
    """The search has the labels 0 to `labels` - 1, so it would miss a shape that names another."""
    for measure in with_shapes(subclaim.defined):
        for shape in map(measure.shape, sizes_in(subclaim, measure.name)):
            for label, key in zip(shape.labels, shape.value_keys):
                if key is not None and key not in range(labels):
                    cure = "allow more labels, or name" if isinstance(key, int) and key > 0 else "name"
                    raise InputError(
                        f"{measure.name} names the label {brief(label.value)} at size {shape.size}, and this search "
                        f"has only the labels 0 to {labels - 1}; {cure} those in the definition"
                    )
