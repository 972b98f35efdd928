"""Line plots, through matplotlib from the extra `plot`."""

from __future__ import annotations

import io
import os
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from itertools import cycle
from typing import Any

from ..model.wording import printable
from ..runtime.errors import InputError
from ..runtime.files import PathLike, write_file

# Each format, with the metadata that leaves the date out, so that the same data give the same bytes.
FORMATS: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "png": {}, "svg": {"Date": None}}
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # Okabe and Ito's
MAX_MARKED_POINTS = 40
STYLE = {"text.parse_math": False, "text.usetex": False, "svg.hashsalt": "tlverify", "pdf.fonttype": 42}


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
    ending = require_plotting(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    picture = io.BytesIO()
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(6.4, 4.0 + 0.12 * len(series)), layout="constrained")
        axes = figure.subplots()
        lines = _add_lines(axes, series)
        _scale(axes, lines, log_y)
        axes.set(xlabel=_wrapped(xlabel, 70), ylabel=_wrapped(ylabel, 40), title=_wrapped(title, 55))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e4e4e4")
        if lines:  # given outright, as matplotlib would hide a label that starts with an underscore
            labels = [_wrapped(label, 36) for label in series]
            figure.legend(lines, labels, loc="outside lower center", ncols=2, frameon=False, handlelength=3)
        figure.savefig(picture, format=ending, dpi=200, metadata=FORMATS[ending])
    write_file(path, picture.getvalue())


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


def _scale(axes: Any, lines: list[Any], log_y: bool) -> None:
    from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

    xs, ys = ([float(v) for line in lines for v in line.get_data()[i] if v == v] for i in (0, 1))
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
