"""Random small groups of symmetries of a table, and the orbits into which each divides the possible concepts.

A symmetry permutes the points, and takes the labels of each point to those of its image. Every way in which a group G
can do that arises as follows. An orbit of points is the cosets of a subgroup H. The labels of the point H are the
cosets, within H, of some smaller subgroups. G acts on all these cosets by multiplication.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import gcd
from random import Random

Permutation = tuple[int, ...]
Coset = frozenset[Permutation]  # a subgroup is one too
TableSymmetry = list[tuple[int, list[int]]]  # for each point, its image and the images of its labels
Row = tuple[int, ...]

LARGEST_ORDER = 200
MOST_SHUFFLED = 6  # a group of random permutations of more things is nearly always too large
SUBGROUPS_TRIED = 12


def random_symmetries(points: int, labels: int, random: Random) -> list[TableSymmetry]:
    """The generators of a small group."""
    group = None
    while group is None:
        generators = _random_generators(max(points, labels), random)
        group = _generated(generators)
    labels_by_point: dict[tuple[int, Coset], list[tuple[int, int, Coset]]] = {}  # the numbers tell equal cosets apart
    for orbit, stabiliser in enumerate(_subgroups_with_indices(group, points, random)):
        smaller = _subgroups_with_indices(stabiliser, labels, random)
        own = [(number, coset) for number, each in enumerate(smaller) for coset in _cosets(stabiliser, each)]
        for point in _cosets(group, stabiliser):
            labels_by_point[orbit, point] = [(orbit, number, _times(min(point), coset)) for number, coset in own]
    cells = list(labels_by_point.values())
    place = {label: (x, y) for x, at_point in enumerate(cells) for y, label in enumerate(at_point)}

    def moved(g: Permutation, at_point: list[tuple[int, int, Coset]]) -> tuple[int, list[int]]:
        images = [place[orbit, number, _times(g, coset)] for orbit, number, coset in at_point]
        return images[0][0], [y for _, y in images]

    return [[moved(g, at_point) for at_point in cells] for g in generators]


def orbits_of(points: int, labels: int, symmetries: list[TableSymmetry]) -> list[list[Row]]:
    """In the lexicographic order of their first rows."""
    orbits, seen = [], set[Row]()
    for first in product(range(labels), repeat=points):
        if first in seen:
            continue
        seen.add(first)
        orbits.append([first])
        for row in orbits[-1]:  # which grows as it is read
            fresh = {_image(row, symmetry) for symmetry in symmetries} - seen
            seen |= fresh
            orbits[-1] += sorted(fresh)
    return orbits


def _image(row: Row, symmetry: TableSymmetry) -> Row:
    image = list(row)
    for label, (point, labels) in zip(row, symmetry):
        image[point] = labels[label]
    return tuple(image)


def _random_generators(most: int, random: Random) -> list[Permutation]:
    """Either maps x -> ax + b modulo a number up to `most`, as in cyclic and dihedral groups, or two shuffles."""
    if random.random() < 0.5:
        size = random.randint(2, MOST_SHUFFLED)
        return [tuple(random.sample(range(size), size)) for _ in range(2)]
    modulus = max(random.randint(2, max(2, most)) for _ in range(2))
    unit = random.choice([1, random.choice([a for a in range(1, modulus) if gcd(a, modulus) == 1])])
    flip = random.choice([(modulus, modulus + 1), (modulus + 1, modulus)])  # perhaps a factor of order 2 beside them
    shift, scale = ([(a * x + b) % modulus for x in range(modulus)] for a, b in ((1, 1), (unit, 0)))
    return [(*shift, modulus, modulus + 1), (*scale, *flip)]


def _generated(generators: Sequence[Permutation]) -> Coset | None:
    """None if the group is too large."""
    elements = fresh = frozenset(generators)
    while fresh := frozenset().union(*(_times(g, fresh) for g in generators)) - elements:
        elements |= fresh
        if len(elements) > LARGEST_ORDER:
            return None
    return elements


def _times(g: Permutation, elements: Iterable[Permutation]) -> Coset:
    return frozenset(tuple(map(g.__getitem__, h)) for h in elements)


def _cosets(group: Coset, subgroup: Coset) -> list[Coset]:
    cosets: list[Coset] = []
    for g in sorted(group):
        if not any(g in coset for coset in cosets):
            cosets.append(_times(g, subgroup))
    return cosets


def _subgroups_with_indices(group: Coset, total: int, random: Random) -> list[Coset]:
    """Subgroups whose numbers of cosets add up to `total`. Small ones are preferred, as they make long orbits."""
    elements = sorted(group)
    drawn = (_generated(random.choices(elements, k=random.randint(1, 2))) for _ in range(SUBGROUPS_TRIED))
    subgroups = list(dict.fromkeys([group, frozenset(elements[:1]), *filter(None, drawn)]))  # the least is the identity
    chosen = []
    while total:
        fitting = [each for each in subgroups if len(group) // len(each) <= total]
        chosen += random.choices(fitting, [len(each) ** -2 for each in fitting])
        total -= len(group) // len(chosen[-1])
    return chosen
