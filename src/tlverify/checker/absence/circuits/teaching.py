"""Members that few points do not teach. A set of points teaches a member that is alone with its pattern there."""

from __future__ import annotations

from itertools import combinations

from ..members import FALSE, Members


def has_hard_member(members: Members, size: int) -> int:
    """True exactly when TD is at least this size."""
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
    """No member has a teaching set of fewer points."""
    for points in members.point_sets(min(size - 1, len(members.points))):
        for cell in members.patterns(points):
            members.gates.require(-members.some(cell), members.two(cell))


def require_hard_subclass(members: Members, size: int) -> None:
    """Can be met exactly when RTD is at least this size."""
    subclass = members.another(f"hard at {size}, after {len(members.gates.formula.variables)}")
    for inner, outer in dict.fromkeys(zip(subclass.literals, members.literals)):
        members.gates.require(-inner, outer)
    require_all_hard(subclass, size)
