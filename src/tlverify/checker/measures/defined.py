"""A dimension that a user defined. The checker knows of it only the shapes that a certificate gives."""

from __future__ import annotations

from collections.abc import Callable

from ..core.base import Rejected
from ..core.definition import Reduction
from ..core.shape import Shape
from ..core.table import Table
from ..refuters.shapes import by_size_of_shape
from .shaped import ShapedDimension

UNBOUNDED = 10**9


class DefinedDimension(ShapedDimension):
    """X >= k says that the shape of size k occurs, and X <= k that the shape of size k + 1 does not."""

    name = "a defined dimension"
    ignores = frozenset({Reduction.POINT_NAMES, Reduction.CONCEPT_NAMES, Reduction.WEIGHTS})
    refuters = {**ShapedDimension.refuters, "counting": by_size_of_shape}

    def __init__(self, name: str, shape_of_size: Callable[[int], Shape | None]) -> None:
        super().__init__()
        self.name, self.shape_of_size = name, shape_of_size

    def shape(self, size: int) -> Shape:
        shape = self.shape_of_size(size)
        if shape is None:
            raise Rejected(f"the claim gives {self.name} no shape of size {size}")
        return shape

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, UNBOUNDED
