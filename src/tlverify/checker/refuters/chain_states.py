"""An upper bound on the length of a chain: a list of states, from each of which every move is tried.

Part way along a chain, the concepts to come lie in a *cell*, and the later labels g must be among those that all the
earlier concepts give: the *open* labels. A state says how many more moves a cell and some open labels allow at most.
A set of labels is an integer with a bit for each label of each essential point.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import and_, or_
from typing import Any, NamedTuple

from ..core.base import Rejected, Runner, Tick, TooLarge, array, bitset, fields, integer, members, require, ticking
from ..core.definition import Definition, Reduction
from ..core.table import Table

MAX_BITS = 2**32  # for the labels of every concept; and again for the states
MEMO_BITS = 2**31
STATES_A_PART = 200


class Labels:
    """The labels of the essential points, numbered point after point, in the order of their codes."""

    def __init__(self, table: Table, tick: Tick) -> None:
        columns = [table.columns[x] for x in table.essential]
        self.count = sum(len(column.labels) for column in columns)
        self.set_bits = table.size + self.count  # of a cell and a set of labels together
        if self.count * (table.size + len(columns)) > MAX_BITS:
            raise TooLarge(f"the labels of all concepts and points need more than the limit of {MAX_BITS >> 23} MiB")
        self.givers: list[int] = []  # for each label, the concepts that give it
        self.at_point: list[int] = []  # for each point, its labels
        self.given_by = [0] * table.size  # for each concept, its labels
        for column in ticking(columns, tick):
            first = len(self.givers)
            self.givers += map(column.mask, range(len(column.labels)))
            self.at_point.append((1 << len(self.givers)) - (1 << first))
            self.given_by = [labels | 1 << first + code for labels, code in zip(self.given_by, column.codes)]
        self._dividing: dict[int, int] = {}

    def dividing(self, cell: int) -> int:
        """The labels that some concepts of the cell give, but not all. No others can be an f or a g in it."""
        if cell not in self._dividing:
            if len(self._dividing) * (self.set_bits + 1000) > MEMO_BITS:
                self._dividing.clear()
            rows = [self.given_by[concept] for concept in members(cell)]
            self._dividing[cell] = reduce(or_, rows, 0) & ~reduce(and_, rows, -1)
        return self._dividing[cell]

    def moves(self, cell: int, open_labels: int, more: int) -> Iterator[tuple[int, int, int]]:
        """Each label f that leaves concepts for `more` moves after this one, and that has an open g beside it.

        With it come the concepts that give it, and those that give such a g: one of them is the next of the chain.
        """
        dividing = self.dividing(cell)
        for point in self.at_point:
            if choices_of_g := point & dividing & open_labels:
                with_g = cell & reduce(or_, map(self.givers.__getitem__, members(choices_of_g)))
                for f in members(point & dividing):
                    with_f = cell & self.givers[f]
                    if with_f.bit_count() > more and (leaving := with_g & ~with_f):
                        yield f, with_f, leaving

    def left_open(self, open_labels: int, leaving: int) -> set[int]:
        """What stays open after each of these concepts."""
        return {open_labels & self.given_by[concept] for concept in members(leaving)}


class ChainState(NamedTuple):
    most: int  # moves
    cell: int
    open_labels: int


def by_chain_states(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    measure.require_ignored(Reduction.TWINS, use="a list of states")
    entries = array(fields(evidence, "the evidence", ["kind", "states"])["states"], "states")
    labels = Labels(table, runner.tick)
    if len(entries) * labels.set_bits > MAX_BITS:
        raise TooLarge(f"the states need more than the limit of {MAX_BITS >> 23} MiB")
    game = _ChainGame(labels, [_read_state(table, labels, entry, bound) for entry in ticking(entries, runner.tick)])
    is_stated = game.is_bounded(table.everyone, labels.dividing(table.everyone), bound)
    require(is_stated, "there is no state for the whole class with every label open")
    starts = range(0, len(entries), STATES_A_PART)
    require(runner.count(_ChainGame.play, game, starts) == len(starts), "the states were not played to the end")


def _read_state(table: Table, labels: Labels, entry: Any, bound: int) -> ChainState:
    """A state is written as its moves, the labels that all of its cell give, and the labels that are not open."""
    most, given, closed = array(entry, "a state", 3)
    numbers = [
        [integer(label, "a state's label", 0, labels.count - 1) for label in array(listed, "a state's labels")]
        for listed in (given, closed)
    ]
    cell = reduce(and_, map(labels.givers.__getitem__, numbers[0]), table.everyone)
    return ChainState(integer(most, "a state's moves", 0, bound), cell, ~bitset(numbers[1], labels.count))


class _ChainGame:
    def __init__(self, labels: Labels, states: list[ChainState]) -> None:
        self.labels, self.states = labels, states
        self.of_cell: dict[int, list[ChainState]] = {}
        for state in states:
            self.of_cell.setdefault(state.cell, []).append(state)

    def is_bounded(self, cell: int, open_labels: int, most: int) -> bool:
        """Each move uses up an open label, and closing labels never allows more moves."""
        if open_labels.bit_count() <= most:
            return True
        return any(state.most <= most and not open_labels & ~state.open_labels for state in self.of_cell.get(cell, ()))

    def play(self, start: int, tick: Tick) -> bool:
        for most, cell, open_labels in self.states[start : start + STATES_A_PART]:
            for f, with_f, leaving in ticking(self.labels.moves(cell, open_labels, most), tick):
                usable = open_labels & self.labels.dividing(with_f)
                if self.is_bounded(with_f, usable, most - 1):  # whichever concept comes next
                    continue
                if not all(self.is_bounded(with_f, rest, most - 1) for rest in self.labels.left_open(usable, leaving)):
                    raise Rejected(
                        f"a state with {most} moves has one, by label {f}, that leads to no state with fewer"
                    )
        return True
