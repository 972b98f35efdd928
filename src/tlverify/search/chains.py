"""NT: a portfolio of two searches for a threshold chain.

A *move* adds a point with two labels, f and g. The concepts still to come give f, and all the earlier ones give g.
The kernel `climb` tries sequences of moves. The recursion forgets their order, and keeps only the cell that the later
concepts must lie in and the *open* labels, which all the earlier concepts give. That pays where many orders lead to the
same few cells. `checker/refuters/chain_states.py` checks its evidence.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from ..checker.refuters.chain_states import Labels
from ..runtime.budget import Budget, Tick
from ..runtime.errors import TooLarge
from ..tables import Table, members
from .case_split import PortfolioSearch, TableExplorer
from .kernels import CLIMB, blank, numbers
from .questions import Found, Question, Refuted

MEMO_ENTRIES = 2_097_143  # a prime

MEMO_BYTES = 500_000_000
LONGEST = 100  # the recursion takes three calls a move
MOST_LABEL_BITS = 2**28

Given = tuple[int, ...]  # the labels f of the moves that led to a cell
Chain = list[tuple[int, int]]  # for each move, its label f and the concept that leaves the cell


class ChainExplorer(TableExplorer):
    """Builds a chain from its first point, by the kernel `climb`."""

    kernel = CLIMB

    def __init__(self, question: Question, tick: Tick) -> None:
        super().__init__(question, tick, lopsided_first=True)  # a long chain begins where few concepts leave
        self.salts = numbers(map(Random(0).getrandbits, [62] * self.table.size))

    @cached_property
    def memo(self) -> Any:
        return blank(2 * min(MEMO_ENTRIES, self.table.size**2 * len(self.columns) + 1))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in self.__dict__.items() if key != "memo"}

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        forced = numbers(map(self.columns.index, prefix))
        points, steps = (numbers([0] * (self.size + extra)) for extra in (0, 1))
        if self.kernel.run(
            self.codes, self.salts, self.labels, forced, self.size, self.memo, points, steps, budget=budget
        ):
            return Found(self.size, [self.columns[i] for i in points], list(map(int, steps)))
        return None


class Failure(NamedTuple):
    """Says that the cell has no chain of `need` moves as long as the labels in `closed` stay closed.

    `given` names the cell for the checker. It is None if the checker can see the failure by counting, and so needs no
    state for it. `rests_on` holds the failures that this one was derived from.
    """

    need: int
    closed: int
    given: Given | None = None
    rests_on: tuple[Failure, ...] = ()


class ChainStateSearch(PortfolioSearch):
    """Runs the recursion in turns with the kernel, if the class is small enough for its memo."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._recursion: ChainRecursion | None = None
        labels = sum(len(table.columns[x].labels) for x in table.essential)
        self._fits = (table.size + len(table.essential)) * labels <= MOST_LABEL_BITS

    def attempt(self, size: int, budget: Budget) -> Found | Refuted | None:
        if not self._fits or size > LONGEST:
            return None
        self._recursion = self._recursion or ChainRecursion(self.table, budget)
        try:
            return self._recursion.answer(size, budget)
        except TooLarge:
            self._recursion, self._fits = None, False
            return None


