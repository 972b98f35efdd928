"""Tells from its content which format a text file has."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain

from ..runtime.errors import InputError
from .cells import is_heading, is_word
from .layout import names_edges
from .lists import problem_line
from .options import SPACE, Reading
from .records import require_no_rows_of_characters, split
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
    r"\A% bip\b": "a KONECT bipartite graph, whose two sides share their numbers; write it as a line a set",
    r"\A\s*LEDA\.GRAPH": f"a LEDA graph; {_AS_GRAPH}",
    r"(?m)^p\s+w?cnf\s+\d": "a DIMACS formula; to read its clauses as sets, remove the lines that start with p or c",
    r"(?i)\A\s*<(!doctype html|html|table)": "a web page; save the table as CSV",
    r"(?s)\A(?!.*<(graphml|gexf)\b)\s*(<[?!]|<\w+[ >].*</\w+>)": "XML; save the table as CSV, JSON or .npy",
}
GRAPH6_HEADER = re.compile(r"\A>>(graph|sparse|digraph)6<<")


def format_by_signature(text: TextFile) -> str | None:
    """A format that shows what it is, whatever the file is called. Those that are not read are refused by name."""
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


def format_of_text(text: TextFile, reading: Reading) -> str:
    """For a file whose ending does not say."""
    sample = text.sample()
    if sample[0].strip() == "B" and any(re.fullmatch(r"[Xx.]+|[0-9]+", line.strip()) for line in sample[2:3]):
        return "cxt"
    if problem := problem_line(sample):
        return "sets" if problem[1] in ("hs", "sc") else "edges"
    if re.match(r"#.*\s+# GMT .*\s+#", text.start()):  # as NetworkX starts one
        return "adjlist"
    if reading.open or re.search(r"(?mi)^#\s*(FromNodeId|Nodes: \d+ Edges: \d+)", text.start()):
        return "edges"
    if all(re.fullmatch(r"\s*\{.*\}\s*", line) for line in sample):
        if len({len(re.findall(r"[^\s{},;]+", line)) for line in sample}) == 1:
            raise InputError("is each line a row of a table or a set? Pass --from sets, or save it without braces")
        return "sets"
    if reading.rearranges or reading.header is not None or reading.delimiter is not None or reading.names is False:
        return "csv"
    if 2 * sum(bool(re.search(r"[,;|]", line.partition(" {")[0])) for line in sample) >= len(sample):
        return "csv"
    rows = [split(line, SPACE) for line in sample if line[0] != "%"] or [[]]
    if re.fullmatch(r"[-+*01]+", "".join(map(str.strip, sample))):
        require_no_rows_of_characters(sample)
    return _format_of_words(rows, '"' in sample[0])


def _format_of_words(rows: list[list[str]], quoted: bool) -> str:
    """Lines of words could be rows, edges or sets. A table must show something that the others would not."""
    widths = Counter(map(len, rows))
    width, usual = widths.most_common(1)[0]
    headed = len(rows) > 1 and all(map(is_heading, rows[0])) and not any(map(is_word, rows[-1][1:] or rows[-1]))
    if quoted or (headed and not names_edges(rows[0])):
        return "csv"
    repeating = sum(len(set(row)) < len(row) for row in rows)
    pairs = {tuple(row[:2]) for row in rows}
    vertices = {word for pair in pairs for word in pair}
    few_loops = 4 * sum(len(set(pair)) == 1 for pair in pairs) <= len(pairs)
    graph = len(vertices) > 2 and (width == 2 or (width in (3, 4) and few_loops and 2 * len(pairs) > len(rows)))
    if repeating and not graph and (4 * repeating >= len(rows) or len(widths) == 1):
        return "csv"
    if len(widths) > 1 and sorted(word for row in rows for word in row[:1]) == sorted(set(chain(*rows))):
        raise InputError("is each line a set, or a vertex and its neighbours? Pass --from sets or --from adjlist")
    if not repeating and len(widths) > 2 and 3 * usual < 2 * len(rows) and not any(map(is_word, rows[0])):
        return "sets"
    raise InputError(
        "is each line a row of a table, an edge of a graph or a set? Pass --from csv, --from edges or --from sets"
    )
