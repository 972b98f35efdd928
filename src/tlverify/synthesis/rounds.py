"""x"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from ..checker.absence.refutations import BY_WITNESSES
from ..checker.absence.scope import written_scope
from ..checker.absence.subclaims import Box
from ..runtime.budget import Budget
from ..search.questions import shape_digests
from .subclaims import sizes_in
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


def written_box(box: Box, method: str | None, refutations: Any) -> dict[str, Any]:
    named = {} if method is BY_WITNESSES else {"method": method}
    return {
        "lower": box.lower,
        "upper": box.upper,
        "scope": written_scope(box.scope),
        **named,
        "refutations": refutations,
    }


def shapes_in_checkpoint(box: Box) -> list[str]:
    """The shapes of a user's own dimensions that the box speaks of."""
    return [digest for measure in box.defined for digest in shape_digests(measure, *sizes_in(box, measure.name))]
