"""The order in which a refutation chooses a shape's points and labels. encodings/shape.md has the lemmas.

A *plan* has a step for each point, and says how many concepts each partial choice must leave. An automorphism of the
shape lets one choice be taken to be no later than another, which is symmetry breaking.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ..core.base import Tick, array, members, require, ticking
from ..core.column import Column, label_key
from ..core.shape import Condition, Shape

NO_DEMAND = Condition(frozenset(), frozenset())

Ordered = set[tuple[int, int]]  # two points, or two labels of one point: the first's number or code is no larger

Cells = dict[int, int]  # by the position of their group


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


def choice_order(shape: Shape) -> list[int]:
    return [choice for x in point_order(shape) for choice in (x, *(shape.points + y for y in shape.labels_of[x]))]


def is_automorphism(shape: Shape, image: list[int]) -> bool:
    """Whether this permutation of the choices leaves the shape as it is."""
    points, labels = image[: shape.points], [choice - shape.points for choice in image[shape.points :]]
    if sorted(points) != list(range(shape.points)) or sorted(labels) != list(range(len(shape.labels))):
        return False
    _, _, keyed, differ, conditions = shape.content
    moved = {Condition(*(frozenset(labels[y] for y in side) for side in condition)) for condition in conditions}
    return (
        all(keyed[labels[y]] == (points[x], value) for y, (x, value) in enumerate(keyed))
        and {(min(labels[a], labels[b]), max(labels[a], labels[b])) for a, b in differ} == differ
        and moved == set(conditions)
    )


def ordered_choices(shape: Shape, automorphisms: Any, tick: Tick) -> Ordered:
    """The witness that comes first in `choice_order` keeps all these, so no shape is lost by demanding them."""
    order, ordered = choice_order(shape), set()
    for image in ticking(array(automorphisms, "automorphisms"), tick):
        whole_numbers = all(type(choice) is int for choice in array(image, "an automorphism"))
        require(whole_numbers and is_automorphism(shape, image), "a permutation is no automorphism of the shape")
        if (first_moved := next((choice for choice in order if image[choice] != choice), None)) is not None:
            ordered.add((first_moved, image[first_moved]))
    return ordered


class Slot(NamedTuple):
    """One label to choose. Other labels are positions in its cluster."""

    key: Any  # of its value, if it has one
    giving: list[int]  # groups
    avoiding: list[int]
    unlike: list[int]  # earlier labels that differ from it
    not_above: list[int]  # earlier labels whose code is no larger

    def code_at(self, column: Column, position: int) -> int:
        """Of its value. One that the point never has gets a negative code of its own, from the slot's position."""
        return column.code_of.get(self.key, -1 - position)


class Cluster:
    """Labels that bear on each other. Those of different clusters can be chosen independently."""

    def __init__(self, step: Step, slots: list[Slot], passed_on: set[int]) -> None:
        self.slots = slots
        self.groups = {g: step.groups[g] for slot in self.slots for g in slot.giving + slot.avoiding}
        self.matters_later = not passed_on.isdisjoint(self.groups)

    def ways(self, column: Column, inputs: tuple[int, ...], tick: Tick) -> Iterator[Cells]:
        """For each choice of the labels that leaves every cell enough concepts, those cells."""
        cells = {g: inputs[group.source] & column.defined for g, group in self.groups.items()}
        return self._extensions(column, [], cells, tick)

    def _extensions(self, column: Column, codes: list[int], cells: Cells, tick: Tick) -> Iterator[Cells]:
        tick()
        slot = self.slots[len(codes)]
        for code in _candidates(column, slot, cells, len(codes)):
            if any(codes[i] == code for i in slot.unlike) or any(codes[i] > code for i in slot.not_above):
                continue
            narrowed = self._narrowed(cells, slot, column.mask(code) if code >= 0 else 0)
            if narrowed is not None and len(codes) + 1 == len(self.slots):
                yield narrowed
            elif narrowed is not None:
                yield from self._extensions(column, [*codes, code], narrowed, tick)

    def _narrowed(self, cells: Cells, slot: Slot, giving: int) -> Cells | None:
        narrowed = dict(cells)
        for groups, allowed in ((slot.giving, giving), (slot.avoiding, ~giving)):
            for g in groups:
                cell = narrowed[g] = narrowed[g] & allowed
                if cell.bit_count() < self.groups[g].need:
                    return None
        return narrowed


def _candidates(column: Column, slot: Slot, cells: Cells, position: int) -> list[int]:
    """A label with no value has a group that gives it."""
    if slot.key is not None:
        return [slot.code_at(column, position)]
    return list(column.split(cells[slot.giving[0]]))


def _slot(shape: Shape, step: Step, earlier: list[int], y: int, ordered: Ordered) -> Slot:
    value = shape.labels[y].value
    return Slot(
        key=None if value is None else label_key(value),
        giving=[g for g, group in enumerate(step.groups) if y in group.demand.gives],
        avoiding=[g for g, group in enumerate(step.groups) if y in group.demand.avoids],
        unlike=[i for i, other in enumerate(earlier) if (other, y) in shape.differ],
        not_above=[i for i, other in enumerate(earlier) if (shape.points + other, shape.points + y) in ordered],
    )


def clusters_of(shape: Shape, step: Step, ordered: Ordered, passed_on: set[int], tick: Tick) -> list[Cluster]:
    """`passed_on` holds the groups that a later step narrows further."""
    labels = shape.labels_of[step.point]
    links = [group.demand.gives | group.demand.avoids for group in step.groups]
    links += [frozenset((a, b)) for a in ticking(labels, tick) for b in labels if (a, b) in shape.differ]
    cluster_of = {y: frozenset([y]) for y in labels}
    for link in ticking(links, tick):
        joined = frozenset[int]().union(*{cluster_of[y] for y in link})
        cluster_of.update(dict.fromkeys(joined, joined))
    clusters = []
    for linked in map(sorted, dict.fromkeys(cluster_of.values())):
        slots = [_slot(shape, step, linked[:i], y, ordered) for i, y in ticking(enumerate(linked), tick)]
        clusters.append(Cluster(step, slots, passed_on))
    return clusters
