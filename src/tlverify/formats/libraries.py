"""What the readers that hand a file to another library have in common."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn
from xml.parsers import expat

from ..runtime.errors import InputError, brief

XmlElement = tuple[str, dict[str, str]]  # a name without its prefix, and the attributes


def library(name: str, purpose: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise InputError(f"reading {purpose} needs {name}; install it, or the extra tlverify[formats]") from None


@contextmanager
def failures_as_input_errors(what: str) -> Iterator[None]:
    """A library that is given a damaged file fails in many ways, and warns of styles that do not matter here."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"it cannot be read as {what} ({brief(str(error))}); mend that or save it again") from None


def screen_xml(content: bytes | str, wanted: Collection[str]) -> list[XmlElement]:
    """The elements with these names. Refuses entities, with which a small file can expand without end."""
    found: list[XmlElement] = []

    def note(tag: str, attributes: dict[str, str]) -> None:
        if (name := tag.rpartition(":")[2]) in wanted:
            found.append((name, attributes))

    def refuse(*_: Any) -> NoReturn:
        raise InputError("its XML declares entities, which are never expanded; save it again without them")

    parser = expat.ParserCreate()
    parser.StartElementHandler = note
    parser.EntityDeclHandler = refuse
    with suppress(expat.ExpatError):  # a picture, or damage that the library will report
        parser.Parse(content, True)
    return found
