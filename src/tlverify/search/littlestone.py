"""L and SG: the mistake-bound recursion, balanced questions first, remembering both its trees and its strategies."""

from __future__ import annotations

from operator import itemgetter
from typing import Any, NamedTuple

from ..checker.base import Tick, members
from ..checker.table import Table
from ..questions import Found, Question, Refuted
from ..runtime.budget import Budget

MEMO_BYTES = 300_000_000
MAX_STRATEGY_STATES = 2_000_000
REINDEX_WIDTH = 2048

Answer = tuple[int, int, int, bool]  # its concepts, point, label code, and whether "not this label" is the only other
Tree = tuple[Any, Any, Any]  # a point and two subtrees; or None and two concepts, which differ somewhere


class State(NamedTuple):
    """The learner's state: the mistakes she may make, and the states that some answers lead to."""

    mistakes: int
    replies: tuple[tuple[int, int, int, State], ...]


class Littlestone:
    def __init__(self, answers: list[Answer], concepts: range | list[int], keep_strategy: bool) -> None:
        self.answers, self.concepts, self.keep_strategy = answers, concepts, keep_strategy
        self.trees: dict[int, tuple[int, Tree]] = {}
        self.states: dict[int, State] = {}
        self.capacity = MEMO_BYTES // (len(concepts) // 7 + 400)
        self.top, self.states_made = self, 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Littlestone, (self.answers, self.concepts, False)  # another process starts with empty memos

    @staticmethod
    def of_table(table: Table, loss: bool, keep_strategy: bool) -> Littlestone:
        answers = []
        for x in table.essential:
            column = table.columns[x]
            two_way, codes = loss or len(column.labels) == 2, column.heavy(2)
            if loss or len(codes) > 1:
                answers += [(column.mask(c), x, c, two_way) for c in codes[: 1 if len(column.labels) == 2 else None]]
        return Littlestone(answers, range(table.size), keep_strategy)

    def answer(self, question: Question, budget: Budget) -> Found | Refuted:
        outcome = self.solve(question.table.everyone, question.size, self.answers, budget.tick)
        if not isinstance(outcome, State):
            return _witness(question, outcome)
        if not self.keep_strategy:
            return Refuted(None)
        return Refuted({"kind": "strategy", "states": _listed(outcome)})

    def reaches(self, cell: int, depth: int, tick: Tick) -> bool:
        """For a cell of at least 2^depth concepts."""
        return depth <= 1 or not isinstance(self.solve(cell, depth, self.answers, tick), State)

    def solve(self, cell: int, depth: int, answers: list[Answer], tick: Tick) -> Tree | State:
        """A tree of at least this depth, or a strategy with fewer mistakes, for a cell of at least 2^depth concepts."""
        if depth == 1:
            return None, self.concepts[(cell & -cell).bit_length() - 1], self.concepts[cell.bit_length() - 1]
        if (known := self.trees.get(cell)) and known[0] >= depth:
            return known[1]
        if (state := self.states.get(cell)) and state.mistakes < depth:
            return state
        tick()
        if len(self.trees) + len(self.states) > self.capacity:
            self.trees, self.states = {}, {}
        outcome = self._expand(cell, depth, answers, tick)
        if isinstance(outcome, State):
            self.states[cell] = outcome
        else:
            self.trees[cell] = depth, outcome
        return outcome

    def _expand(self, cell: int, depth: int, answers: list[Answer], tick: Tick) -> Tree | State:
        size, half = cell.bit_count(), 1 << (depth - 1)
        counts = [(cell & answer[0]).bit_count() for answer in answers]
        options = []
        by_point: dict[int, list[tuple[int, int, int, int]]] = {}
        for count, (mask, x, code, two_way) in [p for p in zip(counts, answers) if half <= p[0] <= size - half]:
            if two_way:
                options.append((min(count, size - count), x, [(count, mask, code, 1), (size - count, ~mask, code, 0)]))
            else:
                by_point.setdefault(x, []).append((count, mask, code, 1))
        options += [(sorted(parts)[-2][0], x, parts) for x, parts in by_point.items() if len(parts) > 1]
        if options and depth > 2:
            answers = [answer for count, answer in zip(counts, answers) if 2 <= count <= size - 2]
            if depth > 6 and len(self.concepts) > max(REINDEX_WIDTH, 14 * size):
                return self._reindexed(cell, answers, tick).solve_all(depth, tick)
        replies = []
        for _, x, parts in sorted(options, key=itemgetter(0), reverse=True):
            subtrees = []
            for i, (_, mask, code, agrees) in enumerate(sorted(parts, key=itemgetter(0))):  # the smallest fails first
                if len(subtrees) + len(parts) - i < 2:
                    break
                outcome = self.solve(cell & mask, depth - 1, answers, tick)
                if isinstance(outcome, State):
                    replies.append((x, code, agrees, outcome))
                    continue
                subtrees.insert(0 if agrees else 1, outcome)
                if len(subtrees) == 2:
                    return x, *subtrees
        self.top.states_made += 1
        self.top.keep_strategy &= self.top.states_made <= MAX_STRATEGY_STATES
        return State(depth - 1, tuple(replies) if self.top.keep_strategy else ())

    def solve_all(self, depth: int, tick: Tick) -> Tree | State:
        return self.solve((1 << len(self.concepts)) - 1, depth, self.answers, tick)

    def _reindexed(self, cell: int, answers: list[Answer], tick: Tick) -> Littlestone:
        """The same search on the cell's concepts alone, whose bitsets are far shorter."""
        kept, width = members(cell), len(self.concepts)
        digits = itemgetter(*(width - 1 - c for c in reversed(kept)))
        short = []
        for mask, x, code, two_way in answers:
            tick()
            short.append((int("".join(digits(f"{mask:0{width}b}")), 2), x, code, two_way))
        smaller = Littlestone(short, [self.concepts[c] for c in kept], self.keep_strategy)
        smaller.top = self.top
        return smaller


def _witness(question: Question, tree: Tree) -> Found:
    table, points, level = question.table, [], [tree]
    for _ in range(question.size):
        for x, a, b in level:
            if x is None:
                x = next(y for y in table.essential if table.columns[y].code(a) != table.columns[y].code(b))
            points.append(x)
        level = [child for node in level for child in node[1:]]
    concepts: list[Any] = []
    for leaf in level:
        while isinstance(leaf, tuple):  # a remembered tree may be deeper than asked
            leaf = leaf[1]
        concepts.append(leaf)
    return Found(question.size, points, concepts)


def _listed(root: State) -> list[list[int]]:
    """Each state but the root once, as [parent, point, label, side, mistakes]."""
    states, seen, listed = [root], {id(root)}, []
    for parent, state in enumerate(states):
        for x, code, agrees, child in state.replies:
            if id(child) not in seen:
                seen.add(id(child))
                states.append(child)
                listed.append([parent, x, code, agrees, child.mistakes])
    return listed
