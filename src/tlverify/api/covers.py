"""Covering and packing numbers, at one radius or at several."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..model.arguments import exact_fraction, read_seed
from ..model.concept_class import ClassLike
from ..model.sources import as_class
from ..proving.entropy import EntropyTable, entropy_table
from ..proving.requests import measure_at_radius
from ..proving.results import MetricResult
from ..runtime.budget import Progress, budget_for
from ..runtime.errors import InputError


def cover(
    concept_class: ClassLike,
    eps: Any,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    model: str | Iterable[int] | None = None,
    jobs: int = 1,
    seed: int = 0,
    progress: Progress | None = None,
) -> MetricResult:
    """Finds the fewest concepts of the class that have every concept within distance eps of one of them.

    The distance of two concepts is the mass of the points where they differ, under the class's weights.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.
        eps: The radius. It is taken exactly as written, so 0.1 is one tenth and "1/3" one third.
        model: Another solver's model of the formula from `encode`, to start from.
        seed: Seeds the search. No exact value depends on it.
        engine, time_limit, certify, jobs, progress: As in `dimensions`.

    Returns:
        A `MetricResult`, whose `concepts` are the cover.

    Raises:
        InputError: The class or the radius cannot be read, or the class is partial.

    Examples:
        >>> tv.cover(tv.families.cube(3), "1/3")
        <cover(1/3) = 2, certified>
    """
    with budget_for(time_limit, jobs, progress=progress) as budget:
        source, radius = as_class(concept_class, asked_by="cover"), exact_fraction(eps, "eps")
        return measure_at_radius(source, "cover", radius, budget, engine, certify, read_seed(seed), model)


def pack(
    concept_class: ClassLike,
    eps: Any,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    model: str | Iterable[int] | None = None,
    jobs: int = 1,
    seed: int = 0,
    progress: Progress | None = None,
) -> MetricResult:
    """Finds the most concepts of which any two are at a distance above eps.

    Args:
        concept_class, eps, model, seed, engine, time_limit, certify, jobs, progress: As in `cover`.

    Returns:
        A `MetricResult`, whose `concepts` are the packing.

    Raises:
        InputError: The class or the radius cannot be read, or the class is partial.

    Examples:
        >>> tv.pack(tv.families.cube(3), "1/3")
        <pack(1/3) = 4, certified>
    """
    with budget_for(time_limit, jobs, progress=progress) as budget:
        source, radius = as_class(concept_class, asked_by="pack"), exact_fraction(eps, "eps")
        return measure_at_radius(source, "pack", radius, budget, engine, certify, read_seed(seed), model)


def metric_entropy(
    concept_class: ClassLike,
    eps: Iterable[Any],
    quantity: str = "cover",
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    jobs: int = 1,
    seed: int = 0,
    progress: Progress | None = None,
) -> EntropyTable:
    """Computes `cover` or `pack` at several radii, beside the paper's bounds on them.

    Args:
        eps: The radii.
        quantity: "cover" or "pack".
        time_limit: Seconds for the whole table.
        concept_class, seed, engine, certify, jobs, progress: As in `cover`.

    Returns:
        An `EntropyTable`, with a row for each radius.

    Raises:
        InputError: The class or a radius cannot be read, or the class is partial.

    Examples:
        >>> table = tv.metric_entropy(tv.families.cube(3), [0, "1/3", 1])
        >>> [row.result.value for row in table.rows]
        [8, 2, 1]
    """
    source = as_class(concept_class, asked_by=f"the metric entropy ({quantity})")
    if quantity not in ("cover", "pack"):
        raise InputError(f'the quantity must be "cover" or "pack", not {quantity!r}')
    listed = eps.split(",") if isinstance(eps, str) else eps if isinstance(eps, Iterable) else [eps]
    radii = list(dict.fromkeys(exact_fraction(radius, "eps") for radius in listed))
    if not radii:
        raise InputError("no radius is given; give at least one eps")
    with budget_for(time_limit, jobs, progress=progress) as budget:
        return entropy_table(source, quantity, radii, budget, engine, certify, read_seed(seed))
