"""A class as CSV that reads back as the same class, and that a spreadsheet does not run as formulas."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain

from ..runtime.errors import InputError
from ..tables import MAX_CELLS, Table
from .cells import as_field, spell
from .labels import NO_CONCEPT
from .spreadsheets import WEIGHTS
from .syntax import is_cut_off
from .undefined import MARK_LINE

MAX_CELL_LENGTH = 131_072  # of a quoted cell: what Python's csv module reads


def csv_lines(table: Table) -> Iterator[str]:
    """A header with an empty corner, then each row after its name. Any refusal comes before the first line."""
    if not table.columns:
        raise InputError("a class without points has no CSV form; write it as JSON")
    if len(table.row_concepts) * len(table.columns) > MAX_CELLS:
        raise InputError(f"as CSV the class would have more than the limit of {MAX_CELLS:,} cells; write it as JSON")
    head = [] if table.weights is None else [f"{WEIGHTS} {' '.join(map(str, table.weights))}\n"]
    mark = _spelt_mark(table.mark)
    head += [f"{MARK_LINE} {mark}\n"] * table.partial
    head.append(",".join(["", *map(_name, table.points)]) + "\n")
    cells = [[mark if label is None else _cell(label) for label in column.labels] for column in table.columns]
    columns = [(spelt, column.codes) for spelt, column in zip(cells, table.columns)]
    rows = zip(list(map(_name, table.row_names)), table.row_concepts)
    return chain(head, (f"{name},{','.join([spelt[codes[c]] for spelt, codes in columns])}\n" for name, c in rows))


def _spelt_mark(mark: object) -> str:
    """A mark that would need quotation marks in a cell gives way to null."""
    text = str(mark) if mark in ("?", "NA") else spell(mark)
    return text if text == as_field(text, is_cut_off(text)) and len(text) <= MAX_CELL_LENGTH else "null"


def _name(name: str) -> str:
    """A name such as Total is spelt so that no reader takes it for one."""
    return as_field("'" + json.dumps(name)) if NO_CONCEPT.fullmatch(name) else _cell(name)


def _cell(label: object) -> str:
    text = spell(label)
    if len(text) > MAX_CELL_LENGTH:
        raise InputError(f"a label or a name is longer than the limit of {MAX_CELL_LENGTH:,} for CSV; write JSON")
    return as_field(text, quoted=is_cut_off(text))
