"""The enumerations that close the leaves of a case analysis, one for each shape of witness."""

from __future__ import annotations

from ..core.base import Rejected
from ..core.table import Table
from ..theorems import Measure
from .chains import ChainWalk
from .cubes import CubeWalk
from .grids import GridWalk
from .levels import LevelWalk
from .walk import Walk

WALKS: dict[str, type[Walk]] = {
    "VC": CubeWalk, "G": CubeWalk, "N": GridWalk, "DS": GridWalk, "D": LevelWalk, "B": LevelWalk, "NT": ChainWalk,
}  # fmt: skip


def walk_for(table: Table, measure: Measure, size: int) -> Walk:
    if measure.dimension not in WALKS:
        raise Rejected(f"a case analysis cannot bound {measure.dimension}")
    return WALKS[measure.dimension](table, measure, size)
