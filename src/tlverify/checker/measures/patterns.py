"""STAR, ELUDER, TH and DVC."""

from __future__ import annotations

from itertools import product

from ..core.definition import Domain, Reduction
from ..core.table import Table
from ..shapes.sketch import Sketch
from .dimension import ALL_BUT_AGREEMENT
from .shaped import ShapedDimension

ALL_BUT_LABELS = frozenset({Reduction.POINT_NAMES, Reduction.CONCEPT_NAMES, Reduction.WEIGHTS})


class Star(ShapedDimension):
    """d points and concepts c_0 to c_d, where among those points c_i differs from c_0 at x_i alone."""

    name = "STAR"
    spellings = ("star", "star number")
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
    spellings = ("eluder",)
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
    spellings = ("th",)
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
    spellings = ("dvc", "dual vc")
    domain = Domain.ZERO_ONE
    ignores = ALL_BUT_LABELS

    def draw(self, w: Sketch, d: int) -> None:
        points = {pattern: w.point() for pattern in product((1, 0), repeat=d)}
        for i in range(d):
            w.concept(gives=[w.label(x, pattern[i]) for pattern, x in points.items()])

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(table.size, max(len(table.columns), 1).bit_length() - 1)
