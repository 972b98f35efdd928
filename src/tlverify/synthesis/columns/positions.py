"""What follows from the columns chosen so far: which other columns are struck, and which symmetries are left.

`ColumnSpace` holds what is the same throughout a search, and `ColumnPosition` what holds at one node of it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...checker.absence.columns import LOWER_STAND_INS, ColumnSets, RequiredSplits, Sides, is_symmetry, required_splits
from ...checker.absence.subclaims import Subclaim
from ...checker.core.base import bitset
from ...runtime.budget import Tick, ticking
from .witnesses import Matcher, Options, StepMeter, prohibitions

Permutations = NDArray[np.uint8]  # each row of the array is one permutation

MAX_SYMMETRIES = 1 << 16

REMEMBERED_BYTES = 1 << 26
REMEMBERED_SPLITS = 100

LOOKAHEAD_STEPS = 100_000  # a position lists no more nearly whole witnesses after so many steps
STRIKES_BETWEEN_LOOKS = 4  # how often to test whether some need has no column left

Asked = frozenset[frozenset[frozenset[int]]]  # for each split of an open point, the sets of rows on its two sides


def symmetries_of(subclaim: Subclaim, required: RequiredSplits) -> Permutations:
    """All the permutations of the rows that the templates' reorderings generate, or some if there are too many.

    The identity comes first.
    """
    group = np.arange(required.rows, dtype=np.uint8)[None, :]
    generators: list[Permutations] = []
    for images in _reorderings(subclaim, required.rows):
        if is_symmetry(images, required):
            generators.append(np.array(images, dtype=np.uint8))
            group = _extended(group, generators)
    return group


def _reorderings(subclaim: Subclaim, rows: int) -> Iterator[list[int]]:
    start = 0
    for name, size in sorted(subclaim.lower.items()):
        template = subclaim.template(LOWER_STAND_INS.get(name, name))
        stop = start + template.concepts(size)
        for images, _ in template.reorderings(size, stop - start):
            yield [*range(start), *(start + image for image in images), *range(stop, rows)]
        start = stop


def _extended(subgroup: Permutations, generators: list[Permutations]) -> Permutations:
    """The group that the generators make of a subgroup. It grows by whole cosets, so one member shows if one is new."""
    cosets = [subgroup]
    seen = set(_keys(subgroup))
    for coset in cosets:  # which grows as it is read
        for generator in generators:
            if generator[coset[0]].tobytes() not in seen and len(seen) + len(subgroup) <= MAX_SYMMETRIES:
                cosets.append(generator[coset])
                seen.update(_keys(cosets[-1]))
    return np.concatenate(cosets)


def _keys(permutations: Permutations) -> list[bytes]:
    return list(permutations.view(f"V{permutations.shape[1]}").ravel().tolist())


def column_images(column: int, symmetries: Permutations) -> NDArray[np.int32]:
    """What each symmetry makes of the column."""
    rows = symmetries.shape[1]
    ones = [row for row in range(rows) if column >> row & 1]
    moved = (np.int32(1) << symmetries[:, ones]).sum(axis=1, dtype=np.int32)
    return np.asarray(np.minimum(moved, moved ^ ((1 << rows) - 1)))


class RememberingSets(ColumnSets):
    """Column sets with a cache, since the same few sets of rows come up again and again."""

    def __init__(self, rows: int) -> None:
        super().__init__(rows)
        remembering = lru_cache(REMEMBERED_BYTES // (200 + self.count // 8))
        self.giving = remembering(super().giving)  # type: ignore[method-assign]


class Struck(NamedTuple):
    """Some columns that are ruled out, and the forbidden witness that each would complete."""

    columns: int
    witness: int  # the number of a prohibition
    choices: list[int]


class ColumnSpace:
    """All that the search can work out from its subclaim alone. `domains` has the columns that make each need."""

    def __init__(self, subclaim: Subclaim, tick: Tick) -> None:
        self.required = required_splits(subclaim)
        self.sets = RememberingSets(self.required.rows)
        self.prohibitions = prohibitions(subclaim, self.required.rows)
        self.matchers = [Matcher(each.witness, self.required.rows) for each in ticking(self.prohibitions, tick)]
        self.domains = {need: self.sets.meeting(need) for need in self.required.needs}
        self.symmetries = symmetries_of(subclaim, self.required)
        self.set_steps = 3 + self.sets.count // 4000  # what one operation on a set of columns counts as
        self._split_steps = sum(40 << len(splits) for each in self.prohibitions for splits in each.witness.points)
        self._options_of_one = lru_cache(REMEMBERED_SPLITS)(lambda sides: [m.options(sides) for m in self.matchers])

    def options(self, known: list[Sides], meter: StepMeter) -> list[Options]:
        """For each prohibition, the ways in which its points can be these splits."""
        meter.spend(self._split_steps)
        by_witness = zip(*map(self._options_of_one, known))
        return [[[fit for fits in point for fit in fits] for point in zip(*options)] for options in by_witness]

    def strike(self, witness: int, choices: list[int], opened: Iterable[int], meter: StepMeter) -> Struck:
        """The columns that can be all the open points at once."""
        columns = self.sets.every
        for point in opened:
            for first, second in self.prohibitions[witness].witness.points[point]:
                meter.spend(3 * (1 + len(first) + len(second)) * self.set_steps)
                columns &= self.sets.splitting([choices[c] for c in first], [choices[c] for c in second])
        return Struck(columns, witness, choices)


class ColumnPosition:
    """A node of the search. It depends only on the chosen columns and their order, so any worker can rebuild it."""

    def __init__(self, space: ColumnSpace, parent: ColumnPosition | None, column: int, meter: StepMeter) -> None:
        """The parent's columns and one more. With no parent it is the root, and `column` is ignored."""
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
        """The symmetries that fix each chosen column."""
        if self._parent is None:
            return self.space.symmetries
        wider, newest = self._parent.symmetries, self.columns[-1]
        return wider[np.flatnonzero(column_images(newest, wider) == newest)]

    def excluded_by(self, refuted: list[int]) -> int:
        """The symmetric images of these refuted columns. Afterwards, `origins` explains exactly those images."""
        if refuted[: len(self._refuted)] != self._refuted:
            self.origins, self._refuted, self._excluded = {}, [], 0
        for column in refuted[len(self._refuted) :]:
            images, numbers = np.unique(column_images(column, self.symmetries), return_index=True)
            self.origins |= {image: (column, number) for image, number in zip(images.tolist(), numbers.tolist())}
            self._excluded |= bitset(images.tolist(), self.space.sets.count)
            self._refuted.append(column)
        return self._excluded

    def strike_against(self, column: int, meter: StepMeter) -> Struck | None:
        """A strike that rules this column out. The search is complete: None means that it completes no witness."""
        new = self.space.options([self.space.sets.sides(column)], meter)
        for number, matcher in enumerate(self.space.matchers):
            if found := matcher.whole(self._options[number], new[number], meter):
                choices, opened = found
                return self.space.strike(number, choices, opened, meter)
        return None

    def _look_ahead(self, new: list[Options], meter: StepMeter) -> None:
        """Forward checking: strikes the columns that would complete a witness that lacks one point, strongest first.

        Only witnesses that use a `new` split are listed, since the parent has dealt with the others.
        """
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
        """The witnesses that lack one point: what that point must do, and (prohibition, point, choices of rows)."""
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
