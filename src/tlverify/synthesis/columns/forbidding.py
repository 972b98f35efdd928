"""Lists the witnesses that would break a box's upper bounds, and says whether the search applies."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from ...checker.absence.boxes import Box
from ...checker.absence.columns.frame import UPPER_STAND_INS, ForbiddenWitness, forbidden_witness, frame_of
from ...checker.layouts.branching_tree import BranchingTemplate
from ...checker.layouts.shape import ShapeTemplate
from ...checker.layouts.splits import SplitTemplate
from ...runtime.errors import Rejected, TooLarge, Unreadable

MAX_SPLITS_A_POINT = 6  # each can be made either way round


class Prohibition(NamedTuple):
    entry: dict[str, Any]  # as the evidence names it
    witness: ForbiddenWitness
    openings: list[int]  # its points, less those that a symmetry of the witness makes needless to leave open


def applies(box: Box) -> bool:
    """Whether the search over columns takes this box."""
    return obstacle_to_columns(box) is None


def obstacle_to_columns(box: Box) -> str | None:
    try:
        prohibitions(box, frame_of(box).rows)
    except (Rejected, TooLarge, Unreadable) as error:
        return str(error)
    return None


def prohibitions(box: Box, rows: int) -> list[Prohibition]:
    """A table of so many rows keeps the upper bounds exactly when it has none of these witnesses."""
    listed = []
    for name, bound in sorted(box.upper.items()):
        layout, size = box.layout(UPPER_STAND_INS.get(name, name)), bound + 1
        if not isinstance(layout, ShapeTemplate) and size > layout.largest_with(rows):
            continue
        entries: list[dict[str, Any]] = [{"dimension": name}]
        if isinstance(layout, BranchingTemplate):
            entries = [{"dimension": name, "levels": levels} for levels in _level_orders(size)]
        for entry in entries:
            witness = forbidden_witness(box, entry)
            if max(map(len, witness.points)) > MAX_SPLITS_A_POINT:
                raise TooLarge(f"a point of a witness for {name} makes too many splits for a search over columns")
            moves = list(layout.reorderings(size, witness.concepts)) if isinstance(layout, SplitTemplate) else []
            openings = [x for x in range(len(witness.points)) if all(images[x] >= x for _, images in moves)]
            listed.append(Prohibition(entry, witness, openings))
    return listed


def _level_orders(size: int) -> list[list[int]]:
    """The orders in which the nodes above the last of a B tree can branch: one of each set of mirror images."""
    nodes = (1 << (size - 1)) - 1
    orders = {_outline(levels, 0): levels for levels in _orders_from([-1] * nodes, [0] if nodes else [], 0)}
    return list(orders.values())


def _orders_from(levels: list[int], ready: list[int], now: int) -> Iterator[list[int]]:
    """At each level, at least one of the nodes whose parents have branched does so too."""
    if not ready:
        yield levels
    for branches in product((True, False), repeat=len(ready)):
        if branching := [node for node, does in zip(ready, branches) if does]:
            children = [child for node in branching for child in (2 * node + 1, 2 * node + 2) if child < len(levels)]
            waiting = [node for node in ready if node not in branching]
            placed = [now if node in branching else level for node, level in enumerate(levels)]
            yield from _orders_from(placed, waiting + children, now + 1)


def _outline(levels: list[int], node: int) -> tuple[Any, ...]:
    if node >= len(levels):
        return ()
    return levels[node], *sorted(_outline(levels, child) for child in (2 * node + 1, 2 * node + 2))
