"""Quantities that are means over random draws: empirical covering numbers and Rademacher complexity."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

from ..estimates.distributions import smooth_distribution
from ..estimates.means import Estimate, averaged, empirical_covers
from ..model.arguments import exact_fraction, read_seed, sequence_of
from ..model.concept_class import ClassLike, ConceptClass
from ..model.sources import as_class
from ..runtime.budget import Progress, budget_for
from ..runtime.errors import InputError, Stopped, brief

MAX_SAMPLE = 10_000_000


def empirical_cover(
    concept_class: ClassLike,
    eps: Any,
    sample_size: int,
    *,
    sigma: Any = 1,
    distributions: Any = None,
    trials: int = 200,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """Estimates the mean covering number under the empirical measure of a random sample.

    Args:
        concept_class, eps: As in `cover`.
        sample_size: How many points a trial draws, independently.
        sigma: The smoothness: no draw may make a point more than 1/sigma times as likely as the class's weights do.
        distributions: One distribution for all draws, or a list with one for each. By default the mass sits on the
            first points, as far as sigma allows.
        trials: How many samples to average over.
        seed: Seeds the draws.
        time_limit, progress: As in `dimensions`. When time runs out, the finished trials are averaged.

    Returns:
        An `Estimate`.

    Raises:
        InputError: An argument cannot be read, the class is partial, or a distribution is not sigma-smooth.

    Examples:
        >>> tv.empirical_cover(tv.families.thresholds(7), 0, sample_size=1).mean  # one point has two labellings
        2.0
    """
    source, eps = as_class(concept_class, asked_by="the estimate of the empirical cover"), exact_fraction(eps, "eps")
    _require_count(sample_size, "the sample size", 1)
    _require_count(trials, "the number of trials", 2)
    given = None if distributions is None else _distributions(source, distributions, sigma, sample_size)
    generator = Random(read_seed(seed))
    settings = {"eps": str(eps), "sigma": str(exact_fraction(sigma, "sigma")), "sample_size": sample_size, "seed": seed}
    with budget_for(time_limit, progress=progress) as budget:
        values = empirical_covers(source, eps, sample_size, given, sigma, generator, budget)
        return averaged("empirical cover", values, trials, settings, source, budget)


def rademacher(
    concept_class: ClassLike,
    sample: str | Iterable[Any] | None = None,
    *,
    trials: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """Computes the empirical Rademacher complexity of a binary class.

    It is exact where the sign patterns are few, and is otherwise estimated from random signs.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.
        sample: The names of the points, which may repeat. The default is each point once.
        trials: Estimate from this many random sign vectors, even where the exact value is within reach.
        seed: Seeds the signs.
        time_limit, progress: As in `dimensions`.

    Returns:
        An `Estimate`.

    Raises:
        InputError: A point of the sample is unknown or has more than two labels, or the class is partial.

    Examples:
        >>> tv.rademacher(tv.families.cube(3)).exact
        Fraction(1, 2)
    """
    source = as_class(concept_class, asked_by="the Rademacher complexity")
    table = source._table
    counts = Counter(range(len(table.columns)) if sample is None else sequence_of(table, sample))
    if not counts:
        raise InputError("the sample is empty; name at least one point")
    if trials is not None:
        _require_count(trials, "the number of trials", 2)
    generator, settings = Random(read_seed(seed)), {"sample_size": counts.total(), "seed": seed}
    with budget_for(time_limit, progress=progress) as budget:
        from ..estimates.rademacher import SignedSample

        try:
            signed = SignedSample(table, counts, budget.tick)
            if signed.is_constant or (trials is None and signed.has_few_patterns):
                mean = float(value := signed.exact_mean())
                return Estimate("rademacher", mean, mean, mean, 0, value, settings, None, source)
        except Stopped as stop:
            return Estimate("rademacher", None, None, None, 0, None, settings, str(stop), source)
        return averaged("rademacher", signed.draws(generator), trials or 10_000, settings, source, budget)


def _distributions(source: ConceptClass, given: Any, sigma: Any, draws: int) -> list[list[Fraction]]:
    if isinstance(given, Iterable) and not isinstance(given, Mapping | str):
        given = list(given)
        if given and all(isinstance(nu, Iterable) and not isinstance(nu, str) for nu in given):
            if len(given) not in (1, draws):
                raise InputError(f"there are {len(given)} distributions; give one, or one for each of {draws} draws")
            return [smooth_distribution(source, nu, sigma) for nu in given]
    return [smooth_distribution(source, given, sigma)]


def _require_count(value: Any, what: str, least: int) -> None:
    if type(value) is not int or not least <= value <= MAX_SAMPLE:
        raise InputError(f"{what} must be a whole number from {least} to {MAX_SAMPLE:,}, not {brief(value)}")
