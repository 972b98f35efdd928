"""Decides, without importing NumPy, whether a class is worth hunting for symmetries, and for how long."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..runtime.budget import Budget
from ..tables import Table

if TYPE_CHECKING:
    from .symmetry import Symmetries

MAX_CELLS = 3_000_000
BASE_SECONDS = 0.5
SECONDS_A_CELL = 3e-6


def symmetries_of(table: Table, budget: Budget) -> Symmetries | None:
    cells = table.size * len(table.essential)
    profiles = {tuple(sorted(table.columns[x].counts)) for x in table.essential}
    if cells > MAX_CELLS or len(profiles) > 0.7 * len(table.essential):  # most points differ in their counts alone
        return None
    from .symmetry import Symmetries

    whole = budget.whole()  # the hunt is not repeated, so a short turn must not cut it off
    symmetries = Symmetries(table, whole.alone(min(BASE_SECONDS + cells * SECONDS_A_CELL, whole.remaining / 3)))
    return symmetries if symmetries.may_move(()) else None
