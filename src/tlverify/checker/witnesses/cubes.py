"""Reads cubes, chains and pseudo-cubes: witnesses that are points on which certain patterns of labels occur."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from ..core.base import Rejected, Tick, array, brief, fields, require, ticking
from ..core.column import label_key
from ..core.table import Table

MOST_CUBE_POINTS = 63

MOST_POINTS = 63


class Choice(NamedTuple):
    concepts: int  # those that make it
    words: str


def cube_size(table: Table, witness: Any, tick: Tick, ways: int = 2) -> int:
    """Each point has so many labels, and every way to choose one at each point occurs."""
    choices = [_different_labels(table, x, labels, ways) for x, labels in _labelled_points(table, witness)]
    _require_cube(table, witness, choices, tick)
    return len(choices)


def graph_cube_size(table: Table, witness: Any, tick: Tick) -> int:
    """Each point has one label, and every way to agree or differ at each point occurs."""
    choices = [_label_or_another(table, x, label) for x, label in _labelled_points(table, witness)]
    _require_cube(table, witness, choices, tick)
    return len(choices)


def chain_size(table: Table, witness: Any, tick: Tick) -> int:
    """Each point has labels f and g, and for each i some concept follows f on the first i points and g on the rest."""
    choices = [_different_labels(table, x, pair) for x, pair in _labelled_points(table, witness)]
    size = len(choices)
    patterns = ([f for f, _ in choices[:i]] + [g for _, g in choices[i:]] for i in range(size + 1))
    _require_patterns(table, witness, ticking(patterns, tick), size + 1)
    return size


def _labelled_points(table: Table, witness: Any) -> list[tuple[int, Any]]:
    fields(witness, "the witness", ["kind", "points", "labels"], ["concepts"])
    points = [table.point(name) for name in array(witness["points"], "points")]
    require(len(set(points)) == len(points), "the witness repeats a point")
    return list(zip(points, array(witness["labels"], "labels (one entry a point)", len(points))))


def _different_labels(table: Table, x: int, labels: Any, count: int = 2) -> Sequence[Choice]:
    array(labels, "a pair of labels" if count == 2 else "the labels of a point", count)
    which = "the two labels" if count == 2 else "two of the labels"
    require(len(set(map(label_key, labels))) == count, f"{which} at {brief(table.points[x])} are equal")
    return [_giving(table, x, label) for label in labels]


def _label_or_another(table: Table, x: int, label: Any) -> Sequence[Choice]:
    agree = _giving(table, x, label)
    return agree, Choice(table.columns[x].defined ^ agree.concepts, f"{brief(table.points[x])}≠{brief(label)}")


def _giving(table: Table, x: int, label: Any) -> Choice:
    return Choice(table.agreeing(x, label), f"{brief(table.points[x])}={brief(label)}")


def _require_cube(table: Table, witness: Any, choices: list[Sequence[Choice]], tick: Tick) -> None:
    require(len(choices) <= MOST_CUBE_POINTS, "the class has too few concepts for so many points")
    _require_patterns(table, witness, ticking(product(*choices), tick), prod(map(len, choices)))


def _require_patterns(table: Table, witness: Any, patterns: Iterable[Sequence[Choice]], count: int) -> None:
    """Some concept makes all the choices of each pattern: the one that the witness names, if it names any."""
    names = array(witness["concepts"], "concepts (one a pattern)", count) if "concepts" in witness else None
    for i, pattern in enumerate(patterns):
        fitting = table.everyone if names is None else 1 << table.concept(names[i])
        for choice in pattern:
            fitting &= choice.concepts
        if not fitting:
            subject = "no concept has" if names is None else f"{brief(names[i])} lacks"
            raise Rejected(f"{subject} the pattern {', '.join(choice.words for choice in pattern)}")


def pseudo_cube_size(table: Table, witness: Any, ways: int = 2) -> int:
    """Each pattern has `ways` - 1 neighbours in each direction."""
    fields(witness, "the witness", ["kind", "points", "concepts"])
    points = [table.point(name) for name in array(witness["points"], "points")]
    require(array(witness["concepts"], "concepts"), "the witness names no concept")
    require(len(points) <= MOST_POINTS, "the class has too few concepts for so many points")
    name_of = {}
    for name in witness["concepts"]:
        concept = table.concept(name)
        table.require_labelled([concept], points)
        name_of[tuple(table.columns[x].code(concept) for x in points)] = name
    for i, x in enumerate(points):
        # Two different patterns that are the same apart from point i are neighbours in its direction.
        same_elsewhere = Counter(pattern[:i] + pattern[i + 1 :] for pattern in name_of)
        for pattern, name in name_of.items():
            if same_elsewhere[pattern[:i] + pattern[i + 1 :]] < ways:
                lack = "no neighbour that differs" if ways == 2 else f"fewer than {ways - 1} neighbours that differ"
                raise Rejected(f"{brief(name)} has {lack} from it at {brief(table.points[x])} alone")
    return len(points)
