"""Reads concept classes from files and from Python objects. docs/formats.md describes each format."""

from __future__ import annotations

import mmap
import os
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..checker.reading import MAX_BYTES, collection_paused, require_room
from ..checker.table import Table
from ..concept_class import ConceptClass
from ..errors import InputError, as_input_error
from ..files import read_file
from .instances import COMMENT_LINE, parse_text, table_of_instance
from .labels import doubts
from .reading import Reading
from .text import Text

FORMAT_OF_ENDING = {
    ".json": "json", ".jsonl": "json", ".ndjson": "json", ".csv": "csv", ".tsv": "csv", ".tab": "csv", ".npy": "npy",
    ".edges": "edges", ".edgelist": "edges", ".el": "edges", ".gr": "edges", ".mtx": "edges", ".sets": "sets",
    ".fimi": "sets", ".hgr": "sets", ".cxt": "cxt", ".txt": None, ".dat": None,
}  # fmt: skip
ENDINGS = tuple(FORMAT_OF_ENDING)  # the files that count as instances in a folder, each also with .gz
TITLES = {"json": "JSON", "csv": "table", "npy": "NumPy array", "edges": "edge list", "sets": "sets", "cxt": "context"}
NPY_MAGIC = b"\x93NUMPY"


def load(
    source: Any,
    *,
    format: str | None = None,
    header: bool | None = None,
    names: str | int | None = None,
    drop: str | int | Iterable[str | int] = (),
    transpose: bool = False,
    open: bool = False,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    skip_lines: int = 0,
) -> ConceptClass:
    """The class in a file (`-` for standard input), a parsed JSON instance, an array, a data frame or a graph.

    The options are the command line's flags: `format` is --from, and False for `header` or `names` says that there is
    none. A column is given by its name or its number from 1. What is doubtful raises InputError or a warning.
    """
    reading = Reading(format, header, names, drop, transpose, open, delimiter, decimal, encoding, skip_lines)
    if isinstance(source, ConceptClass):
        if not reading.rearranges:
            return source
        source = source.to_dict()
    if not isinstance(source, str | os.PathLike):
        return _read(source, "", reading)
    path = os.fsdecode(source)
    ending = os.path.splitext(path.lower().removesuffix(".gz"))[1]
    return _read(_File(path), ending, reading, "standard input" if path == "-" else path)


def parse_instance(data: bytes, ending: str = ".json", **options: Any) -> ConceptClass:
    """The class in the content of a file with this ending, or in one line of JSON Lines. Options as for `load`."""
    return _read(data, ending, Reading(**options))


class _File(str):
    """A path, as opposed to a string found where an instance should be."""

    def content(self) -> bytes | mmap.mmap:
        if "\0" in self:
            raise InputError(f"cannot read {self!r}; check the path")
        with suppress(OSError):
            if self != "-" and os.path.isfile(self):
                with open(self, "rb") as stream:
                    if stream.read(len(NPY_MAGIC)) == NPY_MAGIC:  # mapped, so its size needs no limit
                        return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        return read_file(str(self))


def _read(source: Any, ending: str, reading: Reading, place: str = "") -> ConceptClass:
    held = [source.content() if isinstance(source, _File) else source]  # so that a large file can be let go early
    prefix = f"{place}: " if place else ""
    try:
        with as_input_error(), collection_paused():
            if isinstance(held[0], bytes | mmap.mmap):
                format, (table, name) = _parse(held, ending, reading)
            else:
                format, (table, name) = "json", table_of_instance(source, reading)
        if reading.open and "open neighbourhoods" not in reading.notes:
            raise InputError("--open is for graphs; leave it out, or pass --from edges")
    except InputError as error:
        raise InputError(f"{prefix}{error}") from None
    for doubt in (*reading.warnings[:10], *doubts(table)):
        warnings.warn(f"{prefix}{doubt}", stacklevel=3)
    made = ConceptClass._of(table, name)
    if place and (format != "json" or reading.notes):
        made._read_as = ", ".join([TITLES[format], *reading.notes])
    return made


def _parse(held: list[Any], ending: str, reading: Reading) -> tuple[str, tuple[Table, str | None]]:
    format = reading.format or FORMAT_OF_ENDING.get(ending)
    if format == "npy" or held[0][: len(NPY_MAGIC)] == NPY_MAGIC:
        from .arrays import read_npy

        if reading.format not in (None, "npy"):
            raise InputError("this is a NumPy file; leave out --from")
        return "npy", table_of_instance(read_npy(held.pop(), reading), reading)
    text = Text(held.pop(), reading)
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


def _parse_lines(text: Text, format: str | None, ending: str, reading: Reading) -> tuple[str, tuple[Table, str | None]]:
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
