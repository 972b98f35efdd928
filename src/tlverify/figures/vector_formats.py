"""Writes a scene as SVG or as TikZ.

The SVG has no style sheet, script or id, so it can sit inside any page. The TikZ needs the package tikz and none of its
libraries.
"""

from __future__ import annotations

from itertools import cycle

from ..runtime.errors import InputError
from .escapes import latex, markup
from .scene import PAPER, Line, Point, Rectangle, Scene, Text

FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"

POINTS_A_PIXEL = 0.75
MAX_PIXELS = 19_000  # TeX has no length above 16,384 points, and PDF no page above 14,400
ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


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


def tikz(scene: Scene) -> str:
    """One tikzpicture."""
    left, top, width, height = scene.frame()
    if max(width, height) > MAX_PIXELS:
        raise InputError("the whole picture is too large for TeX; let it fold, or draw it as SVG")
    writer = _Writer()
    body = [writer.command(shape) for shape in scene.shapes]
    return "\n".join([
        rf"\begin{{tikzpicture}}[x={POINTS_A_PIXEL}pt, y=-{POINTS_A_PIXEL}pt, inner sep=0pt, outer sep=0pt]",
        *(rf"\definecolor{{{name}}}{{HTML}}{{{code[1:].upper()}}}" for code, name in writer.colours.items()),
        rf"\useasboundingbox ({left},{top}) rectangle ({left + width},{top + height});",
        *body,
        "\\end{tikzpicture}%\n",
    ])  # fmt: skip


def tex_document(scene: Scene) -> str:
    """A file that pdflatex compiles as it is, and that a paper can also \\input."""
    paper_width, paper_height = (_length(side + 2) for side in scene.frame()[2:])
    return "\n".join([
        r"% Compile this file with pdflatex, or \input it in a document that has \usepackage{tikz}.",
        r"\expandafter\ifx\csname @nodocument\endcsname\relax\def\tlverifyend{}\else",
        r"  \documentclass{article}\usepackage{tikz}\pagestyle{empty}",
        rf"  \usepackage[paperwidth={paper_width}, paperheight={paper_height}, margin=0pt]{{geometry}}",
        r"  \def\tlverifyend{\end{document}}\begin{document}\noindent",
        r"\fi",
        tikz(scene) + "\\tlverifyend\n",
    ])  # fmt: skip


def _length(pixels: float) -> str:
    return f"{round(pixels * POINTS_A_PIXEL, 2):g}pt"


def _place(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"


class _Writer:
    def __init__(self) -> None:
        self.colours: dict[str, str] = {}

    def colour(self, code: str) -> str:
        return self.colours.setdefault(code, f"tlv{len(self.colours)}")

    def command(self, shape: Text | Rectangle | Line) -> str:
        if isinstance(shape, Text):
            return self._text(shape)
        return self._rectangle(shape) if isinstance(shape, Rectangle) else self._line(shape)

    def _text(self, text: Text) -> str:
        size = round(text.size * POINTS_A_PIXEL)
        font = rf"\fontsize{{{size}}}{{{size}}}\sffamily" + (r"\bfseries" if text.bold else "")
        style = f"anchor={ANCHORS[text.anchor]}, text={self.colour(text.colour)}, font={font}"
        return rf"\node[{style}] at {_place((text.x, text.baseline))} {{{latex(text.text)}}};"

    def _rectangle(self, rectangle: Rectangle) -> str:
        style = f"fill={self.colour(rectangle.fill)}"
        if rectangle.outline:
            style += f", draw={self.colour(rectangle.outline)}, line width={_length(1.2)}"
        if rectangle.width == rectangle.height == 2 * rectangle.radius:
            return rf"\path[{style}] {_place((rectangle.x, rectangle.y))} circle[radius={_length(rectangle.radius)}];"
        if rectangle.radius:
            style += f", rounded corners={_length(rectangle.radius)}"
        left, top, right, bottom = rectangle.extent()
        return rf"\path[{style}] {_place((left, top))} rectangle {_place((right, bottom))};"

    def _line(self, line: Line) -> str:
        style = f"draw={self.colour(line.colour)}, line width={_length(line.width)}"
        if line.dashes:
            steps = (f"{state} {_length(dash)}" for state, dash in zip(cycle(("on", "off")), line.dashes))
            style += f", dash pattern={' '.join(steps)}"
        places = [_place(point) for point in line.points]
        path = "{} .. controls {} and {} .. {}".format(*places) if line.curved else " -- ".join(places)
        if line.fill:
            style, path = f"{style}, fill={self.colour(line.fill)}", f"{path} -- cycle"
        return rf"\path[{style}] {path};"
