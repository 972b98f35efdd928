"""How results behave in Python's own tests and comparisons. What is unknown raises, so it never passes for "no"."""

from __future__ import annotations

from dataclasses import fields
from decimal import Decimal
from numbers import Real
from typing import Any

from ..runtime.errors import Undecided
from .wording import span, status_of


class Bounded:
    """A whole number that is known to lie from `lower` to `upper`. It compares with numbers and with its like.

    A dataclass below it must say `eq=False`.
    """

    lower: int
    upper: int

    @property
    def _name(self) -> str:
        raise NotImplementedError

    @property
    def value(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    def _unknown(self) -> Undecided:
        return Undecided(f"{self._name} is only known to be {span(self)}; use .lower and .upper")

    def __repr__(self) -> str:
        return f"<{self._name} = {span(self)}, {status_of(self)}>"

    def __int__(self) -> int:
        if self.value is None:
            raise self._unknown()
        return self.value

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
