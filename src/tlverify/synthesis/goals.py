"""Turns a claim into boxes: questions with constant bounds, each of whose classes meets the claim."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count, permutations, product

from ..checker.absence.boxes import MOST_CONCEPTS, Box, region_of, uncovered
from ..checker.absence.unknown_table import witness_rows
from ..checker.claims import Claim
from ..checker.core.base import never_stop
from ..checker.core.definition import Definition, Domain
from ..checker.layouts.scope import Scope
from ..checker.layouts.shape import ShapeTemplate
from ..checker.measures import DEFINITIONS, registered_name
from ..checker.measures.relations import AtMost, LogAtMost, at_most, relations_for
from ..runtime.budget import Tick
from ..runtime.errors import TooLarge, Unreadable

LONGEST_STRETCH = 32  # how far an upper bound is raised
SMALL_WITNESS = 8
STEPS_TO_WIDEN = 300


def binary_only(names: Iterable[str]) -> list[str]:
    """Those of the measures that are defined only with two labels a point."""
    built_in = (name for name in names if registered_name(name) in DEFINITIONS)
    return [name for name in built_in if Domain.TWO_LABELS in (DEFINITIONS[registered_name(name)].domain or Domain.ANY)]


def negations(claim: Claim) -> list[Claim]:
    """The claim is false exactly when one of these holds."""
    return [Claim((c.negated(),)) for c in dict.fromkeys(claim.comparisons)]


def at_most_steps(most: int, tick: Tick) -> Tick:
    """A tick that also raises TooLarge after so many calls. A walk through unbounded values can be very long."""
    calls = count(1)

    def counting() -> None:
        tick()
        if next(calls) > most:
            raise TooLarge("there are too many values to try")

    return counting


def box_around(
    claim: Claim, values: dict[str, int], classes: Domain, defined: tuple[Definition, ...], tick: Tick
) -> Box:
    """A wide box, with no scope yet, that holds these values and throughout which the claim is true."""
    whole = region_of(Scope(), values, defined)
    region = {**whole, **{name: (value, value) for name, value in values.items()}}

    def is_safe(name: str, low: int, high: float) -> bool:
        with suppress(Unreadable, TooLarge):  # the claim is undefined somewhere in the box, or it is hard to tell
            wider, steps = {**region, name: (low, high)}, at_most_steps(STEPS_TO_WIDEN, tick)
            return not any(any(uncovered(failure, wider, classes, [], steps)) for failure in negations(claim))
        return False

    for name, value in values.items():
        lows = range(whole[name][0], value)
        region[name] = lows.start + bisect_left(lows, True, key=lambda low: is_safe(name, low, value)), value
    for name, value in values.items():
        low, most = region[name][0], whole[name][1]
        highs = range(value + 1, int(min(most, MOST_CONCEPTS if name == "concepts" else value + LONGEST_STRETCH)) + 1)
        if not is_safe(name, low, most):
            most = value + bisect_left(highs, True, key=lambda high: not is_safe(name, low, high))
        region[name] = low, most
    lower = {name: region[name][0] for name in values if region[name][0] > whole[name][0]}
    upper = {name: int(region[name][1]) for name in values if region[name][1] < whole[name][1]}
    return Box(lower, upper, Scope(), defined)


def sizes_in(box: Box, name: str) -> list[int]:
    """The size of witness that the box demands of this dimension, and the size that it forbids, where it has them."""
    return [bounds[name] + above for bounds, above in ((box.lower, 0), (box.upper, 1)) if name in bounds]


def within(box: Box, scope: Scope) -> Box:
    """The box in the scope, less the limits that its witnesses keep anyway. Its refutation then reaches further."""
    if scope.cyclic or scope.extends:
        return box._replace(scope=scope)
    concepts, points, labels = scope.concepts, scope.points, scope.labels
    if points is not None and points >= _columns(box):
        points = None
    if concepts is not None and concepts >= rows_of_witnesses(box, Scope(labels=labels)):
        concepts = None
    elif labels is not None and concepts is not None and labels >= concepts and not binary_only(box.lower | box.upper):
        labels = None
    return box._replace(scope=Scope(concepts, points, labels))


def rows_of_witnesses(box: Box, scope: Scope) -> float:
    try:
        return sum(witness_rows(box, name, scope) for name in box.lower)
    except TooLarge:
        return math.inf


def _columns(box: Box) -> float:
    try:
        return sum(box.layout(name).points(size) for name, size in box.lower.items())
    except TooLarge:
        return math.inf


def _outgrown(box: Box) -> Iterator[Box]:
    """For each shape that is too big for the scope, the box of that bound alone. No counting is known for a shape."""
    scope = box.scope
    for name, size in box.lower.items():
        if isinstance(layout := box.layout(name), ShapeTemplate):
            with suppress(TooLarge):
                shape = layout.shape(size)
                too_wide = scope.points is not None and shape.needs_more_points_than(scope.points, never_stop)
                if too_wide or shape.least_concepts > (scope.concepts or math.inf):
                    yield box._replace(lower={name: size}, upper={})


def easier_boxes(box: Box) -> Iterator[Box]:
    """Wider boxes with smaller witnesses. If one of them is empty, so is this box."""
    yield from _outgrown(box)
    if rows_of_witnesses(box, box.scope) > SMALL_WITNESS:
        for cap in range(1, max(box.lower.values(), default=0)):
            lower = {name: min(bound, cap) for name, bound in box.lower.items()}
            if rows_of_witnesses(easier := box._replace(lower=lower), box.scope) <= 2 * SMALL_WITNESS and box.upper:
                yield within(easier, box.scope)


def relations_against(claim: Claim, classes: Domain) -> list[str]:
    """In words, the relations that a claim contradicts. It is known to contradict some."""
    names = claim.dimensions
    rules: dict[str, Callable[[dict[str, int]], bool]] = {}
    for small, large in permutations(names, 2):
        if at_most(small, large, classes):
            rules[_chain(small, large, classes)] = _comparing(small, large)
            continue
        for row in relations_for(classes):
            if isinstance(row, LogAtMost) and row.small == small and at_most(row.large, large, classes):
                rules[f"log({small}+1) <= {_chain(row.large, large, classes)}"] = _comparing(
                    small, large, logarithm=True
                )
    meeting = []
    for point in product(range(8), repeat=len(names)) if len(names) < 5 else ():
        with suppress(Unreadable):
            meeting += [values] if claim.holds(values := dict(zip(names, point))) else []
    for text in list(rules) if meeting else ():
        others = [rule for other, rule in rules.items() if other != text]
        if not any(all(rule(values) for rule in others) for values in meeting):
            del rules[text]
    return list(rules)


def _comparing(small: str, large: str, logarithm: bool = False) -> Callable[[dict[str, int]], bool]:
    return lambda values: ((values[small] + 1).bit_length() - 1 if logarithm else values[small]) <= values[large]


def _chain(small: str, large: str, classes: Domain) -> str:
    """The shortest chain of stated relations from one dimension up to the other."""
    if "@" in small + large:  # the order of the list dimensions is a rule, and not rows of the table
        return f"{small} <= {large}"
    steps = [row for row in relations_for(classes) if isinstance(row, AtMost)]
    paths = [[small]]
    for path in paths:
        if path[-1] == large:
            break
        paths += [[*path, row.large] for row in steps if row.small == path[-1] and row.large not in path]
    return " <= ".join(path)
