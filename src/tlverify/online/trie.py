"""The game on one sequence: the trie of the class's patterns, with the value of each position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, cycle, islice

from ..checker.witnesses.trees import TrieNode, trie_of
from ..runtime.budget import Tick
from ..tables import Column, Table, members

ZERO = Fraction(0)


class Position:
    """The concepts that fit the labels so far. They agree until `round`, where `children` parts them by label code."""

    __slots__ = ("children", "concept", "expected", "rank", "round")

    def __init__(self, node: TrieNode) -> None:
        self.concept, self.round = node.concept, node.level
        self.children: dict[int, Position] = {}
        self.rank, self.expected = node.rank, ZERO  # the optimal deterministic and expected mistakes from here on


def game_on(table: Table, sequence: Sequence[int], tick: Tick) -> Position:
    """The first position."""
    root = trie_of(table, sequence, range(table.size), tick)
    start = Position(root)
    branching = [(root, start)] if root.children else []
    for node, position in branching:  # which grows as it is read, with each position before its children
        for code, child in node.children.items():
            position.children[code] = Position(child)
            if child.children:
                branching.append((child, position.children[code]))
    for _, position in reversed(branching):
        tick()
        position.expected = round_value(child.expected for child in position.children.values())
    return start


def round_value(values: Iterable[Fraction]) -> Fraction:
    """The largest (v_1 + ... + v_j + j - 1) / j over the j largest values."""
    first, *others = sorted(values, reverse=True)
    total, count = first, 1
    for value in others:
        if (value + 1) * count <= total:
            break
        total, count = total + value + 1, count + 1
    return total / count


def leaves(root: Position) -> list[int]:
    """One concept for each pattern, those with a common beginning side by side."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        pending += reversed(node.children.values())
        if not node.children:
            found.append(node.concept)
    return found


def crowded_parts(column: Column, cell: int) -> tuple[dict[int, int], int]:
    """The parts of a set of concepts that hold two or more, by label code, and the number of the other parts.

    No bitset is made for a label that one concept gives, or none.
    """
    if len(column.labels) <= 16:
        parts = column.split(cell)
        crowded = {code: part for code, part in parts.items() if part & (part - 1)}
        return crowded, len(parts) - len(crowded)
    counts = Counter(map(column.codes.__getitem__, members(cell)))
    crowded = {code: cell & column.mask(code) for code, count in counts.items() if count > 1}
    return crowded, len(counts) - len(crowded)


def padded(table: Table, sequence: Sequence[int], horizon: int) -> list[int]:
    """The sequence, then the points that it lacks, then all the points again. Later rounds never lower its value."""
    used, points = set(sequence), range(len(table.columns))
    return list(islice(chain(sequence, (x for x in points if x not in used), cycle(points)), horizon))
