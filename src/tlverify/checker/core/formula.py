"""Clauses and cardinality constraints over named variables, and their one translation to CNF.

Saved refutations cite clauses by position. Any change to what this file emits needs a new encoding version.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from .base import Tick, TooLarge, never_stop

MAX_LITERALS = 12_000_000
WORK_AN_ITEM = 10

T = TypeVar("T")

Name = tuple[Hashable, ...]


class AtLeast(NamedTuple):
    literals: list[int]
    count: int  # type: ignore[assignment]
    guard: int  # the constraint binds only when this literal is true; 0 for always


class Formula:
    """`version` says which encoding to write. A `plain` one breaks no symmetry, and no refutation cites it."""

    def __init__(self, tick: Tick = never_stop, plain: bool = False, version: int = 1) -> None:
        self.plain, self.version = plain, version
        self.variables: dict[Name, int] = {}
        self.clauses: list[list[int]] = []
        self.cardinalities: list[AtLeast] = []
        self._literals, self.tick = 0, tick

    def new(self, *name: Hashable) -> int:
        if name in self.variables:
            raise KeyError(f"the variable {name} exists already")
        self.spend(4)
        self.variables[name] = len(self.variables) + 1
        return len(self.variables)

    def spend(self, literals: int) -> None:
        """Counts room, or work that takes as long, against the limit."""
        self._literals += literals
        if self._literals % 4096 < literals:
            self.tick()
            if self._literals > MAX_LITERALS:
                raise TooLarge(f"the encoding is larger than the limit of {MAX_LITERALS:,} literals")

    def counted(self, items: Iterable[T]) -> list[T]:
        """The items as a list, if the limit allows so many."""
        listed = []
        for item in items:
            self.spend(WORK_AN_ITEM)
            listed.append(item)
        return listed

    def add(self, *clause: int) -> None:
        self.spend(len(clause) + 1)
        self.clauses.append(list(clause))

    def at_least(self, literals: Iterable[int], count: int, guard: int = 0) -> None:
        literals, unless = list(literals), [-guard] if guard else []
        if count > len(literals):
            self.add(*unless)
        elif count == 1:
            self.add(*unless, *literals)
        elif count == len(literals) - 1 and 0 < count < 6:
            for pair in combinations(literals, 2):
                self.add(*unless, *pair)
        elif count > 0:
            self.spend(len(literals))
            self.cardinalities.append(AtLeast(literals, count, guard))

    def at_most(self, literals: Sequence[int], count: int, guard: int = 0) -> None:
        self.at_least([-literal for literal in literals], len(literals) - count, guard)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(*literals)
        self.at_most(literals, 1)

    def define_or(self, result: int, literals: Sequence[int]) -> None:
        self.add(-result, *literals)
        for literal in literals:
            self.add(result, -literal)

    def define_and(self, result: int, literals: Sequence[int]) -> None:
        self.define_or(-result, [-literal for literal in literals])

    def cnf(self) -> list[list[int]]:
        """The clauses, then a totalizer for each cardinality constraint, on variables after the named ones."""
        lowered = Formula(self.tick)
        lowered.variables, lowered.clauses = dict(self.variables), list(self.clauses)
        lowered._literals = self._literals
        for number, (literals, count, guard) in enumerate(self.cardinalities):
            enough = lowered._counter(number, literals, 0, len(literals), count)
            lowered.add(*([-guard] if guard else []), enough)
        return lowered.clauses

    def _counter(self, number: int, literals: list[int], start: int, stop: int, count: int) -> int:
        """A literal that can be true exactly when at least `count` of literals[start:stop] are."""
        if stop - start == 1:
            return literals[start]
        name = ("at least", number, start, stop, count)
        if name not in self.variables:
            result, middle = self.new(*name), (start + stop) // 2
            left, right = middle - start, stop - middle
            for i in range(max(0, count - right - 1), min(count - 1, left) + 1):
                # More than i are on the left, or count - i on the right.
                more = [self._counter(number, literals, start, middle, i + 1)] if i < left else []
                rest = [self._counter(number, literals, middle, stop, count - i)] if count - i <= right else []
                self.add(-result, *more, *rest)
        return self.variables[name]
