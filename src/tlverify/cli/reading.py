"""The flags that say how to read an instance, and the line that says what was read."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ..concept_class import ConceptClass
from ..formats import load
from ..results import counted
from .output import printable


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the flags, and passes them as one argument `reading`: the keyword arguments for `load`."""

    @functools.wraps(command)
    def with_reading(**arguments: Any) -> Any:
        return command(reading={}, **arguments)

    return with_reading


def read_instance(source: str, reading: dict[str, Any]) -> ConceptClass:
    """Loads the class; warnings go to standard error."""
    return load(source, **reading)


def what_was_read(concept_class: ConceptClass, source: str) -> str:
    summary = concept_class._summary()
    sizes = [counted(summary[f"{noun}s"], noun) for noun in ("concept", "point", "label")]
    dropped = f" ({counted(concept_class.duplicates, 'duplicate row')} dropped)" if concept_class.duplicates else ""
    name = concept_class.name or ("standard input" if source == "-" else source)
    return printable(f"{name}: {', '.join(sizes)}{dropped}")
