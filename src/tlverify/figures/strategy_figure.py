"""A player's strategy in a game, as an indented outline with one row for each way in which a round can go."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from . import escapes
from .figure import Names
from .scene import BAND, BLUE, INK, MUTED, ORANGE, PAPER, RULE, SMALL_SIZE, Line, Rectangle, Shape, Text, text_width

MOST_ROWS = 30
ROW_HEIGHT, BOX_HEIGHT, INDENT, GAP = 26, 20, 26, 10
COLOURS = {"learner": BLUE, "adversary": ORANGE}


class OutlineRow(NamedTuple):
    """A round, and the state that it leads to. The first row has only the state."""

    depth: int
    moves: list[tuple[str, str]]  # each with its player
    cost: int
    state: str
    is_last: bool  # the strategy says nothing more


class StrategyFigure:
    def __init__(self, player: str, rows: Callable[[Names], list[OutlineRow]]) -> None:
        self.player, self.rows = player, rows

    def shapes(self, names: Names) -> list[Shape]:
        shapes: list[Shape] = []
        above: dict[int, float] = {}  # for each depth, how far down the line to its rows has come
        for number, row in enumerate(self.rows(names)):
            x, y = float(row.depth * INDENT), number * ROW_HEIGHT
            if row.depth:
                stem = x - INDENT + GAP
                shapes.append(Line([(stem, above[row.depth]), (stem, y), (x - 4, y)], RULE))
            above[row.depth], above[row.depth + 1] = y, y + BOX_HEIGHT / 2
            for player, text in row.moves:
                shapes.append(Text(x, y, text, "start", COLOURS[player], bold=player == "learner"))
                x += text_width(text, bold=player == "learner") + GAP
            if row.cost:
                shapes.append(Text(x, y, "+1", "start", INK, bold=True))
                x += text_width("+1", bold=True) + GAP
            shapes += self._state(row, x, y)
        return shapes

    def _state(self, row: OutlineRow, left: float, y: float) -> list[Shape]:
        if row.depth and not row.moves:
            return [Text(left, y, row.state, "start", MUTED)]
        width = text_width(row.state, SMALL_SIZE) + GAP
        box = Rectangle(left + width / 2, y, width, BOX_HEIGHT, PAPER if row.is_last else BAND, RULE, 5)
        return [box, Text(box.x, y, row.state, size=SMALL_SIZE)]

    def dot(self, names: Names) -> Iterator[str]:
        yield "rankdir=LR"
        last_at: dict[int, int] = {}
        for number, row in enumerate(self.rows(names)):
            fill = PAPER if row.is_last else BAND
            yield f'n{number} [shape=box, style="rounded,filled", fillcolor="{fill}", label="{escapes.dot(row.state)}"]'
            if row.depth:
                lines = [escapes.dot(f"{player}: {text}") for player, text in row.moves]
                label = r"\n".join(lines) + "  (+1)" * row.cost
                yield f'n{last_at[row.depth - 1]} -- n{number} [label="{label}"]'
            last_at[row.depth] = number

    def notes(self, names: Names) -> str:
        rival, promise = ("learner", "can force") if self.player == "adversary" else ("adversary", "may have to pay")
        is_folded = any(row.state.endswith("…") for row in self.rows(names))
        return (
            f"A box shows the concepts that are left, and the cost that the {self.player} {promise} from there. "
            f"Each branch is a round, for one choice of the {rival}. It shows the moves, and +1 for a costly reply."
            + " Dots stand for rounds that are not drawn."
            * is_folded
        )
