"""Set systems and graphs as sparse classes."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from itertools import chain
from typing import Any

from ..runtime.errors import InputError, brief, suggestion
from ..tables import Table, require_within_limits
from ..tables.labels import item
from .options import Reading
from .rows import listed, names_of, plain_weights
from .undefined import require_unmarked

Members = tuple[int, ...]  # positions of points, in rising order and each once

DIRECTED = "the graph is directed; make it undirected, or give each vertex's successors as a set"
ZERO = re.compile(r"(?i)\s*([-+]?(0+[.,]?0*|\.0+)(e[-+]?\d+)?|false)\s*")


def table_of_sets(sets: Any, points: Any, concept_names: Any, weights: Any, reading: Reading) -> Table:
    """Sets of points, or a mapping from names to them. Without `points`, they are the members in rising order."""
    if isinstance(sets, Mapping):
        if concept_names is not None:
            raise InputError("the sets are named twice, by their keys and by concept_names; keep one")
        concept_names, sets = list(sets), sets.values()
    sets = listed(sets, "the sets", "lists of points")
    rows = [row if type(row) is list else listed(item(row), f"set {i}", "points") for i, row in enumerate(sets, 1)]
    require_within_limits(len(rows), 0, sum(map(len, rows)))
    points = None if points is None else listed(points, "points", "names")
    if not set(map(type, chain.from_iterable(rows))) <= {int, str}:
        rows = [[_key(member, f"set {i}") for member in row] for i, row in enumerate(rows, 1)]
    keys = {member: _key(member, "a set") for member in set(chain.from_iterable(rows))}
    universe = in_order(set(keys.values())) if points is None else [_key(x, "points") for x in points]
    place = {key: x for x, key in enumerate(universe)}
    for member, key in keys.items():
        if key not in place:
            number = next(i for i, row in enumerate(rows, 1) if member in row)
            hint = suggestion(member, map(str, universe))
            raise InputError(f"set {number} holds {brief(member)}, which is not among the points; {hint}")
    position = {member: place[key] for member, key in keys.items()}
    numbered = [as_members(map(position.__getitem__, row)) for row in rows]
    names = list(map(str, universe))
    weights = plain_weights(weights, names)
    return sparse_table(numbered, names, names_of(concept_names, "concept_names"), weights, reading)


def _key(point: Any, place: str, nesting: int = 0) -> Hashable:
    point = item(point)
    if isinstance(point, str):
        return unicodedata.normalize("NFC", point)
    if isinstance(point, list | tuple) and nesting < 8:
        return tuple(_key(part, place, nesting + 1) for part in point)
    if isinstance(point, float) and point.is_integer():
        return int(point)
    unfit = point is None or (isinstance(point, bool) and not nesting) or (isinstance(point, float) and point != point)
    if unfit or not isinstance(point, Hashable):
        raise InputError(f"{place} holds {brief(point)}, which cannot name a point; use a string or a number")
    return point


def in_order(points: Iterable[Any]) -> list[Any]:
    """Numbers by value, then the rest by name, so that the order of the sets does not matter."""
    return sorted(points, key=lambda x: (0, x) if isinstance(x, int | float | Decimal) else (1, str(x)))


def sparse_table(
    sets: list[Members], points: list[str], names: list[str] | None, weights: list[Any] | None, reading: Reading
) -> Table:
    """Applies the options to sets of positions."""
    if reading.names_given:
        raise InputError("a set system has no column of names; leave out --names")
    if gone := reading.dropped(points, len(points)):
        reading.notes.append(f"dropped {', '.join(brief(points[x]) for x in sorted(gone))}")
        kept = {x: new for new, x in enumerate(x for x in range(len(points)) if x not in gone)}
        sets = [tuple(kept[x] for x in row if x in kept) for row in sets]
        if weights is not None and len(weights) != len(points):
            raise InputError(f"there are {len(weights)} weights for {len(points)} points; give one a point")
        points, weights = [points[x] for x in kept], weights and [weights[x] for x in kept]
    if reading.transpose:
        if weights is not None:
            raise InputError("a class with weights cannot be transposed")
        reading.notes.append("transposed")
        dual: list[list[int]] = [[] for _ in points]
        for number, row in enumerate(sets):
            for x in row:
                dual[x].append(number)
        table = Table.of_members(list(map(tuple, dual)), len(sets), points, names, None)
    else:
        table = Table.of_members(sets, len(points), names, points, weights)
    if reading.mark is not None:
        require_unmarked(table, reading.mark)
    return table


def as_members(positions: Iterable[int]) -> Members:
    return tuple(sorted(set(positions)))


def neighbours_of(vertices: int, ends: Iterable[int], closed: bool) -> list[Members]:
    """Each vertex's neighbourhood. `ends` has two positions an edge."""
    around, pairs = defaultdict[int, list[int]](list), iter(ends)
    for u, v in zip(pairs, pairs):
        around[u].append(v)
        around[v].append(u)
    sets: list[Members] = list(zip(range(vertices))) if closed else [()] * vertices
    for vertex, others in around.items():
        sets[vertex] = as_members([*sets[vertex], *others])
    return sets


def neighbourhoods(ends: Iterable[int], vertices: list[str], reading: Reading) -> Table:
    """`ends` has two positions an edge."""
    if not vertices:
        raise InputError("there are no concepts: the graph has no vertices")
    reading.notes.append(f"{'open' if reading.open else 'closed'} neighbourhoods")
    return sparse_table(neighbours_of(len(vertices), ends, not reading.open), vertices, vertices, None, reading)


def is_zero(weight: Any) -> bool:
    return ZERO.fullmatch(str(weight)) is not None


def counts_as_edge(place: str, reading: Reading) -> bool:
    """For a pair of weight 0."""
    if reading.zero_edges is None and not reading.literal:
        raise InputError(f"{place}: is a pair of weight 0 an edge? Pass --zero-edges or --no-zero-edges")
    return reading.zero_edges is not False


def table_of_graph(graph: Any, reading: Reading) -> Table:
    if graph.is_directed():
        raise InputError(DIRECTED)
    position = {vertex: x for x, vertex in enumerate(graph.nodes)}
    ends: list[int] = []
    for u, v, attributes in graph.edges(data=True):
        weight = attributes.get("weight", attributes.get("value"))  # GML has both
        if not is_zero(weight) or counts_as_edge(f"vertices {brief(u)} and {brief(v)}", reading):
            ends += position[u], position[v]
    return neighbourhoods(ends, list(map(str, position)), reading)
