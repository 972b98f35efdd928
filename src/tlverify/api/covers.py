"""Covering and packing numbers, at one radius or at several."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..model.arguments import exact_fraction
from ..model.concept_class import ClassLike
from ..model.loading import as_class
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
    """The fewest concepts of the class that have every concept within distance eps of one of them.

    `model` is another solver's output for `encode`, to start from.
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
    """The most concepts at pairwise distance above eps. The options are those of `cover`."""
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
    """`cover` or `pack` at each radius, with the bounds to compare. The time limit is for the whole table."""
    source = as_class(concept_class, asked_by=f"the metric entropy ({quantity})")
    if quantity not in ("cover", "pack"):
        raise InputError(f'the quantity must be "cover" or "pack", not {quantity!r}')
    listed = eps.split(",") if isinstance(eps, str) else eps if isinstance(eps, Iterable) else [eps]
    radii = list(dict.fromkeys(exact_fraction(radius, "eps") for radius in listed))
    if not radii:
        raise InputError("no radius is given; give at least one eps")
    with budget_for(time_limit, jobs, progress=progress) as budget:
        return entropy_table(source, quantity, radii, budget, engine, certify, read_seed(seed))


def read_seed(seed: Any) -> int:
    if type(seed) is not int:
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    return seed
