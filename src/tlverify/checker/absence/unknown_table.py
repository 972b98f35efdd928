"""The table of witnesses: a formula that is satisfiable if some class meets a subclaim.

Such a class has a witness for each lower bound, and those witnesses alone form a small class that meets it too.
So the formula describes a table with one block of rows and columns for each witness, and unknown entries elsewhere.
It does not state the upper bounds. A refutation adds blocking clauses for the witnesses that would break them.

Saved refutations depend on every clause and its position. The lemmas are those of encodings/find.md.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import Any

from ..core.base import Tick, TooLarge, array, brief, fields, integer, require
from ..measures import listing_order
from .disambiguation import PartialRows
from .lex_leader import break_symmetries
from .members import FALSE, TRUE
from .scope import MAX_ROWS, Scope
from .subclaims import Subclaim
from .witnesses import Agreements, Block, PointConstraint

ENCODING_VERSION = 1
MAX_TRIANGLES = 1_000_000
ALL_BINARY_TRIANGLES = 24  # with more rows and two labels, only the triangles through row 0 are stated


def witness_rows(subclaim: Subclaim, name: str, scope: Scope) -> int:
    """How many rows the table sets aside for a lower bound's witness."""
    template, size = subclaim.template(name), subclaim.lower[name]
    if size > template.largest_size:
        raise TooLarge(f"a witness for {name} >= {size} is too large to encode")
    rows = template.rows(size, scope)
    if rows is None:
        raise TooLarge(
            f"a witness for {name} can have any number of concepts, unless the concepts or labels are limited"
        )
    return rows


def point_cycles(scope: Scope) -> Iterator[tuple[int, ...]]:
    """The cycle types that the scope's symmetry can have on the points, each as its lengths, longest first.

    For order 2 on 3 points they are (1, 1, 1) and (2, 1). Each gets a formula of its own.
    """
    if not scope.cyclic:
        yield ()
        return
    pending: list[tuple[int, ...]] = [()]
    while pending:
        cycles = pending.pop()
        points_left = (scope.points or 0) - sum(cycles)
        if points_left == 0:
            yield cycles
        longest = min(points_left, cycles[-1] if cycles else scope.cyclic)
        pending += [(*cycles, length) for length in range(longest, 0, -1) if scope.cyclic % length == 0]


