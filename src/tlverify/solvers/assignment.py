"""A solver's model, read by the names of the formula's variables."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ..checker.core.formula import Formula, Name


class Assignment:
    def __init__(self, formula: Formula, true: set[int]) -> None:
        self._variables, self._true = formula.variables, true
        self._chosen: dict[Name, list[Any]] = {}
        for name, variable in formula.variables.items():
            if variable in true:
                self._chosen.setdefault(name[:-1], []).append(name[-1])

    def has_variable(self, *name: Hashable) -> bool:
        return name in self._variables

    def holds(self, *name: Hashable) -> bool:
        return self._variables[name] in self._true

    def chosen(self, *group: Hashable) -> list[Any]:
        """The true variables of a group, each given by the last entry of its name.

        If ("point", 0, 5) is true, `chosen("point", 0)` includes 5. Raises KeyError if none of the group is true.
        """
        return self._chosen[group]
