"""The mark of a cell that has no label, and labels that look as if they were meant that way."""

from __future__ import annotations

import re
import shlex
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from typing import Any

from ..runtime.errors import InputError, Rejected, as_input_error, brief
from ..tables import Table, label_key
from ..tables.labels import is_missing, item, plain_label
from .cells import MISSING, SPACES, label_of, spell

BITS_AS_TEXT = ("0", "1", "-1", "+1", "+", "-")
NULL_WORDS = re.compile(r"(?i)|null|none|nan|nat|<na>")  # how programs write None, NaN and their kin
MARK_LINE = "# undefined:"  # how a table of text states its own mark


class NoMark(Enum):
    """The default of `undefined=`, since None is a mark."""

    NO_MARK = "no mark"

    def __repr__(self) -> str:
        return "<no mark>"


NO_MARK = NoMark.NO_MARK


@dataclass(frozen=True)
class Mark:
    """Which cells are undefined."""

    given: Any  # as the user wrote it
    label: Any  # what a saved class has in those cells: a label, or None
    keys: frozenset[Hashable] = frozenset()  # the labels that stand for it
    nulls: bool = False  # whether None, NaN and their kin do
    text: str | None = None  # a cell of text that does, whatever it would otherwise mean

    @staticmethod
    def exactly(value: Any) -> Mark:
        """For a mark that comes with the cells, and so has their type."""
        value = item(value)
        if is_missing(value):
            return Mark(value, None, text="") if isinstance(value, str) else Mark(value, None, nulls=True)
        with as_input_error("the mark of undefined cells"):
            label = plain_label(value)
        return Mark(value, label, frozenset([label_key(label)]))

    @staticmethod
    def of_cell(cell: str) -> Mark:
        """For a mark that is spelt like a cell of a table."""
        text = cell.strip(SPACES)
        with suppress(Rejected):
            label = label_of(text)
            return Mark(text, label, frozenset([label_key(label)]), text=text)
        null = NULL_WORDS.fullmatch(text) is not None
        return Mark(text, None if null else text, nulls=null or text == "NA", text=text)

    @staticmethod
    def of_option(value: Any) -> Mark:
        """A flag is always text, so text also stands for the number, boolean or null that it spells."""
        if not isinstance(value, str):
            return Mark.exactly(value)
        mark = Mark.of_cell(value)
        return Mark(value, mark.label, mark.keys | {label_key(value)}, text=mark.text) if mark.keys else mark

    def __str__(self) -> str:
        return "null" if self.given is None else brief(self.given)

    def is_value(self, value: Any) -> bool:
        """Whether a Python value is the mark, before it is made a label."""
        value = item(value)
        return value == self.text if isinstance(value, str) else self.nulls and is_missing(value)

    def is_cell(self, cell: Any) -> bool:
        """The same for a cell of a table, where the words for a gap have any letter case."""
        if not isinstance(cell, str):
            return self.is_value(cell)
        text = cell.strip(SPACES)
        if self.text is None:
            return self.nulls and (text == "NA" or NULL_WORDS.fullmatch(text) is not None)
        return text == self.text or (text.lower() == self.text.lower() and MISSING.fullmatch(text) is not None)

    def agrees_with(self, own: Mark) -> bool:
        """Whether this option names the mark that an instance states for itself."""
        same_text = own.text is not None and own.text == self.text
        return same_text or self.is_value(own.label) or not self.keys.isdisjoint(own.keys)


def advice_on_gap(cell: Any, mark: Mark | None) -> str:
    """The end of the message about a cell that is missing, but is not the mark."""
    if mark is not None:
        return f"; only {mark} marks an undefined cell here"
    value = cell.strip(SPACES) if isinstance(cell, str) else None
    flag = shlex.quote(value) if value is not None else "nan" if isinstance(cell, float) else "null"
    return f"; if such cells are undefined, pass --undefined {flag} (undefined={value!r} in Python)"


def require_unmarked(table: Table, mark: Mark) -> None:
    """For a set system, a graph or a certificate, whose cells are not read one by one."""
    for point, column in zip(table.points, table.columns):
        for key in mark.keys.intersection(label_key(label) for label in column.labels if label is not None):
            raise InputError(
                f"point {brief(point)} has the label {brief(column.labels[column.code_of[key]])}, but sets, graphs "
                "and certificates take no mark; leave out --undefined, or `tlverify convert --to csv` it first"
            )


def hints_about_stars(table: Table) -> Iterator[str]:
    """Among bits or numbers, * is the usual mark of a partial class. Among words it is one more word."""
    others = (label for column in table.columns for label in column.labels if label != "*")
    starred = any("*" in column.labels for column in table.columns)
    if starred and all(label in BITS_AS_TEXT or not isinstance(label, str | list) for label in others):
        yield "* is a label like any other; if it marks undefined cells, pass --undefined '*' (undefined='*' in Python)"


def hints_about_missing_words(table: Table) -> Iterator[str]:
    """For an instance object, in which text such as "n/a" is a label."""
    words = (y for column in table.columns for y in column.labels if type(y) is str and MISSING.fullmatch(y))
    return (f"the text {brief(word)} counts as a label, and not as a missing one" for word in islice(words, 1))


def require_mark_to_hit(table: Table, mark: Mark) -> None:
    """A mark that misses its cells by its type or its letter case would silently give a total class."""
    if table.partial or mark.label is None:
        return
    spelt = spell(mark.label).lstrip("'").lower()
    for label in {label for column in table.columns for label in column.labels if not isinstance(label, list)}:
        if spell(label).lstrip("'").lower() == spelt:
            raise InputError(f"no cell holds the mark {mark}; make it {brief(label)}, or leave it out")
