"""Runs a game, holds both players to the rules, and keeps the score.

It also finds the exact worst case of a learner, by playing every game against it.
A learner's answer, a label or probabilities, depends only on what it has seen. So an adversary that watches it gains
nothing over one that settles the labels first, and it is enough to try every labelling.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from random import Random
from typing import Any

from ..runtime.errors import InputError, Rejected, as_input_error, brief
from ..tables import label_key
from ..tables.labels import plain_label
from .adversaries import BuiltInAdversary, Script
from .experts import codes_of
from .game import TOLERANCE, Adversary, Learner, Number, Prediction, Round, Setting, Trial
from .learners import BuiltInLearner
from .version_spaces import game_on, leaves, padded

History = list[tuple[Mapping[Any, Any], Any]]  # the prediction and the label of each round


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


class WorstCase:
    """`found` is the game with the most expected mistakes so far, or with any labels the most expected regret."""

    def __init__(self, setting: Setting, learner: Learner, any_labels: bool) -> None:
        self.setting, self.learner, self.any_labels = setting, learner, any_labels
        self.found: Trial | None = None

    def search(self, sequence: tuple[str, ...] | None) -> tuple[tuple[str, ...], Adversary]:
        """The points and the adversary of the worst game on this sequence, or on any as long as the horizon."""
        value: Number = -math.inf
        for points, watcher in self._games(sequence):
            trial = Trial()
            run_game(self.setting, self.learner, watcher, points, "worst", trial)
            if trial.expected_regret > value:
                self.found, value = trial, trial.expected_regret
                worst = points, _Watcher(watcher.labels, watcher.history.copy())
                self.setting.budget.report(f"the worst case is at least {float(value):g}")
            if value >= self.setting.horizon:
                break
        return worst

    def _games(self, sequence: tuple[str, ...] | None) -> Iterator[tuple[tuple[str, ...], _Watcher]]:
        for points in self._sequences() if sequence is None else [list(map(self.setting.table.point, sequence))]:
            names, history = self.setting.named(list(points)), History()
            for labels in self._labellings(points):
                yield names, _Watcher(labels, history)

    def _sequences(self) -> Iterator[Sequence[int]]:
        """Sequences without repeats come first, as they tend to be the worst and the time may run out."""
        points, horizon = range(len(self.setting.points)), self.setting.horizon
        repeating = (sequence for sequence in product(points, repeat=horizon) if len(set(sequence)) < horizon)
        return chain(permutations(points, horizon), repeating)

    def _labellings(self, sequence: Sequence[int]) -> Iterable[Sequence[Any]]:
        table = self.setting.table
        columns = [table.columns[x] for x in sequence]
        if self.any_labels:
            return product(*(column.labels for column in columns))
        concepts = leaves(game_on(table, sequence, self.setting.budget.tick))
        return ([column.labels[column.code(concept)] for column in columns] for concept in concepts)


class _Watcher(Script):
    """Confirms that the learner is deterministic: on the same history it must give the same answer."""

    def __init__(self, labels: Sequence[Any], history: History) -> None:
        super().__init__(labels)
        self.history = history

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        t, label = self.round, super().label(point, prediction)
        if t < len(self.history):
            earlier, earlier_label = self.history[t]
            if any(abs(chance - prediction.get(y, 0)) > TOLERANCE for y, chance in earlier.items()):
                raise InputError(
                    f"round {t + 1}: after the same labels the learner predicted {earlier} and then {prediction}, so "
                    "it has no exact worst case; let start reset it, and return probabilities in place of drawing"
                )
            if label_key(earlier_label) == label_key(label):
                return label
        self.history[t:] = [(prediction, label)]
        return label
