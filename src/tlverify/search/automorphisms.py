"""The one finder of symmetries, by colour refinement. Missing one costs time, never truth.

A colouring gives each item a 64-bit colour, such that a symmetry can only exchange items of one colour. To find one
that takes an item to another, mark each in a copy of the colouring, refine both, and go on marking until they pair up.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np

from ..runtime.budget import Tick

Colouring = Any  # a NumPy array with one colour an item

MAX_MARKS = 200


def mixed(values: Any) -> Any:
    """A 64-bit hash of each entry of an array."""
    values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    return (values ^ values >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)


def colour_count(colours: Colouring) -> int:
    return 1 + int(np.count_nonzero(np.diff(np.sort(colours))))


def pairing(first: Colouring, second: Colouring) -> Any:
    """The permutation that takes each item to the one with its colour in the second colouring; ties go in order."""
    image = np.empty(len(first), int)
    image[np.argsort(first, kind="stable")] = np.argsort(second, kind="stable")
    return image


def first_of_rarest_tie(colours: Colouring) -> int | None:
    """The first item of the smallest colour class that has several; None if every item has a colour of its own."""
    distinct, counts = np.unique(colours, return_counts=True)
    if counts.max() == 1:
        return None
    rarest = distinct[np.where(counts > 1, counts, counts.max() + 1).argmin()]
    return int(np.flatnonzero(colours == rarest)[0])


class AutomorphismFinder(ABC):
    """Finds symmetries by individualisation and refinement.

    A subclass says what the items are and how they are joined.
    """

    effort: ClassVar[int]
    """How many colourings to compare before one match is given up."""

    def __init__(self, tick: Tick) -> None:
        self.tick = tick
        self._effort_left = 0

    @abstractmethod
    def spread(self, colours: Colouring) -> Colouring:
        """One round of colour refinement, in which each item's colour is hashed with those of its neighbours."""

    @abstractmethod
    def symmetry_between(self, first: Colouring, second: Colouring) -> list[int] | None:
        """The pairing of the two colourings, if it is a symmetry."""

    def item_to_mark(self, colours: Colouring) -> int | None:
        """The item to individualise next, or None if that could separate no more items."""
        return first_of_rarest_tie(colours)

    def rivals_to_try(self, marks: int) -> int | None:
        """How many images to try for an item once `marks` items are individualised; None for all of them."""
        return None

    def refined(self, colours: Colouring) -> Colouring:
        """Refines the colouring until a round splits no colour class."""
        before, count = 0, colour_count(colours)
        while before < count < len(colours):
            self.tick()
            colours = self.spread(colours)
            before, count = count, colour_count(colours)
        return colours

    def marked(self, colours: Colouring, item: int) -> Colouring:
        """Individualises the item by giving it a colour of its own, and then refines."""
        colours = colours.copy()
        colours[item] = ~colours[item]
        return self.refined(mixed(colours))

    def match(self, first: Colouring, second: Colouring) -> list[int] | None:
        """A symmetry that takes one colouring to the other, if one turns up."""
        self._effort_left = self.effort
        return self._match(first, second, 0)

    def _match(self, first: Colouring, second: Colouring, marks: int) -> list[int] | None:
        self.tick()
        self._effort_left -= 1
        if marks > MAX_MARKS or not np.array_equal(np.sort(first), np.sort(second)):
            return None
        if symmetry := self.symmetry_between(first, second):
            return symmetry
        item = self.item_to_mark(first)
        if item is None:
            return None
        narrowed = self.marked(first, item)
        for candidate in np.flatnonzero(second == first[item])[: self.rivals_to_try(marks)]:
            if self._effort_left <= 0:
                break
            if symmetry := self._match(narrowed, self.marked(second, candidate), marks + 1):
                return symmetry
        return None
