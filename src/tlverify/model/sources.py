"""Loads a concept class from a file or a Python object."""

from __future__ import annotations

import mmap
import os
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..formats.dispatch import parse_content
from ..formats.instances import table_of_instance
from ..formats.labels import doubts_about_spelling, hints_about_probabilities
from ..formats.options import TITLES, Reading
from ..formats.oversize import RowWatch
from ..formats.text import NPY_MAGIC
from ..formats.undefined import NO_MARK, hints_about_missing_words, hints_about_stars, require_mark_to_hit
from ..runtime.errors import InputError, as_input_error, brief
from ..runtime.files import collection_paused, read_file
from ..tables import SparseColumn, Table
from .concept_class import ClassLike, ConceptClass

MAX_SAID = 5  # of the doubts or warnings about one class
IN_PYTHON = ". In Python, tv.load takes these flags as options, and tv.ConceptClass takes every cell as a label"


def class_from(source: ClassLike, **options: Any) -> ConceptClass:
    """The work of `tv.load`, which documents the sources and the options."""
    reading = Reading(**options)
    if isinstance(source, ConceptClass):
        marks_nothing = reading.undefined is NO_MARK or (reading.undefined is None and not source.is_partial)
        if marks_nothing and not reading.rearranges:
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
        return read_file(str(self), RowWatch())


def _read(source: Any, ending: str, reading: Reading, place: str = "") -> ConceptClass:
    started = time.thread_time()
    held = [source.content() if isinstance(source, _File) else source]  # so that a large file can be let go early
    prefix = f"{place}: " if place else ""
    try:
        with as_input_error(), collection_paused():
            if isinstance(held[0], bytes | mmap.mmap):
                format, (table, name) = parse_content(held, ending, reading)
            else:
                format, (table, name) = "json", table_of_instance(source, reading)
        if reading.open and "open neighbourhoods" not in reading.notes:
            raise InputError("--open is for graphs; leave it out")
        _judge(table, format, reading)
    except InputError as error:
        flagged = " --" in str(error) and not isinstance(source, _File | bytes | Mapping)
        raise InputError(f"{prefix}{error}{IN_PYTHON * flagged}") from None
    for warning in () if reading.as_is else reading.warnings[:MAX_SAID]:
        warnings.warn(f"{prefix}{warning}", stacklevel=4)
    made = ConceptClass._of(table, name)
    made._reading_seconds = time.thread_time() - started
    if place and (format != "json" or reading.notes):
        made._read_as = ", ".join([TITLES[format], *reading.notes])
    return made


def _judge(table: Table, format: str, reading: Reading) -> None:
    """Refuses with all the doubts at once, since --as-is sets them all aside."""
    if table.columns and not isinstance(table.columns[0], SparseColumn):
        for doubt in doubts_about_spelling(table):
            reading.doubt(doubt)
        reading.warnings += hints_about_probabilities(table)
        if format == "json" and reading.literal:
            reading.warnings += hints_about_missing_words(table)
        if (reading.mark is None or reading.undefined is None) and not (reading.mark_is_stated or table.partial):
            reading.warnings += hints_about_stars(table)
        if reading.mark is not None:
            require_mark_to_hit(table, reading.mark)
    if reading.doubts and not reading.as_is:
        more = len(reading.doubts) - MAX_SAID
        said = ". Also, ".join(reading.doubts[:MAX_SAID]) + f". There are {more:,} more such doubts" * (more > 0)
        raise InputError(f"{said}. If it is meant as it stands, pass --as-is")


def as_computed(value: Any) -> Any:
    """Rows that a program hands to a call, and not to `load`, hold only labels, as those of `ConceptClass` do."""
    return {"concepts": value} if isinstance(value, list | tuple | set | Iterator) else value


def as_class(value: ClassLike, partial: bool = False, *, asked_by: str = "this") -> ConceptClass:
    """Lets public calls take rows, an array or a path in place of a class. Only some can take a `partial` one.

    The others say by `asked_by` which measure or command refuses it.
    """
    concept_class = value if isinstance(value, ConceptClass) else class_from(as_computed(value))
    if concept_class.is_partial and not partial:
        raise InputError(
            f"{asked_by} is defined only where every concept gives every point a label, and this class has undefined "
            f"cells, such as {_first_undefined_cell(concept_class._table)}; give each cell a label"
        )
    return concept_class


def _first_undefined_cell(table: Table) -> str:
    concept, x = min((c.codes.index(c.undefined), x) for x, c in enumerate(table.columns) if c.undefined is not None)
    return f"that of concept {brief(table.concepts[concept])} at point {brief(table.points[x])}"
