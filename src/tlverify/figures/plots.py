"""Line plots, and the plot of dimensions against the size of a class.

They need matplotlib, from the extra `plot`, which is imported only when a plot is drawn.
"""

from __future__ import annotations

import io
import os
import re
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from importlib.util import find_spec
from itertools import cycle, pairwise
from typing import Any, NamedTuple

from ..model.phrases import printable
from ..runtime.errors import InputError
from ..runtime.files import PathLike, write_file

# Each format, with the metadata that leaves the date out, so that the same data give the same bytes.
FORMATS: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "png": {}, "svg": {"Date": None}}
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # Okabe and Ito's
MARKERS = "os^Dv<>ph"
DASHES = ("-", (0, (4, 2)), (0, (1, 1.5)), (0, (6, 2, 1, 2)), (0, (2, 3)))  # a line shows through those above it
OPEN_BAR = {"linewidth": 1, "marker": "_", "markersize": 7, "alpha": 0.7}
LARGEST_DRAWN = 10**300
MAX_MARKED_POINTS = 40
STYLE = {"text.parse_math": False, "text.usetex": False, "svg.hashsalt": "tlverify", "pdf.fonttype": 42}

Record = Mapping[str, Any]  # what `dim --json` prints for one class
NUMBER = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,15})?)")


class Reached(NamedTuple):
    """The bounds on one value, and whether it is certified."""

    lower: int | Fraction
    upper: int | Fraction
    certified: bool


def require_plotting(path: PathLike) -> str:
    """The format of a plot at this path, if one can be made. Call it before the work."""
    ending = os.path.splitext(path)[1][1:].lower()
    if ending not in FORMATS:
        raise InputError(f"cannot tell the format of the plot {path}; end its name in .pdf, .png or .svg")
    if find_spec("matplotlib") is None:
        raise InputError("a plot needs matplotlib; install tlverify with the extra [plot]")
    return ending


def line_plot(
    path: PathLike,
    series: Mapping[str, tuple[Sequence[Any], Sequence[Any]]],
    xlabel: str,
    ylabel: str,
    title: str,
    log_y: bool = False,
) -> None:
    """One line for each legend label, dashed if the label contains "bound". A y of None leaves a gap."""
    with _axes_saved_at(path, len(series)) as axes:
        lines = _add_lines(axes, series)
        xs, ys = ([float(v) for line in lines for v in line.get_data()[i] if v == v] for i in (0, 1))
        _scale(axes, xs, ys, log_y)
        _annotate(axes, list(zip(series, lines)), xlabel, ylabel, title)


def bounds_plot(
    path: PathLike, xs: Sequence[float], curves: Mapping[str, Sequence[Reached | None]], xlabel: str, ylabel: str
) -> None:
    """One curve for each legend label, over rising xs. Only a certified value has a filled marker."""
    values = [value for curve in curves.values() for value in curve if value]
    if any(max(-value.lower, value.upper) > LARGEST_DRAWN for value in values):
        raise InputError(f"a value is too large for an axis, so {path} is not drawn; measure its logarithm instead")
    with _axes_saved_at(path, len(curves)) as axes:
        step = min((b - a for a, b in pairwise(xs)), default=1)
        shift = min(0.017 * (xs[-1] - xs[0] + step), 0.6 * step / len(curves))
        legend = []
        for i, (label, curve) in enumerate(curves.items()):
            beside = [x + (i - (len(curves) - 1) / 2) * shift for x in xs]  # so that equal values hide no marker
            legend.append((label, _add_curve(axes, beside, curve, i)))
        bottom, top = float(min(0, *(v.lower for v in values))), float(max(1, *(v.upper for v in values)))
        margin = max(0.45 * step, 0.04 * (xs[-1] - xs[0]))
        axes.set(
            xlim=(xs[0] - margin, xs[-1] + margin), ylim=(bottom - 0.05 * (top - bottom), top + 0.07 * (top - bottom))
        )
        _scale(axes, list(map(float, xs)), [float(value.lower) for value in values], False)
        _annotate(axes, legend + _key_to_markers(axes, values), xlabel, ylabel, "")


@contextmanager
def _axes_saved_at(path: PathLike, legend_entries: int) -> Iterator[Any]:
    ending = require_plotting(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    picture = io.BytesIO()
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(6.4, 4.0 + 0.12 * legend_entries), layout="constrained")
        yield figure.subplots()
        figure.savefig(picture, format=ending, dpi=200, metadata=FORMATS[ending])
    write_file(path, picture.getvalue())


def _annotate(axes: Any, legend: list[tuple[str, Any]], xlabel: str, ylabel: str, title: str) -> None:
    axes.set(xlabel=_wrapped(xlabel, 70), ylabel=_wrapped(ylabel, 40), title=_wrapped(title, 55))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e4e4e4")
    if legend:  # given outright, as matplotlib would hide a label that starts with an underscore
        labels, lines = [_wrapped(label, 36) for label, _ in legend], [line for _, line in legend]
        axes.figure.legend(lines, labels, loc="outside lower center", ncols=2, frameon=False, handlelength=3)


