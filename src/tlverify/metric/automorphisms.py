"""Finds the symmetries of a case by colour refinement. Missing one costs time, never truth."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..checker.selections import Case
from ..checker.symmetry import orbit
from ..runtime.budget import Tick
from ..tables import members

MAX_VERTICES = 2100
REFINEMENTS_A_MATCH = 200
FAILURES_A_CASE = 4


def as_array(vertices: int, size: int) -> Any:
    packed = np.frombuffer(vertices.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little")


def _mix(values: Any) -> Any:
    values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    return (values ^ values >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)


class Automorphisms:
    def __init__(self, near: list[int]) -> None:
        self.size = len(near)
        self._matrix = np.array([as_array(ball, self.size) for ball in near], float)
        self._effort = 0

    def colours(self, case: Case) -> Any:
        """Vertices that a symmetry of the case exchanges have the same colour."""
        kinds = as_array(case.allowed, self.size) + 2 * as_array(case.uncovered, self.size)
        return self._refined(_mix(kinds.astype(np.uint64)))

    def moving(self, v: int, case: Case, colours: Any, tick: Tick) -> list[list[int]]:
        """Symmetries of the case that generate as much of v's orbit as can be found quickly."""
        group: list[list[int]] = []
        rivals, reached, failures = np.flatnonzero(colours == colours[v]).tolist(), 1 << v, 0
        marked = self._marked(colours, v) if len(rivals) > 1 else None
        for w in reversed(rivals):
            if not reached >> w & 1 and failures < FAILURES_A_CASE:
                self._effort = REFINEMENTS_A_MATCH
                image = self._match(marked, self._marked(colours, w), tick)
                if image is None or not all(s >> image[u] & 1 for s in case[1:] for u in members(s)):
                    failures += 1
                else:
                    group.append(image)
                    reached = orbit(v, group)
        return group

    def _refined(self, colours: Any) -> Any:
        classes = 0
        while classes < (classes := len(set(colours.tolist()))) < self.size:
            around = self._matrix @ (colours >> np.uint64(28)).astype(float)  # small enough to add exactly
            colours = _mix(colours + _mix(around.astype(np.uint64)))
        return colours

    def _marked(self, colours: Any, v: int) -> Any:
        colours = colours.copy()
        colours[v] = ~colours[v]
        return self._refined(_mix(colours))

    def _match(self, first: Any, second: Any, tick: Tick) -> list[int] | None:
        tick()
        self._effort -= 1
        source, target = np.argsort(first, kind="stable"), np.argsort(second, kind="stable")
        ranked = first[source]
        if self._effort < 0 or not np.array_equal(ranked, second[target]):
            return None
        image = np.empty(self.size, int)
        image[source] = target
        if np.array_equal(self._matrix[image][:, image], self._matrix):
            return list(image.tolist())
        for tie in np.flatnonzero(ranked[1:] == ranked[:-1])[:1]:
            narrowed = self._marked(first, source[tie])
            for w in np.flatnonzero(second == ranked[tie]).tolist():
                if self._effort > 0 and (found := self._match(narrowed, self._marked(second, w), tick)):
                    return found
        return None
