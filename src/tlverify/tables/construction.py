"""Builds large tables on whole `bytes`, not cell by cell, and turns a sparse table back into its sets."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from itertools import chain
from operator import countOf
from typing import Any

from ..runtime.files import collection_paused
from . import Column, Table, label_key, renumber


def column_of(cells: Sequence[Any]) -> Column:
    """The same as `Column.of`, but a cell may be None for undefined."""
    kinds = set(map(type, cells))
    if type(None) in kinds:
        return Column.of_partial(cells, None)
    if kinds == {str}:
        spellings = list(dict.fromkeys(cells))
        if all(map(str.isascii, spellings)):  # then each is its own key
            return Column(spellings, renumber(cells))
    return Column.of(cells)


def column_of_bytes(cells: bytes) -> Column:
    """The same as `Column.of`, without visiting each cell."""
    labels, unseen = b"", cells
    while unseen:
        labels += bytes(dict.fromkeys(unseen[:64]))
        unseen = unseen.translate(None, labels)
    to_code = bytes.maketrans(labels, bytes(range(len(labels))))
    return Column(list(labels), cells.translate(to_code))


def byte_columns(rows: list[list[Any]]) -> list[Column] | None:
    """The columns of equally long rows, if every cell is a whole number from 0 to 255."""
    try:
        flat = b"".join(map(bytearray, rows))
    except (TypeError, ValueError):
        return None
    if countOf(map(type, chain.from_iterable(rows)), int) != len(flat):  # `bytearray` takes booleans too
        return None
    width = len(rows[0])
    return [column_of_bytes(flat[x::width]) for x in range(width)]


def table_of_columns(
    columns: list[Column], rows: int, names: Any = None, points: Any = None, weights: Any = None
) -> Table:
    """Builds a table from columns of `rows` cells each. Equal rows become one concept."""
    keys = row_keys(columns, rows)
    row_concepts = range(rows) if len(set(keys)) == rows else renumber(keys)
    return Table.without_repeats(columns, row_concepts, names, points, weights)


def with_mark(table: Table, mark: Any) -> Table:
    """Marks the table as partial if it has undefined cells, and records `mark` as how to write one.

    If the mark is also a label it would be ambiguous, so undefined cells are then written as None.
    """
    table.partial = any(column.undefined is not None for column in table.columns)
    if table.partial and mark is not None and not any(label_key(mark) in column.code_of for column in table.columns):
        table.mark = mark
    return table


def with_every_point(table: Table) -> Table:
    """The same table, but with its twins and constant points counted as essential."""
    whole = copy(table)
    whole.essential = list(range(len(table.columns)))
    return whole


def row_keys(columns: list[Column], rows: int) -> list[bytes]:
    """A key for each row, such that two rows have the same key exactly when they are equal."""
    planes = []  # each has one byte a row
    for column in columns:
        codes = bytes(column.codes)
        code_size = len(codes) // rows
        planes += [codes[byte::code_size] for byte in range(code_size)]
    flat = b"".join(planes)
    return [flat[row::rows] for row in range(rows)]


def members_of(table: Table) -> list[list[Any]]:
    """For each concept of a sparse table, the points that it labels 1."""
    with collection_paused():
        sets: list[list[int]] = [[] for _ in range(table.size)]
    for x, column in enumerate(table.columns):
        for concept in column.ones:  # type: ignore[attr-defined]
            sets[concept].append(x)
    return sets
