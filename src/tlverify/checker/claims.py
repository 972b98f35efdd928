"""The language of claims, such as "DS<D, B>=log(NT+1)": reading one, and judging it from bounds."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, NoReturn

from .core.base import Rejected, Unreadable, brief
from .core.definition import Definition, Domain, Value
from .core.table import Table
from .measures import DEFINITIONS, PROPERTIES, SPELLINGS, listing_order, named, squeezed
from .measures.relations import WITH_LISTS, consistent

COMPARISONS = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
OPPOSITES = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
SYMBOLS = {"≤": "<=", "≥": ">=", "≠": "!=", "==": "=", "**": "^", "−": "-", "·": "*", "×": "*", "log2": "log"}
EXTREMES = {"min": min, "max": max}
MAX_TOKENS = 200
MAX_ASSIGNMENTS = 200_000
MAX_POWER_BITS = 10**7

# A number, a name such as "L" or "cover(1/5)", ("()", term), (symbol, term, term), or a function and its arguments.
Term = Any
Bounds = Mapping[str, tuple[Value, Value]]


class UnknownName(Unreadable):
    def __init__(self, word: str, defined: Collection[str] = ()) -> None:
        names = " ".join([*dict.fromkeys(SPELLINGS.values()), *defined])
        super().__init__(f"{brief(word)} is not a dimension; the names are {names}")
        self.word = word


class ZeroDivisor(Unreadable):
    """A quotient is undefined at some values."""


class AmbiguousName(Unreadable):
    def __init__(self, word: str) -> None:
        super().__init__(
            f"{brief(word)} is ambiguous; write TH for the threshold dimension, or NT for the Natarajan threshold "
            "dimension, which can be larger"
        )


def dimension_name(word: str, defined: Collection[str] = ()) -> str:
    """The short name of a measure, from any accepted spelling. That may end in "dim" or "dimension", as Ldim does.

    `defined` holds the names of a user's own dimensions.
    """
    word, at, lists = (part.strip() for part in word.partition("@"))
    if word in ("n", "d") and not at:
        raise Unreadable(f"a bare {word!r} means a size in a paper; write {word.upper()} for the dimension")
    known = {squeezed(spelling): name for spelling, name in [*SPELLINGS.items(), *zip(defined, defined)]}
    for spelling in (squeezed(word), re.sub("dim(ension)?$", "", squeezed(word))):
        if spelling == "threshold":
            raise AmbiguousName(word)
        if spelling in known:
            return _with_lists(known[spelling], lists) if at else known[spelling]
    raise UnknownName(word, defined)


def _with_lists(name: str, size: str) -> str:
    if name not in WITH_LISTS:
        raise Unreadable(f"{name} has no version for lists; those that do are {', '.join(WITH_LISTS)}")
    if not re.fullmatch("[0-9]{1,9}", size) or int(size) == 0:
        raise Unreadable(f"after @ comes the size of the lists, a whole number from 1; write it like {name}@2")
    return name if int(size) == 1 else f"{name}@{int(size)}"


def without_argument(name: str) -> str:
    return name.partition("(")[0]


def has_parameters(name: str) -> bool:
    return name in DEFINITIONS and "@" not in name and bool(DEFINITIONS[name].parameters)


def takes_fractions(name: str) -> bool:
    return without_argument(name) in DEFINITIONS and DEFINITIONS[without_argument(name)].takes_fractions


def measure_named(table: Table, name: str, defined: Iterable[Definition] = ()) -> Definition:
    """What a claim means by "L", by "cover(1/5)", or by "regret(3)"."""
    if not has_parameters(without_argument(name)):
        return named(name, table, defined)
    definition, text = DEFINITIONS[without_argument(name)], name.partition("(")[2].removesuffix(")")
    ((key, read),) = definition.parameters.items()
    try:
        measure: Definition = definition(**{key: read(table, int(text) if re.fullmatch("[0-9]{1,18}", text) else text)})
        return measure
    except Rejected as error:
        raise Unreadable(f"in {brief(name)}: {error}") from None


def name_in_claims(measure: Definition) -> str:
    name = "mistakes" if measure.name == "B_T" else measure.name
    return name + "".join(f"({argument})" for argument in measure.arguments.values())


def evaluate(term: Term, values: Mapping[str, int | Fraction]) -> int | Fraction:
    if isinstance(term, int):
        return term
    if isinstance(term, str):
        return values[term]
    if term[0] in EXTREMES:
        return EXTREMES[term[0]](evaluate(argument, values) for argument in term[1:])
    symbol, first = term[0], evaluate(term[1], values)
    if symbol == "()":
        return first
    if symbol == "log":  # to base 2, rounded down, and 0 for everything below 2
        return max(int(first), 1).bit_length() - 1
    second = evaluate(term[2], values)
    if symbol == "+":
        return first + second
    if symbol == "-":
        return first - second
    if symbol == "*":
        return first * second
    if symbol == "/":
        if second == 0:
            raise ZeroDivisor(f"the quotient {_spell(term)} is undefined at {dict(values)}; rewrite the claim")
        return Fraction(first) / second
    bits = abs(second.numerator) * (abs(first.numerator) * first.denominator).bit_length()
    if second.denominator != 1 or (first == 0 and second < 0) or bits > MAX_POWER_BITS:
        raise Unreadable(f"the power {_spell(term)} is undefined or too large at {dict(values)}; rewrite the claim")
    return Fraction(first) ** int(second)


def _spell(term: Term) -> str:
    if not isinstance(term, tuple):
        return str(term)
    if term[0] in ("()", "log", *EXTREMES):
        return f"{term[0].strip('()')}({','.join(map(_spell, term[1:]))})"
    return f"{_spell(term[1])}{term[0]}{_spell(term[2])}"


def names_in(term: Term) -> set[str]:
    if isinstance(term, tuple):
        return set().union(*map(names_in, term[1:]))
    return {term} if isinstance(term, str) else set()


def _renamed(term: Term, names: Mapping[str, Term]) -> Term:
    if isinstance(term, tuple):
        return (term[0], *(_renamed(part, names) for part in term[1:]))
    return names[term] if isinstance(term, str) else term


class Comparison(NamedTuple):
    left: Term
    relation: str
    right: Term

    def __str__(self) -> str:
        if self.left in PROPERTIES and self.relation in ("=", "!=") and self.right in (0, 1):
            return str(self.left) if (self.relation == "=") == self.right else f"not {self.left}"
        return f"{_spell(self.left)}{self.relation}{_spell(self.right)}"

    def negated(self) -> Comparison:
        return self._replace(relation=OPPOSITES[self.relation])


class Claim(NamedTuple):
    """All of its comparisons hold."""

    comparisons: tuple[Comparison, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.comparisons))

    @property
    def dimensions(self) -> list[str]:
        names = set().union(*(names_in(c.left) | names_in(c.right) for c in self.comparisons))
        return sorted(names, key=listing_order)

    def renamed(self, names: Mapping[str, Term]) -> Claim:
        return Claim(tuple(Comparison(_renamed(a, names), sign, _renamed(b, names)) for a, sign, b in self.comparisons))

    def holds(self, values: Mapping[str, int | Fraction]) -> bool:
        return all(
            COMPARISONS[c.relation](evaluate(c.left, values), evaluate(c.right, values)) for c in self.comparisons
        )

    def verdict(self, bounds: Bounds, classes: Domain) -> bool | None:
        """True or False if every class within the bounds makes the claim so, otherwise None."""
        outcomes = [Claim((comparison,))._outcomes(bounds, classes) for comparison in self.comparisons]
        if {False} in outcomes:
            return False
        if all(seen == {True} for seen in outcomes):
            return True
        if len(outcomes) > 1 and self._outcomes(bounds, classes) == {False}:  # each can hold, but not all at once
            return False
        return None

    def assignments(self, bounds: Bounds) -> float:
        """How many there are within the bounds. Between two fractions there are infinitely many."""
        if any(takes_fractions(name) and bounds[name][0] != bounds[name][1] for name in self.dimensions):
            return math.inf
        widths = [max(0, bounds[name][1] - bounds[name][0] + 1) for name in self.dimensions]
        return math.inf if math.inf in widths else int(math.prod(widths))

    def _outcomes(self, bounds: Bounds, classes: Domain) -> frozenset[bool]:
        """Its truth values under all assignments within the bounds and the relations; none if those are too many."""
        if self.assignments(bounds) > MAX_ASSIGNMENTS:
            return frozenset()
        return _truth_values(self, tuple(bounds[name] for name in self.dimensions), classes)


@lru_cache(maxsize=4096)
def _truth_values(claim: Claim, bounds: tuple[tuple[int, int], ...], classes: Domain) -> frozenset[bool]:
    names, ranges = claim.dimensions, [[low] if low == high else range(low, high + 1) for low, high in bounds]
    assignments = (dict(zip(names, values)) for values in product(*ranges))
    try:
        return frozenset(claim.holds(values) for values in assignments if consistent(values, classes))
    except ZeroDivisor:
        if all(low == high for low, high in bounds):
            raise
        return frozenset()  # tighter bounds may show that the divisor is not 0


class _Parser:
    def __init__(self, text: str, defined: Collection[str]) -> None:
        self.text, self.defined = text, defined
        for spelling in SPELLINGS:
            if " " in spelling:  # make one token of its words
                text = re.sub(spelling.replace(" ", "[- ]"), spelling.replace(" ", "_"), text, flags=re.IGNORECASE)
        tokens = re.findall(r"[A-Za-z][A-Za-z_0-9]*'?(?:\s*@\s*\w*)?|[0-9]{1,18}|[<>=!]=|\*\*|\S", text)
        self.tokens = [SYMBOLS.get(token, token) for token in reversed(tokens)]
        if len(tokens) > MAX_TOKENS:
            raise Unreadable(f"the claim has more than the limit of {MAX_TOKENS} symbols")

    def take(self, *symbols: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1].lower() in symbols else None

    def fail(self, wanted: str) -> NoReturn:
        place = f"at {brief(self.tokens[-1])}" if self.tokens else "at its end"
        raise Unreadable(f'the claim {brief(self.text)} needs {wanted} {place}; write it like "D>=3" or "DS<D, L=4"')

    def comparisons(self) -> Iterator[Comparison]:
        while True:
            yield from self.chain()
            if not self.tokens:
                return
            if not self.take(","):
                self.fail("a comma or an operator")

    def chain(self) -> Iterator[Comparison]:
        """A property, perhaps after "not"; or terms with a relation between each two."""
        denied, left = self.take("not"), self.sum()
        relation = self.take(*COMPARISONS)
        if left in PROPERTIES and not relation:
            yield Comparison(left, "=", 0 if denied else 1)
        elif denied:
            raise Unreadable(f"'not' goes only before {', '.join(PROPERTIES)}; to deny a comparison, turn it round")
        elif not relation:
            self.fail("one of < <= = != >= >")
        while relation:
            right = self.sum()
            yield Comparison(left, relation, right)
            left, relation = right, self.take(*COMPARISONS)

    def sum(self) -> Term:
        term = self.product()
        while symbol := self.take("+", "-"):
            term = (symbol, term, self.product())
        return term

    def product(self) -> Term:
        term = self.power()
        while symbol := self.take("*", "/"):
            term = (symbol, term, self.power())
        return term

    def power(self) -> Term:
        base = self.atom()
        return ("^", base, self.power()) if self.take("^") else base

    def atom(self) -> Term:
        function = (self.take("log", *EXTREMES) or "").lower()
        if self.take("("):
            arguments = [self.sum()]
            while function in EXTREMES and self.take(","):
                arguments.append(self.sum())
            return (function or "()", *arguments) if self.take(")") else self.fail("a closing bracket")
        if function or not self.tokens or not re.match("[A-Za-z0-9]", self.tokens[-1]):
            self.fail("an opening bracket" if function else "a dimension or a whole number")
        word = self.tokens.pop()
        if word.isdigit():
            return int(word)
        name = dimension_name(word, self.defined)
        return f"{name}({self.argument()})" if has_parameters(name) and self.take("(") else name

    def argument(self) -> str:
        """All that stands before the closing bracket."""
        text = ""
        while self.tokens and self.tokens[-1] not in ("(", ")"):
            text += self.tokens.pop()
        return text if text and self.take(")") else self.fail("an argument and a closing bracket")


def parse_claim(text: str, defined: Collection[str] = ()) -> Claim:
    claim = Claim(tuple(_Parser(text, defined).comparisons()))
    if not claim.dimensions:
        raise Unreadable(f'the claim {brief(text)} names no dimension; write it like "D>=3"')
    return claim
