"""GML, GraphML, GEXF, graph6, sparse6 and adjacency lists, all but sparse6 as NetworkX reads them."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from typing import Any

from ..runtime.errors import InputError, brief
from ..tables import MAX_POINTS, Table
from .detection import GRAPH6_HEADER, graph6_size, is_graph6
from .libraries import failures_as_input_errors, library, screen_xml
from .options import SPACE, TITLES, Reading
from .set_systems import DIRECTED, neighbourhoods, table_of_graph
from .syntax import require_plain_points
from .text import TextFile

MAX_GRAPH_BYTES = 2**25  # NetworkX takes several hundred bytes an edge
MAX_GRAPH6_VERTICES = 3000  # there a byte holds six edges


def read_graph(text: TextFile, format: str, reading: Reading) -> Table:
    if len(text.content) > MAX_GRAPH_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_GRAPH_BYTES >> 20} MiB; save it as an edge list")
    if format == "graph6" and (code := _graph6_code(text)).startswith(":"):
        vertices, digits = graph6_size(code)
        return neighbourhoods(_sparse6_ends(vertices, digits), list(map(str, range(vertices))), reading)
    with failures_as_input_errors(TITLES[format]):
        graph = READERS[format](library("networkx", TITLES[format]), text)
    return table_of_graph(graph, reading)


def _gml(networkx: Any, text: TextFile) -> Any:
    gml = "\n".join(line for _, line in text.lines() if not line.startswith("```"))
    # NetworkX lets only a multigraph repeat an edge.
    graph = networkx.parse_gml(re.sub(r"(?m)^[ \t]*graph\s*\[", r"\g<0> multigraph 1 ", gml, count=1), label=None)
    labels = {vertex: str(label) for vertex, label in graph.nodes(data="label") if label is not None}
    return networkx.relabel_nodes(graph, labels) if len(set(labels.values())) == len(graph) else graph


def _xml_of_one_graph(text: TextFile) -> str:
    xml = text.content.lstrip()
    count = len(screen_xml(xml, ["graph"]))
    if count > 1:  # NetworkX would take the first
        raise InputError(f"it holds {count} graphs; give each a file of its own")
    return xml


def _graph6_code(text: TextFile) -> str:
    lines = text.sample()
    for line in lines:
        if not is_graph6(line):
            raise InputError(f"{brief(line)} is not graph6 or sparse6; is it complete?")
    if len(lines) != 1:
        raise InputError("it must hold one graph; for several, one a line, give the file to `tlverify dim`")
    code = GRAPH6_HEADER.sub("", lines[0].strip())
    if code.startswith("&"):
        raise InputError(DIRECTED)
    limit = MAX_POINTS if code.startswith(":") else MAX_GRAPH6_VERTICES
    if graph6_size(code)[0] > limit:
        raise InputError(f"the graph has more than the limit of {limit:,} vertices; save it as an edge list")
    return code


def _sparse6_ends(vertices: int, digits: str) -> Iterator[int]:
    """NetworkX would take seconds over the million vertices that a few bytes can declare."""
    bits, size, v = "".join(f"{ord(digit) - 63:06b}" for digit in digits), max(1, (vertices - 1).bit_length()), 0
    for start in range(0, len(bits) - size, size + 1):
        v, x = v + int(bits[start]), int(bits[start + 1 : start + 1 + size], 2)
        if x <= v < vertices:
            yield from (x, v)
        v = max(v, x)


def _adjacency_list(networkx: Any, text: TextFile) -> Any:
    lines = [line.partition("#")[0].strip() for _, line in text.lines() if not line.startswith(("%", "```"))]
    delimiter = None if text.delimiter == SPACE else text.delimiter
    graph = networkx.parse_adjlist(filter(None, lines), delimiter=delimiter, nodetype=str.strip)
    require_plain_points(graph, text)
    for vertex in graph:
        if not vertex or any(mark in vertex for mark in ',;"'):
            raise InputError(f"{brief(vertex)} is not a vertex; put only spaces between the vertices of a line")
    return graph


READERS: dict[str, Callable[[Any, TextFile], Any]] = {
    "gml": _gml, "adjlist": _adjacency_list,
    "graph6": lambda networkx, text: networkx.from_graph6_bytes(_graph6_code(text).encode()),
    "graphml": lambda networkx, text: networkx.parse_graphml(_xml_of_one_graph(text)),
    "gexf": lambda networkx, text: networkx.read_gexf(io.StringIO(_xml_of_one_graph(text))),
}  # fmt: skip
