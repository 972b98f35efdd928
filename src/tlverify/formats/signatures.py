"""Formats that show in their first lines what they are, whatever the file is called."""

from __future__ import annotations

import re

from ..runtime.errors import InputError
from .text import TextFile

SIGNATURES = {
    "mtx": r"(?i)\A\s*%%?MatrixMarket\b",
    "gml": r"(?m)^[ \t]*graph\s*\[\s*(\w+\s|\]|$)",
    "graphml": r"(?s)\A\s*(<[?!].*)?<graphml\b",
    "gexf": r"(?s)\A\s*(<[?!].*)?<gexf\b",
}
_DOT = r"""(?im)^[ \t]*(strict\s+)?(di)?graph(\s+(\w+|"[^"\n]*"))?\s*\{(?![}'])"""  # not an edge's {'weight': 1}
_ARFF = "ARFF; save it as CSV in Weka, or keep only the rows below @data"
_AS_GRAPH = "save the graph as GraphML or as an edge list"
NOT_READ = {
    r"(?im)^[ \t]*@attribute\s.*(\{|\s(numeric|real|integer|string|date)\b)": _ARFF,
    _DOT: "DOT; convert it with Graphviz's gv2gml",
    r"(?im)^\*vertices\s+\d": f"a Pajek network; {_AS_GRAPH}",
    r"\A\s*LEDA\.GRAPH": f"a LEDA graph; {_AS_GRAPH}",
    r"(?m)^p\s+w?cnf\s+\d": "a DIMACS formula; to read its clauses as sets, remove the lines that start with p or c",
    r"(?i)\A\s*<(!doctype html|html|table)": "a web page; save the table as CSV",
    r"(?s)\A(?!.*<(graphml|gexf)\b)\s*(<[?!]|<\w+[ >].*</\w+>)": "XML; save the table as CSV, JSON or .npy",
}
GRAPH6_HEADER = re.compile(r"\A>>(graph|sparse|digraph)6<<")


def format_by_signature(text: TextFile) -> str | None:
    """Refuses by name the formats that are known and not read."""
    sample = text.sample()
    start = "\n".join(line[:500] for line in sample)
    for signature, what in NOT_READ.items():
        if re.search(signature, start):
            raise InputError(f"this is {what}")
    if all(map(is_graph6, sample)):
        return "graph6"
    return next((format for format, signature in SIGNATURES.items() if re.search(signature, start)), None)


def is_graph6(line: str) -> bool:
    """Whether a line is graph6, sparse6 or digraph6. Few words have just the length that their first letter asks."""
    code = GRAPH6_HEADER.sub("", line.strip())
    if code == "?" or not re.fullmatch(r"[:&]?[?-~]+", code):
        return False
    if code[0] == ":":
        return True
    vertices, rest = graph6_size(code)
    bits = vertices**2 if code[0] == "&" else vertices * (vertices - 1) // 2
    padding = -bits % 6
    return 6 * len(rest) == bits + padding and (ord(code[-1]) - 63) % 2**padding == 0


def graph6_size(code: str) -> tuple[int, str]:
    """The number of vertices that a line declares, and the rest of the line."""
    code = code.lstrip(":&")
    start, end = (2, 8) if code.startswith("~~") else (1, 4) if code.startswith("~") else (0, 1)
    vertices = 0
    for digit in code[start:end]:
        vertices = 64 * vertices + ord(digit) - 63
    return vertices, code[end:]
