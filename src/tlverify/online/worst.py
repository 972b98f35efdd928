"""The exact worst case of a learner, by playing every game against it.

A learner's answer, a label or probabilities, depends only on what it has seen. So an adversary that watches it gains
nothing over one that settles the labels first, and it is enough to try every labelling.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from typing import Any

from ..runtime.errors import InputError
from ..tables import label_key
from .adversaries import Script
from .game import TOLERANCE, Adversary, Learner, Number
from .referee import run_game
from .setting import Setting
from .trial import Trial
from .trie import game_on, leaves

History = list[tuple[Mapping[Any, Any], Any]]  # the prediction and the label of each round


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
        """Those without repeats first, as they tend to be the worst and the time may run out."""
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
    """Sees that the learner answers alike for as long as a game runs like the one before it."""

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
