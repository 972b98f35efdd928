"""Circuits that compute the measures of an unknown class on few points (members.py).

Unless it says otherwise, a function returns a literal that is true exactly when its measure is at least `size` >= 1.
Saved refutations depend on every gate and its position. The proofs are in encodings/few-points.md.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, permutations, product

from ..core.base import TooLarge
from ..core.formula import WORK_AN_ITEM
from ..core.shape import Shape
from ..shapes.plan import Cells, clusters_of, plan_of
from .members import FALSE, Members

MOST_POINTS = 64  # in a shape; the recursion is as deep


def _questions(members: Members, x: int, ways: int, loss: bool) -> list[Sequence[int]]:
    """For each choice of `ways` labels at x, their cells. With `loss`, the cell of one label and its complement."""
    if loss:
        return [(part, members.everyone ^ part) for part in members.parts[x]]
    return members.gates.formula.counted(combinations(members.parts[x], min(ways, members.labels + 1)))


def cube(members: Members, size: int, ways: int = 2, loss: bool = False) -> int:
    """VC, N, N@k and G."""
    gates = members.gates
    return gates.any_of(
        gates.all_of(map(members.some, members.cells(questions)))
        for points in members.point_sets(size)
        for questions in product(*(_questions(members, x, ways, loss) for x in points))
    )


def tree(members: Members, size: int, ways: int = 2, loss: bool = False) -> int:
    """L, L@k and SG. A path asks no point twice, as one answer would then hold no concept."""
    gates = members.gates
    questions = [question for x in members.points for question in _questions(members, x, ways, loss)]

    @cache
    def has_tree(cell: int, depth: int) -> int:
        if not depth or not cell:
            return members.some(cell)
        splitting = (question for question in questions if all(cell & answer for answer in question))
        return gates.any_of(gates.all_of(has_tree(cell & answer, depth - 1) for answer in q) for q in splitting)

    return has_tree(members.everyone, size) if size <= len(members.points) else FALSE


def level_tree(members: Members, size: int, ways: int = 2) -> int:
    """D and D@k."""
    gates = members.gates

    @cache
    def has_tree(cell: int, levels: tuple[int, ...]) -> int:
        if not levels:
            return members.some(cell)
        gates.formula.spend(WORK_AN_ITEM)
        children = [has_tree(cell & part, levels[1:]) for part in members.parts[levels[0]]]
        return gates.at_least(children, ways)

    orders = (order for points in members.point_sets(size) for order in permutations(points))
    return gates.any_of(has_tree(members.everyone, order) for order in orders)


def branching_tree(members: Members, size: int, ways: int = 2, depth: int | None = None) -> int:
    """B and B@k: the trie of some order of all the points has that rank. For B_T, of so many of the points."""
    gates = members.gates

    @cache
    def has_rank(cell: int, levels: tuple[int, ...], rank: int) -> int:
        if not rank:
            return members.some(cell)
        if rank > len(levels):
            return FALSE
        gates.formula.spend(WORK_AN_ITEM)
        children = [cell & part for part in members.parts[levels[0]]]
        branches = gates.at_least([has_rank(child, levels[1:], rank - 1) for child in children], ways)
        return gates.any_of([branches, *(has_rank(child, levels[1:], rank) for child in children)])

    length = len(members.points) if depth is None else min(depth, len(members.points))
    orders = permutations(members.points, length) if size <= length and ways <= members.labels else ()
    return gates.any_of(has_rank(members.everyone, order, size) for order in orders)


def chain(members: Members, size: int) -> int:
    """NT."""
    gates = members.gates

    def occurs(labels: Sequence[tuple[int, ...]]) -> int:
        """Each point has a cell for the concepts before it, and one for the rest."""
        cells = [members.everyone] * (size + 1)
        for position, (before, after) in enumerate(labels, 1):
            cells = [cell & (before if i < position else after) for i, cell in enumerate(cells)]
        return gates.all_of(map(members.some, cells))

    orders = (order for points in members.point_sets(size) for order in permutations(points))
    return gates.any_of(
        occurs(labels) for order in orders for labels in product(*(permutations(members.parts[x], 2) for x in order))
    )


def pseudo_cube(members: Members, size: int, ways: int = 2) -> int:
    """DS and DS@k."""
    return members.gates.any_of(_survives_peeling(members, points, ways) for points in members.point_sets(size))


def _survives_peeling(members: Members, points: Sequence[int], ways: int) -> int:
    """Whether a pseudo-cube lies on these points: some pattern is left after dropping all that lack neighbours.

    Each pass drops at least one pattern until nothing changes, so as many passes as patterns are enough.
    """
    gates, labels = members.gates, range(members.labels)
    alive = dict(zip(product(labels, repeat=len(points)), map(members.some, members.patterns(points))))

    def has_neighbours(pattern: tuple[int, ...], i: int) -> int:
        return gates.at_least([alive[(*pattern[:i], y, *pattern[i + 1 :])] for y in labels], ways)

    # With as many labels as ways, only the whole grid is a pseudo-cube.
    if members.labels <= ways:
        return gates.all_of(alive.values()) if members.labels == ways else FALSE
    for _ in range(len(alive)):
        alive = {p: gates.all_of([alive[p], *(has_neighbours(p, i) for i in range(len(p)))]) for p in alive}
    return gates.any_of(alive.values())


def occurrence(members: Members, shape: Shape) -> int:
    """True exactly when the shape occurs among the members. The circuit follows the steps of the shape's plan."""
    if shape.points > MOST_POINTS:
        raise TooLarge(f"a shape of more than {MOST_POINTS} points is too large to encode for an unknown class")
    circuit = _ShapeCircuit(members, shape)
    roots = (number for number, step in enumerate(circuit.steps) if step.parent is None)
    return members.gates.all_of(circuit.completes(number, (members.everyone,)) for number in roots)


