"""The search over columns. A branch is plain JSON, so it can go to any worker or into a checkpoint."""

from __future__ import annotations

from random import Random
from typing import Any, NamedTuple

from ...checker.absence.boxes import Box
from ...checker.absence.columns.column_sets import Sides
from ...checker.core.base import members
from ...runtime.budget import Tick
from .effort import EffortSpent, StepMeter
from .positions import ColumnPosition
from .space import ColumnSpace, Struck

MAX_CHILDREN = 32  # listed at a time, since the first may hold a table

FoundStep = dict[str, Any]  # as in the evidence, but an image gives a step's columns and a whole permutation


class ColumnBranch(NamedTuple):
    """Some chosen columns. The branch may take it that all those before it are refuted."""

    columns: list[int]
    refuted: list[list[int]]  # after none of the columns, one, and so on to all: the next columns of earlier branches


class ColumnSearch:
    def __init__(self, box: Box, certify: bool, seed: int, tick: Tick) -> None:
        self._space = ColumnSpace(box, tick)
        self._certify = certify
        self._first_column = Random(seed).randrange(self._space.sets.count) if seed else 0
        self._path: list[ColumnPosition] = []

    def explore(self, start: ColumnBranch, effort: int, tick: Tick) -> dict[str, Any]:
        """Returns JSON: {"columns"} of a table; or the "steps" made, the branches left "open", and the effort "spent".

        The answer does not depend on what was explored before.
        """
        if start.columns:
            self._reach(start.columns[:-1], StepMeter(tick))
        del self._path[len(start.columns) :]
        meter = StepMeter(tick, effort)
        pending, steps = [start], []
        try:
            while pending:
                position = self._reach(pending[-1].columns, meter)
                if not position.needs:
                    return {"columns": position.columns}
                branches, step = self._expand(pending[-1], position, meter)
                pending[-1:] = reversed(branches)
                steps += [step] if step else []
        except EffortSpent:
            pass
        return {"steps": steps, "open": [list(branch) for branch in reversed(pending)], "spent": meter.spent}

    def _reach(self, columns: list[int], meter: StepMeter) -> ColumnPosition:
        path = self._path
        if not path:
            path.append(ColumnPosition(self._space, None, 0, meter))
        while path[-1].columns != columns[: len(path) - 1]:
            path.pop()
        for column in columns[len(path) - 1 :]:
            path.append(ColumnPosition(self._space, path[-1], column, meter))
        return path[-1]

    def _expand(
        self, branch: ColumnBranch, position: ColumnPosition, meter: StepMeter
    ) -> tuple[list[ColumnBranch], FoundStep | None]:
        """Divides the branch by the need with the fewest columns left. Beyond some, one last part holds the rest."""
        alive, domains = position.alive, self._space.domains
        for above, refuted in zip(self._path, branch.refuted):
            alive &= ~above.excluded_by(refuted)
        meter.spend(10 * len(position.needs) * self._space.set_steps)
        need = min(position.needs, key=lambda need: (alive & domains[need]).bit_count())
        left = alive & domains[need]
        *inherited, refuted = branch.refuted
        children: list[ColumnBranch] = []
        strikes = []
        while left and len(children) < MAX_CHILDREN:
            column = self._most_useful(left, position.needs)
            meter.spend(len(position.needs) * self._space.set_steps)
            if strike := position.strike_against(column, meter):
                strikes.append(strike)
                left &= ~strike.columns
            else:
                children.append(ColumnBranch([*branch.columns, column], [*inherited, refuted, []]))
                refuted = [*refuted, column]
                meter.spend(300 + len(position.symmetries))
                left &= ~position.excluded_by(refuted)
        if left:
            return [*children, ColumnBranch(branch.columns, [*inherited, refuted])], None
        return children, self._step(position, need, strikes + position.strikes) if self._certify else None

    def _most_useful(self, columns: int, needs: list[Sides]) -> int:
        """One that meets many needs, as a table with few columns has few witnesses."""
        for need in needs:
            columns = columns & self._space.domains[need] or columns
        columns = columns >> self._first_column << self._first_column or columns
        return (columns & -columns).bit_length() - 1

    def _step(self, position: ColumnPosition, need: Sides, strikes: list[Struck]) -> FoundStep:
        """Says why each column that meets the need is out."""
        left, used = self._space.domains[need], []
        for strike in strikes:
            if hit := left and left & strike.columns:
                left ^= hit
                used.append([strike.witness, strike.choices])
        images = []
        for column in members(left):
            above = next(above for above in self._path if column in above.origins)
            origin, symmetry = above.origins[column]
            images.append([[*above.columns, origin], above.symmetries[symmetry].tolist()])
        return {"columns": position.columns, "need": list(need), "strikes": used, "images": images}
