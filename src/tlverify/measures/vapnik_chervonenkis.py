"""VC."""

from __future__ import annotations

from ..checker.core.definition import Definition
from ..checker.measures.cubes import VapnikChervonenkis
from ..runtime.errors import InputError
from ..tables import Table
from .patterns import CubeMethod


class VapnikChervonenkisMethod(CubeMethod):
    definition = VapnikChervonenkis
    title = "Vapnik–Chervonenkis dimension"
    meaning = "The largest d for which the class has d points on which every pattern of labels occurs."
    turn = 0

    def require_defined(self, table: Table) -> None:
        if not table.binary:
            x = next(x for x, column in enumerate(table.columns) if len(column.labels) > 2)
            raise InputError(
                f"VC needs at most two labels a point, but {table.points[x]!r} has "
                f"{len(table.columns[x].labels)}; ask for N, DS or G, which extend it"
            )

    def cheaper(self, table: Table) -> Definition | None:
        return None
