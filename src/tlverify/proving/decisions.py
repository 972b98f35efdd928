"""Whether a claim holds for a class, asking the engines no more than the claim needs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..checker.claims.logic import Bounds, Claim, Comparison, Either
from ..checker.claims.names import takes_fractions
from ..checker.claims.terms import evaluate
from ..checker.core.base import never_stop
from ..checker.core.definition import UNBOUNDED, Definition, Domain, Unstated, Value, implies
from ..checker.implication import follows
from ..measures import method_of
from ..measures.claims import witness_asked
from ..measures.method import Witness
from ..measures.names import ByDimension
from ..measures.user_functions import computed_among
from ..runtime.budget import Budget, Runner
from ..runtime.errors import InputError, Rejected, Stopped, Unreadable, as_input_error
from ..runtime.files import read_json
from ..solvers.assignment import Assignment
from ..solvers.exchange import read_model
from ..tables import Table
from ..tables.construction import with_every_point
from .ledger import Bound
from .prover import Prover
from .results import Decision, DimensionResult, computed_result, result_of

FIRST_SHARE_SECONDS = 1.0


class Inquiry:
    """A claim about one class. The value of a user's function is put into it, so the prover never meets that."""

    def __init__(self, prover: Prover, claim: Claim, measures: Mapping[str, Definition]) -> None:
        self.prover, self.asked, self._all_measures = prover, claim, measures
        self.computed = {m.name: computed_result(m, prover.concept_class) for m in computed_among(measures.values())}
        self.measures = {name: measure for name, measure in measures.items() if name not in self.computed}
        values = {name: ("()", ("/", r.lower.numerator, r.lower.denominator)) for name, r in self.computed.items()}
        self.claim = claim.renamed({name: name for name in self.measures} | values)

    def verdict(self, checked: bool = False) -> bool | None:
        """What the bounds so far say; with `checked`, only those that the checker has accepted."""
        return verdict_within(self.claim, self._bounds(checked), self.prover.table.domain)

    def _bounds(self, checked: bool = False) -> dict[str, tuple[Value, Value]]:
        bound = self.prover.certified if checked else self.prover.best
        return {name: (bound(m, ">=").value, bound(m, "<=").value) for name, m in self.measures.items()}

    def work(self, budget: Budget) -> None:
        """Tightens the bounds until they settle the claim, and has those that it needs checked."""
        prover, measures, share, stalled = self.prover, self.measures, FIRST_SHARE_SECONDS, set[tuple[int, str]]()
        both_ends = [name for name, measure in measures.items() if measure.witness_side == "<="]
        if len(measures) > 1:  # a verdict tries every combination of values, and a cover starts with very many
            for measure in measures.values():
                prover.narrow(measure, budget.within(min(share, budget.remaining / (2 * len(measures)))))
        while self.verdict() is None and budget.remaining > 0:
            questions = _thresholds(self.claim, self._bounds(), both_ends)
            wanted = [(size, name) for size, name in questions if measures[name] not in prover.failures]
            if not wanted:
                self.require_defined()
                return
            if stalled.issuperset(wanted):
                share, stalled = share * 6, set()
            size, name = min(entry for entry in wanted if entry not in stalled)
            try:
                self._ask(measures[name], size, budget if len(wanted) == 1 else budget.within(share))
            except Stopped:
                stalled.add((size, name))
        for name, measure in measures.items() if prover.certify else ():
            if self.verdict(checked=True) is None and self._bounds(checked=True)[name] != self._bounds()[name]:
                with suppress(Stopped):
                    prover.check(measure, budget)

    def _ask(self, measure: Definition, size: int, budget: Budget) -> None:
        if measure.takes_fractions:
            self.prover.optimise(measure, budget, lambda: self.verdict(self.prover.certify) is not None)
        else:
            self.prover.ask(measure, size, budget)

    def decision(self, stopped: str) -> Decision:
        """The result so far. `stopped` is the reason to give if it is unfinished."""
        prover, answer = self.prover, self.verdict()
        is_checked = answer is not None and self.verdict(checked=True) == answer
        finished = is_checked or (answer is not None and not prover.certify)
        reason = None if finished else next(iter(prover.failures.values()), stopped)
        certified = is_checked and (
            not self.computed or self._holds_without_functions(self.asked if answer else self.asked.negated())
        )
        claims, results = prover.claims(*self.measures.values()), ByDimension[DimensionResult]()
        for name, measure in self._all_measures.items():
            result = self.computed[name] if name in self.computed else _result_for(name, prover, measure, reason)
            results[result.dimension] = result
        return Decision(
            str(self.asked), answer, certified, reason, results, prover.concept_class,
            lambda: prover.ledger.certificate(claims),
        )  # fmt: skip

    def _holds_without_functions(self, claim: Claim) -> bool:
        """Whether the checked bounds settle it, whatever the user's functions return."""
        return follows(_without(claim, self.computed.keys()), self._bounds(checked=True), self.prover.table.domain)

    def require_defined(self) -> None:
        """Raises Unreadable if all the values are known, and the claim is neither true nor false at them."""
        bounds = self._bounds()
        if self.verdict() is None and all(low == high for low, high in bounds.values()):
            values = {name: low for name, (low, _) in bounds.items()} | {n: r.lower for n, r in self.computed.items()}
            for left, _, right in self.asked.leaves:
                evaluate(("-", left, right), values)


