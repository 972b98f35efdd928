"""The dimensions of several classes, drawn against their size."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..runtime.errors import InputError
from ..runtime.files import PathLike
from .plots import Reached, bounds_plot

Record = Mapping[str, Any]  # what `dim --json` prints for one class
NUMBER = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,15})?)")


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
    return None if result is None else Reached(result["lower"], result["upper"], result["certified"])


def _joined(curves: Mapping[str, list[Reached | None]]) -> dict[str, list[Reached | None]]:
    """Dimensions that are certified to be equal at every size share one curve, which bears all their names."""
    groups: dict[object, list[str]] = {}
    for name, curve in curves.items():
        proved = all(value is None or value.certified for value in curve)
        groups.setdefault(tuple(curve) if proved else name, []).append(name)
    return {" = ".join(names): curves[names[0]] for names in groups.values()}
