"""Any shape that names no label's value: a row for each condition, and a column for each point."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.base import members, require
from ..core.definition import Definition, Unstated
from ..core.shape import Shape
from .agreements import FALSE, TRUE, Agreements
from .layout import Block, Demand, Layout, Reordering
from .scope import Scope


class ShapeTemplate(Layout):
    """Its rows may be equal, and it claims no counting bound."""

    largest_size = 256

    def __init__(self, measure: Definition) -> None:
        self.measure = measure

    def shape(self, size: int) -> Shape:
        shape = self.measure.shape(size)
        if shape.has_values:
            raise Unstated(f"{self.measure.name} depends on which label is which, so no table of witnesses takes it")
        # Otherwise a constant point, with which a table may be padded, could make the shape occur.
        if not shape.points or not all(shape.separates(x, shape.mentions[x]) for x in range(shape.points)):
            raise Unstated(
                "a table of witnesses needs each point of a shape to keep two concepts apart, and that fails for "
                f"{self.measure.name} at size {size}; drop the idle point, or use w.differ or avoids= at it"
            )
        return shape

    def concepts(self, size: int) -> int:
        return len(self.shape(size).conditions)

    def points(self, size: int) -> int:
        return self.shape(size).points

    def largest_in(self, scope: Scope) -> float:
        return math.inf

    def has_rows_in(self, scope: Scope) -> bool:
        return True

    def require_room(self, name: str, size: int, concepts: list[int], rows: int) -> None:
        require(len(concepts) == self.concepts(size), f"a blocked witness for {name} needs a concept a condition")

    def fix_cells(self, table: Agreements, block: Block) -> dict[int, int]:
        for x, demand in zip(block.columns, _demands(self.shape(block.size), block.rows)):
            for a, b, same in demand:
                if not table.agree[x][a][b]:
                    table.assign(x, a, b, TRUE if same else FALSE)
        return {}

    def state(self, table: Agreements, block: Block) -> None:
        """This adds a clause only if the shape contradicts itself."""
        for x, demand in zip(block.columns, _demands(self.shape(block.size), block.rows)):
            for a, b, same in demand:
                table.add(table.literal(x, a, b, same))

    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        return iter(())

    def demands(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[Demand]:
        return _demands(self.shape(size), concepts)


def _demands(shape: Shape, rows: Sequence[int]) -> list[Demand]:
    """A label is that of the first row that gives it."""
    demands: list[Demand] = [[] for _ in range(shape.points)]
    first = [rows[members(givers)[0]] for givers in shape.givers]
    for y, label in enumerate(shape.labels):
        demands[label.point] += [(first[y], rows[i], True) for i in members(shape.givers[y])[1:]]
        demands[label.point] += [(first[y], rows[i], False) for i in members(shape.avoiders[y])]
    for a, b in sorted(shape.differ):
        demands[shape.labels[a].point].append((first[a], first[b], False))
    return demands
