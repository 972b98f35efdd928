"""A shape in its three forms: as a definition draws it, as a certificate holds it, and as a witness fills it in."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations
from typing import Any

from ..core.base import Rejected, Tick, TooLarge, array, brief, fields, integer, require
from ..core.column import label_key
from ..core.shape import Condition, Label, Shape
from ..core.table import Table

MAX_ENTRIES = 1_000_000
MAX_CONDITIONS = 20_000  # a set of conditions is kept for each condition and each label
MAX_LABELS = 50_000


def _require_within_limits(points: int, labels: int, conditions: int, entries: int) -> None:
    """The entries are those of the conditions and of the pairs that differ."""
    if points > MAX_LABELS or labels > MAX_LABELS:
        what = "points" if points > MAX_LABELS else "labels"
        raise TooLarge(f"the shape has more than the limit of {MAX_LABELS:,} {what}")
    if conditions > MAX_CONDITIONS:
        raise TooLarge(f"the shape has more than the limit of {MAX_CONDITIONS:,} conditions")
    if entries > MAX_ENTRIES:
        raise TooLarge(f"the shape has more than the limit of {MAX_ENTRIES:,} entries")


class Sketch:
    """Points and labels are their numbers."""

    def __init__(self) -> None:
        self._points = self._entries = 0
        self._labels: list[Label] = []
        self._fixed: dict[tuple[int, Hashable], int] = {}
        self._differ: set[tuple[int, int]] = set()
        self._conditions: dict[Condition, None] = {}

    def _grow(self, entries: int) -> None:
        self._entries += entries
        _require_within_limits(self._points, len(self._labels), len(self._conditions), self._entries)

    def point(self) -> int:
        self._points += 1
        self._grow(1)
        return self._points - 1

    def label(self, point: int, value: Any = None) -> int:
        number = len(self._labels)
        if value is not None:
            number = self._fixed.setdefault((point, label_key(value)), number)
        if number == len(self._labels):
            self._labels.append(Label(point, value))
        self._grow(1)
        return number

    def differ(self, *labels: int) -> None:
        self._grow(len(labels) * (len(labels) - 1) // 2)
        self._differ.update(combinations(sorted(labels), 2))

    def different_labels(self, point: int, count: int) -> list[int]:
        labels = [self.label(point) for _ in range(count)]
        self.differ(*labels)
        return labels

    def concept(self, gives: Iterable[int] = (), avoids: Iterable[int] = ()) -> None:
        condition = Condition(frozenset(gives), frozenset(avoids))
        self._conditions[condition] = None
        self._grow(1 + len(condition.gives) + len(condition.avoids))

    def finished(self, size: int) -> Shape:
        """A label of a point is one that some concept gives it. Where no condition says so yet, one is added."""
        given = set[int]().union(*(condition.gives for condition in self._conditions))
        for number, label in enumerate(self._labels):
            if label.value is None and number not in given:
                self.concept(gives=[number])
        return Shape(size, self._points, self._labels, self._differ, list(self._conditions))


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
    _require_within_limits(points, len(labels), len(conditions), entries)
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
