"""Small tables as lists of rows: searching them, trimming them, and guessing one where a formula would be too large."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from random import Random

from ..checker.boxes import Box
from ..checker.encodings.demands import LOSS, MAX_HALVINGS, concepts_of, splits_of
from ..checker.encodings.unknown_table import MAX_ROWS
from ..runtime.budget import Tick
from ..tables import renumber
from .violations import Sampler

Rows = list[list[int]]

MAX_TRIMMED_CELLS = 300


def sampler_of(rows: Rows, random: Random, tick: Tick) -> Sampler:
    """Of equal rows, only the first takes part."""
    first = {tuple(row): number for number, row in reversed(list(enumerate(rows)))}
    columns = []
    for x in range(len(rows[0])):
        parts: dict[int, int] = {}
        for row, number in first.items():
            parts[row[x]] = parts.get(row[x], 0) | 1 << number
        columns.append(tuple(sorted(parts.values())))
    splitting = [column for column in dict.fromkeys(columns) if len(column) > 1]
    return Sampler(splitting, sum(1 << number for number in first.values()), random, tick)


def tidied(rows: Iterable[Iterable[int]]) -> Rows:
    """Without repeated rows, twin points and constant points, and with labels numbered as they appear."""
    columns = dict.fromkeys(tuple(renumber(column)) for column in zip(*dict.fromkeys(map(tuple, rows))))
    return list(map(list, zip(*(column for column in columns if any(column))))) or [[0]]


def shrunk(rows: Rows, box: Box, tick: Tick) -> Rows:
    """Drops the concepts and points that the lower bounds can spare. That keeps upper bounds, but not a symmetry."""
    rows = tidied(rows)
    if box.scope.cyclic or len(rows) * len(rows[0]) > MAX_TRIMMED_CELLS:
        return rows

    def suffices(part: Rows) -> bool:
        return all(sampler_of(part, Random(0), tick).witness(*bound) for bound in box.lower.items())

    for c in reversed(range(len(rows))):
        rows = fewer if suffices(fewer := rows[:c] + rows[c + 1 :]) else rows
    for x in reversed(range(len(rows[0]))):
        rows = fewer if suffices(fewer := [row[:x] + row[x + 1 :] for row in rows]) else rows
    return tidied(sorted(tidied(rows)))


def plain_guess(box: Box, tick: Tick) -> Rows | None:
    """The witnesses side by side, with every free cell filled in one plain way, if that happens to lie in the box."""
    if box.scope.cyclic or any(k > (MAX_ROWS if name == "NT" else MAX_HALVINGS) for name, k in box.lower.items()):
        return None
    for cubes, own_labels in product((True, False), (False, True)):
        rows = _side_by_side(box.lower, cubes, own_labels)
        sizes = len(rows), len(rows[0]), 1 + max(map(max, rows))
        if all(limit is None or size <= limit for size, limit in zip(sizes, box.scope)):
            sampler = sampler_of(rows, Random(0), tick)
            if not any(sampler.witness(name, bound + 1) for name, bound in box.upper.items()):
                return rows
    return None


def _side_by_side(lower: dict[str, int], cubes: bool, own_labels: bool) -> Rows:
    shapes = []
    for name, size in lower.items():  # a cube is a witness for every dimension; a tree with levels is one for B
        shapes.append(("N" if name == "DS" or (cubes and name != "NT") else "D" if name == "B" else name, size))
    count = sum(concepts_of(*shape) for shape in set(shapes))
    columns, start = [], 0
    for name, size in dict.fromkeys(shapes):
        for splits in splits_of(name, size):
            column = [-1 - c if own_labels else 0 for c in range(count)]
            for number, split in enumerate(splits):
                for side in (0,) if name in LOSS and own_labels else (0, 1):
                    for c in split[side]:
                        column[start + c] = 2 * number * own_labels + side
            columns.append(column)
        start += concepts_of(name, size)
    return tidied(zip(*columns))
