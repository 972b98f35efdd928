"""Whether a claim holds for a class, asking the engines no more than the claim needs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ..checker.claims import Claim
from ..checker.core.base import never_stop
from ..checker.core.definition import Definition, Domain, Unstated, implies
from ..measures import method_of
from ..measures.claims import witness_asked
from ..measures.method import Witness
from ..measures.names import ByDimension
from ..runtime.budget import Budget, Runner
from ..runtime.errors import InputError, Rejected, Stopped, as_input_error
from ..runtime.files import read_json
from ..solvers.assignment import Assignment
from ..solvers.exchange import read_model
from ..tables import Table
from ..tables.construction import with_every_point
from .ledger import Bound
from .prover import Prover
from .results import Decision, result_of

FIRST_SHARE_SECONDS = 1.0


def verdict_of(prover: Prover, claim: Claim, measures: Mapping[str, Definition], checked: bool = False) -> bool | None:
    """What the bounds so far say; with `checked`, only those that the checker has accepted."""
    return claim.verdict(_bounds(prover, measures, checked), prover.table.domain)


def _bounds(prover: Prover, measures: Mapping[str, Definition], checked: bool = False) -> dict[str, tuple[int, int]]:
    bound = prover.certified if checked else prover.best
    return {name: (bound(measure, ">=").value, bound(measure, "<=").value) for name, measure in measures.items()}


def work_on(prover: Prover, claim: Claim, measures: Mapping[str, Definition], budget: Budget) -> None:
    """Tightens the bounds until they settle the claim, and has those that it needs checked."""
    classes, share, stalled = prover.table.domain, FIRST_SHARE_SECONDS, set[tuple[int, str]]()
    both_ends = [name for name, measure in measures.items() if measure.witness_side == "<="]
    if len(measures) > 1:  # a verdict tries every combination of values, and a cover starts with very many
        for measure in measures.values():
            prover.narrow(measure, budget.within(min(share, budget.remaining / (2 * len(measures)))))
    while claim.verdict(bounds := _bounds(prover, measures), classes) is None and budget.remaining > 0:
        questions = _thresholds(claim, bounds, both_ends)
        wanted = [(size, name) for size, name in questions if measures[name] not in prover.failures]
        if not wanted:
            return
        if stalled.issuperset(wanted):
            share, stalled = share * 6, set()
        size, name = min(entry for entry in wanted if entry not in stalled)
        try:
            prover.ask(measures[name], size, budget if len(wanted) == 1 else budget.within(share))
        except Stopped:
            stalled.add((size, name))
    for name, measure in measures.items() if prover.certify else ():
        loose = _bounds(prover, measures) | {name: _bounds(prover, measures, checked=True)[name]}
        if verdict_of(prover, claim, measures, checked=True) is None and loose != bounds:
            with suppress(Stopped):
                prover.check(measure, budget)


def _thresholds(claim: Claim, bounds: Mapping[str, tuple[int, int]], both_ends: list[str]) -> set[tuple[int, str]]:
    """For each dimension that still matters, the least k for which "is it at least k?" can change the answer.

    A measure in `both_ends` that is compared with another also gets its largest k, which a witness may settle first.
    """
    tops: set[tuple[int, str]] = set()
    found: dict[str, int] = {}
    for part in (Claim((comparison,)) for comparison in claim.comparisons):
        for name in part.dimensions:
            low, high = bounds[name]
            if len(part.dimensions) > 1:
                steps = [low + 1] if low < high and part.verdict(bounds, Domain.ANY) is None else []
                tops |= {(high, name)} if steps and name in both_ends else set()
            else:
                steps = [k for k in range(low + 1, high + 1) if part.holds({name: k}) != part.holds({name: k - 1})]
            if steps:
                found[name] = min(steps[0], found.get(name, steps[0]))
    return tops | {(size, name) for name, size in found.items()}


def decision_so_far(prover: Prover, claim: Claim, measures: Mapping[str, Definition], stopped: str) -> Decision:
    answer = verdict_of(prover, claim, measures)
    certified = answer is not None and verdict_of(prover, claim, measures, checked=True) == answer
    finished = certified or (answer is not None and not prover.certify)
    reason = None if finished else next(iter(prover.failures.values()), stopped)
    claims = prover.claims(*measures.values())
    listed = [result_of(prover, measure, reason) for measure in measures.values()]
    results = ByDimension({result.dimension: result for result in listed})
    return Decision(
        str(claim), answer, certified, reason, results, prover.concept_class, lambda: prover.ledger.certificate(claims)
    )


def judge_witness(
    prover: Prover, claim: Claim, measures: Mapping[str, Definition], witness: Any, model: Any, plain: bool
) -> Decision:
    measure, size = witness_asked(claim, measures, "a witness or a model")
    side, failure = measure.witness_side, None
    prover.bound_from_above([measure], Budget())
    try:
        if model is not None:
            witness = witness_from_model(prover.table, measure, size, model, plain)
        else:
            witness = _witness_in(read_json(witness) if isinstance(witness, str | os.PathLike) else witness, measure)
        reached = measure.witnessed(prover.table, witness, never_stop)
        if side == ">=" and reached > prover.upper(measure):
            raise InputError(
                f"{measure.name} has a witness of size {reached}, though its shapes had outgrown the class"
            )
        prover.ledger.admit(Bound(measure, side, reached, witness), Runner())
        if not implies(side, reached, size):
            failure = f"the witness is sound, but proves only {measure.name} {side} {reached}"
    except Unstated as error:
        raise InputError(str(error)) from None
    except Rejected as error:
        failure = str(error)
    result, holds = result_of(prover, measure, None), failure is None
    results = ByDimension({result.dimension: result})
    return Decision(str(claim), holds, holds, failure, results, prover.concept_class, result._certificate)


def _witness_in(data: Any, measure: Definition) -> Any:
    """A witness, also where it is wrapped in the output of `decide --json` or is a tree's bare root."""
    if isinstance(data, dict) and isinstance(data.get("witnesses"), dict):
        data = data["witnesses"].get(measure.name, data.get("witness"))
    if isinstance(data, dict) and "point" in data and "kind" not in data:
        data = {"kind": "loss-tree" if "loss-tree" in measure.witness_kinds else "tree", "root": data}
    if not isinstance(data, dict) or "kind" not in data:
        raise InputError('a witness is an object with a "kind"; `decide --json` prints one to start from')
    return data


def witness_from_model(
    table: Table, measure: Definition, size: int, model: str | Iterable[int], plain: bool
) -> Witness:
    """Raises Rejected if the model is not one."""
    true = read_model(model) if isinstance(model, str) else {int(literal) for literal in model if literal > 0}
    method = method_of(measure)
    trivial = method.trivial_witness(table)
    if implies(measure.witness_side, trivial.size, size) and "counting" not in measure.witness_kinds:
        return method.write_witness(table, trivial)
    table = with_every_point(table) if plain else table
    with as_input_error():
        formula = method.formula(table, size, never_stop, plain)
    if [] in formula.clauses:
        raise Rejected("the formula for this claim has no model")
    try:
        return method.write_witness(table, method.decode(table, size, Assignment(formula, true)))
    except LookupError:
        raise Rejected("the model does not satisfy the formula for this class and claim") from None
