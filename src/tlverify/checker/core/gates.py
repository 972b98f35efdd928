"""Literals that are true exactly when some, all or enough of their inputs are."""

from __future__ import annotations

from collections.abc import Iterable

from .base import Tick
from .formula import Formula

TRUE = 1  # variable 1 is always true
FALSE = -TRUE


class Gates:
    """Gates with the same inputs are one."""

    def __init__(self, tick: Tick) -> None:
        self.formula = Formula(tick)
        self.formula.add(self.formula.new("true"))
        self._disjunctions: dict[tuple[int, ...], int] = {}

    def constant(self, value: bool) -> int:
        return TRUE if value else FALSE

    def any_of(self, literals: Iterable[int]) -> int:
        self.formula.spend(1)
        different = set()
        for literal in literals:
            self.formula.spend(1)
            if literal == TRUE:
                return TRUE
            different.add(literal)
        inputs = tuple(sorted(different - {FALSE}))
        if len(inputs) <= 1:
            return inputs[0] if inputs else FALSE
        if inputs not in self._disjunctions:
            self._disjunctions[inputs] = self.formula.new("gate", len(self._disjunctions))
            self.formula.define_or(self._disjunctions[inputs], inputs)
        return self._disjunctions[inputs]

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of(-literal for literal in literals)

    def at_least(self, literals: Iterable[int], count: int) -> int:
        literals = list(literals)
        if count > len(literals):
            return FALSE
        reached = [TRUE] + [FALSE] * count  # by how many of those so far are true
        for literal in literals:
            one_more = [self.all_of((fewer, literal)) for fewer in reached[:-1]]
            reached[1:] = [self.any_of(ways) for ways in zip(reached[1:], one_more)]
        return reached[count]

    def require(self, *clause: int) -> None:
        if TRUE not in clause:
            self.formula.add(*(literal for literal in clause if literal != FALSE))
