"""Covers and packings as formulas. Variable c + 1 says that concept c is a member.

Saved refutations depend on every clause and its position.
"""

from __future__ import annotations

from ..core.base import members
from ..core.formula import Formula
from ..distances import Balls


def encode_selection(balls: Balls, covering: bool, size: int | None) -> Formula:
    """Satisfiable exactly when a cover of at most `size` concepts exists, or a packing of at least `size`.

    Without a size, the models are all the covers, or all the packings.
    """
    formula = Formula(balls.tick)
    member = [formula.new("member", c) for c in range(balls.table.size)]
    for c, ball in enumerate(balls.graph):
        if covering:
            formula.add(*(member[other] for other in members(ball)))
        else:
            for other in members(ball & ((1 << c) - 1)):
                formula.add(-member[other], -member[c])
    if size is not None:
        (formula.at_most if covering else formula.at_least)(member, size)
    return formula