def _add_curve(axes: Any, xs: list[float], curve: Sequence[Reached | None], number: int) -> Any:
    """Draws a line through the exact values, and a bar between the bounds of each open one.

    Returns its legend entry.
    """
    colour, marker, dashes = (styles[number % len(styles)] for styles in (COLOURS, MARKERS, DASHES))
    settled = [value.lower if value and value.lower == value.upper else float("nan") for value in curve]
    axes.plot(xs, settled, linestyle=dashes, color=colour, linewidth=1.4)
    for x, value in zip(xs, curve):
        if value is None:
            continue
        if value.lower < value.upper:
            axes.plot([x, x], [value.lower, value.upper], color=colour, **OPEN_BAR)
        fill = colour if value.certified else "white"
        axes.plot([x], [value.lower], marker, color=colour, markerfacecolor=fill, markersize=5.5, zorder=3)
    return axes.plot([], [], linestyle=dashes, color=colour, marker=marker, markersize=5.5, linewidth=1.4)[0]


def _key_to_markers(axes: Any, values: list[Reached]) -> list[tuple[str, Any]]:
    key = []
    if any(value.lower == value.upper and not value.certified for value in values):
        key.append(("hollow: not certified", axes.plot([], [], "o", color="grey", markerfacecolor="white")[0]))
    if any(value.lower < value.upper for value in values):
        key.append(("bar: open, within these bounds", axes.plot([], [], "|", color="grey", markersize=12)[0]))
    return key


def _add_lines(axes: Any, series: Mapping[str, tuple[Sequence[Any], Sequence[Any]]]) -> list[Any]:
    lines = []
    for (label, (xs, ys)), colour, marker in zip(series.items(), cycle(COLOURS), cycle("os^Dv")):
        bound = "bound" in label
        lone_points = len(xs) == 1 or any(y is None for y in ys)  # which a line alone would not show
        marked = lone_points or (not bound and len(xs) <= MAX_MARKED_POINTS)
        lines += axes.plot(
            [float(x) for x in xs], [float("nan" if y is None else y) for y in ys], "--" if bound else "-",
            color=colour, marker=marker if marked else "", markersize=5, fillstyle="none", linewidth=1.5,
            zorder=2 if bound else 3,
        )  # fmt: skip
    return lines


def _scale(axes: Any, xs: list[float], ys: list[float], log_y: bool) -> None:
    from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

    log_y = log_y and any(y > 0 for y in ys)
    if log_y:
        axes.set_yscale("log", base=10 if max(ys) > 1000 else 2, nonpositive="mask")
        axes.yaxis.set_minor_formatter(NullFormatter())
    for axis, values, linear in ((axes.xaxis, xs, True), (axes.yaxis, ys, not log_y)):
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))  # the stock ones may need mathtext
        if linear and all(value.is_integer() for value in values):
            axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(printable(text), width, max_lines=3, placeholder="…")


class SizeAxis(NamedTuple):
    title: str
    sizes: Sequence[float]


def plot_growth(path: PathLike, records: Sequence[Record], axis: SizeAxis | None = None) -> None:
    """Plots each dimension against the size of the class, which `size_axis` infers unless `axis` is given.

    A class that could not be measured leaves a gap on a given axis. Otherwise its size is unknown, and it is left out.
    """
    if not any(record.get("dimensions") for record in records):
        raise InputError(f"no class was measured, so {path} is not drawn")
    if axis is None:
        places = [place for place, record in enumerate(records, 1) if record.get("dimensions")]
        records = [records[place - 1] for place in places]
        axis = size_axis([record["class"] for record in records]) or SizeAxis("class, in the order given", places)
    order = sorted(range(len(records)), key=axis.sizes.__getitem__)
    found = [records[i].get("dimensions", {}) for i in order]
    names = dict.fromkeys(name for results in found for name in results)
    curves = {name: [_reached(results.get(name)) for results in found] for name in names}
    bounds_plot(path, [axis.sizes[i] for i in order], _joined(curves), axis.title, "dimension")


def size_axis(summaries: Sequence[Record]) -> SizeAxis | None:
    """The first of these that tells the classes apart: the number in their names, their points, their concepts."""
    counts = [SizeAxis(noun, [summary[noun] for summary in summaries]) for noun in ("points", "concepts")]
    axes = [axis_of_names([summary["name"] or "" for summary in summaries]), *counts]
    return next((axis for axis in axes if axis and len(set(axis.sizes)) == len(summaries)), None)


def axis_of_names(names: Sequence[str]) -> SizeAxis | None:
    """The axis for names that differ in one number, as cube(2,3) and cube(3,3) do, or for a lone cube(2)."""
    pieces = [NUMBER.split(name) for name in names]  # text, and at each odd place a number
    first = pieces[0]
    if any(other[::2] != first[::2] for other in pieces):
        return None
    places = [i for i in range(1, len(first), 2) if any(other[i] != first[i] for other in pieces)]
    if len(names) == 1 and len(first) > 1 and first[-3].endswith("(") and first[-1] == ")":
        places = [len(first) - 2]
    if len(places) != 1:
        return None
    pattern = "".join("k" if i == places[0] else piece for i, piece in enumerate(first))
    return SizeAxis(f"k in {pattern}", [float(other[places[0]]) for other in pieces])


def _reached(result: Record | None) -> Reached | None:
    if result is None:
        return None
    return Reached(Fraction(result["lower"]), Fraction(result["upper"]), result["certified"])


def _joined(curves: Mapping[str, list[Reached | None]]) -> dict[str, list[Reached | None]]:
    """Dimensions that are certified to be equal at every size share one curve, which bears all their names."""
    groups: dict[object, list[str]] = {}
    for name, curve in curves.items():
        proved = all(value is None or value.certified for value in curve)
        groups.setdefault(tuple(curve) if proved else name, []).append(name)
    return {" = ".join(names): curves[names[0]] for names in groups.values()}
