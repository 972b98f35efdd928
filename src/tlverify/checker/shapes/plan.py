"""The order in which a shape's points are chosen, and how many concepts each choice must leave.

Saved refutations depend on every step and its position.
"""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..core.base import Tick, members, ticking
from ..core.shape import Condition, Shape

NO_DEMAND = Condition(frozenset(), frozenset())


class Group(NamedTuple):
    """Conditions that are the same on the points chosen so far. The concepts that meet them there are its *cell*."""

    source: int  # the group that it was part of, as a position in the step's `inputs`
    demand: Condition  # at the step's point
    conditions: int
    need: int  # its cell must hold so many concepts


class Step(NamedTuple):
    """Chooses one point and its labels. No condition joins two of its children, so those are independent."""

    point: int
    parent: int | None
    inputs: list[int]  # those of the parent's groups that go on here; [0] in a root, for the whole class
    groups: list[Group]
    children: list[int]


def point_order(shape: Shape) -> list[int]:
    """Those first of which most conditions speak."""
    return sorted(range(shape.points), key=lambda point: -shape.mentions[point].bit_count())


_plans: WeakKeyDictionary[Shape, list[Step]] = WeakKeyDictionary()


def plan_of(shape: Shape, tick: Tick) -> list[Step]:
    """Each step stands after its parent."""
    if shape not in _plans:
        _plans[shape] = _planned(shape, tick)
    return _plans[shape]


def _planned(shape: Shape, tick: Tick) -> list[Step]:
    steps: list[Step] = []
    demands, roots = _demands(shape, tick), _parts(shape, point_order(shape), tick)
    pending: list[tuple[int | None, list[int], int]] = [(None, *part) for part in roots]
    for parent, points, conditions in ticking(pending, tick):  # which grows as it is read
        before = [conditions] if parent is None else [group.conditions for group in steps[parent].groups]
        inputs = [i for i, group in enumerate(before) if group & conditions]
        groups = _groups(shape, [before[i] & conditions for i in inputs], demands[points[0]])
        if parent is not None:
            steps[parent].children.append(len(steps))
        pending += [(len(steps), *part) for part in _parts(shape, points[1:], tick)]
        steps.append(Step(points[0], parent, inputs, groups, []))
    return steps


def _demands(shape: Shape, tick: Tick) -> list[dict[int, Condition]]:
    """For each point, what each condition that speaks of it demands there."""
    demands: list[dict[int, Condition]] = [{} for _ in range(shape.points)]
    for y, label in ticking(enumerate(shape.labels), tick):
        here = demands[label.point]
        for condition in members(shape.givers[y] | shape.avoiders[y]):
            gives, avoids = here.get(condition, NO_DEMAND)
            whole = shape.conditions[condition]
            here[condition] = Condition(gives | (whole.gives & {y}), avoids | (whole.avoids & {y}))
    return demands


def _groups(shape: Shape, sources: list[int], demands: dict[int, Condition]) -> list[Group]:
    groups = []
    for source, conditions in enumerate(sources):
        alike: dict[Condition, int] = {}
        for condition in members(conditions):
            demand = demands.get(condition, NO_DEMAND)
            alike[demand] = alike.get(demand, 0) | 1 << condition
        groups += [Group(source, demand, same, shape.concepts_needed(same)) for demand, same in alike.items()]
    return groups


def _parts(shape: Shape, points: list[int], tick: Tick) -> list[tuple[list[int], int]]:
    """The points in sets that no condition joins, each set in the order given and with the conditions on it."""
    parts = []
    while points:
        conditions, before = shape.mentions[points[0]], None
        while conditions != before:
            tick()
            before = conditions
            for point in points:
                if shape.mentions[point] & conditions:
                    conditions |= shape.mentions[point]
        parts.append(([points[0], *(x for x in points[1:] if shape.mentions[x] & conditions)], conditions))
        points = [x for x in points[1:] if not shape.mentions[x] & conditions]
    return parts
