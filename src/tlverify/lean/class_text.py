"""The user's table in Lean, with their names in comments."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from ..runtime.files import to_json
from .layout import comment, filled
from .numbering import Numbering

MOST_LISTED_CELLS = 600  # a list costs Lean about a millisecond a cell, and a numeral next to nothing


def class_in_lean(numbering: Numbering, name: str | None) -> str:
    table, rows = numbering.table, numbering.rows()
    points = len(table.columns)
    if len(rows) * points <= MOST_LISTED_CELLS:
        width = max((len(str(label)) for row in rows for label in row), default=1)
        maker, written = f"table {points}", [f"[{', '.join(f'{label:{width}}' for label in row)}]" for row in rows]
    else:
        width = len(str(max(map(max, rows))))
        between = "_" if width > 1 else ""
        maker, written = f"numerals {points} {width}", [between.join(f"{y:0{width}}" for y in row) for row in rows]
    lines = [f"  {row}, {comment(concept)}" for row, concept in zip(written, table.concepts)]
    return "\n".join([*_legend(numbering, name), f"def C : Class (Fin {points}) := {maker} [", *lines, "]"])


def _legend(numbering: Numbering, name: str | None) -> list[str]:
    table = numbering.table
    repeats = " Equal rows are listed once." if len(table.row_concepts) > table.size else ""
    lines = [comment(name)] if name else []
    lines += _key(f"A row is a concept.{repeats} The points are", table.points)
    if numbering.by_point:
        for x, column in enumerate(table.columns):
            lines += _key(f"At point {x} the labels are", column.labels)
    elif not numbering.kept:
        lines += _key("The labels are", numbering.labels)
    return lines


def _key(opening: str, items: Iterable[Any]) -> list[str]:
    """Comments that give each item's number. A line breaks only between items."""
    entries = [f"{number}: {_shown(item)}" for number, item in enumerate(items)] or ["none"]
    lines = filled([f"{opening} {entries[0]}", *entries[1:]], len("-- "))
    return [*(comment(f"{line},") for line in lines[:-1]), comment(f"{lines[-1]}.")]


def _shown(item: Any) -> str:
    return json.dumps(item, ensure_ascii=False) if isinstance(item, str) else to_json(item, compact=True)
