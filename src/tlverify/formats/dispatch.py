"""Tells the format of a file's content, and hands it to that format's reader."""

from __future__ import annotations

import re
from typing import Any

from ..runtime.errors import InputError, Unreadable
from ..tables import Table
from .instances import COMMENT_LINE, parse_text, table_of_instance
from .options import GRAPH_FORMATS, TITLES, Reading
from .text import NPY_MAGIC, ZIP_MAGIC, TextFile

FORMAT_OF_ENDING = {
    ".json": "json", ".jsonl": "json", ".ndjson": "json", ".csv": "csv", ".tsv": "csv", ".tab": "csv", ".npy": "npy",
    ".xlsx": "xlsx", ".edges": "edges", ".edgelist": "edges", ".el": "edges", ".gr": "edges", ".mtx": "edges",
    ".adjlist": "adjlist", ".gml": "gml", ".graphml": "graphml", ".gexf": "gexf", ".g6": "graph6", ".s6": "graph6",
    ".sets": "sets", ".fimi": "sets", ".hgr": "sets", ".cxt": "cxt", ".txt": None, ".dat": None,
}  # fmt: skip
ENDINGS = tuple(FORMAT_OF_ENDING)  # the files that count as instances in a folder, each also with .gz

Parsed = tuple[str, tuple[Table, str | None]]  # the format, the table and its name


def parse_content(held: list[Any], ending: str, reading: Reading) -> Parsed:
    """The content is taken out of `held`, so that it can be let go early."""
    format = reading.format or FORMAT_OF_ENDING.get(ending)
    if format == "npy" or held[0][: len(NPY_MAGIC)] == NPY_MAGIC:
        from .arrays import read_npy

        if reading.format not in (None, "npy"):
            raise InputError("this is a NumPy file; leave out --from")
        return "npy", table_of_instance(read_npy(held.pop(), reading), reading)
    if held[0].startswith(ZIP_MAGIC):
        return _parse_workbook(held.pop(), reading)
    if reading.format == "xlsx" or reading.sheet is not None:
        raise InputError("this is not an .xlsx workbook; leave out --from xlsx and --sheet")
    return _parse_text(TextFile(held.pop(), reading), None if format == "xlsx" else format, ending, reading)


def _parse_workbook(data: bytes, reading: Reading) -> Parsed:
    from .workbooks import text_of_workbook

    if reading.format not in (None, "xlsx", "csv", "edges", "sets"):
        raise InputError("this is a workbook or another zip archive; leave out --from")
    format = reading.format if reading.format in ("edges", "sets") else "edges" if reading.open else "csv"
    return _parse_lines(text_of_workbook(data, reading), format, "", reading)


def _parse_text(text: TextFile, format: str | None, ending: str, reading: Reading) -> Parsed:
    """Content that shows what it is outranks the ending, and is refused under a --from that does not fit it."""
    start, not_json = COMMENT_LINE.sub("", text.start()), None
    if not re.match(r"\s*[\[{]", start) and not text.sample():  # JSON may have lines of any length
        raise InputError("there are no concepts: it is empty")
    if format == "json" or re.match(r'\s*(\[|\{\s*")', start):
        try:
            data = parse_text(text.content)
        except (InputError, Unreadable) as error:
            if format == "json":
                raise
            surely_json = format is None or re.match(r'\s*(\[\s*\[|\{\s*"[^"]*"\s*:)', start)
            not_json = error if surely_json and not reading.format else None
        else:
            if reading.format not in (None, "json"):
                raise InputError('this is JSON; leave out --from, and write {"sets": [...]} for a list of sets')
            text.content = ""  # a large file need not stay in memory beside its values
            return "json", table_of_instance(data, reading)
    if reading.open and not reading.format and format == "csv":
        format = "edges"
    if parsed := _parse_by_look(text, format, ending, reading):
        return parsed
    if not_json:
        raise not_json
    return _parse_lines(text, format, ending, reading)


def _parse_by_look(text: TextFile, format: str | None, ending: str, reading: Reading) -> Parsed | None:
    """Reads a format that has a signature, or a printed matrix."""
    from .detection import format_by_signature
    from .matrix_market import read_matrix_market
    from .prints import find_printed, interpret

    shown = format_by_signature(text)
    if shown == "mtx" and reading.format in (None, "csv", "edges"):
        format, table = read_matrix_market(text, reading)
        return format, (table, None)
    if shown == "graph6" and format not in (None, shown):  # a few words pass for graph6, so it outranks no ending
        raise InputError("this looks like graph6; pass --from graph6, or put its words in double quotation marks")
    if shown and reading.format not in (None, shown):
        raise InputError(f"this is {TITLES[shown]}; leave out --from")
    if shown:
        return _parse_lines(text, shown, ending, reading)
    if printed := find_printed(text):
        format, text = interpret(printed, text, format or ("edges" if reading.open else None), reading)
        return _parse_lines(text, format, ending, reading)
    return None


def _parse_lines(text: TextFile, format: str | None, ending: str, reading: Reading) -> Parsed:
    from .detection import format_of_text
    from .lists import read_context, read_edges, read_sets
    from .spreadsheets import read_table

    format = format or format_of_text(text, reading)
    if format in GRAPH_FORMATS:
        from .graph_files import read_graph

        return format, (read_graph(text, format, reading), None)
    if format == "cxt":
        return format, read_context(text, reading)
    if format == "csv":
        return format, (read_table(text, reading, ending in (".csv", ".tsv")), None)
    if format == "edges":
        return format, (read_edges(text, reading), None)
    return format, (read_sets(text, reading, ending == ".hgr"), None)
