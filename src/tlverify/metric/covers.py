"""Covering and packing numbers."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from ..checker.branching import induced
from ..checker.distances import Balls, cover_size, packing_size
from ..checker.encodings.selection import encode_selection
from ..checker.programs import ENCODING
from ..model.concept_class import ConceptClass
from ..model.loading import as_class
from ..runtime.budget import Budget, Progress, budget_for
from ..runtime.errors import InputError, Interrupted, OutOfTime, Rejected, Stopped, TooLarge, suggestion
from .distributions import exact_fraction
from .graphs import components, sweep
from .parts import Part
from .results import Ledger, MetricResult

ENGINES = ("auto", "search", "sat", "cpsat")
LARGE = 2000  # with more concepts, first get the bounds that do not need every distance
FIRST_SECONDS = 0.25
LONGEST_SECONDS = 3600
SWAPS_A_SECOND = 3000


def cover(
    concept_class: Any,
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
        return optimise(as_class(concept_class), "cover", eps, budget, engine, certify, seed, model)


def pack(
    concept_class: Any,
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
        return optimise(as_class(concept_class), "pack", eps, budget, engine, certify, seed, model)


def optimise(
    concept_class: ConceptClass, quantity: str, eps: Any, budget: Budget, engine: str = "auto", certify: bool = True,
    seed: int = 0, model: str | Iterable[int] | None = None,
) -> MetricResult:  # fmt: skip
    if engine not in ENGINES:
        raise InputError(f"{engine!r} is not an engine; {suggestion(engine, ENGINES)}")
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
        self.witness_side, self.proof_side = ("<=", ">=") if self.covering else (">=", "<=")
        self.balls = Balls(self.table, eps, budget.tick)
        # Concepts within eps/2 of one are within eps of each other.
        self.related = Balls(self.table, eps * 2 if self.covering else eps / 2, budget.tick)
        self.ledger = Ledger(concept_class, quantity, self.balls)
        self.parts: list[Part] = []
        self.isolated: list[int] = []
        size = self.table.size
        self.ledger.admit(self.proof_side, 1 if self.covering else size, {"kind": "counting"}, budget)
        self._admit_witness(range(size if self.covering else 1))

    @property
    def closed(self) -> bool:
        return self.ledger.closed(self.certify)

    def result(self, stopped: str) -> MetricResult:
        fields = self.ledger.fields(None if self.closed else stopped)
        return MetricResult(**fields, witness=self.ledger.claims[self.witness_side]["evidence"], eps=self.balls.eps)

    def adopt(self, model: str | Iterable[int]) -> None:
        from ..solvers.exchange import read_model

        true = read_model(model) if isinstance(model, str) else set(map(int, model))
        if true is None:
            raise InputError("the solver reports no model, which is only its word; run without it for a proof")
        chosen = [c for c in range(self.table.size) if c + 1 in true]
        try:
            (cover_size if self.covering else packing_size)(self.balls, self._listing(chosen, self.covering))
        except Rejected as error:
            raise InputError(f"the model is no solution: {error}; encode the same class and eps") from None
        self._offer(chosen)

    def run(self, engine: str, seed: int) -> None:
        self._offer(list(sweep(self.balls)))
        if self.table.size > LARGE and not self.closed:
            chosen = list(sweep(self.related))
            if self.ledger.improves(self.proof_side, len(chosen)):
                self.ledger.admit(self.proof_side, len(chosen), self._listing(chosen, not self.covering), self.budget)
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
                    elif not self.ledger.closed(certify=False):
                        part.swap(int(SWAPS_A_SECOND * seconds / len(parts)), seed, share)
            self._record()

    def _ask_cpsat(self, seconds: float, seed: int) -> None:
        from .integer_programs import improve

        share, parts = self.budget.within(self.budget.remaining / 2), self._open_parts()
        if self.ledger.closed(certify=False) or share.remaining < 2:
            return
        others = len(self._best()) - sum(len(part.best) for part in parts)
        with suppress(OutOfTime):
            self.ledger.believe(
                self.proof_side, others + improve(parts, min(seconds, share.remaining / 2), seed, share)
            )
        self._record()

    def _descend(self) -> None:
        """Asks a SAT solver for one better than the best, until it refutes that."""
        from ..solvers import sat

        while not self.closed:
            best = self.ledger.certified(self.witness_side)
            formula = encode_selection(self.balls, self.covering, best - 1 if self.covering else best + 1)
            model, cases = sat.solve(formula.cnf(), self.budget, self.certify)
            if model is not None:
                self._offer([c for c in range(self.table.size) if c + 1 in model])
                continue
            self.ledger.believe(self.proof_side, best)
            if self.certify:
                evidence = {"kind": "lrat", "encoding": ENCODING, "cases": cases}
                self.ledger.admit(self.proof_side, best, evidence, self.budget)

    def _best(self) -> list[int]:
        return self.isolated + [part.concepts[v] for part in self.parts for v in part.best]

    def _record(self) -> None:
        self._offer(self._best())
        bound = len(self.isolated) + sum(part.bound for part in self.parts)
        self.ledger.believe(self.proof_side, bound)
        if self.certify and self.ledger.improves(self.proof_side, bound):
            evidence = {"kind": "cases", "parts": [part.evidence(self.table.concepts) for part in self.parts]}
            self.ledger.admit(self.proof_side, bound, evidence, self.budget)
        self.budget.report(f"{self.ledger.quantity} {self.ledger.reported('>=')}..{self.ledger.reported('<=')}")

    def _offer(self, chosen: list[int]) -> None:
        if self.ledger.improves(self.witness_side, len(chosen)):
            self._admit_witness(sorted(chosen))

    def _admit_witness(self, chosen: Iterable[int]) -> None:
        evidence = self._listing(chosen, self.covering)
        self.ledger.admit(self.witness_side, len(evidence["concepts"]), evidence, self.budget)

    def _listing(self, chosen: Iterable[int], covering: bool) -> dict[str, Any]:
        return {"kind": "cover" if covering else "packing", "concepts": [self.table.concepts[c] for c in chosen]}
