"""Trees with one point a level: sequences of points on which the trie of the class reaches a given rank.

A sequence is grown one level at a time. A cell is the set of concepts at a node of its trie, and a cell can reach
rank k only if it holds 2^k concepts. That count rules out most next points without trying them.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

from ..core.base import Tick, never_stop
from ..core.definition import Definition
from ..core.table import Table
from ..witnesses.trees import LevelLimits
from .cases import ByCases, Walk
from .questions import Questions
from .tally import Tally, flag, flagged
from .trees import TreeRecursion

MEMO_BITS = 2**30
EVERY_POINT = -1  # the set with every bit


class LevelWalk(Walk):
    """Every node of the tree branches."""

    ordered = True
    may_wait = False  # whether a node may pass a level without branching

    def __init__(self, table: Table, measure: Definition, size: int, tick: Tick = never_stop) -> None:
        self.limits = LevelLimits.of(measure)
        super().__init__(table, measure, size, tick)
        self._counted: dict[tuple[int, int], tuple[int, int]] = {}
        self._parts: dict[tuple[int, int, int], list[int]] = {}
        # No cell's rank is above its Littlestone dimension. That is worth finding only if the levels are many.
        self.trees = (
            TreeRecursion(Questions(table, loss=False)) if self.may_wait and self.limits.sequence is None else None
        )

    def usable_points(self, tick: Tick) -> list[int]:
        return sorted(set(self.limits.offered(self.table)))

    @property
    def free_rank(self) -> int:
        """The rank that a cell is sure to reach if only it holds enough concepts."""
        return 0

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        if self.table.size < 1 << self.size:
            return False
        available = sum(map(flag, {*prefix, *others}))
        pending: list[list[int]] = [[]]
        while pending:
            tick()
            levels = pending.pop()
            outlook = _Outlook(self, levels, tick)
            hopeful = outlook.hopeful_points(self.table.everyone, 0, self.size)
            if hopeful == EVERY_POINT:
                return True
            # That call also filled in `branching_points`. A shortest witness goes on with one of them.
            following = hopeful & outlook.branching_points & available & self._allowed_after(levels)
            if len(levels) < len(prefix):
                following &= flag(prefix[len(levels)])
            pending += [[*levels, x] for x in flagged(following)]
        return False

    def _allowed_after(self, levels: list[int]) -> int:
        if self.limits.sequence is None:
            return EVERY_POINT
        return sum(map(flag, set(self.limits.ahead_of(levels) or ())))

    @cached_property
    def _tallies(self) -> list[Tally]:
        return [Tally(self.table, self.points, 2**rank) for rank in range(self.size + 1)]

    def parts(self, cell: int, x: int, rank: int, tick: Tick) -> list[int]:
        """Those parts of the cell at this point that hold 2^rank concepts."""
        parts = self._parts.get((cell, x, rank))
        if parts is None:
            tick()
            if len(self._parts) * (3 * self.table.size + 3000) > MEMO_BITS:
                self._parts.clear()
            parts = [part for part in self.table.columns[x].split(cell).values() if part.bit_count() >> rank]
            self._parts[cell, x, rank] = parts
        return parts

    def large_parts(self, cell: int, rank: int) -> tuple[int, int]:
        """The points at which at least one part of the cell holds 2^rank concepts, and those at which two do."""
        counted = self._counted.get((cell, rank))
        if counted is None:
            bits_an_entry = self.table.size + 16 * len(self.table.columns) + 2000
            if len(self._counted) * bits_an_entry > MEMO_BITS:
                self._counted.clear()
            counted = self._counted[cell, rank] = self._tallies[rank].points(cell)
        return counted


class BranchingWalk(LevelWalk):
    """A node may also have one label on both edges."""

    may_wait = True

    @property
    def free_rank(self) -> int:
        # Where any points may follow, two different concepts are sure to branch at one of them.
        return 1 if self.limits.unrestricted else 0


class _Outlook:
    """Judges all the points that could follow some levels, at once."""

    def __init__(self, walk: LevelWalk, levels: list[int], tick: Tick) -> None:
        self.walk, self.tick = walk, tick
        self.levels = levels
        self.free_rank = walk.free_rank
        self.levels_left = math.inf if walk.limits.depth is None else walk.limits.depth - len(levels)
        self.branching_points = 0  # the next points at which some cell that is in use can branch
        self._known: dict[tuple[int, int, int], int] = {}

    def hopeful_points(self, cell: int, level: int, rank: int) -> int:
        """The next points with which a cell at this level of the trie may still reach the rank.

        The cell holds at least 2^rank concepts. It is EVERY_POINT exactly when it reaches the rank with no next point.
        """
        if rank <= self.free_rank:
            return EVERY_POINT
        if self.walk.trees and not self.walk.trees.shatters(cell, rank, self.tick):
            return 0
        if level == len(self.levels):
            return self._at_next_level(cell, rank)
        if not self.walk.may_wait:  # then no cell is met twice
            return self._at_chosen_level(cell, level, rank)
        if (cell, level, rank) not in self._known:
            self._known[cell, level, rank] = self._at_chosen_level(cell, level, rank)
        return self._known[cell, level, rank]

    def _at_chosen_level(self, cell: int, level: int, rank: int) -> int:
        """The cell reaches the rank if two of its parts reach one less, or if it waits and one part reaches it."""
        may_wait = self.walk.may_wait
        parts = self.walk.parts(cell, self.levels[level], rank - 1, self.tick)
        if len(parts) < 2 and not may_wait:
            return 0
        in_one_part = in_two_parts = by_waiting = 0
        for part in parts:
            one_less = self.hopeful_points(part, level + 1, rank - 1)
            in_two_parts |= in_one_part & one_less
            in_one_part |= one_less
            # A part that cannot reach one less cannot reach the rank.
            if may_wait and one_less and part.bit_count() >> rank:
                by_waiting |= self.hopeful_points(part, level + 1, rank)
        return in_two_parts | by_waiting

    def _at_next_level(self, cell: int, rank: int) -> int:
        """The same rule, with each part taken to reach whatever rank its size allows."""
        if rank > self.levels_left:
            return 0
        _, branching = self.walk.large_parts(cell, rank - 1)
        self.branching_points |= branching
        if not self.walk.may_wait or rank == self.levels_left:
            return branching
        waiting, _ = self.walk.large_parts(cell, rank)
        return branching | waiting


class ByCasesOfBranchingTrees(ByCases):
    further_keys = ("strategy",)  # bounds on Littlestone dimensions, which are not read, as the walk finds its own


by_cases_for_level_trees = ByCases(LevelWalk)
by_cases_for_branching_trees = ByCasesOfBranchingTrees(BranchingWalk)
