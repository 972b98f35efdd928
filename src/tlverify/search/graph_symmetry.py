"""The symmetries of a subproblem of a cover or a packing. The items are the vertices of its distance graph."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..checker.refuters.covers import Subproblem, keeps
from ..checker.refuters.symmetry import orbit
from ..runtime.budget import Tick
from .automorphisms import AutomorphismFinder, Colouring, mixed, pairing

MAX_VERTICES = 2100
FAILURES_A_CASE = 4


def as_array(vertices: int, size: int) -> Any:
    packed = np.frombuffer(vertices.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little")


class GraphSymmetries(AutomorphismFinder):
    effort = 200

    def __init__(self, near: list[int], tick: Tick) -> None:
        super().__init__(tick)
        self.size = len(near)
        self._matrix = np.array([as_array(ball, self.size) for ball in near], float)

    def colours(self, case: Subproblem) -> Colouring:
        kinds = as_array(case.allowed, self.size) + 2 * as_array(case.uncovered, self.size)
        return self.refined(mixed(kinds.astype(np.uint64)))

    def moving(self, v: int, case: Subproblem, colours: Colouring) -> list[list[int]]:
        """Symmetries of the case that generate as much of v's orbit as can be found quickly."""
        group: list[list[int]] = []
        rivals, reached, failures = np.flatnonzero(colours == colours[v]).tolist(), 1 << v, 0
        marked = self.marked(colours, v) if len(rivals) > 1 else None
        for w in reversed(rivals):
            if not reached >> w & 1 and failures < FAILURES_A_CASE:
                image = self.match(marked, self.marked(colours, w))
                if image is not None and keeps(image, case):
                    group.append(image)
                    reached = orbit(v, group)
                else:
                    failures += 1
        return group

    def spread(self, colours: Colouring) -> Colouring:
        around = self._matrix @ (colours >> np.uint64(28)).astype(float)  # small enough to add exactly
        return mixed(colours + mixed(around.astype(np.uint64)))

    def symmetry_between(self, first: Colouring, second: Colouring) -> list[int] | None:
        image = pairing(first, second)
        return image.tolist() if np.array_equal(self._matrix[image][:, image], self._matrix) else None
