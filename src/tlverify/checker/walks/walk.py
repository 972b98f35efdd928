"""What every enumeration offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..core.base import Tick, never_stop, ticking
from ..core.definition import Definition
from ..core.table import Table


class Walk(ABC):
    """Looks for a witness of one size, leaving out only what the lemmas in docs/trust.md rule out.

    A larger witness must hold one of that size, as it does for every `Dimension`.
    """

    ordered: ClassVar[bool]
    """Whether the order of a witness's points matters."""

    def __init__(self, table: Table, measure: Definition, size: int, tick: Tick = never_stop) -> None:
        self.table, self.measure, self.size = table, measure, size
        self.points = self.usable_points(tick)
        self.longest_prefix = size - 1  # of a case; a witness of B may have only so many points
        self.allows_symmetries = not table.partial  # of the class, if the measure does too

    def usable_points(self, tick: Tick) -> list[int]:
        """If there is a witness, there is one on these points."""
        return [x for x in ticking(self.measure.points(self.table), tick) if self.usable(x)]

    def usable(self, x: int) -> bool:
        return True

    @abstractmethod
    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        """True if a witness has the points of `prefix` (first, if order matters) and the rest among `others`.

        It may also be true for a witness outside that case.
        """
