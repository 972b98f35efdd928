"""Covering and packing numbers."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from ..checker.measures import DEFINITIONS
from ..checker.refuters.covers import induced
from ..checker.witnesses.distances import Balls
from ..measures import method_of
from ..measures.cover_and_pack import selection
from ..model.arguments import exact_fraction
from ..model.concept_class import ClassLike, ConceptClass
from ..model.loading import as_class
from ..proving.engines import Engines, engine_named
from ..proving.ledger import Bound, Ledger
from ..runtime.budget import Budget, Progress, budget_for
from ..runtime.errors import InputError, Interrupted, OutOfTime, Rejected, Stopped, TooLarge
from ..search.questions import Found, Question
from .graphs import components, sweep
from .parts import Part
from .results import MetricResult, fields_of

LARGE = 2000  # with more concepts, first get the bounds that do not need every distance
FIRST_SECONDS = 0.25
LONGEST_SECONDS = 3600
SWAPS_A_SECOND = 3000


def cover(
    concept_class: ClassLike,
    eps: Any,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    model: str | Iterable[int] | None = None,
    jobs: int = 1,
    seed: int = 0,
    progress: Progress | None = None,
) -> MetricResult:
    """The fewest concepts of the class that have every concept within distance eps of one of them.

    `model` is another solver's output for `encode`, to start from.
    """
    with budget_for(time_limit, jobs, progress=progress) as budget:
        source = as_class(concept_class, asked_by="cover")
        return optimise(source, "cover", eps, budget, engine, certify, seed, model)


def pack(
    concept_class: ClassLike,
    eps: Any,
    *,
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    model: str | Iterable[int] | None = None,
    jobs: int = 1,
    seed: int = 0,
    progress: Progress | None = None,
) -> MetricResult:
    """The most concepts at pairwise distance above eps. The options are those of `cover`."""
    with budget_for(time_limit, jobs, progress=progress) as budget:
        source = as_class(concept_class, asked_by="pack")
        return optimise(source, "pack", eps, budget, engine, certify, seed, model)


def optimise(
    concept_class: ConceptClass, quantity: str, eps: Any, budget: Budget, engine: str = "auto", certify: bool = True,
    seed: int = 0, model: str | Iterable[int] | None = None,
) -> MetricResult:  # fmt: skip
    engine_named(engine)
    if type(seed) is not int:
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    work = _Work(concept_class, quantity, exact_fraction(eps, "eps"), certify, budget)
    try:
        if model is not None:
            work.adopt(model)
        work.run(engine, seed)
    except (Stopped, TooLarge) as error:
        return work.result(str(error))
    except KeyboardInterrupt:
        raise Interrupted(work.result("interrupted")) from None
    return work.result("the case analysis grew too long")


class _Work:
    def __init__(self, concept_class: ConceptClass, quantity: str, eps: Fraction, certify: bool, budget: Budget):
        self.table, self.certify, self.budget = concept_class._table, certify, budget
        self.covering = quantity == "cover"
        self.measure = DEFINITIONS[quantity](eps=eps)
        self.balls = Balls(self.table, eps, budget.tick)
        # Concepts within eps/2 of one are within eps of each other.
        self.related = Balls(self.table, eps * 2 if self.covering else eps / 2, budget.tick)
        self.ledger, self.started = Ledger(concept_class, certify), time.monotonic()
        self.parts: list[Part] = []
        self.isolated: list[int] = []

    @property
    def closed(self) -> bool:
        return self.ledger.is_settled(self.measure)

    @property
    def bounds(self) -> tuple[int, int]:
        """Checked or not."""
        return self.ledger.best(self.measure, ">=").value, self.ledger.best(self.measure, "<=").value

    @property
    def bounds_meet(self) -> bool:
        lower, upper = self.bounds
        return lower == upper

    def result(self, stopped: str) -> MetricResult:
        witness = self.ledger.certified(self.measure, self.measure.witness_side).evidence
        fields = fields_of(self.ledger, self.measure, self.started, stopped)
        return MetricResult(**fields, witness=witness, eps=self.balls.eps)

    def adopt(self, model: str | Iterable[int]) -> None:
        from ..solvers.models import read_model

        true = read_model(model) if isinstance(model, str) else set(map(int, model))
        chosen = [c for c in range(self.table.size) if c + 1 in true]
        try:
            witness = method_of(self.measure).write_witness(self.table, selection(chosen))
            self.measure.witnessed(self.table, witness, self.budget.tick)
        except Rejected as error:
            raise InputError(f"the model is no solution: {error}; encode the same class and eps") from None
        self._offer(chosen)

    def run(self, engine: str, seed: int) -> None:
        self.ledger.claims(self.measure)  # checks the trivial bounds now, which would be slow once time is up
        self._offer(list(sweep(self.balls)))
        if self.table.size > LARGE and not self.closed:
            names = [self.table.concepts[c] for c in sweep(self.related)]
            self._prove(len(names), lambda: {"kind": "packing" if self.covering else "cover", "concepts": names})
        if self.closed:
            return
        self._divide()
        if engine == "sat":
            return self._descend()
        share = self.budget.within(self.budget.remaining / 2)
        for part in self._open_parts():
            with suppress(OutOfTime):
                part.open(share)
        self._record()
        seconds = FIRST_SECONDS
        while not self.closed and not all(part.exhausted for part in self._open_parts()):
            self.budget.tick()
            first = seconds == FIRST_SECONDS
            if engine == "cpsat" or (engine == "auto" and not first):
                self._ask_cpsat(seconds, seed)
            if not self.closed:
                self._search(seconds, seed)
            seconds, seed = min(seconds * 3, LONGEST_SECONDS), seed + 1

    def _divide(self) -> None:
        graph, tick = self.balls.graph, self.budget.tick
        known = {graph[self.table.concept(name)] for name in self.result("").concepts}
        for concepts in components(self.balls):
            if len(concepts) == 1:
                self.isolated += concepts
                continue
            part = Part(concepts, induced(graph, concepts, tick), self.covering, partial(self._seeds, concepts), tick)
            part.offer([v for v, c in enumerate(concepts) if graph[c] in known])
            self.parts.append(part)
        self._offer(self._best())

    def _seeds(self, concepts: list[int]) -> list[int]:
        return induced(self.related.graph, concepts, self.budget.tick)

    def _open_parts(self) -> list[Part]:
        return sorted((part for part in self.parts if not part.settled), key=lambda part: len(part.near))

    def _search(self, seconds: float, seed: int) -> None:
        """One round of each method. None may take all the time left, as what it finds must still be checked."""
        for method in ("relax", "swap", "branch"):
            share, parts = (
                self.budget.within(self.budget.remaining * (0.7 if method == "branch" else 0.3)),
                self._open_parts(),
            )
            with suppress(OutOfTime):
                for part in parts:
                    if method == "relax":
                        part.relax(share)
                    elif method == "branch":
                        part.branch(share, 2 * seconds / len(parts))
                    elif not self.bounds_meet:
                        part.swap(int(SWAPS_A_SECOND * seconds / len(parts)), seed, share)
            self._record()

    def _ask_cpsat(self, seconds: float, seed: int) -> None:
        from .integer_programs import improve

        share, parts = self.budget.within(self.budget.remaining / 2), self._open_parts()
        if self.bounds_meet or share.remaining < 2:
            return
        others = len(self._best()) - sum(len(part.best) for part in parts)
        with suppress(OutOfTime):
            self._believe(others + improve(parts, min(seconds, share.remaining / 2), seed, share))
        self._record()

    def _descend(self) -> None:
        """Asks a SAT solver for one better than the best, until it refutes that."""
        engines, measure = Engines(self.table, self.certify), self.measure
        while not self.closed:
            best = self.ledger.certified(measure, measure.witness_side).value
            outcome = engines.answer("sat", Question(self.table, measure, measure.size_beyond(best)), self.budget)
            if isinstance(outcome, Found):
                self._offer(outcome.concepts)
                continue
            refuted = self.ledger.enter(Bound(measure, measure.refuted_side, best, outcome.evidence))
            if self.certify:
                self.ledger.check(refuted, self.budget)

    def _best(self) -> list[int]:
        return self.isolated + [part.concepts[v] for part in self.parts for v in part.best]

    def _record(self) -> None:
        self._offer(self._best())
        bound = len(self.isolated) + sum(part.bound for part in self.parts)
        self._believe(bound)
        if self.certify:
            self._prove(
                bound, lambda: {"kind": "cases", "parts": [p.evidence(self.table.concepts) for p in self.parts]}
            )
        self.budget.report("{} {}..{}".format(self.measure.name, *self.bounds))

    def _believe(self, bound: int) -> None:
        self.ledger.enter(Bound(self.measure, self.measure.refuted_side, bound))

    def _prove(self, bound: int, evidence: Callable[[], dict[str, Any]]) -> None:
        if self.ledger.improves(self.measure, self.measure.refuted_side, bound):
            self.ledger.admit(Bound(self.measure, self.measure.refuted_side, bound, evidence()), self.budget)

    def _offer(self, chosen: list[int]) -> None:
        side = self.measure.witness_side
        if self.ledger.improves(self.measure, side, len(chosen)):
            self.ledger.admit(Bound(self.measure, side, len(chosen), found=selection(chosen)), self.budget)
