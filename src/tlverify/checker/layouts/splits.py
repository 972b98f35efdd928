"""The witnesses in which each point splits the concepts in a way that is known beforehand."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, product
from typing import Any

from .agreements import FALSE, TRUE, Agreements
from .layout import Block, Demand, Layout, Reordering, Split, exchange, separation, tree_nodes


class SplitLayout(Layout):
    """With `loss`, the second side of a split need only differ from the first. Otherwise it has one label too."""

    def __init__(self, loss: bool) -> None:
        self.loss = loss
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
            first_side, _ = splits[0]
            first_rows[x] = rows[first_side[0]]
            for first, second in splits:
                for a, b in product(first, second):
                    table.assign(x, rows[a], rows[b], FALSE)
                for side in [first] if self.loss else [first, second]:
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


class CubeLayout(SplitLayout):
    """Point i splits the concepts by bit i of their number."""

    def concepts(self, size: int) -> int:
        return 1 << size

    def splits(self, size: int) -> list[list[Split]]:
        concepts = range(1 << size)
        return [[([c for c in concepts if not c >> i & 1], [c for c in concepts if c >> i & 1])] for i in range(size)]

    def candidate_symmetries(self, size: int) -> list[Sequence[int]]:
        concepts = range(1 << size)
        flips = [[c ^ (1 << i) for c in concepts] for i in range(size)]
        swaps = [[_with_bits_exchanged(c, i) for c in concepts] for i in range(size - 1)]
        return [*flips, *swaps]


def _with_bits_exchanged(number: int, i: int) -> int:
    """Bits i and i + 1."""
    differ = (number >> i & 1) != (number >> (i + 1) & 1)
    return number ^ (0b11 << i) if differ else number


class TreeLayout(SplitLayout):
    """The concepts are the leaves, and each node has its own point."""

    def concepts(self, size: int) -> int:
        return 1 << size

    def points(self, size: int) -> int:
        return (1 << size) - 1

    def splits(self, size: int) -> list[list[Split]]:
        return [[node] for node in tree_nodes(size)]

    def candidate_symmetries(self, size: int) -> list[Sequence[int]]:
        return [exchange(1 << size, left, right) for left, right in tree_nodes(size)]


class LevelTreeLayout(TreeLayout):
    """One point splits all the nodes of a level."""

    def points(self, size: int) -> int:
        return size

    def splits(self, size: int) -> list[list[Split]]:
        return [tree_nodes(size)[(1 << level) - 1 : (2 << level) - 1] for level in range(size)]


class ChainLayout(SplitLayout):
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


CUBE_LAYOUT = CubeLayout(loss=False)
LEVEL_TREE_LAYOUT = LevelTreeLayout(loss=False)
