"""Writes lists, comments and the user's class in Lean's syntax.

In Lean a point, a concept and a label are all numbers. Comments beside the table give the user's names for them.
"""

from __future__ import annotations

import json
import textwrap
from collections.abc import Hashable, Iterable
from decimal import Decimal
from typing import Any

from ..checker.core.column import label_key
from ..checker.core.table import Table
from ..model.phrases import printable
from ..runtime.files import to_json

WIDTH = 100

LARGEST_KEPT = 10**6

MOST_LISTED_CELLS = 600  # a list costs Lean about a millisecond a cell, and a numeral next to nothing


def listed(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def filled(items: Iterable[object], indent: int) -> list[str]:
    """Lines of as many items as fit, with commas between them."""
    lines: list[str] = []
    for item in map(str, items):
        if lines and indent + len(lines[-1]) + len(item) + 3 <= WIDTH:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    return lines


def wrapped(items: Iterable[object], indent: int = 4) -> str:
    """A list that may be long. One that needs several lines starts on a new one."""
    lines = filled(items, indent)
    return listed(lines) if len(lines) < 2 else one_a_line(lines, indent)


def one_a_line(items: Iterable[str], indent: int = 4) -> str:
    return "[" + ",".join(f"\n{' ' * indent}{item}" for item in items) + "]"


def comment(text: str) -> str:
    """A one-line comment. All of a user's text enters the file through here.

    `printable` escapes line breaks, so the text cannot end the comment and be read as Lean.
    """
    return f"-- {printable(text)}".rstrip()


def paragraph(text: str) -> str:
    lines = textwrap.wrap(printable(text), WIDTH - len("-- "), break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(comment, lines))


class Numbering:
    """Gives each label the natural number that stands for it in Lean.

    If all labels are small natural numbers they are kept. Otherwise all are numbered from 0. `values` are further
    labels that need a number, such as those that a shape names. With `bits`, the two labels of each point become 0 and
    1.
    """

    def __init__(self, table: Table, values: Iterable[Any] = (), bits: bool = False) -> None:
        self.table = table
        distinct: dict[Hashable, Any] = {}
        for label in (*(label for column in table.columns for label in column.labels), *values):
            distinct.setdefault(label_key(label), label)
        self.labels = list(distinct.values())
        if all(isinstance(label, int | float | Decimal) for label in self.labels):
            self.labels.sort()  # so that false and -1 become 0, and true and 1 become 1
        self.kept = all(_is_natural(label, 1 if bits else LARGEST_KEPT) for label in self.labels)
        self.by_point = bits and len(self.labels) > 2
        self._numbers = {label_key(label): int(label) if self.kept else i for i, label in enumerate(self.labels)}

    def of(self, label: Any) -> int:
        """The number of a label. Do not use it if `by_point` is set, since the number then depends on the point."""
        return self._numbers[label_key(label)]

    def at(self, x: int, label: Any) -> int:
        """The number of a label that some concept gives the point x."""
        return self.table.columns[x].code_of[label_key(label)] if self.by_point else self.of(label)

    def rows(self) -> list[list[int]]:
        columns = []
        for x, column in enumerate(self.table.columns):
            numbers = [self.at(x, label) for label in column.labels]
            columns.append([numbers[code] for code in column.codes])
        return [[column[c] for column in columns] for c in range(self.table.size)]


def _is_natural(label: Any, largest: int) -> bool:
    is_number = isinstance(label, int | float | Decimal) and not isinstance(label, bool)
    return is_number and 0 <= label <= largest and label == int(label)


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
