"""The two optimal players of the agnostic game. Both look ahead by the backward induction that gives the regret."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from ..checker.games.sequences import RegretInduction, mixed_round
from ..checker.measures.transductive import RegretAtHorizon
from ..proving.prover import Prover
from ..runtime.errors import Stopped, TooLarge
from ..tables import label_key
from .adversaries import BuiltInAdversary
from .game import Game, Guarantee, Prediction, Setting
from .learners import BuiltInLearner
from .version_spaces import padded


class Lookahead:
    """Follows one game at a time on a sequence, and keeps the errors of each concept."""

    def __init__(self, setting: Setting, sequence: list[int]) -> None:
        self.table, self.tick, self.sequence = setting.table, setting.budget.tick, sequence
        self._induction = RegretInduction(self.table)
        self.restart()
        self.guarantee = Guarantee("regret", self._value(0, self.errors), "the minimax regret on this sequence")

    def restart(self) -> None:
        self.round, self.errors = 0, [0] * self.table.size

    def _value(self, start: int, errors: list[int]) -> Fraction:
        try:
            return self._induction.value(self.sequence[start:], self.tick, errors)
        except TooLarge as error:
            raise Stopped(f"{error}; try a shorter sequence") from None

    def _errors_after(self, code: int | None) -> list[int]:
        codes = self.table.columns[self.sequence[self.round]].codes
        return [count + (own != code) for count, own in zip(self.errors, codes)]

    def values_after(self) -> list[tuple[Any, Fraction]]:
        """Each label that the class gives this round's point, and what the rest of the game is then worth."""
        labels = self.table.columns[self.sequence[self.round]].labels
        return [(label, self._value(self.round + 1, self._errors_after(code))) for code, label in enumerate(labels)]

    def advance(self, label: Any) -> None:
        self.errors = self._errors_after(self.table.columns[self.sequence[self.round]].code_of.get(label_key(label)))
        self.round += 1


class MinimaxLearner(BuiltInLearner):
    """Spreads its prediction so that every label that it may predict leaves the same expected regret."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.setting = setting

    def prepare(self, sequence: list[int]) -> None:
        self.ahead = Lookahead(self.setting, sequence)

    def restart(self) -> None:
        self.ahead.restart()

    def predict(self, point: str) -> Prediction:
        values = self.ahead.values_after()
        worth = Fraction(*mixed_round([value for _, value in values], 1))
        return Prediction((label, max(Fraction(0), 1 + value - worth)) for label, value in values)

    def update(self, point: str, label: Any) -> None:
        self.ahead.advance(label)

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        return self.ahead.guarantee


class MinimaxAdversary(BuiltInAdversary):
    """Plays a worst sequence for the regret, and gives the label under which the learner stands to lose most."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._sequence: list[int] | None = None

    def start(self, game: Game, random: Random) -> Sequence[str]:
        if game.sequence is not None:
            sequence = list(map(self.setting.table.point, game.sequence))
        else:
            sequence = self._sequence or self._worst_sequence()
        if sequence != self._sequence:
            self._sequence, self.ahead = sequence, Lookahead(self.setting, sequence)
        self.ahead.restart()
        return self.setting.named(sequence)

    def _worst_sequence(self) -> list[int]:
        setting = self.setting
        prover, measure = Prover(setting.source, "auto", certify=False), RegretAtHorizon(horizon=setting.horizon)
        with suppress(Stopped):
            prover.optimise(measure, setting.budget.within(setting.budget.remaining / 2))
        if prover.is_open(measure):
            setting.caveat = "the search for the worst sequence ran out of time, so a worse one may exist"
        found = prover.best(measure, ">=").found
        return padded(setting.table, found.points if found else (), setting.horizon)

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        label, _ = max(self.ahead.values_after(), key=lambda after: after[1] - prediction.get(after[0], 0))
        self.ahead.advance(label)
        return label

    def forces(self) -> Guarantee | None:
        return self.ahead.guarantee
