"""The names that a claim may use, such as "L", "natarajan", "DS@2" and "cover(1/5)", and what each stands for."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from ..core.base import Rejected, Unreadable, brief
from ..core.definition import Definition
from ..core.table import Table
from ..measures import DEFINITIONS, SPELLINGS, named, squeezed
from ..measures.relations import WITH_LISTS


class UnknownName(Unreadable):
    def __init__(self, word: str, defined: Collection[str] = ()) -> None:
        names = " ".join(dict.fromkeys([*SPELLINGS.values(), *defined]))
        super().__init__(f"{brief(word)} is not a dimension; the names are {names}")
        self.word = word


class AmbiguousName(Unreadable):
    def __init__(self, word: str) -> None:
        super().__init__(
            f"{brief(word)} is ambiguous; write TH for the threshold dimension, or NT for the Natarajan threshold "
            "dimension, which can be larger"
        )


def dimension_name(word: str, defined: Collection[str] = ()) -> str:
    """The short name of a measure, from any accepted spelling. That may end in "dim" or "dimension", as Ldim does.

    `defined` holds the names of a user's own dimensions.
    """
    word, at, lists = (part.strip() for part in word.partition("@"))
    if word in ("n", "d") and not at:
        raise Unreadable(f"a bare {word!r} means a size in a paper; write {word.upper()} for the dimension")
    known = {squeezed(spelling): name for spelling, name in [*SPELLINGS.items(), *zip(defined, defined)]}
    for spelling in (squeezed(word), re.sub("dim(ension)?$", "", squeezed(word))):
        if spelling == "threshold":
            raise AmbiguousName(word)
        if spelling in known:
            return _with_lists(known[spelling], lists) if at else known[spelling]
    raise UnknownName(word, defined)


def _with_lists(name: str, size: str) -> str:
    if name not in WITH_LISTS:
        raise Unreadable(f"{name} has no version for lists; those that do are {', '.join(WITH_LISTS)}")
    if not re.fullmatch("[0-9]{1,9}", size) or int(size) == 0:
        raise Unreadable(f"after @ comes the size of the lists, a whole number from 1; write it like {name}@2")
    return name if int(size) == 1 else f"{name}@{int(size)}"


def without_argument(name: str) -> str:
    return name.partition("(")[0]


def has_parameters(name: str) -> bool:
    return name in DEFINITIONS and "@" not in name and bool(DEFINITIONS[name].parameters)


def takes_fractions(name: str) -> bool:
    return without_argument(name) in DEFINITIONS and DEFINITIONS[without_argument(name)].takes_fractions


def measure_named(table: Table, name: str, defined: Iterable[Definition] = ()) -> Definition:
    """What a claim means by "L", by "cover(1/5)", or by "regret(3)"."""
    if not has_parameters(without_argument(name)):
        return named(name, table, defined)
    definition, text = DEFINITIONS[without_argument(name)], name.partition("(")[2].removesuffix(")")
    ((key, read),) = definition.parameters.items()
    try:
        measure: Definition = definition(**{key: read(table, int(text) if re.fullmatch("[0-9]{1,18}", text) else text)})
        return measure
    except Rejected as error:
        raise Unreadable(f"in {brief(name)}: {error}") from None


def name_in_claims(measure: Definition) -> str:
    name = "mistakes" if measure.name == "B_T" else measure.name
    return name + "".join(f"({argument})" for argument in measure.arguments.values())
