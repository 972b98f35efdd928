"""Decides, without importing NumPy, whether to look for the symmetries of a class, and for how long."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..runtime.budget import Budget
from ..tables import Table

if TYPE_CHECKING:
    from .symmetry import Symmetries

MOST_ENTRIES_FOR_SYMMETRY = 3_000_000
SYMMETRY_SECONDS = 0.5
SYMMETRY_SECONDS_AN_ENTRY = 3e-6


def symmetries_of(table: Table, budget: Budget) -> Symmetries | None:
    """A finder for the symmetries of the class, or None if the class is too large or is unlikely to have any.

    The test is cheap, so that most classes never import NumPy.
    """
    entries = table.size * len(table.essential)
    profiles = {tuple(sorted(table.columns[x].counts)) for x in table.essential}
    if entries > MOST_ENTRIES_FOR_SYMMETRY or len(profiles) > 0.7 * len(
        table.essential
    ):  # counts tell most points apart
        return None
    from .symmetry import Symmetries

    whole = budget.whole()  # we look only once, so a short share of the time must not cut it off
    symmetries = Symmetries(
        table, whole.alone(min(SYMMETRY_SECONDS + entries * SYMMETRY_SECONDS_AN_ENTRY, whole.remaining / 3))
    )
    return symmetries if symmetries.may_move(()) else None
