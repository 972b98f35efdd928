"""Opens a certificate that gave a dimension of its own a name which has since become built in, such as SD.

That dimension gets a prime, as in SD', so that no relation and no `--claim` takes it for the built-in measure.
The prime sorts before every other character of a name, so the formulas of saved refutations keep their order.
"""

from __future__ import annotations

import re
from typing import Any

from .measures import built_in_called

ADDED_AFTER_SHAPES = (
    "SD", "BL", "MQ", "EQ", "mistakes", "bandit", "randomized", "regret", "bandit_seq", "randomized_seq", "regret_seq",
)  # fmt: skip


def with_own_names_primed(claim: dict[str, Any]) -> dict[str, Any]:
    shapes = claim.get("shapes")
    own = [claim.get("dimension")] if "shape" in claim else list(shapes) if isinstance(shapes, dict) else []
    taken = [name for name in own if isinstance(name, str) and built_in_called(name) in ADDED_AFTER_SHAPES]
    primed: dict[str, Any] = _primed(claim, taken) if taken else claim
    return primed


def _primed(value: Any, taken: list[str], key: str = "") -> Any:
    """A name stands as a key, after "dimension", or in the text after "none"."""
    if isinstance(value, dict):
        return {key + "'" * (key in taken): _primed(item, taken, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_primed(item, taken) for item in value]
    if isinstance(value, str) and key in ("dimension", "none"):
        return re.sub(r"\w+", lambda word: word[0] + "'" * (word[0] in taken), value)
    return value
