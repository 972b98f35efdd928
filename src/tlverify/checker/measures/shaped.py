"""STAR, ELUDER, TH and DVC, whose witness is a shape. All that is used for a shape holds for partial classes too."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar

from ..core.base import OnDemand, Tick, TooLarge, fields, integer, require
from ..core.definition import Domain, by_counting
from ..core.shape import Shape
from ..core.table import Table
from ..shapes.written import MAX_LABELS, Sketch, require_occurs
from .dimension import ALL_BUT_AGREEMENT, ALL_BUT_LABELS, Dimension

if TYPE_CHECKING:
    from ..core.formula import Formula


class ShapedDimension(Dimension):
    """The largest d for which the shape of size d occurs."""

    domain: Domain = Domain.ANY
    witness_kinds = ("shape",)
    refuters: ClassVar[OnDemand] = OnDemand(
        counting=by_counting, cases="refuters.shapes.by_cases", lrat="encodings.shape.by_lrat"
    )
    encoding_version = 1
    grows_with_concepts = True

    def draw(self, w: Sketch, d: int) -> None:
        """Describes a witness of size d, which is at least 1."""
        raise self.unstated("shape")

    def shape(self, size: int) -> Shape:
        return _drawn(self, size)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        fields(witness, "the witness", ["kind", "size", "points", "labels"], ["concepts"])
        size = integer(witness["size"], "the size of the witness")
        require(size <= self.counting_bounds(table)[1], f"the class is too small for a witness of size {size}")
        require_occurs(table, self.shape(size), witness, tick)
        return size

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        from ..encodings.shape import ShapeEncoder

        ShapeEncoder(formula, table, self.points(table), self.shape(size)).encode(ordered=set())


@lru_cache(maxsize=32)
def _drawn(measure: ShapedDimension, size: int) -> Shape:
    if size > MAX_LABELS:  # each has a label for every unit of its size, and drawing may fill the memory first
        raise TooLarge(f"the shape of size {size} for {measure.name} is too large")
    sketch = Sketch()
    if size:
        measure.draw(sketch, size)
    return sketch.finished(size)


class Star(ShapedDimension):
    """d points and concepts c_0 to c_d, where among those points c_i differs from c_0 at x_i alone."""

    name = "STAR"
    ignores = ALL_BUT_AGREEMENT

    def draw(self, w: Sketch, d: int) -> None:
        centre = [w.label(w.point()) for _ in range(d)]
        w.concept(gives=centre)
        for i in range(d):
            w.concept(gives=centre[:i] + centre[i + 1 :], avoids=[centre[i]])

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(len(table.essential), table.size - 1)


class Eluder(ShapedDimension):
    """A sequence of d points and concepts c_0 to c_d, where c_i agrees with c_0 before x_i and differs at x_i."""

    name = "ELUDER"
    ignores = ALL_BUT_AGREEMENT

    def draw(self, w: Sketch, d: int) -> None:
        centre = [w.label(w.point()) for _ in range(d)]
        w.concept(gives=centre)
        for i in range(d):
            w.concept(gives=centre[:i], avoids=[centre[i]])

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(len(table.essential), table.size - 1)


class Threshold(ShapedDimension):
    """A sequence of d points and concepts c_0 to c_d, where c_i gives 1 to the first i points and 0 to the rest."""

    name = "TH"
    domain = Domain.ZERO_ONE
    ignores = ALL_BUT_LABELS

    def draw(self, w: Sketch, d: int) -> None:
        points = [w.point() for _ in range(d)]
        ones, zeros = ([w.label(x, value) for x in points] for value in (1, 0))
        for i in range(d + 1):
            w.concept(gives=ones[:i] + zeros[i:])

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(len(table.columns), table.size - 1)


class DualVapnikChervonenkis(ShapedDimension):
    """d concepts and 2^d points, one for each pattern of those concepts."""

    name = "DVC"
    domain = Domain.ZERO_ONE
    ignores = ALL_BUT_LABELS

    def draw(self, w: Sketch, d: int) -> None:
        points = {pattern: w.point() for pattern in product((1, 0), repeat=d)}
        for i in range(d):
            w.concept(gives=[w.label(x, pattern[i]) for pattern, x in points.items()])

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(table.size, max(len(table.columns), 1).bit_length() - 1)
