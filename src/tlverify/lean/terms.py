"""A comparison in Lean's syntax, with the arithmetic that claims have: a difference may be negative."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum

from ..checker.claims import EXTREMES, Comparison, Term
from .supply import refuse

SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


class Numbers(IntEnum):
    """Lean's types of number, each of which contains those before it."""

    Nat = 0
    Int = 1
    Rat = 2


def numbers_for(term: Term) -> Numbers:
    """The smallest type that holds the term and all its subterms. A difference needs Int, as Nat would stop at 0."""
    if not isinstance(term, tuple) or term[0] == "log":
        return Numbers.Nat
    if term[0] == "^":
        return Numbers.Rat if numbers_for(term[2]) > Numbers.Nat else numbers_for(term[1])
    return max(Numbers.Int if term[0] == "-" else Numbers.Nat, *map(numbers_for, term[1:]))


def is_linear(term: Term) -> bool:
    """Whether `omega` can reason about it."""
    if not isinstance(term, tuple):
        return True
    if term[0] in ("^", "log") or (term[0] == "*" and not any(isinstance(factor, int) for factor in term[1:])):
        return False
    return all(map(is_linear, term[1:]))


def comparison_in_lean(comparison: Comparison, values: Mapping[str, str]) -> str:
    """`values` holds the Lean term for each name."""
    left, relation, right = comparison
    numbers = max(numbers_for(left), numbers_for(right))
    return f"{_spell(left, numbers, values)} {SIGNS.get(relation, relation)} {_spell(right, numbers, values)}"


def _spell(term: Term, numbers: Numbers, values: Mapping[str, str]) -> str:
    """The term in Lean. Claims and Lean give + - * ^ the same precedence, so the claim's own brackets are enough."""
    if not isinstance(term, tuple):
        return _as(numbers, values.get(term, str(term)))
    symbol, *arguments = term
    if symbol == "log":
        return _as(numbers, f"Nat.log2 {_natural(arguments[0], values)}")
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
