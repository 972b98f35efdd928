"""The learners that need some concept to fit every label."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..checker.refuters.sequences import crowded_parts
from ..runtime.errors import InputError, brief
from ..search.littlestone import LittlestoneSearch
from ..tables import Column, label_key, members
from .game import Game, Guarantee, Prediction, Setting
from .version_spaces import ZERO, Shattered, game_on


class BuiltInLearner:
    """A `Learner` with a proved bound. What it works out for a sequence is kept while games repeat that sequence."""

    transductive = True

    def __init__(self, setting: Setting) -> None:
        self.table, self.tick = setting.table, setting.budget.tick
        self._prepared: tuple[str, ...] | None = None
        self.round = 0

    def start(self, game: Game) -> None:
        if self.transductive and game.sequence is None:
            raise InputError(
                "this learner needs the whole sequence, and a smoothed game shows one point at a time; "
                "use cover, halving or soa"
            )
        if self.transductive and game.sequence != self._prepared:
            self.prepare([self.table.point(name) for name in game.sequence or ()])
            self._prepared = game.sequence
        self.round = 0
        self.restart()

    def prepare(self, sequence: list[int]) -> None:
        """Studies a new sequence."""

    def restart(self) -> None:
        """Forgets the labels of the last game."""

    def column(self, point: str) -> Column:
        return self.table.columns[self.table.point(point)]

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        raise NotImplementedError


class Realizable(BuiltInLearner):
    def restart(self) -> None:
        self.fitting = self.table.everyone

    def update(self, point: str, label: Any) -> None:
        self.fitting &= self.table.agreeing(self.table.point(point), label)
        self.round += 1
        if not self.fitting:
            raise InputError(
                f"round {self.round}: no concept gives {brief(point)} the label {brief(label)} and fits the rounds "
                f"before it, so this learner cannot go on; use the learner {self._alternative}"
            )

    @property
    def _alternative(self) -> str:
        return "agnostic" if self.transductive else "agnostic, or cover in a smoothed game"


class Branching(Realizable):
    """Predicts the label under which the rest of the game is worth most."""

    def prepare(self, sequence: list[int]) -> None:
        self.root = game_on(self.table, sequence, self.tick)

    def restart(self) -> None:
        super().restart()
        self.node = self.root

    def predict(self, point: str) -> Any:
        column = self.column(point)
        if self.node.round != self.round:
            return column.labels[column.code(self.node.concept)]
        return self.choose(column)

    def choose(self, column: Column) -> Any:
        children = self.node.children
        return column.labels[max(children, key=lambda code: (children[code].rank, children[code].expected))]

    def update(self, point: str, label: Any) -> None:
        branches = self.node.round == self.round
        super().update(point, label)
        if branches:
            self.node = self.node.children[self.column(point).code_of[label_key(label)]]

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        return Guarantee("mistakes", self.root.rank, "b(C, sequence)")


class Randomized(Branching):
    """Spreads its prediction so that every label it may predict leaves the same expected mistakes."""

    def choose(self, column: Column) -> Any:
        slack = 1 - self.node.expected
        return Prediction(
            (column.labels[code], max(ZERO, c.expected + slack)) for code, c in self.node.children.items()
        )

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        return Guarantee("mistakes", self.root.expected, "M*(C, sequence)")


class Shattering(Realizable):
    """Predicts the label that keeps the most shattered subsequences, so each mistake at least halves their number."""

    conservative = False

    def prepare(self, sequence: list[int]) -> None:
        self.shattered = Shattered(self.table, sequence, self.tick)
        self.total = self.shattered.count(self.table.everyone, 0)

    def restart(self) -> None:
        super().restart()
        self.kept = self.table.everyone

    def predict(self, point: str) -> Any:
        self.predicted = self.shattered.choice(self.kept, self.round)
        return self.column(point).labels[self.predicted]

    def update(self, point: str, label: Any) -> None:
        super().update(point, label)
        column = self.column(point)
        code = column.code_of[label_key(label)]
        if not self.conservative or code != self.predicted:
            self.kept &= column.mask(code)

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        return Guarantee("mistakes", self.total.bit_length() - 1, f"log of {self.total:,} shattered subsequences")


class Conservative(Shattering):
    """The shattering learner that heeds a label only after a mistake."""

    conservative = True


class Halving(Realizable):
    """Follows the plurality of the concepts in the version space."""

    transductive = False

    def predict(self, point: str) -> Any:
        column = self.column(point)
        if len(column.labels) <= 16:
            votes = {code: part.bit_count() for code, part in column.split(self.fitting).items()}
        else:
            votes = Counter(map(column.codes.__getitem__, members(self.fitting)))
        return column.labels[max(votes, key=lambda code: (votes[code], -code))]

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        return Guarantee("mistakes", self.table.size.bit_length() - 1, f"log of {self.table.size:,} concepts")


class StandardOptimal(Realizable):
    """Predicts the label that keeps the largest Littlestone dimension."""

    transductive = False

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.search = LittlestoneSearch(self.table, loss=False, keep_strategy=False, tick=setting.budget.tick)
        self.budget = setting.budget
        self.whole = self._dimension(self.table.everyone, 0)

    def _dimension(self, cell: int, least: int) -> int:
        """L of the version space, or `least` if that is more."""
        while cell.bit_count() >> least + 1 and self.search.reaches(cell, least + 1, self.budget):
            least += 1
        return least

    def predict(self, point: str) -> Any:
        column = self.column(point)
        parts, _ = crowded_parts(column, self.fitting)
        best, reached = column.code(self.fitting.bit_length() - 1), 0
        for code in sorted(parts, key=lambda code: (-parts[code].bit_count(), code)):
            value = 1 if len(parts) == 1 else self._dimension(parts[code], reached)
            if value > reached:
                best, reached = code, value
        return column.labels[best]

    def guarantee(self, sequence: Sequence[str]) -> Guarantee:
        return Guarantee("mistakes", self.whole, "L(C)")
