"""A pseudo-cube in an unknown table. It can have any number of concepts, so the scope must limit them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from ..core.base import array, integer, require
from .agreements import FALSE, TRUE, Agreements
from .layout import Block, Demand, Layout, Reordering, exchange, leaf_count
from .scope import Scope


class PseudoCubeTemplate(Layout):
    further_keys = ("neighbours",)

    def __init__(self, ways: int = 2) -> None:
        self.ways = ways

    def concepts(self, size: int) -> int:
        return leaf_count(size, self.ways)

    def points(self, size: int) -> int:
        return size

    def rows(self, size: int, scope: Scope) -> int | None:
        limits = []
        if scope.concepts is not None:
            limits.append(scope.concepts)
        if scope.labels is not None:
            limits.append(scope.labels**size)
        if not limits:
            return None
        return 0 if scope.cyclic else min(limits)  # under a symmetry it is made of the class's own rows

    def has_room(self, size: int, concepts: int) -> bool:
        return concepts >= self.concepts(size)

    def takes_all_own_columns(self, size: int, own_columns: int) -> bool:
        return size == own_columns

    def state(self, table: Agreements, block: Block) -> None:
        """There is a member, and each member has `ways` - 1 different neighbours in the direction of each column."""
        member = self._members(table, block)
        table.add(*member.values())
        counted = member if self.ways == 2 else _first_of_each_pattern(table, block, member)
        for a, direction in product(member, block.columns):
            neighbours = []
            for b in member:
                differs_there_alone = [table.literal(x, a, b, same=x != direction) for x in block.columns]
                neighbours.append(table.all_of([*differs_there_alone, counted[b]]))
            if self.ways == 2:
                table.add(-member[a], *neighbours)
            else:
                possible = [neighbour for neighbour in neighbours if neighbour != FALSE]
                table.formula.at_least(possible, self.ways - 1, guard=member[a])

    def _members(self, table: Agreements, block: Block) -> dict[int, int]:
        """For each row that may be in the pseudo-cube, the literal that says it is."""
        if not table.order:
            return dict.fromkeys(block.rows, TRUE)
        # On all the columns, whole cycles of rows are members or not.
        step = table.order if self.takes_all_own_columns(block.size, table.own_columns) else 1
        groups = [table.formula.new("member", self.ways, a) for a in range(0, table.own_rows, step)]
        return {a: groups[a // step] for a in range(table.own_rows)}

    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        for a in range(rows - 1):
            yield exchange(rows, [a], [a + 1]), range(size)
        for x in range(size - 1):
            yield range(rows), exchange(size, [x], [x + 1])

    def demands(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[Demand]:
        """Each concept lists its `ways` - 1 neighbours for the first point, then those for the second, and so on."""
        edges, each = [], self.ways - 1
        neighbours = array(witness["neighbours"], "neighbours (one list a concept)", len(concepts))
        for concept, listed in zip(concepts, neighbours):
            for other in array(listed, "a concept's neighbours", size * each):
                inside = integer(other, "a neighbour") in concepts
                require(inside and other != concept, "a neighbour is not in the witness")
            for direction in range(size):
                line = [concept, *listed[direction * each : (direction + 1) * each]]
                require(len(set(line)) == self.ways, "a concept has the same neighbour twice in one direction")
                edges += [(a, b, direction) for a, b in combinations(line, 2)]
        return [[(a, b, direction != point) for a, b, direction in edges] for point in range(size)]


def _first_of_each_pattern(table: Agreements, block: Block, member: dict[int, int]) -> dict[int, int]:
    """For each row, a literal that can be true only if it is a member and no earlier one has its pattern."""
    first = {b: table.formula.new("first of its pattern", block.layout.ways, b) for b in member}
    for b in member:
        table.add(-first[b], member[b])
    for a, b in combinations(member, 2):
        table.add(-first[b], -member[a], *(table.literal(x, a, b, same=False) for x in block.columns))
    return first
