"""The game on one sequence: the trie of the class's patterns, with the value of each position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, cycle, islice

from ..runtime.budget import Tick
from ..search.questions import Found
from ..tables import Column, Table, members

ZERO = Fraction(0)


class Node:
    """The concepts that fit the labels so far. They agree until `round`, where `children` parts them by label code."""

    __slots__ = ("children", "concept", "expected", "rank", "round")

    def __init__(self, concept: int) -> None:
        self.concept, self.round = concept, -1
        self.children: dict[int, Node] = {}
        self.rank, self.expected = 0, ZERO  # the optimal deterministic and expected mistakes from here on


def trie_of(table: Table, sequence: Sequence[int], tick: Tick, among: Sequence[int] = ()) -> Node:
    """The root, for all the concepts or those `among`. Only nodes that branch are made."""
    first_round = {x: t for t, x in reversed(list(enumerate(sequence)))}
    root = Node(among[0] if among else 0)
    waiting: list[tuple[Node, Sequence[int]]] = [(root, among or range(table.size))]
    branching = []
    for x in dict.fromkeys(sequence):
        codes, current, waiting = table.columns[x].codes, waiting, []
        for node, concepts in current:
            tick()
            groups: dict[int, list[int]] = {}
            for concept in concepts:
                groups.setdefault(codes[concept], []).append(concept)
            if len(groups) == 1:
                waiting.append((node, concepts))
                continue
            node.round, node.children = first_round[x], {code: Node(group[0]) for code, group in groups.items()}
            waiting += [(node.children[code], group) for code, group in groups.items() if len(group) > 1]
            branching.append(node)
    for node in reversed(branching):
        tick()
        ranks = [child.rank for child in node.children.values()]
        node.rank = max(ranks) + (ranks.count(max(ranks)) > 1)
        node.expected = round_value(child.expected for child in node.children.values())
    return root


def round_value(values: Iterable[Fraction]) -> Fraction:
    """The largest (v_1 + ... + v_j + j - 1) / j over the j largest values."""
    first, *others = sorted(values, reverse=True)
    total, count = first, 1
    for value in others:
        if (value + 1) * count <= total:
            break
        total, count = total + value + 1, count + 1
    return total / count


def leaves(root: Node) -> list[int]:
    """One concept for each pattern, those with a common beginning side by side."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        pending += reversed(node.children.values())
        if not node.children:
            found.append(node.concept)
    return found


def witness_of(root: Node, sequence: Sequence[int], size: int) -> Found:
    """2^size concepts in leaf order and the points at which they branch, for a trie of at least that rank."""
    level, rounds = [root], set()
    for rank in reversed(range(size)):
        below = []
        for node in level:
            while len(able := [child for child in node.children.values() if child.rank >= rank]) < 2:
                (node,) = able
            rounds.add(node.round)
            below += able[:2]
        level = below
    return Found(size, [sequence[t] for t in sorted(rounds)], [node.concept for node in level])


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
