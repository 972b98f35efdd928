"""Formulas whose models are all the covers, or all the packings. Variable c + 1 says that concept c is a member."""

from __future__ import annotations

from ..core.base import members
from ..core.formula import Formula
from ..witnesses.distances import Balls


def encode_covers(formula: Formula, balls: Balls) -> list[int]:
    """Every ball holds a member. Returns the variables."""
    member = [formula.new("member", c) for c in range(balls.table.size)]
    for ball in balls.graph:
        formula.add(*(member[other] for other in members(ball)))
    return member


def encode_packings(formula: Formula, balls: Balls) -> list[int]:
    """No member is in the ball of another. Returns the variables."""
    member = [formula.new("member", c) for c in range(balls.table.size)]
    for c, ball in enumerate(balls.graph):
        earlier = ball & ((1 << c) - 1)
        for other in members(earlier):
            formula.add(-member[other], -member[c])
    return member
