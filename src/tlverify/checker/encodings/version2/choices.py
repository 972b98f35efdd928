"""The choice of a label, and what several choices must have in common."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from ...core.formula import Formula
from ...core.table import Table

OVERLAP_ALLOWANCE = 4_000_000  # sets of concepts to intersect for one formula
CONCEPTS_A_UNIT = 2000  # a larger set counts several times
MOST_PAIRWISE = 40


class Option(NamedTuple):
    variable: int
    slot: int  # the position of its point among those on offer
    code: int
    concepts: int  # those that agree with it


Choice = list[Option]  # at most one of them is taken


class Chooser:
    def __init__(self, formula: Formula, table: Table, points: Sequence[int]) -> None:
        self.formula, self.table = formula, table
        self.columns = [table.columns[x] for x in points]
        self._allowance = OVERLAP_ALLOWANCE // (1 + table.size // CONCEPTS_A_UNIT)

    def point(self, owner: Hashable) -> list[int]:
        picks = [self.formula.new("point", owner, slot) for slot in range(len(self.columns))]
        self.formula.add(*picks)
        self.at_most_one(picks)
        return picks

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) > MOST_PAIRWISE:
            return self.formula.at_most(literals, 1)
        for first, second in combinations(literals, 2):
            self.formula.add(-first, -second)

    def labels_at(self, slot: int, least: int, *name: Hashable) -> Choice:
        """At most one of the point's labels that `least` concepts give."""
        column = self.columns[slot]
        choice = [
            Option(self.formula.new(*name, slot, code), slot, code, column.mask(code)) for code in column.heavy(least)
        ]
        self.at_most_one([option.variable for option in choice])
        return choice

    def label(self, picks: list[int], least: int, *owner: Hashable) -> Choice:
        """Exactly one such label, at the point that is picked."""
        choice = []
        for slot, pick in enumerate(picks):
            here = self.labels_at(slot, least, "label", *owner)
            self.formula.define_or(pick, [option.variable for option in here])
            choice += here
        return choice

    def opposite(self, choice: Choice) -> Choice:
        """The same choice, but agreed with by the concepts that give any other label."""
        return [option._replace(concepts=self.table.everyone ^ option.concepts) for option in choice]

    def givers(self, choice: Choice, *owner: Hashable) -> list[int]:
        """For each concept, a variable that can be true only if it agrees with the option taken."""
        gives = []
        for c in range(self.table.size):
            gives.append(self.formula.new("gives", *owner, c))
            agreeing = (option.variable for option in choice if option.concepts >> c & 1)
            self.formula.add(-gives[c], *agreeing)
        return gives

    def by_slot(self, choice: Choice) -> list[dict[int, int]]:
        """For each slot, from code to variable."""
        variables: list[dict[int, int]] = [{} for _ in self.columns]
        for option in choice:
            variables[option.slot][option.code] = option.variable
        return variables

    def overlap(self, given: Sequence[Choice], last: Choice, least: int, distinct_points: bool = True) -> None:
        """Spells out that `least` concepts agree with `last` and with the options taken, if any, of the given choices.

        Some option of `last` must always be taken: with `distinct_points`, at another point than any of the others.
        These clauses only help, so they end when the allowance does.
        """
        cost = prod(map(len, given)) * len(last)
        if cost > self._allowance:
            return
        self._allowance -= cost
        for taken in product(*given):
            self.formula.tick()
            slots = {option.slot for option in taken} if distinct_points else set()
            if distinct_points and len(slots) < len(taken):
                continue
            shared = self.table.everyone
            for option in taken:
                shared &= option.concepts
            others = [option for option in last if option.slot not in slots]
            fitting = [option.variable for option in others if (option.concepts & shared).bit_count() >= least]
            if len(fitting) < len(others):
                self.formula.add(*(-option.variable for option in taken), *fitting)
