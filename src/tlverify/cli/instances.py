"""The flags that say how to read an instance, and the line that says what was read."""

from __future__ import annotations

import functools
import gc
import warnings
from collections.abc import Callable
from typing import Any

import click

from ..api.instances import load
from ..formats.options import FORMATS
from ..model.concept_class import ConceptClass
from ..model.phrases import printable, sizes_of
from ..runtime.files import collection_paused
from .help import READING_PREFIX
from .options import together
from .output import warn

UNSAID = "tlverify.unsaid"  # in the context: the lines about files that the command has not printed itself
MANY_POINTS = 10_000
MEANT_THOUGH_FALSE = (("header", False), ("zero_edges", False), ("undefined", ""))


def _flag(flags: str, name: str, help: str, **settings: Any) -> Any:
    return click.option(flags, READING_PREFIX + name, help=help, **settings)


_FLAGS = together(
    _flag("--from", "format", f"One of {', '.join(FORMATS)}. Default: by the ending and the content.",
          type=click.Choice(FORMATS, case_sensitive=False), metavar="FORMAT"),
    _flag("--header/--no-header", "header", "Whether the first row names the columns.", default=None),
    _flag("--names", "names", "The column that names the rows: its heading, or its number from 1.", metavar="COLUMN"),
    _flag("--no-names", "no_names", "No column names the rows.", is_flag=True),
    _flag("--drop", "drop", "Leave out these columns, or the rows with these names.", metavar="NAMES", multiple=True),
    _flag("--transpose", "transpose", "The file has a concept a column.", is_flag=True),
    _flag("--open", "open", "A graph's open neighbourhoods, not its closed ones.", is_flag=True),
    _flag("--delimiter", "delimiter", "A character, or comma, semicolon, tab, bar, space or none.", metavar="MARK"),
    _flag("--decimal", "decimal", "The decimal mark: point or comma.", metavar="MARK"),
    _flag("--encoding", "encoding", "The encoding, if it is not UTF-8: utf-16, cp1252, ...", metavar="NAME"),
    _flag("--skip-lines", "skip_lines", "Pass over the first N lines.", type=click.IntRange(0), metavar="N"),
    _flag("--sheet", "sheet", "The sheet of a workbook.", metavar="NAME"),
    _flag("--undefined", "undefined", "A cell with this mark has no label: '*', NA, null, ''.", metavar="MARK"),
    _flag("--zero-edges/--no-zero-edges", "zero_edges", "Whether a pair of weight 0 is an edge.", default=None),
    _flag("--as-is", "as_is", "What looks like a total, an index, a gap or a slip is meant.", is_flag=True),
)  # fmt: skip


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the flags, and passes those given as one argument `reading`: the keyword arguments for `load`."""

    @functools.wraps(command)
    def with_reading(**arguments: Any) -> Any:
        given = {
            key.removeprefix(READING_PREFIX): arguments.pop(key)
            for key in list(arguments)
            if key.startswith(READING_PREFIX)
        }
        reading = {key: value for key, value in given.items() if value or (key, value) in MEANT_THOUGH_FALSE}
        if reading.pop("no_names", False):
            if "names" in reading:
                raise click.UsageError("give either --names or --no-names")
            reading["names"] = False
        try:
            return command(reading=reading, **arguments)
        finally:
            for line in _unsaid().values():
                warn(line)

    return _FLAGS(with_reading)


def read_instance(source: str, reading: dict[str, Any]) -> ConceptClass:
    """Loads the class. Warnings go to standard error, as does how it was read unless the command prints that."""
    with warnings.catch_warnings(record=True) as caught, collection_paused():
        warnings.simplefilter("always", UserWarning)
        concept_class = load(source, **reading)
        if len(concept_class.points) > MANY_POINTS:
            gc.freeze()  # each look for cycles among so many columns would take up to a second
    if concept_class._read_as:
        line, context = what_was_read(concept_class, source), click.get_current_context(silent=True)
        if context is None or context.params.get("as_json"):
            warn(line)
        else:
            _unsaid()[source] = line
    for warning in caught:
        warn(f"warning: {warning.message}")
    return concept_class


def _unsaid() -> dict[str, str]:
    context = click.get_current_context(silent=True)
    lines: dict[str, str] = {} if context is None else context.meta.setdefault(UNSAID, {})
    return lines


def what_was_read(concept_class: ConceptClass, source: str) -> str:
    _unsaid().pop(source, None)
    name = concept_class.name or ("standard input" if source == "-" else source)
    how = f"; read as {concept_class._read_as}" if concept_class._read_as else ""
    return printable(f"{name}: {sizes_of(concept_class)}{how}")
