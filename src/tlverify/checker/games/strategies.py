"""Replays a strategy of either player, in any game.

A strategy is a table of *states*: version spaces, each with a value. The adversary's says that each is worth at least
its value, and the learner's that each is worth at most that. A state's round is played out against the rest of the
table. Every reply that goes on leads to a smaller version space, so the table is right by induction (Lemma 2).
"""

from __future__ import annotations

import math
import re
from typing import Any

from ..core.base import Rejected, Runner, Tick, TooLarge, array, fields, integer, require, ticking
from ..core.definition import Definition
from ..core.rules import ADVERSARY, LEARNER, Rules
from ..core.table import Table
from .rounds import GameRound, size_bounds

MAX_STATE_BITS = 2**33
STATES_A_PART = 500


class StrategyTable:
    """What one player's table says of every version space. Those of up to `counted` concepts are bounded by size."""

    def __init__(self, rules: Rules, table: Table, player: str, states: dict[int, int], counted: int) -> None:
        self.player, self.states, self.counted = player, states, counted
        self.sizes, self.always_has_value = size_bounds(rules, table.most_labels), rules.always_has_value

    def of(self, cell: int) -> float:
        size = cell.bit_count()
        if size <= 1:
            return 0
        if self.player == ADVERSARY:
            return max(self.states.get(cell, 0), self.sizes.least[size] if size <= self.counted else 0)
        most = size - 1 if self.always_has_value else math.inf
        return min(self.states.get(cell, most), self.sizes.most[size] if size <= self.counted else most)

    def is_worth(self, cell: int, value: int) -> bool:
        """For the adversary's table this means "surely", and for the learner's "perhaps"."""
        return self.of(cell) >= value


class Replay:
    def __init__(self, measure: Definition, table: Table, evidence: Any, player: str, tick: Tick) -> None:
        if measure.rules is None:
            raise measure.unstated("game")
        self.rules, self.concepts = measure.rules, table.size
        self.columns = [table.columns[x] for x in measure.points(table)]
        fields(evidence, "a strategy", ["kind", "counted", "states"])
        counted = integer(evidence["counted"], "counted", 1, table.size if self.rules.is_about_one_point else 1)
        self.states = _read_states(table, evidence["states"], tick)
        self.strategy = StrategyTable(
            self.rules, table, player, {cell: value for cell, value, _ in self.states}, counted
        )
        self.strategy.sizes.extend(counted, tick)
        self.starts = range(0, len(self.states), STATES_A_PART)

    def play(self, start: int, tick: Tick) -> bool:
        """Plays a round in each state of one part."""
        for cell, value, first_move in ticking(self.states[start : start + STATES_A_PART], tick):
            played = GameRound(self.rules, self.columns, self.concepts, cell, tick)
            chosen = () if first_move is None else (self._first_choice(played, first_move),)
            if self.strategy.player == LEARNER:
                holds = not played.forces(value + 1, self.strategy.is_worth, chosen)
            else:
                holds = value <= self.strategy.sizes.least_at_one_point(played)
                holds = holds or played.forces(value, self.strategy.is_worth, chosen)
            if not holds:
                raise Rejected(f"the {self.strategy.player}'s strategy does not achieve {value} in the state {cell:x}")
        return True

    def _first_choice(self, played: GameRound, number: int) -> Any:
        """A state may say how its player opens the round, which spares the checker a search."""
        choice = self.rules.choices[0]
        require(choice.by == self.strategy.player, "a state makes the other player's move")
        options = list(played.options(choice, ()))
        return options[integer(number, "a state's move", 0, len(options) - 1)]


def _read_states(table: Table, entries: Any, tick: Tick) -> list[tuple[int, int, int | None]]:
    """A state is written as a value, a hexadecimal number whose bit c stands for concept c, and perhaps a move."""
    if len(array(entries, "states")) * table.size > MAX_STATE_BITS:
        raise TooLarge(f"the strategy's states need more than the limit of {MAX_STATE_BITS >> 23} MiB")
    states = []
    for entry in ticking(entries, tick):
        require(len(array(entry, "a state")) in (2, 3), "a state has the wrong length")
        value, digits, move = entry[0], entry[1], entry[2] if len(entry) == 3 else None
        require(isinstance(digits, str) and re.fullmatch("[0-9a-f]+", digits), "a state's concepts must be hexadecimal")
        cell = int(digits, 16)
        require(cell <= table.everyone and cell.bit_count() > 1, "a state must hold two or more concepts of the class")
        states.append((cell, integer(value, "a state's value", 0, table.size), move))
    return states


def forced_by(measure: Definition, table: Table, witness: Any, tick: Tick) -> int:
    """The value that an adversary's strategy forces."""
    replay = Replay(measure, table, witness, ADVERSARY, tick)
    for start in replay.starts:
        replay.play(start, tick)
    return int(replay.strategy.of(table.everyone))


def by_learner(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    replay = Replay(measure, table, evidence, LEARNER, runner.tick)
    require(
        replay.strategy.of(table.everyone) <= bound, "the learner's strategy does not give the whole class this bound"
    )
    played = runner.count(Replay.play, replay, replay.starts)
    require(played == len(replay.starts), "the strategy was not played to the end")
