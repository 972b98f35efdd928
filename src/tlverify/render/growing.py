"""How the dimensions of a family grow with its size."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from ..api.measuring import Names
from ..api.sweeping import SweepResult, sweep
from ..families.members import built_in, member
from ..figures.growth import SizeAxis, axis_of_names, plot_growth
from ..model.concept_class import ClassLike
from ..model.loading import load
from ..model.shown import Shown
from ..runtime.errors import InputError, Interrupted, brief
from ..runtime.files import PathLike
from .tables import dimensions_table


@dataclass
class Growth(Shown):
    """The result for each size of a family, in the order of `sizes`."""

    name: str
    sizes: list[int]
    results: list[SweepResult] = field(repr=False)

    @property
    def values(self) -> dict[str, list[int | None]]:
        """For each dimension, its value at each size, or None where that is not known."""
        names = dict.fromkeys(name for result in self.results for name in result.dimensions)
        return {name: [result.values.get(name) for result in self.results] for name in names}

    @property
    def certified(self) -> bool:
        return bool(self.results) and all(result.certified for result in self.results)

    def to_dict(self) -> dict[str, Any]:
        records = [{"size": size} | result.to_dict() for size, result in zip(self.sizes, self.results)]
        return {"family": self.name, "results": records}

    def table(self, style: str = "markdown") -> str:
        """A row for each size, in "markdown" or "latex"."""
        return dimensions_table(self._records(), style)

    def plot(self, path: PathLike) -> None:
        """Draws each dimension against the size: .pdf, .png or .svg."""
        plot_growth(path, self._records(), self._axis_of_names() or SizeAxis(f"k in {self.name}(k)", self.sizes))

    def _records(self) -> list[dict[str, Any]]:
        """With the size, unless the names of the classes show it."""
        records: list[dict[str, Any]] = self.to_dict()["results"]
        return [result.to_dict() for result in self.results] if self._axis_of_names() else records

    def _axis_of_names(self) -> SizeAxis | None:
        axis = axis_of_names([result.source for result in self.results]) if self.results else None
        return axis if axis and axis.sizes == self.sizes else None


def growth(
    family: str | Callable[[int], ClassLike], sizes: Iterable[int], names: Names = None,
    **options: Any,
) -> Growth:  # fmt: skip
    """The dimensions of `family(k)` for each k of the sizes. A string names a built-in family.

    The options are those of `sweep`. After Ctrl-C, `Interrupted.partial` holds the sizes that were finished.
    """
    function, ks = built_in(family) if isinstance(family, str) else family, _whole_numbers(sizes)
    if not callable(function):
        raise InputError(f"a family is a function of the size, or the name of a built-in one, not {brief(family)}")
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "family"
    reading = {key: options.pop(key) for key in inspect.signature(load).parameters if key in options}
    done: list[SweepResult] = []

    def reached() -> Growth:
        done.sort(key=lambda result: result.index)
        return Growth(name, [ks[result.index] for result in done], done)

    try:
        with closing(sweep((member(function, [k], name, **reading) for k in ks), names, **options)) as results:
            done.extend(results)
    except KeyboardInterrupt:
        raise Interrupted(reached()) from None
    return reached()


def _whole_numbers(sizes: Iterable[int]) -> list[int]:
    try:
        numbers = list(dict.fromkeys(map(operator.index, sizes)))
    except TypeError:
        raise InputError(f"the sizes must be whole numbers, such as range(2, 7), not {brief(sizes)}") from None
    if not numbers:
        raise InputError("there are no sizes; give some, such as range(2, 7)")
    return numbers
