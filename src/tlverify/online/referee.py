"""Runs one game, holds both players to the rules, and keeps the score."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any

from ..runtime.errors import InputError, Rejected, as_input_error, brief
from ..tables import label_key
from ..tables.labels import plain_label
from .adversaries import BuiltInAdversary
from .experts import codes_of
from .game import Adversary, Learner, Prediction
from .learners import BuiltInLearner
from .setting import Setting
from .trial import Round, Trial
from .trie import padded


def run_game(
    setting: Setting, learner: Learner, adversary: Adversary, sequence: tuple[str, ...] | None, seed: str, trial: Trial
) -> None:
    """`sequence` is None if the adversary may choose it."""
    chosen = adversary.start(setting.game(sequence), Random(f"{seed}/adversary"))
    sequence = _agreed_sequence(setting, sequence, chosen)
    learner.start(setting.game(sequence if setting.sigma is None else None))
    if isinstance(learner, BuiltInLearner):
        trial.bound = learner.guarantee(sequence)
    draws, leader = Random(f"{seed}/learner"), _Leader(setting)
    for t, point in enumerate(sequence, 1):
        setting.budget.tick()
        answer = learner.predict(point)
        with as_input_error(f"round {t}: the learner's prediction"):
            prediction = Prediction.of(answer)
        answer = adversary.label(point, prediction)
        with as_input_error(f"round {t}: the adversary's label"):
            label = plain_label(answer)
        guess, chance = prediction.draw(draws), max(0, 1 - prediction.get(label, 0))
        leader.see(point, label)
        trial.rounds.append(Round(point, guess, label, label_key(guess) != label_key(label), chance, leader.mistakes))
        trial.best_concept = leader.name
        learner.update(point, label)
    if isinstance(adversary, BuiltInAdversary):
        trial.forced = adversary.forces()


def _agreed_sequence(setting: Setting, fixed: tuple[str, ...] | None, chosen: Any) -> tuple[str, ...]:
    if chosen is None:
        return setting.named(padded(setting.table, (), setting.horizon)) if fixed is None else fixed
    if isinstance(chosen, str) or not isinstance(chosen, Iterable):
        raise InputError(f"the adversary's start must return a list of points or None, not {brief(chosen)}")
    sequence = tuple(map(str, chosen))
    if setting.concept_class is not None:
        try:
            sequence = setting.named(list(map(setting.table.point, sequence)))
        except Rejected as error:
            raise InputError(f"in the adversary's sequence: {error}; take them from game.points") from None
    if fixed is not None and sequence != fixed:
        raise InputError("the points of this game are fixed; the adversary's start must return None or game.sequence")
    if len(sequence) != setting.horizon:
        raise InputError(f"the adversary chose {len(sequence)} points for {setting.horizon} rounds; see game.horizon")
    return sequence


class _Leader:
    """The concept with the fewest mistakes so far. Without a table the labels come from a concept, by construction."""

    def __init__(self, setting: Setting) -> None:
        self.table = None if setting.concept_class is None else setting.table
        self.fitting = self.table.everyone if self.table else 0
        self.unscored: list[tuple[int, Any]] = []
        self.losses: Any = 0
        self.mistakes = 0
        self.name: str | None = None

    def see(self, point: str, label: Any) -> None:
        if (table := self.table) is None:
            return
        self.unscored.append((table.point(point), label))
        self.fitting &= table.agreeing(*self.unscored[-1])
        if self.fitting:  # most games are realizable, and need no count for each concept
            self.name = table.concepts[(self.fitting & -self.fitting).bit_length() - 1]
            return
        for x, seen in self.unscored:
            column = table.columns[x]
            self.losses = self.losses + (codes_of(column) != column.code_of.get(label_key(seen), -1))
        self.unscored.clear()
        self.mistakes, self.name = int(self.losses.min()), table.concepts[int(self.losses.argmin())]
