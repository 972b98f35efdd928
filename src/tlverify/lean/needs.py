"""Which bounds a claim needs. A bound that it can do without is one proof less in the file."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from itertools import permutations, product

from ..checker.arithmetic import Arithmetic
from ..checker.claims import Claim, Comparison
from ..checker.core.base import Unreadable
from ..checker.core.definition import Domain
from ..checker.facts import bounds_in_words
from .dimensions import is_number
from .relations import Chain, chain_between, size_after
from .supply import Range, Supply, refuse
from .terms import is_linear

MOST_ASSIGNMENTS = 2000  # that looser bounds may leave for the kernel to try

Ranges = Mapping[str, Range]


def needed_ranges(claim: Claim, supply: Supply) -> Ranges:
    """For each dimension of the claim, bounds that are as loose as the claim allows.

    It starts from the tightest that the certificate gives, and loosens one at a time while the claim still follows. A
    looser bound is cheaper for Lean, and often needs only counting.
    """
    classes = supply.table.domain
    ranges = {name: supply.tightest(name) for name in claim.dimensions}
    for comparison in claim.comparisons:
        if supporting_chains(comparison, ranges, classes) is None:
            _refuse_unsupported(comparison, ranges)
    for name in claim.dimensions:
        for side in ("high", "low"):
            supply.tick()
            looser = (ranges | {name: wider} for wider in _wider(name, ranges[name], side, supply))
            ranges = next((trial for trial in looser if _suffices(claim, name, trial, classes)), ranges)
    return ranges


def _wider(name: str, bounds: Range, side: str, supply: Supply) -> Iterator[Range]:
    """The ranges to try in place of `bounds`, loosened on one side, the widest first."""
    if side == "low":
        yield bounds._replace(low=0)
    elif is_number(name):
        yield from (bounds._replace(high=high) for high in _steps_down(supply.counted(name), int(bounds.high)))
    else:
        yield bounds._replace(high=math.inf)


def _steps_down(counted: int, proved: int) -> list[int]:
    """The upper bounds to try: the one that counting gives, and then the few just above the proved one."""
    return [counted, *range(min(counted - 1, proved + 8), proved, -1)]


def _suffices(claim: Claim, changed: str, ranges: Ranges, classes: Domain) -> bool:
    for comparison in claim.comparisons:
        own = own_ranges(comparison, ranges)
        if changed not in own:
            continue
        if math.inf > math.prod(high - low + 1 for low, high in own.values()) > MOST_ASSIGNMENTS:
            return False
        try:
            if supporting_chains(comparison, ranges, classes) is None:
                return False
        except Unreadable:  # a power that is undefined for some of the wider values
            return False
    return True


def own_ranges(comparison: Comparison, ranges: Ranges) -> dict[str, Range]:
    """The ranges of only those dimensions that the comparison names."""
    return {name: ranges[name] for name in Claim((comparison,)).dimensions}


def is_unbounded(ranges: Ranges) -> bool:
    return any(high == math.inf for _, high in ranges.values())


def supporting_chains(comparison: Comparison, ranges: Ranges, classes: Domain) -> list[Chain] | None:
    """The relations between dimensions that are needed to get the comparison from the ranges; None if none suffice.

    For example, D <= L does not follow from 2 <= D <= 3 and 2 <= L <= 3 alone, so it needs the chain from D to L.
    """
    own = own_ranges(comparison, ranges)
    if is_unbounded(own):
        return [] if _follows_linearly(comparison, own) else None
    pairs = permutations([name for name in own if is_number(name)], 2)
    chains = [chain for small, large in pairs if (chain := chain_between(small, large, classes))]
    needed: list[Chain] = []
    for numbers in product(*(range(low, int(high) + 1) for low, high in own.values())):
        values = dict(zip(own, numbers))
        broken = [chain for chain in chains if size_after(chain, values[chain[0].small]) > values[chain[-1].large]]
        if not any(chain in needed for chain in broken) and not Claim((comparison,)).holds(values):
            if not broken:
                return None
            needed.append(broken[0])
    return needed


def _follows_linearly(comparison: Comparison, ranges: Ranges) -> bool:
    if not (is_linear(comparison.left) and is_linear(comparison.right)):
        return False
    unrelated = {name: f"value {i}" for i, name in enumerate(ranges)}  # so that no relation is used
    denial = Claim((comparison.negated(),)).renamed(unrelated)
    return Arithmetic({unrelated[name]: ranges[name] for name in ranges}, Domain.ANY).excludes(denial)


def _refuse_unsupported(comparison: Comparison, ranges: Ranges) -> None:
    own = own_ranges(comparison, ranges)
    known = ", ".join(bounds_in_words(name, low, high) for name, (low, high) in own.items())
    cure = f"it can prove only {known}; certify both bounds of {' and '.join(own)} with `tlverify dim`"
    refuse(f"the step by which {comparison} follows from this certificate", cure)
