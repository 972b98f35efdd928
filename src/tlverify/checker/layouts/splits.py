"""The witnesses in which each point splits the concepts in a way that is known beforehand."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from typing import Any

from .agreements import FALSE, TRUE, Agreements
from .layout import (
    Block,
    Demand,
    Layout,
    Reordering,
    Split,
    leaf_count,
    node_count,
    separation,
    side_exchanges,
    tree_nodes,
)


class SplitTemplate(Layout):
    """With `loss`, the second side of a split need only differ from the first. Otherwise each has one label."""

    def __init__(self, loss: bool, ways: int = 2) -> None:
        self.loss, self.ways = loss, ways
        self._splits: dict[int, list[list[Split]]] = {}

    @abstractmethod
    def splits(self, size: int) -> list[list[Split]]:
        """For each point, how it must split the concepts 0, 1, and so on."""

    @abstractmethod
    def candidate_symmetries(self, size: int) -> list[Sequence[int]]:
        """Permutations of the concepts. Only those that map the set of demands onto itself are used."""

    def points(self, size: int) -> int:
        return size

    def fix_cells(self, table: Agreements, block: Block) -> dict[int, int]:
        rows, first_rows = block.rows, {}
        for x, splits in zip(block.columns, self.splits(block.size)):
            first_side = splits[0][0]
            first_rows[x] = rows[first_side[0]]
            for split in splits:
                for first, second in combinations(split, 2):
                    for a, b in product(first, second):
                        table.assign(x, rows[a], rows[b], FALSE)
                for side in split[:1] if self.loss else split:
                    for a, b in combinations(side, 2):
                        table.assign(x, rows[a], rows[b], TRUE)
        return first_rows

    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        points = self.splits(size)
        point_of = {self._moved(splits, range(rows)): x for x, splits in enumerate(points)}
        for images in self.candidate_symmetries(size):
            moved = [self._moved(splits, images) for splits in points]
            if set(moved) == point_of.keys():
                yield images, [point_of[splits] for splits in moved]

    def _moved(self, splits: list[Split], images: Sequence[int]) -> frozenset[Hashable]:
        """A point's demand after the concepts have moved, in a form that is equal for equal demands."""
        moved: list[Hashable] = []
        for split in splits:
            sides = [frozenset(images[c] for c in side) for side in split]
            moved.append(tuple(sides) if self.loss else frozenset(sides))
        return frozenset(moved)

    def demands(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[Demand]:
        if size not in self._splits:
            self._splits[size] = self.splits(size)
        return [
            [pair for split in splits for pair in separation(split, concepts, self.loss)]
            for splits in self._splits[size]
        ]


class CubeTemplate(SplitTemplate):
    """Point i splits the concepts by digit i of their number, written to the base `ways`."""

    def concepts(self, size: int) -> int:
        return leaf_count(size, self.ways)

    def splits(self, size: int) -> list[list[Split]]:
        return [[split] for split in _splits_by_digit(size, self.ways)]

    def candidate_symmetries(self, size: int) -> list[Sequence[int]]:
        count = self.concepts(size)
        flips = side_exchanges(count, _splits_by_digit(size, self.ways))
        swaps = [[_with_digits_exchanged(c, i, self.ways) for c in range(count)] for i in range(size - 1)]
        return [*flips, *swaps]


@cache
def _splits_by_digit(size: int, ways: int) -> list[Split]:
    concepts = range(ways**size)
    return [tuple([c for c in concepts if c // ways**i % ways == digit] for digit in range(ways)) for i in range(size)]


def _with_digits_exchanged(number: int, i: int, ways: int) -> int:
    """Digits i and i + 1."""
    low, high = int(ways**i), int(ways ** (i + 1))
    rise = number // low % ways - number // high % ways
    return number + rise * (high - low)


class TreeTemplate(SplitTemplate):
    """The concepts are the leaves, and each node has its own point."""

    def concepts(self, size: int) -> int:
        return leaf_count(size, self.ways)

    def points(self, size: int) -> int:
        return node_count(size, self.ways)

    def splits(self, size: int) -> list[list[Split]]:
        return [[node] for node in tree_nodes(size, self.ways)]

    def candidate_symmetries(self, size: int) -> list[Sequence[int]]:
        return side_exchanges(self.concepts(size), tree_nodes(size, self.ways))


class LevelTreeTemplate(TreeTemplate):
    """One point splits all the nodes of a level."""

    def points(self, size: int) -> int:
        return size

    def splits(self, size: int) -> list[list[Split]]:
        nodes = tree_nodes(size, self.ways)
        starts = [node_count(level, self.ways) for level in range(size + 1)]
        return [nodes[start:stop] for start, stop in pairwise(starts)]


class ChainTemplate(SplitTemplate):
    """Point i splits the first i concepts from the rest."""

    largest_size = 256

    def concepts(self, size: int) -> int:
        return size + 1

    def largest_with(self, concepts: int) -> int:
        return concepts - 1

    def splits(self, size: int) -> list[list[Split]]:
        return [[(range(i), range(i, size + 1))] for i in range(1, size + 1)]

    def candidate_symmetries(self, size: int) -> list[Sequence[int]]:
        return [range(size, -1, -1)]


CUBE_TEMPLATE = CubeTemplate(loss=False)
LEVEL_TREE_TEMPLATE = LevelTreeTemplate(loss=False)
