"""Draws random witnesses for B@k from a small table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, combinations, product
from random import Random
from typing import NamedTuple

from ..runtime.budget import Tick


class OpenNode(NamedTuple):
    """A leaf, or a node that has yet to branch."""

    number: int  # in heap order, from 0
    concepts: int
    height: int


OpenNodes = tuple[OpenNode, ...]


class ListTreeSampler:
    """Draws random witnesses for B@k. The search is complete: it returns None only if the table has none."""

    def __init__(self, columns: Sequence[Sequence[int]], arity: int, random: Random, tick: Tick) -> None:
        """Each column lists, for each label of a point, the concepts that give it. `arity` is k + 1."""
        self.columns = [column for column in columns if len(column) >= arity]
        self.arity, self.random, self.tick = arity, random, tick
        self._dead: set[frozenset[tuple[int, int]]] = set()
        self._tall: dict[tuple[int, int], bool] = {}

    def leaves(self, concepts: int, height: int, levels: dict[int, int]) -> list[int] | None:
        """The concepts that reach each leaf. The level of each node is put into `levels`."""
        if not self._has_tree(concepts, height):
            return None
        last = self._advance((OpenNode(0, concepts, height),), 0, levels)
        return None if last is None else [leaf.concepts for leaf in sorted(last)]

    def _has_tree(self, concepts: int, height: int) -> bool:
        """Whether L@k reaches the height, as it must if B@k does."""
        if concepts.bit_count() < self.arity**height:
            return False
        if height and (concepts, height) not in self._tall:
            self.tick()
            children = (self._tall_parts(concepts, column, height - 1) for column in self.columns)
            self._tall[concepts, height] = any(len(parts) >= self.arity for parts in children)
        return not height or self._tall[concepts, height]

    def _tall_parts(self, concepts: int, column: Sequence[int], height: int) -> list[int]:
        return [concepts & part for part in column if self._has_tree(concepts & part, height)]

    def _advance(self, nodes: OpenNodes, level: int, levels: dict[int, int]) -> OpenNodes | None:
        """Adds points, at each of which some node branches, until only leaves are left."""
        state = frozenset((node.concepts, node.height) for node in nodes if node.height)
        if not state:
            return nodes
        if state in self._dead:
            return None
        for column in self.random.sample(self.columns, len(self.columns)):
            for moves in product(*(self._moves(node, column) for node in nodes)):
                self.tick()
                branched = [node.number for node, move in zip(nodes, moves) if len(move) > 1]
                if branched and (found := self._advance(tuple(chain(*moves)), level + 1, levels)):
                    levels.update(dict.fromkeys(branched, level))
                    return found
        self._dead.add(state)
        return None

    def _moves(self, node: OpenNode, column: Sequence[int]) -> list[OpenNodes]:
        """A node branches at the point, or waits with the concepts of one label."""
        if not node.height:
            return [(node,)]
        parts = self._tall_parts(node.concepts, column, node.height - 1)
        self.random.shuffle(parts)
        if node.height == 1 and len(parts) >= self.arity:  # that finishes it, so no other move is better
            return [self._children(node, parts[: self.arity])]
        branching = [self._children(node, chosen) for chosen in combinations(parts, self.arity)]
        return branching + [(node._replace(concepts=part),) for part in parts if self._has_tree(part, node.height)]

    def _children(self, node: OpenNode, parts: Sequence[int]) -> OpenNodes:
        first = self.arity * node.number + 1
        return tuple(OpenNode(first + i, part, node.height - 1) for i, part in enumerate(parts))
