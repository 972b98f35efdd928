"""A claim joins comparisons by "and" and "or". A "not" is pushed down to the comparisons, which it turns round.

A comparison that divides by zero does not hold, and neither does its negation. So with D = 0, a class meets neither
"L/D>2" nor "not L/D>2", but it does meet "D>=1 => L/D>2", which is "D<1 or L/D>2".
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..core.base import Tick, Unreadable, never_stop, ticking
from ..core.definition import Domain, Value
from ..measures import PROPERTIES, listing_order
from ..measures.relations import consistent
from .names import takes_fractions
from .terms import Exact, Term, Undefined, evaluate, names_in, spell, substituted

COMPARISONS = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
OPPOSITES = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
MAX_ASSIGNMENTS = 200_000

Bounds = Mapping[str, tuple[Value, Value]]


class Comparison(NamedTuple):
    left: Term
    relation: str
    right: Term

    def __str__(self) -> str:
        if self.left in PROPERTIES and self.relation in ("=", "!=") and self.right in (0, 1):
            return str(self.left) if (self.relation == "=") == self.right else f"not {self.left}"
        return f"{spell(self.left)}{self.relation}{spell(self.right)}"

    @property
    def leaves(self) -> list[Comparison]:
        return [self]

    def negated(self) -> Claim:
        return Claim((self._replace(relation=OPPOSITES[self.relation]),))

    def renamed(self, names: Mapping[str, Term]) -> Comparison:
        return Comparison(substituted(self.left, names), self.relation, substituted(self.right, names))

    def holds(self, values: Mapping[str, Exact]) -> bool:
        try:
            return bool(COMPARISONS[self.relation](evaluate(self.left, values), evaluate(self.right, values)))
        except Undefined:
            return False


class Either(NamedTuple):
    """One of the options holds. "A => B" has the options "not A" and "B"."""

    options: tuple[Claim, ...]
    is_implication: bool = False  # this changes only how it is written

    def __str__(self) -> str:
        if self.is_implication:
            return f"{self.options[0].negated()} => {self.options[1]}"
        return " or ".join(
            f"({option})" if option.alternatives != (option,) else str(option) for option in self.options
        )

    @property
    def leaves(self) -> list[Comparison]:
        return [leaf for option in self.options for leaf in option.leaves]

    def negated(self) -> Claim:
        return all_of(option.negated() for option in self.options)

    def renamed(self, names: Mapping[str, Term]) -> Either:
        return self._replace(options=tuple(option.renamed(names) for option in self.options))

    def holds(self, values: Mapping[str, Exact]) -> bool:
        return any(option.holds(values) for option in self.options)


class Claim(NamedTuple):
    """All of its parts hold."""

    parts: tuple[Comparison | Either, ...]

    def __str__(self) -> str:
        return ", ".join(f"({p})" if isinstance(p, Either) and len(self.parts) > 1 else str(p) for p in self.parts)

    @property
    def leaves(self) -> list[Comparison]:
        """Every comparison in it. They need not all hold."""
        return [leaf for part in self.parts for leaf in part.leaves]

    @property
    def dimensions(self) -> list[str]:
        names = set().union(*(names_in(leaf.left) | names_in(leaf.right) for leaf in self.leaves))
        return sorted(names, key=listing_order)

    @property
    def conjuncts(self) -> tuple[Claim, ...]:
        """The claim holds exactly when all of these do."""
        return tuple(Claim((part,)) for part in self.parts)

    @property
    def alternatives(self) -> tuple[Claim, ...]:
        """The claim holds exactly when one of these does."""
        return self.parts[0].options if len(self.parts) == 1 and isinstance(self.parts[0], Either) else (self,)

    def negated(self) -> Claim:
        return any_of(part.negated() for part in self.parts)

    def renamed(self, names: Mapping[str, Term]) -> Claim:
        return Claim(tuple(part.renamed(names) for part in self.parts))

    def holds(self, values: Mapping[str, Exact]) -> bool:
        return all(part.holds(values) for part in self.parts)

    def verdict(self, bounds: Bounds, classes: Domain) -> bool | None:
        """True or False if every class within the bounds makes the claim so, otherwise None."""
        if self.negated().must_hold(bounds, classes):
            return False
        return True if self.must_hold(bounds, classes) else None

    def must_hold(self, bounds: Bounds, classes: Domain, tick: Tick = never_stop) -> bool:
        """True only if it holds under all the assignments within the bounds that obey the relations."""
        if len(self.parts) != 1:
            return all(part.must_hold(bounds, classes, tick) for part in self.conjuncts)
        if len(self.alternatives) > 1 and any(each.must_hold(bounds, classes, tick) for each in self.alternatives):
            return True
        if self.assignments(bounds) > MAX_ASSIGNMENTS:
            return False
        return _holds_throughout(self, tuple(bounds[name] for name in self.dimensions), classes, tick)

    def assignments(self, bounds: Bounds) -> float:
        """How many there are within the bounds. Between two fractions there are infinitely many."""
        if any(takes_fractions(name) and bounds[name][0] != bounds[name][1] for name in self.dimensions):
            return math.inf
        widths = [max(0, bounds[name][1] - bounds[name][0] + 1) for name in self.dimensions]
        return math.inf if math.inf in widths else int(math.prod(widths))


def all_of(claims: Iterable[Claim]) -> Claim:
    return Claim(tuple(part for claim in claims for part in claim.parts))


def any_of(claims: Iterable[Claim]) -> Claim:
    options = tuple(claims)
    return options[0] if len(options) == 1 else Claim((Either(options),))


@lru_cache(maxsize=4096)
def _holds_throughout(claim: Claim, bounds: tuple[tuple[int, int], ...], classes: Domain, tick: Tick) -> bool:
    names, ranges = claim.dimensions, [[low] if low == high else range(low, high + 1) for low, high in bounds]
    assignments = (dict(zip(names, values)) for values in ticking(product(*ranges), tick))
    outcomes = (claim.holds(values) for values in assignments if consistent(values, classes))
    try:
        return next(outcomes, False) and all(outcomes)
    except Unreadable:  # tighter bounds may leave out the values at which it cannot be worked out
        return False
