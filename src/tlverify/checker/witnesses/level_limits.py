"""The two ways to restrict a tree that has one point a level: by its depth, or to a subsequence of some points."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..core.base import array, integer, require
from ..core.definition import Definition, Reduction
from ..core.table import Table


def read_depth(table: Table, value: Any) -> int:
    return integer(value, "the depth")


def read_sequence(table: Table, names: Any) -> tuple[int, ...]:
    return tuple(table.point(name) for name in array(names, "the sequence"))


class LevelLimits(NamedTuple):
    depth: int | None = None
    sequence: tuple[int, ...] | None = None

    @staticmethod
    def of(measure: Definition) -> LevelLimits:
        if "sequence" not in measure.arguments:  # then only the essential points are offered
            measure.require_ignored(Reduction.TWINS, use="a tree on the essential points")
        return LevelLimits(**measure.arguments)

    @property
    def unrestricted(self) -> bool:
        return self.depth is None and self.sequence is None

    def offered(self, table: Table) -> Sequence[int]:
        """The points that a level may have."""
        return table.essential if self.sequence is None else self.sequence

    def cap(self, bound: int) -> int:
        """A path branches at most once a level, and at most once a point."""
        if self.depth is not None:
            bound = min(bound, self.depth)
        if self.sequence is not None:
            bound = min(bound, len(set(self.sequence)))
        return bound

    def ahead_of(self, levels: Iterable[int]) -> Sequence[int] | None:
        """What is left of the sequence once each level has taken its earliest place; None if they do not all fit."""
        sequence, start = self.sequence or (), 0
        for x in levels:
            try:
                start = sequence.index(x, start) + 1
            except ValueError:
                return None
        return sequence[start:]

    def require_kept(self, levels: Sequence[int]) -> None:
        if self.depth is not None:
            require(len(levels) <= self.depth, f"the witness has {len(levels)} levels, more than {self.depth}")
        if self.sequence is not None:
            fitting = self.ahead_of(levels) is not None
            require(fitting, "the levels of the witness are not a subsequence of the sequence")

    def in_words(self, table: Table) -> str:
        words = "" if self.depth is None else f" at depth {self.depth}"
        if self.sequence is not None:
            words += f" on the sequence {[table.points[x] for x in self.sequence]}"
        return words
