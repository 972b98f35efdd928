"""What a user's definition draws its shape with. Each mistake is refused where it is made."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..checker.shapes.sketch import Sketch
from ..runtime.errors import InputError, Rejected, brief
from ..tables.labels import plain_label


@dataclass(frozen=True, repr=False)
class SomePoint:
    _sketch: Sketch
    _number: int

    def __repr__(self) -> str:
        return f"<point x{self._number + 1}>"


@dataclass(frozen=True, repr=False)
class SomeLabel:
    _point: SomePoint
    _number: int

    def __repr__(self) -> str:
        return f"<label y{self._number + 1} of x{self._point._number + 1}>"


class Witness:
    """The `w` of a definition. Nothing that it makes is distinct unless the conditions force that."""

    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch

    def point(self) -> SomePoint:
        """Some point of the class."""
        return SomePoint(self._sketch, self._sketch.point())

    def label(self, point: SomePoint, value: Any = None) -> SomeLabel:
        """Some label that the point has; or with `value`, that very label."""
        if not isinstance(point, SomePoint):
            raise InputError(f"w.label needs a point from w.point(), not {brief(point)}")
        self._require_own(point)
        try:
            plain = None if value is None else plain_label(value)
        except Rejected as error:
            raise InputError(str(error)) from None
        return SomeLabel(point, self._sketch.label(point._number, plain))

    def differ(self, *labels: SomeLabel | Iterable[SomeLabel]) -> None:
        """These labels of one point are all different."""
        listed = [label for each in labels for label in self._labels(each, "w.differ")]
        if len({label._point for label in listed}) > 1:
            raise InputError("w.differ takes labels of one point, as labels at different points cannot be compared")
        if len(set(listed)) < len(listed):
            raise InputError("w.differ is given one label twice; make each with its own w.label")
        self._sketch.differ(*(label._number for label in listed))

    def concept(
        self, gives: SomeLabel | Iterable[SomeLabel] = (), avoids: SomeLabel | Iterable[SomeLabel] = ()
    ) -> None:
        """Some concept gives all the first labels, and gives the points of the second ones some other label."""
        given, avoided = self._labels(gives, "gives"), self._labels(avoids, "avoids")
        self._sketch.concept((label._number for label in given), (label._number for label in avoided))

    def _labels(self, value: Any, taker: str) -> list[SomeLabel]:
        labels = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        for label in labels:
            if not isinstance(label, SomeLabel):
                raise InputError(f"{taker} takes labels from w.label(x) or w.label(x, value=...), not {brief(label)}")
            self._require_own(label._point)
        return labels

    def _require_own(self, point: SomePoint) -> None:
        if point._sketch is not self._sketch:
            raise InputError("a point or label is left from another size; make them all anew in each call")
