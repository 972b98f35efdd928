"""A formula that is satisfiable if some class lies in a box. Its variables say which concepts agree at which points.

encodings/find.md proves each group of clauses. Saved refutations depend on every clause and its position.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import Any

from ..boxes import Box, Scope
from ..core.base import Tick, TooLarge
from ..core.formula import Formula
from ..theorems import DIMENSIONS
from .demands import (
    LOSS,
    MAX_HALVINGS,
    agreement,
    concepts_of,
    demands_of,
    points_of,
    separation,
    splits_of,
    tree_nodes,
)
from .witness_symmetry import symmetries_of

VERSION = 1
TRUE = 1
MAX_ROWS = 256
MAX_TRIANGLES = 1_000_000
ALL_BINARY_TRIANGLES = 24  # with more rows and two labels, only the triangles through row 0 are stated
COMPARED_VARIABLES = 100


def witness_rows(dimension: str, size: int, scope: Scope) -> int:
    """How many rows the table sets aside for a lower bound's witness."""
    if size > (MAX_ROWS if dimension == "NT" else MAX_HALVINGS):
        raise TooLarge(f"a witness for {dimension} >= {size} is too large to encode")
    if dimension != "DS":
        return concepts_of(dimension, size)
    bounds = [bound for bound in (scope.concepts, scope.labels and scope.labels**size) if bound is not None]
    if not bounds:
        raise TooLarge("a pseudo-cube can have any number of concepts, unless the concepts or labels are limited")
    return 0 if scope.cyclic else min(bounds)


def point_cycles(scope: Scope) -> Iterator[tuple[int, ...]]:
    """Each way in which the scope's symmetry can move the points: the lengths of its cycles. One formula for each."""
    order = scope.cyclic or 1
    pending: list[tuple[int, ...]] = [(0,)]
    while pending:
        cycles = pending.pop()
        rest = (scope.points or 0) - sum(cycles) if scope.cyclic else 0
        if not rest:
            yield cycles[1:]
        pending += [(*cycles, n) for n in range(min(rest, cycles[-1] or order), 0, -1) if order % n == 0]


