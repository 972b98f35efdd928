"""D and B: sequences of points on which the trie of the class has a given rank."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from ..core.base import Tick, members
from ..tally import Tally, flag
from .walk import Walk

MEMO_BITS = 2**30


class LevelWalk(Walk):
    ordered = True

    @cached_property
    def tallies(self) -> list[Tally]:
        return [Tally(self.table, self.points, 1 << r) for r in range(self.size + 1)]

    @cached_property
    def known(self) -> dict[tuple[int, int], tuple[int, int]]:
        return {}

    def tally(self, cell: int, rank: int) -> tuple[int, int]:
        """The points where one label, and where two labels, keep 2^rank concepts of the cell."""
        found = self.known.get((cell, rank))
        if found is None:
            if len(self.known) * (self.table.size + 16 * len(self.table.columns) + 2000) > MEMO_BITS:
                self.known.clear()
            found = self.known[cell, rank] = self.tallies[rank].points(cell)
        return found

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        everywhere = sum(map(flag, {*prefix, *others}))
        pending: list[list[int]] = [[]]
        while pending:
            levels = pending.pop()
            outlook = _Outlook(self, levels, tick)
            hopeful = outlook.hope(self.table.everyone, 0, self.size)
            if hopeful == DONE:
                return True
            following = hopeful & outlook.branching & everywhere & self.allowed_after(levels)
            if len(levels) < len(prefix):
                following &= flag(prefix[len(levels)])
            pending += [[*levels, bit // 8] for bit in members(following)]
        return False

    def allowed_after(self, levels: list[int]) -> int:
        if self.measure.sequence is None:
            return -1
        ahead = iter(self.measure.sequence)
        return sum(map(flag, set(ahead))) if all(x in ahead for x in levels) else 0


DONE = -1  # every bit: the rank is reached whatever follows


class _Outlook:
    """Judges all next points after some levels at once, valuing each new cell at the logarithm of its size."""

    def __init__(self, walk: LevelWalk, levels: list[int], tick: Tick) -> None:
        measure = walk.measure
        self.walk, self.tick, self.columns = walk, tick, [walk.table.columns[x] for x in levels]
        self.may_pass = measure.dimension == "B"
        # With all points free to follow, any two concepts branch somewhere.
        self.free_rank = int(measure.name == "B")
        self.levels_left = walk.size if measure.depth is None else measure.depth - len(levels)
        self.branching = 0  # the next points at which some cell can branch
        self.seen: dict[tuple[int, int, int], int] = {}

    def hope(self, cell: int, depth: int, rank: int) -> int:
        """The next points with which the cell, from this depth down, may still reach the rank."""
        if not cell.bit_count() >> rank:
            return 0
        if rank <= self.free_rank:
            return DONE
        if depth == len(self.columns):
            if rank > self.levels_left:
                return 0
            branches = self.walk.tally(cell, rank - 1)[1]
            self.branching |= branches
            passes = self.may_pass and rank < self.levels_left + (self.walk.measure.depth is None)
            return branches | self.walk.tally(cell, rank)[0] if passes else branches
        if (cell, depth, rank) not in self.seen:
            self.tick()
            once = twice = 0
            for part in self.columns[depth].split(cell).values():
                lower = self.hope(part, depth + 1, rank - 1)
                twice |= once & lower
                once |= lower
                if self.may_pass and lower:
                    twice |= self.hope(part, depth + 1, rank)
            self.seen[cell, depth, rank] = twice
        return self.seen[cell, depth, rank]
