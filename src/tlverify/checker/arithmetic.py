"""Shows that a claim fails throughout a region of values, even an unbounded one. This is Lemma 2 of encodings/find.md.

A comparison says that some difference is negative, or at most zero. A lower bound on that difference can contradict it.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

from .claims.logic import Claim, Comparison, Either
from .claims.names import takes_fractions
from .claims.terms import EXTREMES, Exact, Term, Undefined, evaluate, names_in
from .core.definition import Value
from .core.table import Domain
from .measures.relations import LogAtMost, at_most, relations_for

Region = Mapping[str, tuple[Value, Value]]  # for every dimension, its least and its greatest value (perhaps infinity)
WeightedSum = dict[Term, Exact]  # from atoms to their weights. An atom is any term that is no such sum.

ONE: Term = 1
LARGEST_BASE, LARGEST_EXPONENT = 2**64, 64  # a lower bound on a power goes no further
MOST_CASES = 1000  # of which argument is the least or the greatest


class Negative(NamedTuple):
    """A term that the claim makes negative, or unless `strict` at most zero."""

    term: Term
    strict: bool


class Margin(NamedTuple):
    """Between two atoms: small + gap <= ratio * large."""

    ratio: int = 1
    gap: int = 0


class Arithmetic:
    """Lower bounds on terms, true for all values that lie in the region and obey the relations."""

    def __init__(self, region: Region, classes: Domain) -> None:
        self.region, self.classes = region, classes
        self.fixed = {name: low for name, (low, high) in region.items() if low == high}
        self._least: dict[Term, Exact | None] = {}
        self._cases = 0

    def excludes(self, claim: Claim) -> bool:
        """True only if the claim holds nowhere in the region."""
        comparisons = [part for part in claim.parts if isinstance(part, Comparison)]
        choices = [part.options for part in claim.parts if isinstance(part, Either)]
        return self._exclude_one_another(comparisons) or any(
            all(self.excludes(Claim((*comparisons, *option.parts))) for option in options) for options in choices
        )

    def _exclude_one_another(self, comparisons: list[Comparison]) -> bool:
        try:
            for left, relation, right in comparisons:
                if relation == "!=" and self._below(left, right) and self._below(right, left):
                    return True
            return any(self._contradicts(negative) for negative in self._negatives(comparisons))
        except Undefined:  # one of them divides by zero throughout the region
            return True

    def implies(self, claim: Claim) -> bool:
        """True only if the claim holds everywhere in the region."""
        terms = [term for leaf in claim.leaves for term in (leaf.left, leaf.right)]
        return all(map(self._is_defined, terms)) and self.excludes(claim.negated())

    def _is_defined(self, term: Term) -> bool:
        """True only if the term has a value everywhere in the region."""
        if not isinstance(term, tuple):
            return True
        if not all(map(self._is_defined, term[1:])):
            return False
        if term[0] == "binom":
            return _is_whole(term)
        if term[0] == "^":
            is_real = _is_whole(term[2]) or self._below(0, term[1])
            return is_real and (self._is_not_zero(term[1]) or self._below(0, term[2]))
        return term[0] != "/" or self._is_not_zero(term[2])

    def _is_not_zero(self, term: Term) -> bool:
        return any(self._contradicts(Negative(side, strict=False)) for side in (term, ("-", 0, term)))

    def _negatives(self, comparisons: list[Comparison]) -> list[Negative]:
        negatives = []
        for left, relation, right in comparisons:
            if relation in ("<", "<=", "="):
                negatives.append(Negative(("-", left, right), strict=relation == "<"))
            if relation in (">", ">=", "="):
                negatives.append(Negative(("-", right, left), strict=relation == ">"))
        # Two of them may contradict each other, as B < L and L < B do. Then their sum shows it.
        comparing = [negative for negative in negatives if len(names_in(negative.term) - self.fixed.keys()) > 1]
        sums = [Negative(("+", a.term, b.term), a.strict or b.strict) for a, b in combinations(comparing, 2)]
        return negatives + sums

    def _contradicts(self, negative: Negative) -> bool:
        least = self.least(negative.term)
        if least is None:
            return False
        return least >= 0 if negative.strict else least > 0

    def _below(self, small: Term, large: Term) -> bool:
        """True only if small <= large everywhere in the region."""
        least = self.least(("-", large, small))
        return least is not None and least >= 0

    def least(self, term: Term) -> Exact | None:
        """A lower bound, or None if none is known."""
        if term not in self._least:
            self._least[term] = self._least_by_cases(self._as_sum(term))
        return self._least[term]

    def _least_by_cases(self, atoms: WeightedSum) -> Exact | None:
        """Puts each argument of a minimum or a maximum in its place in turn."""
        extreme = next((atom for atom in atoms if isinstance(atom, tuple) and atom[0] in EXTREMES), None)
        if extreme is None:
            return _best([self._least_of_sum(atoms), self._least_of_sum(self._cancelled(atoms))])
        self._cases += len(extreme) - 1
        if self._cases > MOST_CASES:
            return None
        weight, rest = atoms[extreme], {atom: weight for atom, weight in atoms.items() if atom != extreme}
        bounds = [self._least_by_cases(_added(rest, weight, self._as_sum(argument))) for argument in extreme[1:]]
        if (weight > 0) == (extreme[0] == "max"):  # the sum is the largest of these, and otherwise the smallest
            return _best(bounds)
        known = [bound for bound in bounds if bound is not None]
        return min(known) if len(known) == len(bounds) else None

    def _as_sum(self, term: Term) -> WeightedSum:
        if names_in(term) <= self.fixed.keys():
            return {ONE: evaluate(term, self.fixed)}
        if isinstance(term, str) or term[0] in ("log", "binom", "^", *EXTREMES):
            return {term: 1}
        if term[0] == "()":
            return self._as_sum(term[1])
        symbol, left, right = term[0], self._as_sum(term[1]), self._as_sum(term[2])
        if symbol in ("+", "-"):
            return _added(left, 1 if symbol == "+" else -1, right)
        if symbol == "/":
            if right == {ONE: 0}:
                raise Undefined
            return _added({}, 1 / Fraction(right[ONE]), left) if right.keys() == {ONE} else {term: 1}
        for factor, other in ((left, right), (right, left)):
            if factor.keys() == {ONE}:
                return {atom: factor[ONE] * weight for atom, weight in other.items()}
        return {term: 1}  # a product of two unknowns

    def _least_of_sum(self, atoms: WeightedSum) -> Exact | None:
        """Puts each atom at whichever end of its range makes the sum least."""
        total = atoms.get(ONE, 0)
        for atom, weight in atoms.items():
            if atom == ONE or weight == 0:
                continue
            end = self._lower_end(atom) if weight > 0 else self._upper_end(atom)
            if end is None:
                return None
            total += weight * end
        return total

    def _upper_end(self, atom: Term) -> Value | None:
        """Only a dimension has a known one."""
        if not isinstance(atom, str):
            return None
        _, high = self.region[atom]
        return None if high == math.inf else high

    def _lower_end(self, atom: Term) -> Value | None:
        if isinstance(atom, str):
            low, _ = self.region[atom]
            return low
        if atom[0] == "binom":
            return 0
        if atom[0] == "log":  # it is monotone, and 0 for everything below 2
            inner = self.least(atom[1])
            return 0 if inner is None else evaluate(("log", math.floor(inner)), {})
        left, right = self.least(atom[1]), self.least(atom[2])
        if left is None or right is None or left < 0 or right < 0:
            return None
        if atom[0] == "*":
            return left * right
        if atom[0] == "/":
            return 0 if right > 0 else None
        if left < 1:  # a power of a fraction falls towards 0
            return 0
        return Fraction(min(left, LARGEST_BASE)) ** min(math.floor(right), LARGEST_EXPONENT)

    def _cancelled(self, atoms: WeightedSum) -> WeightedSum:
        """A sum that is no larger, in which negative atoms are set off against positive atoms above them."""
        weights = {ONE: 0, **atoms}
        unknowns = [atom for atom in weights if atom != ONE]
        for small, large in product(unknowns, repeat=2):
            if weights[small] < 0 < weights[large] and (margin := self._margin(small, large)):
                # Replace `amount` times (ratio * large - small) by `amount` times the gap.
                amount = min(-weights[small], Fraction(weights[large], margin.ratio))
                weights[small] += amount
                weights[large] -= amount * margin.ratio
                weights[ONE] += amount * margin.gap
        return weights

    def _margin(self, small: Term, large: Term) -> Margin | None:
        kinds = _kind(small), _kind(large)
        if kinds == ("dimension", "dimension"):
            return Margin() if at_most(small, large, self.classes) else None
        if kinds in (("log", "log"), ("power of 2", "power of 2")):  # both are monotone
            return Margin() if self._below(small[-1], large[-1]) else None
        if kinds == ("log", "dimension"):
            return Margin() if self._log_is_below(small[1], large) else None
        if kinds == ("dimension", "power of 2"):
            return self._margin_below_power(small, large[2])
        return None

    def _log_is_below(self, inner: Term, dimension: str) -> bool:
        if self._below(inner, ("+", dimension, 1)):  # since X + 1 <= 2^X
            return True
        return any(
            at_most(row.large, dimension, self.classes) and self._below(inner, ("+", row.small, 1))
            for row in self._logarithmic_relations()
        )

    def _margin_below_power(self, dimension: str, exponent: Term) -> Margin | None:
        if self._below(dimension, exponent):  # since X + 1 <= 2^X, except between 0 and 1
            return Margin(gap=0 if takes_fractions(dimension) else 1)
        for row in self._logarithmic_relations():  # each says that small + 2 <= 2^(large + 1)
            if at_most(dimension, row.small, self.classes) and self._below(row.large, exponent):
                return Margin(ratio=1 if self._below(("+", row.large, 1), exponent) else 2, gap=2)
        return None

    def _logarithmic_relations(self) -> list[LogAtMost]:
        rows = [row for row in relations_for(self.classes) if isinstance(row, LogAtMost)]
        return [row for row in rows if row.small in self.region and row.large in self.region]


def _added(first: WeightedSum, factor: Exact, second: WeightedSum) -> WeightedSum:
    return {atom: first.get(atom, 0) + factor * second.get(atom, 0) for atom in first | second}


def _best(bounds: list[Exact | None]) -> Exact | None:
    return max((bound for bound in bounds if bound is not None), default=None)


def _is_whole(term: Term) -> bool:
    """True only if it takes no fractions."""
    if not isinstance(term, tuple):
        return not takes_fractions(str(term))
    return term[0] == "log" or (term[0] not in ("/", "^") and all(map(_is_whole, term[1:])))


def _kind(atom: Term) -> str:
    if isinstance(atom, str):
        return "dimension"
    return "power of 2" if atom[:2] == ("^", 2) else str(atom[0])
