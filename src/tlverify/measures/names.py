"""The names by which users call the measures, and the list of them that `dim --list` and the manual print."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from os.path import commonprefix
from typing import Any, NamedTuple, TypeVar

from ..checker.claims.names import AmbiguousName, UnknownName, dimension_name
from ..checker.core.table import Domain
from ..checker.measures import DEFINITIONS, PARTIAL_FORMS, SPELLINGS, squeezed
from ..runtime.errors import InputError, Unreadable, as_input_error
from . import METHODS

T = TypeVar("T")

SHORTEST_WITH_A_HINT = 5  # shorter names are initials, and one other letter makes another quantity: XTD is not RTD


@contextmanager
def reading_names(defined: Collection[str] = ()) -> Iterator[None]:
    """For while the checker reads names. Its refusals become bad input, with a hint at a mistyped name."""
    with as_input_error():
        try:
            yield
        except UnknownName as error:
            meant = _names_meant(error.word, defined)
            raise InputError(f"{error}; did you mean {' or '.join(meant)}?" if meant else str(error)) from None


def _names_meant(word: str, defined: Collection[str]) -> list[str]:
    """A name that is merely alike is not offered, since it is often another quantity: a hollow star is no star."""
    known = [*SPELLINGS.items(), *zip(defined, defined), ("threshold", "NT"), ("threshold", "TH")]
    typed = {squeezed(word), re.sub("dim(ension)?$", "", squeezed(word))}
    meant = (name for spelling, name in known if any(_is_slip(each, squeezed(spelling)) for each in typed))
    return list(dict.fromkeys(meant))


def _is_slip(typed: str, spelling: str) -> bool:
    """Whether one letter is missing, added or wrong, or two neighbours are exchanged.

    A first letter, a digit or a sign does not count, as that is how variants are named: k-Littlestone, NCTD+.
    """
    start = len(commonprefix([typed, spelling]))
    if start == 0 or max(len(typed), len(spelling)) < SHORTEST_WITH_A_HINT:
        return False
    end = len(commonprefix([typed[start:][::-1], spelling[start:][::-1]]))
    wrong, right = typed[start : len(typed) - end], spelling[start : len(spelling) - end]
    is_small = max(len(wrong), len(right)) == 1 or (len(wrong) == 2 and wrong == right[::-1])
    return is_small and (wrong + right).isalpha()


class ByDimension(dict[str, T]):
    """Its keys are short names, but any spelling finds them."""

    def _key(self, name: Any) -> Any:
        name = getattr(name, "name", name)  # a user's own dimension stands for its name
        if not isinstance(name, str) or super().__contains__(name):
            return name
        try:
            return dimension_name(name, list(self))
        except AmbiguousName as error:
            raise InputError(str(error)) from None
        except Unreadable:
            return name

    def __contains__(self, name: object) -> bool:
        return super().__contains__(self._key(name))

    def __getitem__(self, name: str) -> T:
        return super().__getitem__(self._key(name))

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(self._key(name), default)


class Listing(NamedTuple):
    name: str
    title: str
    classes: str  # on which it is defined
    definition: str


def catalogue() -> list[Listing]:
    """Without the forms that a depth or a sequence limits, unless a claim can name them."""
    methods = [(name, METHODS.get(DEFINITIONS[name].name)) for name in DEFINITIONS]
    listed = [(name, m) for name, m in methods if m and m.title and (not m.restricts or name in SPELLINGS.values())]
    return [Listing(name, m.title, _classes(name), m.meaning) for name, m in listed]


def _classes(name: str) -> str:
    return classes_in_words(PARTIAL_FORMS.get(name, DEFINITIONS[name]).domain)


def classes_in_words(domain: Domain | None) -> str:
    domain = domain or Domain.ANY
    labels = "labels 0 and 1" if Domain.BITS in domain else "two labels a point" * (Domain.TWO_LABELS in domain)
    return ", ".join(filter(None, ["total" if Domain.TOTAL in domain else "total or partial", labels]))
