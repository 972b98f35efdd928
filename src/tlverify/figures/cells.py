"""What the figures share that are a table of coloured cells."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from .colours import INK, PAPER
from .escaping import dot_markup
from .naming import Names
from .scene import Rectangle, Shape, Text, text_width

ROW_HEIGHT = 22
GAP = -1  # in a list of rows or columns, the place of those left out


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
