"""What a box asks of a set of columns: splits that some column must make, and witnesses that none may complete."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from ...core.base import TooLarge, brief, fields, require
from ...layouts.layout import Demand, Layout, Split
from ...layouts.scope import Scope
from ...layouts.shape import ShapeTemplate
from ...layouts.splits import SplitTemplate
from ..boxes import Box
from .column_sets import Sides

MAX_ROWS = 20
MAX_WITNESS_CONCEPTS = 64

# A bound on the key is read as the same bound on the value. With two labels D = DS = VC, and B <= L.
UPPER_STAND_INS = {"D": "VC", "DS": "VC"}
LOWER_STAND_INS = {**UPPER_STAND_INS, "B": "L"}


class Frame(NamedTuple):
    """The rows of the lower bounds' witnesses, and the split that each of their points makes, lesser side first."""

    rows: int
    needs: tuple[Sides, ...]


class ForbiddenWitness(NamedTuple):
    """A witness on the concepts 0, 1, and so on, that would break an upper bound."""

    concepts: int
    points: tuple[tuple[Split, ...], ...]  # for each point, the splits that it makes


def frame_of(box: Box) -> Frame:
    """Lemma 1. Raises Rejected or TooLarge if the method does not apply."""
    require(Scope(labels=2).contains(box.scope), "a proof by columns is only for classes with two labels a point")
    rows, needs = 0, []
    for name, size in sorted(box.lower.items()):
        layout = box.layout(LOWER_STAND_INS.get(name, name))
        require(isinstance(layout, SplitTemplate | ShapeTemplate), f"the witnesses for {name} do not all look alike")
        block = list(range(rows, rows + _concepts(layout, size, MAX_ROWS - rows)))
        rows += len(block)
        for demand in layout.demands(size, block, {}):
            splits = splits_of(demand)
            require(len(splits) == 1, f"a point of a witness for {name} does not make just one split")
            first, second = (sum(1 << row for row in side) for side in splits[0])
            needs.append(in_order((first, second)))
    require(needs, "a proof by columns needs a lower bound")
    return Frame(rows, tuple(needs))


def forbidden_witness(box: Box, entry: Any) -> ForbiddenWitness:
    """The entry names an upper bound, and gives whatever else fixes the demands of a witness that breaks it."""
    name = entry.get("dimension") if isinstance(entry, dict) else None
    require(isinstance(name, str) and name in box.upper, f"{brief(entry)} does not name an upper bound of the box")
    layout, size = box.layout(UPPER_STAND_INS.get(str(name), str(name))), box.upper[str(name)] + 1
    fields(entry, "a forbidden witness", ["dimension", *layout.further_keys])
    concepts = _concepts(layout, size, MAX_WITNESS_CONCEPTS)
    demands = layout.demands(size, list(range(concepts)), entry)
    return ForbiddenWitness(concepts, tuple(map(splits_of, demands)))


def in_order(sides: Iterable[int]) -> Sides:
    first, second = sorted(sides)
    return first, second


def splits_of(demand: Demand) -> tuple[Split, ...]:
    """With two labels, a point meets the demand exactly when it makes each of these splits. No two share a concept."""
    sides: dict[int, tuple[frozenset[int], frozenset[int]]] = {}  # a concept's own side, and the opposite one
    for a, b, same in demand:
        with_a, against_a = sides.get(a, (frozenset([a]), frozenset()))
        with_b, against_b = sides.get(b, (frozenset([b]), frozenset()))
        first = with_a | (with_b if same else against_b)
        second = against_a | (against_b if same else with_b)
        require(first.isdisjoint(second), "a point of a witness needs more than two labels")
        sides |= dict.fromkeys(first, (first, second)) | dict.fromkeys(second, (second, first))
    return tuple(
        (tuple(sorted(own)), tuple(sorted(opposite)))
        for concept, (own, opposite) in sorted(sides.items())
        if concept == min(own | opposite)
    )


def _concepts(layout: Layout, size: int, most: int) -> int:
    if size > most or layout.concepts(size) > most:  # the first test keeps 2^size small
        raise TooLarge(
            f"a proof by columns takes {MAX_ROWS} concepts for all the lower bounds, "
            f"and {MAX_WITNESS_CONCEPTS} for a witness that breaks an upper bound"
        )
    return layout.concepts(size)
