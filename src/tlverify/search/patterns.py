"""Boxes and pseudo-cubes among the patterns on some points."""

from __future__ import annotations

from itertools import combinations

from ..checker.refuters.grids import CodePattern
from ..runtime.budget import Budget


def witness_among(patterns: set[CodePattern], boxed: bool, budget: Budget) -> list[CodePattern]:
    """A box in binary order, or a small pseudo-cube; empty if there is none."""
    core = pseudo_cube(patterns)
    if not core:
        return []
    return box(core, budget) if boxed else sorted(_component(core))


def _lines(patterns: set[CodePattern]) -> dict[tuple[int, CodePattern], set[CodePattern]]:
    lines: dict[tuple[int, CodePattern], set[CodePattern]] = {}
    for pattern in patterns:
        for line in _lines_through(pattern):
            lines.setdefault(line, set()).add(pattern)
    return lines


def _lines_through(pattern: CodePattern) -> list[tuple[int, CodePattern]]:
    return [(i, pattern[:i] + pattern[i + 1 :]) for i in range(len(pattern))]


def pseudo_cube(patterns: set[CodePattern]) -> set[CodePattern]:
    """The largest pseudo-cube among the patterns: what is left when those alone on a line are removed in turn."""
    lines, left = _lines(patterns), set(patterns)
    lonely = [pattern for line in lines.values() if len(line) == 1 for pattern in line]
    for pattern in lonely:
        if pattern in left:
            left.remove(pattern)
            for line in map(lines.__getitem__, _lines_through(pattern)):
                line.remove(pattern)
                if len(line) == 1:
                    lonely.extend(line)
    return left


def _component(cube: set[CodePattern]) -> set[CodePattern]:
    """A smaller pseudo-cube to show: each pattern brings in one neighbour for each direction in which it lacks one."""
    lines, pending = _lines(cube), [min(cube)]
    taken = set(pending)
    for pattern in pending:
        for line in map(lines.__getitem__, _lines_through(pattern)):
            if len(line & taken) == 1:
                pending.append(min(line - taken))
                taken.add(pending[-1])
    return taken


def box(patterns: set[CodePattern], budget: Budget) -> list[CodePattern]:
    """The 2^d patterns of a product of two labels a side, in binary order; empty if there is none."""
    sides = len(next(iter(patterns)))
    if sides == 0:
        return [()]
    tails: dict[int, set[CodePattern]] = {}
    for pattern in patterns:
        tails.setdefault(pattern[0], set()).add(pattern[1:])
    for f, g in combinations(sorted(y for y in tails if len(tails[y]) >> (sides - 1)), 2):
        budget.tick()
        shared = tails[f] & tails[g]
        if len(shared) >> (sides - 1) and (rest := box(shared, budget)):
            return [(label, *tail) for label in (f, g) for tail in rest]
    return []