class ChainRecursion:
    """A memoised recursion over a cell and its open labels. Its failures become the states of the evidence."""

    def __init__(self, table: Table, budget: Budget) -> None:
        self.table, self.labels = table, Labels(table, budget.tick)
        self.failures: dict[int, list[Failure]] = {}  # by cell
        self.chains: dict[int, list[tuple[int, Chain]]] = {}  # by cell, each with the labels that were open
        self.room = MEMO_BYTES // (self.labels.set_bits // 4 + 600)
        self._point_of = [x for x in table.essential for _ in table.columns[x].labels]

    def answer(self, size: int, budget: Budget) -> Found | Refuted:
        """After OutOfTime, another call goes on from what is remembered."""
        outcome = self._solve(self.table.everyone, -1, size, (), budget)
        return Refuted(_evidence(outcome)) if isinstance(outcome, Failure) else self._witness(outcome[:size])

    def _solve(self, cell: int, open_labels: int, need: int, given: Given, budget: Budget) -> Chain | Failure:
        """A chain of at least `need` moves, or why there is none. The cell must hold more than `need` concepts."""
        dividing = self.labels.dividing(cell)
        open_labels &= dividing
        if need == 0:
            return []
        if open_labels.bit_count() < need:
            return Failure(need, dividing & ~open_labels if dividing.bit_count() >= need else 0)
        for failure in self.failures.get(cell, ()):
            if failure.need <= need and not failure.closed & open_labels:
                return failure
        for were_open, chain in self.chains.get(cell, ()):
            if len(chain) >= need and not were_open & ~open_labels:
                return chain
        if open_labels != dividing:  # try with every label open first, as that failure can be reused far more often
            outcome = self._solve(cell, dividing, need, given, budget)
            if isinstance(outcome, Failure):
                return outcome
        return self._remember(cell, open_labels, self._try_moves(cell, open_labels, need, given, budget))

    def _remember(self, cell: int, open_labels: int, outcome: Chain | Failure) -> Chain | Failure:
        self.room -= 1
        if self.room < 0:
            raise TooLarge("the states of the recursion would be too many to keep")
        if isinstance(outcome, Failure):
            self.failures.setdefault(cell, []).append(outcome)
        else:
            self.chains.setdefault(cell, []).append((open_labels, outcome))
        return outcome

    def _try_moves(self, cell: int, open_labels: int, need: int, given: Given, budget: Budget) -> Chain | Failure:
        """Tries every first move.

        A failure lists only the closed labels that mattered to it, so that it can be reused when other labels are open.
        """
        budget.tick()
        labels, dividing = self.labels, self.labels.dividing(cell)
        closed = self._closed_beside_large_parts(cell, dividing & ~open_labels, need)
        rests_on: dict[int, Failure] = {}
        for f, with_f, leaving in sorted(labels.moves(cell, open_labels, need - 1), key=lambda m: -m[1].bit_count()):
            outcome = self._solve(with_f, open_labels, need - 1, (*given, f), budget)  # before a concept closes labels
            if isinstance(outcome, Failure):
                closed |= outcome.closed
                rests_on[id(outcome)] = outcome
                continue
            usable = open_labels & labels.dividing(with_f)
            for concept in sorted(members(leaving), key=lambda c: -(usable & labels.given_by[c]).bit_count()):
                outcome = self._solve(with_f, usable & labels.given_by[concept], need - 1, (*given, f), budget)
                if not isinstance(outcome, Failure):
                    return [(f, concept), *outcome[: need - 1]]
                closed |= outcome.closed & labels.given_by[concept]  # the concept itself closes the others
                rests_on[id(outcome)] = outcome
        return Failure(need, closed, given, tuple(each for each in rests_on.values() if each.given is not None))

    def _closed_beside_large_parts(self, cell: int, closed: int, need: int) -> int:
        """The closed labels that would allow a move if they were open.

        Such a label could be the g of a move, because another label f of its point has at least `need` concepts of the
        cell.
        """
        mattering = 0
        for point in self.labels.at_point:
            if point & closed:
                large = (f for f in members(point & self.labels.dividing(cell)) if self._is_large(cell, f, need))
                for f, _ in zip(large, range(2)):  # with two, every label has a large one beside it
                    mattering |= point & closed & ~(1 << f)
        return mattering

    def _is_large(self, cell: int, label: int, least: int) -> bool:
        return (cell & self.labels.givers[label]).bit_count() >= least

    def _witness(self, chain: Chain) -> Found:
        last_cell = self.table.everyone
        for f, _ in chain:
            last_cell &= self.labels.givers[f]
        concepts = [*(concept for _, concept in chain), last_cell.bit_length() - 1]
        return Found(len(chain), [self._point_of[f] for f, _ in chain], concepts)


def _evidence(root: Failure) -> dict[str, Any]:
    needed, seen = [root], {id(root)}
    for failure in needed:  # which grows as it is read
        fresh = [other for other in failure.rests_on if id(other) not in seen]
        seen.update(map(id, fresh))
        needed += fresh
    states = [[each.need - 1, list(each.given), members(each.closed)] for each in needed if each.given is not None]
    return {"kind": "chain-states", "states": states}
