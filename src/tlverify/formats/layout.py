"""Whether a table's first row is a header and its first column holds names: yes, no, or None if it may be either.

A cell is text from a file or a Python value. A `matrix` is a bare list, an array or a printed matrix. No program
numbers its columns, and most hold nothing but labels, so it takes more to cast doubt on one.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from ..runtime.errors import Rejected
from ..tables import label_key
from ..tables.labels import plain_label
from .cells import is_blank, is_heading, is_word, label_of
from .grid import Coded
from .labels import is_name_word
from .options import Reading

EDGE_HEADINGS = (
    r"(source|src|from|fromnodeid|u|head|(node|vertex|id)_?1) (target|dst|dest|to|tonodeid|v|tail|(node|vertex|id)_?2)"
)
_label_of_text = lru_cache(maxsize=4096)(label_of)


def names_edges(cells: Sequence[str]) -> bool:
    return re.fullmatch(EDGE_HEADINGS, " ".join(cell.strip().lower() for cell in cells[:2])) is not None


def key_of(cell: Any) -> Hashable:
    """Equal for cells that say the same, and None for one that holds no label."""
    try:
        return label_key(_label_of_text(cell) if isinstance(cell, str) else plain_label(cell))
    except Rejected:
        return None


class Profile:
    """What some cells of one column are like."""

    def __init__(self, column: Coded, reading: Reading) -> None:
        self.values, self.rows, self.reading = column.values, len(column.codes), reading

    @cached_property
    def keys(self) -> list[Any]:
        return list(map(key_of, self.values))

    @cached_property
    def numeric(self) -> bool:
        """No text, apart from missing cells and marks such as *."""
        defined = self.reading.defined(self.values)
        return bool(defined) and not any(map(is_heading, defined))

    @property
    def distinct(self) -> bool:
        return len(self.values) == self.rows == len(set(self.keys))

    @property
    def counts_rows(self) -> bool:
        return self.distinct and self.keys in (list(range(self.rows)), list(range(1, self.rows + 1)))

    @cached_property
    def words(self) -> bool:
        return all(map(is_word, self.values)) and not any(map(self.reading.is_undefined, self.values))


def labels_in(columns: Sequence[Profile]) -> set[Hashable]:
    return {key for column in columns for key in column.keys}


def text_over_numbers(first: list[Any], body: list[Profile]) -> bool:
    """Whether a row is all text that no cell below repeats, and some column under it has no text."""
    named = all(is_heading(cell) and key_of(cell) not in column.keys for cell, column in zip(first, body))
    return named and any(column.numeric for column in body)


def has_header(first: list[Any], body: list[Profile], matrix: bool, reading: Reading) -> bool | None:
    corner, keys, labels = first[0], list(map(key_of, first)), labels_in(body)
    if is_blank(corner) and len(first) > 1:  # as pandas and R write a table with row names
        worded = all(map(is_word, first[1:])) or body[0].words
        named = worded and labels.isdisjoint(keys[1:]) if reading.is_undefined(corner) else worded or _rising(keys[1:])
        if (named and body[0].distinct) or text_over_numbers(first[1:], body[1:]):
            return True
        return False if matrix and not labels.isdisjoint(keys[1:]) else None
    if is_name_word(corner) and keys[0] not in body[0].keys and len(first) > 1:
        return True
    if any(reading.is_undefined(cell) and not isinstance(key, int) for cell, key in zip(first, keys)):
        return None if any(is_heading(c) and key_of(c) not in labels for c in reading.defined(first)) else False
    if text_over_numbers(first, body):
        return True
    if len(first) > 1 and is_word(corner) and body[0].distinct and body[0].words and keys[0] not in body[0].keys:
        stems = {re.sub("[0-9]+", "0", name.strip()) for name in (corner, *body[0].values[:20])}
        if len(stems) == 1:  # h1 above h2 and h3
            return False if body[0].rows else None
        first, keys, body = first[1:], keys[1:], body[1:]  # a name or a heading, which says nothing either way
    return None if _could_head(first, keys, body, matrix) else False


def _could_head(first: list[Any], keys: list[Any], body: list[Profile], matrix: bool) -> bool:
    """Headings differ from each other, and seldom equal a label."""
    distinct, labels = len(set(keys)) == len(keys), labels_in(body)
    if matrix:
        return distinct and all(map(is_heading, first)) and labels.isdisjoint(keys) and body[0].rows > 0
    recurs = [key in column.keys for key, column in zip(keys, body)]
    if any(map(is_heading, first)):
        strange = any(is_heading(cell) and not again for cell, again in zip(first, recurs))
        return strange or None in keys or (distinct and all(map(is_word, first)))
    if len(keys) == 1 or not distinct or None in keys or not body[0].rows:
        return False
    from_one = keys == list(range(1, len(keys) + 1)) and len(keys) > 2 and not all(recurs)
    foreign = not any(recurs) or (_rising(keys) and not labels.issuperset(keys))
    repetitive = 2 * len(labels) <= len(body) * body[0].rows or all(column.words for column in body)
    return keys == list(range(len(keys))) or from_one or (foreign and repetitive)


def _rising(keys: list[Any]) -> bool:
    numbers = not any(isinstance(key, str | tuple | None) for key in keys)
    return numbers and all(a < b for a, b in zip(keys, keys[1:]))


def has_names(heading: str | None, first: Profile, others: list[Profile], matrix: bool) -> bool | None:
    if heading == "" or is_name_word(heading):
        return True if first.distinct or not heading else None
    if first.numeric:
        return None if is_index(first, others, matrix) else False
    among_numbers = first.words and all(column.numeric for column in others)
    if not first.distinct:  # names, of which one may be repeated
        return None if among_numbers and 2 * len(first.values) > first.rows > 2 else False
    if among_numbers:
        return True if first.rows > 1 else None
    foreign = set(first.keys) - labels_in(others)
    return None if first.rows > 1 and len(foreign) >= (first.rows if matrix else 1) else False


def is_index(column: Profile, others: list[Profile], matrix: bool) -> bool:
    """Whether a column of numbers looks as if it only told the rows apart."""
    if column.rows < 3 or not column.distinct:
        return False
    foreign, repeating = not labels_in(others).issuperset(column.keys), [not other.distinct for other in others]
    if matrix:
        return column.counts_rows and foreign and column.rows > 3
    return (column.counts_rows and (foreign or any(repeating))) or (foreign and column.rows > 3 and all(repeating))
