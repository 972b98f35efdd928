"""Operations on the small tables that the searches produce: measure one, shrink one, or guess one with no solver."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from itertools import product
from random import Random
from typing import Any, TypeVar

from ..checker.absence.subclaims import Subclaim
from ..checker.absence.templates import SplitTemplate
from ..checker.claims.logic import Claim
from ..checker.claims.names import measure_named
from ..checker.claims.terms import Undefined
from ..checker.core.definition import Definition
from ..checker.measures import named
from ..measures import method_of
from ..model.concept_class import ConceptClass
from ..proving.decisions import Inquiry
from ..proving.ledger import WrittenClaim
from ..proving.prover import Prover
from ..runtime.budget import Budget, Tick
from ..runtime.errors import OutOfTime, Stopped, Undecided
from ..runtime.subprocesses import keeping_solver
from ..search.random_witnesses import BlockedWitness, WitnessSampler
from ..tables import renumber

Rows = list[list[Any]]

MAX_TRIMMED_CELLS = 300

T = TypeVar("T")

GLANCE_SECONDS = 2.0  # for a test that is only worth making if it is quick


def sampler_of(rows: Rows, random: Random, tick: Tick) -> WitnessSampler:
    """Draws random witnesses from the table. Of equal rows, only the first takes part."""
    first = {tuple(row): number for number, row in reversed(list(enumerate(rows)))}
    columns = []
    for x in range(len(rows[0])):
        parts: dict[int, int] = {}
        for row, number in first.items():
            parts[row[x]] = parts.get(row[x], 0) | 1 << number
        columns.append(tuple(sorted(parts.values())))
    splitting = [column for column in dict.fromkeys(columns) if len(column) > 1]
    return WitnessSampler(splitting, sum(1 << number for number in first.values()), random, tick)


def random_witness(
    sampler: WitnessSampler, dimension: str, size: int, defined: Iterable[Definition] = ()
) -> BlockedWitness | None:
    witness = method_of(named(dimension, defined=defined)).random_witness(sampler, size)
    return witness and {"dimension": dimension, **witness}


def tidied(rows: Iterable[Iterable[int]]) -> Rows:
    """Without repeated rows, twin points and constant points, and with labels numbered as they appear."""
    columns = dict.fromkeys(tuple(renumber(column)) for column in zip(*dict.fromkeys(map(tuple, rows))))
    return list(map(list, zip(*(column for column in columns if any(column))))) or [[0]]


def shrunk(rows: Rows, subclaim: Subclaim, tick: Tick) -> Rows:
    """Drops the concepts and points that the lower bounds do not need.

    That cannot break an upper bound. It could break a cyclic symmetry, so such a table is only tidied.
    """
    rows = tidied(rows)
    if subclaim.scope.cyclic or len(rows) * len(rows[0]) > MAX_TRIMMED_CELLS:
        return rows

    def suffices(part: Rows) -> bool:
        return all(
            random_witness(sampler_of(part, Random(0), tick), name, size, subclaim.defined)
            for name, size in subclaim.lower.items()
        )

    for c in reversed(range(len(rows))):
        rows = fewer if suffices(fewer := rows[:c] + rows[c + 1 :]) else rows
    for x in reversed(range(len(rows[0]))):
        rows = fewer if suffices(fewer := [row[:x] + row[x + 1 :] for row in rows]) else rows
    return tidied(sorted(tidied(rows)))


def plain_guess(subclaim: Subclaim, tick: Tick) -> Rows | None:
    """A guess for when the formula is too large: the witnesses side by side, with one rule for all other entries.

    Returns None unless that happens to meet the subclaim.
    """
    shapes = [
        (method_of(named(name, defined=subclaim.defined)).plain_templates(), size)
        for name, size in subclaim.lower.items()
    ]
    if subclaim.scope.cyclic or not all(options and size <= options[0].largest_size for options, size in shapes):
        return None
    for option, own_labels in product((0, -1), (False, True)):
        rows = _side_by_side({(options[option], size): None for options, size in shapes}, own_labels)
        sizes = len(rows), len(rows[0]), 1 + max(map(max, rows))
        if all(size <= limit for size, limit in zip(sizes, subclaim.scope.extent)):
            sampler = sampler_of(rows, Random(0), tick)
            if not any(
                random_witness(sampler, name, bound + 1, subclaim.defined) for name, bound in subclaim.upper.items()
            ):
                return rows
    return None


def _side_by_side(witnesses: Collection[tuple[SplitTemplate, int]], own_labels: bool) -> Rows:
    """An entry that no witness fixes has the label 0; or with `own_labels`, one that no other concept gives."""
    count = sum(template.concepts(size) for template, size in witnesses)
    columns, start = [], 0
    for template, size in witnesses:
        for splits in template.splits(size):
            column = [-1 - c if own_labels else 0 for c in range(count)]
            for number, split in enumerate(splits):
                for side in (0,) if template.loss and own_labels else (0, 1):
                    for c in split[side]:
                        column[start + c] = 2 * number * own_labels + side
            columns.append(column)
        start += template.concepts(size)
    return tidied(zip(*columns))


def meets(rows: Rows, claim: Claim, defined: tuple[Definition, ...], budget: Budget) -> bool:
    """Whether the class meets the claim. Raises Stopped if that stays unknown."""
    prover = Prover(ConceptClass(rows), "auto", certify=False)
    with suppress(Undefined):
        return all(_settled(prover, part, defined, budget) for part in claim.conjuncts)
    return False


def quickly_meets(
    rows: Rows, claim: Claim, defined: tuple[Definition, ...], budget: Budget, seconds: float = GLANCE_SECONDS
) -> bool:
    """True only if the class is shown to meet the claim within so many seconds."""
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
    inquiry, quietly = Inquiry(prover, claim, measures), Budget(budget.remaining)
    try:
        prover.bound_from_above(inquiry.measures.values(), quietly)
    except Undecided as error:
        raise Stopped(str(error)) from None
    inquiry.work(quietly)
    verdict = inquiry.verdict(checked=prover.certify)
    if verdict is None:
        raise Stopped(next(iter(prover.failures.values()))) if prover.failures else OutOfTime
    return verdict


def greedy_subset(items: list[T], allowed: Callable[[list[T]], bool]) -> list[T]:
    """Takes each item in order, if it is allowed with those taken before. To save tests, it tries whole runs first."""
    taken: list[T] = []
    pending = [items] if items else []
    while pending:
        run = pending.pop()
        if allowed(taken + run):
            taken += run
        elif len(run) > 1:
            pending += [run[len(run) // 2 :], run[: len(run) // 2]]
    return taken
