"""A symmetry is a permutation of the concepts that turns each essential point's partition into that of another."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from ..core.base import Tick, TooLarge, array, require
from ..core.column import renumber
from ..core.definition import Definition, Reduction
from ..core.table import Table

MAX_MAPPED_LABELS = 4_000_000
# A symmetry moves the concepts and the essential points among themselves, and renames the labels.
NEEDED_REDUCTIONS = (
    Reduction.CONCEPT_NAMES,
    Reduction.TWINS,
    Reduction.POINT_NAMES,
    Reduction.LABEL_NAMES,
    Reduction.WEIGHTS,
)

LabelMap = dict[tuple[int, int], tuple[int, int]]  # from (point, code) to (point, code)
PointMap = dict[int, int]


def label_maps(measure: Definition, table: Table, evidence: dict[str, Any], tick: Tick) -> list[LabelMap]:
    """The symmetries that some evidence lists."""
    permutations = array(evidence.get("symmetries", []), "symmetries")
    if permutations:
        measure.require_ignored(*NEEDED_REDUCTIONS, use="a symmetry")
        require(not table.partial, "a symmetry cannot be used in a class with undefined cells")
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
        codes, partition = _renumbered(reorder(table.columns[x].codes), len(table.columns[x].labels))
        require(partition in point_of, f"a symmetry maps point {x} to no point of the class")
        image |= {(x, old): (point_of[partition], new) for new, old in enumerate(codes)}
    return image


def _renumbered(moved: Sequence[int], labels: int) -> tuple[list[int], bytes]:
    """The codes in the order in which they now appear, and the column with each replaced by its place in that order."""
    if labels > 256:
        return list(dict.fromkeys(moved)), bytes(renumber(moved))
    column = bytes(moved)  # the same, at the speed of bytes
    codes = sorted(range(labels), key=column.index)
    return codes, column.translate(bytes.maketrans(bytes(codes), bytes(range(labels))))


def point_map(labels: LabelMap) -> PointMap:
    return {x: y for (x, _), (y, _) in labels.items()}


def orbit(x: int, symmetries: Sequence[PointMap | list[int]]) -> int:
    """The set of all that x can be moved to."""
    found, pending = 1 << x, [x]
    for y in pending:
        for image in symmetries:
            if not found >> image[y] & 1:
                found |= 1 << image[y]
                pending.append(image[y])
    return found
