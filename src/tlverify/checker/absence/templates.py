"""The witness template of each dimension. witnesses.py defines the terms, and encodings/find.md has the proofs."""

from __future__ import annotations

import math
import operator
from abc import abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from typing import Any

from ..core.base import array, integer, members, require
from ..core.definition import Definition, Unstated
from ..core.shape import Shape
from .members import FALSE, TRUE
from .scope import Scope
from .witnesses import (
    Agreements,
    Block,
    PointConstraint,
    Reordering,
    Split,
    WitnessTemplate,
    agreement,
    exchange,
    leaf_count,
    node_count,
    separation,
    side_exchanges,
    tree_nodes,
)


class SplitTemplate(WitnessTemplate):
    """A witness in which each point splits the concepts in a fixed way: a cube, a tree or a chain.

    Each side of a split has one label. With `loss` (G and SG), the second side need only avoid the label of the first.
    """

    def __init__(self, loss: bool, ways: int = 2) -> None:
        self.loss, self.ways = loss, ways
        self._splits: dict[int, list[list[Split]]] = {}

    @abstractmethod
    def splits(self, size: int) -> list[list[Split]]:
        """For each point, how it must split the concepts 0, 1, and so on."""

    @abstractmethod
    def candidate_symmetries(self, size: int) -> list[Sequence[int]]:
        """Permutations of the concepts. Only those that map the set of constraints onto itself are used."""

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
        """A point's splits after the concepts are permuted, in a form that compares equal for equal constraints."""
        moved: list[Hashable] = []
        for split in splits:
            sides = [frozenset(images[c] for c in side) for side in split]
            moved.append(tuple(sides) if self.loss else frozenset(sides))
        return frozenset(moved)

    def constraints(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[PointConstraint]:
        if size not in self._splits:
            self._splits[size] = self.splits(size)
        return [
            [pair for split in splits for pair in separation(split, concepts, self.loss)]
            for splits in self._splits[size]
        ]


class CubeTemplate(SplitTemplate):
    """VC, N and G. Point i splits the concepts by digit i of their number, written to the base `ways`."""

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
    """The number with its digits i and i + 1 exchanged, to the base `ways`."""
    low, high = int(ways**i), int(ways ** (i + 1))
    rise = number // low % ways - number // high % ways
    return number + rise * (high - low)


class TreeTemplate(SplitTemplate):
    """L and SG. The concepts are the leaves, and each node has its own point."""

    def concepts(self, size: int) -> int:
        return leaf_count(size, self.ways)

    def points(self, size: int) -> int:
        return node_count(size, self.ways)

    def splits(self, size: int) -> list[list[Split]]:
        return [[node] for node in tree_nodes(size, self.ways)]

    def candidate_symmetries(self, size: int) -> list[Sequence[int]]:
        return side_exchanges(self.concepts(size), tree_nodes(size, self.ways))


class LevelTreeTemplate(TreeTemplate):
    """D. The concepts are the leaves, and one point splits all the nodes of a level."""

    def points(self, size: int) -> int:
        return size

    def splits(self, size: int) -> list[list[Split]]:
        nodes = tree_nodes(size, self.ways)
        starts = [node_count(level, self.ways) for level in range(size + 1)]
        return [nodes[start:stop] for start, stop in pairwise(starts)]


class ChainTemplate(SplitTemplate):
    """NT. Point i splits the first i concepts from the rest."""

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


class BranchingTemplate(WitnessTemplate):
    """B. The columns are a sequence of points, and the solver chooses at which of them each node branches."""

    further_keys = ("levels",)

    def __init__(self, ways: int = 2) -> None:
        self.ways = ways

    def concepts(self, size: int) -> int:
        return leaf_count(size, self.ways)

    def points(self, size: int) -> int:
        return node_count(size, self.ways)

    def state(self, table: Agreements, block: Block) -> None:
        for number, node in enumerate(tree_nodes(block.size, self.ways)):
            here = [table.formula.new("branches", number, x) for x in block.columns]
            later = [table.formula.new("branches later", number, x) for x in block.columns]
            table.add(*here)
            for place, x in enumerate(block.columns):
                for a, b, same in separation(node, block.rows):
                    table.add(-here[place], table.literal(x, a, b, same))
                for a, b, same in _waiting(node, block.rows):
                    table.add(-later[place], table.literal(x, a, b, same))
                if place > 0:
                    table.add(-here[place], later[place - 1])
                    table.add(-later[place], later[place - 1])

    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        for images in side_exchanges(rows, tree_nodes(size, self.ways)):
            yield images, range(self.points(size))

    def constraints(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[PointConstraint]:
        """The witness's "levels" say where in the sequence each node branches. Each level gives one constraint.

        With two ways, the lowest nodes have no level, since their two concepts need only differ somewhere.
        """
        nodes = tree_nodes(size, self.ways)
        # Two concepts branch where they first differ. Three may part in two steps, and never branch.
        placed = len(nodes) // 2 if self.ways == 2 else len(nodes)
        levels = [integer(level, "a level") for level in array(witness["levels"], "levels", placed)]
        parent_levels = [levels[(i - 1) // self.ways] if i > 0 else -1 for i in range(len(levels))]
        require(all(map(operator.lt, parent_levels, levels)), "a node's level is not below its parent's")
        constraints = []
        for now in sorted(set(levels)):
            constraint = []
            for node, parent_level, level in zip(nodes, parent_levels, levels):
                if level == now:
                    constraint += separation(node, concepts)
                elif parent_level < now < level:
                    constraint += _waiting(node, concepts)
            constraints.append(constraint)
        return constraints + [separation(node, concepts) for node in nodes[len(levels) :]]


def _waiting(node: Split, concepts: Sequence[int]) -> PointConstraint:
    """Before a node branches, all the leaves below it agree."""
    return agreement([concepts[leaf] for side in node for leaf in side])


class PseudoCubeTemplate(WitnessTemplate):
    """DS. A pseudo-cube can have any number of concepts, so the scope must limit the concepts or the labels."""

    further_keys = ("neighbours",)

    def __init__(self, ways: int = 2) -> None:
        self.ways = ways

    def concepts(self, size: int) -> int:
        return leaf_count(size, self.ways)

    def points(self, size: int) -> int:
        return size

    def rows(self, size: int, scope: Scope) -> int | None:
        limits = []
        if scope.concepts is not None:
            limits.append(scope.concepts)
        if scope.labels is not None:
            limits.append(scope.labels**size)
        if not limits:
            return None
        return 0 if scope.cyclic else min(limits)  # under a symmetry it is made of the class's own rows

    def has_room(self, size: int, concepts: int) -> bool:
        return concepts >= self.concepts(size)

    def takes_all_own_columns(self, size: int, own_columns: int) -> bool:
        return size == own_columns

    def state(self, table: Agreements, block: Block) -> None:
        """There is a member, and each member has `ways` - 1 different neighbours in the direction of each column."""
        member = self._members(table, block)
        table.add(*member.values())
        counted = member if self.ways == 2 else _first_of_each_pattern(table, block, member)
        for a, direction in product(member, block.columns):
            neighbours = []
            for b in member:
                differs_there_alone = [table.literal(x, a, b, same=x != direction) for x in block.columns]
                neighbours.append(table.all_of([*differs_there_alone, counted[b]]))
            if self.ways == 2:
                table.add(-member[a], *neighbours)
            else:
                possible = [neighbour for neighbour in neighbours if neighbour != FALSE]
                table.formula.at_least(possible, self.ways - 1, guard=member[a])

    def _members(self, table: Agreements, block: Block) -> dict[int, int]:
        """For each row that may be in the pseudo-cube, the literal that says it is."""
        if not table.order:
            return dict.fromkeys(block.rows, TRUE)
        # On all the columns, whole cycles of rows are members or not.
        step = table.order if self.takes_all_own_columns(block.size, table.own_columns) else 1
        groups = [table.formula.new("member", self.ways, a) for a in range(0, table.own_rows, step)]
        return {a: groups[a // step] for a in range(table.own_rows)}

    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        for a in range(rows - 1):
            yield exchange(rows, [a], [a + 1]), range(size)
        for x in range(size - 1):
            yield range(rows), exchange(size, [x], [x + 1])

    def constraints(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[PointConstraint]:
        """Each concept lists its `ways` - 1 neighbours for the first point, then those for the second, and so on."""
        edges, each = [], self.ways - 1
        neighbours = array(witness["neighbours"], "neighbours (one list a concept)", len(concepts))
        for concept, listed in zip(concepts, neighbours):
            for other in array(listed, "a concept's neighbours", size * each):
                inside = integer(other, "a neighbour") in concepts
                require(inside and other != concept, "a neighbour is not in the witness")
            for direction in range(size):
                line = [concept, *listed[direction * each : (direction + 1) * each]]
                require(len(set(line)) == self.ways, "a concept has the same neighbour twice in one direction")
                edges += [(a, b, direction) for a, b in combinations(line, 2)]
        return [[(a, b, direction != point) for a, b, direction in edges] for point in range(size)]


def _first_of_each_pattern(table: Agreements, block: Block, member: dict[int, int]) -> dict[int, int]:
    """For each row, a literal that can be true only if it is a member and no earlier one has its pattern."""
    first = {b: table.formula.new("first of its pattern", block.template.ways, b) for b in member}
    for b in member:
        table.add(-first[b], member[b])
    for a, b in combinations(member, 2):
        table.add(-first[b], -member[a], *(table.literal(x, a, b, same=False) for x in block.columns))
    return first


class ShapeTemplate(WitnessTemplate):
    """Any shape that names no label's value. It has a row for each condition, and a column for each point.

    Its rows may be equal, and no counting bound is assumed for it.
    """

    largest_size = 256

    def __init__(self, measure: Definition) -> None:
        self.measure = measure

    def shape(self, size: int) -> Shape:
        shape = self.measure.shape(size)
        if shape.has_values:
            raise Unstated(f"{self.measure.name} depends on which label is which, so no table of witnesses takes it")
        # Otherwise a constant point, with which a table may be padded, could make the shape occur.
        if not shape.points or not all(shape.separates(x, shape.mentions[x]) for x in range(shape.points)):
            raise Unstated(
                "a table of witnesses needs each point of a shape to keep two concepts apart, and that fails for "
                f"{self.measure.name} at size {size}; drop the idle point, or use w.differ or avoids= at it"
            )
        return shape

    def concepts(self, size: int) -> int:
        return len(self.shape(size).conditions)

    def points(self, size: int) -> int:
        return self.shape(size).points

    def largest_in(self, scope: Scope) -> float:
        return math.inf

    def has_rows_in(self, scope: Scope) -> bool:
        return True

    def require_room(self, name: str, size: int, concepts: list[int], rows: int) -> None:
        require(len(concepts) == self.concepts(size), f"a blocked witness for {name} needs a concept a condition")

    def fix_cells(self, table: Agreements, block: Block) -> dict[int, int]:
        for x, constraint in zip(block.columns, _constraints(self.shape(block.size), block.rows)):
            for a, b, same in constraint:
                if not table.agree[x][a][b]:
                    table.assign(x, a, b, TRUE if same else FALSE)
        return {}

    def state(self, table: Agreements, block: Block) -> None:
        """This adds a clause only if the shape contradicts itself."""
        for x, constraint in zip(block.columns, _constraints(self.shape(block.size), block.rows)):
            for a, b, same in constraint:
                table.add(table.literal(x, a, b, same))

    def reorderings(self, size: int, rows: int) -> Iterator[Reordering]:
        return iter(())

    def constraints(self, size: int, concepts: list[int], witness: dict[str, Any]) -> list[PointConstraint]:
        return _constraints(self.shape(size), concepts)


def _constraints(shape: Shape, rows: Sequence[int]) -> list[PointConstraint]:
    """The shape's point constraints on these rows. Each label is represented by the first row that gives it."""
    constraints: list[PointConstraint] = [[] for _ in range(shape.points)]
    first = [rows[members(givers)[0]] for givers in shape.givers]
    for y, label in enumerate(shape.labels):
        constraints[label.point] += [(first[y], rows[i], True) for i in members(shape.givers[y])[1:]]
        constraints[label.point] += [(first[y], rows[i], False) for i in members(shape.avoiders[y])]
    for a, b in sorted(shape.differ):
        constraints[shape.labels[a].point].append((first[a], first[b], False))
    return constraints
