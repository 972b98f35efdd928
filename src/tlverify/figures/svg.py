"""Writes a scene as SVG, with no style sheet, script or id, so that it can sit inside any page."""

from __future__ import annotations

from .colours import PAPER
from .escaping import markup
from .scene import Line, Rectangle, Scene, Text

FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"


def svg(scene: Scene) -> str:
    left, top, width, height = scene.frame()
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{left} {top} {width} {height}" role="img" font-family="{FONTS}">',
        f"<title>{markup(scene.title)}</title>",
        # Its own paper keeps the picture legible on a dark page.
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
    ]
    for shape in scene.shapes:
        if isinstance(shape, Text):
            lines.append(_text(shape, scene.full_names.get(shape.text)))
        else:
            lines.append(_rectangle(shape) if isinstance(shape, Rectangle) else _line(shape))
    return "\n".join([*lines, "</svg>\n"])


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _text(text: Text, full_name: str | None) -> str:
    weight = ' font-weight="bold"' if text.bold else ""
    element = (
        f'<text x="{_number(text.x)}" y="{_number(text.baseline)}" text-anchor="{text.anchor}" '
        f'font-size="{text.size}" fill="{text.colour}"{weight}>{markup(text.text)}</text>'
    )
    return element if full_name is None else f"<g><title>{markup(full_name)}</title>{element}</g>"


def _rectangle(rectangle: Rectangle) -> str:
    left, top, _, _ = map(_number, rectangle.extent())
    corners = f' rx="{_number(rectangle.radius)}"' if rectangle.radius else ""
    outline = f' stroke="{rectangle.outline}" stroke-width="1.2"' if rectangle.outline else ""
    return (
        f'<rect x="{left}" y="{top}" width="{_number(rectangle.width)}" height="{_number(rectangle.height)}"{corners} '
        f'fill="{rectangle.fill}"{outline}/>'
    )


def _line(line: Line) -> str:
    start, *others = (f"{_number(x)},{_number(y)}" for x, y in line.points)
    path = f"M{start} {'C' if line.curved else 'L'}{' '.join(others)}{' Z' if line.fill else ''}"
    dashes = f' stroke-dasharray="{" ".join(map(_number, line.dashes))}"' if line.dashes else ""
    return f'<path d="{path}" fill="{line.fill or "none"}" stroke="{line.colour}" stroke-width="{line.width}"{dashes}/>'
