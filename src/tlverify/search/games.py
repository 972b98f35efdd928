"""The search for the value of any game: "is this version space worth at least k?", with every answer remembered.

What it remembers is two tables, of lower and of upper bounds. The part of a table on which an answer rests is the
winner's strategy.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import islice
from operator import add
from typing import Any, NamedTuple

from ..checker.core.rules import ADVERSARY, LEARNER, GameChoice, GameReply, Rules
from ..checker.games.rounds import GameRound, SplitPoint, partitions
from ..checker.games.strategies import StrategyTable
from ..checker.measures.games import GameValue
from ..checker.refuters.cases import Nested, result_of
from ..runtime.budget import Tick, ticking
from ..runtime.errors import Stopped
from ..tables import Table

MEMO_BYTES = 400_000_000  # a strategy is then written out, and the checker reads it into a table of its own
FIRST_PARTITIONS = 40
POINTS_A_PARTITION = 25  # the bounds by size are extended by one partition for so many points that the search tries
LABELS_ESTIMATED = 3
MOST_ESTIMATES = 200_000

Promise = tuple[int, int]
Outcome = Generator[Any, Any, tuple[bool, list[int]]]  # whether the value is forced, and the cells on which that rests


class Ending(NamedTuple):
    """One way in which a round can go."""

    chosen: tuple[Any, ...]  # as `GameRound` holds them
    reply: GameReply
    kept: int


class OrderedRound(GameRound):
    """Offers each player the most promising options first. `estimates` is shared by the rounds of a search."""

    def __init__(self, search: GameSearch, cell: int, tick: Tick) -> None:
        super().__init__(search.rules, search.columns, search.table.size, cell, tick)
        self.estimates = search.estimates
        self.points = [SplitPoint(column, _largest_first(parts)) for column, parts in self.points]
        self.first_move: int | None = None  # the winner's, if the winner opens the round
        self._ordered: dict[GameChoice, Iterable[Any]] = {}

    def options(self, choice: GameChoice, chosen: Sequence[Any]) -> Iterable[Any]:
        if choice.point is not None:
            return super().options(choice, chosen)
        if choice not in self._ordered:
            appeal: Any = self._agreements().__getitem__ if choice.kind == "concept" else self._estimate
            is_wanted = choice.kind == "concept" or choice.by == ADVERSARY
            self._ordered[choice] = sorted(super().options(choice, chosen), key=appeal, reverse=is_wanted)
        return self._ordered[choice]

    def note_first_move(self, option: Any) -> None:
        """By its place among the options in the checker's order."""
        options = super().options(self.rules.choices[0], ())
        self.first_move = next(number for number, each in enumerate(options) if each is option or each == option)

    def _agreements(self) -> list[int]:
        """For each concept, how many labels it shares with the concepts of the cell, all told."""
        totals = [0] * self.concepts
        for column, parts in ticking(self.points, self.tick):
            sizes = [parts.get(code, 0).bit_count() for code in range(len(column.labels))]
            totals = list(map(add, totals, map(sizes.__getitem__, column.codes)))
        return totals

    def _estimate(self, point: SplitPoint) -> Promise:
        """How a round on this point ends if both players go by `promise`. Failing that, how even the point is."""
        sizes = tuple(map(int.bit_count, point.parts.values()))
        if not self.rules.is_about_one_point:
            return 0, -sizes[0]
        key = sizes, len(sizes) == len(point.column.labels)
        if key not in self.estimates:
            if len(self.estimates) > MOST_ESTIMATES:
                self.estimates.clear()
            self.estimates[key] = self._estimate_after((point,))
        return self.estimates[key]

    def _estimate_after(self, chosen: tuple[Any, ...]) -> Promise:
        if len(chosen) == len(self.rules.choices):
            going_on = (line for line in endings(self, chosen) if line.reply.cost or line.kept != self.cell)
            return max(map(promise, going_on), default=(0, 0))
        self.tick()
        choice = self.rules.choices[len(chosen)]
        labels = islice(self.options(choice, chosen), LABELS_ESTIMATED)
        return (max if choice.by == ADVERSARY else min)(self._estimate_after((*chosen, label)) for label in labels)


def _largest_first(parts: dict[int, int]) -> dict[int, int]:
    return dict(sorted(parts.items(), key=lambda part: -part[1].bit_count()))


def opening_of(rules: Rules) -> int:
    """How many choices there are up to the learner's last. The rest of a round is up to the adversary alone."""
    return max((number for number, choice in enumerate(rules.choices, 1) if choice.by == LEARNER), default=0)


def endings(played: GameRound, chosen: tuple[Any, ...]) -> Iterator[Ending]:
    """Every way in which the round can end, if only the adversary has still to choose."""
    choices = played.rules.choices
    if len(chosen) == len(choices):
        for reply in played.rules.replies:
            if kept := played.kept_by(reply, chosen):
                yield Ending(chosen, reply, kept)
    else:
        played.tick()
        for option in played.options(choices[len(chosen)], chosen):
            yield from endings(played, (*chosen, option))


