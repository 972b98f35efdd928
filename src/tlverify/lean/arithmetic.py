"""The arithmetic of a claim: its comparisons in Lean's syntax, and which bounds they need.

A bound that the claim can do without is one proof less for Lean to check.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import product

from ..checker.arithmetic import Arithmetic
from ..checker.claims.logic import Claim, Comparison, Either
from ..checker.claims.terms import EXTREMES, Term
from ..checker.core.base import Unreadable
from ..checker.core.definition import Domain
from ..checker.facts import bounds_in_words
from .dimensions import Chain, chains_among, is_number, size_after
from .supply import Range, Supply, refuse

SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}

MOST_ASSIGNMENTS = 2000  # that looser bounds may leave for the kernel to try

Ranges = Mapping[str, Range]


class Numbers(IntEnum):
    """Lean's types of number, each of which contains those before it."""

    Nat = 0
    Int = 1
    Rat = 2


def numbers_for(term: Term) -> Numbers:
    """The smallest type that holds the term and all its subterms. A difference needs Int, as Nat would stop at 0."""
    if not isinstance(term, tuple) or term[0] in ("log", "binom"):
        return Numbers.Nat
    if term[0] == "/":
        return Numbers.Rat
    if term[0] == "^":
        return Numbers.Rat if numbers_for(term[2]) > Numbers.Nat else numbers_for(term[1])
    return max(Numbers.Int if term[0] == "-" else Numbers.Nat, *map(numbers_for, term[1:]))


def is_linear(claim: Claim) -> bool:
    """Whether `omega` can reason about it."""
    return all(_is_linear_term(side) for left, _, right in claim.leaves for side in (left, right))


def _is_linear_term(term: Term) -> bool:
    if not isinstance(term, tuple):
        return True
    if term[0] in ("^", "/", "log", "binom") or (
        term[0] == "*" and not any(isinstance(factor, int) for factor in term[1:])
    ):
        return False
    return all(map(_is_linear_term, term[1:]))


def claim_in_lean(claim: Claim, values: Mapping[str, str]) -> str:
    """`values` holds the Lean term for each name."""
    return " ∧ ".join(_part_in_lean(part, values) for part in claim.parts)


def _part_in_lean(part: Comparison | Either, values: Mapping[str, str]) -> str:
    if isinstance(part, Either) and part.is_implication:
        denied, conclusion = part.options
        return f"({claim_in_lean(denied.negated(), values)} → {claim_in_lean(conclusion, values)})"
    if isinstance(part, Either):
        return f"({' ∨ '.join(claim_in_lean(option, values) for option in part.options)})"
    left, relation, right = part
    numbers = max(numbers_for(left), numbers_for(right))
    return f"{_spell(left, numbers, values)} {SIGNS.get(relation, relation)} {_spell(right, numbers, values)}"


def _spell(term: Term, numbers: Numbers, values: Mapping[str, str]) -> str:
    """The term in Lean. Claims and Lean give + - * / ^ the same precedence, so the claim's own brackets are enough."""
    if not isinstance(term, tuple):
        return _as(numbers, values.get(term, str(term)))
    symbol, *arguments = term
    if symbol == "log":
        return _as(numbers, f"Nat.log2 {_natural(arguments[0], values)}")
    if symbol == "binom":
        if Numbers.Rat in map(numbers_for, arguments):
            refuse("binom of what may be a fraction", "rewrite the claim")
        return _as(numbers, "binom ({}) ({})".format(*(_spell(each, Numbers.Int, values) for each in arguments)))
    if symbol == "^":
        if numbers_for(arguments[1]) is Numbers.Rat:
            refuse("an exponent that may be a fraction", "rewrite the claim")
        return f"{_spell(arguments[0], numbers, values)} ^ {_spell(arguments[1], numbers_for(arguments[1]), values)}"
    parts = [_spell(argument, numbers, values) for argument in arguments]
    if symbol in EXTREMES:
        return _folded(symbol, parts)
    return f"({parts[0]})" if symbol == "()" else f" {symbol} ".join(parts)


