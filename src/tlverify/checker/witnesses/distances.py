"""Which concepts are within eps of each other, in whole numbers, and what it is to be a cover or a packing."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple

from ..core.base import Rejected, Tick, TooLarge, array, bitset, brief, fields, members, require, ticking
from ..core.column import Column
from ..core.table import Table, fraction

MAX_GRAPH_CONCEPTS = 40_000
MAX_WEIGHT_BITS = 2**25


def read_radius(table: Table, value: Any) -> Fraction:
    return fraction(value, "eps")


def radius_in_words(table: Table, eps: Fraction) -> str:
    return f" at eps = {eps}, under {'the uniform measure' if table.weights is None else 'the given weights'}"


class _Scale(NamedTuple):
    """The weights and the radius as whole numbers."""

    points: list[tuple[Column, list[int]]]  # each that can add to a distance, with the binary places of its weight
    radius: int
    places: int  # enough for any distance


class Balls:
    """`around(c)` is the set of concepts at distance at most eps from c."""

    def __init__(self, table: Table, eps: Fraction, tick: Tick) -> None:
        self.table, self.eps, self.tick = table, eps, tick
        self._known: dict[int, int] = {}

    def _whole_weights(self) -> list[int]:
        weights, denominator = self.table.weights, 1
        if weights is None:
            return [1] * len(self.table.columns)
        for weight in ticking(weights, self.tick):
            denominator = lcm(denominator, weight.denominator)
            if denominator.bit_length() * len(weights) > MAX_WEIGHT_BITS:
                raise TooLarge("the weights' common denominator is too large; round them")
        return [int(weight * denominator) for weight in ticking(weights, self.tick)]

    @cached_property
    def _scale(self) -> _Scale:
        whole = self._whole_weights()
        weighted = ticking(zip(self.table.columns, whole), self.tick)
        points = [(column, members(weight)) for column, weight in weighted if weight and len(column.labels) > 1]
        radius = self.eps * sum(whole) // 1
        return _Scale(points, radius, max(sum(whole), radius).bit_length())

    def around(self, c: int) -> int:
        if c in self._known:
            return self._known[c]
        everyone, scale = self.table.everyone, self._scale
        digits = [0] * scale.places  # digits[i] holds the concepts whose distance from c has a 1 in binary place i
        for column, places in scale.points:
            self.tick()
            differing = everyone ^ column.mask(column.code(c))
            for place in places:
                carry = differing
                while carry:
                    digits[place], carry = digits[place] ^ carry, digits[place] & carry
                    place += 1
        beyond = 0  # the concepts whose distance exceeds the radius, judging by the places seen so far
        for place, digit in enumerate(digits):
            beyond = beyond & digit if scale.radius >> place & 1 else beyond | digit
        if self.table.size <= MAX_GRAPH_CONCEPTS:
            self._known[c] = everyone ^ beyond
        return everyone ^ beyond

    @cached_property
    def graph(self) -> list[int]:
        """The ball around every concept."""
        if self.table.size > MAX_GRAPH_CONCEPTS:
            raise TooLarge(f"all distances are compared only for up to {MAX_GRAPH_CONCEPTS:,} concepts")
        return [self.around(c) for c in range(self.table.size)]

    @cached_property
    def leaders(self) -> int:
        """Of the concepts that have the same ball, the first. Covers and packings need no others."""
        return bitset({ball: c for c, ball in reversed(list(enumerate(self.graph)))}.values(), self.table.size)


def named_concepts(table: Table, names: Any) -> list[int]:
    chosen = [table.concept(name) for name in array(names, "the concepts")]
    require(len(set(chosen)) == len(chosen), "a concept is listed twice")
    return chosen


def cover_size(balls: Balls, evidence: Any) -> int:
    table, names = balls.table, fields(evidence, "a cover", ["kind", "concepts"])["concepts"]
    if names == table.concepts:  # each covers itself
        return table.size
    chosen = named_concepts(table, names)
    uncovered = table.everyone ^ bitset(chosen, table.size)
    for c in chosen:
        uncovered = uncovered and uncovered & ~balls.around(c)
    if uncovered:
        raise Rejected(f"no member of the cover is within {balls.eps} of {_first(table, uncovered)}")
    return len(chosen)


def packing_size(balls: Balls, evidence: Any) -> int:
    table = balls.table
    chosen = named_concepts(table, fields(evidence, "a packing", ["kind", "concepts"])["concepts"])
    later = bitset(chosen, table.size)
    for c in chosen[:-1]:
        later ^= 1 << c
        if close := later & balls.around(c):
            raise Rejected(f"{brief(table.concepts[c])} is within {balls.eps} of {_first(table, close)}")
    return len(chosen)


def _first(table: Table, concepts: int) -> str:
    return brief(table.concepts[members(concepts)[0]])
