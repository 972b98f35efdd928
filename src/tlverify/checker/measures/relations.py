"""The one table of relations between measures. Each row is proved in docs/trust.md, or on a page that it names."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from math import comb
from typing import Any, NamedTuple

from ..core.definition import Domain, Value

LARGEST_EXPONENT = 63  # from a larger bound, no row that takes a power says anything of use


class AtMost(NamedTuple):
    """small <= large."""

    small: str
    large: str
    domain: Domain


class LogAtMost(NamedTuple):
    """floor(log(small + 1)) <= large."""

    small: str
    large: str
    domain: Domain

    def limit(self, bound: int, arguments: Mapping[str, Any]) -> int:
        return (1 << (bound + 1)) - 2


class SubsetsAtMost(NamedTuple):
    """2^small <= the number of ways to choose at most `large` of the rounds that small is limited to."""

    small: str
    large: str
    domain: Domain

    def limit(self, bound: int, arguments: Mapping[str, Any]) -> Value:
        (rounds,) = arguments.values()
        return self.of_subsets(sum(comb(rounds, size) for size in range(bound + 1)))

    def of_subsets(self, subsets: int) -> Value:
        return subsets.bit_length() - 1


class PatternsAtMost(SubsetsAtMost):
    """Small is an expected number of mistakes, on rounds that have no more patterns than there are such ways."""

    def of_subsets(self, subsets: int) -> Value:
        from ..games.sequences import expected_by_patterns

        return expected_by_patterns(subsets)


Relation = AtMost | LogAtMost | SubsetsAtMost

# Both measures of a row are defined on its domain, since a chain of rows passes through them.
# A measure with parameters stands only on the small side, and its row holds for all arguments.
RELATIONS: tuple[Relation, ...] = (
    AtMost("N", "DS", Domain.ANY),
    AtMost("DS", "D", Domain.ANY),
    AtMost("D", "B", Domain.ANY),
    AtMost("B", "L", Domain.ANY),
    AtMost("L", "SG", Domain.TOTAL),
    AtMost("DS", "G", Domain.ANY),
    AtMost("G", "SG", Domain.TOTAL),
    AtMost("DS", "NT", Domain.TOTAL),
    LogAtMost("NT", "B", Domain.TOTAL),
    AtMost("VC", "N", Domain.TWO_LABELS),
    AtMost("G", "VC", Domain.TWO_LABELS),
    AtMost("D", "VC", Domain.TWO_LABELS),
    AtMost("SG", "L", Domain.BINARY),
    AtMost("B_T", "B", Domain.TOTAL),
    SubsetsAtMost("B_T", "D", Domain.TOTAL),
    AtMost("B_seq", "B", Domain.TOTAL),
    AtMost("D_seq", "D", Domain.TOTAL),
    AtMost("G", "STAR", Domain.ANY),
    AtMost("STAR", "ELUDER", Domain.ANY),
    AtMost("NT", "ELUDER", Domain.TOTAL),
    AtMost("SG", "ELUDER", Domain.TOTAL),
    AtMost("VC", "TH", Domain.ZERO_ONE),
    AtMost("TH", "NT", Domain.TOTAL | Domain.ZERO_ONE),
    AtMost("NCTD", "RTD", Domain.TOTAL),
    AtMost("RTD", "TD", Domain.TOTAL),
    AtMost("TD", "STAR", Domain.TOTAL),
    AtMost("RTD", "L", Domain.TOTAL),
    AtMost("compress", "unlabeled", Domain.BINARY),
    AtMost("RTD", "SD", Domain.TOTAL),
    AtMost("SD", "B", Domain.TOTAL),
    AtMost("L", "BL", Domain.TOTAL),
    AtMost("BL", "L", Domain.BINARY),
    AtMost("L", "EQ", Domain.TOTAL),
    AtMost("EQ", "ELUDER", Domain.TOTAL),
    AtMost("TD", "MQ", Domain.TOTAL),
    AtMost("L", "MQ", Domain.BINARY),
    AtMost("MQ", "ELUDER", Domain.TOTAL),
    AtMost("mistakes", "B", Domain.TOTAL),
    AtMost("randomized", "B", Domain.TOTAL),
    PatternsAtMost("randomized", "D", Domain.BINARY),
    AtMost("bandit", "BL", Domain.TOTAL),
    AtMost("bandit", "B", Domain.BINARY),
    SubsetsAtMost("bandit", "D", Domain.BINARY),
)

# On any class these are in this order for each size of list, and each falls as the lists grow. X@1 is X.
WITH_LISTS = ("N", "DS", "D", "B", "L")


@cache
def relations_for(classes: Domain) -> list[Relation]:
    """The rows that hold for all these classes."""
    return [row for row in RELATIONS if row.domain in classes]


@cache
def at_most(small: str, large: str, classes: Domain) -> bool:
    """Whether a chain of rows gives small <= large."""
    small, _, small_lists = small.partition("@")
    large, _, large_lists = large.partition("@")
    if large_lists:
        below = WITH_LISTS[: WITH_LISTS.index(large) + 1]
        return int(small_lists or 1) >= int(large_lists) and small.removesuffix("_T") in below
    above = [small, small.partition("(")[0]]  # a row for "bandit" holds for "bandit(3)"
    for name in above:  # which grows as it is read
        for row in relations_for(classes):
            if isinstance(row, AtMost) and row.small == name and row.large not in above:
                above.append(row.large)
    return large in above


@cache
def _limiting_rows(target: str, source: str, classes: Domain) -> list[LogAtMost | SubsetsAtMost]:
    rows = [row for row in relations_for(classes) if not isinstance(row, AtMost)]
    return [row for row in rows if row.small == target and at_most(row.large, source, classes)]


@lru_cache(maxsize=4096)
def implied_upper(target: str, source: str, bound: int, classes: Domain, **arguments: Any) -> Value | None:
    """What source <= bound says about the target, which has these arguments. The source has no parameters."""
    limits: list[Value] = [bound] if at_most(target, source, classes) else []
    if bound <= LARGEST_EXPONENT:
        limits += [row.limit(bound, arguments) for row in _limiting_rows(target, source, classes)]
    return min(limits, default=None)


def consistent(values: Mapping[str, int], classes: Domain) -> bool:
    """False only if no class has these values."""
    for source, value in values.items():
        for target, other in values.items():
            bound = implied_upper(target, source, value, classes)
            if bound is not None and other > bound:
                return False
    return True


@lru_cache(maxsize=4096)
def implied_lower(target: str, source: str, reached: int, classes: Domain) -> int:
    """What source >= reached says about the target. Neither has parameters."""
    if at_most(source, target, classes):
        return reached
    low = 0  # if the target were at most this, the source could not be as large as it is
    while (implied := implied_upper(source, target, low, classes)) is not None and implied < reached:
        low += 1
    return low
