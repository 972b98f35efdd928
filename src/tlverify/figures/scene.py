"""A picture as rectangles, lines and text at fixed positions, from which both SVG and TikZ are written.

Lengths are CSS pixels, and y points down. The colours differ in lightness as well as in hue, so that they can still be
told apart when printed in grey.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

INK, MUTED, RULE, BAND, PAPER = "#1c2430", "#5c6675", "#c5ccd6", "#f1f3f6", "#ffffff"
BLUE, PALE_BLUE, ORANGE, PALE_ORANGE = "#0b5fa5", "#e3effa", "#c2500a", "#fde3c8"

Point = tuple[float, float]
Extent = tuple[float, float, float, float]  # left, top, right, bottom

TEXT_SIZE, SMALL_SIZE, TITLE_SIZE = 13, 12, 16
MARGIN = 14
MAX_WIDTH = 960  # a picture folds to stay about this narrow


def text_width(text: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
    """An upper estimate of the width in Helvetica, Arial or Computer Modern Sans, made without opening a font."""
    return sum(map(_ems, text)) * size * (1.1 if bold else 1)


def _ems(c: str) -> float:
    if c.isascii():
        for group, width in ((" ijlI.,:;!'|`", 0.35), ("frt()[]-", 0.42), ("mwMW@%#", 1.02), ("<>=+~&", 0.85)):
            if c in group:
                return width
        return 0.79 if c.isupper() else 0.58
    return 0 if unicodedata.combining(c) else 1.05 if c < "\u0590" or c in "≤≥≠⌊⌋" else 1.3


class Text(NamedTuple):
    """One line, with its middle at height y."""

    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    colour: str = INK
    size: float = TEXT_SIZE
    bold: bool = False

    def extent(self) -> Extent:
        width = text_width(self.text, self.size, self.bold)
        left = self.x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return left, self.y - 0.6 * self.size, left + width, self.y + 0.6 * self.size

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size


class Rectangle(NamedTuple):
    """A rectangle centred on (x, y), with corners of this `radius`.

    A square with half its side as radius is a circle.
    """

    x: float
    y: float
    width: float
    height: float
    fill: str
    outline: str | None = None
    radius: float = 0

    def extent(self) -> Extent:
        return self.x - self.width / 2, self.y - self.height / 2, self.x + self.width / 2, self.y + self.height / 2


class Line(NamedTuple):
    """Straight pieces through the points; a polygon if it has a fill; a cubic Bézier curve if `curved`."""

    points: list[Point]
    colour: str = MUTED
    width: float = 1.2
    dashes: tuple[float, ...] = ()
    fill: str | None = None
    curved: bool = False

    def extent(self) -> Extent:
        xs, ys = zip(*self.points)
        return min(xs), min(ys), max(xs), max(ys)


Shape = Text | Rectangle | Line


def disc(x: float, y: float, radius: float, fill: str, outline: str | None = None) -> Rectangle:
    return Rectangle(x, y, 2 * radius, 2 * radius, fill, outline, radius)


def extent_of(shapes: Iterable[Shape]) -> Extent:
    lefts, tops, rights, bottoms = zip(*(shape.extent() for shape in shapes))
    return min(lefts), min(tops), max(rights), max(bottoms)


@dataclass
class Scene:
    """Later shapes cover earlier ones. `full_names` gives the whole of each name that was shortened."""

    shapes: list[Shape]
    title: str
    full_names: dict[str, str] = field(default_factory=dict)

    def frame(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the page."""
        left, top, right, bottom = map(round, extent_of(self.shapes))
        return left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN

    def add_caption(self, notes: str) -> None:
        """Puts the title above the picture and the notes below it."""
        left, top, right, bottom = extent_of(self.shapes)
        middle, width = (left + right) / 2, max(right - left, 380)
        for i, line in enumerate(reversed(list(_wrap(self.title, max(width / 1.1, 440), TITLE_SIZE)))):
            self.shapes.append(Text(middle, top - 24 - 22 * i, line, size=TITLE_SIZE, bold=True))
        for i, line in enumerate(_wrap(notes, width, SMALL_SIZE)):
            self.shapes.append(Text(middle, bottom + 22 + 17 * i, line, colour=MUTED, size=SMALL_SIZE))


def _wrap(text: str, width: float, size: float) -> Iterator[str]:
    line, *words = text.split(" ")
    for word in words:
        if text_width(f"{line} {word}", size) > width:
            yield line
            line = word
        else:
            line += f" {word}"
    yield line
