"""A learner's strategy as the Littlestone search builds it, and the images of its states under symmetries."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..checker.refuters.strategy import Answer
from ..checker.refuters.symmetry import LabelMap
from ..runtime.budget import Tick
from ..tables import Table

MAX_ORBIT = 4000
MAX_IMAGES = 60_000

Path = tuple[Answer, ...]


class State(NamedTuple):
    """A state of a learner's strategy: how many mistakes are still allowed, and the states that some answers lead to.

    If it is the image of another state under a symmetry, it has `image_of` in place of replies.
    """

    mistakes: int
    replies: tuple[tuple[int, int, int, State], ...] = ()
    image_of: tuple[State, int] | None = None  # the original, and the number of the symmetry
    original_path: Path = ()


class Images:
    """The solved states near the root and all their images under symmetries, so that no image is solved again."""

    def __init__(self, table: Table, symmetries: list[LabelMap]) -> None:
        self.table, self.symmetries = table, symmetries
        self.longest_path = 5
        self.known: dict[frozenset[Answer], State] = {}

    def _key(self, path: Path) -> frozenset[Answer]:
        """The answers as a set. At a point with two labels, "not this label" is rewritten as the other label."""
        columns = self.table.columns
        return frozenset((x, c, side) if side or len(columns[x].labels) > 2 else (x, 1 - c, 1) for x, c, side in path)

    def get(self, path: Path) -> State | None:
        return self.known.get(self._key(path)) if len(path) <= self.longest_path else None

    def add(self, path: Path, state: State) -> None:
        if state.image_of or len(path) > self.longest_path or (len(self.known) > MAX_IMAGES and len(path) > 2):
            return
        self.known[self._key(path)] = state
        orbit = [(path, state)]
        for answers, original in orbit:
            for number, image in enumerate(self.symmetries):
                moved = tuple((*image[x, code], side) for x, code, side in answers)
                known = self.known.get(key := self._key(moved))
                if known is None or known.mistakes > state.mistakes:
                    self.known[key] = State(state.mistakes, (), (original, number), answers)
                    orbit.append((moved, self.known[key]))
            if len(orbit) > MAX_ORBIT:  # longer paths have larger orbits still
                self.longest_path = len(path) - 1
                return


def strategy_evidence(roots: list[tuple[State, Path]], permutations: list[list[int]], tick: Tick) -> dict[str, Any]:
    """The evidence that lists each state reachable from the roots once."""
    states: dict[int, list[int]] = {}
    images: dict[int, tuple[State, int]] = {}
    pending = list(roots)
    for state, path in pending:
        tick()
        if state.image_of:
            chain = []
            while state.image_of and id(state) not in images:
                chain.append(state)
                path, state = state.original_path, state.image_of[0]
            images.update((id(link), link.image_of) for link in reversed(chain) if link.image_of)
        if not state.image_of and id(state) not in states:
            states[id(state)] = [state.mistakes, *(number for answer in path for number in answer)]
            pending += [(child, (*path, (x, code, side))) for x, code, side, child in state.replies]
    evidence = {"kind": "strategy", "states": list(states.values())}
    if images:
        numbers = {key: number for number, key in enumerate([*states, *images])}
        listed = [[numbers[id(original)], symmetry] for original, symmetry in images.values()]
        return evidence | {"symmetries": permutations, "images": listed}
    return evidence