class _ShapeCircuit:
    def __init__(self, members: Members, shape: Shape) -> None:
        self.members, self.gates, self.tick = members, members.gates, members.gates.formula.tick
        self.steps = plan_of(shape, self.tick)
        passed_on = ({g for child in step.children for g in self.steps[child].inputs} for step in self.steps)
        self.clusters = [
            clusters_of(shape, step, set(), groups, self.tick) for step, groups in zip(self.steps, passed_on)
        ]
        self._known: dict[tuple[int, tuple[int, ...]], int] = {}

    def completes(self, number: int, inputs: tuple[int, ...]) -> int:
        """True when the points and labels of this step, and of the steps below it, can be chosen."""
        if (number, inputs) not in self._known:
            self._known[number, inputs] = self.gates.any_of(self._at(number, inputs, x) for x in self.members.points)
        return self._known[number, inputs]

    def _at(self, number: int, inputs: tuple[int, ...], x: int) -> int:
        """The same, with x as the step's point. Labels that no later step depends on are chosen independently."""
        gates, column = self.gates, self.members.table.columns[x]
        settled, lasting = [], []
        for cluster in self.clusters[number]:
            labellings = gates.formula.counted(cluster.ways(column, inputs, self.tick))
            if cluster.matters_later:
                lasting.append(labellings)
            else:
                settled.append(gates.any_of(self._all_held(labelling.values()) for labelling in labellings))
        going_on = gates.any_of(self._goes_on(number, inputs, choice) for choice in product(*lasting))
        return gates.all_of([*settled, going_on])

    def _goes_on(self, number: int, inputs: tuple[int, ...], choice: tuple[Cells, ...]) -> int:
        step, narrowed = self.steps[number], {g: cell for labelling in choice for g, cell in labelling.items()}
        cells = [narrowed.get(g, inputs[group.source]) for g, group in enumerate(step.groups)]
        below = [self.completes(child, tuple(cells[g] for g in self.steps[child].inputs)) for child in step.children]
        return self.gates.all_of([self._all_held(cells), *below])

    def _all_held(self, cells: Iterable[int]) -> int:
        return self.gates.all_of(map(self.members.some, cells))


