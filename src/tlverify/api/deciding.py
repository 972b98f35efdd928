"""Whether a claim holds for a class, asking the engines no more than the claim needs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..checker.claims import Claim, parse_claim
from ..checker.theorems import Measure
from ..checker.witnesses import witness_size
from ..model.loading import as_class
from ..proving.prover import Prover
from ..proving.results import Decision, claims_of, result_of
from ..runtime.budget import Budget, Progress, budget_for
from ..runtime.errors import InputError, Interrupted, OutOfTime, Rejected, Stopped, as_input_error, suggestion
from ..runtime.files import PathLike, read_json
from ..tables import Table

if TYPE_CHECKING:
    from concurrent.futures import Executor

FIRST_SHARE_SECONDS = 1.0


def read_claim(text: str) -> Claim:
    if not isinstance(text, str):
        raise InputError(f'a claim is a string such as "D>=3", not {text!r}')
    with as_input_error():
        return parse_claim(text)


def sequence_of(table: Table, sequence: str | Iterable[Any]) -> tuple[int, ...]:
    """Points by name: a list, or one string that is a JSON list or has commas between the names."""
    if isinstance(sequence, str) and sequence not in table.points and sequence.lstrip().startswith("["):
        from ..runtime.files import parse_json

        with as_input_error("the sequence"):
            sequence = parse_json(sequence)
    elif isinstance(sequence, str):
        sequence = [sequence] if sequence in table.points else [name.strip() for name in sequence.split(",")]
    points = []
    for name in map(str, sequence):
        try:
            points.append(table.point(name))
        except Rejected as error:
            raise InputError(f"in the sequence: {error}; {suggestion(name, table.points)}") from None
    return tuple(points)


def measures_of(table: Table, claim: Claim, depth: int | None, sequence: Any) -> dict[str, Measure]:
    """What each dimension of the claim stands for, under the restrictions."""
    if depth is not None and sequence is not None:
        raise InputError("a depth and a sequence cannot both limit the tree; give one of them")
    if depth is not None and (type(depth) is not int or not 0 <= depth <= 10**9):
        raise InputError(f"the depth must be a whole number from 0 to 10^9, not {depth!r}")
    for given, what, allowed in ((depth, "depth", ["B"]), (sequence, "sequence", ["D", "B"])):
        if given is not None and (others := [name for name in claim.dimensions if name not in allowed]):
            raise InputError(
                f"a {what} limits only {' or '.join(allowed)}, but the claim is about {others[0]}; drop it"
            )
    points = None if sequence is None else sequence_of(table, sequence)
    return {name: Measure(name, depth, points) for name in claim.dimensions}


def lower_bound_asked(claim: Claim, measures: Mapping[str, Measure], use: str) -> tuple[Measure, int]:
    """The measure and k of a claim that means "measure >= k"."""
    if len(measures) == 1 and len(claim.comparisons) == 1 and claim.comparisons[0].relation not in ("=", "!="):
        ((name, measure),) = measures.items()
        left, relation, right = claim.comparisons[0]
        if relation in ("<", "<="):
            left, right = right, left
        if left == name and isinstance(right, int):
            return measure, right + (len(relation) == 1)
    raise InputError(f'{use} is for one lower bound, such as "D>=3", not for "{claim}"')


def decide(
    concept_class: Any,
    claim: str,
    *,
    depth: int | None = None,
    sequence: str | Iterable[Any] | None = None,
    witness: Mapping[str, Any] | PathLike | None = None,
    model: str | Iterable[int] | None = None,
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    resume: PathLike | None = None,
    progress: Progress | None = None,
) -> Decision:
    """Whether the claim holds.

    `depth` limits B's tree to that many levels, and `sequence` limits D's or B's levels to a subsequence of it.
    With `witness` (or `model`, another solver's output for `encode`), the answer is whether that proves the claim.
    """
    parsed, prover = read_claim(claim), Prover(as_class(concept_class), engine, certify)
    prover.require_defined(parsed.dimensions)
    measures = measures_of(prover.table, parsed, depth, sequence)
    if witness is not None and model is not None:
        raise InputError("give a witness or a model, not both")
    if witness is not None or model is not None:
        return _judge(prover, parsed, measures, witness, model)

    def question() -> Any:
        return ["decide", prover.concept_class._for_certificate(), str(parsed), list(measures.values()), engine]

    with budget_for(time_limit, jobs, executor, progress, resume, question) as budget, as_input_error():
        try:
            _work(prover, parsed, measures, budget)
        except KeyboardInterrupt:
            raise Interrupted(_decision(prover, parsed, measures, "interrupted")) from None
        return _decision(prover, parsed, measures, str(OutOfTime()))


def _bounds(prover: Prover, measures: Mapping[str, Measure], checked: bool = False) -> dict[str, tuple[int, int]]:
    return {
        name: (prover.lower(measure), prover.certified_upper(measure).bound if checked else prover.upper(measure))
        for name, measure in measures.items()
    }


def _work(prover: Prover, claim: Claim, measures: Mapping[str, Measure], budget: Budget) -> None:
    binary, share, stalled = prover.table.binary, FIRST_SHARE_SECONDS, set[str]()
    while claim.verdict(bounds := _bounds(prover, measures), binary) is None and budget.remaining > 0:
        wanted = [(size, name) for size, name in _thresholds(claim, bounds) if measures[name] not in prover.failures]
        if not wanted:
            return
        if all(name in stalled for _, name in wanted):
            share, stalled = share * 6, set()
        size, name = min(entry for entry in wanted if entry[1] not in stalled)
        try:
            prover.ask(measures[name], size, budget if len(wanted) == 1 else budget.within(share))
        except Stopped:
            stalled.add(name)
    for name, measure in measures.items():
        loose = _bounds(prover, measures) | {name: _bounds(prover, measures, checked=True)[name]}
        if claim.verdict(_bounds(prover, measures, checked=True), binary) is None and loose != bounds:
            with suppress(Stopped):
                prover.check_upper(measure, budget)


def _thresholds(claim: Claim, bounds: Mapping[str, tuple[int, int]]) -> list[tuple[int, str]]:
    """For each dimension that still matters, the least k for which "is it at least k?" can change the answer."""
    found: dict[str, int] = {}
    for part in (Claim((comparison,)) for comparison in claim.comparisons):
        for name in part.dimensions:
            low, high = bounds[name]
            if len(part.dimensions) > 1:
                steps = [low + 1] if low < high and part.verdict(bounds, False) is None else []
            else:
                steps = [k for k in range(low + 1, high + 1) if part.holds({name: k}) != part.holds({name: k - 1})]
            if steps:
                found[name] = min(steps[0], found.get(name, steps[0]))
    return [(size, name) for name, size in found.items()]


def _decision(prover: Prover, claim: Claim, measures: Mapping[str, Measure], stopped: str) -> Decision:
    answer = claim.verdict(_bounds(prover, measures), prover.table.binary)
    certified = answer is not None and claim.verdict(_bounds(prover, measures, True), prover.table.binary) == answer
    finished = certified or (answer is not None and not prover.certify)
    reason = None if finished else next(iter(prover.failures.values()), stopped)
    claims = [entry for measure in measures.values() for entry in claims_of(prover, measure)]
    results = {measure.name: result_of(prover, measure, reason) for measure in measures.values()}
    return Decision(
        str(claim), answer, certified, reason, results, prover.concept_class, lambda: prover.certificate(claims)
    )


def _judge(prover: Prover, claim: Claim, measures: Mapping[str, Measure], witness: Any, model: Any) -> Decision:
    measure, size = lower_bound_asked(claim, measures, "a witness or a model")
    result = result_of(prover, measure, None)
    claims, failure = claims_of(prover, measure), None
    try:
        if model is not None:
            from .exporting import witness_from_model

            witness = witness_from_model(prover.table, measure, size, model)
        else:
            witness = _witness_in(read_json(witness) if isinstance(witness, str | os.PathLike) else witness, measure)
        reached = witness_size(prover.table, measure, witness)
        claims[0] = prover.adopt(measure, reached, witness)
        result = replace(result, lower=reached, witness=witness, _certificate=lambda: prover.certificate(claims))
        if reached < size:
            failure = f"the witness is sound, but proves only {measure.name} >= {reached}"
    except Rejected as error:
        failure = str(error)
    results, holds = {measure.name: result}, failure is None
    return Decision(
        str(claim), holds, holds, failure, results, prover.concept_class, lambda: prover.certificate(claims)
    )


def _witness_in(data: Any, measure: Measure) -> Any:
    """A witness, also where it is wrapped in the output of `decide --json` or is a tree's bare root."""
    if isinstance(data, dict) and isinstance(data.get("witnesses"), dict):
        data = data["witnesses"].get(measure.name, data.get("witness"))
    if isinstance(data, dict) and "point" in data and "kind" not in data:
        data = {"kind": "loss-tree" if measure.dimension == "SG" else "tree", "root": data}
    if not isinstance(data, dict) or "kind" not in data:
        raise InputError('a witness is an object with a "kind"; `decide --json` prints one to start from')
    return data
