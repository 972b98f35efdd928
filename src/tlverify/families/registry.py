"""Registers the built-in families, and makes one class of a family, whether it is built in or a user's function.

The arguments and the size of a built-in class are checked before any row is built.
"""

from __future__ import annotations

import functools
import inspect
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..model.concept_class import ConceptClass
from ..model.sources import as_computed, class_from
from ..runtime.errors import InputError, suggestion

MAX_CELLS = 50_000_000
MAX_ROWS = 2_000_000

FamilyRows = Iterable[list[Any]]
Family = Callable[..., ConceptClass]

FAMILIES: dict[str, Family] = {}


def power(base: int, exponent: int) -> int:
    """base ** exponent, with the exponent capped so that a huge argument is refused without computing a huge number."""
    return int(base ** min(exponent, 40))


def family(
    shape: Callable[..., tuple[int, int]], as_sets: bool = False, **least: int
) -> Callable[[Callable[..., FamilyRows]], Family]:
    """A decorator that registers a function that yields rows as a built-in family.

    `shape` takes the same arguments and returns the numbers of rows and points, so that too large a class is refused
    before it is built. Each argument must be at least 1, unless `least` gives another minimum, as in `seed=0`.

    With `as_sets`, a row lists the members of a set, and `shape` returns their mean number in place of the points.
    """

    def register(rows: Callable[..., FamilyRows]) -> Family:
        @functools.wraps(rows)
        def build(*arguments: Any, **named: Any) -> ConceptClass:
            try:
                bound = inspect.signature(rows).bind(*arguments, **named)
                given = ",".join(map(str, bound.arguments.values()))
                bound.apply_defaults()
                values = {key: operator.index(value) for key, value in bound.arguments.items()}
            except TypeError:
                raise InputError(f"the family takes whole numbers, as in: {usage(rows)}") from None
            name = f"{rows.__name__}({given})" if given else rows.__name__
            for key, value in values.items():
                if value < least.get(key, 1):
                    raise InputError(f"{name}: {key} must be at least {least.get(key, 1)}")
            concepts, points = shape(*values.values())
            if concepts > MAX_ROWS or concepts * points > MAX_CELLS:
                limit = f"{MAX_ROWS:,} concepts or {MAX_CELLS:,} cells"
                raise InputError(f"{name} is past the limit for a family, {limit}; choose smaller arguments")
            return (ConceptClass.from_sets if as_sets else ConceptClass)(rows(**values), name=name)

        FAMILIES[rows.__name__] = build
        return build

    return register


def usage(builder: Callable[..., Any]) -> str:
    parameters = inspect.signature(builder).parameters.values()
    words = [p.name.upper() if p.default is p.empty else f"[{p.name.upper()}]" for p in parameters]
    return " ".join([builder.__name__, *words])


def built_in(name: str) -> Family:
    name = name.replace("-", "_").lower()
    if name not in FAMILIES:
        raise InputError(f"{name!r} is not a family; {suggestion(name, FAMILIES)}")
    return FAMILIES[name]


def call_text(name: str, arguments: Sequence[Any]) -> str:
    return f"{name}({','.join(map(str, arguments))})" if arguments else name


def member(function: Callable[..., Any], arguments: Sequence[Any], name: str, **reading: Any) -> ConceptClass:
    """Calls a family's function, and reads the result as `load` would. A class with no name is named after the call."""
    call, returned = call_text(name, arguments), function(*arguments)
    if returned is None:
        raise InputError(f"{call} returned nothing; return its rows, or a ConceptClass")
    try:
        made = class_from(as_computed(returned), **reading)
    except InputError as error:
        raise InputError(f"in what {call} returned: {error}") from None
    return made if made.name else ConceptClass._of(made._table, call)
