"""Looks for a homomorphism from one shape into another, by backtracking over the images of its labels."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

from ..checker.core.base import members
from ..checker.core.definition import Definition
from ..checker.core.shape import Shape
from ..runtime.budget import Tick

# Nested shapes need about one try for each label. Giving up is safe: the larger size is then searched.
TRIES_A_LABEL = 20
FEWEST_TRIES = 3000

Homomorphism = dict[str, Any]  # as a certificate holds it

_known: WeakKeyDictionary[Shape, Homomorphism | None] = WeakKeyDictionary()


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
