"""What every enumeration offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from ..core.base import Tick
from ..core.table import Table
from ..theorems import Measure


class Walk(ABC):
    """Looks for a witness of one size, leaving out only what counting rules out."""

    ordered = False  # whether the order of a witness's points matters

    def __init__(self, table: Table, measure: Measure, size: int) -> None:
        self.table, self.measure, self.size = table, measure, size

    @cached_property
    def points(self) -> list[int]:
        """If there is a witness, there is one on these points."""
        if self.measure.sequence is not None:
            return sorted(set(self.measure.sequence))
        return [x for x in self.table.essential if self.usable(x)]

    def usable(self, x: int) -> bool:
        return True

    @abstractmethod
    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        """Whether a witness has the points of `prefix` (first, if order matters) and the rest among `others`."""
