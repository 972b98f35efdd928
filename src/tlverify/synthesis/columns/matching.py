"""Fits a forbidden witness to the splits that are known.

A *fit* holds, for each concept of the witness, the rows that may still stand for it. It is one integer with a field
for each concept, so giving a point a split is one `&`, and one addition shows whether a field is empty.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import combinations, product
from operator import and_
from typing import NamedTuple

from ...checker.absence.columns.column_sets import Sides
from ...checker.absence.columns.frame import ForbiddenWitness
from .effort import StepMeter

Options = list[list[int]]  # for each point, a fit for each way in which it can be a known split
Crowds = list[tuple[int, int]]  # the start of a field, and how many concepts must share its rows

MAX_FITS = 400  # kept at each point, while nearly whole witnesses are listed


class MatchPlan(NamedTuple):
    """Give this point a split. The parts of the rest then share no concept, so each is matched by itself."""

    point: int
    crowds: Crowds
    parts: list[MatchPlan]


class Matcher:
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
        self._crowds: dict[frozenset[int], Crowds] = {}

    def options(self, sides: Sides) -> Options:
        return [list(self._ways(point, sides)) for point in range(len(self._sides))]

    def choices(self, fit: int) -> list[int]:
        return [fit >> start & self._all_rows for start in range(0, self.witness.concepts * self._width, self._width)]

    def whole(self, old: Options, new: Options, meter: StepMeter) -> tuple[list[int], list[int]] | None:
        """A witness, if there is one: the choices that its old options leave, and the points that take new ones."""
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
        """Lists of fits of all points but one that use a new option. Some may be missed: they only speed the search."""
        others = [point for point in self._widest_first if point != opened]
        for start in others:
            fits, done = new[start], frozenset([start])
            for point in others:
                if point != start and fits:
                    done |= {point}
                    meter.spend(30 + len(fits) * len(known[point]))
                    fits = self._narrowed(fits, known[point], self._crowds_after(done))[:MAX_FITS]
            yield fits

    def _match(self, plan: MatchPlan, fit: int, options: Options, taken: list[int], meter: StepMeter) -> bool:
        anything, carries = self._anything, self._carries
        meter.spend(20 + 2 * len(options[plan.point]))
        for option in options[plan.point]:
            narrower = fit & option
            if (narrower + anything) & carries == carries and self._has_room(narrower, plan.crowds):
                taken[plan.point] = option
                for part in plan.parts:
                    if not self._match(part, narrower, options, taken, meter):
                        break
                else:
                    return True
        return False

    def _narrowed(self, fits: list[int], options: list[int], crowds: Crowds) -> list[int]:
        anything, carries, all_rows = self._anything, self._carries, self._all_rows
        fits = [both for fit in fits for option in options if ((both := fit & option) + anything) & carries == carries]
        for start, count in crowds:
            fits = [fit for fit in fits if (fit >> start & all_rows).bit_count() >= count]
        return list(dict.fromkeys(fits))

    def _has_room(self, fit: int, crowds: Crowds) -> bool:
        for start, count in crowds:  # noqa: SIM110 - a generator would double the time of a search
            if (fit >> start & self._all_rows).bit_count() < count:
                return False
        return True

    def _ways(self, point: int, sides: Sides) -> Iterator[int]:
        crowds = self._crowds_after(frozenset([point]))
        for turns in product((sides, sides[::-1]), repeat=len(self._sides[point])):
            fit = self._anything
            for (first, second), (left, right) in zip(self._sides[point], turns):
                fit ^= first * (self._all_rows ^ left) | second * (self._all_rows ^ right)
            if self._has_room(fit, crowds):
                yield fit

    def _planned(self, points: list[int], above: list[int]) -> list[MatchPlan]:
        plans = []
        while points:
            linked, concepts = [points[0]], set(self._concepts[points[0]])
            while joining := [point for point in points if point not in linked and concepts & self._concepts[point]]:
                linked += joining
                concepts.update(*(self._concepts[point] for point in joining))
            first, *rest = (point for point in points if point in linked)
            crowds = self._crowds_among([*above, first], self._concepts[first])
            plans.append(MatchPlan(first, crowds, self._planned(rest, [*above, first])))
            points = [point for point in points if point not in linked]
        return plans

    def _crowds_after(self, points: frozenset[int]) -> Crowds:
        if points not in self._crowds:
            self._crowds[points] = self._crowds_among(sorted(points), range(self.witness.concepts))
        return self._crowds[points]

    def _crowds_among(self, points: list[int], concepts: Iterable[int]) -> Crowds:
        """Concepts that these points do not tell apart have the same choices, and each needs a row of its own."""
        if not self._all_differ:
            return []
        sides = [side for point in points for split in self.witness.points[point] for side in split]
        alike: dict[tuple[bool, ...], list[int]] = {}
        for concept in sorted(concepts):
            alike.setdefault(tuple(concept in side for side in sides), []).append(concept)
        return [(crowd[0] * self._width, len(crowd)) for crowd in alike.values() if len(crowd) > 1]

    def _fields(self, concepts: Iterable[int]) -> int:
        return sum(1 << concept * self._width for concept in concepts)


def _keeps_all_apart(witness: ForbiddenWitness) -> bool:
    apart = {frozenset(pair) for splits in witness.points for split in splits for pair in product(*split)}
    return all(frozenset(pair) in apart for pair in combinations(range(witness.concepts), 2))
