"""The cells of an unknown table, as literals that say which rows agree in which column."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations

from ...core.base import Tick
from ...core.formula import Formula
from ..members import FALSE as FALSE
from ..members import TRUE as TRUE


class Agreements:
    """`agree[x][a][b]` is the literal for "rows a and b give column x the same label". Rows and columns may repeat.

    Under a cyclic symmetry of some `order`, the first rows and columns are the class's own, and the rest are copies.
    """

    def __init__(self, rows: int, columns: int, order: int, own_rows: int, own_columns: int, tick: Tick) -> None:
        self.rows, self.columns = rows, columns
        self.order, self.own_rows, self.own_columns = order, own_rows, own_columns
        self.formula = Formula(tick)
        self.formula.add(self.formula.new("true"))
        # 0 stands for a cell that has no literal yet.
        self.agree = [[[TRUE if a == b else 0 for b in range(rows)] for a in range(rows)] for _ in range(columns)]
        self._stated: set[tuple[int, ...]] = set()
        self._conjunctions: dict[tuple[int, ...], int] = {}

    def assign(self, x: int, a: int, b: int, literal: int) -> None:
        self.agree[x][a][b] = self.agree[x][b][a] = literal

    def literal(self, x: int, a: int, b: int, same: bool) -> int:
        """That the rows agree in column x; or, unless `same`, that they differ."""
        return self.agree[x][a][b] if same else -self.agree[x][a][b]

    def add(self, *literals: int) -> None:
        """States a clause, unless it is always true or stated already."""
        if TRUE in literals:
            return
        clause = tuple(sorted({*literals} - {FALSE}))
        if clause not in self._stated and not any(-literal in clause for literal in clause):
            self._stated.add(clause)
            self.formula.add(*clause)

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that can be true only if all these are."""
        needed = tuple(sorted({*literals} - {TRUE}))
        if FALSE in needed:
            return FALSE
        if not needed:
            return TRUE
        if len(needed) == 1:
            return needed[0]
        if needed not in self._conjunctions:
            self._conjunctions[needed] = self.formula.new("all", len(self._conjunctions))
            for literal in needed:
                self.add(-self._conjunctions[needed], literal)
        return self._conjunctions[needed]

    def equal_rows(self, a: int, b: int) -> int:
        """A literal that can be true only if the rows agree everywhere."""
        return self.all_of(agree[a][b] for agree in self.agree)

    def twin_columns(self, x: int, y: int) -> int:
        """A literal that can be true only if the same rows agree in both columns."""
        twins = self.formula.new("twins", x, y)
        for a, b in combinations(range(self.rows), 2):
            self.add(-twins, -self.agree[x][a][b], self.agree[y][a][b])
            self.add(-twins, self.agree[x][a][b], -self.agree[y][a][b])
        return twins
