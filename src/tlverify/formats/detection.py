"""Tells from its content which format a text file has, when its ending does not say."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain

from ..runtime.errors import InputError
from .cells import is_heading, is_word
from .layout import names_edges
from .lists import problem_line
from .reading import SPACE, Reading
from .records import require_no_rows_of_characters, split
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
        if len({len(re.findall(r"[^\s{},;]+", line)) for line in sample}) == 1:
            raise InputError("is each line a row of a table or a set? Pass --from sets, or save it without braces")
        return "sets"
    if reading.rearranges or reading.header is not None or reading.delimiter is not None or reading.names is False:
        return "csv"
    if 2 * sum(bool(re.search(r"[,;|]", line.partition(" {")[0])) for line in sample) >= len(sample):
        return "csv"
    rows = [split(line, SPACE) for line in sample if line[0] != "%"] or [[]]
    if all(re.fullmatch(r"[-+*01]+", line.strip()) for line in sample):
        require_no_rows_of_characters([line.strip() for line in sample])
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
