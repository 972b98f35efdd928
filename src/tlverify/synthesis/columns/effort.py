"""Counts work in steps rather than seconds, so that a run can be repeated and resumed."""

from __future__ import annotations

import math

from ...runtime.budget import Tick

STEPS_BETWEEN_TICKS = 20_000


class EffortSpent(Exception):
    """The work must wait for a later turn."""


class StepMeter:
    """A step is about one operation on small numbers."""

    def __init__(self, tick: Tick, allowed: float = math.inf) -> None:
        self.tick, self.allowed = tick, allowed
        self.spent = 0
        self._next_look = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent >= self._next_look:
            self._next_look = self.spent + STEPS_BETWEEN_TICKS
            self.tick()
            if self.spent > self.allowed:
                raise EffortSpent
