"""Chooses which question to ask next, and shares the time so that one hard dimension starves no other."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from contextlib import suppress

from ..checker.core.definition import Definition
from ..measures import method_of
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime, Stopped
from ..runtime.subprocesses import keeping_solver
from .engines import SOLVERS, engine_for
from .prover import Prover

FEW_CONCEPTS = 32
SMALL_TABLE_CELLS = 400
FIRST_LOOK_SECONDS = 0.04
FIRST_SHARE_SECONDS = 2.0
STRIDE_SECONDS = 1.0
FIRST_ROUND_SECONDS = 1.0
SIZES_A_ROUND = 6
WITNESS_SECONDS = 5.0  # to find a witness for a value that counting has proved
FROM_ABOVE_SHARE = 0.03  # this part of a time limit is kept for lowering the upper bounds that stay open


@keeping_solver()
def settle(prover: Prover, measures: list[Definition], budget: Budget) -> None:
    """Works until every measure is exact and checked, or the budget ends."""
    measures = sorted(measures, key=lambda measure: _turn(prover, measure))
    _first_look(prover, measures, budget)
    main, share = budget.within(budget.remaining * (1 - FROM_ABOVE_SHARE)), FIRST_SHARE_SECONDS
    while (waiting := [m for m in measures if _unfinished(prover, m)]) and main.remaining > 0:
        for turn, measure in enumerate(waiting):
            fair = main.remaining / (len(waiting) - turn)
            with suppress(Stopped):
                # A solver cannot pick up where it left off, so it gets its whole share at once.
                whole = len(waiting) == 1 or (engine_for(measure, prover.engine) != "search" and math.isfinite(fair))
                part = main.within(fair if whole else min(share, fair))
                (_from_below if measure.witness_side == ">=" else _in_rounds)(prover, measure, part)
                prover.check(measure, part)
        share *= 8
    for turn, measure in enumerate(waiting):
        part = budget.within(budget.remaining / (len(waiting) - turn))
        with suppress(Stopped):
            (_from_above if measure.witness_side == ">=" else _in_rounds)(
                prover, measure, part.alone(part.remaining / 2)
            )
        with suppress(Stopped):
            prover.check(measure, part)
    spell_out_witnesses(prover, measures, budget)


def spell_out_witnesses(prover: Prover, measures: Iterable[Definition], budget: Budget) -> None:
    """Where counting gave the bound, looks briefly for a witness to show. The bound holds even if none is found."""
    for measure in measures:
        if measure not in prover.failures and prover.lacks_witness(measure):
            with suppress(Stopped):
                prover.spell_out(measure, budget.within(WITNESS_SECONDS))
            prover.failures.pop(measure, None)


def _turn(prover: Prover, measure: Definition) -> int:
    """With a named solver only witnesses pass along the relations. Those pass upward, so smaller measures go first."""
    turn = method_of(measure).turn
    return -turn if prover.engine in SOLVERS and measure.witness_side == ">=" else turn


def _first_look(prover: Prover, measures: list[Definition], budget: Budget) -> None:
    """Searches briefly on each measure, from below and from above."""
    # A small table gets a long look, so that the clock does not change which proofs it is given.
    small = prover.table.size * len(prover.table.essential) <= SMALL_TABLE_CELLS
    look = min(1.0 if small else FIRST_LOOK_SECONDS, budget.remaining / (4 * max(1, len(measures))))
    for measure in (measure for measure in measures if engine_for(measure, prover.engine) == "search"):
        if measure.witness_side == "<=":
            with suppress(Stopped):
                prover.descend(measure, budget.alone(look))
            continue
        from_below = prover.table.size > FEW_CONCEPTS  # with few concepts, the counting bound is nearly tight
        if from_below:
            with suppress(Stopped):
                _from_below(prover, measure, budget.alone(look))
        if measure in prover.failures:
            continue
        with suppress(Stopped):  # the size just above the lower bound may have had its look
            _from_above(prover, measure, budget.alone(look), sizes_left=int(from_below))
        prover.failures.pop(measure, None)  # the largest size may be too large to ask about, but smaller ones are not


def _unfinished(prover: Prover, measure: Definition) -> bool:
    return measure not in prover.failures and (prover.is_open(measure) or prover.awaits_check(measure))


def _from_below(prover: Prover, measure: Definition, budget: Budget) -> None:
    stride, next_leap = 1, 0.0
    while prover.is_open(measure):
        lower, upper, start = prover.lower(measure), prover.upper(measure), time.monotonic()
        if stride > 1:  # galloping search, for a dimension that can far exceed the log of the class size
            with suppress(Stopped):
                prover.ask(measure, min(lower + stride, upper), budget.within(STRIDE_SECONDS))
        else:
            prover.ask(measure, lower + 1, budget)
        stride = 2 * stride if lower >= 16 and prover.lower(measure) > lower else max(1, stride // 4)
        took = time.monotonic() - start
        wide = prover.upper(measure) - prover.lower(measure) > 2
        if (
            wide
            and prover.engine not in SOLVERS
            and took > FIRST_LOOK_SECONDS
            and (spent := prover.seconds[measure]) > next_leap
        ):
            with suppress(Stopped):  # each step up is slow, and a structured class often attains the upper bound
                prover.ask(measure, prover.upper(measure), budget.alone(spent))
            next_leap = 3 * prover.seconds[measure]


def _from_above(prover: Prover, measure: Definition, budget: Budget, sizes_left: int = 0) -> None:
    stride = 0
    while prover.upper(measure) - prover.lower(measure) > sizes_left:
        prover.ask(measure, prover.upper(measure) - stride, budget)
        gap = prover.upper(measure) - prover.lower(measure)
        stride = gap // 4 if gap > 8 else 0


def _in_rounds(prover: Prover, measure: Definition, budget: Budget) -> None:
    """For a measure that witnesses bound from above. Rounds grow longer, so that one hard size blocks no other."""
    seconds = FIRST_ROUND_SECONDS
    while prover.is_open(measure):
        with suppress(OutOfTime):
            prover.descend(measure, budget.within(seconds))
        _try_sizes(prover, measure, seconds, budget)
        seconds *= 3


def _try_sizes(prover: Prover, measure: Definition, seconds: float, budget: Budget) -> None:
    """Tries the sizes from the lower bound up. The further a size is above that bound, the less time it gets."""
    size = prover.lower(measure)
    while prover.is_open(measure) and size < prover.upper(measure) + prover.lacks_witness(measure):
        lower, upper = prover.lower(measure), prover.upper(measure)
        if size - lower >= SIZES_A_ROUND:
            return
        only_one = upper - lower == 1 and not prover.lacks_witness(measure)
        share = budget if only_one else budget.within(seconds / 3 ** (size - lower))
        try:
            if size < upper:
                prover.ask(measure, size + 1, share)
            else:
                prover.spell_out(measure, share)
        except OutOfTime:
            budget.tick()
        except Stopped:
            if size == lower:
                raise
            del prover.failures[measure]  # the smaller sizes may still fit
            return
        prover.check(measure, budget)  # check now, as the next size may take all the time that is left
        size += 1
