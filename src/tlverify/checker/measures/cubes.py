"""VC, N, DS, G and NT: the dimensions whose witness is a set of points on which certain patterns of labels occur."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..core.base import OnDemand, Tick
from ..core.table import Domain, Table
from ..witnesses.cubes import chain_size, cube_size, graph_cube_size, pseudo_cube_size
from .dimension import ALL_BUT_AGREEMENT, Dimension, OfTotalClasses

if TYPE_CHECKING:
    from ..core.formula import Formula


class Cubes(Dimension):
    """d points with two labels at each, such that all 2^d ways to choose between them occur.

    For lists of size k there are k + 1 labels a point.
    """

    witness_kinds = ("cube",)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return cube_size(table, witness, tick, self.ways)


class PseudoCubes(Dimension):
    """d points and some patterns on them, each of which has, for each point, a neighbour that differs there alone.

    For lists of size k there are k such neighbours.
    """

    witness_kinds = ("pseudo-cube",)
    encoding_version = 1

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return pseudo_cube_size(table, witness, self.ways)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        from ..encodings.pseudo_cube import encode_pseudo_cube

        encode_pseudo_cube(formula, table, self.points(table), size, self.ways)


class GraphCubes(Dimension):
    """d points and a labelling f, such that for every subset some concept agrees with f on exactly that subset."""

    witness_kinds = ("graph-cube",)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return graph_cube_size(table, witness, tick)


class Natarajan(Cubes, OfTotalClasses):
    name = "N"
    ignores = ALL_BUT_AGREEMENT
    refuters = OfTotalClasses.refuters | OnDemand(cases="refuters.grids.by_cases_for_cubes")

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        self.encoders(formula).encode_cube(formula, table, self.points(table), size)


class VapnikChervonenkis(Natarajan):
    """With two labels a point, a cube is a shattered set."""

    name = "VC"
    domain = Domain.BINARY
    refuters = OfTotalClasses.refuters | OnDemand(
        cases="refuters.cubes.by_cases", neighbourhoods="refuters.local.by_neighbourhoods"
    )


class DanielyShalevShwartz(PseudoCubes, OfTotalClasses):
    name = "DS"
    ignores = ALL_BUT_AGREEMENT
    refuters = OfTotalClasses.refuters | OnDemand(cases="refuters.grids.by_cases_for_pseudo_cubes")


class Graph(GraphCubes, OfTotalClasses):
    name = "G"
    ignores = ALL_BUT_AGREEMENT
    refuters = OfTotalClasses.refuters | OnDemand(cases="refuters.cubes.by_cases")

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        self.encoders(formula).encode_cube(formula, table, self.points(table), size, loss=True)


class NatarajanThreshold(OfTotalClasses):
    """A sequence of d points, labellings f and g that differ on each, and concepts c_0 to c_d.

    c_i follows f on the first i points and g on the rest.
    """

    name = "NT"
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("chain",)
    refuters = OfTotalClasses.refuters | OnDemand(
        {"cases": "refuters.chains.by_cases", "chain-states": "refuters.chains.by_chain_states"}
    )

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(len(table.essential), table.size - 1)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return chain_size(table, witness, tick)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        self.encoders(formula).encode_chain(formula, table, self.points(table), size)