def _as(numbers: Numbers, natural: str) -> str:
    return natural if numbers is Numbers.Nat else f"({natural} : {numbers.name})"


def _natural(term: Term, values: Mapping[str, str]) -> str:
    """The term as a Nat: rounded down, and 0 if it is negative."""
    numbers = numbers_for(term)
    rounding = {Numbers.Nat: "", Numbers.Int: ".toNat", Numbers.Rat: ".floor.toNat"}[numbers]
    return f"({_spell(term, numbers, values)}){rounding}"


def _folded(function: str, parts: list[str]) -> str:
    if len(parts) == 1:
        return f"({parts[0]})"
    return f"{function} ({parts[0]}) " + (f"({parts[1]})" if len(parts) == 2 else f"({_folded(function, parts[1:])})")


def needed_ranges(claim: Claim, supply: Supply) -> Ranges:
    """For each dimension of the claim, bounds that are as loose as the claim allows.

    It starts from the tightest that the certificate gives, and loosens one at a time while the claim still follows. A
    looser bound is cheaper for Lean, and often needs only counting.
    """
    classes = supply.table.domain
    ranges = {name: supply.tightest(name) for name in claim.dimensions}
    for part in claim.conjuncts:
        if supporting_chains(part, ranges, classes) is None:
            _refuse_unsupported(part, ranges)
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
    for part in claim.conjuncts:
        own = own_ranges(part, ranges)
        if changed not in own:
            continue
        if math.inf > math.prod(high - low + 1 for low, high in own.values()) > MOST_ASSIGNMENTS:
            return False
        try:
            if supporting_chains(part, ranges, classes) is None:
                return False
        except Unreadable:  # a power that is undefined for some of the wider values
            return False
    return True


def own_ranges(part: Claim, ranges: Ranges) -> dict[str, Range]:
    """The ranges of only those dimensions that this part of the claim names."""
    return {name: ranges[name] for name in part.dimensions}


def is_unbounded(ranges: Ranges) -> bool:
    return any(high == math.inf for _, high in ranges.values())


def supporting_chains(part: Claim, ranges: Ranges, classes: Domain) -> list[Chain] | None:
    """The relations between dimensions that give this part of a claim from the ranges; None if none suffice.

    For example, D <= L does not follow from 2 <= D <= 3 and 2 <= L <= 3 alone, so it needs the chain from D to L.
    """
    own = own_ranges(part, ranges)
    if is_unbounded(own):
        return [] if _follows_linearly(part, own) else None
    chains = chains_among(filter(is_number, own), classes)
    needed: list[Chain] = []
    for numbers in product(*(range(low, int(high) + 1) for low, high in own.values())):
        values = dict(zip(own, numbers))
        broken = [chain for chain in chains if size_after(chain, values[chain[0].small]) > values[chain[-1].large]]
        if not any(chain in needed for chain in broken) and not part.holds(values):
            if not broken:
                return None
            needed.append(broken[0])
    return needed


def _follows_linearly(part: Claim, ranges: Ranges) -> bool:
    if not is_linear(part):
        return False
    unrelated = {name: f"value {i}" for i, name in enumerate(ranges)}  # so that no relation is used
    denial = part.negated().renamed(unrelated)
    return Arithmetic({unrelated[name]: ranges[name] for name in ranges}, Domain.ANY).excludes(denial)


def _refuse_unsupported(part: Claim, ranges: Ranges) -> None:
    own = own_ranges(part, ranges)
    known = ", ".join(bounds_in_words(name, low, high) for name, (low, high) in own.items())
    cure = f"it can prove only {known}; certify both bounds of {' and '.join(own)} with `tlverify dim`"
    refuse(f"the step by which {part} follows from this certificate", cure)
