"""Decides the sizes of a dimension that a user has defined, up to a horizon.

The definition is a program that builds a shape for every size. A shape may occur although a smaller one does not, so
one refutation is not an upper bound: each larger size needs a reason too. Usually that is a homomorphism from the size
before, or a count. The *horizon* is the size at which we stop, because the shapes have outgrown the class: counting
rules out its shape, and all those that we look at after it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

from ..checker.core.base import members
from ..checker.core.definition import Definition, Extent
from ..checker.core.shape import Shape
from ..checker.measures.defined import farthest_horizon, may_end
from ..checker.shapes.written import write_shape
from ..runtime.budget import Tick
from ..runtime.errors import InputError, TooLarge
from ..tables import Table
from .questions import Found, Refuted

# Nested shapes need about one try for each label. Giving up is safe: the larger size is then searched.
TRIES_A_LABEL = 20
FEWEST_TRIES = 3000

Homomorphism = dict[str, Any]  # as a certificate holds it

_known: WeakKeyDictionary[Shape, Homomorphism | None] = WeakKeyDictionary()

SMALL_SIZE = 24  # below this no size is skipped, since a shape may double from one size to the next
# We look ahead by 3 to 64 sizes, and within that range stop once the shapes have ENTRIES_AHEAD entries in all.
FEWEST_AHEAD, MOST_AHEAD = 3, 64
ENTRIES_AHEAD = 50_000
ENTRIES_IN_A_BOUND = 500_000  # nested shapes go into a certificate only until they have so many

AskSize = Callable[[int], Found | Refuted]  # whether the shape of just this size occurs
Evidence = dict[str, Any]


def homomorphism_into(measure: Definition, size: int, tick: Tick) -> Homomorphism | None:
    """A homomorphism from the shape of `size - 1` into the shape of `size`, if one is found.

    With one, any occurrence of the larger shape contains the smaller, so refuting the smaller refutes both.
    """
    large = measure.shape(size)
    if large not in _known:
        images = _Backtracking(measure.shape(size - 1), large, tick).images()
        _known[large] = None if images is None else {"kind": "homomorphism", "labels": images}
    return _known[large]


class _Backtracking:
    """Chooses the image of each label of the small shape in turn."""

    def __init__(self, small: Shape, large: Shape, tick: Tick) -> None:
        self.small, self.large, self.tick = small, large, tick
        self.tries_left = FEWEST_TRIES + TRIES_A_LABEL * len(large.labels)
        self.image: dict[int, int] = {}
        # For each condition of the small shape, those of the large one that can still be its image.
        self.stronger = [(1 << len(large.conditions)) - 1] * len(small.conditions)

    def images(self) -> list[int] | None:
        if not all(self.stronger) or (self.small.points and not self.large.points):
            return None
        order = list(chain.from_iterable(self.small.labels_of))
        choices: list[Iterator[bool]] = []
        while len(choices) < len(order):
            before = self.image[order[len(choices) - 1]] if choices else -1
            choices.append(self._choose(order[len(choices)], before))
            while not next(choices[-1], False):
                choices.pop()
                if not choices or self.tries_left <= 0:
                    return None
        return [self.image[y] for y in range(len(order))]

    def _choose(self, y: int, before: int) -> Iterator[bool]:
        """Yields once for each possible image of the label y, and undoes that choice when it is resumed."""
        giving, avoiding = members(self.small.givers[y]), members(self.small.avoiders[y])
        saved = {i: self.stronger[i] for i in (*giving, *avoiding)}
        for image in self._candidates(y, before):
            self.tick()
            self.tries_left -= 1
            if self.tries_left <= 0:
                return
            if self._narrow(giving, self.large.givers[image]) and self._narrow(avoiding, self.large.avoiders[image]):
                self.image[y] = image
                yield True
                del self.image[y]
            for i, conditions in saved.items():
                self.stronger[i] = conditions

    def _narrow(self, conditions: list[int], allowed: int) -> bool:
        for i in conditions:
            self.stronger[i] &= allowed
            if not self.stronger[i]:
                return False
        return True

    def _candidates(self, y: int, before: int) -> Iterator[int]:
        """The images for y that agree with its point, its fixed value, and the labels that it must differ from.

        A definition builds each size in the same order, so the labels just after the last image are tried first.
        """
        small, large = self.small, self.large
        siblings = [z for z in small.labels_of[small.labels[y].point] if z in self.image]
        others = [self.image[z] for z in siblings if (z, y) in small.differ]
        pool = large.labels_of[large.labels[self.image[siblings[0]]].point] if siblings else self._from(before)
        for image in pool:
            keeps_value = small.value_keys[y] in (None, large.value_keys[image])
            if keeps_value and all((min(image, other), max(image, other)) in large.differ for other in others):
                yield image

    def _from(self, before: int) -> Iterator[int]:
        """Every label of the large shape, starting at the point after that of the label `before`."""
        start = 0 if before < 0 else self.large.labels[before].point + 1
        for point in chain(range(start, self.large.points), range(start)):
            yield from self.large.labels_of[point]


def entries_in(shape: Shape) -> int:
    return shape.points + len(shape.differ) + sum(1 + len(gives) + len(avoids) for gives, avoids in shape.conditions)


def shapes_ahead(measure: Definition, first: int) -> Iterator[Shape]:
    """The shapes from the size `first` on, as many as are quick to build. Only the first may raise TooLarge."""
    yield measure.shape(first)
    entries = 0
    with suppress(TooLarge):
        for size in range(first + 1, first + MOST_AHEAD):
            yield (shape := measure.shape(size))
            entries += entries_in(shape)
            if entries > ENTRIES_AHEAD and size - first >= FEWEST_AHEAD:
                return


def is_counted_out(shape: Shape, most: Extent, tick: Tick) -> bool:
    """Whether the shape needs more concepts or points than a class of the extent `most` has."""
    tick()
    too_wide = shape.points > most.points
    return shape.least_concepts > most.concepts or (too_wide and shape.needs_more_points_than(int(most.points), tick))


def counting_horizon(measure: Definition, most: Extent, last: int, tick: Tick) -> int | None:
    """A size up to `last` at which counting rules out the shape and all the `shapes_ahead` of it, or None."""
    size = 1
    with suppress(TooLarge):
        while size <= last:
            fitting = next((s for s in shapes_ahead(measure, size) if not is_counted_out(s, most, tick)), None)
            if fitting is None:
                return size
            size = _step_from(fitting.size)
    return None


def horizon_among(measure: Definition, most: Extent, largest: int, tick: Tick) -> int:
    """The horizon of a statement about all classes up to the extent `most`, which names sizes up to `largest`.

    It is where the shapes outgrow those classes or, if they never do, well past `largest`.
    """
    far = max(largest + 1, *(shape.size for shape in shapes_ahead(measure, 1)))
    counted = counting_horizon(measure, most, far, tick)
    return far if counted is None else max(counted, largest)


def _step_from(size: int) -> int:
    return size + 1 if size < SMALL_SIZE else size * 5 // 4


class Sizes:
    """Answers questions about one user-defined dimension on one class, a size at a time up to the horizon."""

    def __init__(self, measure: Definition, table: Table, tick: Tick) -> None:
        self.measure, self.table = measure, table
        self._extent = Extent(table.size, len(table.columns), table.most_labels)
        counted = counting_horizon(measure, self._extent, farthest_horizon(table), tick)
        self._is_counted = counted is not None
        self.horizon = counted or self._last_drawn(tick)
        self.horizon_of_bound: dict[int, int] = {}  # very large nested shapes may stop short of `horizon`

    def _last_drawn(self, tick: Tick) -> int:
        """The horizon to use when counting gives none: the largest size whose shape we can build, up to a limit."""
        size, farthest = 1, farthest_horizon(self.table)
        with suppress(TooLarge):
            while size < farthest:
                tick()
                size = self.measure.shape(min(_step_from(size), farthest)).size
        return size

    def first_refutation(self, ask: AskSize, tick: Tick) -> tuple[int, Refuted]:
        """A size from which on no shape occurs, with the evidence.

        It starts where counting suffices, as that is quick.
        """
        size = self.horizon if self._is_counted else 1
        while isinstance(outcome := self.at_least(size, ask, tick), Found):
            size = _step_from(outcome.size)
            if 4 * size > 3 * self.horizon:  # too few sizes would be left above the value to call it an end
                raise InputError(
                    f"{self.measure.name} has no end on this class: there is a witness of size {outcome.size}, and "
                    "counting rules out no size for good. Points and concepts may repeat, so see that w.differ or "
                    "avoids= keeps them apart"
                )
        return size, outcome

    def at_least(self, size: int, ask: AskSize, tick: Tick) -> Found | Refuted:
        """A witness of this size or a larger one, or the evidence that there is none up to the horizon."""
        refutations: list[Evidence | None] = []
        for each, known in self._without_search(size, tick):
            outcome = ask(each) if known is None else Refuted(known)
            if isinstance(outcome, Found):
                return outcome
            refutations.append(outcome.evidence)
        if not may_end(self.table, each, known["kind"] if known else None):
            raise TooLarge(f"the shapes of {self.measure.name} are not nested, and grow too large after size {each}")
        self.horizon_of_bound[size - 1] = each
        if None in refutations:
            return Refuted(None)
        shapes = (write_shape(self.measure.shape(each)) for each in range(size, size + len(refutations)))
        listed = [{"shape": shape, "evidence": evidence} for shape, evidence in zip(shapes, refutations)]
        return Refuted({"kind": "sizes", "sizes": listed})

    def left_open_by(self, size: int, tick: Tick) -> int | None:
        """A larger size that may occur although this one does not."""
        return next((each for each, known in self._without_search(size, tick) if each > size and known is None), None)

    def _without_search(self, first: int, tick: Tick) -> Iterator[tuple[int, Evidence | None]]:
        """Yields each size up to the horizon, with evidence that rules it out if the sizes before it are ruled out.

        That evidence is a count or a homomorphism. It is None for a size that needs a search of its own.
        """
        entries, all_nested = 0, True
        for size in range(first, max(first, self.horizon) + 1):
            shape = self.measure.shape(size)
            known: Evidence | None = {"kind": "counting"} if is_counted_out(shape, self._extent, tick) else None
            is_mapped = size > first and known is None
            if is_mapped:
                known = homomorphism_into(self.measure, size, tick)
                all_nested &= known is not None
            yield size, known
            entries += entries_in(shape)
            if is_mapped and all_nested and entries > ENTRIES_IN_A_BOUND and size - first >= FEWEST_AHEAD:
                return
