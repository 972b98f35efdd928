"""Tables that list one prediction a line, and so are not yet a table of concepts by points."""

from __future__ import annotations

import re

from ..runtime.errors import InputError
from .cells import is_heading
from .grid import Coded
from .labels import is_name_word
from .reading import Reading

PREDICTION = re.compile(r"(?i)(y[ _]?)?pred(iction|icted)?([ _](label|class))?")
LABEL = re.compile(r"(?i)label|value|output|answer|class|y")
CONCEPT = re.compile(r"(?i)(model|concept|hypothesis|classifier)([ _.-](id|name))?")


def require_wide_form(headings: list[str], columns: list[Coded], reading: Reading) -> None:
    if not headings[0]:  # pandas and R number the rows
        headings, columns = headings[1:], columns[1:]
    settled = reading.names is False or reading.drop or reading.literal or reading.as_is
    if settled or not 3 <= len(columns) <= 5 or not all(map(is_heading, headings)):
        return
    label = next((x for x in range(2, len(columns)) if PREDICTION.fullmatch(headings[x])), None)
    if label is None and any(map(is_name_word, headings[:2])):
        label = 2 if len(columns) == 3 or LABEL.fullmatch(headings[2]) else None
    one, other, rows = len(columns[0].values), len(columns[1].values), len(columns[0].codes)
    # The first two columns repeat their cells, while together they tell the rows apart.
    if label is None or max(one, other) >= rows or len(set(zip(columns[0].codes, columns[1].codes))) < rows:
        return
    concept, point = headings[1::-1] if CONCEPT.fullmatch(headings[1]) else headings[:2]
    pivot = f"pandas.read_csv(FILE).pivot(index={concept!r}, columns={point!r}, values={headings[label]!r})"
    gaps = ", and read that with --undefined '', as some pairs have no line" * (one * other > rows)
    cure = f"If each line is a concept, pass --no-names; otherwise pivot it with {pivot}.to_csv('wide.csv'){gaps}"
    raise InputError(f"it seems to hold one prediction a line. {cure}")
