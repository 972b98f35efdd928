"""Random tables. The same arguments always give the same class."""

from __future__ import annotations

from random import Random

from ..model.concept_class import ClassLike, ConceptClass
from ..model.loading import as_class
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


def shuffled(concept_class: ClassLike, seed: int) -> ConceptClass:
    """The same class with its concepts and points in another order."""
    original, random = as_class(concept_class), Random(seed)
    points = random.sample(range(len(original.points)), len(original.points))
    rows = random.sample(original.rows, len(original))
    return ConceptClass([[row[x] for x in points] for row in rows], name=original.name)
