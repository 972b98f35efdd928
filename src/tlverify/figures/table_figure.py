"""Draws a witness as a table of coloured cells: a shattered set, a threshold chain, or the occurrence of any shape."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any, NamedTuple

from ..checker.core.shape import Shape as WitnessShape
from ..model.phrases import counted
from ..tables import Table, label_key
from .escapes import dot_markup
from .figure import Names, concept_of, require_drawable
from .scene import BAND, BLUE, INK, MAX_WIDTH, MUTED, PALE_BLUE, PALE_ORANGE, PAPER, Rectangle, Shape, Text, text_width

ROW_HEIGHT = 22
GAP = -1  # in a list of rows or columns, the place of those left out

MAX_WITNESS_ROWS, MAX_ROWS, MAX_COLUMNS = 32, 12, 16
CONTEXT_WIDTH = 620  # the rest of the table is shown only as far as this
NOTES = {
    "cube": "Each way to choose between f (dark) and g (light), point by point, is a row.",
    "graph-cube": "For each subset of the highlighted points, a row agrees with f (dark) on exactly that subset.",
    "chain": "Each row follows f (dark) one point further than the row above it, and g (light) on the rest.",
}

MAX_CONDITION_ROWS, MAX_POINT_COLUMNS = 32, 16


class Cell(NamedTuple):
    text: str = ""
    fill: str = PAPER
    colour: str = INK
    bold: bool = False


class CellFigure(ABC):
    """A figure that is a table of coloured cells. A subclass says what the cells hold."""

    @abstractmethod
    def cells(self, names: Names) -> list[list[Cell]]:
        """The cells, row by row. The first cell of a row is its heading."""

    def width(self, names: Names) -> float:
        return sum(_widths(self.cells(names)))

    def shapes(self, names: Names) -> list[Shape]:
        rows = self.cells(names)
        widths = _widths(rows)
        shapes: list[Shape] = []
        for i, row in enumerate(rows):
            y = i * ROW_HEIGHT
            for j, (cell, width, right) in enumerate(zip(row, widths, accumulate(widths))):
                if cell.fill != PAPER:
                    shapes.append(Rectangle(right - width / 2, y, width - 2, ROW_HEIGHT - 2, cell.fill))
                if cell.text:
                    x = right - (width / 2 if j else 8)
                    shapes.append(Text(x, y, cell.text, "middle" if j else "end", cell.colour, bold=cell.bold))
        return shapes

    def dot(self, names: Names) -> Iterator[str]:
        rows = "\n".join(f"    <tr>{''.join(map(_dot_cell, row))}</tr>" for row in self.cells(names))
        yield f'table [shape=plain, label=<<table border="0" cellpadding="4">\n{rows}\n  </table>>]'


def _dot_cell(cell: Cell) -> str:
    text = dot_markup(cell.text) or " "
    text = f"<b>{text}</b>" if cell.bold else text
    return f'<td bgcolor="{cell.fill}"><font color="{cell.colour}">{text}</font></td>'


def _widths(rows: list[list[Cell]]) -> list[float]:
    return [max(16, *(text_width(cell.text, bold=cell.bold) for cell in column)) + 12 for column in zip(*rows)]


def ends_of(items: list[int], room: int) -> list[int]:
    """At most `room` entries: the first items and the last few, with GAP in place of those between."""
    if len(items) <= room:
        return items
    last = max(1, room // 4)
    return [*items[: room - last - 1], GAP, *items[-last:]]


class TableFigure(CellFigure):
    """A shattered set or a threshold chain, highlighted in the class's table with its rows and columns first."""

    def __init__(self, table: Table, witness: dict[str, Any], fold: bool) -> None:
        self.table, self.kind = table, witness["kind"]
        points = [table.point(name) for name in witness["points"]]
        choices = [[entry] if self.kind == "graph-cube" else entry for entry in witness["labels"]]
        # For each of the witness's points, the code of f's label and perhaps of g's.
        self.codes = {x: [table.columns[x].code_of[label_key(y)] for y in ys] for x, ys in zip(points, choices)}
        concepts = self._concepts(witness.get("concepts"))
        self.concepts = set(concepts)
        if not fold:
            require_drawable(table.size * len(table.points), "cells")
            self.rows = _with_others(concepts, table.size, table.size)
            self.columns = _with_others(points, len(table.points), len(table.points))
            return
        for room in range(MAX_COLUMNS, 2, -1):
            self.columns = _with_others(points, len(table.points), room)
            if len(points) > room:
                self.columns = ends_of(points, room)
            # A chain keeps the rows that step at the columns kept, so that the staircase still shows.
            most = room + 1 if self.kind == "chain" else MAX_WITNESS_ROWS
            self.rows = _with_others(concepts, table.size, MAX_ROWS)
            if len(concepts) > most:
                self.rows = ends_of(concepts, min(most, MAX_COLUMNS + 1))
            if self.width(Names(table)) <= (CONTEXT_WIDTH if room > len(points) else MAX_WIDTH):
                break

    def _concepts(self, named: list[str] | None) -> list[int]:
        """A concept for each pattern of the witness, in the checker's order of the patterns."""
        if named is not None:
            return [self.table.concept(name) for name in named]
        size, found = len(self.codes), []
        for i in range(size + 1 if self.kind == "chain" else 1 << size):
            fitting = self.table.everyone
            for j, (x, codes) in enumerate(self.codes.items()):
                side = int(j >= i) if self.kind == "chain" else i >> (size - 1 - j) & 1
                column = self.table.columns[x]
                fitting &= column.mask(codes[side]) if side < len(codes) else column.defined & ~column.mask(codes[0])
            found.append(concept_of(self.table, None, fitting))
        return found

    def notes(self, names: Names) -> str:
        notes = [NOTES[self.kind]]
        if len(self.concepts) < self.table.size or len(self.codes) < len(self.table.points):
            notes.append("The witness's rows and columns are moved to the front of the table.")
        for shown, total, witnessed, noun in (
            (self.rows, self.table.size, len(self.concepts), "row"),
            (self.columns, len(self.table.points), len(self.codes), "column"),
        ):
            if GAP in shown:
                hidden, ours = total - len(shown) + 1, witnessed - len(shown) + 1
                share = "" if ours <= 0 else f", {'all' if ours == hidden else f'{ours:,}'} in the witness"
                notes.append(f"Folded away: {counted(hidden, noun)}{share}.")
        return " ".join(notes)

    def cells(self, names: Names) -> list[list[Cell]]:
        dots = Cell("…", colour=MUTED)

        def heading(text: str, ours: bool) -> Cell:
            return Cell(text, colour=INK if ours else MUTED, bold=ours)

        def cell(concept: int, x: int) -> Cell:
            if concept not in self.concepts or x not in self.codes:
                return Cell(names.cell(concept, x), BAND, MUTED)
            follows_f = self.table.columns[x].code(concept) == self.codes[x][0]
            return Cell(names.cell(concept, x), *((BLUE, PAPER) if follows_f else (PALE_ORANGE, INK)))

        rows = [[Cell(), *(dots if x == GAP else heading(names.point(x), x in self.codes) for x in self.columns)]]
        for side, name in enumerate(["(f)"] if self.kind == "graph-cube" else ["(f)", "(g)"]):
            labels = [names.label(x, self.codes[x][side]) if x in self.codes else "" for x in self.columns]
            rows.append([Cell(text, colour=MUTED) for text in (name, *labels)])
        for concept in self.rows:
            title = dots if concept == GAP else heading(names.concept(concept), concept in self.concepts)
            rows.append([title, *(dots if GAP in (concept, x) else cell(concept, x) for x in self.columns)])
        return rows


def _with_others(chosen: list[int], total: int, room: int) -> list[int]:
    taken = set(chosen)
    shown = [*chosen, *islice((i for i in range(total) if i not in taken), max(0, room - len(chosen)))]
    return shown + [GAP] * (len(shown) < total)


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
