"""A user's own dimension: the object that its function draws each shape with, and the shapes that result."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..checker.core.shape import Shape
from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import Sketch, shape_in_words, write_shape
from ..runtime.errors import InputError, Rejected, TooLarge, as_input_error, brief
from ..runtime.journal import fingerprint
from ..runtime.user_code import UserFunction
from ..search.questions import shape_digest
from ..tables.labels import plain_label
from .user_definitions import Defined

SHAPES_KEPT = 160
SIZES_IN_A_FINGERPRINT = 4
LEFT_OVER = "a point or label is left from another size; make them all anew in each call"


class SomePoint:
    __slots__ = ("_number", "_sketch")

    def __init__(self, sketch: Sketch, number: int) -> None:
        self._sketch, self._number = sketch, number

    def __repr__(self) -> str:
        return f"<point x{self._number + 1}>"


class SomeLabel:
    __slots__ = ("_number", "_point")

    def __init__(self, point: SomePoint, number: int) -> None:
        self._point, self._number = point, number

    def __repr__(self) -> str:
        return f"<label y{self._number + 1} of x{self._point._number + 1}>"


class Witness:
    """The `w` of a definition. Nothing that it makes is distinct unless the conditions force that."""

    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._labels: list[SomeLabel] = []  # one object a label, so that asking for a value twice gives equal ones

    def point(self) -> SomePoint:
        """Some point of the class."""
        return SomePoint(self._sketch, self._sketch.point())

    def label(self, point: SomePoint, value: Any = None) -> SomeLabel:
        """Some label that the point has; or with `value`, that very label."""
        if not isinstance(point, SomePoint):
            raise InputError(f"w.label needs a point from w.point(), not {brief(point)}")
        if point._sketch is not self._sketch:
            raise InputError(LEFT_OVER)
        try:
            plain = None if value is None else plain_label(value)
        except Rejected as error:
            raise InputError(str(error)) from None
        number = self._sketch.label(point._number, plain)
        if number == len(self._labels):
            self._labels.append(SomeLabel(point, number))
        return self._labels[number]

    def differ(self, *labels: SomeLabel | Iterable[SomeLabel]) -> None:
        """These labels of one point are all different."""
        numbers = [number for each in labels for number in self._numbers(each, "w.differ")]
        if len({self._labels[number]._point._number for number in numbers}) > 1:
            raise InputError("w.differ takes labels of one point, as labels at different points cannot be compared")
        if len(set(numbers)) < len(numbers):
            raise InputError("w.differ is given one label twice; make each with its own w.label")
        self._sketch.differ(*numbers)

    def concept(
        self, gives: SomeLabel | Iterable[SomeLabel] = (), avoids: SomeLabel | Iterable[SomeLabel] = ()
    ) -> None:
        """Some concept gives all the first labels, and gives the points of the second ones some other label."""
        self._sketch.concept(self._numbers(gives, "gives"), self._numbers(avoids, "avoids"))

    def _numbers(self, value: Any, taker: str) -> list[int]:
        is_one = isinstance(value, (SomeLabel, str)) or not hasattr(value, "__iter__")
        numbers = []
        for label in [value] if is_one else value:
            if not isinstance(label, SomeLabel):
                raise InputError(f"{taker} takes labels from w.label(x) or w.label(x, value=...), not {brief(label)}")
            if label._point._sketch is not self._sketch:
                raise InputError(LEFT_OVER)
            numbers.append(label._number)
        return numbers


Describe = Callable[[Witness, int], object]


class DefinedByShapes(Defined):
    def __init__(self, name: str, describe: Describe) -> None:
        super().__init__(name, describe)
        self._drawer = _Drawer(UserFunction(describe))
        self._measure = DefinedDimension(name, self._drawer)

    def describe(self, size: int = 1) -> str:
        if type(size) is not int or size < 1:
            raise InputError(f"the size must be a whole number from 1, not {brief(size)}")
        with as_input_error():
            return "\n".join(shape_in_words(self.name, self._drawer(size)))

    def _identity(self) -> str:
        """It changes if the function's text or its first shapes do. Each recorded answer names its own shapes too."""
        source, shapes = "", []
        with suppress(OSError, TypeError):
            source = inspect.getsource(self._drawer.describe.function)
        with suppress(TooLarge):
            for size in range(1, SIZES_IN_A_FINGERPRINT + 1):
                shapes.append(write_shape(self._drawer(size)))
        return fingerprint([source, shapes])

    def _drawn(self) -> list[Any]:
        sizes = sorted(self._drawer.sizes_drawn)
        return [sizes, self._drawer.digest(sizes)]

    def _still_draws(self, drawn: list[Any]) -> bool:
        sizes, digest = drawn
        return bool(self._drawer.digest(sizes) == digest)


class _Drawer:
    """From a size to its shape, by the user's function."""

    def __init__(self, describe: UserFunction) -> None:
        self.describe = describe
        self._shape = lru_cache(SHAPES_KEPT)(self._drawn)
        self.sizes_drawn: set[int] = set()
        self._digests: dict[int, str] = {}

    def __call__(self, size: int) -> Shape:
        shape = self._shape(size)
        self.sizes_drawn.add(size)
        if isinstance(shape, str):
            raise TooLarge(shape)
        return shape

    def _drawn(self, size: int) -> Shape | str:
        """The shape of this size, or the reason why it is too large."""
        sketch = Sketch()

        def draw() -> Shape | str:
            try:
                if size:
                    self.describe(Witness(sketch), size)
                return sketch.finished(size)
            except TooLarge as error:
                return f"at size {size}, {error}"

        try:
            shape = self.describe.guarding(draw)
        except InputError as error:
            raise InputError(f"{error} (with d = {size})") from None
        if size and isinstance(shape, Shape) and not shape.conditions:
            raise InputError(f"{self.describe.place}: with d = {size} it describes no concept; call w.concept")
        return shape

    def __reduce__(self) -> tuple[Any, ...]:
        return _Drawer, (self.describe,)

    def digest(self, sizes: list[int]) -> str:
        """It changes if one of these shapes does."""
        for size in set(sizes) - self._digests.keys():
            shape = self._shape(size)
            self._digests[size] = shape if isinstance(shape, str) else shape_digest(shape)
        return fingerprint([self._digests[size] for size in sizes])
