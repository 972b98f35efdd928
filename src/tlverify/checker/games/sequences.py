"""What the transductive game is worth on one sequence of points: randomized, under bandit feedback, and agnostic."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ..core.base import Tick, TooLarge, ticking
from ..core.column import Column, renumber
from ..core.table import Table
from ..witnesses.trees import TrieNode

MEMO_BYTES = 500_000_000

Move = tuple[Any, int]  # a state of the next round, and what is added to the value on the way there


def mixed_round(values: Iterable[Any], mistake: Any, zeros: int = 0) -> tuple[Any, int]:
    """What a round is worth if the learner may randomize, as a total and the count to divide it by (Lemma 4).

    The rest of the game is worth these values after the labels, and 0 after `zeros` more labels; then no value may be
    negative. The result is the largest (v_1 + ... + v_j + (j - 1) * mistake) / j over the j largest values.
    """
    total, count = -mistake, 0
    for value in sorted(values, reverse=True):
        if (value + mistake) * count <= total:
            break
        total, count = total + value + mistake, count + 1
    if mistake * count > total:
        total, count = total + zeros * mistake, count + zeros
    return total, count


def expected_mistakes(root: TrieNode, tick: Tick) -> dict[TrieNode, Fraction]:
    """For each node of a trie that branches, the optimal expected mistakes from there on. The others are worth 0."""
    branching = [root] if root.children else []
    for node in branching:  # the list grows as it is read, so a parent precedes its children
        branching += [child for child in node.children.values() if child.children]
    worth: dict[TrieNode, Fraction] = {}
    for node in ticking(reversed(branching), tick):
        values = [worth[child] for child in node.children.values() if child.children]
        worth[node] = Fraction(*mixed_round(values, 1, len(node.children) - len(values)))
    return worth


def expected_by_patterns(patterns: int) -> Fraction:
    """Half of log2(patterns), interpolated linearly. No sequence with so many patterns costs more (Lemma 8)."""
    whole = patterns.bit_length() - 1
    return (whole - 1 + Fraction(patterns, 1 << whole)) / 2


class Ahead:
    """The rounds still to come: one on `column`, and then those of `later`. Sequences that end alike share these.

    Concepts that agree on all of these rounds form a *group*.
    """

    def __init__(self, concepts: int, column: Column | None = None, later: Ahead | None = None) -> None:
        self.values: dict[Any, int] = {}  # of the states here, as multiples of 1 / scale
        self.earlier: dict[int, Ahead] = {}  # by the point that is put in front
        self.rounds, self.scale = 0, 1
        self.group_of: Sequence[int] = bytes(concepts)
        if column is not None and later is not None:
            self.column, self.later, self.rounds = column, later, later.rounds + 1
            self.scale = later.scale * math.lcm(*range(1, len(column.labels) + 1))
            keys = list(zip(later.group_of, column.codes))
            self.group_of = renumber(keys)
            self.groups = list(dict.fromkeys(keys))  # each as its group in the later rounds, and its label's code


class Induction(ABC):
    """Backward induction over the states that can arise on a sequence. After the last round, each is worth 0."""

    def __init__(self, table: Table) -> None:
        self.table, self._end, self._bytes = table, Ahead(table.size), 0

    @abstractmethod
    def moves(self, state: Any, ahead: Ahead) -> list[Move]:
        """What the next round can lead to."""

    @abstractmethod
    def round_value(self, values: list[int], ahead: Ahead) -> int:
        """From the values of those moves on the scale of the later rounds, to the state's on the scale of these."""

    def ahead_of(self, sequence: Sequence[int], tick: Tick) -> Ahead:
        if self._bytes > MEMO_BYTES // 2:
            self._end, self._bytes = Ahead(self.table.size), 0
        ahead = self._end
        for x in ticking(reversed(sequence), tick):
            if x not in ahead.earlier:
                self._spend(700 + 70 * self.table.size + ahead.scale.bit_length() // 7)
                ahead.earlier[x] = Ahead(self.table.size, self.table.columns[x], ahead)
            ahead = ahead.earlier[x]
        return ahead

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MEMO_BYTES:
            raise TooLarge(f"the game's states need more than the limit of {MEMO_BYTES // 10**6} MB")

    def worth(self, start: Any, first: Ahead, tick: Tick) -> Fraction:
        """Lists the new states round by round, and then values them from the last round back."""
        layers, states, ahead = [], {start}, first
        while ahead.rounds and (new := [state for state in states if state not in ahead.values]):
            size = len(ahead.column.labels) * (200 + 8 * len(ahead.groups)) + ahead.scale.bit_length() // 7
            self._spend(len(new) * size)
            moves = {state: self.moves(state, ahead) for state in ticking(new, tick)}
            layers.append((ahead, moves))
            states, ahead = {state for options in moves.values() for state, _ in options}, ahead.later
        for ahead, moves in reversed(layers):
            later = ahead.later
            for state, options in ticking(moves.items(), tick):
                values = [(later.values[after] if later.rounds else 0) + gain * later.scale for after, gain in options]
                ahead.values[state] = self.round_value(values, ahead)
        return Fraction(first.values[start] if first.rounds else 0, first.scale)


class BanditInduction(Induction):
    """A state is a version space. The learner hears only whether its guess was right."""

    def value(self, sequence: Sequence[int], tick: Tick) -> int:
        return int(self.worth(self.table.everyone, self.ahead_of(sequence, tick), tick))

    def moves(self, state: int, ahead: Ahead) -> list[Move]:
        """For each guess that some concept gives, the move if it is right and then the move if it is wrong."""
        parts = ahead.column.split(state).values()
        if len(parts) == 1:  # the only guess cannot be wrong
            return [(state, 0), (state, 0)]
        return [move for part in parts for move in ((part, 0), (state ^ part, 1))]

    def round_value(self, values: list[int], ahead: Ahead) -> int:
        return min(map(max, values[::2], values[1::2])) * (ahead.scale // ahead.later.scale)


class RegretInduction(Induction):
    """A state gives each group the fewest errors of its concepts, less those of the best concept (Lemma 5)."""

    def value(self, sequence: Sequence[int], tick: Tick, errors: Sequence[int] | None = None) -> Fraction:
        """The learner's mistakes on these rounds, less the best concept's, counted with its `errors` before them."""
        ahead = self.ahead_of(sorted(sequence) if self.table.binary else sequence, tick)  # Lemma 6
        errors = errors or [0] * self.table.size
        fewest = min(errors)
        state = [ahead.rounds] * (max(ahead.group_of) + 1)
        for group, count in zip(ahead.group_of, errors):
            state[group] = min(state[group], count - fewest)
        return self.worth(tuple(state), ahead, tick) - fewest

    def moves(self, state: tuple[int, ...], ahead: Ahead) -> list[Move]:
        """One for each label. A group that trails by as many errors as there are rounds left can at best draw level."""
        moves, left, later_groups = [], ahead.later.rounds, max(ahead.later.group_of) + 1
        for label in range(len(ahead.column.labels)):
            after = [left + 1] * later_groups
            for errors, (group, code) in zip(state, ahead.groups):
                if (count := errors + (code != label)) < after[group]:
                    after[group] = count
            fewest = min(after)
            moves.append((tuple([min(count - fewest, left) for count in after]), -fewest))
        return moves

    def round_value(self, values: list[int], ahead: Ahead) -> int:
        total, count = mixed_round(values, ahead.later.scale)
        return int(total * (ahead.scale // ahead.later.scale // count))
