"""The questions that a node of a mistake tree may ask, and their answers as sets of concepts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..core.table import Table
from .tally import TOP_BIT, Tally, flagged

MOST_TALLIED = 2000  # points


class Questions:
    """Each asks which label an essential point has. With `loss`, each asks whether it has a given label."""

    def __init__(self, table: Table, loss: bool) -> None:
        self.table, self.loss = table, loss
        self._questions: dict[int, dict[int, list[list[int]]]] = {}
        self._tallies: dict[int, Tally] = {}

    def _with_common_labels(self, least: int) -> dict[int, list[list[int]]]:
        """By point, each question as those of its answers that `least` concepts give. One mask means "it, or not"."""
        if least not in self._questions:
            found = {}
            for x in self.table.essential:
                column = self.table.columns[x]
                masks = [column.mask(code) for code in column.heavy(least)]
                if len(column.labels) == 2:  # both labels make the same question
                    found[x] = [[mask] for mask in masks[:1]]
                elif self.loss:
                    found[x] = [[mask] for mask in masks]
                else:
                    found[x] = [masks] if len(masks) > 1 else []
            self._questions[least] = {x: questions for x, questions in found.items() if questions}
        return self._questions[least]

    def _points_to_ask(self, concepts: int, least: int) -> Iterable[int]:
        """Of a few concepts, it is quicker to count all labels at once and see where two answers can be large."""
        points = self._with_common_labels(least)
        if self.loss or concepts.bit_count() >= min(TOP_BIT, 2 * len(points)) or len(self.table.columns) > MOST_TALLIED:
            return points
        if least not in self._tallies:
            self._tallies[least] = Tally(self.table, list(points), least)
        return flagged(self._tallies[least].points(concepts)[1])

    def large_answers(self, concepts: int, least: int) -> Iterator[tuple[int, list[int]]]:
        """Each question's point and answers, where two or more leave `least` concepts."""
        most = concepts.bit_count() - least  # or no second answer could
        for x in self._points_to_ask(concepts, least):
            for masks in self._questions[least][x]:
                parts = [part for mask in masks if least <= (part := concepts & mask).bit_count() <= most]
                if parts and len(masks) == 1:
                    parts.append(concepts ^ parts[0])
                if len(parts) > 1:
                    yield x, parts
