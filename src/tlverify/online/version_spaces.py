"""The version spaces that can arise on one sequence, and what each of them is worth.

They form a trie, whose nodes hold the optimal mistakes from there on.
S(V, t) counts the subsequences of the rounds from t on that the version space V shatters, in the sense of D.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, cycle, islice

from ..checker.games.sequences import expected_mistakes
from ..checker.refuters.sequences import crowded_parts
from ..checker.witnesses.trees import TrieNode, trie_of
from ..runtime.budget import Tick
from ..runtime.errors import Stopped
from ..tables import Table, bitset, members

ZERO = Fraction(0)

MEMO_BYTES = 1_000_000_000


class Position:
    """A version space. Its concepts agree until `round`, where `children` splits them by label code."""

    __slots__ = ("children", "concept", "expected", "rank", "round")

    def __init__(self, node: TrieNode) -> None:
        self.concept, self.round = node.concept, node.level
        self.children: dict[int, Position] = {}
        self.rank, self.expected = node.rank, ZERO  # the optimal deterministic and expected mistakes from here on


def game_on(table: Table, sequence: Sequence[int], tick: Tick) -> Position:
    """The first position."""
    root = trie_of(table, sequence, range(table.size), tick)
    expected, start = expected_mistakes(root, tick), Position(root)
    branching = [(root, start)] if root.children else []
    for node, position in branching:  # the list grows as it is read
        position.expected = expected[node]
        for code, child in node.children.items():
            position.children[code] = Position(child)
            if child.children:
                branching.append((child, position.children[code]))
    return start


def leaves(root: Position) -> list[int]:
    """One concept for each pattern, those with a common beginning side by side."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        pending += reversed(node.children.values())
        if not node.children:
            found.append(node.concept)
    return found


def padded(table: Table, sequence: Sequence[int], horizon: int) -> list[int]:
    """The sequence, then the points that it lacks, then all the points again. Later rounds never lower its value."""
    used, points = set(sequence), range(len(table.columns))
    return list(islice(chain(sequence, (x for x in points if x not in used), cycle(points)), horizon))


class Subsequences:
    """A set of subsequences, with the empty one. Equal families are one object, so operations on them are remembered.

    `firsts` has a bit for each round that begins a member, and `tails` says what may follow it, if anything.
    """

    __slots__ = ("firsts", "size", "tails")

    def __init__(self, firsts: int, tails: dict[int, Subsequences]) -> None:
        self.firsts, self.tails = firsts, tails
        self.size: int = 1 + firsts.bit_count() + sum(tail.size - 1 for tail in tails.values())


class _Cell:
    """The rounds that split a version space. For each from `known` on, it also holds what may follow that round."""

    __slots__ = ("known", "splitters", "tails")

    def __init__(self, splitters: int) -> None:
        self.splitters, self.known = splitters, splitters.bit_length()
        self.tails: dict[int, Subsequences] = {}


class Shattered:
    def __init__(self, table: Table, sequence: Sequence[int], tick: Tick) -> None:
        self.columns, self.tick = [table.columns[x] for x in sequence], tick
        rounds: dict[int, list[int]] = {}
        for t, x in enumerate(sequence):
            rounds.setdefault(x, []).append(t)
        self._rounds = [(table.columns[x], bitset(times, times[-1])) for x, times in rounds.items()]
        self._capacity = MEMO_BYTES // (table.size // 7 + len(sequence) // 7 + 700)
        self._agreeing: dict[int, list[tuple[int, int]]] = {}
        self._cells: dict[int, _Cell] = {}
        self._families: dict[object, Subsequences] = {}
        self._merged: dict[tuple[Subsequences, Subsequences, bool], Subsequences] = {}
        self._empty = self._made(0, {})

    def count(self, concepts: int, start: int) -> int:
        cell = self._cell_for(concepts, start)
        longer = sum(tail.size - 1 for t, tail in cell.tails.items() if t >= start)
        return 1 + (cell.splitters >> start).bit_count() + longer

    def choice(self, concepts: int, t: int) -> int:
        """The code of the label that keeps the most subsequences, and among those the most concepts."""
        parts, _ = crowded_parts(self.columns[t], concepts)
        if not parts:
            return self.columns[t].code(concepts.bit_length() - 1)
        if len(parts) == 1:
            return next(iter(parts))
        return max(parts, key=lambda code: (self.count(parts[code], t + 1), parts[code].bit_count(), -code))

    def _cell(self, concepts: int) -> _Cell:
        if (cell := self._cells.get(concepts)) is None:
            if len(self._cells) + len(self._merged) // 4 > self._capacity:
                raise Stopped("there are too many shattered subsequences to count; try a shorter sequence")
            one = concepts.bit_length() - 1
            if one not in self._agreeing:
                if len(self._agreeing) * len(self._rounds) > 1_000_000:
                    self._agreeing.clear()
                self._agreeing[one] = [(column.mask(column.code(one)), bits) for column, bits in self._rounds]
            splitters = sum([bits for mask, bits in self._agreeing[one] if concepts & mask != concepts])
            cell = self._cells[concepts] = _Cell(splitters)
        return cell

    def _cell_for(self, concepts: int, start: int) -> _Cell:
        cell = self._cell(concepts)
        if start < cell.known and concepts.bit_count() >= 4:
            for t in reversed(members((cell.splitters & (1 << cell.known) - 1) >> start << start)):
                self.tick()
                if (tail := self._tail(concepts, t)) is not self._empty:
                    cell.tails[t] = tail
            cell.known = start
        return cell

    def _tail(self, concepts: int, t: int) -> Subsequences:
        """What may follow round t: the subsequences that two of its parts both shatter."""
        parts = list(crowded_parts(self.columns[t], concepts)[0].values())
        if len(parts) < 2:
            return self._empty
        splitters = [self._cell(part).splitters >> t + 1 for part in parts]
        seen = shared = 0
        for bits in splitters:
            seen, shared = seen | bits, shared | seen & bits
        once = twice = self._empty
        for part, bits in zip(parts, splitters):
            if bits & shared:
                cell = self._cell_for(part, t + 1)
                firsts = (bits & shared) << t + 1
                family = self._made(firsts, {u: tail for u, tail in cell.tails.items() if firsts >> u & 1})
                twice = self._merge(twice, self._merge(once, family, union=False), union=True)
                once = self._merge(once, family, union=True)
        return twice

    def _made(self, firsts: int, tails: dict[int, Subsequences]) -> Subsequences:
        key = firsts, frozenset(tails.items())
        if key not in self._families:
            self._families[key] = Subsequences(firsts, tails)
        return self._families[key]

    def _merge(self, a: Subsequences, b: Subsequences, union: bool) -> Subsequences:
        """The union or the intersection."""
        if a is b or a is self._empty or b is self._empty:
            return a if (a.size > b.size) == union else b
        if (a, b, union) not in self._merged:
            self.tick()
            tails = a.tails | b.tails if union else {}
            for t in a.tails.keys() & b.tails.keys():
                if (tail := self._merge(a.tails[t], b.tails[t], union)) is not self._empty:
                    tails[t] = tail
            self._merged[a, b, union] = self._made(a.firsts | b.firsts if union else a.firsts & b.firsts, tails)
        return self._merged[a, b, union]
