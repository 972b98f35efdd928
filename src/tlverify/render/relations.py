"""The diagram of the relations between the dimensions, with one class's values and its strict gaps."""

from __future__ import annotations

from collections.abc import Mapping

from ..checker.core.table import Domain
from ..checker.measures.relations import AtMost, at_most, relations_for
from ..figures.scene import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    PALE_BLUE,
    PAPER,
    RULE,
    SMALL_SIZE,
    Line,
    Rectangle,
    Scene,
    Shape,
    Text,
    text_width,
)
from ..model.phrases import span
from ..proving.results import DimensionResult

ResultsByName = Mapping[str, DimensionResult]

# Column and height of each dimension; the larger of two stands higher.
PLACES = {
    "VC": (0, -1), "N": (0, 0), "DS": (0, 1), "D": (0, 2), "B": (0, 3), "L": (0, 4), "SG": (0, 5),
    "G": (1, 3), "NT": (-1, 3),
}  # fmt: skip
ROW_HEIGHT, BOX_HEIGHT = 68, 28


def sign_between(results: ResultsByName, small: str, large: str) -> str:
    """The sharpest of <, = and ≤ that is certified, for two dimensions that a theorem orders."""
    if small in results and large in results:
        a, b = results[small], results[large]
        if a.upper_certified and b.lower_certified and a.upper < b.lower:
            return "<"
        if b.upper_certified and a.lower_certified and b.upper <= a.lower:
            return "="
    return "≤"


def strict_gaps(results: ResultsByName) -> list[tuple[str, str]]:
    """The certified strict inequalities, without those that a narrower one implies."""
    strict = [(a, b) for a in results for b in results if _below(a, b) and sign_between(results, a, b) == "<"]
    return [(a, b) for a, b in strict if not any((c, d) != (a, b) and _below(a, c) and _below(d, b) for c, d in strict)]


def _below(small: str, large: str) -> bool:
    return at_most(small, large, Domain.TOTAL)


def relations_scene(results: ResultsByName) -> Scene:
    texts = {name: _text(name, results) for name in PLACES if name != "VC" or name in results}
    width = max(72, *(text_width(text, bold=True) + 12 for text in texts.values()))
    places = {name: (PLACES[name][0] * (width + 26), -PLACES[name][1] * ROW_HEIGHT) for name in texts}
    shapes: list[Shape] = []
    rows = [row for row in relations_for(Domain.TOTAL) if isinstance(row, AtMost)]
    lines = [row[:2] for row in rows if row.small in PLACES and row.large in PLACES]
    for small, large in [*lines, *[("VC", "N")] * ("VC" in texts)]:
        sign = "=" if small == "VC" else sign_between(results, small, large)
        (x0, y0), (x1, y1) = places[small], places[large]
        # An edge to a side column turns a corner there, and has its text in the upright part.
        x = x0 or x1
        y = (y0 + y1) / 2 if x0 == x1 else y0 - ROW_HEIGHT / 2 if x0 else y1 + ROW_HEIGHT / 2
        colour, weight = {"<": (ORANGE, 3.0), "=": (MUTED, 1.2), "≤": (RULE, 1.2)}[sign]
        below = [(x, y0 - ROW_HEIGHT)] if x1 and not x0 else []
        above = [(x, y1 + ROW_HEIGHT)] if x0 and not x1 else []
        shapes += [
            Line([(x0, y0), *below, (x, y + 9)], colour, weight),
            Line([(x, y - 9), *above, (x1, y1)], colour, weight),
            Text(x, y, f"{small} {sign} {large}", "middle", ORANGE if sign == "<" else MUTED, SMALL_SIZE, sign == "<"),
        ]
    for name, (x, y) in places.items():
        certified = name in results and results[name].certified
        shapes.append(Rectangle(x, y, width, BOX_HEIGHT, *((PALE_BLUE, BLUE) if certified else (PAPER, RULE)), 6))
        shapes.append(Text(x, y, texts[name], colour=INK if name in results else MUTED, bold=certified))
    return Scene(shapes, "The relations between the dimensions")


def _text(name: str, results: ResultsByName) -> str:
    if name not in results:
        return name
    result = results[name]
    return f"{name} = {span(result)}{'' if result.upper_certified else '?'}"
