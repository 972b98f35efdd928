"""Random tables. The same arguments always give the same class."""

from __future__ import annotations

from random import Random

from ..formats.undefined import NO_MARK
from ..model.concept_class import ClassLike, ConceptClass
from ..model.loading import as_class
from ..tables.sparse import members_of
from .registry import FamilyRows, family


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
