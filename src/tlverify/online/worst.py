"""The exact worst case of a learner, by playing every game against it.

A learner's answer, a label or probabilities, depends only on what it has seen. So an adversary that watches it gains
nothing over one that settles the labels first, and it is enough to try every labelling.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from typing import Any

from ..checker.column import label_key
from ..errors import InputError
from .adversaries import Script
from .game import TOLERANCE, Learner, Number
from .referee import Trial, run_game
from .setting import Setting
from .trie import leaves, trie_of

NO_WORST_CASE = "so it has no exact worst case; let start reset it, and return probabilities in place of drawing"


class WorstCase:
    """`found` is the game with the most expected mistakes so far, or with any labels the most expected regret."""

    def __init__(self, setting: Setting, learner: Learner, any_labels: bool) -> None:
        self.setting, self.learner, self.any_labels = setting, learner, any_labels
        self.found: Trial | None = None
        self.value: Number = 0

    def search(self, sequence: tuple[str, ...] | None) -> Trial:
        """On this sequence, or on every sequence as long as the horizon."""
        setting, self.found = self.setting, None
        for points in self._sequences() if sequence is None else [list(map(setting.table.point, sequence))]:
            names, watcher = setting.named(list(points)), _Watcher()
            for labels in self._labellings(points):
                trial, watcher.labels = Trial(), labels
                run_game(setting, self.learner, watcher, names, "worst", trial)
                if self.found is None or trial.expected_regret > self.value:
                    self.found, self.value = trial, trial.expected_regret
                    setting.budget.report(f"the worst case is at least {float(self.value):g}")
                if self.value >= setting.horizon:
                    return trial
        return self.found or Trial()

    def require_repeated(self, replay: Trial) -> None:
        if abs(replay.expected_regret - self.value) > TOLERANCE * self.setting.horizon:
            raise InputError(f"the learner played the same game twice with different results, {NO_WORST_CASE}")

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
        concepts = leaves(trie_of(table, sequence, self.setting.budget.tick))
        return ([column.labels[column.code(concept)] for column in columns] for concept in concepts)


class _Watcher(Script):
    """Sees that the learner answers alike for as long as a game runs like the one before it."""

    def __init__(self) -> None:
        super().__init__(())
        self.history: list[tuple[Mapping[Any, Any], Any]] = []

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        t, label = self.round, super().label(point, prediction)
        if t < len(self.history):
            earlier, earlier_label = self.history[t]
            if any(abs(chance - prediction.get(y, 0)) > TOLERANCE for y, chance in earlier.items()):
                raise InputError(
                    f"round {t + 1}: after the same labels the learner predicted {earlier} and then {prediction}, "
                    + NO_WORST_CASE
                )
            if label_key(earlier_label) == label_key(label):
                return label
        self.history[t:] = [(prediction, label)]
        return label
