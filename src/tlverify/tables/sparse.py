"""Set systems, seen by their sets."""

from __future__ import annotations

from typing import Any

from ..runtime.files import collection_paused
from . import Table


def members_of(table: Table) -> list[list[Any]]:
    """For each concept of a sparse table, the points that it labels 1."""
    with collection_paused():
        sets: list[list[int]] = [[] for _ in range(table.size)]
    for x, column in enumerate(table.columns):
        for concept in column.ones:  # type: ignore[attr-defined]
            sets[concept].append(x)
    return sets
