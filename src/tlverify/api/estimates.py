"""Quantities that are means over random draws: empirical covering numbers and Rademacher complexity."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

from ..estimates.distributions import smooth_distribution
from ..estimates.means import Estimate, averaged, empirical_covers
from ..model.arguments import exact_fraction, sequence_of
from ..model.concept_class import ClassLike, ConceptClass
from ..model.loading import as_class
from ..runtime.budget import Progress, budget_for
from ..runtime.errors import InputError, Stopped, brief
from .covers import read_seed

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
    """Estimates the mean of the covering number under the empirical measure of `sample_size` independent draws.

    `distributions` is one sigma-smooth distribution for all draws, or a list with one for each. By default the mass
    sits on the first points, as far as sigma allows.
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
    """The empirical Rademacher complexity of a binary class on these points, by default each point once.

    Exact where the sign patterns are few; otherwise, or if `trials` is given, estimated from random signs.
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
