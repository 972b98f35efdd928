"""An unknown class on few points, with a variable for each possible concept that says whether it is a member.

The circuits of circuits.py are built from these variables and from the gates here.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from ..core.base import Tick
from ..core.formula import Formula
from ..core.table import Table

TRUE = 1  # variable 1 is always true
FALSE = -TRUE

BITS_PER_LITERAL = 512  # towards the limit on a formula's size, a stored bitset counts as a literal for so many bits


class Gates:
    """Builds Tseitin gates, each defined in both directions. A gate with the same inputs is built only once."""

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
            reached[1:] = [self.any_of(either) for either in zip(reached[1:], one_more)]
        return reached[count]

    def require(self, *clause: int) -> None:
        if TRUE not in clause:
            self.formula.add(*(literal for literal in clause if literal != FALSE))


class Members:
    """The possible concepts are all the rows of labels 0, 1, and so on, numbered in lexicographic order.

    A *cell* is a set of them, as a bitset. Most are version spaces: the concepts that give some points some labels.
    With `rotation`, a concept and its rotations share one variable.
    """

    def __init__(self, gates: Gates, points: int, labels: int, rotation: bool, name: str = "member") -> None:
        self.gates, self.points, self.labels, self.rotation = gates, range(points), labels, rotation
        self.rows = list(product(range(labels), repeat=points))
        self.number = {row: number for number, row in enumerate(self.rows)}
        self.table = Table.of_rows(list(map(list, self.rows)))
        self.everyone = self.table.everyone
        self.parts = [[self.table.agreeing(x, y) for y in range(labels)] for x in self.points]  # by point and label
        first = [min(_rotations(row)) if rotation else row for row in self.rows]
        variables = {row: gates.formula.new(name, *row) for row in dict.fromkeys(first)}
        self.literals = [variables[row] for row in first]
        self._some: dict[int, int] = {0: FALSE}
        self._two: dict[int, int] = {}
        gates.require(*variables.values())  # a class is not empty

    def another(self, name: str) -> Members:
        """A second unknown class on the same points, with variables of its own."""
        return Members(self.gates, len(self.points), self.labels, self.rotation, name)

    def some(self, cell: int) -> int:
        """The literal for "the cell holds a member"."""
        if cell not in self._some:
            if _is_single(cell):
                return self.literals[cell.bit_length() - 1]
            self._some[cell] = self.gates.any_of(map(self.some, self._divided(cell)))
        return self._some[cell]

    def two(self, cell: int) -> int:
        """The literal for "the cell holds at least two members"."""
        if not cell or _is_single(cell):
            return FALSE
        if cell not in self._two:
            parts = self._divided(cell)
            apart = self.gates.at_least(map(self.some, parts), 2)
            self._two[cell] = self.gates.any_of([apart, *map(self.two, parts)])
        return self._two[cell]

    def _divided(self, cell: int) -> list[int]:
        """Divides the cell by label, at the first point where its concepts differ."""
        self.gates.formula.spend(len(self.rows) // BITS_PER_LITERAL)  # for the cell that is remembered
        first, last = self.rows[(cell & -cell).bit_length() - 1], self.rows[cell.bit_length() - 1]
        x = next(x for x in self.points if first[x] != last[x])
        return [cell & part for part in self.parts[x]]

    def cells(self, answers: Sequence[Sequence[int]]) -> list[int]:
        """The version space of each combination of answers, in lexicographic order.

        `answers` has, for each question, the cell of each possible answer.
        """
        cells = [self.everyone]
        for parts in answers:
            self.gates.formula.spend(len(cells))
            cells = [cell & part for cell in cells for part in parts]
        return cells

    def patterns(self, points: Sequence[int]) -> list[int]:
        """The cell of each labelling of these points."""
        return self.cells([self.parts[x] for x in points])

    def point_sets(self, size: int) -> Iterator[tuple[int, ...]]:
        """All the sets of so many points; with rotation, only the first of those that are rotations of each other."""
        count = len(self.points)
        for points in combinations(self.points, min(size, count + 1)):
            turned = (tuple(sorted((x + step) % count for x in points)) for step in self.points)
            if not self.rotation or points == min(turned):
                yield points


def _is_single(cell: int) -> bool:
    return cell & (cell - 1) == 0


def _rotations(row: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    return (row[step:] + row[:step] for step in range(len(row)))
