"""What follows from the columns chosen so far: which others are struck, and which symmetries are left."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ...checker.absence.columns.column_sets import Sides
from ...checker.core.base import bitset
from .effort import StepMeter
from .matching import Options
from .space import ColumnSpace, Struck
from .symmetries import Permutations, column_images

LOOKAHEAD_STEPS = 100_000  # a position lists no more witnesses after so many
STRIKES_BETWEEN_LOOKS = 4  # for a need that has no column left

Asked = frozenset[frozenset[frozenset[int]]]  # for each split of an open point, the sets of rows on its two sides


class ColumnPosition:
    """The parent's columns and one more. It depends only on them and their order, so any worker can rebuild it."""

    def __init__(self, space: ColumnSpace, parent: ColumnPosition | None, column: int, meter: StepMeter) -> None:
        """With no parent, no column is chosen."""
        self.space, self._parent = space, parent
        self.columns: list[int] = []
        self.needs: list[Sides] = list(space.domains)  # those that no chosen column meets
        self.alive: int = space.sets.every  # the columns that are not known to complete a forbidden witness
        self.strikes: list[Struck] = []  # what struck the others, the newest first
        if parent:
            self.columns = [*parent.columns, column]
            self.needs = [need for need in parent.needs if not space.domains[need] >> column & 1]
            self.alive = parent.alive
        self._options = space.options([*map(space.sets.sides, self.columns), *self.needs], meter)
        self._look_ahead(space.options([space.sets.sides(column)], meter) if parent else self._options, meter)
        self.strikes += parent.strikes if parent else []
        self.origins: dict[int, tuple[int, int]] = {}  # of an excluded column: the refuted one, and the symmetry
        self._refuted: list[int] = []
        self._excluded = 0

    @cached_property
    def symmetries(self) -> Permutations:
        """Those that fix each chosen column."""
        if self._parent is None:
            return self.space.symmetries
        wider, newest = self._parent.symmetries, self.columns[-1]
        return wider[np.flatnonzero(column_images(newest, wider) == newest)]

    def excluded_by(self, refuted: list[int]) -> int:
        """The images of these columns. Afterwards `origins` holds just those."""
        if refuted[: len(self._refuted)] != self._refuted:
            self.origins, self._refuted, self._excluded = {}, [], 0
        for column in refuted[len(self._refuted) :]:
            images, numbers = np.unique(column_images(column, self.symmetries), return_index=True)
            self.origins |= {image: (column, number) for image, number in zip(images.tolist(), numbers.tolist())}
            self._excluded |= bitset(images.tolist(), self.space.sets.count)
            self._refuted.append(column)
        return self._excluded

    def strike_against(self, column: int, meter: StepMeter) -> Struck | None:
        """None only if the column completes no forbidden witness."""
        new = self.space.options([self.space.sets.sides(column)], meter)
        for number, matcher in enumerate(self.space.matchers):
            if found := matcher.whole(self._options[number], new[number], meter):
                choices, opened = found
                return self.space.strike(number, choices, opened, meter)
        return None

    def _look_ahead(self, new: list[Options], meter: StepMeter) -> None:
        """Strikes by the nearly whole witnesses that use a new split, the strongest first."""
        found = dict(self._nearly_whole(new, meter))
        for asked in sorted(found, key=_share_struck, reverse=True):
            witness, opened, choices = found[asked]
            strike = self.space.strike(witness, choices, [opened], meter)
            if hit := self.alive & strike.columns:
                self.alive ^= hit
                self.strikes.append(strike)
                if len(self.strikes) % STRIKES_BETWEEN_LOOKS == 0 and self._is_stuck():
                    return

    def _is_stuck(self) -> bool:
        return not all(self.alive & self.space.domains[need] for need in self.needs)

    def _nearly_whole(self, new: list[Options], meter: StepMeter) -> Iterator[tuple[Asked, tuple[int, int, list[int]]]]:
        """What each asks of its open point; then its prohibition, that point and its choices."""
        enough = meter.spent + LOOKAHEAD_STEPS
        for number, (matcher, prohibition) in enumerate(zip(self.space.matchers, self.space.prohibitions)):
            for opened in prohibition.openings:
                splits = prohibition.witness.points[opened]
                for fits in matcher.nearly_whole(self._options[number], new[number], opened, meter):
                    meter.spend(20 * len(fits) * prohibition.witness.concepts)
                    for choices in map(matcher.choices, fits):
                        sides = (frozenset(frozenset(choices[c] for c in side) for side in split) for split in splits)
                        yield frozenset(sides), (number, opened, choices)
                    if meter.spent > enough:
                        return


def _share_struck(asked: Asked) -> float:
    """Roughly, the share of all columns that can be the open point."""
    sizes = sorted(rows.bit_count() for split in asked for side in split for rows in side)  # so that rounding is alike
    return math.prod(1 - 0.5**size for size in sizes) * (1 << len(asked))
