"""Lists the witnesses that would break an upper bound, and finds them among the splits that are known.

Matching assigns a known split to each point of a witness, which narrows the rows that can stand for each concept.
A *fit* holds those rows for every concept. It is one integer, with a bit field for each concept.
So assigning a split is one `&`, and one addition shows whether any field has become empty.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import combinations, product
from operator import and_
from typing import Any, NamedTuple

from ...checker.absence.columns import UPPER_STAND_INS, ForbiddenWitness, Sides, forbidden_witness, required_splits
from ...checker.absence.subclaims import Subclaim
from ...checker.absence.templates import BranchingTemplate, ShapeTemplate, SplitTemplate
from ...runtime.budget import Tick
from ...runtime.errors import Rejected, TooLarge, Unreadable

STEPS_BETWEEN_TICKS = 20_000

MAX_SPLITS_PER_POINT = 6  # each can be made either way round

Options = list[list[int]]  # for each point, a fit for each way in which it can be a known split
Groups = list[tuple[int, int]]  # for concepts with the same choice of rows: where their field starts, and their number

MAX_FITS = 400  # kept at each point, while nearly whole witnesses are listed


class EffortSpent(Exception):
    """The branch has used up its steps, and must wait for a later round."""


class StepMeter:
    """Counts the search's effort. A step is about one operation on small numbers."""

    def __init__(self, tick: Tick, allowed: float = math.inf) -> None:
        self.tick, self.allowed = tick, allowed
        self.spent = 0
        self._next_look = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent >= self._next_look:
            self._next_look = self.spent + STEPS_BETWEEN_TICKS
            self.tick()
            if self.spent > self.allowed:
                raise EffortSpent


class Prohibition(NamedTuple):
    """A forbidden witness, with what the search needs to know of it."""

    entry: dict[str, Any]  # as the evidence names it
    witness: ForbiddenWitness
    openings: list[int]  # the points worth leaving open in forward checking; the others are symmetric images of these


def applies(subclaim: Subclaim) -> bool:
    """Whether the search over columns takes this subclaim."""
    return obstacle_to_columns(subclaim) is None


def obstacle_to_columns(subclaim: Subclaim) -> str | None:
    try:
        prohibitions(subclaim, required_splits(subclaim).rows)
    except (Rejected, TooLarge, Unreadable) as error:
        return str(error)
    return None


def prohibitions(subclaim: Subclaim, rows: int) -> list[Prohibition]:
    """A table of so many rows keeps the upper bounds exactly when it has none of these witnesses."""
    listed = []
    for name, bound in sorted(subclaim.upper.items()):
        template, size = subclaim.template(UPPER_STAND_INS.get(name, name)), bound + 1
        if not isinstance(template, ShapeTemplate) and size > template.largest_with(rows):
            continue
        entries: list[dict[str, Any]] = [{"dimension": name}]
        if isinstance(template, BranchingTemplate):
            entries = [{"dimension": name, "levels": levels} for levels in _level_orders(size)]
        for entry in entries:
            witness = forbidden_witness(subclaim, entry)
            if max(map(len, witness.points)) > MAX_SPLITS_PER_POINT:
                raise TooLarge(f"a point of a witness for {name} makes too many splits for a search over columns")
            moves = list(template.reorderings(size, witness.concepts)) if isinstance(template, SplitTemplate) else []
            openings = [x for x in range(len(witness.points)) if all(images[x] >= x for _, images in moves)]
            listed.append(Prohibition(entry, witness, openings))
    return listed


def _level_orders(size: int) -> list[list[int]]:
    """The orders in which the nodes above the last of a B tree can branch: one of each set of mirror images."""
    nodes = (1 << (size - 1)) - 1
    orders = {_outline(levels, 0): levels for levels in _orders_from([-1] * nodes, [0] if nodes else [], 0)}
    return list(orders.values())


def _orders_from(levels: list[int], ready: list[int], now: int) -> Iterator[list[int]]:
    """Every way to complete `levels`. At each level, at least one of the `ready` nodes branches."""
    if not ready:
        yield levels
    for branches in product((True, False), repeat=len(ready)):
        if branching := [node for node, does in zip(ready, branches) if does]:
            children = [child for node in branching for child in (2 * node + 1, 2 * node + 2) if child < len(levels)]
            waiting = [node for node in ready if node not in branching]
            placed = [now if node in branching else level for node, level in enumerate(levels)]
            yield from _orders_from(placed, waiting + children, now + 1)


def _outline(levels: list[int], node: int) -> tuple[Any, ...]:
    """A form of the subtree's levels that is the same for its mirror images."""
    if node >= len(levels):
        return ()
    return levels[node], *sorted(_outline(levels, child) for child in (2 * node + 1, 2 * node + 2))


class MatchPlan(NamedTuple):
    """An order of matching: `point` comes first. The `parts` of the rest share no concept, so they are independent."""

    point: int
    groups: Groups
    parts: list[MatchPlan]


