"""Distributions on the points of a class, in exact fractions."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from ..checker.core.base import Tick, never_stop, ticking
from ..model.arguments import exact_fraction
from ..model.concept_class import ClassLike
from ..model.sources import as_class
from ..runtime.errors import InputError, Rejected, brief, suggestion


def base_measure(concept_class: ClassLike, tick: Tick = never_stop) -> list[Fraction]:
    """The class's weights scaled to sum to 1, or the uniform measure."""
    concept_class = as_class(concept_class)
    weights, points = concept_class.weights, len(concept_class.points)
    if weights is None:
        return [Fraction(1, points or 1)] * points
    total = sum(ticking(weights, tick))
    return [weight / total for weight in ticking(weights, tick)]


def smoothness(sigma: Any) -> Fraction:
    value = exact_fraction(sigma, "sigma")
    if not 0 < value <= 1:
        raise InputError(f"sigma must be above 0 and at most 1, not {value}")
    return value


def smooth_distribution(concept_class: ClassLike, nu: Any, sigma: Any) -> list[Fraction]:
    """`nu` scaled to sum to 1, once it is seen to be sigma-smooth.

    It is one weight a point, or a mapping from point names to weights in which a point left out has none.
    """
    concept_class, sigma = as_class(concept_class), smoothness(sigma)
    points = concept_class.points
    if isinstance(nu, Mapping):
        given: list[Any] = [0] * len(points)
        for name, weight in nu.items():
            try:
                given[concept_class._table.point(str(name))] = weight
            except Rejected as error:
                raise InputError(f"in the distribution: {error}; {suggestion(name, points)}") from None
    elif isinstance(nu, str | bytes) or not isinstance(nu, Iterable):
        raise InputError(f"a distribution is a list of weights or a mapping from points to weights, not {brief(nu)}")
    elif len(given := list(nu)) != len(points):
        raise InputError(f"the distribution has {len(given)} weights; give one for each of the {len(points)} points")
    weights = [exact_fraction(weight, f"the weight of {brief(name)}") for name, weight in zip(points, given)]
    total = sum(weights)
    if not total:
        raise InputError("the distribution has no mass; give some point a positive weight")
    for name, weight, base in zip(points, weights, base_measure(concept_class)):
        if weight / total > base / sigma:
            raise InputError(
                f"the distribution is not {sigma}-smooth: it gives the point {brief(name)} mass {weight / total}, "
                f"above the limit of {base / sigma}; spread it out{' or lower sigma' if base else ''}"
            )
    return [weight / total for weight in weights]


def concentrated(
    concept_class: ClassLike, sigma: Any, order: Iterable[int] | None = None, tick: Tick = never_stop
) -> list[Fraction]:
    """The sigma-smooth distribution that fills the points to their limit, first those whose indices are in `order`."""
    base, sigma = base_measure(concept_class, tick), smoothness(sigma)
    if not base:
        raise InputError("the class has no points, so nothing can be drawn; give it one")
    first = [] if order is None else list(order)
    for x in first:
        if not isinstance(x, numbers.Integral) or not 0 <= int(x) < len(base):
            raise InputError(f"the order must hold indices of points, from 0 to {len(base) - 1}, not {brief(x)}")
    filled, left = [Fraction(0)] * len(base), Fraction(1)
    for x in ticking(dict.fromkeys([*first, *range(len(base))]), tick):
        filled[x] = min(left, base[x] / sigma)
        left -= filled[x]
    return filled
