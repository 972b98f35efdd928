"""Upper bounds on L and SG: a learner's strategy, against which every reply is played.

A state is a set of concepts with the number of mistakes that the learner may still make. At each question she can
afford to be wrong about any answer that leaves too few concepts, or leads to a state with fewer mistakes.
If at most one answer is left, she predicts it.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from .base import Rejected, Runner, array, fields, integer
from .table import Table


def check_strategy(table: Table, loss: bool, bound: int, evidence: Any, runner: Runner) -> None:
    """`loss` asks about the loss class (SG) instead of the class itself (L)."""
    states = [(table.everyone, bound)]
    for state in array(fields(evidence, "a strategy", ["kind", "states"])["states"], "states"):
        runner.tick()
        parent, x, code, agrees, mistakes = array(state, "a state", 5)
        column = table.columns[integer(x, "a state's point", 0, len(table.columns) - 1)]
        mask = column.mask(integer(code, "a state's label", 0, len(column.labels) - 1))
        concepts = states[integer(parent, "a state's parent", 0, len(states) - 1)][0]
        concepts &= mask if integer(agrees, "a state's side", 0, 1) else ~mask
        states.append((concepts, integer(mistakes, "a state's mistakes", 0, bound)))
    allowance: dict[int, int] = {}
    for concepts, mistakes in states:
        allowance[concepts] = min(mistakes, allowance.get(concepts, mistakes))

    @cache
    def questions(least: int) -> list[tuple[int, list[int]]]:
        """Each question's point, with those of its answers that `least` concepts give."""
        found = []
        for x in table.essential:
            masks = [table.columns[x].mask(code) for code in table.columns[x].heavy(least)]
            if loss and len(table.columns[x].labels) > 2:
                found += [(x, [mask, table.everyone ^ mask]) for mask in masks]
            elif len(masks) > 1:
                found.append((x, masks))
        return found

    for concepts, mistakes in allowance.items():
        runner.tick()
        least = 1 << mistakes
        for x, masks in questions(least):
            costly = 0
            for mask in masks:
                part = concepts & mask
                if part and part != concepts and part.bit_count() >= least:
                    costly += allowance.get(part, mistakes) >= mistakes
            if costly > 1:
                raise Rejected(f"the strategy has no safe prediction at point {x} with {mistakes} mistakes left")
