"""Sets of points whose patterns hold a pseudo-cube, or a Natarajan cube: all combinations of two labels a point.

A pattern's cell is the set of concepts that have it. With r points still to come, each pattern that a witness has on
the points chosen so far has 2^r concepts in its cell, and those patterns form a smaller witness.

To judge all next points at once, each pattern is given a set of marks. A mark stands for a label of a next point, and a
pattern has it if enough of its cell gives that label. The patterns with one mark must again form a smaller witness.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from ..core.base import Tick
from .cases import ByCases, Walk
from .tally import Tally, flag

CodePattern = tuple[int, ...]  # a label's code for each point chosen
Marks = dict[CodePattern, int]

ONE_MARK = 1


class _GridWalk(Walk):
    ordered = False

    def usable(self, x: int) -> bool:
        """Each label of a witness is given by half of the concepts that the witness needs."""
        return len(self.table.columns[x].heavy(2 ** (self.size - 1))) >= 2

    @cached_property
    def _tallies(self) -> list[Tally]:
        return [Tally(self.table, self.points, 2**r, 2 ** (self.size - 1)) for r in range(self.size)]

    def finds(self, prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        cells: dict[CodePattern, int] = {(): self.table.everyone}
        for chosen, x in enumerate(prefix, 1):
            cells = self._refined(cells, x, self.size - chosen)
        return self._extends(cells, self.size - len(prefix), list(others), tick)

    def _refined(self, cells: dict[CodePattern, int], x: int, to_come: int) -> dict[CodePattern, int]:
        """The cells after one more point, less those that are too small."""
        split, least = self.table.columns[x].split, 2**to_come
        refined = {}
        for pattern, cell in cells.items():
            for code, part in split(cell).items():
                if part.bit_count() >= least:
                    refined[(*pattern, code)] = part
        return refined

    def _extends(self, cells: dict[CodePattern, int], to_come: int, points: list[int], tick: Tick) -> bool:
        tick()
        if len(points) < to_come:
            return False
        if to_come == 0 or self._worth_trimming(cells, to_come):
            cells = {pattern: cells[pattern] for pattern in pseudo_cubes(dict.fromkeys(cells, ONE_MARK))}
        if not cells:
            return False
        if to_come == 0:
            return self._holds_witness(cells, tick)
        points = self._viable(cells, to_come, points, tick)
        for i in range(len(points) - to_come + 1):
            if self._extends(self._refined(cells, points[i], to_come - 1), to_come - 1, points[i + 1 :], tick):
                return True
        return False

    def _viable(self, cells: dict[CodePattern, int], to_come: int, points: list[int], tick: Tick) -> list[int]:
        """Those of the points that may be the next of a witness. A point with too many labels to count is kept."""
        tally = self._tallies[to_come - 1]
        marks = {pattern: tally.labels(cell) for pattern, cell in cells.items()}
        viable = sum(map(flag, tally.wide))
        for labels in self._usable_together(marks, tally, tick):
            _, with_two_labels = tally.points_of(labels)
            viable |= with_two_labels
        return [x for x in points if viable & flag(x)]

    @abstractmethod
    def _worth_trimming(self, cells: dict[CodePattern, int], to_come: int) -> bool:
        """Whether to drop the patterns that are in no pseudo-cube. It is always sound, as a cube is one too."""

    @abstractmethod
    def _holds_witness(self, pseudo_cube: Iterable[CodePattern], tick: Tick) -> bool:
        """For a pseudo-cube that is not empty."""

    @abstractmethod
    def _usable_together(self, marks: Marks, tally: Tally, tick: Tick) -> Iterable[int]:
        """Sets of labels, one of which holds two labels of the next point of any witness."""


class PseudoCubeWalk(_GridWalk):
    def _worth_trimming(self, cells: dict[CodePattern, int], to_come: int) -> bool:
        return True

    def _holds_witness(self, pseudo_cube: Iterable[CodePattern], tick: Tick) -> bool:
        return True

    def _usable_together(self, marks: Marks, tally: Tally, tick: Tick) -> Iterable[int]:
        return pseudo_cubes(marks, tally.paired).values()


class NatarajanCubeWalk(_GridWalk):
    def _worth_trimming(self, cells: dict[CodePattern, int], to_come: int) -> bool:
        return len(cells) > 1 and bool(self._tallies[to_come].wide)

    def _holds_witness(self, pseudo_cube: Iterable[CodePattern], tick: Tick) -> bool:
        return any(marks_of_cubes(dict.fromkeys(pseudo_cube, ONE_MARK), tick))

    def _usable_together(self, marks: Marks, tally: Tally, tick: Tick) -> Iterable[int]:
        return marks_of_cubes(marks, tick)


def pseudo_cubes(marks: Marks, paired: Callable[[int], int] | None = None) -> Marks:
    """Leaves each mark on the largest pseudo-cube among the patterns that have it, and drops the unmarked patterns.

    With `paired`, a pattern also needs a neighbour in the direction of the next point: a second label of that point.
    """
    lines = _lines(marks)
    current, before = list(marks.values()), None
    while current != before:
        before = current
        current = [held and paired(held) for held in current] if paired else current.copy()
        for line in lines:
            on_one = on_two = 0
            for i in line:
                on_two |= on_one & current[i]
                on_one |= current[i]
            if on_one != on_two:  # a pattern that is alone with a mark has no neighbour on this line
                for i in line:
                    current[i] &= on_two
    return {pattern: held for pattern, held in zip(marks, current) if held}


def _lines(patterns: Iterable[CodePattern]) -> list[list[int]]:
    """A line is all the patterns, by position, that are the same apart from one given point."""
    lines: dict[tuple[int, CodePattern], list[int]] = {}
    for position, pattern in enumerate(patterns):
        for direction in range(len(pattern)):
            elsewhere = pattern[:direction] + pattern[direction + 1 :]
            lines.setdefault((direction, elsewhere), []).append(position)
    return list(lines.values())


def marks_of_cubes(marks: Marks, tick: Tick) -> Iterator[int]:
    """For each cube of patterns that all have some mark, the marks that they all have."""
    points = len(next(iter(marks)))
    if points == 0:
        yield marks[()]
        return
    if points == 1:
        yield from [a & b for a, b in combinations(marks.values(), 2) if a & b]
        return
    # A cube is two labels of the first point, and a cube on the other points that goes with both.
    half = 2 ** (points - 1)
    by_first_label: dict[int, Marks] = {}
    for pattern, held in marks.items():
        by_first_label.setdefault(pattern[0], {})[pattern[1:]] = held
    large_enough = [tails for tails in by_first_label.values() if len(tails) >= half]
    for with_f, with_g in combinations(large_enough, 2):
        tick()
        with_both = {tail: shared for tail, held in with_f.items() if (shared := held & with_g.get(tail, 0))}
        if len(with_both) >= half:
            yield from marks_of_cubes(with_both, tick)


by_cases_for_cubes = ByCases(NatarajanCubeWalk)
by_cases_for_pseudo_cubes = ByCases(PseudoCubeWalk)
