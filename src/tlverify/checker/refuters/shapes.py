"""That a shape does not occur: by counting, or by a case analysis that may use its automorphisms."""

from __future__ import annotations

from typing import Any

from ..core.base import Runner, Tick, fields, require
from ..core.definition import Definition
from ..core.shape import Shape
from ..core.table import Table
from ..shapes.automorphisms import ordered_choices
from ..walks.shapes import ShapeWalk
from .cases import ByCases


def is_too_big(shape: Shape, table: Table, tick: Tick) -> bool:
    return shape.least_concepts > table.size or shape.needs_more_points_than(len(table.columns), tick)


def by_size_of_shape(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    fields(evidence, "the evidence", ["kind"])
    require(is_too_big(measure.shape(bound + 1), table, runner.tick), "counting leaves room for the shape")


class ByCasesOnShape(ByCases):
    further_keys = ("automorphisms",)

    def __init__(self) -> None:
        super().__init__(ShapeWalk)

    def prepare(self, walk: ShapeWalk, bound: int, evidence: Any, runner: Runner) -> None:
        walk.keep_order(ordered_choices(walk.shape, evidence.get("automorphisms", []), runner.tick))
        agreeing = walk.allows_symmetries or not evidence.get("symmetries")
        require(agreeing, "symmetries of the class cannot be used with an automorphism that moves the first point")
