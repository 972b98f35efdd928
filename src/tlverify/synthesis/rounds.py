"""x"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from ..checker.absence.refutations import BY_WITNESSES
from ..checker.absence.scope import written_scope
from ..checker.absence.subclaims import Subclaim
from ..runtime.budget import Budget
from ..search.questions import shape_digests
from .subclaims import sizes_in
from .tables import Rows


class SubclaimSearch(ABC):
    """Goes in stages of growing effort, and ends with `rows`, with `refuted`, or with `obstacle`."""

    def __init__(self, subclaim: Subclaim) -> None:
        self.subclaim, self.rounds_done = subclaim, 0
        self.rows: Rows | None = None  # a class in the subclaim
        self.obstacle: str | None = None  # why this method cannot tell

    @property
    @abstractmethod
    def refuted(self) -> bool:
        """Whether it has shown that the subclaim holds no class that is sought."""

    @property
    def finished(self) -> bool:
        return self.refuted or self.rows is not None or self.obstacle is not None

    @abstractmethod
    def advance(self, budget: Budget) -> None:
        """Runs the next stage, or raises Stopped."""


def written_subclaim(subclaim: Subclaim, method: str | None, refutations: Any) -> dict[str, Any]:
    named = {} if method is BY_WITNESSES else {"method": method}
    return {
        "lower": subclaim.lower,
        "upper": subclaim.upper,
        "scope": written_scope(subclaim.scope),
        **named,
        "refutations": refutations,
    }


def shapes_in_checkpoint(subclaim: Subclaim) -> list[str]:
    """The shapes of a user's own dimensions that the subclaim speaks of."""
    return [
        digest for measure in subclaim.defined for digest in shape_digests(measure, *sizes_in(subclaim, measure.name))
    ]