def has_hard_member(members: Members, size: int) -> int:
    """TD: there is a member that shares its pattern with another on every set of `size` - 1 points."""
    gates, sets = members.gates, list(combinations(members.points, min(size - 1, len(members.points))))

    def has_company(row: tuple[int, ...], points: tuple[int, ...]) -> int:
        (cell,) = members.cells([[members.parts[x][row[x]]] for x in points])
        return members.two(cell)

    if size > len(members.points):
        return FALSE
    one_row_a_literal = dict(zip(members.literals, members.rows))
    return gates.any_of(
        gates.all_of([member, *(has_company(row, points) for points in sets)])
        for member, row in one_row_a_literal.items()
    )


def require_all_hard(members: Members, size: int) -> None:
    """Adds clauses that say: no member has a teaching set of fewer than `size` points."""
    for points in members.point_sets(min(size - 1, len(members.points))):
        for cell in members.patterns(points):
            members.gates.require(-members.some(cell), members.two(cell))


def require_hard_subclass(members: Members, size: int) -> None:
    """Adds clauses that can be met exactly when RTD >= `size`: some subclass has only concepts that hard to teach."""
    subclass = members.another(f"hard at {size}, after {len(members.gates.formula.variables)}")
    for inner, outer in dict.fromkeys(zip(subclass.literals, members.literals)):
        members.gates.require(-inner, outer)
    require_all_hard(subclass, size)


def _is_shattered(members: Members, points: Sequence[int]) -> int:
    return members.gates.all_of(map(members.some, members.patterns(points)))


def _holds_cube(members: Members, points: Sequence[int]) -> int:
    """True when the members take every pattern on these points, under one labelling of all the other points."""
    gates, others = members.gates, [x for x in members.points if x not in points]
    rows = range(len(members.rows))
    moving = sum(1 << (len(members.points) - 1 - x) for x in points)  # the number of a row is the row in binary
    corners = [row for row in rows if not row & ~moving]
    bases = (cell.bit_length() - 1 & ~moving for cell in members.patterns(others))
    return gates.any_of(gates.all_of(members.literals[base | corner] for corner in corners) for base in bases)


def ample(members: Members) -> int:
    """Each shattered set is the set of directions of a whole cube of members."""
    gates = members.gates
    sets = (points for size in range(1, len(members.points) + 1) for points in members.point_sets(size))
    return gates.all_of(gates.any_of([-_is_shattered(members, each), _holds_cube(members, each)]) for each in sets)


def maximum(members: Members) -> int:
    """The class is ample, and of each size either all the sets of points are shattered or none is."""
    gates, conditions = members.gates, [ample(members)]
    for size in range(1, len(members.points) + 1):
        shattered = [_is_shattered(members, points) for points in members.point_sets(size)]
        conditions.append(gates.any_of([gates.all_of(shattered), -gates.any_of(shattered)]))
    return gates.all_of(conditions)


def intersection_closed(members: Members) -> int:
    gates, literals = members.gates, members.literals
    pairs = ((a, b) for a, b in combinations(range(len(literals)), 2) if a & b != a)
    return gates.all_of(gates.any_of([-literals[a], -literals[b], literals[a & b]]) for a, b in pairs)


def as_measure(holds: Callable[[Members], int], members: Members, size: int) -> int:
    """A property is a measure with the value 1 if it holds, and 0 if not."""
    return holds(members) if size == 1 else members.gates.constant(False)


def has_points(members: Members, size: int) -> int:
    return members.gates.constant(len(members.points) >= size)


def has_labels(members: Members, size: int) -> int:
    """Some point has at least so many labels."""
    gates = members.gates
    return gates.any_of(gates.at_least(map(members.some, parts), size) for parts in members.parts)
