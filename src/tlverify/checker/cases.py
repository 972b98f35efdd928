"""Upper bounds by case analysis on the points of a witness, shortened by the symmetries of the class."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .core.base import Rejected, Runner, Tick, array, bitset, fields, integer, members, require
from .core.table import Table
from .symmetry import PointMap, label_maps, orbit, point_map
from .theorems import Measure
from .walks import walk_for
from .walks.walk import Walk

Leaf = tuple[tuple[int, ...], int]  # the points chosen, and the set of points from which the others may come


def check_cases(table: Table, measure: Measure, bound: int, evidence: Any, runner: Runner) -> None:
    walk = walk_for(table, measure, bound + 1)
    parts = leaves(walk, evidence, runner.tick)
    require(runner.count(_closed, walk, parts) == len(parts), f"a case holds a witness of size {bound + 1}")


def _closed(walk: Walk, leaf: Leaf, tick: Tick) -> bool:
    return not walk.finds(leaf[0], members(leaf[1]), tick)


def leaves(walk: Walk, evidence: Any, tick: Tick) -> list[Leaf]:
    """The cases left to enumerate, once it is clear that they leave no witness out."""
    fields(evidence, "a case analysis", ["kind", "cases"], ["symmetries"])
    symmetries = [point_map(labels) for labels in label_maps(walk.table, evidence, tick)]
    require(not symmetries or walk.measure.sequence is None, "symmetries do not apply to a given sequence")
    return list(_split(walk, evidence["cases"], (), bitset(walk.points, len(walk.table.columns)), symmetries, tick))


def _split(
    walk: Walk, cases: Any, prefix: tuple[int, ...], others: int, symmetries: list[PointMap], tick: Tick
) -> Iterator[Leaf]:
    if cases is None:
        yield prefix, others
        return
    require(len(prefix) + 1 < min(walk.size, 50), "the cases are nested too deeply")
    symmetries = [image for image in symmetries if all(image[x] == x for x in prefix)]
    still_open = others
    for case in array(cases, "cases"):
        tick()
        x, below = array(case, "a case", 2) if isinstance(case, list) else (case, None)
        if not still_open >> integer(x, "a case's point", 0, len(walk.table.columns) - 1) & 1:
            raise Rejected(f"point {x} is not an open case after {list(prefix)}")
        # Where order is free, every witness with a point of an earlier case is already ruled out.
        rest = (others if walk.ordered else still_open) & ~(1 << x)
        yield from _split(walk, below, (*prefix, x), rest, symmetries, tick)
        still_open &= ~orbit(x, symmetries)
    if still_open:
        raise Rejected(f"no case covers point {still_open.bit_length() - 1} after {list(prefix)}")