class Matcher:
    """Finds one forbidden witness in a table with so many rows."""

    def __init__(self, witness: ForbiddenWitness, rows: int) -> None:
        self.witness = witness
        self._width, self._all_rows = rows + 1, (1 << rows) - 1
        self._anything = self._all_rows * self._fields(range(witness.concepts))
        self._carries = self._fields(range(witness.concepts)) << rows
        self._concepts = [{c for split in splits for side in split for c in side} for splits in witness.points]
        self._sides = [[(self._fields(a), self._fields(b)) for a, b in splits] for splits in witness.points]
        self._all_differ = _keeps_all_apart(witness)
        self._widest_first = sorted(range(len(witness.points)), key=lambda point: -len(self._concepts[point]))
        self._plans = self._planned(self._widest_first, [])
        self._groups: dict[frozenset[int], Groups] = {}

    def options(self, sides: Sides) -> Options:
        return [list(self._fits_of(point, sides)) for point in range(len(self._sides))]

    def choices(self, fit: int) -> list[int]:
        return [fit >> start & self._all_rows for start in range(0, self.witness.concepts * self._width, self._width)]

    def whole(self, old: Options, new: Options, meter: StepMeter) -> tuple[list[int], list[int]] | None:
        """Looks for a whole witness among the old and the new options.

        Returns the choices of rows that its old options leave, and the points at which it takes a new option.
        """
        options = [mine + others for mine, others in zip(new, old)]
        taken = [0] * len(options)
        if not all(self._match(plan, self._anything, options, taken, meter) for plan in self._plans):
            return None
        opened = [point for point, option in enumerate(taken) if option not in old[point]]
        kept = [option for point, option in enumerate(taken) if point not in opened]
        choices = self.choices(reduce(and_, kept, self._anything))
        exact = self.choices(reduce(and_, taken))
        for concept, uses in Counter(c for point in opened for c in self._concepts[point]).items():
            if uses > 1:  # the checker wants one row for it
                choices[concept] = exact[concept] & -exact[concept]
        return choices, opened

    def nearly_whole(self, known: Options, new: Options, opened: int, meter: StepMeter) -> Iterator[list[int]]:
        """Lists of fits that match every point but `opened`, and use a new option.

        Some may be missed. That is safe, since they only speed up the search.
        """
        others = [point for point in self._widest_first if point != opened]
        for start in others:
            fits, done = new[start], frozenset([start])
            for point in others:
                if point != start and fits:
                    done |= {point}
                    meter.spend(30 + len(fits) * len(known[point]))
                    fits = self._narrowed(fits, known[point], self._groups_after(done))[:MAX_FITS]
            yield fits

    def _match(self, plan: MatchPlan, fit: int, options: Options, taken: list[int], meter: StepMeter) -> bool:
        anything, carries = self._anything, self._carries
        meter.spend(20 + 2 * len(options[plan.point]))
        for option in options[plan.point]:
            narrower = fit & option
            if (narrower + anything) & carries == carries and self._has_room(narrower, plan.groups):
                taken[plan.point] = option
                for part in plan.parts:
                    if not self._match(part, narrower, options, taken, meter):
                        break
                else:
                    return True
        return False

    def _narrowed(self, fits: list[int], options: list[int], groups: Groups) -> list[int]:
        anything, carries, all_rows = self._anything, self._carries, self._all_rows
        fits = [both for fit in fits for option in options if ((both := fit & option) + anything) & carries == carries]
        for start, count in groups:
            fits = [fit for fit in fits if (fit >> start & all_rows).bit_count() >= count]
        return list(dict.fromkeys(fits))

    def _has_room(self, fit: int, groups: Groups) -> bool:
        """Whether each group of concepts has at least as many rows as members."""
        for start, count in groups:  # noqa: SIM110 - a generator would double the time of a search
            if (fit >> start & self._all_rows).bit_count() < count:
                return False
        return True

    def _fits_of(self, point: int, sides: Sides) -> Iterator[int]:
        """The fits in which this point is the known split. Each of its own splits can lie either way round."""
        groups = self._groups_after(frozenset([point]))
        for turns in product((sides, sides[::-1]), repeat=len(self._sides[point])):
            fit = self._anything
            for (first, second), (left, right) in zip(self._sides[point], turns):
                fit ^= first * (self._all_rows ^ left) | second * (self._all_rows ^ right)
            if self._has_room(fit, groups):
                yield fit

    def _planned(self, points: list[int], above: list[int]) -> list[MatchPlan]:
        plans = []
        while points:
            linked, concepts = [points[0]], set(self._concepts[points[0]])
            while joining := [point for point in points if point not in linked and concepts & self._concepts[point]]:
                linked += joining
                concepts.update(*(self._concepts[point] for point in joining))
            first, *rest = (point for point in points if point in linked)
            groups = self._groups_among([*above, first], self._concepts[first])
            plans.append(MatchPlan(first, groups, self._planned(rest, [*above, first])))
            points = [point for point in points if point not in linked]
        return plans

    def _groups_after(self, points: frozenset[int]) -> Groups:
        if points not in self._groups:
            self._groups[points] = self._groups_among(sorted(points), range(self.witness.concepts))
        return self._groups[points]

    def _groups_among(self, points: list[int], concepts: Iterable[int]) -> Groups:
        """Concepts that these points do not tell apart have the same choices, and each needs a row of its own."""
        if not self._all_differ:
            return []
        sides = [side for point in points for split in self.witness.points[point] for side in split]
        alike: dict[tuple[bool, ...], list[int]] = {}
        for concept in sorted(concepts):
            alike.setdefault(tuple(concept in side for side in sides), []).append(concept)
        return [(group[0] * self._width, len(group)) for group in alike.values() if len(group) > 1]

    def _fields(self, concepts: Iterable[int]) -> int:
        return sum(1 << concept * self._width for concept in concepts)


def _keeps_all_apart(witness: ForbiddenWitness) -> bool:
    apart = {frozenset(pair) for splits in witness.points for split in splits for pair in product(*split)}
    return all(frozenset(pair) in apart for pair in combinations(range(witness.concepts), 2))
