"""No sequence of so many points is worth more than a bound. A case fixes the first points, and a walk tries the rest.

The lemmas are those of encodings/games.md.
"""

from __future__ import annotations

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from ..core.base import Runner, Tick, fields, members, require
from ..core.column import Column
from ..core.definition import Definition, Value
from ..core.table import Table
from ..games.sequences import BanditInduction, RegretInduction, expected_by_patterns, expected_mistakes, mixed_round
from ..witnesses.trees import trie_of
from .cases import Walk, finer_cases, is_closed, open_cases

MEMO_BYTES = 300_000_000

GrowingTrie = Any  # a set of concepts that no point has split yet; or (the number of lone concepts, the subtrees)


class SequenceWalk(Walk):
    """A further round never lowers the value, so only sequences of full length are tried (Lemma 7)."""

    ordered = repeats = True

    def __init__(self, table: Table, measure: Definition, horizon: int, bound: Value) -> None:
        super().__init__(table, measure, horizon)
        self.bound = bound
        self.rounds = self.longest_prefix = horizon if self.repeats else min(horizon, len(self.points))

    @abstractmethod
    def value(self, sequence: Sequence[int], tick: Tick) -> Value:
        """What the game on this sequence is worth."""

    def candidates(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> Iterator[Sequence[int]]:
        """If some sequence of the case is worth more than the bound, one of these is."""
        left = self.rounds - len(prefix)
        endings = product(others, repeat=left) if self.ordered else combinations_with_replacement(others, left)
        return ((*prefix, *ending) for ending in endings)

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        return any(self.value(sequence, tick) > self.bound for sequence in self.candidates(prefix, others, tick))


class BanditWalk(SequenceWalk):
    def __init__(self, table: Table, measure: Definition, horizon: int, bound: Value) -> None:
        super().__init__(table, measure, horizon, bound)
        self._induction = BanditInduction(table)

    def value(self, sequence: Sequence[int], tick: Tick) -> int:
        return self._induction.value(sequence, tick)


class RegretWalk(SequenceWalk):
    """With two labels the order of the points does not matter (Lemma 6)."""

    def __init__(self, table: Table, measure: Definition, horizon: int, bound: Value) -> None:
        super().__init__(table, measure, horizon, bound)
        self.ordered, self._induction = not table.binary, RegretInduction(table)

    def value(self, sequence: Sequence[int], tick: Tick) -> Fraction:
        return self._induction.value(sequence, tick)


def crowded_parts(column: Column, cell: int) -> tuple[dict[int, int], int]:
    """The parts of a set of concepts that hold two or more, by label code, and the number of the other parts.

    No bitset is made for a label that one concept gives, or none.
    """
    if len(column.labels) <= 16:
        parts = column.split(cell)
        crowded = {code: part for code, part in parts.items() if part & (part - 1)}
        return crowded, len(parts) - len(crowded)
    counts = Counter(map(column.codes.__getitem__, members(cell)))
    crowded = {code: cell & column.mask(code) for code, count in counts.items() if count > 1}
    return crowded, len(counts) - len(crowded)


def expected_by_counting(concepts: int, rounds: int, labels: int) -> Fraction:
    """The lesser of two bounds on the expected mistakes: that by the patterns, and the cost of guessing each label."""
    return min(expected_by_patterns(concepts), rounds * (1 - Fraction(1, max(1, min(labels, concepts)))))


class RandomizedWalk(SequenceWalk):
    """Branch and bound. A beginning is bounded by the game in which each of its cells goes on with points of its own.

    Those bounds are whole multiples of 1 / scale, rounded up. They are exact unless the game is very wide or deep.
    """

    repeats = False

    def __init__(self, table: Table, measure: Definition, horizon: int, bound: Value) -> None:
        super().__init__(table, measure, horizon, bound)
        self.scale: int = math.lcm(*range(1, min(table.most_labels, 40) + 1)) ** min(len(self.points), 16) << 32
        self._capacity = MEMO_BYTES // (table.size // 7 + 300)
        self._adaptive: dict[tuple[int, int], int] = {}
        self._counted: dict[tuple[int, int], int] = {}

    def value(self, sequence: Sequence[int], tick: Tick) -> Fraction:
        root = trie_of(self.table, sequence, range(self.table.size), tick)
        return expected_mistakes(root, tick).get(root, Fraction(0))

    def candidates(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> Iterator[Sequence[int]]:
        trie: GrowingTrie = self.table.everyone
        for x in prefix:
            trie = self._grown(trie, x)
        left = self.rounds - len(prefix)
        if self._may_exceed(self.most_after(trie, left, tick)):
            yield from self._continuations(trie, tuple(prefix), left, {}, tick)

    def _may_exceed(self, scaled: int) -> bool:
        return bool(scaled * self.bound.denominator > self.bound.numerator * self.scale)

    def _continuations(
        self, trie: GrowingTrie, prefix: tuple[int, ...], left: int, seen: dict[GrowingTrie, int], tick: Tick
    ) -> Iterator[Sequence[int]]:
        """A point that splits no cell is skipped. Of the beginnings that have the same trie, one is followed."""
        options = []
        for x in self.points if left else ():
            tick()
            if x not in prefix and (grown := self._grown(trie, x)) != trie:
                options.append((self.most_after(grown, left - 1, tick), x, grown))
        if not options:
            yield prefix
        for most, x, grown in sorted(options, key=lambda option: -option[0]):
            if self._may_exceed(most) and seen.get(grown, -1) < left - 1:
                if len(seen) > self._capacity // 8:
                    seen.clear()
                seen[grown] = left - 1
                yield from self._continuations(grown, (*prefix, x), left - 1, seen, tick)

    def _grown(self, trie: GrowingTrie, x: int) -> GrowingTrie:
        if isinstance(trie, tuple):
            return trie[0], tuple([self._grown(child, x) for child in trie[1]])
        parts, lone = crowded_parts(self.table.columns[x], trie)
        return (lone, tuple(parts.values())) if len(parts) + lone > 1 else trie

    def most_after(self, trie: GrowingTrie, left: int, tick: Tick) -> int:
        """A bound on every sequence that has this trie and then so many more points."""
        if isinstance(trie, tuple):
            return self._round([self.most_after(child, left, tick) for child in trie[1]], trie[0])
        return self._adaptive_value(trie, left, tick)

    def _adaptive_value(self, cell: int, rounds: int, tick: Tick) -> int:
        """A bound on the game in which the adversary picks each point after seeing the labels before it."""
        rounds = min(rounds, cell.bit_count() - 1)
        if rounds == 0:
            return 0
        if (known := self._adaptive.get((cell, rounds))) is not None:
            return known
        options, best, ceiling = [], 0, self._by_counting(cell, rounds)
        for x in self.points:
            tick()
            parts, lone = crowded_parts(self.table.columns[x], cell)
            if len(parts) + lone > 1:
                hope = self._round([self._by_counting(part, rounds - 1) for part in parts.values()], lone)
                options.append((hope, list(parts.values()), lone))
        for hope, cells, lone in sorted(options, reverse=True):
            if min(hope, ceiling) <= best:
                break
            best = max(best, self._round([self._adaptive_value(part, rounds - 1, tick) for part in cells], lone))
        if len(self._adaptive) > self._capacity:
            self._adaptive.clear()
        self._adaptive[cell, rounds] = best
        return best

    def _by_counting(self, cell: int, rounds: int) -> int:
        key = cell.bit_count(), rounds
        if key not in self._counted:
            self._counted[key] = math.ceil(expected_by_counting(*key, self.table.most_labels) * self.scale)
        return self._counted[key]

    def _round(self, values: list[int], lone: int) -> int:
        total, count = mixed_round(values, self.scale, lone)
        return int(-(-total // count))


def require_no_better(walk: SequenceWalk, evidence: Any, runner: Runner) -> None:
    cases = open_cases(walk, fields(evidence, "a case analysis", ["kind", "cases"], ["symmetries"]), runner.tick)
    closed = runner.count(is_closed, walk, cases, finer_cases)
    require(closed == len(cases), "a case holds a sequence that is worth more than the bound")
