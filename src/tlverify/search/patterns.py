"""Finds Natarajan cubes and pseudo-cubes in a set of patterns, which are the labels of concepts on some points.

A Natarajan cube has two labels for each point, and holds all 2^d ways to choose between them. In a pseudo-cube every
pattern has, for each point, a neighbour that differs from it there alone. A *line* is a set of patterns that agree
everywhere but at one point.
"""

from __future__ import annotations

from itertools import combinations

from ..checker.refuters.grids import CodePattern
from ..runtime.budget import Budget


def witness_among(patterns: set[CodePattern], natarajan: bool, budget: Budget) -> list[CodePattern]:
    """With `natarajan`, a Natarajan cube in binary order; otherwise a small pseudo-cube. Empty if there is none."""
    core = pseudo_cube(patterns)
    if not core:
        return []
    return natarajan_cube(core, budget) if natarajan else sorted(_small_pseudo_cube(core))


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


def _small_pseudo_cube(cube: set[CodePattern]) -> set[CodePattern]:
    """A smaller pseudo-cube within this one, which is easier to read. It grows from one pattern, adding neighbours."""
    lines, pending = _lines(cube), [min(cube)]
    taken = set(pending)
    for pattern in pending:
        for line in map(lines.__getitem__, _lines_through(pattern)):
            if len(line & taken) == 1:
                pending.append(min(line - taken))
                taken.add(pending[-1])
    return taken


def natarajan_cube(patterns: set[CodePattern], budget: Budget) -> list[CodePattern]:
    """The 2^d patterns of a Natarajan cube, in binary order; empty if there is none."""
    sides = len(next(iter(patterns)))
    if sides == 0:
        return [()]
    tails: dict[int, set[CodePattern]] = {}
    for pattern in patterns:
        tails.setdefault(pattern[0], set()).add(pattern[1:])
    for f, g in combinations(sorted(y for y in tails if len(tails[y]) >> (sides - 1)), 2):
        budget.tick()
        shared = tails[f] & tails[g]
        if len(shared) >> (sides - 1) and (rest := natarajan_cube(shared, budget)):
            return [(label, *tail) for label in (f, g) for tail in rest]
    return []
