"""The arithmetic in a claim, such as "2*L+log(NT+1)". It is exact."""

from __future__ import annotations

import math
import operator
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..core.base import Unreadable, value_text

# A number, a name such as "L" or "cover(1/5)", ("()", term), (symbol, term, term), or a function and its arguments.
Term = Any
Exact = int | Fraction

EXTREMES = {"min": min, "max": max}
FUNCTIONS = ("log", "binom", *EXTREMES)
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
MAX_POWER_BITS = 10**7
MAX_BINOMIAL_BITS = 10**5


class Undefined(Unreadable):
    """A term divides by zero, so it has no value."""


def evaluate(term: Term, values: Mapping[str, Exact]) -> Exact:
    """Raises Undefined if the term has no value, and Unreadable if that may be irrational or is too large."""
    if not isinstance(term, tuple):
        return values[term] if isinstance(term, str) else int(term)
    symbol, arguments = term[0], [evaluate(argument, values) for argument in term[1:]]
    if symbol in EXTREMES:
        return EXTREMES[symbol](arguments)
    if symbol == "()":
        return arguments[0]
    if symbol == "log":  # to base 2, rounded down, and 0 for everything below 2
        return max(int(arguments[0]), 1).bit_length() - 1
    first, second = arguments
    if symbol in OPERATIONS:
        result: Exact = OPERATIONS[symbol](first, second)
        return result
    if (symbol == "/" and second == 0) or (symbol == "^" and first == 0 and second < 0):
        raise Undefined(f"{spell(term)} divides by zero{_at(term, values)}, so the claim is neither true nor false")
    if symbol == "/":
        return Fraction(first) / second
    if symbol == "binom" and first.denominator == second.denominator == 1:
        if not 0 <= second <= first:
            return 0
        if min(second, first - second) * int(first).bit_length() <= MAX_BINOMIAL_BITS:
            return math.comb(int(first), int(second))
    if symbol == "^" and second.denominator == 1:
        bits = abs(int(second)) * (abs(first.numerator) * first.denominator).bit_length()
        if bits <= MAX_POWER_BITS:
            return Fraction(first) ** int(second)
    is_whole = second.denominator == 1 and (symbol == "^" or first.denominator == 1)
    fault = "is too large" if is_whole else "has an argument that is not a whole number"
    raise Unreadable(f"{spell(term)}{_at(term, values)} {fault}; rewrite it")


def _at(term: Term, values: Mapping[str, Exact]) -> str:
    given = ", ".join(f"{name}={value_text(values[name])}" for name in sorted(names_in(term)))
    return given and f" at {given}"


def spell(term: Term) -> str:
    if not isinstance(term, tuple):
        return str(term)
    if term[0] in ("()", *FUNCTIONS):
        return f"{term[0].strip('()')}({','.join(map(spell, term[1:]))})"
    return f"{spell(term[1])}{term[0]}{spell(term[2])}"


def names_in(term: Term) -> set[str]:
    if isinstance(term, tuple):
        return set().union(*map(names_in, term[1:]))
    return {term} if isinstance(term, str) else set()


def substituted(term: Term, terms: Mapping[str, Term]) -> Term:
    if isinstance(term, tuple):
        return (term[0], *(substituted(part, terms) for part in term[1:]))
    return terms[term] if isinstance(term, str) else term
