"""Counts, for all points at once, the labels that many concepts of a cell give.

Counters are the bytes of one long integer: byte `plane * n + x` counts the plane-th common label of point x.
Adding the concepts' rows then counts everything in one go. A set of points is returned as flags, bit 8x + 7 for x.
"""

from __future__ import annotations

from .core.base import members
from .core.table import Table

MAX_PLANES = 8
BLOCK = 256
MEMO_BYTES = 2**26


def flag(x: int) -> int:
    return 128 << 8 * x


class Tally:
    """Finds the labels that at least `least` concepts of a cell give. Points with too many such labels are `wide`."""

    def __init__(self, table: Table, points: list[int], least: int, overall: int = 0) -> None:
        """Labels that fewer than `overall` concepts of the whole class give are ignored."""
        self.table, self.least, self.stride = table, least, 8 * len(table.columns)
        common = {x: table.columns[x].heavy(max(least, overall)) for x in points}
        self.wide = [x for x in points if len(common[x]) > MAX_PLANES]
        self.slots = [
            (plane * len(table.columns) + x, table.columns[x], code)
            for x in points
            if len(common[x]) <= MAX_PLANES
            for plane, code in enumerate(common[x])
        ]
        self.length = max((byte + 1 for byte, _, _ in self.slots), default=0)
        ones = int.from_bytes(b"\1" * self.length, "little")
        self.flags, self.start = ones << 7, ones * max(128 - least, 0)
        self.plane = (1 << self.stride) - 1
        self.rows: dict[int, int] = {}

    def _row(self, concept: int) -> int:
        """Builds the rows of a block of concepts around this one."""
        if len(self.rows) * (self.length + 100) > MEMO_BYTES:
            self.rows.clear()
        start = concept - concept % BLOCK
        block, length = range(start, min(start + BLOCK, self.table.size)), self.length
        rows = bytearray(length * len(block))
        for byte, column, code in self.slots:
            codes = column.codes[start : block.stop]
            if isinstance(codes, bytes):
                rows[byte::length] = codes.translate(bytes(code) + b"\1" + bytes(255 - code))
            else:
                rows[byte::length] = bytes(given == code for given in codes)
        for i, c in enumerate(block):
            self.rows[c] = int.from_bytes(rows[i * length : (i + 1) * length], "little")
        return self.rows[concept]

    def labels(self, cell: int) -> int:
        """The top bit of each byte whose count is at least `least`."""
        if cell.bit_count() < 128 and self.least <= 128:  # so no byte overflows
            total, rows = self.start, self.rows
            for concept in members(cell):
                total += rows[concept] if concept in rows else self._row(concept)
            return total & self.flags
        row = bytearray(self.length)
        for byte, column, code in self.slots:
            row[byte] = (cell & column.mask(code)).bit_count() >= self.least
        return int.from_bytes(row, "little") << 7

    def fold(self, labels: int) -> tuple[int, int]:
        """The points with at least one, and with at least two, of the flagged labels."""
        once = twice = 0
        while labels:
            twice |= once & labels
            once |= labels & self.plane
            labels >>= self.stride
        return once, twice

    def paired(self, labels: int) -> int:
        """The flagged labels that share their point with another."""
        twice = self.fold(labels)[1]
        for doubling in range((MAX_PLANES - 1).bit_length()):
            twice |= twice << (self.stride << doubling)
        return labels & twice

    def points(self, cell: int) -> tuple[int, int]:
        """The points, wide ones too, where at least one, and at least two, labels reach `least` in the cell."""
        once, twice = self.fold(self.labels(cell))
        for x in self.wide:
            reached = sum(part.bit_count() >= self.least for part in self.table.columns[x].split(cell).values())
            once |= flag(x) * (reached > 0)
            twice |= flag(x) * (reached > 1)
        return once, twice
