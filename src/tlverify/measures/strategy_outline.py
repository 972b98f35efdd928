"""Unrolls a checked strategy into the plays that can follow from it, as an indented outline for text and figures."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Any

from ..checker.core.base import never_stop
from ..checker.core.rules import ADVERSARY, ChosenLabel
from ..checker.games.rounds import ABSENT, GameRound, SplitPoint
from ..checker.games.strategies import Replay
from ..checker.measures.games import GameValue
from ..figures.figure import Names, require_drawable
from ..figures.strategy_figure import OutlineRow
from ..model.phrases import counted
from ..search.games import Ending, endings, opening_of, promise
from ..tables import Table, first_concept

LINES_A_STATE = 6  # in a folded outline


@dataclass
class OutlineState:
    """A state of the strategy, and the line of play that leads to it."""

    line: Ending | None
    cell: int
    value: int  # the cost that is still to be forced, or that the learner may still pay
    below: list[OutlineState] = field(default_factory=list)
    is_cut: bool = False  # it has lines of play that are not shown
    same_as: OutlineState | None = None
    number: int | None = None  # if another is the same as this one


class Outline:
    """It is unrolled breadth first, up to about `most_rows`. With None it is unrolled whole."""

    def __init__(self, measure: GameValue, table: Table, evidence: dict[str, Any], most_rows: int | None) -> None:
        self.table, self.player = table, evidence["kind"]
        self.replay = Replay(measure, table, evidence, self.player, never_stop)
        self.rules, self.value = measure.rules, int(self.replay.strategy.of(table.everyone))
        self._point_of = {id(column): x for x, column in enumerate(table.columns)}
        self.root = OutlineState(None, table.everyone, self.value)
        self._unroll(most_rows)

    def _unroll(self, most_rows: int | None) -> None:
        states, unrolled = [self.root], dict[tuple[int, int], OutlineState]()
        for state in states:  # the list grows as it is read
            if self._is_over(state):
                continue
            if (original := unrolled.get((state.cell, state.value))) is not None:
                state.same_as = original
                original.number = original.number or 1 + sum(bool(each.number) for each in unrolled.values())
            elif most_rows is not None and len(states) >= most_rows:
                state.is_cut = True
            else:
                unrolled[state.cell, state.value] = state
                lines = list(islice(self._distinct_lines(state), None if most_rows is None else LINES_A_STATE + 1))
                state.is_cut = most_rows is not None and len(lines) > LINES_A_STATE
                shown = lines[:LINES_A_STATE] if state.is_cut else lines
                state.below = [OutlineState(line, line.kept, state.value - line.reply.cost) for line in shown]
                states += state.below
                require_drawable(len(states), "rows")

    def _is_over(self, state: OutlineState) -> bool:
        return state.cell.bit_count() == 1 or (self.player == ADVERSARY and state.value == 0)

    def _distinct_lines(self, state: OutlineState) -> Iterator[Ending]:
        """Without those that end the game at no cost, and those that differ only in the adversary's last choices."""
        played = self._round_on(state.cell)
        seen = set()
        for line in self._lines(played, state.value + (self.player != ADVERSARY), ()):
            opening = [id(each) if isinstance(each, SplitPoint) else each for each in self._opening(line)]
            if line.kept != state.cell and (key := (*opening, line.kept, line.reply.cost)) not in seen:
                seen.add(key)
                yield line

    def _lines(self, played: GameRound, value: int, chosen: tuple[Any, ...]) -> Iterator[Ending]:
        """How a round can go if the adversary plays to force this value, or if the learner plays to prevent that."""
        forced, is_worth = self.player == ADVERSARY, self._is_worth
        if len(chosen) == opening_of(self.rules):
            lines = endings(played, chosen)
            winning = (line for line in lines if played.reply_forces(line.reply, value, is_worth, line.chosen))
            yield from [max(winning, key=promise)] if forced else lines
            return
        choice = self.rules.choices[len(chosen)]
        options = played.options(choice, chosen)
        if choice.by == self.player:
            options = [next(each for each in options if played.forces(value, is_worth, (*chosen, each)) == forced)]
        for option in options:
            yield from self._lines(played, value, (*chosen, option))

    def _is_worth(self, cell: int, value: int) -> bool:
        """The adversary's table leaves out the states that follow when it repeats one point."""
        strategy = self.replay.strategy
        if strategy.is_worth(cell, value):
            return True
        return self.player == ADVERSARY and strategy.sizes.least_at_one_point(self._round_on(cell)) >= value

    def _round_on(self, cell: int) -> GameRound:
        return GameRound(self.rules, self.replay.columns, self.table.size, cell, never_stop)

    def _opening(self, line: Ending) -> tuple[Any, ...]:
        """The choices up to the learner's last. The reply tells the rest."""
        return line.chosen[: opening_of(self.rules)]

    def rows(self, names: Names) -> list[OutlineRow]:
        rows, pending = [], [(0, self.root, False)]
        while pending:
            depth, state, is_ellipsis = pending.pop()
            if is_ellipsis:
                rows.append(OutlineRow(depth, [], 0, "…", False))
                continue
            moves, cost = (self._moves(state.line, names), state.line.reply.cost) if state.line else ([], 0)
            rows.append(OutlineRow(depth, moves, cost, self._in_words(state, names), self._is_over(state)))
            pending += [(depth + 1, state, True)] * (state.is_cut and bool(state.below))
            pending += [(depth + 1, each, False) for each in reversed(state.below)]
        return rows

    def _in_words(self, state: OutlineState, names: Names) -> str:
        if state.cell.bit_count() == 1:
            return names.concept(first_concept(state.cell))
        words = counted(state.cell.bit_count(), "concept")
        if not self._is_over(state):
            words += f", cost {'≥' if self.player == ADVERSARY else '≤'} {state.value}"
        if state.same_as is not None:
            return f"{words}, as in ({state.same_as.number})"
        return f"({state.number}) " * bool(state.number) + words + " …" * (state.is_cut and not state.below)

    def _moves(self, line: Ending, names: Names) -> list[tuple[str, str]]:
        """Who did what: each choice of the opening, and then the reply."""
        moves = []
        for number, (choice, option) in enumerate(zip(self.rules.choices, self._opening(line))):
            if choice.point is not None:
                moves.append((choice.by, f"label {self._label(line, ChosenLabel(number, choice.point), names)[1]}"))
            else:
                is_point = choice.kind == "point"
                moves.append((choice.by, self._point(option, names) if is_point else names.concept(option)))
        given = dict(self._label(line, label, names) for label in line.reply.gives)
        avoided = dict.fromkeys(self._label(line, label, names) for label in line.reply.avoids)
        demands = [f"{x} = {y}" for x, y in given.items()] + [f"{x} ≠ {y}" for x, y in avoided if x not in given]
        runs = groupby([*moves, (ADVERSARY, ", ".join(demands))], key=lambda move: move[0])
        return [(by, ", ".join(text for _, text in run)) for by, run in runs]

    def _point(self, point: SplitPoint, names: Names) -> str:
        return names.point(self._point_of[id(point.column)])

    def _label(self, line: Ending, label: ChosenLabel, names: Names) -> tuple[str, str]:
        """Its point and itself."""
        point, code = line.chosen[label.point], line.chosen[label.choice]
        if self.rules.choices[label.choice].kind == "concept":
            code = point.column.code(code)
        elif code == ABSENT:
            code = next(code for code in range(len(point.column.labels)) if code not in point.parts)
        return self._point(point, names), names.label(self._point_of[id(point.column)], code)

    def as_text(self) -> Iterator[str]:
        for depth, moves, cost, state, _ in self.rows(Names(self.table)):
            by_player = (f"{by}: {text}" for by, text in moves)
            yield "    " * depth + f"{'; '.join(by_player)}{'  (+1)' * cost}  ->  " * bool(moves) + state