class UnknownTable(Agreements):
    """The formula for one subclaim and one cycle type, in `clauses`."""

    def __init__(self, subclaim: Subclaim, cycles: Sequence[int], tick: Tick) -> None:
        self.subclaim = subclaim
        order = subclaim.scope.cyclic or 0
        own_rows = (subclaim.scope.concepts or 0) // order * order if order else 0
        own_columns = sum(cycles)
        if subclaim.scope.extends:
            own_rows, own_columns = len(subclaim.scope.extends), len(subclaim.scope.extends[0])
        blocks, rows, columns = _witness_blocks(subclaim, own_rows, own_columns)
        self._corners = 1 if subclaim.scope.binary and rows > ALL_BINARY_TRIANGLES else rows
        if rows > MAX_ROWS or max(self._corners, 6) * rows**2 * columns > 6 * MAX_TRIANGLES:
            raise TooLarge(f"a table of {rows} concepts on {columns} points is too large to encode")
        super().__init__(rows, columns, order, own_rows, own_columns, tick)

        first_rows: dict[int, int] = {}
        for block in blocks:
            first_rows |= block.template.fix_cells(self, block)
        if subclaim.scope.extends:
            self._fix_given_cells(subclaim.scope.extends)
        self._name_free_cells(cycles)
        self._state_partitions()
        for block in blocks:
            block.template.state(self, block)
        self.row_symmetries: list[list[int]] = []
        if order:
            self._state_copies()
        else:
            self._limit_distinct("row", rows, self.equal_rows, subclaim.scope.concepts)
            if subclaim.scope.extends:
                self._state_copied_columns()
            else:
                self._limit_distinct("column", columns, self.twin_columns, subclaim.scope.points)
            self.row_symmetries = break_symmetries(self, blocks, first_rows)
        self.clauses = self.formula.cnf()
        self.named_variables = len(self.formula.variables)

    def _fix_given_cells(self, partial_rows: PartialRows) -> None:
        """Lemma 10: the first rows extend those of the partial class, on the first columns."""
        for x, (a, b) in product(range(self.own_columns), combinations(range(self.own_rows), 2)):
            first, second = partial_rows[a][x], partial_rows[b][x]
            if first is not None and second is not None:
                self.assign(x, a, b, TRUE if first == second else FALSE)

    def _name_free_cells(self, cycles: Sequence[int]) -> None:
        """A variable for each cell that no witness fixes. A cell and its images under the symmetry share one."""
        next_column = _permutation_with_cycles(cycles)
        next_row = _permutation_with_cycles([self.order] * (self.own_rows // self.order)) if self.order else []
        for x, (a, b) in product(range(self.columns), combinations(range(self.rows), 2)):
            if self.agree[x][a][b]:
                continue
            variable = self.formula.new("agree", x, a, b)
            self.assign(x, a, b, variable)
            if self.order and x < self.own_columns and b < self.own_rows:
                y, c, d = next_column[x], next_row[a], next_row[b]
                while not self.agree[y][c][d]:  # until the images come back to a cell that has its value
                    self.assign(y, c, d, variable)
                    y, c, d = next_column[y], next_row[c], next_row[d]

    def _state_partitions(self) -> None:
        """In each column, agreement is an equivalence relation with no more classes than the scope has labels."""
        labels = self.subclaim.scope.labels
        for x, agree in enumerate(self.agree):
            for a in range(self._corners):
                self.formula.tick()
                for b, c in combinations(range(a + 1, self.rows), 2):
                    ab, ac, bc = agree[a][b], agree[a][c], agree[b][c]
                    self.add(-ab, -ac, bc)
                    self.add(-ab, ac, -bc)
                    self.add(ab, -ac, -bc)
                    if labels == 2:
                        self.add(ab, ac, bc)
            if labels != 2:
                self._limit_distinct(f"label at {x}", self.rows, partial(self.literal, x, same=True), labels)

    def _limit_distinct(self, what: str, count: int, same: Callable[[int, int], int], limit: int | None) -> None:
        """At most `limit` of `count` rows, columns or labels are distinct. `same(i, j)` implies that two are equal."""
        if limit is None or limit >= count:
            return
        new = [self.formula.new("new", what, i) for i in range(count)]
        for i in range(count):
            self.add(new[i], *(same(earlier, i) for earlier in range(i)))
        self.formula.at_most(new, limit)

    def _state_copies(self) -> None:
        """Lemma 7: the cycles of rows have their full length, and each block is copied from the class itself."""
        for a in range(self.own_rows):
            first_of_cycle = a - a % self.order
            if a != first_of_cycle:
                self.add(*(-agree[first_of_cycle][a] for agree in self.agree[: self.own_columns]))
        for b in range(self.own_rows, self.rows):
            self.add(*(self.equal_rows(a, b) for a in range(self.own_rows)))
        self._state_copied_columns()

    def _state_copied_columns(self) -> None:
        for y in range(self.own_columns, self.columns):
            self.add(*(self.twin_columns(x, y) for x in range(self.own_columns)))


def _witness_blocks(subclaim: Subclaim, own_rows: int, own_columns: int) -> tuple[list[Block], int, int]:
    """A block for each lower bound, after the class's own rows and columns (Lemma 4). Also the size of the table."""
    blocks, rows, columns = [], own_rows, own_columns
    for name in sorted(subclaim.lower, key=listing_order):
        template, size = subclaim.template(name), subclaim.lower[name]
        block_rows = range(rows, rows + witness_rows(subclaim, name, subclaim.scope))
        rows = block_rows.stop
        if subclaim.scope.cyclic and template.takes_all_own_columns(size, own_columns):
            block_columns = range(own_columns)
        else:
            block_columns = range(columns, columns + template.points(size))
            columns = block_columns.stop
        blocks.append(Block(template, size, block_rows, block_columns))
    return blocks, rows, columns


def _permutation_with_cycles(lengths: Sequence[int]) -> list[int]:
    """The permutation whose cycles have these lengths and stand one after another."""
    images: list[int] = []
    for length in lengths:
        start = len(images)
        images += [start + (i + 1) % length for i in range(length)]
    return images


def constraints_of(witness: Any, subclaim: Subclaim, rows: int) -> list[PointConstraint]:
    """Reads a blocked witness. A table that meets each constraint at some point breaks the subclaim's upper bound."""
    require(isinstance(witness, dict), f"a blocked witness must be an object, not {brief(witness)}")
    name = witness.get("dimension")
    require(
        isinstance(name, str) and name in subclaim.upper, f"a witness is blocked for {brief(name)}, which has no bound"
    )
    template, size = subclaim.template(name), subclaim.upper[name] + 1
    fields(witness, "a blocked witness", ["dimension", "concepts", *template.further_keys])
    listed = array(witness["concepts"], "concepts")
    concepts = [integer(c, "a concept of a blocked witness", 0, rows - 1) for c in listed]
    template.require_room(name, size, concepts, rows)
    return template.constraints(size, concepts, witness)


class BlockingClauses:
    """The clauses that forbid some rows to form a witness, on any choice of columns (Lemma 8).

    Each point constraint gets one new variable, which is true if some column meets the constraint.
    """

    def __init__(self, table: UnknownTable) -> None:
        self.table = table
        self._columns = range(table.own_columns or table.columns)  # the others are copies of these
        self._variables: dict[frozenset[tuple[int, int, bool]], int] = {}
        used = max(abs(literal) for clause in table.clauses for literal in (TRUE, *clause))
        self._last_variable = max(table.named_variables, used)

    def against(self, witness: Any) -> list[list[int]]:
        """The definitions of any new variables, and last the clause "not all of this witness's constraints are met"."""
        clauses: list[list[int]] = []
        not_all_met = []
        for pairs in constraints_of(witness, self.table.subclaim, self.table.rows):
            constraint = frozenset((min(a, b), max(a, b), same) for a, b, same in pairs)
            if constraint not in self._variables:
                self._last_variable += 1
                self._variables[constraint] = self._last_variable
                clauses += self._defining(self._last_variable, sorted(constraint))
            not_all_met.append(-self._variables[constraint])
        return [*clauses, not_all_met]

    def _defining(self, met: int, constraint: PointConstraint) -> Iterator[list[int]]:
        """A clause for each column: if the column meets the constraint, then `met` is true."""
        for x in self._columns:
            agree = self.table.agree[x]
            failures = dict.fromkeys([-agree[a][b] if same else agree[a][b] for a, b, same in constraint])
            if TRUE not in failures:
                failures.pop(FALSE, None)
                yield [met, *failures]
