"""A shape as a certificate holds it, and as a referee reads it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..core.base import array, fields, integer
from ..core.column import label_key
from ..core.shape import Condition, Label, Shape
from .sketch import Size


def read_shape(data: Any) -> Shape:
    fields(data, "a shape", ["size", "points", "labels", "differ", "conditions"])
    points = integer(data["points"], "the number of a shape's points")
    labels = [_read_label(label, points) for label in array(data["labels"], "a shape's labels")]

    def numbers(value: Any, what: str, length: int | None = None) -> list[int]:
        return [integer(y, f"a label in {what}", 0, len(labels) - 1) for y in array(value, what, length)]

    pairs = [numbers(pair, "a pair that differs", 2) for pair in array(data["differ"], "differ")]
    conditions = []
    for entry in array(data["conditions"], "a shape's conditions"):
        fields(entry, "a condition", Condition._fields)
        conditions.append(Condition(*(frozenset(numbers(entry[key], key)) for key in Condition._fields)))
    entries = len(pairs) + sum(len(gives) + len(avoids) for gives, avoids in conditions)
    Size(points, len(labels), len(conditions), entries).require_within_limits()
    return Shape(integer(data["size"], "a shape's size"), points, labels, {(a, b) for a, b in pairs}, conditions)


def _read_label(data: Any, points: int) -> Label:
    fields(data, "a shape's label", ["point"], ["value"])
    if "value" in data:
        label_key(data["value"])
    return Label(integer(data["point"], "a label's point", 0, points - 1), data.get("value"))


def write_shape(shape: Shape) -> dict[str, Any]:
    return {
        "size": shape.size,
        "points": shape.points,
        "labels": [{"point": x} if value is None else {"point": x, "value": value} for x, value in shape.labels],
        "differ": [list(pair) for pair in sorted(shape.differ)],
        "conditions": [{"gives": sorted(gives), "avoids": sorted(avoids)} for gives, avoids in shape.conditions],
    }


def shape_in_words(name: str, shape: Shape) -> Iterator[str]:
    """Points and labels are numbered from 1 here, as in a paper."""
    yield f"{name} >= {shape.size} means: there are"
    if shape.points:
        yield f"  points {', '.join(f'x{x + 1}' for x in range(shape.points))}, which need not differ,"
    if free := [f"y{y + 1} of x{x + 1}" for y, (x, value) in enumerate(shape.labels) if value is None]:
        yield f"  labels {', '.join(free)},"
    if shape.differ:
        yield f"  with {', '.join(f'{_label(shape, a)} != {_label(shape, b)}' for a, b in sorted(shape.differ))},"
    yield "  and for each line below some concept c with"
    for gives, avoids in shape.conditions:
        demands = [(shape.labels[y].point, "=", y) for y in gives] + [(shape.labels[y].point, "!=", y) for y in avoids]
        parts = [f"c(x{x + 1}) {sign} {_label(shape, y)}" for x, sign, y in sorted(demands)]
        yield f"    {', '.join(parts) or 'no demand'}"


def _label(shape: Shape, y: int) -> str:
    value = shape.labels[y].value
    return f"y{y + 1}" if value is None else ascii(value)
