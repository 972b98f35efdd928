"""JSON instances and certificates, as text or already parsed, and the other Python objects that stand for a class."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import chain
from typing import Any

from ..runtime.errors import InputError, Unreadable, brief, suggestion
from ..runtime.files import parse_json
from ..tables import Table
from .gaps import doubt_gaps
from .grid import Grid, table_of_values
from .labels import NUMBER
from .margins import choose_names, take_header
from .options import Reading
from .rows import grid_of_rows, names_of, plain_weights
from .undefined import Mark, require_unmarked

KEYS = ("name", "points", "concepts", "sets", "concept_names", "weights", "undefined")
OTHER_JSON = {
    "incidences": "the Hypergraph Interchange Format (HIF); with the parsed file as `hif`, convert it by "
    "tv.ConceptClass.from_sets({e['edge']: [i['node'] for i in hif['incidences'] if i['edge'] == e['edge']] "
    "for e in hif['incidences'] + hif.get('edges', [])}).save('sets.json')",
    "nodes": "a graph in node-link form; save it as GraphML, or give tv.load the NetworkX graph",
}
# No JSON string spans lines, so a line that starts like this is never part of a value.
COMMENT_LINE = re.compile(r"(?m)^[ \t]*(?:#|//|```)[^\r\n]*")


def parse_text(text: str) -> Any:
    if "#" in text or "/" in text or "`" in text:
        text = COMMENT_LINE.sub("", text)
    try:
        return parse_json(text)
    except Unreadable as error:
        if "column 1: not valid JSON (Extra data" in str(error):
            raise InputError(f"{error}; for several instances, one a line, give `tlverify dim` a .jsonl file") from None
        if "not valid JSON" in str(error) and re.search(r",\s*[\]}]", text):
            raise InputError(f"{error}; JSON allows no comma after the last entry") from None
        raise


def table_of_instance(data: Any, reading: Reading) -> tuple[Table, str | None]:
    """The class and its name."""
    if not isinstance(data, Mapping):
        if isinstance(data, str | int | float | None):
            raise InputError(f'an instance is a list of rows or an object with "concepts", not {brief(data)}')
        return table_of(data, None, None, None, reading), None
    reading.literal = True
    if is_certificate(data):
        return table_of_certificate(data, reading)
    fields = _fields(data)
    name, extras = fields.get("name"), [fields.get(key) for key in ("points", "concept_names", "weights")]
    if name is not None and not isinstance(name, str):
        raise InputError(f'"name" must be a string, not {brief(name)}')
    if "undefined" in fields:
        if "sets" in fields:
            raise InputError('sets have no undefined cells; give rows as "concepts", or leave out "undefined"')
        reading.take_mark(Mark.exactly(fields["undefined"]))
    if "concepts" in fields:
        return table_of(fields["concepts"], extras[0], extras[1], extras[2], reading), name
    from .set_systems import table_of_sets

    return table_of_sets(_by_name(fields["sets"], extras[0]), extras[0], extras[1], extras[2], reading), name


def table_of(concepts: Any, points: Any, concept_names: Any, weights: Any, reading: Reading) -> Table:
    """The class in rows, an array, a data frame or a graph."""
    if hasattr(concepts, "adj") and hasattr(concepts, "is_directed") and not hasattr(concepts, "columns"):
        from .set_systems import table_of_graph

        if any(extra is not None for extra in (points, concept_names, weights)):
            raise InputError("a graph names its own points and concepts; use ConceptClass.from_sets to give others")
        return table_of_graph(concepts, reading)
    grid = _grid_of(concepts, points, concept_names, weights, reading)
    if reading.literal or not grid.rows or not grid.columns:
        return table_of_values(grid, reading)
    take_header(grid, reading)
    choose_names(grid, reading)
    table = table_of_values(grid, reading)
    doubt_gaps(grid, reading)
    return table


def _grid_of(concepts: Any, points: Any, concept_names: Any, weights: Any, reading: Reading) -> Grid:
    """Rows, a mapping from names to rows, an array or a data frame. Names given here replace a frame's own."""
    points, concept_names = names_of(points, "points"), names_of(concept_names, "concept_names")
    if isinstance(concepts, Mapping):
        if concept_names is not None:
            raise InputError("the concepts are named twice, by their keys and by concept_names; keep one")
        concept_names, concepts = names_of(list(concepts), "the concepts' names"), list(concepts.values())
    if hasattr(concepts, "shape") or hasattr(concepts, "columns"):
        from .arrays import grid_of_array

        grid = grid_of_array(concepts, reading)
    else:
        grid = grid_of_rows(concepts, points, reading)
    grid.header = grid.header if points is None else points
    grid.row_names = grid.row_names if concept_names is None else concept_names
    grid.weights = plain_weights(weights, grid.header)
    return grid


def _fields(data: Mapping[Any, Any]) -> dict[str, Any]:
    for key in filter(data.__contains__, OTHER_JSON):
        raise InputError(f"this is {OTHER_JSON[key]}")
    fields: dict[str, Any] = {}
    for key, value in data.items():
        plain = re.sub("[- ]", "_", str(key).strip().lower())
        if plain not in KEYS:
            raise InputError(f"unknown key {brief(key)}; {suggestion(key, KEYS)}")
        if plain in fields:
            raise InputError(f"the key {brief(plain)} is repeated, in another letter case; keep one")
        fields[plain] = value
    if ("concepts" in fields) == ("sets" in fields):
        raise InputError('an instance needs one of the keys "concepts" (rows of labels) and "sets", and only one')
    return fields


def _by_name(sets: Any, points: Any) -> Any:
    """Sets that give positions among the points, as a certificate's do, with names instead, if that is beyond doubt."""
    if not all(type(value) is list and value for value in (sets, points)) or set(map(type, sets)) != {list}:
        return sets
    if set(map(type, points)) != {str} or set(map(type, chain.from_iterable(sets))) != {int}:
        return sets
    if any(re.fullmatch(NUMBER, point) for point in points):
        raise InputError("the points are strings and the members of the sets are numbers; write both the same way")
    return [[points[x] if 0 <= x < len(points) else x for x in members] for members in sets]


CERTIFICATE = "tlverify-certificate"


def is_certificate(data: Any) -> bool:
    return isinstance(data, Mapping) and (data.get("format") == CERTIFICATE or {"claims", "class"} <= data.keys())


def table_of_certificate(data: Mapping[str, Any], reading: Reading) -> tuple[Table, str | None]:
    """The very table that the checker would judge the claims on, and its name."""
    from ..checker.verify import open_certificate

    if reading.rearranges:
        raise InputError("a certificate's class is taken as it stands; to rearrange it, `tlverify convert` it first")
    table = open_certificate(dict(data))[0] if "class" in data else None
    if table is None:
        raise InputError("this certificate holds no class; `tlverify check` shows what it claims")
    if "undefined" in data["class"]:
        reading.take_mark(Mark.exactly(data["class"]["undefined"]))
    elif reading.mark is not None:
        require_unmarked(table, reading.mark)
    reading.mark_is_stated = True  # or that there is none
    reading.notes.append("the class of a certificate whose claims were not checked")
    return table, data["class"].get("name")
