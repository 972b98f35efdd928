"""Whether a small table meets a claim, and the least or greatest table that still does."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ..api.deciding import decide_within
from ..checker.claims import Claim, measure_named
from ..checker.core.definition import Definition
from ..model.concept_class import ConceptClass
from ..proving.prover import Prover
from ..proving.results import Decision
from ..runtime.budget import Budget
from ..runtime.errors import OutOfTime, Stopped, Undecided
from .tables import Rows

T = TypeVar("T")

GLANCE_SECONDS = 2.0


def decision(rows: Rows, claim: Claim, defined: tuple[Definition, ...], certify: bool, budget: Budget) -> Decision:
    """One that has an answer, and with `certify` its evidence; or raises Stopped."""
    prover = Prover(ConceptClass(rows), "auto", certify)
    measures = {name: measure_named(prover.table, name, defined) for name in claim.dimensions}
    try:
        decided = decide_within(prover, claim, measures, budget.alone())
    except Undecided as error:
        raise Stopped(str(error)) from None
    if decided.reason:
        raise Stopped(decided.reason) if budget.remaining else OutOfTime
    return decided


def plainly_meets(rows: Rows, claim: Claim, defined: tuple[Definition, ...], budget: Budget) -> bool:
    """False also where a short look does not tell."""
    budget.tick()
    with suppress(Stopped):
        return bool(decision(rows, claim, defined, False, budget.within(GLANCE_SECONDS)))
    return False


def as_many_as_allowed(items: list[T], allowed: Callable[[list[T]], bool]) -> list[T]:
    """Takes the items in order, each if it is allowed with those taken before. Whole runs of them are tried first."""
    taken: list[T] = []
    pending = [items] if items else []
    while pending:
        run = pending.pop()
        if allowed(taken + run):
            taken += run
        elif len(run) > 1:
            pending += [run[len(run) // 2 :], run[: len(run) // 2]]
    return taken
