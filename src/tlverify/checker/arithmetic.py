"""Shows that a claim fails throughout a region of values, even an unbounded one. Proofs: encodings/find.md."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

from .claims import Claim, Term, evaluate, names_in
from .theorems import at_most

Region = Mapping[str, tuple[int, float]]  # for every dimension, its least and its greatest value (perhaps infinity)
Number = int | Fraction


class Arithmetic:
    """Lower bounds on terms, true for all values that lie in the region and obey the relations."""

    def __init__(self, region: Region, binary: bool) -> None:
        self.region, self.binary = region, binary
        self.fixed = {name: low for name, (low, high) in region.items() if low == high}
        self._least: dict[Term, Number | None] = {}

    def excludes(self, claim: Claim) -> bool:
        """True only if the claim is false everywhere in the region."""
        negative: list[tuple[Term, bool]] = []  # terms that the claim makes negative (True), or at most zero
        for left, relation, right in claim.comparisons:
            if relation == "!=" and self._below(left, right) and self._below(right, left):
                return True
            if relation in ("<", "<=", "="):
                negative.append((("-", left, right), relation == "<"))
            if relation in (">", ">=", "="):
                negative.append((("-", right, left), relation == ">"))
        compared = [entry for entry in negative if len(names_in(entry[0]) - self.fixed.keys()) > 1]
        sums = [(("+", a, b), strict_a or strict_b) for (a, strict_a), (b, strict_b) in combinations(compared, 2)]
        for term, strict in negative + sums:
            least = self.least(term)
            if least is not None and (least >= 0 if strict else least > 0):
                return True
        return False

    def least(self, term: Term) -> Number | None:
        """A lower bound, or None if none is known."""
        if term not in self._least:
            weights = self._linear(term)
            bounds = [self._total(weights), self._total(self._cancelled(weights))]
            self._least[term] = max((bound for bound in bounds if bound is not None), default=None)
        return self._least[term]

    def _below(self, small: Term, large: Term) -> bool:
        least = self.least(("-", large, small))
        return least is not None and least >= 0

    def _linear(self, term: Term) -> dict[Term, Number]:
        """The term as a weighted sum of atoms: the number 1, dimensions, logarithms, powers and products."""
        if names_in(term) <= self.fixed.keys():
            return {1: evaluate(term, self.fixed)}
        if isinstance(term, str) or term[0] in ("log", "^"):
            return {term: 1}
        if term[0] == "()":
            return self._linear(term[1])
        a, b = self._linear(term[1]), self._linear(term[2])
        if term[0] != "*":
            return {atom: a.get(atom, 0) + (1 if term[0] == "+" else -1) * b.get(atom, 0) for atom in a | b}
        for factor, other in ((a, b), (b, a)):
            if factor.keys() == {1}:
                return {atom: factor[1] * weight for atom, weight in other.items()}
        return {term: 1}

    def _total(self, weights: dict[Term, Number]) -> Number | None:
        """The sum, with each atom at whichever end of its range makes it least."""
        total = weights.get(1, 0)
        for atom, weight in weights.items():
            if atom != 1 and weight:
                end = self._floor(atom) if weight > 0 else self.region[atom][1] if isinstance(atom, str) else None
                if end is None or end == math.inf:
                    return None
                total += weight * Fraction(end)
        return total

    def _floor(self, atom: Term) -> Number | None:
        if isinstance(atom, str):
            return self.region[atom][0]
        a, b = self.least(atom[1]), self.least(atom[-1])
        if atom[0] == "log":
            return evaluate(("log", math.floor(a or 0)), {})
        if a is None or b is None or a < 0 or b < 0:
            return None
        return a * b if atom[0] == "*" else Fraction(min(a, 2**64)) ** min(math.floor(b), 64) if a >= 1 else 0

    def _cancelled(self, weights: dict[Term, Number]) -> dict[Term, Number]:
        """A sum that is no larger, in which negative atoms are set off against positive atoms above them."""
        weights = {1: 0, **weights}
        atoms = [atom for atom in weights if atom != 1]
        for small in atoms:
            for large in atoms:
                if weights[small] < 0 < weights[large] and (relation := self._relation(small, large)):
                    ratio, gap = relation
                    amount = min(-weights[small], Fraction(weights[large], ratio))
                    weights[small] += amount
                    weights[large] -= amount * ratio
                    weights[1] += amount * gap
        return weights

    def _relation(self, small: Term, large: Term) -> tuple[int, int] | None:
        """(r, g) such that small + g <= r * large."""
        kinds = tuple("name" if isinstance(t, str) else "2^" if t[:2] == ("^", 2) else t[0] for t in (small, large))
        if kinds == ("name", "name"):
            return (1, 0) if at_most(small, large, self.binary) else None
        if kinds in (("log", "log"), ("2^", "2^")):
            return (1, 0) if self._below(small[-1], large[-1]) else None
        if kinds == ("log", "name"):
            by_threshold = at_most("B", large, self.binary) and self._below(small[1], ("+", "NT", 1))
            return (1, 0) if by_threshold or self._below(small[1], ("+", large, 1)) else None
        if kinds == ("name", "2^"):
            if self._below(small, large[2]):
                return 1, 1
            if at_most(small, "NT", self.binary) and self._below("B", large[2]):
                return 1 if self._below(("+", "B", 1), large[2]) else 2, 2
        return None
