"""Whether the bounds that a certificate proves imply the reader's own claim, which `--claim` gives."""

from __future__ import annotations

import math

from .claims.logic import MAX_ASSIGNMENTS, Bounds, Claim
from .claims.names import has_parameters, measure_named, name_in_claims, without_argument
from .core.base import Rejected, Tick, TooLarge, Unreadable, never_stop, require
from .core.definition import UNBOUNDED, Definition, Domain
from .facts import Facts, bounds_in_words
from .measures import PROPERTIES, SIZES
from .summary import among_sizes


def require_implied(facts: Facts | None, wanted: Claim, tick: Tick) -> str:
    """Returns the claim as it was understood: with every argument spelt out, and the horizons on which it rests."""
    if facts is None:
        raise Rejected(f"the certificate holds no class, so it does not imply {wanted}")
    measures = {name: meant(facts, name) for name in wanted.dimensions}
    wanted = wanted.renamed({name: name_in_claims(measure) for name, measure in measures.items()})
    bounds = {name_in_claims(measure): _bounds(facts, measure, tick) for measure in measures.values()}
    too_wide = []
    for part in wanted.conjuncts:
        region = {name: _interval(*bounds[name]) for name in part.dimensions}
        if follows(part, region, facts.table.domain, tick):
            continue
        if MAX_ASSIGNMENTS < part.assignments(region) < math.inf:
            too_wide.append(part)
        else:
            known = (bounds_in_words(name, *interval) for name, interval in region.items())
            raise Rejected(f"its claims hold, but do not imply {part}: they give {', '.join(known)}")
    if too_wide:
        raise TooLarge(f"its claims hold, but leave too many values to try in {too_wide[0]}; certify tighter bounds")
    horizons = {measure.name: size for measure, size in facts.horizons.items() if measure in measures.values()}
    return str(wanted) + among_sizes(horizons)


def follows(claim: Claim, bounds: Bounds, classes: Domain, tick: Tick = never_stop) -> bool:
    """True only if the claim holds for all the values within the bounds that obey the relations."""
    if claim.assignments(bounds) < math.inf:
        return claim.must_hold(bounds, classes, tick)
    if len(claim.parts) > 1:
        return all(follows(part, bounds, classes, tick) for part in claim.conjuncts)
    if len(claim.alternatives) > 1 and any(follows(option, bounds, classes, tick) for option in claim.alternatives):
        return True
    from .arithmetic import Arithmetic

    return Arithmetic(bounds, classes).implies(claim)


def _bounds(facts: Facts, measure: Definition, tick: Tick) -> tuple[int, int]:
    """A size or a property needs no claim in the certificate."""
    if measure.name not in (*SIZES, *PROPERTIES):
        return facts.bounds(measure)
    measure.require_defined(facts.table)
    value = measure.witnessed(facts.table, {"kind": "table"}, tick)
    return value, value


def _interval(low: int, high: int) -> tuple[int, float]:
    """A dimension that the certificate defines has no upper bound but those that it proves."""
    return low, math.inf if high == UNBOUNDED else high


def meant(facts: Facts, name: str) -> Definition:
    """A name that lacks its argument, such as "cover", stands for the one such measure in the certificate."""
    candidates = [measure for measure in facts.measures if without_argument(name_in_claims(measure)) == name]
    if not has_parameters(name):
        return measure_named(facts.table, name, candidates)
    require(candidates, f"its claims hold, but none is about {name}")
    if len(candidates) > 1:
        names = " and ".join(sorted(map(name_in_claims, candidates)))
        raise Unreadable(f"the certificate is about {names}; write one of those in the claim")
    return candidates[0]
