"""Tables that list one prediction a line, and so are not yet a table of concepts by points."""

from __future__ import annotations

import re

from ..runtime.errors import InputError
from .cells import name_of
from .grid import Coded
from .labels import is_name_word
from .layout import is_heading
from .reading import Reading

PREDICTION = re.compile(r"(?i)(y[ _]?)?pred(iction|icted)?([ _](label|class))?")
LABEL = re.compile(r"(?i)label|value|output|answer|class|y")
CONCEPT = re.compile(r"(?i)(model|concept|hypothesis|classifier)([ _.-](id|name))?")


def require_wide_form(columns: list[Coded], reading: Reading) -> None:
    """`columns` still hold the first row. A user who says that no column names the rows is only warned."""
    columns = columns if columns[0].values[0].strip() else columns[1:]  # pandas and R number the rows
    headings = [name_of(column.values[0]) for column in columns]
    if not 3 <= len(columns) <= 5 or not all(map(is_heading, headings)) or reading.header is False or reading.drop:
        return
    label = next((x for x in range(2, len(columns)) if PREDICTION.fullmatch(headings[x])), None)
    if label is None and any(map(is_name_word, headings[:2])):
        label = 2 if len(columns) == 3 or LABEL.fullmatch(headings[2]) else None
    if label is None or not _are_keys(columns[0], columns[1]):
        return
    concept, point = headings[1::-1] if CONCEPT.fullmatch(headings[1]) else headings[:2]
    pivot = f"pandas.read_csv(FILE).pivot(index={concept!r}, columns={point!r}, values={headings[label]!r})"
    message = f"it seems to hold one prediction a line, not one concept; pivot it with {pivot}.to_csv('wide.csv')"
    if (len(columns[0].values) - 1) * (len(columns[1].values) - 1) > len(columns[0].codes) - 1:
        message += ", and read that with --undefined '', as some pairs have no line"
    if reading.names is not False:
        raise InputError(message)
    reading.warnings.append(message)


def _are_keys(one: Coded, other: Coded) -> bool:
    """Whether both columns repeat their cells, while together they tell the rows apart."""
    rows = len(one.codes)
    repeating = len(one.values) < rows and len(other.values) < rows
    return repeating and len(set(zip(one.codes, other.codes))) == rows
