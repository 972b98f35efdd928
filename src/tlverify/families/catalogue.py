"""The built-in families.

First come the textbook classes, then finite parts of the papers' constructions, then geometric, Boolean and multiclass
hypothesis classes, and last the random tables. A random table depends only on its arguments, which include a seed.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, combinations, permutations, product
from math import comb, factorial, perm
from random import Random

from ..formats.undefined import NO_MARK
from ..model.concept_class import ClassLike, ConceptClass
from ..model.sources import as_class
from ..tables.construction import members_of
from .registry import FamilyRows, family, power

MONOTONE_FUNCTIONS = (2, 3, 6, 20, 168, 7581, 7_828_354)  # Dedekind's numbers; the last is past the limit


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


def _branches(depth: int) -> list[str]:
    return ["".join(turns) for turns in product("01", repeat=depth)]


def _nodes(depth: int) -> list[str]:
    """The inner nodes of a tree, breadth first, each named by the turns that lead to it."""
    return [node for level in range(depth) for node in _branches(level)]


def _one_point_per_level(n: int) -> tuple[int, int]:
    return power(2, n), n


def _one_point_per_node(n: int) -> tuple[int, int]:
    return power(2, n), power(2, n) - 1


@family(_one_point_per_level)
def edge_tree(n: int) -> FamilyRows:
    """Branches of a tree with a point a level and a label an edge: DS = G = 1, D = n."""
    return (list(accumulate(branch)) for branch in _branches(n))


@family(_one_point_per_level)
def cantor(n: int) -> FamilyRows:
    """For each set A of n points, the label A on A and * elsewhere: D = B = L = 1, G = SG = n."""
    return ([f"A{subset}" if inside == "1" else "*" for inside in subset] for subset in _branches(n))


@family(_one_point_per_node)
def branch_tree(n: int) -> FamilyRows:
    """A point a node; a concept gives its turns along its branch and its own label off it: B = 2, L = n."""
    nodes = _nodes(n)
    for branch in _branches(n):
        yield [branch[len(node)] if branch.startswith(node) else f"u{branch}" for node in nodes]


@family(_one_point_per_node)
def node_tree(n: int) -> FamilyRows:
    """A point a node; a concept gives its turns along its branch and 0 off it."""
    nodes = _nodes(n)
    return ([int(branch.startswith(node + "1")) for node in nodes] for branch in _branches(n))


@family(_one_point_per_node)
def staggered_tree(n: int) -> FamilyRows:
    """One branching node a level, and a label an edge: NT = 1, B = n."""
    nodes = _nodes(n)
    for branch in _branches(n):
        turns_taken = accumulate(int(branch.startswith(node)) for node in nodes)
        yield [f"{level}:{branch[:turns]}" for level, turns in enumerate(turns_taken)]


@family(lambda m: (perm(m * m, min(m, 40)) * power(2, m), m * m))
def smoothed(m: int) -> FamilyRows:
    """Sequences of m among m*m points, with a bit each: compression of size 1, DS = 1, D = m."""
    for sequence, bits in product(permutations(range(m * m), m), _branches(m)):
        row = ["*"] * (m * m)
        for t, x in enumerate(sequence, 1):
            row[x] = f"{','.join(map(str, sequence))}:{bits[:t]}"
        yield row


@family(lambda: (6, 2))
def hexagon() -> FamilyRows:
    """The edges of a six-cycle: N = 1, DS = 2."""
    for corner in range(6):
        ends = corner + 1, (corner + 1) % 6 + 1
        yield sorted(ends, key=lambda end: end % 2 == 0)


@family(lambda: (54, 3))
def torus54() -> FamilyRows:
    """The triangles of a three-coloured torus: N = 1, DS = 3."""

    def vertex(a: int, b: int) -> str:
        copies = (((a + 6 * i + 3 * j) % 9, (b + 3 * i + 6 * j) % 9) for i, j in product(range(3), repeat=2))
        return "{}.{}".format(*min(copies))

    faces = set()
    for a, b, lean in product(range(9), range(9), range(2)):
        corners = [(a, b), (a + lean, b + 1 - lean), (a + 1, b + 1)]
        faces.add(tuple(vertex(*corner) for corner in sorted(corners, key=lambda corner: sum(corner) % 3)))
    return map(list, sorted(faces))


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


def _as_asked(m: int, n: int, *_: int) -> tuple[int, int]:
    return m, n


@family(_as_asked, seed=0)
def uniform(m: int, n: int, k: int, seed: int) -> FamilyRows:
    """m rows on n points, each cell drawn evenly from k labels."""
    draw = Random(seed).randrange
    return ([draw(k) for _ in range(n)] for _ in range(m))


@family(_as_asked, k=2, percent=0, seed=0)
def sparse(m: int, n: int, k: int, percent: int, seed: int) -> FamilyRows:
    """m rows on n points, 0 except for this percentage of the cells."""
    draw = Random(seed).randrange
    return ([draw(1, k) if draw(100) < percent else 0 for _ in range(n)] for _ in range(m))


@family(_as_asked, seed=0)
def ragged(m: int, n: int, seed: int) -> FamilyRows:
    """m rows on n points whose numbers of labels and skews differ, so that the dimensions come apart."""
    random = Random(seed)

    def column() -> list[int]:
        labels = range(random.choice([2, 2, 3, 4, max(2, m // 2)]))
        return random.choices(labels, [random.random() ** 2 + 0.02 for _ in labels], k=m)

    return map(list, zip(*[column() for _ in range(n)]))


@family(lambda n, _: (n * n, 7), as_sets=True, seed=0)
def mesh(n: int, seed: int) -> FamilyRows:
    """Closed neighbourhoods in a planar graph: an n by n grid with a random diagonal in each square."""
    random, around = Random(seed), [[vertex] for vertex in range(n * n)]
    for vertex in range(n * n):
        right, down = vertex % n + 1 < n, vertex + n < n * n
        edges = [(vertex, vertex + 1)] * right + [(vertex, vertex + n)] * down
        if right and down:
            edges.append(random.choice([(vertex, vertex + n + 1), (vertex + 1, vertex + n)]))
        for one, other in edges:
            around[one].append(other)
            around[other].append(one)
    return around


def shuffled(concept_class: ClassLike, seed: int) -> ConceptClass:
    """The same class with its concepts and points in another order."""
    original, random = as_class(concept_class, partial=True), Random(seed)
    points = random.sample(range(len(original.points)), len(original.points))
    if original._is_sparse:
        place = {x: f"x{new}" for new, x in enumerate(points)}
        sets = random.sample(members_of(original._table), len(original))
        moved = [[place[x] for x in members] for members in sets]
        return ConceptClass.from_sets(moved, [f"x{x}" for x in range(len(points))], name=original.name)
    rows = random.sample(original.rows, len(original))
    mark = original._table.mark if original.is_partial else NO_MARK
    return ConceptClass([[row[x] for x in points] for row in rows], name=original.name, undefined=mark)
