"""M*, the optimal expected mistakes over all sequences: good sequences first, then branch and bound.

A beginning of a sequence is bounded by the game in which each set of concepts goes on with points of its own.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from ..runtime.budget import Budget, Tick
from ..runtime.errors import OutOfTime, Stopped
from ..tables import Table
from .version_spaces import ZERO, crowded_parts, game_on

MEMO_BYTES = 300_000_000
MOVES_A_POINT = 25

GrowingTrie = Any  # a set of concepts that no point has split yet; or (number of lone concepts, subtrees)


@dataclass
class Bracket:
    """What is known of M* at one horizon. `sequence` is worth at least `lower`."""

    upper: Fraction
    lower: Fraction = ZERO
    sequence: Sequence[int] = ()

    @property
    def closed(self) -> bool:
        return self.lower >= self.upper


def counting_bound(patterns: int, rounds: int, labels: int) -> Fraction:
    """The lesser of two bounds: half of log2(patterns), interpolated linearly, and the cost of guessing a label."""
    whole = patterns.bit_length() - 1
    return min((whole - 1 + Fraction(patterns, 1 << whole)) / 2, rounds * (1 - Fraction(1, min(labels, patterns))))


class ExpectedSearch:
    """Keeps what it learns about one table from one horizon to the next."""

    def __init__(self, table: Table) -> None:
        self.table, self.points = table, table.essential
        self.labels = max((len(table.columns[x].labels) for x in self.points), default=1)
        # Bounds are whole multiples of 1 / scale, rounded up. They are exact unless the game is very wide or deep.
        self.scale: int = math.lcm(*range(1, min(self.labels, 40) + 1)) ** min(len(self.points), 16) << 32
        self.capacity = MEMO_BYTES // (table.size // 7 + 300)
        self._free_values: dict[tuple[int, int], int] = {}
        self._counted: dict[tuple[int, int], int] = {}
        self.greedy_points: list[int] = []
        self._greedy_steps = self._most_splitting()

    def tighten(self, bracket: Bracket, horizon: int, hints: Iterable[Sequence[int]], budget: Budget) -> None:
        """Closes the bracket, or raises Stopped having narrowed it."""
        rounds = min(horizon, len(self.points))
        for hint in hints:
            self._offer(bracket, hint[:horizon], budget.tick)
        with suppress(OutOfTime):
            self.greedy(0 if bracket.closed else rounds, budget.within(budget.remaining / 2).tick)
        if not bracket.closed:
            self._offer(bracket, self.greedy_points[:rounds], budget.tick)
        with suppress(OutOfTime):
            self._climb(bracket, rounds, budget.within(budget.remaining / 4).tick)
        try:
            if not bracket.closed:
                free = self._free_value(self.table.everyone, rounds, budget.tick)
                bracket.upper = min(bracket.upper, Fraction(free, self.scale))
                self._branch(bracket, self.table.everyone, [], rounds, {}, budget.tick)
        except RecursionError:
            raise Stopped("the horizon is too long for an exact search") from None
        bracket.upper = bracket.lower

    def _offer(self, bracket: Bracket, sequence: Sequence[int], tick: Tick) -> Fraction:
        value = game_on(self.table, sequence, tick).expected
        if value > bracket.lower:
            bracket.lower, bracket.sequence = value, list(sequence)
        return value

    def greedy(self, rounds: int, tick: Tick) -> None:
        """Extends `greedy_points`, a good sequence, to this length."""
        while len(self.greedy_points) < rounds:
            tick()
            if (x := next(self._greedy_steps)) is not None:
                self.greedy_points.append(x)

    def _most_splitting(self) -> Iterator[int | None]:
        """Greedily adds the point that costs most under uniformly random labels. It prefers even splits.

        It yields None often, so that it can be paused.
        """
        scores = dict.fromkeys(self.points, 0.0)
        cells: dict[int, tuple[float, dict[int, float]]] = {}

        def enter(cell: int, chance: float) -> Iterator[None]:
            gains = {}
            for x in scores:
                yield None
                parts, lone = crowded_parts(self.table.columns[x], cell)
                if len(parts) + lone > 1:
                    evenness = 1 - max(map(int.bit_count, parts.values()), default=1) / cell.bit_count()
                    gains[x] = chance * (1 - 1 / (len(parts) + lone)) * (1 + evenness / 4)
                    scores[x] += gains[x]
            cells[cell] = chance, gains

        yield from enter(self.table.everyone, 1.0)
        while scores:
            best = max(scores, key=scores.__getitem__)
            del scores[best]
            yield best
            for cell in [cell for cell, (_, gains) in cells.items() if best in gains]:
                chance, gains = cells.pop(cell)
                for x in gains.keys() & scores.keys():
                    scores[x] -= gains[x]
                parts, lone = crowded_parts(self.table.columns[best], cell)
                for part in parts.values():
                    yield from enter(part, chance / (len(parts) + lone))

    def _climb(self, bracket: Bracket, rounds: int, tick: Tick) -> None:
        """Moves one point at a time, keeping each move that does no harm."""
        random, order = Random(0), list(dict.fromkeys([*bracket.sequence, *self.points]))
        for _ in range(MOVES_A_POINT * rounds):
            if bracket.closed:
                return
            moved, i, j = order.copy(), random.randrange(rounds), random.randrange(len(order))
            if j < rounds:
                moved.insert(i, moved.pop(j))
            else:
                moved[i], moved[j] = moved[j], moved[i]
            if self._offer(bracket, moved[:rounds], tick) == bracket.lower:
                order = moved

    def _round(self, values: list[int], lone: int) -> int:
        """`round_value` in units of 1 / scale, with `lone` more labels that are worth nothing."""
        total, count = -self.scale, 0
        for value in sorted(values, reverse=True):
            if (value + self.scale) * count <= total:
                break
            total, count = total + value + self.scale, count + 1
        if self.scale * count > total:
            total, count = total + lone * self.scale, count + lone
        return -(-total // count)

    def _count(self, cell: int, rounds: int) -> int:
        key = cell.bit_count(), rounds
        if key not in self._counted:
            self._counted[key] = math.ceil(counting_bound(*key, self.labels) * self.scale)
        return self._counted[key]

    def _free_value(self, cell: int, rounds: int, tick: Tick) -> int:
        """The value of the game in which the adversary picks each point after seeing the labels before it."""
        rounds = min(rounds, cell.bit_count() - 1)
        if rounds == 0:
            return 0
        if (known := self._free_values.get((cell, rounds))) is not None:
            return known
        options, best, ceiling = [], 0, self._count(cell, rounds)
        for x in self.points:
            tick()
            parts, lone = crowded_parts(self.table.columns[x], cell)
            if len(parts) + lone > 1:
                hope = self._round([self._count(part, rounds - 1) for part in parts.values()], lone)
                options.append((hope, list(parts.values()), lone))
        for hope, cells, lone in sorted(options, reverse=True):
            if min(hope, ceiling) <= best:
                break
            best = max(best, self._round([self._free_value(part, rounds - 1, tick) for part in cells], lone))
        if len(self._free_values) > self.capacity:
            self._free_values.clear()
        self._free_values[cell, rounds] = best
        return best

    def _grown(self, tree: GrowingTrie, x: int) -> GrowingTrie:
        if isinstance(tree, tuple):
            return tree[0], tuple([self._grown(child, x) for child in tree[1]])
        parts, lone = crowded_parts(self.table.columns[x], tree)
        return (lone, tuple(parts.values())) if len(parts) + lone > 1 else tree

    def _bound(self, tree: GrowingTrie, rounds: int, tick: Tick) -> int:
        if isinstance(tree, tuple):
            return self._round([self._bound(child, rounds, tick) for child in tree[1]], tree[0])
        return self._free_value(tree, rounds, tick)

    def _branch(
        self,
        bracket: Bracket,
        tree: GrowingTrie,
        prefix: list[int],
        rounds: int,
        seen: dict[GrowingTrie, int],
        tick: Tick,
    ) -> None:
        """Tries every continuation of at most `rounds` rounds. Of those that reach the same tree, it follows one."""
        options = []
        for x in self.points if rounds else ():
            tick()
            if x not in prefix and (grown := self._grown(tree, x)) != tree:
                options.append((self._bound(grown, rounds - 1, tick), x, grown))
        if not options:
            self._offer(bracket, prefix, tick)
        for bound, x, grown in sorted(options, key=lambda option: -option[0]):
            if bracket.closed or bound * bracket.lower.denominator <= bracket.lower.numerator * self.scale:
                return
            if seen.get(grown, -1) < rounds - 1:
                if len(seen) > self.capacity // 8:
                    seen.clear()
                seen[grown] = rounds - 1
                self._branch(bracket, grown, [*prefix, x], rounds - 1, seen, tick)
