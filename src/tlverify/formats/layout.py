"""Whether a table's first row is a header and its first column holds names. In doubt, these refuse."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from ..runtime.errors import InputError, Rejected, brief
from ..tables import label_key
from .cells import SPACES, is_word, label_of, number
from .grid import Coded
from .labels import is_name_word
from .reading import Reading

EDGE_HEADINGS = (
    r"(source|src|from|fromnodeid|u|head|(node|vertex|id)_?1) (target|dst|dest|to|tonodeid|v|tail|(node|vertex|id)_?2)"
)


def names_edges(cells: Sequence[str]) -> bool:
    return re.fullmatch(EDGE_HEADINGS, " ".join(cell.strip().lower() for cell in cells[:2])) is not None


@lru_cache(maxsize=4096)
def _key(cell: str) -> Hashable:
    try:
        return label_key(label_of(cell))
    except Rejected:
        return None


class Profile:
    """What some cells of one column are like."""

    def __init__(self, column: Coded, reading: Reading) -> None:
        self.values, self.rows, self.reading = column.values, len(column.codes), reading

    @cached_property
    def keys(self) -> list[Any]:
        return list(map(_key, self.values))

    @cached_property
    def numeric(self) -> bool:
        """No text, apart from missing cells and marks such as *."""
        defined = self.reading.defined(self.values)
        return bool(defined) and not any(map(is_heading, defined))

    @cached_property
    def distinct(self) -> bool:
        return len(self.values) == self.rows == len(set(self.keys))

    @property
    def counts_rows(self) -> bool:
        return self.keys in (list(range(self.rows)), list(range(1, self.rows + 1)))

    @cached_property
    def words(self) -> bool:
        return all(map(is_word, self.values)) and not any(map(self.reading.is_undefined, self.values))


def is_heading(cell: str) -> bool:
    return is_word(cell) and re.search(r"\w", cell) is not None


def text_over_numbers(first: list[str], body: list[Profile]) -> bool:
    """Whether a row is all text that no cell below repeats, and some column under it has no text."""
    named = all(is_heading(cell) and _key(cell) not in column.keys for cell, column in zip(first, body))
    return named and any(column.numeric for column in body)


def has_header(first: list[str], body: list[Profile], line: int, reading: Reading) -> bool:
    corner = first[0].strip(SPACES)
    if not corner and reading.is_undefined("") and not _only_headings(first[1:], body):
        return _unsure(first, line)
    if not corner and len(first) > 1:  # as pandas and R write a table with row names
        if all(map(is_word, first[1:])):
            if body[0].distinct or text_over_numbers(first[1:], body[1:]):
                return True
        elif body[0].distinct and (body[0].words or _rising([_key(cell) for cell in first[1:]])):
            return True
        return _unsure(first, line)
    if is_name_word(corner) and _key(corner) not in body[0].keys and len(first) > 1:
        return True
    if any(reading.is_undefined(cell) and number(cell.strip(SPACES)) is None for cell in first):
        labels = {key for column in body for key in column.keys}  # with the mark in it, it is likely a row of these
        strange = any(is_heading(cell) and _key(cell) not in labels for cell in reading.defined(first))
        return strange and _unsure(first, line)
    if text_over_numbers(first, body):
        return True
    if not body[0].rows and any(map(is_heading, first)):
        return _unsure(first, line)
    whole = first
    if len(first) > 1 and is_word(corner) and body[0].distinct and body[0].words and _key(corner) not in body[0].keys:
        stems = {re.sub("[0-9]+", "0", name.strip(SPACES)) for name in (corner, *body[0].values[:20])}
        if len(stems) == 1:  # h1 above h2 and h3
            return False
        first, body = first[1:], body[1:]  # a name or a heading, which says nothing either way
    keys = [_key(cell) for cell in first]
    if None in keys:
        return False if not any(map(is_heading, first)) else _unsure(whole, line)
    recurs = [key in column.keys for key, column in zip(keys, body)]
    if any(map(is_heading, first)):
        # Headings differ from each other, and seldom equal a label.
        seen = all(again for cell, again in zip(first, recurs) if is_heading(cell))
        possible = len(set(keys)) == len(keys) and all(map(is_word, first))
        return False if seen and not possible else _unsure(whole, line)
    if len(keys) > 1 and len(set(keys)) == len(keys) and body[0].rows:
        vocabulary = {key for column in body for key in column.keys}
        repetitive = 2 * len(vocabulary) <= len(body) * body[0].rows
        counting = keys == list(range(len(keys))) or (
            keys == list(range(1, len(keys) + 1)) and len(keys) > 2 and not all(recurs)
        )
        foreign = not any(recurs) or (_rising(keys) and not vocabulary.issuperset(keys))
        over_text = all(column.words for column in body) and not any(recurs)
        if counting or over_text or (foreign and repetitive):
            return _unsure(whole, line)
    return False


def _only_headings(cells: list[str], body: list[Profile]) -> bool:
    """Whether these cells, beside an empty corner, cannot be labels: none recurs, and they or the names are words."""
    labels = {key for column in body for key in column.keys}
    return labels.isdisjoint(map(_key, cells)) and (all(map(is_word, cells)) or body[0].words)


def _rising(keys: list[Any]) -> bool:
    numbers = not any(isinstance(key, str | tuple | None) for key in keys)
    return numbers and all(a < b for a, b in zip(keys, keys[1:]))


def _unsure(first: list[str], line: int) -> bool:
    raise InputError(f"line {line}: is {brief(first)} a header or a row of labels? Pass --header or --no-header")


def has_names(header: list[str] | None, columns: list[Profile], position: int) -> bool:
    """Whether the first of these columns, which is the file's column `position`, holds names."""
    first, others = columns[0], columns[1:]
    if not others:
        return False
    if header is not None and (not header[0] or (is_name_word(header[0]) and first.distinct)):
        return True
    doubtful = header is not None and is_name_word(header[0])
    if first.rows > 1 and not doubtful:
        foreign = not {key for column in others for key in column.keys}.issuperset(first.keys)
        if first.distinct and foreign and not first.numeric:
            if first.words and all(column.numeric for column in others):
                return True
            doubtful = True
        elif first.distinct and first.rows > 2:
            alone = [not column.distinct for column in others]
            doubtful = (first.counts_rows and (foreign or any(alone))) or (foreign and first.rows > 3 and all(alone))
        elif first.words and 2 * len(first.values) > first.rows > 2:  # names, of which one may be repeated
            doubtful = all(map(is_heading, first.values)) and all(column.numeric for column in others)
    elif not doubtful:
        doubtful = not first.numeric and all(column.numeric for column in others)
    if doubtful:
        raise InputError(
            f"does column {position}, with {brief(first.values[:3])}, hold names or labels? "
            f"Pass --names {position} or --no-names"
        )
    return False
