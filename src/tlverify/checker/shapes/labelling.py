"""The ways to choose the labels of one step of a plan, once its point is chosen."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..core.base import Tick, ticking
from ..core.column import Column, label_key
from ..core.shape import Shape
from .automorphisms import Ordered
from .plan import Step

Cells = dict[int, int]  # by the position of their group


class Slot(NamedTuple):
    """One label to choose. Other labels are positions in its cluster."""

    key: Any  # of its value, if it has one
    giving: list[int]  # groups
    avoiding: list[int]
    unlike: list[int]  # earlier labels that differ from it
    not_above: list[int]  # earlier labels whose code is no larger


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
    """A value that the point never has gets a negative code of its own. Any other label has a group that gives it."""
    if slot.key is not None:
        return [column.code_of.get(slot.key, -1 - position)]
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
    for members in map(sorted, dict.fromkeys(cluster_of.values())):
        slots = [_slot(shape, step, members[:i], y, ordered) for i, y in ticking(enumerate(members), tick)]
        clusters.append(Cluster(step, slots, passed_on))
    return clusters
