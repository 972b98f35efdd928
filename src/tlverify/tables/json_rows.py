"""Writes a large table as JSON at the speed of `bytes` rather than cell by cell."""

from __future__ import annotations

from typing import Any

from ..runtime.files import RawJson, to_json
from . import Column, Table

LONGEST_LABEL = 16  # characters; each is one pass over a column
PADDING = b"\0"  # JSON escapes it in a label, so it can be taken out again
BLOCK_BYTES = 2**21  # of rows filled in at a time, so that they stay in the processor's cache
FEWEST_ROWS = 32  # with fewer, a pass over a column costs more than its cells would
FEWEST_ROWS_A_BLOCK = 256


def written_labels(table: Table, column: Column) -> list[Any]:
    """What a cell holds for each code: its label, or the mark of an undefined cell."""
    return [table.mark if label is None else label for label in column.labels] if table.partial else column.labels


def rows_as_json(table: Table) -> RawJson | None:
    """Every row as JSON, repeats included; or None if the table is too small, or its labels too many or too long.

    Each label is padded to the width of its column, so that all rows have one length. One character of a whole column
    can then be filled in by a single slice assignment. The padding is removed at the end.
    """
    if not table.columns or table.size < FEWEST_ROWS or any(len(column.labels) > 256 for column in table.columns):
        return None
    template, fillings = bytearray(b"["), []
    for column in table.columns:
        texts = [_spelt(label) for label in written_labels(table, column)]
        width = max(map(len, texts))
        if width > LONGEST_LABEL:
            return None
        padded = b"".join(text.ljust(width, PADDING) for text in texts)
        for i in range(width):
            fillings.append((len(template) + i, bytes(column.codes), padded[i::width].ljust(256)))
        template += PADDING * width + b","
    template[-1:] = b"],"
    rows = bytearray()
    step = max(FEWEST_ROWS_A_BLOCK, BLOCK_BYTES // len(template))
    for start in range(0, table.size, step):
        block = template * min(step, table.size - start)
        for offset, codes, characters in fillings:
            block[offset :: len(template)] = codes[start : start + step].translate(characters)
        rows += block
    if len(table.row_concepts) > table.size:
        rows = _with_repeats(rows, len(template), table)
    return RawJson(b"".join([b"[", memoryview(rows.replace(PADDING, b""))[:-1], b"]"]))


def _spelt(label: Any) -> bytes:
    return b"%d" % label if type(label) is int else to_json(label, compact=True).encode()


def _with_repeats(rows: bytearray, length: int, table: Table) -> bytearray:
    return bytearray().join(rows[concept * length : (concept + 1) * length] for concept in table.row_concepts)
