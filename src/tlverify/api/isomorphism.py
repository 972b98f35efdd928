"""Classes up to isomorphism: compare two, or list all the small ones."""

from __future__ import annotations

from collections.abc import Iterator

from ..checker.core.base import never_stop
from ..checker.core.isomorphism import UNDEFINED, canonical_form
from ..model.concept_class import ClassLike, ConceptClass
from ..model.sources import as_class
from ..runtime.errors import InputError
from ..synthesis.enumeration import MAX_LISTED_CONCEPTS, MAX_LISTED_POINTS, Form, least_forms_of, most_concepts
from ..synthesis.examples import rows_of_form
from ..tables import Column, Table


def canonical(concept_class: ClassLike) -> ConceptClass:
    """The one table that stands for all the classes that are isomorphic to this one.

    Two classes are isomorphic if they differ only in the order of the points and of the concepts, and in the names of
    each point's labels. Undefined cells stay undefined. Weights and names are dropped.

    Args:
        concept_class: A class, or anything that `dimensions` takes for one.

    Returns:
        A class with the labels 0, 1, and so on. It can be compared with `==`, and be put in a set.

    Raises:
        InputError: The class cannot be read.

    Examples:
        >>> tv.canonical([["b", "x"], ["a", "x"], ["a", "y"]]).rows
        [[0, 0], [0, 1], [1, 0]]
    """
    table = as_class(concept_class, partial=True)._table
    if not table.columns:
        return ConceptClass([[]])
    codes = [[None if column.labels[code] is None else code for code in column.codes] for column in table.columns]
    form = canonical_form(list(zip(*codes)), never_stop)
    if not table.partial:
        return ConceptClass(rows_of_form(form))
    return ConceptClass([["*" if label == UNDEFINED else label for label in row] for row in zip(*form)], undefined="*")


def isomorphic(first: ClassLike, second: ClassLike) -> bool:
    """Whether one class becomes the other by reordering points and concepts, and renaming each point's labels.

    Args:
        first, second: The two classes, as in `canonical`.

    Returns:
        True if their canonical tables are equal.

    Raises:
        InputError: A class cannot be read.

    Examples:
        >>> tv.isomorphic([[0, 0], [1, 1]], [["a", "x"], ["b", "y"]]), tv.isomorphic([[0, 0], [1, 1]], [[0, 0], [0, 1]])
        (True, False)
    """
    one, other = as_class(first, partial=True), as_class(second, partial=True)
    return (len(one), len(one.points)) == (len(other), len(other.points)) and canonical(one) == canonical(other)


def classes(points: int, labels: int = 2, concepts: int | None = None) -> Iterator[ConceptClass]:
    """Lists every non-empty class of a small size, once up to isomorphism.

    Two classes are isomorphic if they differ only in the order of the points and in the names of each point's labels.

    Args:
        points: The exact number of points.
        labels: The most labels at one point.
        concepts: The most concepts, or None for no limit.

    Returns:
        An iterator of classes. Those with fewer concepts come first.

    Raises:
        InputError: The sizes are not whole numbers from 1, or are too large to list.

    Examples:
        >>> [len(each) for each in tv.classes(points=2)]
        [1, 2, 2, 3, 4]
    """
    _require_count("points", points)
    _require_count("labels", labels)
    if concepts is not None:
        _require_count("concepts", concepts)
    if points > MAX_LISTED_POINTS:
        raise InputError(f"classes are listed on at most {MAX_LISTED_POINTS} points; ask for fewer, or use find")
    if most_concepts(points, labels, concepts) > MAX_LISTED_CONCEPTS:
        raise InputError(
            f"classes are listed up to {MAX_LISTED_CONCEPTS} concepts, and these can have more; "
            "give a small limit such as concepts=6, or ask for fewer points or labels"
        )
    return map(_class_of, least_forms_of(points, labels, concepts, never_stop))


def _require_count(name: str, value: object) -> None:
    if type(value) is not int or value < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")


def _class_of(form: Form) -> ConceptClass:
    """A least form has distinct rows and numbers its labels as a table does, so nothing needs reading."""
    columns = [Column(list(range(max(cells) + 1)), bytes(cells)) for cells in zip(*form)]
    return ConceptClass._of(Table(columns, range(len(form)), None, None, None))
