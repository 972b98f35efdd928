"""Puts the steps that a search has found in order, and writes them as evidence."""

from __future__ import annotations

from typing import Any

from ...checker.absence.columns.cases import COLUMNS_VERSION
from .branching import FoundStep
from .forbidding import Prohibition

Chosen = tuple[int, ...]


def written_proof(found: list[FoundStep], prohibitions: list[Prohibition]) -> dict[str, Any]:
    step_of = {tuple(step["columns"]): step for step in found}
    numbers = _numbered(step_of)
    symmetries: dict[tuple[int, ...], int] = {}
    steps = []
    for chosen in numbers:
        images = [
            [numbers[tuple(columns)], symmetries.setdefault(tuple(symmetry), len(symmetries))]
            for columns, symmetry in step_of[chosen]["images"]
        ]
        steps.append(step_of[chosen] | {"images": images})
    return {
        "encoding": COLUMNS_VERSION,
        "forbidden": [each.entry for each in prohibitions],
        "symmetries": list(map(list, symmetries)),
        "steps": steps,
    }


def _numbered(step_of: dict[Chosen, FoundStep]) -> dict[Chosen, int]:
    """The steps on which the one with no column rests, each after those that it cites."""
    numbers: dict[Chosen, int] = {}
    pending: list[Chosen] = [()]
    while pending:
        cited = dict.fromkeys(tuple(columns) for columns, _ in step_of[pending[-1]]["images"])
        if waiting := [chosen for chosen in cited if chosen not in numbers]:
            pending += waiting
        else:
            numbers.setdefault(pending.pop(), len(numbers))
    return numbers
