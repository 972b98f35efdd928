"""Classes made from other classes. Each is an ordinary instance."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any

from ..estimates.distributions import base_measure
from ..model.concept_class import ClassLike, ConceptClass
from ..model.sources import as_class
from ..runtime.errors import InputError, Rejected, as_input_error, suggestion
from ..runtime.files import to_json
from ..tables import require_within_limits


def loss_class(concept_class: ClassLike) -> ConceptClass:
    """Makes the binary class of losses, whose VC dimension is G of the original and whose L is its SG.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.

    Returns:
        A class with no weights. It has a point "x=y" for each label y that occurs at x, which a concept c labels 1 if
        c(x) is not y.

    Raises:
        InputError: The class is partial, or the result would be too large.

    Examples:
        >>> losses = tv.loss_class([["a"], ["b"]])
        >>> losses.points, losses.rows
        (['x0=a', 'x0=b'], [[0, 1], [1, 0]])
    """
    source = as_class(concept_class, asked_by="the loss class")
    columns = source._table.columns
    _require_room(len(source), sum(len(column.labels) for column in columns))
    pairs = [(x, code) for x, column in enumerate(columns) for code in range(len(column.labels))]
    points = _distinct(f"{source.points[x]}={_spelt(columns[x].labels[code])}" for x, code in pairs)
    rows = [[int(row[x] != code) for x, code in pairs] for row in _coded_rows(source)]
    return ConceptClass(rows, points, concept_names=source.concept_names, name=_name("loss", source))


def disagreement_class(concept_class: ClassLike) -> ConceptClass:
    """Makes the binary class of the sets on which two concepts differ.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.

    Returns:
        A class on the same points, with the same weights.

    Raises:
        InputError: The class is partial, or the result would be too large.

    Examples:
        >>> tv.disagreement_class([["a", "b"], ["a", "c"]]).rows
        [[0, 0], [0, 1]]
    """
    source = as_class(concept_class, asked_by="the disagreement class")
    _require_room(len(source) * (len(source) - 1) // 2 + 1, len(source.points))
    names = source.concept_names
    found = {bytes(len(source.points)): f"{names[0]}^{names[0]}"}
    for (a, first), (b, second) in combinations(zip(names, _coded_rows(source)), 2):
        found.setdefault(bytes(map(int.__ne__, first, second)), f"{a}^{b}")
    return ConceptClass(
        [list(row) for row in found], source.points, concept_names=_distinct(found.values()), weights=source.weights,
        name=_name("disagreement", source),
    )  # fmt: skip


def restrict(
    concept_class: ClassLike, points: Iterable[Any] | None = None, concepts: Iterable[Any] | None = None
) -> ConceptClass:
    """Takes a part of a class.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.
        points: The names of the points to keep, in the order wanted. None keeps all.
        concepts: The same for the concepts.

    Returns:
        The part, in which concepts that have become equal count once.

    Raises:
        InputError: A name is unknown, no concept or no weight is left, or the class is partial.

    Examples:
        >>> tv.restrict(tv.families.thresholds(7), ["x0", "x4"]).rows
        [[0, 0], [1, 0], [1, 1]]
    """
    source = as_class(concept_class, asked_by="restrict")
    table = source._table
    xs = _chosen(points, table.points, table.point, "point")
    cs = _chosen(concepts, table.concepts, table.concept, "concept")
    _require_room(len(cs), len(xs))
    columns = [table.columns[x] for x in xs.values()]
    return ConceptClass(
        [[column.labels[column.code(c)] for column in columns] for c in cs.values()], list(xs),
        concept_names=list(cs),
        weights=None if table.weights is None else [table.weights[x] for x in xs.values()],
        name=_name("restricted", source),
    )  # fmt: skip


def dual_class(concept_class: ClassLike) -> ConceptClass:
    """Transposes a class, so that each point becomes a concept and each concept a point.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.

    Returns:
        The dual class, which has no weights.

    Raises:
        InputError: The class is partial, or has no points.

    Examples:
        >>> tv.dual_class([[0, 0, 1], [0, 1, 1]]).rows
        [[0, 0], [0, 1], [1, 1]]
    """
    source = as_class(concept_class, asked_by="the dual class")
    if not source.points:
        raise InputError("the class has no points, so its dual would have no concepts")
    _require_room(len(source.points), len(source))
    rows = list(zip(*source.rows))
    return ConceptClass(rows, source.concept_names, concept_names=source.points, name=_name("dual", source))


def product_class(first: ClassLike, second: ClassLike) -> ConceptClass:
    """Makes the class with a concept for each pair of concepts, on the points of both classes.

    Args:
        first, second: Classes with no undefined cell, or anything that `load` reads as such.

    Returns:
        The product. If either class has weights, each side gets half of the mass.

    Raises:
        InputError: A class is partial, or the result would be too large.

    Examples:
        >>> tv.product_class([[0], [1]], [["a"], ["b"]]).rows
        [[0, 'a'], [0, 'b'], [1, 'a'], [1, 'b']]
    """
    a, b = (as_class(factor, asked_by="the product class") for factor in (first, second))
    _require_room(len(a) * len(b), len(a.points) + len(b.points))
    points = a.points + b.points
    if len(set(points)) < len(points):
        points = [f"{side}.{x}" for side, part in ((1, a), (2, b)) for x in part.points]
    right_rows = b.rows
    return ConceptClass(
        [left + right for left in a.rows for right in right_rows], points,
        concept_names=_distinct(f"{left}*{right}" for left in a.concept_names for right in b.concept_names),
        weights=base_measure(a) + base_measure(b) if a.weights or b.weights else None, name=_name("product", a, b),
    )  # fmt: skip


def _coded_rows(source: ConceptClass) -> list[tuple[int, ...]]:
    return list(zip(*(column.codes for column in source._table.columns))) or [()]


def _require_room(concepts: int, points: int) -> None:
    with as_input_error("the result"):
        require_within_limits(concepts, points, concepts * points)


def _name(operation: str, *sources: ConceptClass) -> str | None:
    names = [source.name for source in sources if source.name]
    return f"{operation}({', '.join(names)})" if len(names) == len(sources) else None


def _spelt(label: Any) -> str:
    return label if isinstance(label, str) else to_json(label, compact=True)


def _distinct(names: Iterable[str]) -> list[str]:
    """Names that were put together can collide; a later one gets primes."""
    taken: dict[str, None] = {}
    for name in names:
        while name in taken:
            name += "'"
        taken[name] = None
    return list(taken)


def _chosen(names: Iterable[Any] | None, known: list[str], number: Callable[[str], int], what: str) -> dict[str, int]:
    chosen = {}
    for name in known if names is None else [names] if isinstance(names, str) else map(str, names):
        try:
            chosen[name] = number(name)
        except Rejected as error:
            raise InputError(f"{error}; {suggestion(name, known)}") from None
    if what == "concept" and not chosen:
        raise InputError("no concept is left; name at least one")
    return chosen
