"""Turns a claim into boxes: questions with constant bounds, each of whose classes meets the claim."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import permutations, product

from ..checker.absence.boxes import Box, region_of, uncovered
from ..checker.absence.unknown_table import witness_rows
from ..checker.claims import Claim
from ..checker.core.base import never_stop
from ..checker.core.definition import Definition, Domain
from ..checker.layouts.scope import Scope
from ..checker.layouts.shape import ShapeLayout
from ..checker.measures import DEFINITIONS, named
from ..checker.measures.relations import AtMost, LogAtMost, at_most, relations_for
from ..runtime.budget import Tick
from ..runtime.errors import TooLarge, Unreadable

LONGEST_STRETCH = 32  # how far an upper bound is raised, one step at a time
SMALL_WITNESS = 8


def binary_only(names: Iterable[str]) -> list[str]:
    """Those of the measures that are defined only with two labels a point."""
    return [name for name in names if name in DEFINITIONS and Domain.TWO_LABELS in (named(name).domain or Domain.ANY)]


def negations(claim: Claim) -> list[Claim]:
    """The claim is false exactly when one of these holds."""
    return [Claim((c.negated(),)) for c in dict.fromkeys(claim.comparisons)]


def box_around(
    claim: Claim, values: dict[str, int], classes: Domain, defined: tuple[Definition, ...], tick: Tick
) -> Box:
    """A wide box, with no scope yet, that holds these values and throughout which the claim is true."""
    lower, upper, names = dict(values), dict(values), region_of(Scope(), values, defined)

    def is_safe(lower: dict[str, int], upper: dict[str, int]) -> bool:
        region = {name: (lower.get(name, 0), upper.get(name, math.inf)) for name in names}
        with suppress(Unreadable):  # the claim is undefined somewhere in the box
            return not any(any(uncovered(failure, region, classes, [], tick)) for failure in negations(claim))
        return False

    for name in values:
        while lower[name] and is_safe(lower | {name: lower[name] - 1}, upper):
            lower[name] -= 1
    for name, value in values.items():
        if is_safe(lower, others := {other: bound for other, bound in upper.items() if other != name}):
            upper = others
            continue
        while upper[name] < value + LONGEST_STRETCH and is_safe(lower, upper | {name: upper[name] + 1}):
            upper[name] += 1
    return Box({name: bound for name, bound in lower.items() if bound}, upper, Scope(), defined)


def within(box: Box, scope: Scope) -> Box:
    """The box in the scope, less the limits that its witnesses keep anyway. Its refutation then reaches further."""
    if scope.cyclic:
        return box._replace(scope=scope)
    concepts, points, labels, _ = scope
    if points is not None and points >= _columns(box):
        points = None
    if concepts is not None and concepts >= _rows(box, Scope(labels=labels)):
        concepts = None
    elif labels is not None and concepts is not None and labels >= concepts and not binary_only(box.lower | box.upper):
        labels = None
    return box._replace(scope=Scope(concepts, points, labels))


def _rows(box: Box, scope: Scope) -> float:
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
        if isinstance(layout := box.layout(name), ShapeLayout):
            with suppress(TooLarge):
                shape = layout.shape(size)
                too_wide = scope.points is not None and shape.needs_more_points_than(scope.points, never_stop)
                if too_wide or shape.least_concepts > (scope.concepts or math.inf):
                    yield box._replace(lower={name: size}, upper={})


def easier_boxes(box: Box) -> Iterator[Box]:
    """Wider boxes with smaller witnesses. If one of them is empty, so is this box."""
    yield from _outgrown(box)
    if _rows(box, box.scope) > SMALL_WITNESS:
        for cap in range(1, max(box.lower.values(), default=0)):
            lower = {name: min(bound, cap) for name, bound in box.lower.items()}
            if _rows(easier := box._replace(lower=lower), box.scope) <= 2 * SMALL_WITNESS and box.upper:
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
    steps = [row for row in relations_for(classes) if isinstance(row, AtMost)]
    paths = [[small]]
    for path in paths:
        if path[-1] == large:
            break
        paths += [[*path, row.large] for row in steps if row.small == path[-1] and row.large not in path]
    return " <= ".join(path)
