"""What a user's own dimensions, games and functions have in common, and the definitions that one call knows."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from ..checker.core.definition import Definition
from ..checker.measures import squeezed
from ..runtime.errors import InputError, brief
from ..runtime.files import PathLike
from ..runtime.user_code import run_file


class Defined:
    """A measure that `define`, `game` or `measure` made. It stands wherever a dimension's name does.

    Attributes:
        name: What claims and tables call it.

    Examples:
        >>> @tv.define("ONES")
        ... def ones(w, d):
        ...     w.concept(gives=[w.label(w.point(), value=1) for _ in range(d)])
        >>> print(ones.describe(1))
        ONES >= 1 means: there are
        ...
    """

    _measure: Definition

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.__doc__ = name, function.__doc__

    def __repr__(self) -> str:
        return f"<Defined {self.name}>"

    def __str__(self) -> str:
        return self.name

    def describe(self, size: int = 1) -> str:
        """In words, as `check` prints them: the shape of this size, or the rules of a game."""
        raise NotImplementedError

    def _identity(self) -> str:
        """What a checkpoint's question holds of it."""
        raise NotImplementedError

    def _drawn(self) -> list[Any]:
        """As JSON: whatever else the work so far may depend on."""
        return []

    def _still_draws(self, drawn: list[Any]) -> bool:
        return True


Definitions: TypeAlias = Defined | PathLike | Iterable[Defined | PathLike]  # a path names a Python file of definitions


class Glossary(tuple[Defined, ...]):
    """The user's measures that one call knows."""

    @staticmethod
    def of(define: Definitions, names: Iterable[Any] = ()) -> Glossary:
        """Those in `define`, and those among the `names` of the dimensions that are asked for."""
        entries = [define] if isinstance(define, str) or not isinstance(define, Iterable) else define
        found = [each for entry in entries for each in _defined_in(entry)]
        by_name: dict[str, Defined] = {}
        for each in (*found, *(name for name in names if isinstance(name, Defined))):
            if by_name.setdefault(squeezed(each.name), each) is not each:
                raise InputError(f"two dimensions are defined as {each.name}; rename one")
        return Glossary(by_name.values())

    @property
    def names(self) -> list[str]:
        return [each.name for each in self]

    @property
    def measures(self) -> tuple[Definition, ...]:
        return tuple(each._measure for each in self)

    def identities(self) -> list[list[str]]:
        """What a checkpoint's question must add. With no definitions that is nothing."""
        return [[each.name, each._identity()] for each in self]

    def shapes_drawn(self) -> list[Any]:
        """As JSON: the shapes on which the work so far may depend."""
        return [each._drawn() for each in self]

    def still_draws(self, drawn: list[Any]) -> bool:
        """Whether the definitions make the same shapes as when `shapes_drawn` gave this."""
        return len(drawn) == len(self) and all(each._still_draws(shapes) for each, shapes in zip(self, drawn))


NO_DEFINITIONS = Glossary()


def _defined_in(entry: Any) -> list[Defined]:
    if isinstance(entry, Defined):
        return [entry]
    if not isinstance(entry, str | os.PathLike):
        raise InputError(
            "define= takes what @tv.define made, or @tv.game or @tv.measure, or the path of a Python file, "
            f"not {brief(entry)}"
        )
    found = [value for value in vars(run_file(os.fspath(entry))).values() if isinstance(value, Defined)]
    if not found:
        raise InputError(
            f'{entry} defines no dimension; put @tv.define("NAME") before a function (w, d), or use @tv.game or '
            "@tv.measure"
        )
    return found