def _without(claim: Claim, names: Set[str]) -> Claim:
    """A stronger claim, in which each comparison that has one of these names is false."""

    def stronger(part: Comparison | Either) -> Comparison | Either:
        if isinstance(part, Either):
            return Either(tuple(_without(option, names) for option in part.options))
        return part if names.isdisjoint(Claim((part,)).dimensions) else Comparison(0, "=", 1)

    return Claim(tuple(map(stronger, claim.parts)))


def verdict_within(claim: Claim, bounds: Bounds, classes: Domain) -> bool | None:
    """As `Claim.verdict`, but it also judges a fraction that is known only to lie between two bounds."""
    if not any(map(takes_fractions, claim.dimensions)):
        return claim.verdict(bounds, classes)
    if follows(claim.negated(), bounds, classes):
        return False
    return True if follows(claim, bounds, classes) else None


def broken_parts(claim: Claim, bounds: Bounds, classes: Domain) -> list[str]:
    """The parts of the claim that are false within the bounds. Of an implication, those of its conclusion."""
    broken = []
    for part in claim.parts:
        if verdict_within(Claim((part,)), bounds, classes) is False:
            is_implication = isinstance(part, Either) and part.is_implication
            conclusion = Claim((part,)).alternatives[-1]
            broken += (is_implication and broken_parts(conclusion, bounds, classes)) or [str(part)]
    return broken


def _result_for(name: str, prover: Prover, measure: Definition, stopped: str | None) -> DimensionResult:
    """A claim about B with a depth has its result under B_T, and one about mistakes(3) under that name."""
    result = result_of(prover, measure, stopped)
    return result if "(" in name else replace(result, dimension=measure.name)


def _thresholds(claim: Claim, bounds: Bounds, both_ends: list[str]) -> set[tuple[int, str]]:
    """For each dimension that still matters, the least k for which "is it at least k?" can change the answer.

    A measure in `both_ends` that is compared with another also gets its largest k, which a witness may settle first.
    """
    tops: set[tuple[int, str]] = set()
    found: dict[str, int] = {}
    for part in _open_comparisons(claim, bounds):
        for name in part.dimensions:
            low, high = bounds[name]
            if low == high:
                continue
            if takes_fractions(name):  # it has no steps, and is asked about last
                step = UNBOUNDED
            elif len(part.dimensions) > 1:
                step = low + 1
                tops |= {(high, name)} if name in both_ends else set()
            else:
                step = _first_change(part, name, low, high)
            found[name] = min(step, found.get(name, step))
    return tops | {(size, name) for name, size in found.items()}


def _open_comparisons(claim: Claim, bounds: Bounds) -> Iterator[Claim]:
    """Those that the bounds do not settle, and that lie in no part which they do."""
    for part in claim.conjuncts:
        if verdict_within(part, bounds, Domain.ANY) is not None:
            continue
        if len(part.alternatives) == 1:
            yield part
        else:
            yield from (each for option in part.alternatives for each in _open_comparisons(option, bounds))


def _first_change(part: Claim, name: str, low: int, high: int) -> int:
    """The least value at which a comparison about one measure turns. One that is undefined goes step by step."""
    with suppress(Unreadable):
        at_first = part.holds({name: low})
        return next((k for k in range(low + 1, high + 1) if part.holds({name: k}) != at_first), low + 1)
    return low + 1


def judge_witness(
    prover: Prover, claim: Claim, measures: Mapping[str, Definition], witness: Any, model: Any, plain: bool
) -> Decision:
    if computed := computed_among(measures.values()):
        raise InputError(f"{computed[0].name} is computed by your function, and has no witness or model to judge")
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
    result, holds = _result_for(claim.dimensions[0], prover, measure, None), failure is None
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
    method.require_formula()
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
