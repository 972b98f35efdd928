"""An upper bound on the depth of a mistake tree: a learner's strategy, against which every reply is played.

A state is a set of concepts with the number of mistakes that the learner may still make. At each question she can
afford to be wrong about any answer that leaves too few concepts, or leads to a state with fewer mistakes,
or leaves only concepts that another such answer leaves. If at most one answer is left, she predicts it.
The image of a state under a symmetry needs no play of its own.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from ..core.base import Rejected, Runner, Tick, TooLarge, array, fields, integer, require, ticking
from ..core.definition import Definition, Reduction
from ..core.table import Table
from .questions import Questions
from .symmetry import LabelMap, label_maps

MAX_STATE_BITS = 2**33
MAX_MOVED_ANSWERS = 4_000_000
STATES_A_PART = 200

Answer = tuple[int, int, int]  # a point, a label's code, and 1 for "gives it" or 0 for "does not"


class StrategyState(NamedTuple):
    mistakes: int
    path: list[Answer]  # its concepts are those that give all these answers


class ByStrategy:
    """With `loss` the strategy is for the loss class, whose questions are "does x have the label y?"."""

    def __init__(self, loss: bool) -> None:
        self.loss = loss

    def __call__(self, measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        bounds = played_bounds(measure, table, bound, evidence, runner, self.loss)
        require(table.everyone in bounds, "the strategy has no state for the whole class")


def played_bounds(
    measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner, loss: bool
) -> dict[int, int]:
    """For the concepts of each state, a proved bound on their Littlestone dimension. None is above `bound`."""
    measure.require_ignored(Reduction.TWINS, use="a strategy")  # it is played on the essential points
    fields(evidence, "a strategy", ["kind", "states"], ["symmetries", "images"])
    symmetries = label_maps(measure, table, evidence, runner.tick)
    states = [_read_state(table, state, bound) for state in array(evidence["states"], "states")]
    images = _read_images(array(evidence.get("images", []), "images"), states, symmetries)
    if (len(states) + len(images)) * table.size > MAX_STATE_BITS:
        raise TooLarge(f"the strategy's states need more than the limit of {MAX_STATE_BITS >> 23} MiB")
    game = _Replies(table, loss)
    for state in states:
        game.to_play.append((game.add(state, runner.tick), state.mistakes))
    for image in images:
        game.add(image, runner.tick)
    starts = range(0, len(states), STATES_A_PART)
    require(runner.count(_Replies.play, game, starts) == len(starts), "the strategy was not played to the end")
    return game.allowance


def _read_images(entries: list[Any], states: list[StrategyState], symmetries: list[LabelMap]) -> list[StrategyState]:
    """Each is a state or an earlier image, moved by a symmetry."""
    known, moved = list(states), 0
    for entry in entries:
        original, number = array(entry, "an image", 2)
        mistakes, path = known[integer(original, "an image's original", 0, len(known) - 1)]
        image = symmetries[integer(number, "an image's symmetry", 0, len(symmetries) - 1)]
        require(all((x, code) in image for x, code, _ in path), "only essential points have images")
        moved += len(path) + 1
        if moved > MAX_MOVED_ANSWERS:
            raise TooLarge(f"the strategy's images move more than the limit of {MAX_MOVED_ANSWERS:,} answers")
        known.append(StrategyState(mistakes, [(*image[x, code], side) for x, code, side in path]))
    return known[len(states) :]


def _read_state(table: Table, state: Any, bound: int) -> StrategyState:
    """A state is written as its mistakes, then the three numbers of each answer that leads to it."""
    require(len(array(state, "a state")) % 3 == 1 and len(state) < 200, "a state has the wrong length")
    path = list(zip(state[1::3], state[2::3], state[3::3]))
    for x, code, side in path:
        column = table.columns[integer(x, "a state's point", 0, len(table.columns) - 1)]
        integer(code, "a state's label", 0, len(column.labels) - 1)
        integer(side, "a state's side", 0, 1)
    return StrategyState(integer(state[0], "a state's mistakes", 0, bound), path)


class _Replies:
    """Plays every question in every state."""

    def __init__(self, table: Table, loss: bool) -> None:
        self.table, self.questions = table, Questions(table, loss)
        self.allowance: dict[int, int] = {}  # for the concepts of a state or image, the fewest mistakes claimed
        self.to_play: list[tuple[int, int]] = []  # the concepts and the mistakes of each state

    def add(self, state: StrategyState, tick: Tick) -> int:
        """Returns its concepts."""
        tick()
        concepts = self.table.everyone
        for x, code, side in state.path:
            giving = self.table.columns[x].mask(code)
            concepts &= giving if side else ~giving
        self.allowance[concepts] = min(state.mistakes, self.allowance.get(concepts, state.mistakes))
        return concepts

    def play(self, start: int, tick: Tick) -> bool:
        for concepts, mistakes in ticking(self.to_play[start : start + STATES_A_PART], tick):
            cheap: list[int] = []
            doubtful = []
            for x, parts in self.questions.large_answers(concepts, 1 << mistakes):
                dear: list[int] = []
                for part in parts:
                    (cheap if self.allowance.get(part, mistakes) < mistakes else dear).append(part)
                if len(dear) > 1:
                    doubtful.append((x, dear))
            for x, dear in doubtful:
                if sum(not any(part & larger == part for larger in cheap) for part in dear) > 1:
                    raise Rejected(f"the strategy has no safe prediction at point {x} with {mistakes} mistakes left")
        return True


by_strategy = ByStrategy(loss=False)
by_strategy_for_losses = ByStrategy(loss=True)
