"""What an engine is asked, and its two possible answers."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..checker.theorems import Measure
from ..tables import Table


class Question(NamedTuple):
    """Is the measure of this table at least `size`? Engines are asked only for 1 <= size <= the counting bound."""

    table: Table
    measure: Measure
    size: int


class Found(NamedTuple):
    """A witness by numbers; its labels can be read off its concepts.

    Concepts stand in the order of their patterns or leaves. For L and SG the points are the nodes in heap order.
    """

    size: int
    points: list[int]
    concepts: list[int]


class Refuted(NamedTuple):
    evidence: dict[str, Any] | None  # None when none was wanted, or the engine has none
