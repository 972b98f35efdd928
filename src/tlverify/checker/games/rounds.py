"""One round of any game, played out in full. It also gives the bounds that hold for every small version space."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..core.base import Tick
from ..core.column import Column
from ..core.rules import ADVERSARY, ChosenLabel, GameChoice, GameReply, Rules

ABSENT = -1  # stands for every label that the class gives a point and no concept of V does

IsWorth = Callable[[int, int], bool]  # whether a version space is worth at least so much


class SplitPoint(NamedTuple):
    column: Column
    parts: dict[int, int]  # the concepts of V that give each label, by its code


class GameRound:
    """A round on the version space `cell`, in a class that has these columns and so many concepts.

    `chosen` lists the choices so far: a point as a `SplitPoint`, a label as its code, and a concept as its number.
    """

    def __init__(self, rules: Rules, columns: Iterable[Column], concepts: int, cell: int, tick: Tick) -> None:
        self.rules, self.concepts, self.cell, self.tick = rules, concepts, cell, tick
        self.points = [SplitPoint(column, column.split(cell)) for column in columns]

    def options(self, choice: GameChoice, chosen: Sequence[Any]) -> Iterable[Any]:
        if choice.point is not None:
            column, parts = chosen[choice.point]
            return parts if len(parts) == len(column.labels) else [*parts, ABSENT]
        if choice.kind == "concept":
            return range(self.concepts)
        return [point for point in self.points if choice.by == ADVERSARY or len(point.parts) > 1]

    def kept_by(self, reply: GameReply, chosen: Sequence[Any]) -> int:
        kept = self.cell
        for label in reply.gives:
            kept &= self._giving(label, chosen)
        for label in reply.avoids:
            kept &= ~self._giving(label, chosen)
        return kept

    def _giving(self, label: ChosenLabel, chosen: Sequence[Any]) -> int:
        point: SplitPoint = chosen[label.point]
        is_concept = self.rules.choices[label.choice].kind == "concept"
        return point.parts.get(point.column.code(chosen[label.choice]) if is_concept else chosen[label.choice], 0)

    def forces(self, value: int, is_worth: IsWorth, chosen: tuple[Any, ...] = ()) -> bool:
        """Whether the adversary can force this value, which is 1 or more, if smaller cells are worth what is said."""
        if len(chosen) == len(self.rules.choices):
            return any(self.reply_forces(reply, value, is_worth, chosen) for reply in self.rules.replies)
        self.tick()
        choice = self.rules.choices[len(chosen)]
        outcomes = (self.forces(value, is_worth, (*chosen, option)) for option in self.options(choice, chosen))
        return any(outcomes) if choice.by == ADVERSARY else all(outcomes)

    def reply_forces(self, reply: GameReply, value: int, is_worth: IsWorth, chosen: Sequence[Any]) -> bool:
        kept = self.kept_by(reply, chosen)
        if not kept:
            return False
        if kept == self.cell:  # it is worth infinity, or else nothing
            return reply.cost > 0
        return value <= reply.cost or (kept.bit_count() > 1 and is_worth(kept, value - reply.cost))


class SizeBounds:
    """For a game about one point: the least and the most that a version space of each size is worth (Lemma 3).

    It plays a round on every way in which a point with at most so many labels can split so many concepts.
    For the game of L, for example, this finds the halving bound.
    """

    def __init__(self, rules: Rules, labels: int) -> None:
        self.rules, self.labels = rules, labels
        self.least: dict[int, int] = {}
        self.most: dict[int, float] = {}
        self._by_parts = {0: 0, 1: 0}

    def extend(self, largest: int, tick: Tick) -> None:
        for size in range(2, largest + 1):
            if size not in self.most:
                self.least[size], self.most[size] = self._bounds(size, tick)

    def _bounds(self, size: int, tick: Tick) -> tuple[int, float]:
        least, most = size - 1, 0
        for parts in partitions(size, self.labels, size):
            for played in self._rounds(parts, tick) if len(parts) > 1 or self.rules.choices[0].by == ADVERSARY else ():
                while len(parts) > 1 and least and not played.forces(least, self._is_surely_worth):
                    least -= 1
                while most < size and played.forces(most + 1, self._may_be_worth):
                    most += 1
        return least, most if most < size else float("inf")  # a finite value is below the size

    def _rounds(self, parts: Sequence[int], tick: Tick) -> Iterator[GameRound]:
        """On one point that has parts of these sizes, and then on one that also has a label that is absent."""
        codes = [code for code, count in enumerate(parts) for _ in range(count)]
        for labels in range(len(parts), min(len(parts) + 1, self.labels) + 1):
            yield GameRound(self.rules, [Column(list(range(labels)), codes)], len(codes), (1 << len(codes)) - 1, tick)

    def least_at_one_point(self, played: GameRound) -> int:
        """What the adversary can force by choosing the point with the most parts again and again, if it may choose."""
        if not self.rules.is_about_one_point or self.rules.choices[0].by != ADVERSARY:
            return 0
        most_parts = max(len(point.parts) for point in played.points)
        for count in range(len(self._by_parts), most_parts + 1):
            least = self._by_parts[count - 1] + 1
            for each in self._rounds([1] * count, played.tick):
                while least and not each.forces(least, lambda cell, value: self._by_parts[cell.bit_count()] >= value):
                    least -= 1
            self._by_parts[count] = least
        return self._by_parts[most_parts]

    def _is_surely_worth(self, cell: int, value: int) -> bool:
        return self.least[cell.bit_count()] >= value

    def _may_be_worth(self, cell: int, value: int) -> bool:
        return self.most[cell.bit_count()] >= value


size_bounds = lru_cache(maxsize=64)(SizeBounds)  # they depend on no class, so many classes can share them


def partitions(total: int, count: int, largest: int) -> Iterator[tuple[int, ...]]:
    """The ways to write the total as a falling sum of at most `count` positive numbers, none above `largest`."""
    if total == 0:
        yield ()
    for first in range(min(total, largest), 0, -1):
        if first * count < total:
            return
        yield from ((first, *others) for others in partitions(total - first, count - 1, first))
