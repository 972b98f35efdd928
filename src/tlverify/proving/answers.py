"""The base classes of results: one with a certificate, a number within bounds, and a yes or no.

A comparison or a truth test whose answer is unknown raises `Undecided`, so that it never passes for "no".
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any

from ..checker.core.base import value_text
from ..checker.core.definition import Value
from ..model.concept_class import ConceptClass
from ..model.phrases import span, status_of
from ..model.shown import Shown
from ..runtime.errors import Undecided
from ..runtime.files import PathLike, write_json
from .ledger import Certificate, Draft


class Certified(Shown):
    """A result whose certificate is put together when it is first wanted, as it holds a copy of the class."""

    _certificate: Callable[[], Draft]

    @cached_property
    def _draft(self) -> Draft:
        return self._certificate()

    @property
    def _has_certificate(self) -> bool:
        return bool(self._draft.claims)

    @cached_property
    def certificate(self) -> Certificate:
        """Every bound that the checker accepted, with its evidence."""
        return self._draft.written()

    def save(self, path: PathLike) -> None:
        """Writes the certificate, gzipped if the name ends in .gz."""
        write_json(path, vars(self).get("certificate") or self._draft.written(only_to_save=True))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_draft": self._draft, "_certificate": None}


@dataclass(eq=False, repr=False, kw_only=True)
class Bounded(Certified):
    """The base of every result that is a number from `lower` to `upper`.

    It compares with numbers and with other such results. A subclass must also say `eq=False, repr=False`.
    """

    lower: Value
    upper: Value
    certified: bool  # whether the bounds meet, and the checker has accepted both
    stopped: str | None  # why the work is unfinished
    concept_class: ConceptClass
    _certificate: Callable[[], Draft]

    @property
    def _keys(self) -> Iterable[str]:
        """Those of `to_dict`. Each is an attribute, except "class"."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        return {key: self._as_json(key) for key in self._keys}

    def _as_json(self, key: str) -> Any:
        value = self.concept_class._summary() if key == "class" else getattr(self, key)
        return value_text(value) if isinstance(value, Fraction) else value

    @property
    def _name(self) -> str:
        raise NotImplementedError

    @property
    def _proviso(self) -> str:
        """Words that must follow the value wherever it is printed."""
        return ""

    @property
    def value(self) -> Value | None:
        return self.lower if self.lower == self.upper else None

    def _unknown(self) -> Undecided:
        return Undecided(f"{self._name} is only known to be {span(self)}; use .lower and .upper")

    def __repr__(self) -> str:
        return f"<{self._name} = {span(self)}, {status_of(self)}{self._proviso}>"

    def __int__(self) -> int:
        if self.value is None:
            raise self._unknown()
        return int(self.value)

    def __bool__(self) -> bool:
        """True for every known value, 0 too."""
        if self.value is None:
            raise self._unknown()
        return True

    def _signs(self, other: Any) -> set[int]:
        """The signs that this number minus the other may have."""
        if other is self:
            return {0}
        low, high = (other.lower, other.upper) if isinstance(other, Bounded) else (other, other)
        possible = {-1: self.lower < high, 0: self.lower <= high and low <= self.upper, 1: self.upper > low}
        return {sign for sign, may_be in possible.items() if may_be}

    def _differs_by(self, other: object, *wanted: int) -> Any:
        if not isinstance(other, Bounded | Real | Decimal):
            return NotImplemented
        outcomes = {sign in wanted for sign in self._signs(other)}
        if len(outcomes) > 1:
            raise (other if self.value is not None and isinstance(other, Bounded) else self)._unknown()
        return outcomes == {True}

    def __eq__(self, other: object) -> Any:
        return self._differs_by(other, 0)

    def __lt__(self, other: object) -> Any:
        return self._differs_by(other, -1)

    def __le__(self, other: object) -> Any:
        return self._differs_by(other, -1, 0)

    def __gt__(self, other: object) -> Any:
        return self._differs_by(other, 1)

    def __ge__(self, other: object) -> Any:
        return self._differs_by(other, 0, 1)


class YesOrNo:
    """For a dataclass with `eq=False` whose truth value is its answer: it also equals that answer."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return bool(self) == other
        if type(other) is not type(self):
            return NotImplemented
        try:
            return _fields_of(self) == _fields_of(other)
        except Undecided:  # two results that hold something unknown
            return False


def _fields_of(result: Any) -> list[Any]:
    return [getattr(result, field.name) for field in fields(result)]
