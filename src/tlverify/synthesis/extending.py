"""Gives a disambiguation the labels of the partial class that it extends."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import chain, count
from typing import Any

from ..checker.absence.disambiguation import check_disambiguation, written_rows
from ..checker.absence.possible_concepts import label_codes
from ..checker.absence.scope import PartialRows
from ..checker.core.base import Rejected, never_stop
from ..checker.core.table import Table
from .tables import Rows


def from_witness_table(rows: Rows, extends: PartialRows) -> Rows:
    """Its first rows extend those of the partial class, on its first columns."""
    columns = zip(zip(*rows), zip(*extends))
    known = [{code: key for code, key in zip(codes, keys) if key is not None} for codes, keys in columns]
    return _labelled([row[: len(known)] for row in rows], known, extends)


def from_possible_concepts(rows: Rows, extends: PartialRows, labels: int) -> Rows:
    if set(chain.from_iterable(extends)) <= {None, *range(labels)}:
        return rows
    known = [{code: key for key, code in codes.items()} for codes in label_codes(extends, labels)]
    return _labelled(rows, known, extends)


def _labelled(rows: Rows, known: list[dict[int, Any]], extends: PartialRows) -> Rows:
    """A label that a point gains is one that another point has, if there is one to spare, and else a number."""
    in_use: list[Hashable] = [key for key in dict.fromkeys(chain.from_iterable(extends)) if key is not None]
    for keys, column in zip(known, zip(*rows)):
        for code in column:
            if code not in keys:
                keys[code] = next(key for key in chain(in_use, count()) if key not in keys.values())
    return written_rows(tuple(dict.fromkeys(tuple(keys[code] for keys, code in zip(known, row)) for row in rows)))


def is_extended_by(rows: Rows, extends: PartialRows) -> bool:
    try:
        check_disambiguation(Table.of_rows(rows), {"extends": written_rows(extends)}, never_stop)
    except Rejected:
        return False
    return True
