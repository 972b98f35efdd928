"""Tells the format of a file's content, and hands it to that format's reader."""

from __future__ import annotations

import re
from typing import Any

from ..runtime.errors import InputError
from ..runtime.files import MAX_BYTES, require_room
from ..tables import Table
from .instances import COMMENT_LINE, parse_text, table_of_instance
from .reading import Reading
from .text import TextFile

FORMAT_OF_ENDING = {
    ".json": "json", ".jsonl": "json", ".ndjson": "json", ".csv": "csv", ".tsv": "csv", ".tab": "csv", ".npy": "npy",
    ".edges": "edges", ".edgelist": "edges", ".el": "edges", ".gr": "edges", ".mtx": "edges", ".sets": "sets",
    ".fimi": "sets", ".hgr": "sets", ".cxt": "cxt", ".txt": None, ".dat": None,
}  # fmt: skip
ENDINGS = tuple(FORMAT_OF_ENDING)  # the files that count as instances in a folder, each also with .gz
TITLES = {"json": "JSON", "csv": "table", "npy": "NumPy array", "edges": "edge list", "sets": "sets", "cxt": "context"}
NPY_MAGIC = b"\x93NUMPY"


def parse_content(held: list[Any], ending: str, reading: Reading) -> tuple[str, tuple[Table, str | None]]:
    """The format, the table and its name. The content is taken out of `held`, so that it can be let go early."""
    format = reading.format or FORMAT_OF_ENDING.get(ending)
    if format == "npy" or held[0][: len(NPY_MAGIC)] == NPY_MAGIC:
        from .arrays import read_npy

        if reading.format not in (None, "npy"):
            raise InputError("this is a NumPy file; leave out --from")
        return "npy", table_of_instance(read_npy(held.pop(), reading), reading)
    text = TextFile(held.pop(), reading)
    if not reading.format and format != "json" and _starts_like_json(text.start(), format is None):
        format = "json"
    if format == "json":
        if len(text.data) > MAX_BYTES // 2:  # refuse before making a second copy
            require_room(text.data)
        whole = text.whole()
        del text
        if not whole or whole.isspace():
            raise InputError("there are no concepts: it is empty")
        data = parse_text(whole)
        del whole
        return format, table_of_instance(data, reading)
    return _parse_lines(text, format, ending, reading)


def _starts_like_json(start: str, unknown_ending: bool) -> bool:
    start = COMMENT_LINE.sub("", start)
    return bool(re.match(r'\s*(\[|\{\s*")' if unknown_ending else r'\s*(\[\s*\[|\{\s*"[^"]*"\s*:)', start))


def _parse_lines(
    text: TextFile, format: str | None, ending: str, reading: Reading
) -> tuple[str, tuple[Table, str | None]]:
    from .detection import format_of_text
    from .lists import read_context, read_edges, read_sets
    from .spreadsheets import read_table

    if reading.open and not reading.format and format == "csv":
        format = "edges"
    format = format or format_of_text(text, reading)
    if format == "cxt":
        return format, read_context(text, reading)
    if format == "csv":
        return format, (read_table(text, reading, ending in (".csv", ".tsv")), None)
    if format == "edges":
        return format, (read_edges(text, reading), None)
    return format, (read_sets(text, reading, ending == ".hgr" and not reading.format), None)
