"""What the dimensions share whose witness is a shape. All that is used for them holds for partial classes too."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, ClassVar

from ..circuits.shapes import occurrence
from ..core.base import Tick, TooLarge, fields, integer, require
from ..core.definition import Definition, Domain
from ..core.formula import Formula
from ..core.members import Members
from ..core.shape import Shape
from ..core.table import Table
from ..encodings.shape import ShapeEncoder
from ..layouts.layout import Layout
from ..layouts.shape import ShapeTemplate
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.shapes import ByCasesOnShape
from ..shapes.automorphisms import ordered_choices
from ..shapes.sketch import MAX_LABELS, Sketch
from ..witnesses.shape import require_occurs
from .dimension import Dimension


class ByLratOnShape(ByLrat):
    """The formula keeps the order that the listed automorphisms of the shape allow."""

    further_keys = ("automorphisms",)

    def formula(self, measure: Definition, table: Table, size: int, evidence: Any, tick: Tick) -> Formula:
        shape, formula = measure.shape(size), Formula(tick)
        ordered = ordered_choices(shape, evidence["automorphisms"], tick)
        ShapeEncoder(formula, table, measure.points(table), shape).encode(ordered)
        return formula


class ShapedDimension(Dimension):
    """The largest d for which the shape of size d occurs."""

    domain: ClassVar[Domain] = Domain.ANY
    witness_kinds: ClassVar[tuple[str, ...]] = ("shape",)
    refuters = {"counting": by_counting, "cases": ByCasesOnShape(), "lrat": ByLratOnShape()}
    encoding_version = 1
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return occurrence(members, self.shape(size))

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
        ShapeEncoder(formula, table, self.points(table), self.shape(size)).encode(ordered=set())

    def unknown_table_layout(self) -> Layout:
        return ShapeTemplate(self)


@lru_cache(maxsize=32)
def _drawn(measure: ShapedDimension, size: int) -> Shape:
    if size > MAX_LABELS:  # each has a label for every unit of its size, and drawing may fill the memory first
        raise TooLarge(f"the shape of size {size} for {measure.name} is too large")
    sketch = Sketch()
    if size:
        measure.draw(sketch, size)
    return sketch.finished(size)
