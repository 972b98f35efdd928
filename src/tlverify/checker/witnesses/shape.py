"""A choice of a shape's points and labels, under which some concept meets each of its conditions."""

from __future__ import annotations

from typing import Any

from ..core.base import Rejected, Tick, array, brief, require
from ..core.column import label_key
from ..core.shape import Shape
from ..core.table import Table


def require_occurs(table: Table, shape: Shape, witness: Any, tick: Tick) -> None:
    points = [table.point(name) for name in array(witness["points"], "points", shape.points)]
    labels = array(witness["labels"], "labels", len(shape.labels))
    places = [points[label.point] for label in shape.labels]
    for chosen, label in zip(labels, shape.labels):
        if label.value is not None and label_key(chosen) != label_key(label.value):
            raise Rejected(f"the shape has the label {brief(label.value)} where the witness has {brief(chosen)}")
    for a, b in shape.differ:
        require(label_key(labels[a]) != label_key(labels[b]), f"labels {a + 1} and {b + 1} of the witness are equal")
    giving = [table.agreeing(x, label) for x, label in zip(places, labels)]
    count = len(shape.conditions)
    names = array(witness["concepts"], "concepts (one a condition)", count) if "concepts" in witness else None
    for i, (gives, avoids) in enumerate(shape.conditions):
        tick()
        fitting = table.everyone if names is None else 1 << table.concept(names[i])
        for y in gives:
            fitting &= giving[y]
        for y in avoids:
            fitting &= table.columns[places[y]].defined & ~giving[y]
        if not fitting:
            signs = sorted([*((y, "=") for y in gives), *((y, "≠") for y in avoids)])
            pattern = ", ".join(f"{brief(table.points[places[y]])}{sign}{brief(labels[y])}" for y, sign in signs)
            subject = "no concept has" if names is None else f"{brief(names[i])} lacks"
            raise Rejected(f"{subject} the pattern {pattern}")
