"""Whether a small table meets a claim, and the least or greatest table that still does."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ..checker.claims import Claim, measure_named
from ..checker.core.definition import Definition
from ..model.concept_class import ConceptClass
from ..proving.decisions import verdict_of, work_on
from ..proving.ledger import WrittenClaim
from ..proving.prover import Prover
from ..runtime.budget import Budget
from ..runtime.child import keeping_solver
from ..runtime.errors import OutOfTime, Stopped, Undecided
from .tables import Rows

T = TypeVar("T")

GLANCE_SECONDS = 2.0


def meets(rows: Rows, claim: Claim, defined: tuple[Definition, ...], budget: Budget) -> bool:
    """Raises Stopped if that stays unknown."""
    prover = Prover(ConceptClass(rows), "auto", certify=False)
    return all(_settled(prover, Claim((part,)), defined, budget) for part in claim.comparisons)


def plainly_meets(
    rows: Rows, claim: Claim, defined: tuple[Definition, ...], budget: Budget, seconds: float = GLANCE_SECONDS
) -> bool:
    """False also where a short look does not tell."""
    budget.tick()
    with suppress(Stopped):
        return meets(rows, claim, defined, budget.within(seconds))
    return False


def claims_that_settle(rows: Rows, claim: Claim, budget: Budget) -> list[WrittenClaim]:
    """The checked bounds on the claim's measures, as a certificate holds them."""
    prover = Prover(ConceptClass(rows), "auto", certify=True)
    _settled(prover, claim, (), budget)
    return prover.claims(*(measure_named(prover.table, name) for name in claim.dimensions))


@keeping_solver()
def _settled(prover: Prover, claim: Claim, defined: tuple[Definition, ...], budget: Budget) -> bool:
    measures = {name: measure_named(prover.table, name, defined) for name in claim.dimensions}
    quietly = Budget(budget.remaining)
    try:
        prover.bound_from_above(measures.values(), quietly)
    except Undecided as error:
        raise Stopped(str(error)) from None
    work_on(prover, claim, measures, quietly)
    verdict = verdict_of(prover, claim, measures, checked=prover.certify)
    if verdict is None:
        raise Stopped(next(iter(prover.failures.values()))) if prover.failures else OutOfTime
    return verdict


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
