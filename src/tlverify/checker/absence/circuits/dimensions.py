"""Each function gives a literal that is true exactly when the members have a witness of some size, at least 1."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations, product

from ...core.formula import WORK_AN_ITEM
from ..members import FALSE, Members


def _questions(members: Members, x: int, ways: int, loss: bool) -> list[Sequence[int]]:
    """For each choice of labels at x, the cell of each. With `loss`, those of one label and of all the others."""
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


def branching_tree(members: Members, size: int, ways: int = 2) -> int:
    """B and B@k: the trie of some order of all the points has that rank."""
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

    orders = permutations(members.points) if size <= len(members.points) and ways <= members.labels else ()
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
    """Each round drops the patterns that lack neighbours. Until nothing changes, it drops one at least."""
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
