"""A pseudo-cube in an unknown table. It can have any number of concepts, so the scope must limit them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

from ..core.base import array, integer, require
from .agreements import TRUE, Agreements
from .layout import Block, Demand, Layout, Reordering, exchange
from .scope import Scope


class PseudoCubeLayout(Layout):
    further_keys = ("neighbours",)

    def concepts(self, size: int) -> int:
        return 1 << size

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
        """There is a member, and each member has a neighbour in the direction of each column."""
        member = self._members(table, block)
        table.add(*member.values())
        for a, direction in product(member, block.columns):
            neighbours = []
            for b in member:
                differs_there_alone = [table.literal(x, a, b, same=x != direction) for x in block.columns]
                neighbours.append(table.all_of([*differs_there_alone, member[b]]))
            table.add(-member[a], *neighbours)

    def _members(self, table: Agreements, block: Block) -> dict[int, int]:
        """For each row that may be in the pseudo-cube, the literal that says it is."""
        if not table.order:
            return dict.fromkeys(block.rows, TRUE)
        # On all the columns, whole cycles of rows are members or not.
        step = table.order if self.takes_all_own_columns(block.size, table.own_columns) else 1
        groups = [table.formula.new("member", a) for a in range(0, table.own_rows, step)]
        return {a: groups[a // step] for a in range(table.own_rows)}

    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        for a in range(rows - 1):
            yield exchange(rows, [a], [a + 1]), range(size)
        for x in range(size - 1):
            yield range(rows), exchange(size, [x], [x + 1])

    def demands(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[Demand]:
        """Each concept names a neighbour for each of the points."""
        edges = []
        neighbours = array(witness["neighbours"], "neighbours (one list a concept)", len(concepts))
        for concept, listed in zip(concepts, neighbours):
            for direction, other in enumerate(array(listed, "a concept's neighbours", size)):
                inside = integer(other, "a neighbour") in concepts
                require(inside and other != concept, "a neighbour is not in the witness")
                edges.append((concept, other, direction))
        return [[(a, b, direction != point) for a, b, direction in edges] for point in range(size)]
