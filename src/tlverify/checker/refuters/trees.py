"""Mistake trees, by the recursion that defines the Littlestone dimension.

A question is "which label has x?", or in the loss class "has x the label y?". A cell shatters a tree of depth d if some
question has two answers that each leave a tree of depth d - 1.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from ..core.base import Tick, never_stop
from ..core.definition import Definition
from ..core.table import Table
from .cases import ByCases, Walk
from .questions import Questions

MEMO_BITS = 2**32


class TreeRecursion:
    def __init__(self, questions: Questions) -> None:
        self.questions = questions
        self._known: dict[tuple[int, int], bool] = {}

    def shatters(self, cell: int, depth: int, tick: Tick) -> bool:
        if cell.bit_count() < 1 << depth:
            return False
        if depth <= 1:  # two concepts differ somewhere
            return True
        if (cell, depth) not in self._known:
            found = self.has_root(cell, depth, None, tick)
            if len(self._known) * (self.questions.table.size + 2000) > MEMO_BITS:
                self._known.clear()
            self._known[cell, depth] = found
        return self._known[cell, depth]

    def has_root(self, cell: int, depth: int, point: int | None, tick: Tick) -> bool:
        """Whether a question, about this point if one is given, is the root of such a tree."""
        tick()
        asked = self.questions.large_answers(cell, 1 << (depth - 1))
        questions = [sorted(parts, key=int.bit_count) for x, parts in asked if point in (None, x)]
        failed: list[int] = []
        for parts in sorted(questions, key=lambda parts: -parts[-2].bit_count()):  # the most even first
            deep = 0
            for part in parts:
                is_last_and_alone = part == parts[-1] and not deep
                if is_last_and_alone or any(part & larger == part for larger in failed):
                    continue
                if not self.shatters(part, depth - 1, tick):
                    failed.append(part)
                elif (deep := deep + 1) == 2:
                    return True
        return False


class TreeWalk(Walk):
    """A case fixes the point of the root. Its subtrees have points of their own, so cases go no deeper."""

    ordered = True
    loss: ClassVar[bool] = False

    def __init__(self, table: Table, measure: Definition, size: int, tick: Tick = never_stop) -> None:
        super().__init__(table, measure, size, tick)
        self.longest_prefix = 1
        self._trees = TreeRecursion(Questions(table, self.loss))

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        return self._trees.has_root(self.table.everyone, self.size, prefix[0] if prefix else None, tick)


class LossTreeWalk(TreeWalk):
    loss = True


by_cases = ByCases(TreeWalk)
by_cases_for_losses = ByCases(LossTreeWalk)
