"""How a witness, such as a shattered set or a tree, is described in a table whose entries are unknown.

Rows are concepts and columns are points. Labels have no variables: all that matters is which rows agree in a column.
A witness is then some concepts, and for each of its points a *constraint* on which of them agree there.
For VC >= 2 the concepts are 0 to 3. One point splits {0, 2} from {1, 3}, and the other {0, 1} from {2, 3}.

A *witness template* gives this description for every size of one dimension. The templates are in templates.py.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from ..core.base import Tick, require
from ..core.formula import Formula
from .members import FALSE, TRUE
from .scope import Scope

Split = tuple[Sequence[int], ...]  # groups of concepts, called sides, to which a point gives different labels
PointConstraint = list[tuple[int, int, bool]]  # each entry is two concepts, and whether they agree at the point
Reordering = tuple[Sequence[int], Sequence[int]]  # a permutation of a witness's concepts, and one of its points

MAX_HALVINGS = 10  # the largest tree or cube that is encoded; it has 2^10 concepts


class Agreements:
    """`agree[x][a][b]` is the literal for "rows a and b give column x the same label". Rows and columns may repeat.

    Under a cyclic symmetry of some `order`, or for a disambiguation, the first rows and columns are the class's *own*.
    The blocks of the witnesses come after them.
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
        """The literal for "the rows agree in column x" if `same`, and for "they differ there" if not."""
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


class Block(NamedTuple):
    """The rows and columns of an unknown table that are set aside for one witness."""

    template: WitnessTemplate
    size: int
    rows: range
    columns: range


class WitnessTemplate(ABC):
    """The concepts and the point constraints that make up a witness of each size, for one dimension.

    The proofs assume three things of a dimension that has a template:
    - It depends only on which concepts agree at which points.
    - Removing concepts or points never raises it.
    - It is at most the number of points, unless the template overrides `largest_in`.
    """

    largest_size = MAX_HALVINGS
    """A larger witness is too large to encode."""

    ways = 2
    """How many labels a witness needs at a point: k + 1 for lists of k."""

    further_keys: tuple[str, ...] = ()
    """What a blocked witness gives besides its concepts."""

    @abstractmethod
    def concepts(self, size: int) -> int:
        """How many different concepts a witness needs."""

    @abstractmethod
    def points(self, size: int) -> int:
        """How many points are enough for a witness."""

    def largest_with(self, concepts: int) -> int:
        """The largest size for which so many concepts are enough."""
        size = 0
        while self.concepts(size + 1) <= concepts:
            size += 1
        return size

    def largest_in(self, scope: Scope) -> float:
        """The largest value that counting allows for a class of the scope."""
        if scope.labels is not None and scope.labels < self.ways:
            return 0
        by_concepts = math.inf if scope.concepts is None else self.largest_with(scope.concepts)
        return min(by_concepts, math.inf if scope.points is None else scope.points)

    def rows(self, size: int, scope: Scope) -> int | None:
        """How many rows are enough for a witness in a class of the scope; None if no number is."""
        return self.concepts(size)

    def has_rows_in(self, scope: Scope) -> bool:
        return self.rows(1, scope) is not None

    def require_room(self, name: str, size: int, concepts: list[int], rows: int) -> None:
        """A blocked witness must list the right number of concepts."""
        require(len(set(concepts)) == len(concepts), "a blocked witness repeats a concept")
        enough = size < rows and self.has_room(size, len(concepts))  # the first test keeps 2^size small
        require(enough, f"a blocked witness of {len(concepts)} concepts does not show {name} >= {size}")

    def has_room(self, size: int, concepts: int) -> bool:
        """Whether a blocked witness may list so many concepts."""
        return concepts == self.concepts(size)

    def takes_all_own_columns(self, size: int, own_columns: int) -> bool:
        """Whether, under a symmetry, the witness needs no columns but the class's own."""
        return False

    def fix_cells(self, table: Agreements, block: Block) -> dict[int, int]:
        """Assigns the entries that are the same in every witness.

        Returns the first row that each such column splits, from which symmetry breaking reads that column.
        """
        return {}

    def state(self, table: Agreements, block: Block) -> None:  # noqa: B027 - fixed cells may say it all
        """Adds the clauses that make the block a witness, once every cell has its literal."""

    @abstractmethod
    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        """Symmetries of the witness: permutations of its block after which it is still a witness."""

    @abstractmethod
    def constraints(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[PointConstraint]:
        """A table that meets each constraint at some point has a witness of this size on these concepts."""


def agreement(concepts: Sequence[int]) -> PointConstraint:
    """The constraint that these concepts all have the same label."""
    first, *others = sorted(concepts)
    return [(first, other, True) for other in others]


def separation(split: Split, concepts: Sequence[int], loss: bool = False) -> PointConstraint:
    """The constraint that each side of the split has one label, and no two sides have the same.

    With `loss` there are two sides, and the second need only avoid the label of the first.
    The split's entries are positions in `concepts`.
    """
    sides = [[concepts[i] for i in side] for side in split]
    if loss:
        first, second = sides
        return agreement(first) + [(min(first), other, False) for other in second]
    together = [pair for side in sides for pair in agreement(side)]
    return together + [(a, b, False) for a, b in combinations(map(min, sides), 2)]


def leaf_count(size: int, ways: int) -> int:
    """How many leaves a complete tree of this height has, or how many corners a cube."""
    return int(ways**size)


def node_count(size: int, ways: int) -> int:
    """How many nodes a complete tree of this height has above its leaves."""
    return (leaf_count(size, ways) - 1) // (ways - 1)


@cache
def tree_nodes(size: int, ways: int) -> list[Split]:
    """For each node of a complete tree, in heap order, the leaves below each of its children."""
    nodes: list[Split] = []
    for level in range(size):
        width = ways ** (size - level - 1)
        children = [range(start, start + width) for start in range(0, ways**size, width)]
        nodes += [tuple(children[first : first + ways]) for first in range(0, len(children), ways)]
    return nodes


def side_exchanges(count: int, splits: Sequence[Split]) -> list[Sequence[int]]:
    """The permutations of range(count) that exchange two adjacent sides of one split."""
    return [exchange(count, first, second) for split in splits for first, second in pairwise(split)]


def exchange(count: int, first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The permutation of range(count) that exchanges two equally long lists of items."""
    partner = dict(zip(first, second)) | dict(zip(second, first))
    return [partner.get(item, item) for item in range(count)]
