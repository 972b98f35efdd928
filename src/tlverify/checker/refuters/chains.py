"""Chains, built from the front by a recursion that forgets the order of the earlier points.

Part way along a chain, the concepts to come lie in a *cell*, and the later labels g must be among those that all the
earlier concepts give: the *open* labels. A *move* takes a point with two labels f and g, of which g is open. A concept
that gives g *leaves* the cell and closes the labels that it does not give. The concepts that give f stay.

A set of labels is an integer with a bit for each label of each essential point.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add, and_, or_
from typing import Any

from ..core.base import Runner, Tick, TooLarge, array, bitset, fields, members, never_stop, ticking
from ..core.definition import Definition
from ..core.table import Table
from .cases import ByCases, Nested, Walk, result_of

MAX_BITS = 2**32  # for the labels of every concept; and again for the memo
EVERY_LABEL = -1

# These only choose among lemmas that always hold.
LONGEST_PROBE = 64
MOST_SPARSE_BITS = 2**18  # concepts times labels
MOST_RARE_SHARE = 0.4  # of the table's entries
FAILURES_BEFORE_HEIGHTS = 1000
HEIGHTS_A_FAILURE = 100  # a class may have far more sets to measure than the search has states


class Labels:
    """The labels of some points, numbered point after point. All but the commonest of each point are *rare*."""

    def __init__(self, table: Table, points: list[int], tick: Tick) -> None:
        self.givers: list[int] = []  # for each label, the concepts that give it
        self.at_point: dict[int, int] = {}
        self.rare, firsts = 0, []
        for x in ticking(points, tick):
            column, first = table.columns[x], len(self.givers)
            firsts.append(first)
            self.givers += map(column.mask, range(len(column.labels)))
            self.at_point[x] = (1 << len(self.givers)) - (1 << first)
            self.rare |= self.at_point[x] ^ 1 << first + column.counts.index(max(column.counts))
        rows = zip(*(table.columns[x].codes for x in ticking(points, tick)))
        self.given_by = [bitset(map(add, firsts, row), len(self.givers)) for row in ticking(rows, tick)]  # by concept


class Heights:
    """The *height* of a set is how many times in a row it can be made smaller by intersecting it with one of `sets`."""

    def __init__(self, sets: list[int], may_empty: bool) -> None:
        self.sets, self.may_empty = sets, may_empty
        self.allowance = HEIGHTS_A_FAILURE * FAILURES_BEFORE_HEIGHTS  # how many more it may work out
        self._known: dict[int, int] = {}

    def at_most(self, whole: int, tick: Tick) -> int:
        """The height, or once the allowance is spent a larger number."""
        if whole in self._known or self.allowance <= 0:
            return self._known.get(whole, whole.bit_count())
        tick()
        self.allowance -= 1
        height = 0
        for part in {whole & each for each in self.sets} - {whole}:
            if part or self.may_empty:
                height = max(height, 1 + self.at_most(part, tick))
        if len(self._known) * 2000 > MAX_BITS:
            self._known.clear()
        self._known[whole] = height
        return height


class ChainWalk(Walk):
    ordered = True
    labels: Labels  # from the first case on, as a search or a twin has no use for them

    def __init__(self, table: Table, measure: Definition, size: int, tick: Tick = never_stop) -> None:
        super().__init__(table, measure, size, tick)
        counts = [table.columns[x].counts for x in ticking(self.points, tick)]
        self.label_count = sum(map(len, counts))
        if self.label_count * table.size > MAX_BITS:
            raise TooLarge(f"the labels of all concepts need more than the limit of {MAX_BITS >> 23} MiB")
        mostly_common = sum(map(max, counts)) >= (1 - MOST_RARE_SHARE) * table.size * len(counts)
        self.is_sparse = mostly_common and self.label_count * table.size <= MOST_SPARSE_BITS
        # By cell and prefix: (open labels, moves) for which there is no chain, and for which there is one.
        self._outcomes: dict[tuple[int, tuple[int, ...], bool], list[tuple[int, int]]] = {}
        self._dividing: dict[int, int] = {}
        self._remembered = self._failures = 0
        self._heights: tuple[Heights, ...] = ()  # of cells and of labels, while they are in use

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        if not hasattr(self, "labels"):
            self.labels = Labels(self.table, self.points, tick)
        return result_of(self._has_chain(self.table.everyone, EVERY_LABEL, self.size, tuple(prefix), tick))

    def _has_chain(self, cell: int, open_labels: int, need: int, prefix: tuple[int, ...], tick: Tick) -> Nested:
        """Whether `need` moves can be made in a row, the first of them at the points of `prefix`."""
        if need == 0:
            return True
        tick()
        open_labels &= self.dividing(cell)
        if any(need >= moves and not open_labels & ~were for were, moves in self._known(cell, prefix, False)):
            return False
        if any(need <= moves and not were & ~open_labels for were, moves in self._known(cell, prefix, True)):
            return True
        if not self._has_room(cell, open_labels, need, tick):
            return False
        found = yield from self._has_move(cell, open_labels, need, prefix, tick)
        self._make_room()
        self._outcomes.setdefault((cell, prefix, found), []).append((open_labels, need))
        if not found:
            self._note_failure()
        return found

    def _has_move(self, cell: int, open_labels: int, need: int, prefix: tuple[int, ...], tick: Tick) -> Nested:
        failed: list[tuple[int, int]] = []
        moves = sorted(self._moves(cell, open_labels, need, prefix), key=lambda move: -move[0].bit_count())
        for staying, leaving in moves:
            usable = open_labels & self.dividing(staying)
            if not self._has_labels_for(staying, usable, need - 1, tick):
                continue
            # A *probe* asks whether the cell holds the rest of a chain at all. That answer serves many prefixes.
            probes = need <= LONGEST_PROBE and not self._heights
            if probes and not (yield self._has_chain(staying, EVERY_LABEL, need - 1, prefix[1:], tick)):
                continue
            for stayed, left in failed:  # with the same concept leaving, a smaller cell does no better
                if staying & stayed == staying:
                    leaving &= ~left
            failed.append((staying, leaving))
            left_open = {usable & self.labels.given_by[concept] for concept in members(leaving)}
            for labels in sorted(left_open, key=int.bit_count, reverse=True):
                if (yield self._has_chain(staying, labels, need - 1, prefix[1:], tick)):
                    return True
        return False

    def _moves(self, cell: int, open_labels: int, need: int, prefix: tuple[int, ...]) -> Iterator[tuple[int, int]]:
        """For each label f, the concepts that stay, if they are enough, and those of which one may leave."""
        givers, dividing = self.labels.givers, self.dividing(cell)
        for x in prefix[:1] or self.points:
            if choices_of_g := self.labels.at_point[x] & open_labels:
                with_g = cell & reduce(or_, (givers[g] for g in members(choices_of_g)))
                for f in members(self.labels.at_point[x] & dividing):
                    if (cell & givers[f]).bit_count() >= need:
                        yield cell & givers[f], with_g & ~givers[f]

    def _has_labels_for(self, cell: int, open_labels: int, need: int, tick: Tick) -> bool:
        """This and the next are false only if counting rules out so many moves."""
        if open_labels.bit_count() < need or not self._heights:
            return open_labels.bit_count() >= need
        of_cells, of_labels = self._heights
        with_rare_f = min(of_cells.at_most(cell, tick), (open_labels & ~self.labels.rare).bit_count())
        return with_rare_f + of_labels.at_most(open_labels & self.labels.rare, tick) >= need

    def _has_room(self, cell: int, open_labels: int, need: int, tick: Tick) -> bool:
        if cell.bit_count() <= need or not self._has_labels_for(cell, open_labels, need, tick):
            return False
        # The i-th concept, counted from 0, gives the labels g of the last need - i moves.
        given = sorted(((open_labels & self.labels.given_by[c]).bit_count() for c in members(cell)), reverse=True)
        return all(given[i] >= need - i for i in range(need))

    def _note_failure(self) -> None:
        """In a sparse class that proves hard, heights take the place of probes for as long as they are cheap."""
        self._failures += 1
        if any(heights.allowance <= 0 for heights in self._heights):
            self._heights = ()
        for heights in self._heights:
            heights.allowance += HEIGHTS_A_FAILURE
        if self.is_sparse and self._failures == FAILURES_BEFORE_HEIGHTS:
            rare_givers = [self.labels.givers[label] for label in members(self.labels.rare)]
            self._heights = Heights(rare_givers, may_empty=False), Heights(self.labels.given_by, may_empty=True)

    def dividing(self, cell: int) -> int:
        """The labels that some concepts of the cell give, but not all. No others can be an f or a g in it."""
        if cell not in self._dividing:
            self._make_room()
            rows = [self.labels.given_by[concept] for concept in members(cell)]
            self._dividing[cell] = reduce(or_, rows) & ~reduce(and_, rows)
        return self._dividing[cell]

    def _known(self, cell: int, prefix: tuple[int, ...], found: bool) -> Sequence[tuple[int, int]]:
        return self._outcomes.get((cell, prefix, found), ())

    def _make_room(self) -> None:
        """For one more entry in the memo."""
        self._remembered += self.table.size + self.label_count + 2000
        if self._remembered > MAX_BITS:
            self._outcomes, self._dividing, self._remembered = {}, {}, 0


by_cases = ByCases(ChainWalk)


def by_chain_states(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """This evidence lists states of the recursion. The walk finds its own, so it is read as a single case."""
    array(fields(evidence, "the evidence", ["kind", "states"])["states"], "states")
    by_cases(measure, table, bound, {"kind": "cases", "cases": None}, runner)
