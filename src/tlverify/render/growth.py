"""How the dimensions of a family grow with its size."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..figures.growth import SizeAxis, axis_of_names, plot_growth
from ..model.shown import Shown
from ..proving.sweeps import SweepResult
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
