"""Lists every small class, once up to isomorphism."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..checker.core.base import never_stop
from ..model.concept_class import ConceptClass
from ..runtime.budget import Tick
from ..runtime.errors import InputError
from ..tables import Column, Table
from .least_forms import Form, GridExtender, SearchExtender
from .tables import Rows

MAX_LISTED_POINTS = 64
MAX_LISTED_CONCEPTS = 64
MAX_KEPT_FORMS = 500_000  # the classes of a size that has more are made again when they are needed


def classes(points: int, labels: int = 2, concepts: int | None = None) -> Iterator[ConceptClass]:
    """Every non-empty class on exactly so many `points`, with at most so many `labels` a point and `concepts`.

    Classes that differ only in the order of the points and the names of each point's labels come once. Those with
    fewer concepts come first.
    """
    _require_count("points", points)
    _require_count("labels", labels)
    if concepts is not None:
        _require_count("concepts", concepts)
    if points > MAX_LISTED_POINTS:
        raise InputError(f"classes are listed on at most {MAX_LISTED_POINTS} points; ask for fewer, or use find")
    if _most_concepts(points, labels, concepts) > MAX_LISTED_CONCEPTS:
        raise InputError(
            f"classes are listed up to {MAX_LISTED_CONCEPTS} concepts, and these can have more; "
            "give a small limit such as concepts=6, or ask for fewer points or labels"
        )
    return map(_class_of, _forms(points, labels, concepts, never_stop))


def class_rows(points: int, labels: int, concepts: int | None, tick: Tick) -> Iterator[Rows]:
    """The tables of `classes`, for arguments that are known to be positive."""
    for form in _forms(points, labels, concepts, tick):
        yield list(map(list, form))


def _require_count(name: str, value: object) -> None:
    if type(value) is not int or value < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")


def _most_concepts(points: int, labels: int, concepts: int | None) -> int:
    possible: int = labels**points
    return possible if concepts is None else min(concepts, possible)


def _class_of(form: Form) -> ConceptClass:
    """A least form has distinct rows and numbers its labels as a table does, so nothing needs reading."""
    columns = [Column(list(range(max(cells) + 1)), bytes(cells)) for cells in zip(*form)]
    return ConceptClass._of(Table(columns, range(len(form)), None, None, None))


def _forms(points: int, labels: int, concepts: int | None, tick: Tick) -> Iterator[Form]:
    """The least forms by size, and within a size in rising order."""
    most = _most_concepts(points, labels, concepts)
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
