"""One way to write a class, whatever the order of its rows, the spelling of its labels or the form of its file."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from .core.base import Tick, ticking
from .core.column import Column, SparseColumn, label_key
from .core.table import Table


def label_text(key: Hashable) -> str:
    """JSON that is the same for two labels exactly when they are equal. A number is its digits and a power of ten."""
    if isinstance(key, str):
        return json.dumps(key)
    if isinstance(key, tuple):
        kind, *parts = key
        return json.dumps(parts[0]) if kind == "boolean" else f"[{','.join(map(label_text, parts))}]"
    sign, digits, exponent = Decimal(key).as_tuple()  # type: ignore[arg-type]
    significant = "".join(map(str, digits)).rstrip("0")
    if not significant:
        return "0"
    power = int(exponent) + len(digits) - len(significant)
    return f"{'-' * sign}{significant}{f'e{power}' if power else ''}"


def row_texts(table: Table, order: Sequence[int], tick: Tick) -> list[bytes]:
    """For each concept, "PLACE=LABEL;" at each point in this order. The label 0 is left out, so sets stay small."""
    rows = [bytearray() for _ in range(table.size)]
    for place, x in enumerate(ticking(order, tick)):
        column = table.columns[x]
        texts = ["null" if label is None else label_text(label_key(label)) for label in column.labels]
        cells = [b"" if text == "0" else f"{place}={text};".encode() for text in texts]
        for concept, code in _codes_that_may_count(column):
            rows[concept] += cells[code]
    return list(map(bytes, rows))


def _codes_that_may_count(column: Column) -> Iterable[tuple[int, int]]:
    if isinstance(column, SparseColumn):
        return ((concept, column.labels.index(1)) for concept in column.ones)
    return enumerate(column.codes)


def relative_weights(table: Table) -> list[Fraction]:
    """Each weight as a multiple of the first that is not 0."""
    if table.weights is None:
        return [Fraction(1)] * len(table.columns)
    unit = next(filter(None, table.weights))
    return [weight / unit for weight in table.weights]


def digest(table: Table, tick: Tick) -> str:
    """SHA-256 of some lines: the number of points, the weights unless they are all equal, and the sorted rows."""
    uniform = table.weights is None or len(set(table.weights)) == 1
    written = [] if uniform else [f"{w.numerator:x}/{w.denominator:x}" for w in relative_weights(table)]
    hashed = hashlib.sha256(f"{len(table.columns)}\n{' '.join(written)}\n".encode())
    for row in sorted(row_texts(table, range(len(table.columns)), tick)):
        hashed.update(row + b"\n")
    return hashed.hexdigest()
