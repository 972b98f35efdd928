"""What the searches of the portfolio have in common: each works on one subclaim, in rounds of growing effort.

Effort is counted in steps and not in seconds, so that a run can be repeated exactly and resumed from a checkpoint.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from ..checker.absence.refutations import BY_WITNESSES
from ..checker.absence.scope import written_scope
from ..checker.absence.subclaims import Subclaim
from ..runtime.budget import Budget
from ..runtime.journal import fingerprint
from ..search.questions import shape_digests
from .subclaims import sizes_in
from .tables import Rows


class SubclaimSearch(ABC):
    """A search that can be paused after each round. It ends with `rows`, with `refuted`, or with an `obstacle`."""

    def __init__(self, subclaim: Subclaim) -> None:
        self.subclaim, self.rounds_done = subclaim, 0
        self.rows: Rows | None = None  # a class that meets the subclaim
        self.examples: list[Rows] = []  # if the subclaim is `listed`: the classes that the search has met and passed
        self.obstacle: str | None = None  # why this method cannot tell

    @property
    @abstractmethod
    def refuted(self) -> bool:
        """Whether the search has shown that no class meets the subclaim."""

    @property
    def finished(self) -> bool:
        return self.refuted or self.rows is not None or self.obstacle is not None

    @abstractmethod
    def advance(self, budget: Budget) -> None:
        """Runs the next round, or raises Stopped."""


def written_subclaim(subclaim: Subclaim, method: str | None, refutations: Any) -> dict[str, Any]:
    """A refuted subclaim, as an entry of a certificate's "boxes"."""
    named = {} if method is BY_WITNESSES else {"method": method}
    return {
        "lower": subclaim.lower,
        "upper": subclaim.upper,
        "scope": written_scope(subclaim.scope),
        **named,
        **({"except": True} if subclaim.listed else {}),
        "refutations": refutations,
    }


def shapes_in_checkpoint(subclaim: Subclaim) -> list[str]:
    """Digests of the user's shapes and games, so that an edited definition does not reuse old results."""
    shapes = [
        digest for measure in subclaim.defined for digest in shape_digests(measure, *sizes_in(subclaim, measure.name))
    ]
    return shapes + [fingerprint(measure.rules) for measure in subclaim.defined if measure.rules]
