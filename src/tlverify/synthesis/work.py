"""What the methods that settle a box have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod

from ..checker.absence.boxes import Box
from ..runtime.budget import Budget
from .tables import Rows


class Work(ABC):
    """Goes in stages of growing effort, and ends with `rows`, with `refuted`, or with `too_large`."""

    def __init__(self, box: Box) -> None:
        self.box, self.stage = box, 0
        self.rows: Rows | None = None  # a class in the box
        self.too_large: str | None = None  # why this method cannot tell

    @property
    @abstractmethod
    def refuted(self) -> bool:
        """Whether it has shown that the box holds no class that is sought."""

    @property
    def finished(self) -> bool:
        return self.refuted or self.rows is not None or self.too_large is not None

    @abstractmethod
    def advance(self, budget: Budget) -> None:
        """Runs the next stage, or raises Stopped."""
