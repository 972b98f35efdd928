"""Holds the bounds reached on one class, tightens them one question at a time, and has each checked."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..checker.dimensions import Facts
from ..checker.theorems import DIMENSIONS, Measure, counting_bound, implied_upper
from ..checker.verify import FORMAT, VERSION
from ..measures.writing import EMPTY, readable
from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget, Runner
from ..runtime.errors import Bug, InputError, OutOfTime, Rejected, Stopped, TooLarge
from ..search.questions import Found, Question
from ..search.tries import lift
from ..tables import Table
from .engines import Engines, engine_named


@dataclass
class Lower:
    found: Found
    engine: str | None = None
    claim: dict[str, Any] | None = None  # once the checker has accepted it


@dataclass
class Upper:
    measure: Measure
    bound: int
    evidence: dict[str, Any] | None
    engine: str | None = None
    source: Upper | None = None  # what a relation rests on
    checked: bool = False


class Prover:
    def __init__(self, concept_class: ConceptClass, engine: str, certify: bool) -> None:
        self.concept_class, self.table = concept_class, concept_class._table
        self.engine, self.certify = engine_named(engine), certify
        self.engines = Engines(self.table, certify)
        self.lowers: dict[Measure, Lower] = {}
        self.uppers: dict[Measure, list[Upper]] = {}  # ever tighter
        self._answers: list[tuple[Measure, Lower | Upper]] = []
        self._heard: dict[Measure, int] = {}  # how many of the answers each measure has taken into account
        self.seconds: dict[Measure, float] = defaultdict(float)
        self.failures: dict[Measure, str] = {}  # what more time would not cure

    def require_defined(self, dimensions: Iterable[str]) -> None:
        if "VC" in dimensions and not self.table.binary:
            x = next(x for x, column in enumerate(self.table.columns) if len(column.labels) > 2)
            raise InputError(
                f"VC needs at most two labels a point, but {self.table.points[x]!r} has "
                f"{len(self.table.columns[x].labels)}; ask for N, DS or G, which extend it"
            )

    def lower(self, measure: Measure) -> int:
        return self._best_lower(measure).found.size

    def upper(self, measure: Measure) -> int:
        return self._best_upper(measure).bound

    def is_open(self, measure: Measure) -> bool:
        return self.lower(measure) < self.upper(measure)

    def _best_lower(self, measure: Measure) -> Lower:
        self._apply_relations(measure)
        return self.lowers[measure]

    def _best_upper(self, measure: Measure) -> Upper:
        self._apply_relations(measure)
        return self.uppers[measure][-1]

    def _apply_relations(self, measure: Measure) -> None:
        """Brings the measure up to date with what the engines have answered about the others."""
        if measure not in self._heard:
            self._heard[measure] = 0
            self.lowers[measure] = Lower(EMPTY)
            self.uppers[measure] = [Upper(measure, counting_bound(self.table, measure), {"kind": "counting"})]
        if self.engine != "auto" or self._heard[measure] == len(self._answers):
            return
        for source, answer in reversed(self._answers[self._heard[measure] :]):  # the strongest first
            if isinstance(answer, Lower):
                if measure.name in DIMENSIONS and answer.found.size > self.lowers[measure].found.size:
                    found = lift(self.table, source.dimension, measure.dimension, answer.found)
                    self.lowers[measure] = Lower(found, answer.engine) if found else self.lowers[measure]
            elif source.name in DIMENSIONS:
                bound = implied_upper(measure.dimension, source.name, answer.bound, self.table.binary, measure.depth)
                if bound is not None and bound < self.uppers[measure][-1].bound:
                    evidence = {"kind": "relation", "from": source.name}
                    self.uppers[measure].append(Upper(measure, bound, evidence, answer.engine, answer))
        self._heard[measure] = len(self._answers)

    @contextmanager
    def _timed(self, measure: Measure) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        except OutOfTime:
            raise
        except Stopped as stop:
            self.failures[measure] = str(stop)
            raise
        finally:
            self.seconds[measure] += time.perf_counter() - start

    def ask(self, measure: Measure, size: int, budget: Budget) -> None:
        """Settles whether measure >= size, or raises Stopped."""
        with self._timed(measure):
            for helper in self._helpers(measure):
                if self.lower(measure) < size <= self.upper(measure):
                    budget.report(f"{measure.name} is {self.lower(measure)}..{self.upper(measure)}; trying {size}")
                    if self.lower(helper) < size <= self.upper(helper):
                        self._put(Question(self.table, helper, size), budget)

    def _helpers(self, measure: Measure) -> list[Measure]:
        """The measures to ask, ending with this one. The others are cheaper, and their answer may do."""
        name = measure.name
        if self.engine == "auto" and self.table.binary and name in ("N", "DS", "G", "D", "SG"):
            return [Measure("L" if name == "SG" else "VC"), measure]
        if self.engine == "auto" and name == "B":  # its search begins with this question anyway
            return [Measure("L"), measure]
        return [measure]

    def _put(self, question: Question, budget: Budget) -> None:
        budget.tick()
        engine = "search" if self.engine == "auto" else self.engine
        outcome = self.engines.answer(engine, question, budget)
        measure = question.measure
        if isinstance(outcome, Found):
            self.lowers[measure] = Lower(outcome, engine)
            self._answers.append((measure, self.lowers[measure]))
        else:
            self.uppers[measure].append(Upper(measure, question.size - 1, outcome.evidence, engine))
            self._answers.append((measure, self.uppers[measure][-1]))

    @cached_property
    def _class_record(self) -> dict[str, Any]:
        return self.concept_class._for_certificate()

    @cached_property
    def _facts(self) -> Facts:
        """To certify, the checker reads the class afresh from what the certificate will hold."""
        return Facts(Table.of_certificate(self._class_record) if self.certify else self.table)

    def _admit(self, measure: Measure, relation: str, bound: int, evidence: Any, runner: Runner) -> dict[str, Any]:
        claim = self._claim(measure, relation, bound, evidence)
        try:
            self._facts.admit(claim, runner)
        except Rejected as error:
            raise Bug(f"the evidence for {measure.name} {relation} {bound} failed the check: {error}") from None
        except (TooLarge, MemoryError, RecursionError) as error:
            raise Stopped(f"the check ran out of room: {error}") from None
        return claim

    def _claim(self, measure: Measure, relation: str, bound: int, evidence: Any) -> dict[str, Any]:
        claim: dict[str, Any] = {"dimension": measure.name}
        if measure.depth is not None:
            claim["depth"] = measure.depth
        if measure.sequence is not None:
            claim["sequence"] = [self.table.points[x] for x in measure.sequence]
        return claim | {"relation": relation, "bound": bound, "evidence": evidence}

    def lower_claim(self, measure: Measure) -> dict[str, Any]:
        """The best lower bound, checked. A witness is quick to read, so no time limit applies."""
        best = self._best_lower(measure)
        if best.claim is None:
            witness = readable(self.table, measure.dimension, best.found)
            best.claim = self._admit(measure, ">=", best.found.size, witness, Runner())
        return best.claim

    def adopt(self, measure: Measure, size: int, witness: dict[str, Any]) -> dict[str, Any]:
        """The checked claim for a witness that came from outside."""
        return self._admit(measure, ">=", size, witness, Runner())

    def check_upper(self, measure: Measure, budget: Budget) -> None:
        """Has the best upper bound checked, or raises Stopped."""
        if self.certify:
            with self._timed(measure):
                self._check(self._best_upper(measure), budget)

    def _check(self, upper: Upper, budget: Budget) -> None:
        if upper.checked:
            return
        if upper.source:
            self._check(upper.source, budget)
        if upper.evidence is None and upper.engine == "cpsat":
            question = Question(self.table, upper.measure, upper.bound + 1)
            upper.evidence = self.engines.second_opinion(question, budget).evidence
        if upper.evidence is None:
            raise Stopped("the evidence would be too large to keep")
        budget.report(f"checking {upper.measure.name} <= {upper.bound}")
        self._admit(upper.measure, "<=", upper.bound, upper.evidence, budget)
        upper.checked = True

    def certified_upper(self, measure: Measure) -> Upper:
        """The best upper bound that the checker has accepted, counting at worst."""
        self._best_upper(measure)
        uppers = self.uppers[measure]
        best = next((u for u in reversed(uppers) if u.checked or (u.source and u.source.checked)), uppers[0])
        self._check(best, Budget())
        return best

    def upper_claims(self, measure: Measure) -> list[dict[str, Any]]:
        best = self.certified_upper(measure)
        return [self._claim(u.measure, "<=", u.bound, u.evidence) for u in (best.source, best) if u]

    def engine_of(self, measure: Measure) -> str:
        named = self._best_upper(measure).engine or self._best_lower(measure).engine
        return named or ("search" if self.engine == "auto" else self.engine)

    def certificate(self, claims: list[dict[str, Any]]) -> dict[str, Any]:
        distinct = {(c["dimension"], c["relation"], c["bound"]): c for c in claims}
        # Where two claims state one bound, keep the one that a relation can rest on.
        for claim in claims:
            if claim["evidence"]["kind"] != "relation":
                distinct[claim["dimension"], claim["relation"], claim["bound"]] = claim
        return {"format": FORMAT, "version": VERSION, "class": self._class_record, "claims": list(distinct.values())}
