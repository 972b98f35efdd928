"""That a shape occurs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...checker.core.definition import Definition
from ...checker.core.shape import Shape
from ...checker.core.table import Table
from ...checker.measures.lists import ListLevelLittlestone
from ...tables import first_concept
from ..layout import wrapped
from ..library import Proof
from ..numbering import Numbering


def occurrence(name: str, measure: Definition, size: int, witness: Any, numbering: Numbering) -> Proof:
    """Proves `Occurs C name` from a verified witness. `name` is the measure's shape of this size."""
    shape, table = measure.shape(size), numbering.table
    names, labels = _points_and_labels(measure, witness)
    points = [table.point(point) for point in names]
    numbers = [
        numbering.at(points[point], chosen) if value is None else numbering.of(value)
        for (point, value), chosen in zip(shape.labels, labels)
    ]
    arguments = {"points": points, "labels": numbers, "rows": _first_rows(table, shape, points, labels)}
    lines = [f"({key} := {wrapped(values, 6)})" for key, values in arguments.items()]
    return Proof("\n    ".join(["Shapes.occurs", *lines, "(by {check})"]), ("Shapes.Occurrence",))


def _points_and_labels(measure: Definition, witness: Any) -> tuple[list[str], list[Any]]:
    """The witness's points and labels, in the order in which the measure's shape lists its own."""
    if witness["kind"] == "shape":
        return witness["points"], witness["labels"]
    if witness["kind"] == "cube":
        return witness["points"], [label for labels in witness["labels"] for label in labels]
    levels = list(_levels(witness["root"]))
    nodes = [node for level in levels for node in level]
    with_own_point = [level[0] for level in levels] if isinstance(measure, ListLevelLittlestone) else nodes
    return [node["point"] for node in with_own_point], [child["label"] for node in nodes for child in node["children"]]


def _levels(root: Any) -> Iterator[list[Any]]:
    """The inner nodes of a complete tree."""
    level = [root]
    while "point" in level[0]:
        yield level
        level = [child for node in level for child in node["children"]]


def _first_rows(table: Table, shape: Shape, points: list[int], labels: list[Any]) -> Iterator[int]:
    """For each condition, the first concept that meets it."""
    giving = [table.agreeing(points[label.point], chosen) for label, chosen in zip(shape.labels, labels)]
    for gives, avoids in shape.conditions:
        fitting = table.everyone
        for y in gives:
            fitting &= giving[y]
        for y in avoids:
            fitting &= ~giving[y]
        yield max(0, first_concept(fitting))