def promise(line: Ending) -> Promise:
    """The adversary prefers a costly reply, and then a large cell."""
    return line.reply.cost, line.kept.bit_count()


class GameSearch:
    def __init__(self, measure: GameValue, table: Table) -> None:
        self.rules, self.table = measure.rules, table
        self.columns = [table.columns[x] for x in measure.points(table)]
        self.tables = {player: StrategyTable(self.rules, table, player, {}, 1) for player in (ADVERSARY, LEARNER)}
        self.estimates: dict[Any, Promise] = {}
        self._least, self._most = self.tables.values()
        # For each entry of either table: the smaller cells on which it rests, and the first move if there is one.
        self._grounds: dict[tuple[bool, int], tuple[list[int], int | None]] = {}
        self._room = MEMO_BYTES
        self._points_to_earn = -FIRST_PARTITIONS * POINTS_A_PARTITION if self.rules.is_about_one_point else math.inf
        self._opening = opening_of(self.rules)

    @property
    def is_full(self) -> bool:
        return self._room < 0

    def is_worth(self, value: int, tick: Tick) -> bool:
        """Whether the game on the whole class is worth at least this value, which is 1 or more."""
        self._count_larger_cells(tick)
        known = self._known(self.table.everyone, value)
        return result_of(self._solve(self.table.everyone, value, tick)) if known is None else known

    def _known(self, cell: int, value: int) -> bool | None:
        if value == 0:
            return True
        if self._most.of(cell) < value:
            return False
        return True if self._least.of(cell) >= value else None

    def _count_larger_cells(self, tick: Tick) -> None:
        """Extends the bounds by size, as far as the search's own work so far makes that worth while."""
        while self._points_to_earn <= 0 and (size := self._least.counted + 1) <= self.table.size:
            self._least.sizes.extend(size, tick)
            self._least.counted = self._most.counted = size
            self._points_to_earn += POINTS_A_PARTITION * sum(1 for _ in partitions(size, self.table.most_labels, size))

    def _solve(self, cell: int, value: int, tick: Tick) -> Nested:
        if self.is_full:
            raise Stopped("the game has more states than fit in memory")
        self._points_to_earn -= len(self.columns)
        self._count_larger_cells(tick)
        played = OrderedRound(self, cell, tick)
        if (at_one_point := self._least.sizes.least_at_one_point(played)) >= value:
            forced, cells, value = True, list[int](), at_one_point
        else:
            forced, cells = yield from self._forces(played, value, ())
        winner = self._least if forced else self._most
        winner.states[cell] = value if forced else value - 1
        listed = [each for each in set(cells) if each in winner.states]
        self._grounds[forced, cell] = listed, played.first_move
        self._room -= 400 + (1 + len(listed)) * (40 + self.table.size // 7)
        return bool(forced)

    def _forces(self, played: OrderedRound, value: int, chosen: tuple[Any, ...]) -> Outcome:
        """As `GameRound.forces`, but it solves each smaller cell that it needs."""
        if len(chosen) == self._opening:
            return (yield from self._some_ending_forces(played, value, chosen))
        played.tick()
        choice = self.rules.choices[len(chosen)]
        decisive, all_cells = choice.by == ADVERSARY, []
        for option in played.options(choice, chosen):
            forced, cells = yield from self._forces(played, value, (*chosen, option))
            if forced == decisive:
                if not chosen:
                    played.note_first_move(option)
                return forced, cells
            all_cells += cells
        return not decisive, all_cells

    def _some_ending_forces(self, played: GameRound, value: int, chosen: tuple[Any, ...]) -> Outcome:
        """It solves a cell only if no ending is known to do."""
        unknown, cells = [], []
        for line in endings(played, chosen):
            _, reply, kept = line
            if kept == played.cell:
                if reply.cost:
                    return True, []
            elif known := self._known(kept, value - reply.cost):
                return True, [kept] * (value > reply.cost)
            else:
                cells.append(kept)
                if known is None:
                    unknown.append(line)
        for _, reply, kept in sorted(unknown, key=promise, reverse=True):
            known = self._known(kept, value - reply.cost)
            if known or (known is None and (yield self._solve(kept, value - reply.cost, played.tick))):
                return True, [kept]
        return False, cells

    def strategy(self, player: str, tick: Tick) -> dict[str, Any]:
        """The part of this player's table on which its bound for the whole class rests, as a certificate holds it."""
        known = self.tables[player]
        by_size = StrategyTable(self.rules, self.table, player, {}, known.counted)
        states: dict[int, list[Any]] = {}
        pending = [self.table.everyone]
        while pending:
            tick()
            if (cell := pending.pop()) not in states and known.of(cell) != by_size.of(cell):
                smaller, move = self._grounds[player == ADVERSARY, cell]
                states[cell] = [known.states[cell], f"{cell:x}", *([] if move is None else [move])]
                pending += smaller
        return {"kind": player, "counted": known.counted, "states": list(states.values())}
