"""A user's labelled stream: a CSV file, or pairs."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Iterable
from typing import Any

from ..runtime.errors import InputError, Rejected, Unreadable, as_input_error, brief, suggestion
from ..runtime.files import PathLike, parse_json, read_file
from ..tables import Column, Table, label_key
from ..tables.labels import plain_label


def read_stream(table: Table, stream: Any) -> tuple[list[int], list[Any]]:
    """The points and the labels. A label need not be one that any concept gives."""
    from_file = isinstance(stream, str | os.PathLike)
    points, labels, names = [], [], set(table.points)
    for place, name, label in _lines(stream) if from_file else _pairs(stream):
        try:
            points.append(table.point(name if name in names else name.strip()))
        except Rejected as error:
            raise InputError(f"{place}: {error}; {suggestion(name, table.points)}") from None
        with as_input_error(place):
            labels.append(_label(table.columns[points[-1]], label) if from_file else plain_label(label))
    if not points:
        raise InputError("the stream has no rounds; give a point and a label for each")
    return points, labels


def _pairs(stream: Any) -> Iterable[tuple[str, str, Any]]:
    if not isinstance(stream, Iterable):
        raise InputError(f"a stream is the path of a CSV file or a list of (point, label) pairs, not {brief(stream)}")
    for t, pair in enumerate(stream, 1):
        if isinstance(pair, str) or not isinstance(pair, Iterable) or len(cells := list(pair)) != 2:
            raise InputError(f"round {t} of the stream must be a pair (point, label), not {brief(pair)}")
        yield f"round {t} of the stream", str(cells[0]), cells[1]


def _lines(path: PathLike) -> Iterable[tuple[str, str, Any]]:
    try:
        text = read_file(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as a UTF-8 CSV file") from None
    first_line = text.lstrip().partition("\n")[0]
    delimiter = next((mark for mark in "\t,;" if mark in first_line), ",")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader if any(map(str.strip, row))]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}; check its quotes") from None
    heading = [cell.strip().lower() for cell in rows[0][1]] if rows else []
    if headed := "point" in heading and "label" in heading:
        width, point, label = len(heading), heading.index("point"), heading.index("label")
    else:
        width, point, label = 2, 0, 1
    for line, row in rows[headed:]:
        if len(row) != width or not row[label].strip():
            wanted = f"{width} cells with a label" if headed else "a point and a label, or a heading that names them"
            raise InputError(f"{path}, line {line}: found {brief(row)}; give {wanted}")
        yield f"{path}, line {line}", row[point], row[label]


def _label(column: Column, cell: str) -> Any:
    """The label at this point that the cell spells; else what it would be in JSON; else the text."""
    text = cell.strip()
    for spelling in (cell, text):
        if label_key(spelling) in column.code_of:
            return spelling
    try:
        return plain_label(parse_json(text.lower() if text.lower() in ("true", "false") else text))
    except (Rejected, Unreadable):
        return text
