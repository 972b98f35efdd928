"""Upper bounds on L and SG: a learner's strategy, against which every reply is played.

A state is a set of concepts with the number of mistakes that the learner may still make. At each question she can
afford to be wrong about any answer that leaves too few concepts, or leads to a state with fewer mistakes.
If at most one answer is left, she predicts it. The image of a state under a symmetry needs no play of its own.
"""

from __future__ import annotations

from typing import Any

from .core.base import Rejected, Runner, Tick, TooLarge, array, fields, integer, require
from .core.table import Table
from .symmetry import label_maps

MAX_STATE_BITS = 2**33
MAX_MOVED_ANSWERS = 4_000_000
STATES_A_PART = 200

Answer = tuple[int, int, int]  # a point, a label's code, and 1 for "gives it" or 0 for "does not"


def check_strategy(table: Table, loss: bool, bound: int, evidence: Any, runner: Runner) -> None:
    """`loss` asks about the loss class (SG) instead of the class itself (L)."""
    fields(evidence, "a strategy", ["kind", "states"], ["symmetries", "images"])
    symmetries = label_maps(table, evidence, runner.tick)
    states = [_state(table, state, bound) for state in array(evidence["states"], "states")]
    played, moved = len(states), 0
    for entry in array(evidence.get("images", []), "images"):
        original, number = array(entry, "an image", 2)
        mistakes, path = states[integer(original, "an image's original", 0, len(states) - 1)]
        image = symmetries[integer(number, "an image's symmetry", 0, len(symmetries) - 1)]
        require(all((x, code) in image for x, code, _ in path), "only essential points have images")
        if (moved := moved + len(path) + 1) > MAX_MOVED_ANSWERS:
            raise TooLarge(f"the strategy's images move more than the limit of {MAX_MOVED_ANSWERS:,} answers")
        states.append((mistakes, [(*image[x, code], side) for x, code, side in path]))
    if len(states) * table.size > MAX_STATE_BITS:
        raise TooLarge(f"the strategy's states need more than the limit of {MAX_STATE_BITS >> 23} MiB")
    game = _Game(table, loss)
    for number, (mistakes, path) in enumerate(states):
        runner.tick()
        concepts = table.everyone
        for x, code, side in path:
            concepts &= table.columns[x].mask(code) if side else ~table.columns[x].mask(code)
        game.allowance[concepts] = min(mistakes, game.allowance.get(concepts, mistakes))
        if number < played:
            game.states.append((concepts, mistakes))
    require(table.everyone in game.allowance, "the strategy has no state for the whole class")
    parts = range(0, played, STATES_A_PART)
    require(runner.count(_Game.play, game, parts) == len(parts), "the strategy was not played to the end")


def _state(table: Table, state: Any, bound: int) -> tuple[int, list[Answer]]:
    """A state is written as its mistakes, then the three numbers of each answer that leads to it."""
    require(len(array(state, "a state")) % 3 == 1 and len(state) < 200, "a state has the wrong length")
    path = list(zip(state[1::3], state[2::3], state[3::3]))
    for x, code, side in path:
        column = table.columns[integer(x, "a state's point", 0, len(table.columns) - 1)]
        integer(code, "a state's label", 0, len(column.labels) - 1)
        integer(side, "a state's side", 0, 1)
    return integer(state[0], "a state's mistakes", 0, bound), path


class _Game:
    def __init__(self, table: Table, loss: bool) -> None:
        self.table, self.loss = table, loss
        self.allowance: dict[int, int] = {}
        self.states: list[tuple[int, int]] = []
        self._questions: dict[int, list[tuple[int, list[int]]]] = {}

    def questions(self, least: int) -> list[tuple[int, list[int]]]:
        """Each question's point, with those of its answers that `least` concepts give. One mask means "it, or not"."""
        if least not in self._questions:
            found = []
            for x in self.table.essential:
                column = self.table.columns[x]
                masks = [column.mask(code) for code in column.heavy(least)]
                if self.loss or len(column.labels) == 2:
                    found += [(x, [mask]) for mask in masks[: 1 if len(column.labels) == 2 else None]]
                elif len(masks) > 1:
                    found.append((x, masks))
            self._questions[least] = found
        return self._questions[least]

    def play(self, start: int, tick: Tick) -> bool:
        for concepts, mistakes in self.states[start : start + STATES_A_PART]:
            tick()
            size, least = concepts.bit_count(), 1 << mistakes
            for x, masks in self.questions(least):
                # Both of two costly answers leave `least` concepts, so neither leaves more than size - least.
                parts = [part for mask in masks if least <= (part := concepts & mask).bit_count() <= size - least]
                if parts and len(masks) == 1:
                    parts.append(concepts ^ parts[0])
                if len(parts) > 1 and sum(self.allowance.get(part, mistakes) >= mistakes for part in parts) > 1:
                    raise Rejected(f"the strategy has no safe prediction at point {x} with {mistakes} mistakes left")
        return True
