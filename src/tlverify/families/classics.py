"""Classes from the textbooks and from other people's tables."""

from __future__ import annotations

from itertools import combinations, permutations, product
from math import comb, factorial

from .registry import FamilyRows, family, power


@family(lambda n: (n + 1, n))
def thresholds(n: int) -> FamilyRows:
    """Initial segments of n points: D = 1, B = floor(log(n + 1))."""
    return ([1] * ones + [0] * (n - ones) for ones in range(n + 1))


@family(lambda n: (comb(n + 1, 2) + 1, n))
def intervals(n: int) -> FamilyRows:
    """Intervals of n points, the empty one too."""
    for start, stop in [(0, 0), *combinations(range(n + 1), 2)]:
        yield [0] * start + [1] * (stop - start) + [0] * (n - stop)


@family(lambda n, k: (power(k, n), n))
def cube(n: int, k: int = 2) -> FamilyRows:
    """Every labelling of n points with k labels."""
    return map(list, product(range(k), repeat=n))


@family(lambda k, n: (k, n))
def constants(k: int, n: int) -> FamilyRows:
    """k constant functions on n points: L = 1, yet no small cover."""
    return ([label] * n for label in range(k))


@family(lambda n, r: (sum(comb(n, size) for size in range(min(r, 40) + 1)), n), r=0)
def ball(n: int, r: int) -> FamilyRows:
    """Sets of at most r of n points."""
    for size in range(min(r, n) + 1):
        for chosen in combinations(range(n), size):
            yield [int(x in chosen) for x in range(n)]


@family(lambda d: (power(2, d), power(2, d) - 1))
def parities(d: int) -> FamilyRows:
    """Linear functions on the non-zero vectors of d bits."""
    return ([(mask & x).bit_count() & 1 for x in range(1, 1 << d)] for mask in range(1 << d))


@family(lambda n: (comb(n + 1, 2) ** 2 + 1, n * n))
def rectangles(n: int) -> FamilyRows:
    """Axis-parallel rectangles of an n by n grid, the empty one too."""
    sides = [range(*ends) for ends in combinations(range(n + 1), 2)]
    for across, down in [(range(0), range(0)), *product(sides, sides)]:
        yield [int(x in across and y in down) for x, y in product(range(n), repeat=2)]


@family(lambda p, degree: (power(p, degree + 1), p), p=2, degree=0)
def polynomials(p: int, degree: int) -> FamilyRows:
    """Polynomials of at most this degree, modulo p."""
    for coefficients in product(range(p), repeat=degree + 1):
        yield [sum(a * pow(x, i, p) for i, a in enumerate(coefficients)) % p for x in range(p)]


@family(lambda p: (p, p))
def paley(p: int) -> FamilyRows:
    """Open neighbourhoods in the Paley graph or tournament modulo p."""
    residues = {pow(x, 2, p) for x in range(1, p)}
    return ([int((centre - x) % p in residues) for x in range(p)] for centre in range(p))


@family(lambda q: (q, q))
def squares(q: int) -> FamilyRows:
    """Translates of the squares modulo q, zero included."""
    residues = {pow(x, 2, q) for x in range(q)}
    return ([int((x - shift) % q in residues) for x in range(q)] for shift in range(q))


@family(lambda n: (factorial(min(n, 40)), comb(n, 2)), n=2)
def orders(n: int) -> FamilyRows:
    """Total orders of n items, labelled on every pair."""
    pairs = list(combinations(range(n), 2))
    return ([int(place[a] < place[b]) for a, b in pairs] for place in permutations(range(n)))


@family(lambda: (10, 5))
def warmuth() -> FamilyRows:
    """Warmuth's ten concepts on five points: VC = 2."""
    for ones, turn in product([(0, 1), (0, 1, 3)], range(5)):
        yield [int((x - turn) % 5 in ones) for x in range(5)]
