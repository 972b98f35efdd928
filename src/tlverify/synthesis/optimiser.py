"""`find --maximize` and `--minimize`: it asks for a better class than the best so far, until there is none.

All the steps share their refuted subclaims. The last "none" is the proof that the best class is the best.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..checker.absence.scope import Scope
from ..checker.claims.logic import Claim, Comparison, all_of
from ..checker.claims.terms import Exact, Term, evaluate, names_in, spell
from ..proving.results import Dimensions
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime, TooLarge
from .coverage import GRACE_SECONDS
from .finder import Finder, is_finished
from .results import Finding
from .subclaims import cases_of, zero_divisors
from .tables import Rows

LARGEST_NUMBER = 10**18 - 1  # that a claim can hold
WIDEST_GAP = 2**16  # between the bounds of an unfinished search; beyond it, only one bound is given
STEPS_TO_BOUND = 1000  # for each try at a bound that counting gives


class Goal(NamedTuple):
    term: Term
    sign: int  # 1 to maximize, and -1 to minimize

    @property
    def dimensions(self) -> list[str]:
        return self.is_defined().dimensions

    def in_words(self) -> tuple[str, str]:
        return "maximize" if self.sign > 0 else "minimize", spell(self.term)

    def is_defined(self) -> Claim:
        return Claim((Comparison(self.term, "=", self.term),))

    def compared(self, relation: str, value: Exact) -> Claim:
        """The claim that the term is better than the value if `relation` is ">", or as good if it is ">="."""
        size = abs(Fraction(value))
        if max(size.numerator, size.denominator) > LARGEST_NUMBER:
            raise TooLarge(f"{spell(self.term)} has outgrown the numbers that a claim can hold")
        number: Term = size.numerator if size.denominator == 1 else ("/", size.numerator, size.denominator)
        relation = relation if self.sign > 0 else relation.replace(">", "<")
        sides = (self.term, number) if value >= 0 else (("+", self.term, number), 0)  # a claim has no minus sign
        return Claim((Comparison(sides[0], relation, sides[1]),))

    def value_on(self, measured: Dimensions) -> Exact:
        if any(measured[name].value is None for name in names_in(self.term)):
            raise OutOfTime
        value = evaluate(self.term, {name: measured[name].lower for name in names_in(self.term)})
        return int(value) if value.denominator == 1 else value


class Optimiser(Finder):
    objective: Goal
    unimproved: Claim  # the claim with nothing asked of the objective
    value: Exact = 0  # of the best class

    def optimise(self, objective: Goal, start: Dimensions | None) -> Finding:
        """`start` is a class of the scope that is known to meet the claim."""
        self.objective, self.unimproved = objective, self.claim
        if zero_divisors(objective.is_defined()):
            self.claim = all_of([self.claim, objective.is_defined()])
        self._seek(cases_of(self.claim))
        if start is not None:
            self._improve(start)
        return self.run()

    def _with(self, demand: Claim) -> list[Claim]:
        return [all_of([case, demand]) for case in cases_of(self.unimproved)]

    def _targets(self) -> list[Scope]:
        return [self.scope]

    def _adopt(self, rows: Rows) -> None:
        demand = self.objective.compared(">", self.value) if self.best else self.objective.is_defined()
        claim = all_of([self.unimproved, demand])
        measured = self._measured(self._class_of(rows), claim, claim.dimensions)
        if self.best and self.coverage.certify and not is_finished(measured):
            raise OutOfTime
        self._improve(measured)

    def _improve(self, measured: Dimensions) -> None:
        value = self.objective.value_on(measured)
        self._seek(self._with(self.objective.compared(">", value)), is_narrower=True)
        self.best, self.value = measured, value

    def _finding(self, reason: str | None) -> Finding:
        goal = self.objective.in_words()
        if self.best is None:
            return replace(super()._finding(reason), objective=goal)
        bound, absent = self._limit(), []
        if bound is not None:
            sought = self._with(self.objective.compared(">", bound))
            absent = [self.coverage.absence(claim, self.scope) for claim in sought]
        finding, is_best = self._stating(absent, "found", self.scope), bound == self.value
        lower, upper = (self.value, bound)[:: self.objective.sign]
        finished = is_best and (is_finished(self.best) or not self.coverage.certify)
        return replace(
            finding, objective=goal, lower=lower, upper=upper, certified=is_best and finding.certified,
            reason=None if finished else reason or str(OutOfTime()),
        )  # fmt: skip

    def _limit(self) -> Exact | None:
        """The best value if none is better; otherwise the nearest whole number that no class is known to pass."""
        if self.coverage.excludes(self.scope):
            return self.value
        sign, grace = self.objective.sign, Budget(GRACE_SECONDS)
        first = sign * (math.floor(sign * self.value) + 1)

        def is_limit(gap: int) -> bool:
            value = first + sign * gap
            if abs(value) > LARGEST_NUMBER or not grace.remaining:
                return False
            return self.coverage.excludes(self.scope, STEPS_TO_BOUND, self._with(self.objective.compared(">", value)))

        if not is_limit(WIDEST_GAP):
            return None
        return first + sign * bisect_left(range(WIDEST_GAP), True, key=is_limit)
