"""A pseudo-cube: some patterns, each of which has a neighbour in the direction of each point."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ..core.base import Rejected, array, brief, fields, require
from ..core.table import Table

MOST_POINTS = 63


def pseudo_cube_size(table: Table, witness: Any, ways: int = 2) -> int:
    """Each pattern has `ways` - 1 neighbours in each direction."""
    fields(witness, "the witness", ["kind", "points", "concepts"])
    points = [table.point(name) for name in array(witness["points"], "points")]
    require(array(witness["concepts"], "concepts"), "the witness names no concept")
    require(len(points) <= MOST_POINTS, "the class has too few concepts for so many points")
    name_of = {}
    for name in witness["concepts"]:
        concept = table.concept(name)
        table.require_labelled([concept], points)
        name_of[tuple(table.columns[x].code(concept) for x in points)] = name
    for i, x in enumerate(points):
        # Two different patterns that are the same apart from point i are neighbours in its direction.
        same_elsewhere = Counter(pattern[:i] + pattern[i + 1 :] for pattern in name_of)
        for pattern, name in name_of.items():
            if same_elsewhere[pattern[:i] + pattern[i + 1 :]] < ways:
                lack = "no neighbour that differs" if ways == 2 else f"fewer than {ways - 1} neighbours that differ"
                raise Rejected(f"{brief(name)} has {lack} from it at {brief(table.points[x])} alone")
    return len(points)
