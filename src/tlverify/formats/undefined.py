"""Cells that have no label, and labels that look as if they were meant that way."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Any

from ..runtime.errors import InputError, Rejected, brief
from ..tables import Table, label_key
from ..tables.labels import NO_MEASURE, is_missing, plain_label
from .cells import MISSING, label_of

BITS_AS_TEXT = ("0", "1", "-1", "+1", "+", "-")


def require_defined(table: Table, mark: Any) -> None:
    """Refuses a class in which some cell holds the mark."""
    keys = _keys_of(mark)
    for point, column in zip(table.points, table.columns):
        for code, label in enumerate(column.labels):
            if label_key(label) in keys:
                concept = table.concepts[column.codes.index(code)]
                cell = f"concept {brief(concept)} is undefined ({brief(label)}) at point {brief(point)}"
                raise InputError(f"{cell}, and {NO_MEASURE}; give the cell a label")


def _keys_of(mark: Any) -> set[Hashable]:
    """A flag is always text, so text also stands for the number or boolean that it spells."""
    if is_missing(mark):  # every reader refuses such a cell already
        return set()
    keys = {label_key(plain_label(mark))}
    if isinstance(mark, str):
        with suppress(Rejected):
            keys.add(label_key(label_of(mark)))
    return keys


def doubts_about_stars(table: Table) -> Iterator[str]:
    """Among bits or numbers, * is the usual mark of a partial class. Among words it is one more word."""
    if not any("*" in column.labels for column in table.columns):
        return
    others = (label for column in table.columns for label in column.labels if label != "*")
    if all(label in BITS_AS_TEXT or not isinstance(label, str | list) for label in others):
        yield (
            "* is read as a label like any other; if it marks an undefined cell, pass --undefined '*' "
            f"(undefined='*' in tv.load), which refuses the class, as {NO_MEASURE}"
        )


def doubts_about_missing_words(table: Table) -> Iterator[str]:
    """For formats in which text such as "n/a" is a label, although a table would take it for a gap."""
    for point, column in zip(table.points, table.columns):
        for label in column.labels:
            if type(label) is str and MISSING.fullmatch(label):
                yield f"at point {brief(point)}, the text {brief(label)} counts as a label, and not as a missing one"
                return