class UnknownTable:
    """`agree[x][a][b]` is the literal for "rows a and b give column x the same label". Rows and columns may repeat."""

    def __init__(self, box: Box, cycles: Sequence[int], tick: Tick) -> None:
        self.box, self.order, self._formula = box, box.scope.cyclic or 0, Formula(tick)
        self._formula.add(self._formula.new("true"))
        self.row_symmetries: list[list[int]] = []
        self._stated: set[tuple[int, ...]] = set()
        self._anchors: dict[int, int] = {}  # for a column of a witness, the first row that it splits
        self._conjunctions: dict[tuple[int, ...], int] = {}
        self._demands: dict[frozenset[tuple[int, int, bool]], int] = {}
        # Under a symmetry the class itself comes first, and the witnesses' rows and columns are copies from it.
        self._own_rows = (box.scope.concepts or 0) // self.order * self.order if self.order else 0
        self._own_columns = sum(cycles)
        self.rows, self.columns = self._own_rows, self._own_columns
        witnesses = [self._set_aside(name, box.lower[name]) for name in DIMENSIONS if name in box.lower]
        self._corners = 1 if box.scope.binary and self.rows > ALL_BINARY_TRIANGLES else self.rows
        if self.rows > MAX_ROWS or max(self._corners, 6) * self.rows**2 * self.columns > 6 * MAX_TRIANGLES:
            raise TooLarge(f"a table of {self.rows} concepts on {self.columns} points is too large to encode")
        self._make_cells(witnesses, cycles)
        self._state_partitions()
        for name, size, rows, columns in witnesses:
            if name in ("B", "DS"):
                (self._state_branching if name == "B" else self._state_pseudo_cube)(size, rows, columns)
        if self.order:
            self._state_copies()
        else:
            self._limit_distinct("row", self.rows, self._equal_rows, box.scope.concepts)
            self._limit_distinct("column", self.columns, self._twin_columns, box.scope.points)
            for name, size, rows, columns in witnesses:
                for row_images, column_images in symmetries_of(name, size, len(rows)):
                    self.row_symmetries.append(_moving(self.rows, rows, row_images))
                    self._state_leader(self.row_symmetries[-1], _moving(self.columns, columns, column_images))
        self.clauses = self._formula.cnf()
        self.named_variables = len(self._formula.variables)
        self._last_variable = max(self.named_variables, max(abs(v) for clause in self.clauses for v in (1, *clause)))

    def blocking(self, witness: Any) -> list[list[int]]:
        """Clauses that forbid these rows to form this witness on any points. The last is the blocking clause."""
        clauses, blocking = [], []
        for pairs in demands_of(witness, self.box.upper, self.rows):
            demand = frozenset((min(a, b), max(a, b), same) for a, b, same in pairs)
            if demand not in self._demands:
                self._last_variable += 1
                self._demands[demand], ordered = self._last_variable, sorted(demand)
                for agree in self.agree[: self._own_columns or None]:
                    failures = dict.fromkeys([-agree[a][b] if same else agree[a][b] for a, b, same in ordered])
                    if TRUE not in failures:
                        failures.pop(-TRUE, None)
                        clauses.append([self._last_variable, *failures])
            blocking.append(-self._demands[demand])
        return [*clauses, blocking]

    def _set_aside(self, name: str, size: int) -> tuple[str, int, range, range]:
        rows = range(self.rows, self.rows + witness_rows(name, size, self.box.scope))
        if name == "DS" and size == self._own_columns:
            return name, size, rows, range(size)
        columns = range(self.columns, self.columns + points_of(name, size))
        self.rows, self.columns = rows.stop, columns.stop
        return name, size, rows, columns

    def _make_cells(self, witnesses: list[tuple[str, int, range, range]], cycles: Sequence[int]) -> None:
        self.agree = [
            [[TRUE * (a == b) for b in range(self.rows)] for a in range(self.rows)] for _ in range(self.columns)
        ]
        for name, size, rows, columns in witnesses:
            for x, splits in zip(columns, [] if name in ("B", "DS") else splits_of(name, size)):
                self._anchors[x] = rows[splits[0][0][0]]
                for first, second in splits:
                    for a, b in product(first, second):
                        self._set(x, rows[a], rows[b], -TRUE)
                    for a, b in [*combinations(first, 2), *combinations([] if name in LOSS else second, 2)]:
                        self._set(x, rows[a], rows[b], TRUE)
        next_column = [sum(cycles[:i]) + (j + 1) % length for i, length in enumerate(cycles) for j in range(length)]
        for x, (a, b) in product(range(self.columns), combinations(range(self.rows), 2)):
            literal = 0 if self.agree[x][a][b] else self._formula.new("agree", x, a, b)
            while not self.agree[x][a][b]:
                self._set(x, a, b, literal)
                if x < self._own_columns and max(a, b) < self._own_rows:  # one variable for the whole orbit
                    x, (a, b) = next_column[x], (c - c % self.order + (c + 1) % self.order for c in (a, b))

    def _set(self, x: int, a: int, b: int, literal: int) -> None:
        self.agree[x][a][b] = self.agree[x][b][a] = literal

    def _add(self, *literals: int) -> None:
        if TRUE not in literals:
            clause = tuple(sorted({*literals} - {-TRUE}))
            if clause not in self._stated and not any(-literal in clause for literal in clause):
                self._stated.add(clause)
                self._formula.add(*clause)

    def _all_of(self, literals: Iterable[int]) -> int:
        """A literal that can be true only if all these are."""
        needed = tuple(sorted({*literals} - {TRUE}))
        if -TRUE in needed or len(needed) < 2:
            return -TRUE if -TRUE in needed else (*needed, TRUE)[0]
        if needed not in self._conjunctions:
            self._conjunctions[needed] = self._formula.new("all", len(self._conjunctions))
            for literal in needed:
                self._add(-self._conjunctions[needed], literal)
        return self._conjunctions[needed]

    def _state_partitions(self) -> None:
        labels = self.box.scope.labels
        for x, agree in enumerate(self.agree):
            for a in range(self._corners):
                self._formula.tick()
                for b, c in combinations(range(a + 1, self.rows), 2):
                    ab, ac, bc = agree[a][b], agree[a][c], agree[b][c]
                    self._add(-ab, -ac, bc)
                    self._add(-ab, ac, -bc)
                    self._add(ab, -ac, -bc)
                    if labels == 2:
                        self._add(ab, ac, bc)
            if labels != 2:
                self._limit_distinct(f"label at {x}", self.rows, partial(self._agreeing, x), labels)

    def _agreeing(self, x: int, a: int, b: int) -> int:
        return self.agree[x][a][b]

    def _equal_rows(self, a: int, b: int) -> int:
        return self._all_of(agree[a][b] for agree in self.agree)

    def _twin_columns(self, x: int, y: int) -> int:
        twins = self._formula.new("twins", x, y)
        for a, b in combinations(range(self.rows), 2):
            self._add(-twins, -self.agree[x][a][b], self.agree[y][a][b])
            self._add(-twins, self.agree[x][a][b], -self.agree[y][a][b])
        return twins

    def _limit_distinct(self, what: str, count: int, same: Callable[[int, int], int], limit: int | None) -> None:
        """At most `limit` of the things differ from all that come before them."""
        if limit is not None and limit < count:
            new = [self._formula.new("new", what, i) for i in range(count)]
            for i in range(count):
                self._add(new[i], *(same(earlier, i) for earlier in range(i)))
            self._formula.at_most(new, limit)

    def _state_branching(self, size: int, rows: range, columns: range) -> None:
        """The columns are the sequence, and each node picks its place in it."""
        for number, node in enumerate(tree_nodes(size)):
            here = [self._formula.new("branches", number, x) for x in columns]
            later = [self._formula.new("branches later", number, x) for x in columns]
            self._add(*here)
            for i, x in enumerate(columns):
                for a, b, same in separation(node, rows):
                    self._add(-here[i], self.agree[x][a][b] if same else -self.agree[x][a][b])
                for a, b, _ in agreement([rows[leaf] for side in node for leaf in side]):
                    self._add(-later[i], self.agree[x][a][b])
                if i:
                    self._add(-here[i], later[i - 1])
                    self._add(-later[i], later[i - 1])

    def _state_pseudo_cube(self, size: int, rows: range, columns: range) -> None:
        """Each member has a neighbour at each column. Without a symmetry, all the rows set aside are members."""
        member = dict.fromkeys(rows, TRUE)
        if self.order:
            step = self.order if size == self._own_columns else 1  # on all the points, whole orbits are members
            groups = [self._formula.new("member", a) for a in range(0, self._own_rows, step)]
            member = {a: groups[a // step] for a in range(self._own_rows)}
        self._add(*member.values())
        for a, x in product(member, columns):
            edges = [[self.agree[y][a][b] * (-1 if y == x else 1) for y in columns] + [member[b]] for b in member]
            self._add(-member[a], *map(self._all_of, edges))

    def _state_copies(self) -> None:
        for a in range(self._own_rows):
            if a % self.order:  # the cycles of concepts have their full length
                self._add(*(-agree[a - a % self.order][a] for agree in self.agree[: self._own_columns]))
        for b in range(self._own_rows, self.rows):
            self._add(*(self._equal_rows(a, b) for a in range(self._own_rows)))
        for y in range(self._own_columns, self.columns):
            self._add(*(self._twin_columns(x, y) for x in range(self._own_columns)))

    def _state_leader(self, row: Sequence[int], column: Sequence[int]) -> None:
        """Read in one fixed order, the table is no smaller than its image under a symmetry of the witnesses."""
        equal_so_far, seen = TRUE, set[frozenset[int]]()
        for shift, x, b in product(range(self.rows), range(self.columns), range(self.rows)):
            a = (self._anchors.get(x, 0) + shift) % self.rows
            mine, image = self.agree[x][a][b], self.agree[column[x]][row[a]][row[b]]
            if mine != image and frozenset((mine, image)) not in seen:
                seen.add(frozenset((mine, image)))
                self._add(-equal_so_far, mine, -image)
                if len(seen) == COMPARED_VARIABLES:
                    return
                still_equal = self._formula.new("equal so far", len(self._formula.variables))
                self._add(-equal_so_far, mine, still_equal)
                self._add(-equal_so_far, -image, still_equal)
                equal_so_far = still_equal


def _moving(count: int, block: range, images: Sequence[int]) -> list[int]:
    """The permutation that moves one block as the images say, and nothing else."""
    return [block[images[i - block.start]] if i in block else i for i in range(count)]
