"""Which values of a user's own dimension a refuted box rules out.

A box with X >= k is refuted for the classes in which the shape of size k occurs. A class with a larger value is among
those only if each shape on the way maps into the next. The claim lists the shapes up to a horizon, with those maps.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..core.base import Tick, require
from ..given import GivenShapes
from ..shapes.sizes import read_sizes, require_homomorphism
from .boxes import Box


class Nesting(NamedTuple):
    horizon: int
    breaks: list[int]  # the sizes below the horizon whose shape is not known to map into the next


def read_nestings(
    sizes: Mapping[str, Any], shapes: GivenShapes, boxes: Sequence[Box], tick: Tick
) -> dict[str, Nesting]:
    nestings = {}
    for name, entries in sizes.items():
        listed = read_sizes(entries, tick)
        first, horizon = listed[0].shape.size, listed[-1].shape.size
        require(listed[0].evidence is None, "the first of the sizes has no shape before it, and so no homomorphism")
        require(name in shapes and max(shapes[name]) <= horizon, "a box has a shape beyond the horizon")
        require(all(first <= box.lower.get(name, first) for box in boxes), "a box's lower bound is not among the sizes")
        breaks = []
        for (small, _), (large, homomorphism) in zip(listed, listed[1:]):
            if homomorphism is None:
                breaks.append(small.size)
            else:
                require_homomorphism(small, large, homomorphism, tick)
        nestings[name] = Nesting(horizon, breaks)
    return nestings


def ruled_out(box: Box, nestings: Mapping[str, Nesting]) -> Box:
    """The box, cut off at the first break from each lower bound."""
    upper = dict(box.upper)
    for name in box.lower.keys() & nestings.keys():
        for size in nestings[name].breaks:
            if size >= box.lower[name]:
                upper[name] = min(size, upper.get(name, size))
    return box._replace(upper=upper)
