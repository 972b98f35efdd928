"""Draws any shape's witness as a table: a row for each condition, and a column for each of its points."""

from __future__ import annotations

from typing import Any

from ..checker.core.shape import Shape as WitnessShape
from ..model.wording import counted
from ..tables import Table, label_key
from .cells import GAP, Cell, CellFigure, ends_of
from .colours import BLUE, INK, MUTED, PALE_BLUE, PALE_ORANGE, PAPER
from .figure import concept_of, require_drawable
from .naming import Names
from .scene import MAX_WIDTH

MAX_CONDITION_ROWS, MAX_POINT_COLUMNS = 32, 16


class ShapeFigure(CellFigure):
    """The witness of any shape: a row for each of its conditions, and a column for each of its points."""

    def __init__(self, table: Table, shape: WitnessShape, witness: dict[str, Any], fold: bool) -> None:
        self.table, self.shape = table, shape
        self.points = [table.point(name) for name in witness["points"]]
        self.labels, self.named = witness["labels"], witness.get("concepts")
        self.rows, self.columns = list(range(len(shape.conditions))), list(range(shape.points))
        if not fold:
            require_drawable(len(self.rows) * len(self.columns), "cells")
            return
        every_row, every_column = self.rows, self.columns
        for room in range(MAX_POINT_COLUMNS, 2, -1):
            self.columns = ends_of(every_column, room)
            # As in a chain, the rows that are kept are those that change at the columns kept.
            self.rows = ends_of(every_row, room + 1 if GAP in self.columns else MAX_CONDITION_ROWS)
            if self.width(Names(table)) <= MAX_WIDTH:
                break

    def _concept(self, row: int) -> int:
        fitting, (gives, avoids) = self.table.everyone, self.shape.conditions[row]
        for y in gives | avoids:
            x = self.points[self.shape.labels[y].point]
            giving = self.table.agreeing(x, self.labels[y])
            fitting &= giving if y in gives else self.table.columns[x].defined & ~giving
        return concept_of(self.table, self.named and self.named[row], fitting)

    def _colours(self, row: int, column: int) -> tuple[str, str]:
        labels = self.shape.labels_of[column]
        for y in self.shape.conditions[row].gives.intersection(labels):
            return (BLUE, PAPER) if self._is_first_of_point(y) else (PALE_BLUE, INK)
        return (PALE_ORANGE, INK) if self.shape.mentions[column] >> row & 1 else (PAPER, MUTED)

    def _is_first_of_point(self, y: int) -> bool:
        """Whether this label gets the dark colour, which goes to the first label of each point.

        A label with a fixed value is compared with the first fixed value of the whole shape instead, so that one value
        has the same colour in every column.
        """
        point, value = self.shape.labels[y]
        if value is None:
            return label_key(self.labels[y]) == label_key(self.labels[self.shape.labels_of[point][0]])
        first = next(label.value for label in self.shape.labels if label.value is not None)
        return label_key(value) == label_key(first)

    def cells(self, names: Names) -> list[list[Cell]]:
        dots = Cell("…", colour=MUTED)
        cells = [[Cell(), *(dots if i == GAP else Cell(names.point(self.points[i]), bold=True) for i in self.columns)]]
        for row in self.rows:
            if row == GAP:
                cells.append([dots] * (1 + len(self.columns)))
                continue
            concept = self._concept(row)
            cells.append([Cell(names.concept(concept), bold=True)])
            for i in self.columns:
                cells[-1].append(
                    dots if i == GAP else Cell(names.cell(concept, self.points[i]), *self._colours(row, i))
                )
        return cells

    def notes(self, names: Names) -> str:
        notes = ["Each row meets one condition of the shape. In a blue cell it must give one of the chosen labels."]
        if any(self.shape.avoiders):
            notes.append("In an orange cell it must avoid one.")
        if any(mentions.bit_count() < len(self.shape.conditions) for mentions in self.shape.mentions):
            notes.append("A cell with no colour is free.")
        for shown, total, noun in (
            (self.rows, len(self.shape.conditions), "row"),
            (self.columns, self.shape.points, "column"),
        ):
            if GAP in shown:
                notes.append(f"Folded away: {counted(total - len(shown) + 1, noun)}.")
        return " ".join(notes)
