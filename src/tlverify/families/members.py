"""One class of a family: of a built-in one, or of a user's function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..model.concept_class import ConceptClass
from ..model.loading import as_computed, load
from ..runtime.errors import InputError, suggestion
from .registry import FAMILIES, Family


def built_in(name: str) -> Family:
    name = name.replace("-", "_").lower()
    if name not in FAMILIES:
        raise InputError(f"{name!r} is not a family; {suggestion(name, FAMILIES)}")
    return FAMILIES[name]


def call_text(name: str, arguments: Sequence[Any]) -> str:
    return f"{name}({','.join(map(str, arguments))})" if arguments else name


def member(function: Callable[..., Any], arguments: Sequence[Any], name: str, **reading: Any) -> ConceptClass:
    """What the function returns, read as by `load`. A class with no name of its own is named after the call."""
    call, returned = call_text(name, arguments), function(*arguments)
    if returned is None:
        raise InputError(f"{call} returned nothing; return its rows, or a ConceptClass")
    try:
        made = load(as_computed(returned), **reading)
    except InputError as error:
        raise InputError(f"in what {call} returned: {error}") from None
    return made if made.name else ConceptClass._of(made._table, call)
