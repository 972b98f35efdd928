"""x"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

from ..checker.absence.measures import layout_of
from ..checker.absence.possible_concepts import MAX_POINTS, is_taken
from ..checker.absence.refutations import BY_COLUMNS, BY_CONCEPTS, BY_WITNESSES
from ..checker.absence.scope import Scope
from ..checker.absence.subclaims import Box
from ..checker.core.base import Rejected, TooLarge
from ..checker.core.definition import Definition
from ..checker.measures.defined import DefinedDimension
from ..checker.measures.read_off import SIZES
from .columns.witnesses import applies
from .subclaims import SMALL_WITNESS, easier_boxes, rows_of_witnesses, within

BY_ENUMERATION = "enumeration"
SIZES_TESTED = 5
COLUMNS_LEAD = 2  # stages, once both have had a short look; its stages are shorter than those of the blocking loop
FEW_POSSIBLE = 256  # with no more possible concepts, their formula is tried on every box
FEWEST_ROTATED = 6  # points; with fewer, the search of all classes is quick enough


class Use(Enum):
    """How the way's box stands to the one that is asked about."""

    SAME = "a class in it is an answer"
    WIDER = "a class in it may be an answer"
    TO_REFUTE = "it is wider, and of use only if it is empty"
    TO_FIND = "it is narrower, and of use only if it holds a class"


class Way(NamedTuple):
    box: Box
    method: str | None
    use: Use
    stage: int  # the last that it is given

    @property
    def points(self) -> int | None:
        """The one number of points that it speaks of, if it has one."""
        return None if self.method in (BY_WITNESSES, BY_COLUMNS) else self.box.upper["points"]


def has_layout(name: str, defined: tuple[Definition, ...]) -> bool:
    """A layout refuses a shape only when it is asked for one, so this asks for the first few."""
    try:
        layout = layout_of(name, defined)
        for size in range(1, SIZES_TESTED + 1):
            layout.points(size)
    except TooLarge:
        return True
    except Rejected:
        return False
    return True


def ways_for(box: Box, scope: Scope, stage: int) -> Iterator[Way]:
    """The box has no scope yet. The caller stops when it is settled."""
    laid_out = _keeping(box, lambda name: has_layout(name, box.defined))
    laid_out = laid_out._replace(upper={k: v for k, v in box.upper.items() if k in laid_out.upper or k in SIZES})
    asks_something = laid_out.lower or scope.cyclic or (scope.extends and laid_out.upper)
    by_witnesses = _by_witnesses(laid_out, laid_out == box, scope, stage) if asks_something else iter(())
    if scope.cyclic or not (scope.points and scope.labels):
        return by_witnesses
    possible, on_few_points = scope._replace(concepts=None).extent.concepts, _on_few_points(box, scope, stage)
    if laid_out != box or scope.rotation or not asks_something:
        return on_few_points if possible <= FEW_POSSIBLE else chain(by_witnesses, on_few_points)
    if possible > FEW_POSSIBLE:
        return by_witnesses
    # What a table of witnesses refutes may hold for any number of points, so it goes first unless it is the larger.
    is_larger = rows_of_witnesses(box, scope) > possible
    return chain(on_few_points, by_witnesses) if is_larger else chain(by_witnesses, on_few_points)


def _keeping(box: Box, keeps: Callable[[str], bool]) -> Box:
    lower, upper = ({name: bound for name, bound in bounds.items() if keeps(name)} for bounds in (box.lower, box.upper))
    return box._replace(lower=lower, upper=upper)


def _by_witnesses(box: Box, is_whole: bool, scope: Scope, stage: int) -> Iterator[Way]:
    box = within(box, scope._replace(rotation=False))
    for easier in easier_boxes(box):
        yield Way(easier, BY_WITNESSES, Use.TO_REFUTE, 0)
    use = Use.TO_REFUTE if scope.rotation else Use.SAME if is_whole else Use.WIDER
    if scope.binary and not (scope.cyclic or scope.extends):
        yield from _by_columns(box, stage, Use.TO_REFUTE if scope.rotation else Use.WIDER)
    yield Way(box, BY_WITNESSES, use, stage)


def _by_columns(box: Box, stage: int, use: Use) -> Iterator[Way]:
    """Each row more doubles the columns, so each lower bound is also tried alone."""
    upper = {name: bound for name, bound in box.upper.items() if name not in SIZES}
    alone = [{name: size} for name, size in box.lower.items()] if len(box.lower) > 1 else []
    for lower in (*alone, box.lower):
        unlimited = Box(lower, upper, Scope(labels=2), box.defined)
        if upper and rows_of_witnesses(unlimited, unlimited.scope) > SMALL_WITNESS and applies(unlimited):
            yield Way(unlimited, BY_COLUMNS, use, stage and stage + COLUMNS_LEAD)


def _on_few_points(box: Box, scope: Scope, stage: int) -> Iterator[Way]:
    """Each number of points has a box of its own. The first that is too large stands for all the rest."""
    fewest = len(scope.extends[0]) if scope.extends else box.lower.get("points", 1)
    most = min(scope.points or 0, box.upper.get("points", scope.points or 0), max(fewest, MAX_POINTS + 1))
    for points in range(fewest, most + 1):
        possible = Scope(points=points, labels=scope.labels).extent.concepts
        concepts = scope.concepts if scope.concepts and scope.concepts < possible else None
        limits = scope._replace(concepts=concepts, points=points if scope.extends else None)
        sizes = {"points": points}
        yield from _on_points(Box(box.lower | sizes, box.upper | sizes, limits, box.defined), stage)


def _on_points(box: Box, stage: int) -> Iterator[Way]:
    taken = _keeping(box, lambda name: is_taken(box.measure(name)))
    sizes_only = _keeping(box, lambda name: name == "points")
    for name, size in taken.lower.items():
        if isinstance(box.measure(name), DefinedDimension):  # no counting says where its values end
            yield Way(sizes_only._replace(lower=sizes_only.lower | {name: size}), BY_CONCEPTS, Use.TO_REFUTE, 0)
    searched = _to_hard_subclass(taken)
    if box.upper["points"] >= FEWEST_ROTATED and not (box.scope.rotation or box.scope.extends):
        yield Way(searched._replace(scope=box.scope._replace(rotation=True)), BY_CONCEPTS, Use.TO_FIND, stage)
    if searched != taken:
        yield Way(searched, BY_CONCEPTS, Use.WIDER, stage)
    if searched == taken or stage:
        yield Way(taken, BY_CONCEPTS, Use.SAME if taken == box else Use.WIDER, stage - (searched != taken))
    if taken != box and not (box.scope.rotation or box.scope.extends):
        yield Way(sizes_only, BY_ENUMERATION, Use.SAME, stage)


def _to_hard_subclass(box: Box) -> Box:
    """With no other lower bound, a class in which every concept is hard to teach will do, and is easier to find."""
    if "RTD" in box.lower and not box.scope.extends and all(box.measure(n).grows_with_concepts for n in box.upper):
        return box._replace(lower={name: box.lower[name] for name in ("RTD", "points")})
    return box
