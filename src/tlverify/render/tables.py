"""Tables for a paper, in LaTeX and Markdown, and the table of how the dimensions of a family grow with its size."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..checker.measures import listing_order
from ..figures import escapes
from ..figures.plots import SizeAxis, axis_of_names, plot_growth
from ..model.shown import Shown
from ..proving.sweeps import SweepResult
from ..runtime.errors import InputError, suggestion
from ..runtime.files import PathLike

STYLES = ("latex", "markdown")
SIZES = ("concepts", "points", "labels")
ABSENT = "n/a"


def format_table(rows: Iterable[Sequence[object]], style: str) -> str:
    """Rows of plain text, the first being the heading. The LaTeX needs no package."""
    if style not in STYLES:
        raise InputError(f"{style!r} is not a style of table; {suggestion(style, STYLES)}")
    plain = [[str(cell) for cell in row] for row in rows]
    count = max(map(len, plain))
    plain = [row + [""] * (count - len(row)) for row in plain]
    numeric = [_is_numeric(column[1:]) for column in zip(*plain)]
    escape = escapes.latex if style == "latex" else escapes.markdown
    cells = [[escape(cell) for cell in row] for row in plain]
    widths = [min(40, max(3, *map(len, column))) for column in zip(*cells)]
    heading, *body = (
        [(cell.rjust if right else cell.ljust)(width) for cell, width, right in zip(row, widths, numeric)]
        for row in cells
    )
    if style == "markdown":
        rule = ["-" * (width - 1) + (":" if right else "-") for width, right in zip(widths, numeric)]
        return "\n".join(f"| {' | '.join(row)} |" for row in (heading, rule, *body))
    top, *lines = (" & ".join(row) + r" \\" for row in (heading, *body))
    columns = "".join("r" if right else "l" for right in numeric)
    return "\n".join(
        [rf"\begin{{tabular}}{{{columns}}}", r"\hline", top, r"\hline", *lines, r"\hline", r"\end{tabular}"]
    )


def _is_numeric(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell not in ("", ABSENT)]
    return bool(filled) and all(re.fullmatch(r"-?[\d.,/]+( \(.*\))?", cell) for cell in filled)


def dimensions_table(records: Iterable[Mapping[str, Any]], style: str) -> str:
    return format_table(dimension_rows(list(records)), style)


def dimension_rows(records: Sequence[Mapping[str, Any]]) -> list[list[Any]]:
    """A heading, and a row for each `Dimensions.to_dict()`.

    A record may add "source" and "size", and have "error" in place of the rest.
    """
    names = _dimension_names(records)
    sized, failures = any("size" in record for record in records), any(record.get("error") for record in records)
    partial = any("undefined_cells" in (record.get("class") or ()) for record in records)
    rows = [["class", *["size"] * sized, *SIZES, *["undefined cells"] * partial, *names, *["error"] * failures]]
    for record in records:
        summary, found = record.get("class") or {}, record.get("dimensions") or {}
        row = [summary.get("name") or record.get("source") or "unnamed", *[record.get("size", "")] * sized]
        row += [summary.get(size, "") for size in SIZES] + [
            summary.get("undefined_cells", 0) if summary else ""
        ] * partial
        row += [_value(found[name]) if name in found else ABSENT if found else "" for name in names]
        rows.append(row + [record.get("error") or ""] * failures)
    return rows


def _dimension_names(records: Sequence[Mapping[str, Any]]) -> list[str]:
    """In the order of a record that has them all; failing that, the built-in ones first."""
    lists = [list(record.get("dimensions", ())) for record in records]
    names = list(dict.fromkeys(name for listed in lists for name in listed))
    return names if names in lists else sorted(names, key=listing_order)


def _value(result: Mapping[str, Any]) -> str:
    """A bare number only for a certified value that holds without a horizon."""
    is_open = result["lower"] != result["upper"]
    checked = result["lower_certified"] and result["upper_certified"]
    notes = ["open"] * is_open + ["not certified"] * (not checked)
    notes += [f"sizes up to {result['horizon']}"] if "horizon" in result else []
    value = f"{result['lower']}..{result['upper']}" if is_open else str(result["lower"])
    return f"{value} ({', '.join(notes)})" if notes else value


@dataclass
class Growth(Shown):
    """The dimensions of a family at several sizes.

    Attributes:
        name: The name of the family.
        sizes: The sizes, in the order given.
        results: A `SweepResult` for each size.

    Examples:
        >>> print(tv.growth("cube", [1, 2], "VC").table())
        | class   | concepts | points | labels |  VC |
        | ------- | -------: | -----: | -----: | --: |
        | cube(1) |        2 |      1 |      2 |   1 |
        | cube(2) |        4 |      2 |      2 |   2 |
    """

    name: str
    sizes: list[int]
    results: list[SweepResult] = field(repr=False)

    @property
    def values(self) -> dict[str, list[int | Fraction | None]]:
        """For each dimension, its value at each size, or None where that is not known."""
        names = dict.fromkeys(name for result in self.results for name in result.dimensions)
        return {name: [result.values.get(name) for result in self.results] for name in names}

    @property
    def certified(self) -> bool:
        return bool(self.results) and all(result.certified for result in self.results)

    def to_dict(self) -> dict[str, Any]:
        records = [{"size": size} | result.to_dict() for size, result in zip(self.sizes, self.results)]
        return {"family": self.name, "results": records}

    def table(self, style: str = "markdown") -> str:
        """A row for each size, in "markdown" or "latex"."""
        return dimensions_table(self._records(), style)

    def plot(self, path: PathLike) -> None:
        """Draws each dimension against the size: .pdf, .png or .svg."""
        plot_growth(path, self._records(), self._axis_of_names() or SizeAxis(f"k in {self.name}(k)", self.sizes))

    def _records(self) -> list[dict[str, Any]]:
        """With the size, unless the names of the classes show it."""
        records: list[dict[str, Any]] = self.to_dict()["results"]
        return [result.to_dict() for result in self.results] if self._axis_of_names() else records

    def _axis_of_names(self) -> SizeAxis | None:
        axis = axis_of_names([result.source for result in self.results]) if self.results else None
        return axis if axis and axis.sizes == self.sizes else None
