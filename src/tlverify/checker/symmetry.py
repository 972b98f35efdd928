"""A symmetry is a permutation of the concepts that turns each essential point's partition into that of another."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from .core.base import Tick, TooLarge, array, require
from .core.column import renumber
from .core.table import Table

MAX_MAPPED_LABELS = 4_000_000

LabelMap = dict[tuple[int, int], tuple[int, int]]  # from (point, code) to (point, code)
PointMap = dict[int, int]


def label_maps(table: Table, evidence: dict[str, Any], tick: Tick) -> list[LabelMap]:
    permutations = array(evidence.get("symmetries", []), "symmetries")
    if len(permutations) * sum(len(column.labels) for column in table.columns) > MAX_MAPPED_LABELS:
        raise TooLarge(f"the symmetries move more than the limit of {MAX_MAPPED_LABELS:,} labels in all")
    return [label_map(table, permutation, tick) for permutation in permutations]


def label_map(table: Table, permutation: Any, tick: Tick) -> LabelMap:
    """Concept permutation[c] gives the label (x, y) exactly when concept c gives the image of (x, y)."""
    order = array(permutation, "a symmetry", table.size)
    valid = set(map(type, order)) == {int} and sorted(order) == list(range(table.size))
    require(valid, "a symmetry is not a permutation of the concepts")
    point_of = {bytes(table.columns[x].codes): x for x in table.essential}
    reorder = itemgetter(*order)
    image: LabelMap = {}
    for x in table.essential:
        tick()
        moved = reorder(table.columns[x].codes)
        if len(table.columns[x].labels) <= 256:  # the same as below, at the speed of bytes
            codes = sorted(range(len(table.columns[x].labels)), key=bytes(moved).index)
            partition = bytes(moved).translate(bytes.maketrans(bytes(codes), bytes(range(len(codes)))))
        else:
            codes, partition = list(dict.fromkeys(moved)), bytes(renumber(moved))
        require(partition in point_of, f"a symmetry maps point {x} to no point of the class")
        image |= {(x, old): (point_of[partition], new) for new, old in enumerate(codes)}
    return image


def point_map(labels: LabelMap) -> PointMap:
    return {x: y for (x, _), (y, _) in labels.items()}


def orbit(x: int, symmetries: Sequence[PointMap | list[int]]) -> int:
    found, pending = 1 << x, [x]
    for y in pending:
        for image in symmetries:
            if not found >> image[y] & 1:
                found |= 1 << image[y]
                pending.append(image[y])
    return found
