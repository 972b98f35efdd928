"""Lists every small class, once up to isomorphism."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..runtime.budget import Tick
from .least_forms import Form, GridExtender, SearchExtender
from .tables import Rows

MAX_LISTED_POINTS = 64
MAX_LISTED_CONCEPTS = 64
MAX_KEPT_FORMS = 500_000  # the classes of a size that has more are made again when they are needed


def class_rows(points: int, labels: int, concepts: int | None, tick: Tick) -> Iterator[Rows]:
    """The tables of `classes`, for arguments that are known to be positive."""
    for form in least_forms_of(points, labels, concepts, tick):
        yield list(map(list, form))


def most_concepts(points: int, labels: int, concepts: int | None) -> int:
    possible: int = labels**points
    return possible if concepts is None else min(concepts, possible)


def least_forms_of(points: int, labels: int, concepts: int | None, tick: Tick) -> Iterator[Form]:
    """The least forms by size, and within a size in rising order."""
    most = most_concepts(points, labels, concepts)
    labels = min(labels, most)
    kept: list[Form] = [((0,) * points,)]
    yield from kept
    extender = GridExtender(points, labels) if GridExtender.fits(points, labels) else SearchExtender(labels, tick)
    for size in range(2, most + 1):
        forms: Iterable[Form] = kept
        for _ in range(len(kept[0]), size):
            forms = _extended(forms, extender, tick)
        made: list[Form] = []
        for form in forms:
            if len(made) <= MAX_KEPT_FORMS:
                made.append(form)
            yield form
        if len(made) <= MAX_KEPT_FORMS:
            kept = made


def _extended(forms: Iterable[Form], extender: GridExtender | SearchExtender, tick: Tick) -> Iterator[Form]:
    for form in forms:
        tick()
        for row in extender.last_rows(form):
            yield (*form, row)
