"""A dimension that a user defined. The checker knows of it only the shapes that a certificate gives.

The sizes that have a witness may have gaps: a graph can have an induced cycle of 24 vertices and none of 4. So an upper
bound must rule out each larger size in turn. It names the last of them, its *horizon*, and says nothing beyond that.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..core.base import OnDemand, Rejected, Runner, Tick, fields, integer, kind_of, require
from ..core.definition import UNBOUNDED, Definition, Reduction
from ..core.shape import Shape
from ..core.table import Table
from ..shapes.sizes import read_sizes, require_homomorphism
from ..shapes.written import read_shape
from .shaped import ShapedDimension


def is_too_big(shape: Shape, table: Table, tick: Tick) -> bool:
    return shape.least_concepts > table.size or shape.needs_more_points_than(len(table.columns), tick)


def by_size_of_shape(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    fields(evidence, "the evidence", ["kind"])
    require(is_too_big(measure.shape(bound + 1), table, runner.tick), "counting leaves room for the shape")


def by_each_size(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """No shape occurs from size bound + 1 to the horizon: each is refuted, or the one before it maps into it."""
    listed = read_sizes(fields(evidence, "the evidence", ["kind", "sizes"])["sizes"], runner.tick)
    require(listed[0].shape.content == measure.shape(bound + 1).content, "the sizes must start with the claim's shape")
    smaller = None
    for shape, refutation in listed:
        if smaller is not None and kind_of(refutation) == "homomorphism":
            require_homomorphism(smaller, shape, refutation, runner.tick)
        else:
            require(kind_of(refutation) != "sizes", "a list of sizes cannot hold another")
            DefinedDimension(measure.name, {shape.size: shape}.get).refute(table, shape.size - 1, refutation, runner)
        smaller = shape
    horizon, refuted_by = listed[-1].shape.size, kind_of(listed[-1].evidence)
    require(may_end(table, horizon, refuted_by), f"the sizes stop at {horizon}, and a larger one may occur")


def may_end(table: Table, size: int, refuted_by: str | None) -> bool:
    """Whether a list of sizes may stop here: the shapes have outgrown the class, are nested, or have gone far."""
    return size >= farthest_horizon(table) or refuted_by in ("counting", "homomorphism")


def farthest_horizon(table: Table) -> int:
    """Far above the size of any witness whose points, or whose concepts, are distinct."""
    return 2 * max(table.size, len(table.columns)) + 24


def horizon_of(claim: dict[str, Any]) -> int | None:
    """For an accepted upper bound on a defined dimension. None if it refutes one size alone, and so bounds nothing."""
    evidence = claim["evidence"]
    return claim["bound"] + len(evidence["sizes"]) if evidence["kind"] == "sizes" else None


class DefinedDimension(ShapedDimension):
    """The largest size whose shape occurs. Each refuter but "sizes" rules out just the one size above the bound."""

    name = "a defined dimension"
    ignores = frozenset({Reduction.POINT_NAMES, Reduction.CONCEPT_NAMES, Reduction.WEIGHTS})
    refuters = ShapedDimension.refuters | OnDemand(counting=by_size_of_shape, sizes=by_each_size)
    is_built_in = False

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


def dimension_in(claim: dict[str, Any]) -> DefinedDimension:
    """The claim holds the one shape of which it speaks."""
    shape = read_shape(claim["shape"])
    size = integer(claim["bound"], "the bound") + (claim["relation"] == "<=")
    require(shape.size == size, f"the claim is about the shape of size {size}, but gives that of size {shape.size}")
    return DefinedDimension(claim["dimension"], {size: shape}.get)
