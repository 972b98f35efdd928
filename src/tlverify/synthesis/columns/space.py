"""All that a search over columns can work out from its box alone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...checker.absence.boxes import Box
from ...checker.absence.columns.column_sets import ColumnSets, Sides
from ...checker.absence.columns.frame import frame_of
from ...runtime.budget import Tick, ticking
from .effort import StepMeter
from .forbidding import prohibitions
from .matching import Matcher, Options
from .symmetries import symmetries_of

REMEMBERED_BYTES = 1 << 26
REMEMBERED_SPLITS = 100


class RememberingSets(ColumnSets):
    """The same few sets of rows come up again and again."""

    def __init__(self, rows: int) -> None:
        super().__init__(rows)
        remembering = lru_cache(REMEMBERED_BYTES // (200 + self.count // 8))
        self.giving = remembering(super().giving)  # type: ignore[method-assign]


class Struck(NamedTuple):
    columns: int
    witness: int  # the number of a prohibition
    choices: list[int]


class ColumnSpace:
    def __init__(self, box: Box, tick: Tick) -> None:
        self.frame = frame_of(box)
        self.sets = RememberingSets(self.frame.rows)
        self.prohibitions = prohibitions(box, self.frame.rows)
        self.matchers = [Matcher(each.witness, self.frame.rows) for each in ticking(self.prohibitions, tick)]
        self.domains = {need: self.sets.meeting(need) for need in self.frame.needs}
        self.symmetries = symmetries_of(box, self.frame)
        self.set_steps = 3 + self.sets.count // 4000  # what one operation on a set of columns counts as
        self._split_steps = sum(40 << len(splits) for each in self.prohibitions for splits in each.witness.points)
        self._options_of_one = lru_cache(REMEMBERED_SPLITS)(lambda sides: [m.options(sides) for m in self.matchers])

    def options(self, known: list[Sides], meter: StepMeter) -> list[Options]:
        """For each prohibition, the ways in which its points can be these splits."""
        meter.spend(self._split_steps)
        by_witness = zip(*map(self._options_of_one, known))
        return [[[fit for fits in point for fit in fits] for point in zip(*options)] for options in by_witness]

    def strike(self, witness: int, choices: list[int], opened: Iterable[int], meter: StepMeter) -> Struck:
        """The columns that can be all the open points at once."""
        columns = self.sets.every
        for point in opened:
            for first, second in self.prohibitions[witness].witness.points[point]:
                meter.spend(3 * (1 + len(first) + len(second)) * self.set_steps)
                columns &= self.sets.splitting([choices[c] for c in first], [choices[c] for c in second])
        return Struck(columns, witness, choices)
