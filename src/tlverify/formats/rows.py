"""Classes given as Python rows: lists of labels, strings of bits, or mappings from point to label."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from operator import itemgetter
from typing import Any

from ..runtime.errors import InputError, brief, suggestion
from ..tables import Table, require_within_limits, width_of
from ..tables.construction import byte_columns
from ..tables.labels import item
from .grid import Coded, Grid, require_size
from .labels import folded
from .options import Reading


def is_list(value: Any) -> bool:
    """A class can be iterated too, but as a row or as a list of sets it would silently be another class."""
    is_class = isinstance(getattr(value, "_table", None), Table)
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping) and not is_class


def listed(value: Any, what: str, of: str) -> list[Any]:
    if not is_list(item(value)):
        raise InputError(f"{what} must be a list of {of}, not {brief(value)}")
    return list(value)


def names_of(names: Any, what: str) -> list[str] | None:
    if names is None:
        return None
    names = listed(names, what, "names")
    if any(name is None or isinstance(name, dict) for name in names):
        raise InputError(f"{what} holds an entry that is no name; use strings or numbers")
    return list(map(name_of_object, names))


def name_of_object(value: Any) -> str:
    """As `str` gives it, but with a set of words in one order, so that the name is the same in every run."""
    if not isinstance(value, set | frozenset) or set(map(type, value)) <= {int}:
        return str(value)
    listed = "{" + ", ".join(sorted(map(repr, value))) + "}"
    return listed if type(value) is set else f"{type(value).__name__}({listed})"


def plain_weights(weights: Any, points: list[str] | None) -> list[Any] | None:
    if weights is None:
        return None
    if points is not None and hasattr(weights, "keys") and set(map(str, weights.keys())) == set(points):
        by_name = {str(name): weight for name, weight in weights.items()}
        weights = [by_name[name] for name in points]
    if not is_list(item(weights)) or isinstance(weights, Set):
        raise InputError(f"weights must be a list with one number a point, not {brief(weights)}")
    return [str(w) if isinstance(w, Fraction) else w.strip() if isinstance(w, str) else item(w) for w in weights]


def grid_of_rows(concepts: Any, points: list[str] | None, reading: Reading) -> Grid:
    if not is_list(concepts):
        raise InputError(f"the concepts must be a list of rows, not {brief(concepts)}; use tv.load for a file")
    rows = concepts if type(concepts) is list else list(concepts)
    require_within_limits(len(rows), 0, 0)
    if rows and isinstance(rows[0], str):
        return _bit_strings(rows, reading)
    if rows and isinstance(rows[0], Mapping):
        points = [str(key) for key in rows[0]] if points is None else points
        rows = _by_point(rows, points)
    elif set(map(type, rows)) != {list}:
        rows = [_row(row, number) for number, row in enumerate(rows, 1)]
    width = width_of(rows)
    if small := byte_columns(rows):
        return Grid([Coded(column.labels, column.codes) for column in small], len(rows), points)
    return Grid([Coded.of_cells(list(map(itemgetter(x), rows))) for x in range(width)], len(rows), points)


def _row(row: Any, number: int) -> list[Any]:
    if isinstance(row, Set):
        raise InputError(f"row {number} is a set, which has no order; use ConceptClass.from_sets for a set system")
    return listed(item(row), f"row {number}", "labels")


def _bit_strings(rows: list[Any], reading: Reading) -> Grid:
    labels = with_mark_character({"0": 0, "1": 1, "*": "*"}, reading)
    bits = re.compile(f"[{re.escape(''.join(labels))}]+")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str) or not bits.fullmatch(row.strip()):
            raise InputError(f'row {number} must be a list of labels or bits such as "0110", not {brief(row)}')
        if len(row.strip()) != len(rows[0].strip()):
            raise InputError(f"row {number} has {len(row.strip())} bits, and row 1 has {len(rows[0].strip())}")
    return grid_of_characters([row.strip() for row in rows], labels, reading)


def with_mark_character(labels: dict[str, Any], reading: Reading) -> dict[str, Any]:
    """The labels of some characters, and the mark if it is one character too."""
    mark = None if reading.mark is None else reading.mark.given
    return labels | {mark: mark} if isinstance(mark, str) and len(mark) == 1 and mark.isascii() else labels


def grid_of_characters(rows: list[str], labels: Mapping[str, Any], reading: Reading) -> Grid:
    """Equally long strings, each of whose characters is a key of `labels`."""
    width = len(rows[0])
    require_size(len(rows), width, reading)
    flat, values = "".join(rows).encode("ascii"), [labels.get(chr(code)) for code in range(128)]
    return Grid([Coded.tidied(values, flat[x::width]) for x in range(width)], len(rows))


def _by_point(rows: list[Any], points: list[str]) -> list[list[Any]]:
    exact = {unicodedata.normalize("NFC", point): x for x, point in enumerate(points)}
    if len(exact) < len(points):
        raise InputError("two points have the same name; rename one")
    loose = {folded(point): x for x, point in enumerate(points)}
    loose = loose if len(loose) == len(points) else {}
    table = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise InputError(f"row {number}, like row 1, must be an object from point to label, not {brief(row)}")
        if list(row) == points:
            table.append(list(row.values()))
            continue
        cells: dict[int, Any] = {}
        for key, label in row.items():
            x = exact.get(unicodedata.normalize("NFC", str(key)))
            x = loose.get(folded(str(key))) if x is None else x
            if x is None:
                raise InputError(f"row {number} has the unknown point {brief(key)}; {suggestion(key, points)}")
            if x in cells:
                raise InputError(f"row {number} labels the point {brief(points[x])} twice; keep one")
            cells[x] = label
        if len(cells) < len(points):
            absent = next(point for x, point in enumerate(points) if x not in cells)
            raise InputError(f"row {number} gives the point {brief(absent)} no label; add one")
        table.append([cells[x] for x in range(len(points))])
    return table
