"""Draws random witnesses from a small table, for the CEGAR loop of `find`.

When a solver proposes a table with a witness that the claim forbids, that witness is a counterexample, and a clause is
added to block it. Drawing many different ones from each table saves rounds of the loop.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product
from random import Random
from typing import Any, NamedTuple

from ..checker.core.definition import Definition
from ..checker.measures.defined import is_too_big
from ..runtime.budget import Tick
from ..tables import Column, Table, members
from .questions import Question
from .shapes import ShapeExplorer

BlockedWitness = dict[str, Any]
Cells = list[int]  # sets of concepts, one for each place in a witness
Frontier = tuple[tuple[int, int, int], ...]  # the nodes of a B tree yet to branch: concepts, height, heap number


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


class WitnessSampler:
    """Draws random witnesses from one small table. A method returns None only if the table has no such witness."""

    def __init__(self, columns: Sequence[Sequence[int]], everyone: int, random: Random, tick: Tick) -> None:
        """Each column lists, for each label of a point, the concepts that give it. The concepts must be distinct."""
        self.columns, self.everyone, self.random, self.tick = list(columns), everyone, random, tick
        self._dead: set[Any] = set()
        self._splits: dict[bool, list[tuple[int, int]]] = {}
        self._tall: dict[tuple[int, int, bool], list[tuple[int, int]]] = {}
        self._cores: dict[tuple[int, int], list[dict[int, list[list[int]]]]] = {}
        self._list_trees: dict[int, ListTreeSampler] = {}

    def cube(self, size: int, loss: bool) -> BlockedWitness | None:
        return self._one_of_each(self._cube([self.everyone], size, self._shuffled(self._all_splits(loss))))

    def tree(self, size: int, loss: bool) -> BlockedWitness | None:
        return self._one_of_each(self._tree(self.everyone, size, loss))

    def level_tree(self, size: int) -> BlockedWitness | None:
        return self._one_of_each(self._level_tree([], size))

    def branching_tree(self, size: int) -> BlockedWitness | None:
        levels: dict[int, int] = {}
        witness = self._one_of_each(self._branching(size, levels))
        return witness and witness | {"levels": [levels[node] for node in sorted(levels)]}

    def list_branching_tree(self, size: int, arity: int) -> BlockedWitness | None:
        if arity not in self._list_trees:
            self._list_trees[arity] = ListTreeSampler(self.columns, arity, self.random, self.tick)
        levels: dict[int, int] = {}
        witness = self._one_of_each(self._list_trees[arity].leaves(self.everyone, size, levels))
        return witness and witness | {"levels": [levels[node] for node in sorted(levels)]}

    def chain(self, size: int) -> BlockedWitness | None:
        splits = self._all_splits(loss=False)
        return self._one_of_each(self._chain([self.everyone], size, splits + [(b, a) for a, b in splits]))

    def shape(self, measure: Definition, size: int) -> BlockedWitness | None:
        """Runs the search for any shape, on a copy of the table with its rows and columns shuffled."""
        rows = self._shuffled(members(self.everyone))
        cells = ([next(y for y, part in enumerate(column) if part >> c & 1) for c in rows] for column in self.columns)
        table = Table([Column.of(column) for column in self._shuffled(list(cells))], range(len(rows)), None, None, None)
        if is_too_big(measure.shape(size), table, self.tick):
            return None
        found = ShapeExplorer(Question(table, measure, size), [], self.tick).witness((), self.tick)
        return found and {"concepts": [rows[c] for c in found.concepts]}

    def _one_of_each(self, cells: Cells | None) -> BlockedWitness | None:
        return None if cells is None else {"concepts": [self.random.choice(members(cell)) for cell in cells]}

    def _shuffled(self, items: Sequence[Any]) -> list[Any]:
        return self.random.sample(items, len(items))

    def _all_splits(self, loss: bool) -> list[tuple[int, int]]:
        """The pairs of sets that can be the two sides of a node: two labels of a point, or with `loss` one and the
        rest.
        """
        if loss not in self._splits:
            losses = ((part, self.everyone ^ part) for column in self.columns for part in column)
            pairs = (pair for column in self.columns for pair in combinations(column, 2))
            self._splits[loss] = list(dict.fromkeys(losses if loss else pairs))
        return self._splits[loss]

    def _cube(self, cells: Cells, size: int, splits: list[tuple[int, int]]) -> Cells | None:
        if not size:
            return cells
        self.tick()
        least = 1 << size - 1
        splits = [s for s in splits if all((cell & side).bit_count() >= least for cell in cells for side in s)]
        for i, split in enumerate(splits):
            if found := self._cube([cell & side for side in split for cell in cells], size - 1, splits[i + 1 :]):
                return found
        return None

    def _chain(self, cells: Cells, size: int, splits: list[tuple[int, int]]) -> Cells | None:
        if not size:
            return cells
        if (state := (size, *cells)) in self._dead:
            return None
        self.tick()
        splits = [(a, b) for a, b in splits if cells[-1] & b and all(cell & a for cell in cells)]
        for a, b in self._shuffled([(a, b) for a, b in splits if (cells[-1] & b).bit_count() >= size]):
            if found := self._chain([*(cell & a for cell in cells), cells[-1] & b], size - 1, splits):
                return found
        self._dead.add(state)
        return None

    def _roots(self, concepts: int, height: int, loss: bool) -> list[tuple[int, int]]:
        """The splits of these concepts that have a tree of one less than this height on each side."""
        key = concepts, height, loss
        if key not in self._tall:
            self.tick()
            least = 1 << height - 1
            splits = dict.fromkeys((concepts & a, concepts & b) for a, b in self._all_splits(loss))
            large = [(a, b) for a, b in splits if a.bit_count() >= least and b.bit_count() >= least]
            self._tall[key] = [s for s in large if all(self._has_tree(side, height - 1, loss) for side in s)]
        return self._tall[key]

    def _has_tree(self, concepts: int, height: int, loss: bool = False) -> bool:
        return concepts.bit_count() >= 1 << height and (height < 2 or bool(self._roots(concepts, height, loss)))

    def _tree(self, concepts: int, height: int, loss: bool) -> Cells | None:
        if not height:
            return [concepts]
        if not self._has_tree(concepts, height, loss):
            return None
        sides = self.random.choice(self._roots(concepts, height, loss))
        return [cell for side in sides for cell in self._tree(side, height - 1, loss) or ()]

    def _level_tree(self, sequence: list[Sequence[int]], size: int) -> Cells | None:
        self.tick()
        cells = self._shattered(self.everyone, sequence, size)
        if cells is None or len(sequence) == size:
            return cells
        for column in self._shuffled(self.columns):
            if column not in sequence and (cells := self._level_tree([*sequence, column], size)):
                return cells
        return None

    def _shattered(self, concepts: int, sequence: list[Sequence[int]], height: int) -> Cells | None:
        """The leaves of a tree on the sequence, each of which still has a tree for the rest of the height."""
        if not self._has_tree(concepts, height):
            return None
        if not sequence:
            return [concepts]
        found = []
        for part in self._shuffled(sequence[0]):
            if cells := self._shattered(concepts & part, sequence[1:], height - 1):
                found.append(cells)
                if len(found) == 2:
                    return found[0] + found[1]
        return None

    def _branching(self, size: int, levels: dict[int, int]) -> Cells | None:
        last = self._advance(((self.everyone, size, 1),), 0, levels) if self._has_tree(self.everyone, size) else None
        if last is None:
            return None
        pairs = (self.random.sample(members(concepts), 2) for concepts, _, _ in sorted(last, key=lambda node: node[2]))
        return [1 << concept for pair in pairs for concept in pair]

    def _advance(self, frontier: Frontier, level: int, levels: dict[int, int]) -> Frontier | None:
        """Adds points until every node has height 1, where any two concepts will do."""
        state = frozenset(node[:2] for node in frontier if node[1] > 1)
        if not state or state in self._dead:
            return None if state else frontier
        self.tick()
        for column in self._shuffled(self.columns):
            options = [self._moves(node, column) for node in frontier]
            for moves in product(*options):
                branched = [node[2] for node, move in zip(frontier, moves) if len(move) == 2]
                if branched and (found := self._advance(sum(moves, ()), level + 1, levels)):
                    levels.update(dict.fromkeys(branched, level))
                    return found
        self._dead.add(state)
        return None

    def _moves(self, node: tuple[int, int, int], column: Sequence[int]) -> list[Frontier]:
        """A node branches at the point, or waits with the concepts of one label."""
        concepts, height, number = node
        if height == 1:
            return [(node,)]
        parts = [concepts & part for part in column if self._has_tree(concepts & part, height - 1)]
        moves: list[Frontier] = [
            ((a, height - 1, 2 * number), (b, height - 1, 2 * number + 1))
            for a, b in combinations(self._shuffled(parts) if len(parts) > 2 else parts, 2)
        ]
        return moves + [((part, height, number),) for part in parts if self._has_tree(part, height)]

    def pseudo_cube(self, size: int, arity: int = 2) -> BlockedWitness | None:
        if (size, arity) not in self._cores:
            offered = [column for column in self.columns if len(column) >= arity]
            cores = (self._core(points, arity) for points in combinations(offered, size))
            self._cores[size, arity] = [core for core in cores if core]
        if not self._cores[size, arity]:
            return None
        core = self.random.choice(self._cores[size, arity])
        concepts, neighbours = [self.random.choice(list(core))], []
        for concept in concepts:  # which grows, as little as it can at each step
            named = [c for line in core[concept] for c in self._some_of(line, arity - 1, preferred=concepts)]
            concepts += [c for c in named if c not in concepts]
            neighbours.append(named)
        return {"concepts": concepts, "neighbours": neighbours}

    def _some_of(self, line: list[int], count: int, preferred: list[int]) -> list[int]:
        chosen: list[int] = []
        for _ in range(count):
            left = [c for c in line if c not in chosen]
            chosen.append(self.random.choice([c for c in left if c in preferred] or left))
        return chosen

    def _core(self, points: Sequence[Sequence[int]], arity: int) -> dict[int, list[list[int]]]:
        """The largest pseudo-cube on the points: for one concept of each pattern, its neighbours in each direction."""
        self.tick()
        labels = {c: [part for column in points for part in column if part >> c & 1] for c in members(self.everyone)}
        patterns = {tuple(pattern): c for c, pattern in labels.items()}
        lines = {c: list(self._lines(pattern)) for pattern, c in patterns.items()}
        alive = sum(1 << c for c in lines)

        def is_stranded(c: int) -> bool:
            return any((line & alive).bit_count() < arity - 1 for line in lines[c])

        while stranded := sum(1 << c for c in members(alive) if is_stranded(c)):
            alive ^= stranded
        return {c: [members(line & alive) for line in lines[c]] for c in members(alive)}

    def _lines(self, pattern: tuple[int, ...]) -> Iterator[int]:
        for direction in range(len(pattern)):
            line = self.everyone
            for i, part in enumerate(pattern):
                line &= ~part if i == direction else part
            yield line
