"""Draws a shattered set or a threshold chain as the highlighted part of the class's table."""

from __future__ import annotations

from itertools import islice
from typing import Any

from ..model.wording import counted
from ..tables import Table, label_key
from .cells import GAP, Cell, CellFigure, ends_of
from .colours import BAND, BLUE, INK, MUTED, PALE_ORANGE, PAPER
from .figure import concept_of, require_drawable
from .naming import Names
from .scene import MAX_WIDTH

MAX_WITNESS_ROWS, MAX_ROWS, MAX_COLUMNS = 32, 12, 16
CONTEXT_WIDTH = 620  # the rest of the table is shown only as far as this
NOTES = {
    "cube": "Each way to choose between f (dark) and g (light), point by point, is a row.",
    "graph-cube": "For each subset of the highlighted points, a row agrees with f (dark) on exactly that subset.",
    "chain": "Each row follows f (dark) one point further than the row above it, and g (light) on the rest.",
}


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
