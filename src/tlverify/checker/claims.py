"""The language of claims, such as "DS<D, B>=log(NT+1)": reading one, and judging it from bounds."""

from __future__ import annotations

import difflib
import math
import operator
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, NoReturn

from .core.base import Unreadable, brief
from .theorems import DIMENSIONS, consistent

LONG_NAMES = {
    "vapnikchervonenkis": "VC", "natarajan": "N", "danielyshalevshwartz": "DS", "graph": "G",
    "levelconstrainedlittlestone": "D", "levellittlestone": "D", "levelconstrainedbranching": "B", "branching": "B",
    "littlestone": "L", "sequentialgraph": "SG", "natarajanthreshold": "NT", "threshold": "NT",
}  # fmt: skip
RELATIONS = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "==": "=", "**": "^", "−": "-", "·": "*", "×": "*", "log2": "log"}
MAX_TOKENS = 200
MAX_ASSIGNMENTS = 200_000

Term = Any  # a number, a dimension's name, ("log", term), ("()", term) or (operator, term, term)
Bounds = Mapping[str, tuple[int, int]]


def dimension_name(word: str) -> str:
    """The short name of a dimension, from any accepted spelling."""
    if word in ("n", "d"):
        raise Unreadable(f"a bare {word!r} means a size in a paper; write {word.upper()} for the dimension")
    names = {name.lower(): name for name in DIMENSIONS} | LONG_NAMES
    plain = re.sub(r"[-_ ]", "", word.lower())
    if plain not in names:
        near = [names[match] for match in difflib.get_close_matches(plain, names, 1, 0.5)]
        hint = f"did you mean {near[0]}? " if near else ""
        raise Unreadable(f"{brief(word)} is not a dimension; {hint}The dimensions are {' '.join(DIMENSIONS)}")
    return names[plain]


def evaluate(term: Term, values: Mapping[str, int]) -> int | Fraction:
    if not isinstance(term, tuple):
        return term if isinstance(term, int) else values[term]
    symbol = term[0]
    a: Any = evaluate(term[1], values)
    b: Any = evaluate(term[2], values) if len(term) > 2 else 0
    if symbol == "log":
        return max(int(a), 1).bit_length() - 1
    if symbol != "^":
        result: int | Fraction = a * b if symbol == "*" else a - b if symbol == "-" else a + b
        return result
    if b.denominator != 1 or (a == 0 and b < 0) or abs(b) * (abs(a.numerator) * a.denominator).bit_length() > 10**7:
        raise Unreadable(f"the power {_spell(term)} is undefined or too large at {dict(values)}; rewrite the claim")
    return Fraction(a) ** int(b)


def _spell(term: Term) -> str:
    if not isinstance(term, tuple):
        return str(term)
    if len(term) == 2:
        return f"{'log' if term[0] == 'log' else ''}({_spell(term[1])})"
    return f"{_spell(term[1])}{term[0]}{_spell(term[2])}"


def names_in(term: Term) -> set[str]:
    if isinstance(term, tuple):
        return set().union(*map(names_in, term[1:]))
    return {term} if isinstance(term, str) else set()


class Comparison(NamedTuple):
    left: Term
    relation: str
    right: Term

    def __str__(self) -> str:
        return f"{_spell(self.left)}{self.relation}{_spell(self.right)}"


class Claim(NamedTuple):
    """All of its comparisons hold."""

    comparisons: tuple[Comparison, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.comparisons))

    @property
    def dimensions(self) -> list[str]:
        named = set().union(*(names_in(c.left) | names_in(c.right) for c in self.comparisons))
        return [name for name in DIMENSIONS if name in named]

    def holds(self, values: Mapping[str, int]) -> bool:
        return all(RELATIONS[c.relation](evaluate(c.left, values), evaluate(c.right, values)) for c in self.comparisons)

    def assignments(self, bounds: Bounds, binary: bool) -> Iterator[dict[str, int]] | None:
        """Every way to give its dimensions values within the bounds and the theorems; None if there are too many."""
        names = self.dimensions
        ranges = [range(bounds[name][0], bounds[name][1] + 1) for name in names]
        if math.prod(map(len, ranges)) > MAX_ASSIGNMENTS:
            return None
        candidates = (dict(zip(names, values)) for values in product(*ranges))
        return (values for values in candidates if consistent(values, binary))

    def verdict(self, bounds: Bounds, binary: bool) -> bool | None:
        """True or False if every class within the bounds makes the claim so, otherwise None."""
        outcomes = []
        for part in [*(Claim((c,)) for c in self.comparisons), self][: None if len(self.comparisons) > 1 else 1]:
            assignments = part.assignments(bounds, binary)
            outcomes.append(set() if assignments is None else set(map(part.holds, assignments)))
        if {False} in outcomes:
            return False
        return True if all(seen == {True} for seen in outcomes[: len(self.comparisons)]) else None


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        for long in ("level-constrained-littlestone", "level-constrained-branching", "sequential-graph",
                     "natarajan-threshold", "vapnik-chervonenkis", "daniely-shalev-shwartz"):  # fmt: skip
            text = re.sub(long.replace("-", "[- ]"), long.replace("-", "_"), text, flags=re.IGNORECASE)
        tokens = re.findall(r"[A-Za-z][A-Za-z_0-9]*|[0-9]{1,18}|[<>=!]=|\*\*|\S", text)
        self.tokens = [SPELLINGS.get(token, token) for token in reversed(tokens)]
        if len(tokens) > MAX_TOKENS:
            raise Unreadable(f"the claim has more than the limit of {MAX_TOKENS} symbols")

    def take(self, *symbols: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1].lower() in symbols else None

    def fail(self, wanted: str) -> NoReturn:
        place = f"at {brief(self.tokens[-1])}" if self.tokens else "at its end"
        raise Unreadable(f'the claim {brief(self.text)} needs {wanted} {place}; write it like "D>=3" or "DS<D, L=4"')

    def comparisons(self) -> Iterator[Comparison]:
        while True:
            left = self.sum()
            relation: str | None = self.take(*RELATIONS) or self.fail("one of < <= = != >= >")
            while relation:
                right = self.sum()
                yield Comparison(left, relation, right)
                left, relation = right, self.take(*RELATIONS)
            if not self.tokens:
                return
            if not self.take(","):
                self.fail("a comma or an operator")

    def sum(self) -> Term:
        term = self.product()
        while symbol := self.take("+", "-"):
            term = (symbol, term, self.product())
        return term

    def product(self) -> Term:
        term = self.power()
        while self.take("*"):
            term = ("*", term, self.power())
        return term

    def power(self) -> Term:
        base = self.atom()
        return ("^", base, self.power()) if self.take("^") else base

    def atom(self) -> Term:
        logarithm = self.take("log")
        if self.take("("):
            inner = self.sum()
            return ("log" if logarithm else "()", inner) if self.take(")") else self.fail("a closing bracket")
        if logarithm or not self.tokens or not re.match("[A-Za-z0-9]", self.tokens[-1]):
            self.fail("an opening bracket" if logarithm else "a dimension or a whole number")
        word = self.tokens.pop()
        return int(word) if word.isdigit() else dimension_name(word)


def parse_claim(text: str) -> Claim:
    claim = Claim(tuple(_Parser(text).comparisons()))
    if not claim.dimensions:
        raise Unreadable(f'the claim {brief(text)} names no dimension; write it like "D>=3"')
    return claim
