"""Tells from its content which format a text file has, when its ending does not say."""

from __future__ import annotations

import re
from collections import Counter

from ..runtime.errors import InputError
from .cells import is_word
from .layout import is_heading, names_edges
from .lists import problem_line
from .reading import SPACE, Reading
from .records import split
from .text import TextFile


def format_of_text(text: TextFile, reading: Reading) -> str:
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
        return "sets"
    if reading.rearranges or reading.header is not None or reading.delimiter is not None or reading.names is False:
        return "csv"
    if 2 * sum(bool(re.search(r"[,;|]", line.partition(" {")[0])) for line in sample) >= len(sample):
        return "csv"
    rows = [split(line, SPACE) for line in sample if line[0] != "%"] or [[]]
    format = _format_of_words(rows, '"' in sample[0])
    if format == "sets" and _could_be_adjacency_list(rows):
        reading.warnings.append("each line is read as a set; if it is a vertex and its neighbours, pass --from adjlist")
    return format


def _could_be_adjacency_list(rows: list[list[str]]) -> bool:
    """Whether each member starts one line."""
    return sorted(word for row in rows for word in row[:1]) == sorted({word for row in rows for word in row})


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
    if not repeating and len(widths) > 2 and 3 * usual < 2 * len(rows) and not any(map(is_word, rows[0])):
        return "sets"
    if len(widths) > 1 and _could_be_adjacency_list(rows):
        raise InputError("is each line a set, or a vertex and its neighbours? Pass --from sets or --from adjlist")
    raise InputError(
        "is each line a row of a table, an edge of a graph or a set? Pass --from csv, --from edges or --from sets"
    )
