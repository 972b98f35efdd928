"""Hypothesis classes that people write down: geometric ranges, Boolean functions and small multiclass models."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, permutations, product
from math import comb, factorial, perm

from .registry import FamilyRows, family, power

MONOTONE_FUNCTIONS = (2, 3, 6, 20, 168, 7581, 7_828_354)  # Dedekind's numbers; the last is past the limit


def _distinct(rows: Iterable[Iterable[int]]) -> list[list[int]]:
    return sorted(map(list, set(map(tuple, rows))))


def _pieces(cuts: tuple[int, ...], n: int) -> list[int]:
    """For each of n points, how many of the cuts lie at or before it."""
    return [sum(cut <= x for cut in cuts) for x in range(n)]


@family(lambda n: (n**4 + 2, n * n))
def halfplanes(n: int) -> FamilyRows:
    """Closed half-planes on an n by n grid."""
    grid, rows = list(product(range(n), repeat=2)), {(0,) * n * n}
    # Two differences of grid points add up to a direction between any two neighbouring ones.
    for a, b in product(range(-2 * n, 2 * n + 1), repeat=2):
        heights = [a * x + b * y for x, y in grid]
        rows.update(tuple(int(height >= level) for height in heights) for level in set(heights))
    return _distinct(rows)


@family(lambda n: (power(2, n), power(2, n)))
def conjunctions(n: int) -> FamilyRows:
    """Monotone conjunctions of n variables, on all 2^n inputs."""
    return ([int(x & wanted == wanted) for x in range(1 << n)] for wanted in range(1 << n))


@family(lambda n: (MONOTONE_FUNCTIONS[min(n, 6)], power(2, n)), n=0)
def monotone(n: int) -> FamilyRows:
    """All monotone Boolean functions of n variables."""
    functions = [[0], [1]]
    for _ in range(n):
        functions = [low + high for low, high in product(functions, repeat=2) if all(map(int.__le__, low, high))]
    return functions


@family(lambda n, k: (sum(comb(n + 1, 2 * count) for count in range(min(k, 40) + 1)), n), k=0)
def unions(n: int, k: int) -> FamilyRows:
    """Unions of at most k intervals of n points."""
    for count in range(min(k, n) + 1):
        for ends in combinations(range(n + 1), 2 * count):
            yield [piece % 2 for piece in _pieces(ends, n)]


@family(lambda n, k: (sum(comb(n - 1, cuts) * perm(k, cuts + 1) for cuts in range(min(k, 40))), n))
def argmax(n: int, k: int) -> FamilyRows:
    """The largest of k affine functions on n points of a line: each label takes an interval."""
    for count in range(min(k, n)):
        for cuts, labels in product(combinations(range(1, n), count), permutations(range(k), count + 1)):
            yield [labels[piece] for piece in _pieces(cuts, n)]


@family(lambda n, k: (2 * n * k * k, n * n))
def stumps(n: int, k: int) -> FamilyRows:
    """One threshold on one coordinate of an n by n grid, with one of k labels on each side."""
    grid, choices = list(product(range(n), repeat=2)), product(range(2), range(n), range(k), range(k))
    return _distinct([below if point[axis] < cut else above for point in grid] for axis, cut, below, above in choices)


@family(lambda states, length: (power(states, 2 * states), power(2, length + 1) - 2))
def automata(states: int, length: int) -> FamilyRows:
    """The state that an automaton on two letters reaches, on each word of 1 to LENGTH letters."""

    def reached(moves: tuple[int, ...]) -> list[int]:
        row, ends = [], [0]
        for _ in range(length):
            ends = [moves[2 * state + letter] for state in ends for letter in (0, 1)]
            row += ends
        return row

    return _distinct(map(reached, product(range(states), repeat=2 * states)))


@family(lambda n: (factorial(min(n, 40)), n))
def bijections(n: int) -> FamilyRows:
    """The permutations of n points."""
    return map(list, permutations(range(n)))
