"""Tightens the bounds on one class one question at a time, and passes each answer along the relations."""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from ..checker.core.definition import Definition, Value
from ..checker.measures.relations import at_most, implied_lower, implied_upper
from ..measures import method_of
from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget
from ..runtime.errors import Bug, OutOfTime, Stopped, TooLarge, Undecided
from ..search.questions import Found, Question, Refuted
from ..tables import Table
from .engines import SOLVERS, AnswerLog, Engines, engine_for, engine_named
from .ledger import Bound, Ledger, WrittenClaim

NO_TIME = 0.03  # a check that takes fewer seconds than this may run after the time limit
GLANCE_SECONDS = 2.0
OWN_WITNESS_SECONDS = 0.5  # after so long, a game takes a lower bound from a smaller measure in place of a strategy


def _seconds_to_check(table: Table, found: Found) -> float:
    """An estimate. Each concept of a witness costs a few steps, and a few operations on a set of concepts."""
    if found.entries is not None:
        return math.inf  # there is no telling
    return len(found.concepts) * (2e-5 + 2e-10 * table.size)


def _bound_from(measure: Definition, size: int, outcome: Found | Refuted, engine: str) -> Bound:
    """What an engine's answer about this size says of the measure."""
    if isinstance(outcome, Found):
        return Bound(measure, measure.witness_side, outcome.size, found=outcome, engine=engine)
    short_of_it = size - 1 if measure.witness_side == ">=" else size + 1
    return Bound(measure, measure.refuted_side, short_of_it, outcome.evidence, engine=engine)


class Prover:
    def __init__(self, concept_class: ConceptClass, engine: str, certify: bool, seed: int = 0) -> None:
        self.concept_class, self.table = concept_class, concept_class._table
        self.engine, self.certify = engine_named(engine), certify
        self.ledger = Ledger(concept_class, certify)
        self.engines = Engines(self.table, certify, seed, auto=engine == "auto")
        self.seconds: dict[Definition, float] = defaultdict(float)
        self.failures: dict[Definition, str] = {}  # why the work on a measure stopped, where more time would not help
        self._answers: list[Bound] = []
        self._applied: dict[Definition, int] = defaultdict(int)  # how many of the answers each measure has used
        self._helped: set[Definition] = set()  # the measures whose cheaper one has had its look

    def require_defined(self, measures: Iterable[Definition]) -> None:
        for measure in measures:
            method_of(measure).require_defined(self.table)

    def best(self, measure: Definition, relation: str) -> Bound:
        self._apply_relations(measure)
        return self.ledger.best(measure, relation)

    def certified(self, measure: Definition, relation: str) -> Bound:
        self._apply_relations(measure)
        return self.ledger.certified(measure, relation)

    def claims(self, *measures: Definition) -> list[WrittenClaim]:
        for measure in measures:
            self._apply_relations(measure)
        return self.ledger.claims(*measures)

    def lower(self, measure: Definition) -> Value:
        return self.best(measure, ">=").value

    def upper(self, measure: Definition) -> Value:
        return self.best(measure, "<=").value

    def is_open(self, measure: Definition) -> bool:
        self._apply_relations(measure)
        return bool(self.ledger.best(measure, ">=").value < self.ledger.best(measure, "<=").value)

    def awaits_check(self, measure: Definition) -> bool:
        """Whether evidence is wanted for the best refutation, and checking it is more than a quick step."""
        return self.certify and any(self._is_unchecked(measure, side) for side in self._slow_sides(measure))

    def _slow_sides(self, measure: Definition) -> list[str]:
        """Those whose bound may be, or rest on, a refutation."""
        return [measure.refuted_side, *[">="] * measure.takes_lower_relations]

    def _is_unchecked(self, measure: Definition, side: str) -> bool:
        return bool(self.best(measure, side).value != self.ledger.within_reach(measure, side).value)

    def _apply_relations(self, measure: Definition) -> None:
        """Brings the measure up to date with what the engines have answered about the others."""
        applied = self._applied[measure]
        if self.engine == "search" or applied == len(self._answers):
            return
        for answer in reversed(self._answers[applied:]):  # the strongest first
            if answer.measure is measure:
                continue
            if measure.witness_side == "<=":
                self._pass_witness_down(answer, measure)
            elif answer.relation == ">=":
                self._pass_up(answer, measure)
            elif self.engine == "auto":  # a solver that the user names must refute every bound itself
                self._pass_down(answer, measure)
        self._applied[measure] = len(self._answers)

    def _pass_down(self, answer: Bound, measure: Definition) -> None:
        source = answer.measure
        if source.parameters:
            return
        bound = implied_upper(measure.name, source.name, answer.value, self.table.domain, **measure.arguments)
        if bound is not None and bound < self.ledger.best(measure, "<=").value:
            evidence = {"kind": "relation", "from": source.name}
            self.ledger.enter(Bound(measure, "<=", bound, evidence, source=answer, engine=answer.engine))

    def _pass_witness_down(self, answer: Bound, measure: Definition) -> None:
        """Converts a larger measure's witness. The relation alone proves the bound, but gives no witness to show."""
        source = answer.measure
        if answer.found is None or answer.relation != "<=" or source.name == measure.name or source.parameters:
            return
        if not at_most(measure.name, source.name, self.table.domain):
            return
        if answer.value < self.ledger.best(measure, "<=").value + self.ledger.lacks_witness(measure):
            found = method_of(measure).lift(self.table, method_of(source), answer.found)
            if found is not None:
                self.ledger.enter_witness(measure, found, answer.engine)

    def _pass_up(self, answer: Bound, measure: Definition) -> None:
        """Converts a smaller measure's witness. A game whose own would be slow to find cites the relation instead."""
        source, cites = answer.measure, measure.takes_lower_relations and measure in self._helped
        if not (answer.found or cites) or measure.parameters or source.parameters:
            return
        promised = implied_lower(measure.name, source.name, answer.value, self.table.domain)
        if promised <= self.ledger.best(measure, ">=").value:
            return
        if cites:
            evidence = {"kind": "relation", "from": source.name}
            self.ledger.enter(Bound(measure, ">=", promised, evidence, source=answer, engine=answer.engine))
        elif answer.found and (found := method_of(measure).lift(self.table, method_of(source), answer.found)):
            self.ledger.enter_witness(measure, found, answer.engine)

    @contextmanager
    def _timed(self, measure: Definition) -> Iterator[None]:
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

    def ask(self, measure: Definition, value: int, budget: Budget) -> None:
        """Settles whether measure >= value, or raises Stopped. A measure that takes fractions is settled whole."""
        if measure.takes_fractions:
            self.optimise(measure, budget)
            return
        if self._has_branch_and_bound(measure):
            bound = self.certified if self.certify else self.best
            self.optimise(measure, budget, lambda: not bound(measure, ">=").value < value <= bound(measure, "<=").value)
            return
        with self._timed(measure):
            cheaper = self._cheaper(measure)
            if cheaper is not None and measure.takes_lower_relations:
                with suppress(OutOfTime):
                    self._ask(measure, measure, value, budget.within(OWN_WITNESS_SECONDS - self.seconds[measure]))
                if self._is_unknown(measure, value):
                    self._take_help(measure, budget)
            elif cheaper is not None and measure.witness_side == "<=":
                # Only a witness for the cheaper measure helps here, so little time goes into refuting it.
                with suppress(OutOfTime):
                    self._ask(cheaper, measure, value, budget.within(min(GLANCE_SECONDS, budget.remaining / 4)))
            elif cheaper is not None:
                self._ask(cheaper, measure, value, budget)
            self._ask(measure, measure, value, budget)

    def _ask(self, asked: Definition, measure: Definition, value: int, budget: Budget) -> None:
        if self._is_unknown(measure, value) and self._is_unknown(asked, value):
            self._report(measure, value, budget)
            self._put(asked, value, budget)

    def _take_help(self, measure: Definition, budget: Budget) -> None:
        """Works briefly on the cheaper measure, once, for whatever the relations then say about this one."""
        cheaper = self._cheaper(measure)
        if cheaper is None or measure in self._helped:
            return
        budget.tick()
        glance = budget.whole().within(min(GLANCE_SECONDS, budget.whole().remaining / 4))
        self._helped.add(measure)
        self._applied[measure] = 0
        with suppress(Stopped):
            while self.is_open(cheaper):
                stride = max(1, self.lower(cheaper) // 2) if cheaper.witness_side == "<=" else 1
                self._put(cheaper, min(self.lower(cheaper) + stride, self.upper(cheaper)), glance)
        if measure.parameters:  # even a bound by counting on the cheaper one may be better than its own
            self._answers.append(self.best(cheaper, "<="))

    def _has_branch_and_bound(self, measure: Definition) -> bool:
        """The engine "sat" is asked about one size at a time, whatever the method offers."""
        return self.engine != "sat" and method_of(measure).offers("improvements")

    def optimise(self, measure: Definition, budget: Budget, enough: Callable[[], bool] = lambda: False) -> None:
        """Runs the measure's branch and bound until the value is settled or `enough` holds, or raises Stopped."""

        def done() -> bool:
            return self.ledger.is_settled(measure) or enough()

        with self._timed(measure):
            self.ledger.claims(measure)  # checks the trivial bounds now, which would be slow once the time is up
            self._take_help(measure, budget)
            known = self.best(measure, measure.refuted_side)  # from a checkpoint, or by a relation
            if known.evidence is not None and (self.certify or known.source is None):
                self.ledger.check(known, budget)
            start = self.best(measure, measure.witness_side).found or method_of(measure).trivial_witness(self.table)
            answers = self.engines.improvements(self.engine, measure, start, budget)
            while not done():
                if answer := next(answers, None):
                    self._keep_if_tighter(measure, *answer, budget)
                elif self.engine == "sat":  # it goes on from the greedy start, one size at a time
                    self._ask_engine(
                        measure, measure.size_beyond(self.best(measure, measure.witness_side).value), budget
                    )
                    if self.certify:
                        self.ledger.check(self.best(measure, measure.refuted_side), budget)
                else:
                    raise Stopped("the case analysis grew too long")

    def narrow(self, measure: Definition, budget: Budget) -> None:
        """If the measure has a branch and bound, runs it until its first refutation improves on counting."""
        if self._has_branch_and_bound(measure) and not measure.takes_fractions:
            counted = self.best(measure, measure.refuted_side)
            with suppress(Stopped):
                self.optimise(measure, budget, lambda: self.best(measure, measure.refuted_side) is not counted)

    def _keep_if_tighter(self, measure: Definition, size: int, outcome: Found | Refuted, budget: Budget) -> None:
        """A tighter bound is checked at once, since the next answer may take all the time that is left."""
        engine = engine_for(measure, self.engine)
        bound = _bound_from(measure, size, outcome, engine)
        if not self.ledger.improves(measure, bound.relation, bound.value):
            return
        has_evidence = isinstance(outcome, Found) or outcome.evidence is not None
        if self.engines.log and (has_evidence or not self.certify):
            self.engines.log.record(engine, measure, size, outcome)
        if isinstance(outcome, Found):
            self.ledger.admit(bound, budget.whole())  # a later check would ignore the time limit
        else:
            self.ledger.enter(bound)
            if has_evidence:
                self.ledger.check(bound, budget.whole())

    def lacks_witness(self, measure: Definition) -> bool:
        self._apply_relations(measure)
        return self.ledger.lacks_witness(measure)

    def spell_out(self, measure: Definition, budget: Budget) -> None:
        """Counting may prove that a witness exists without giving one. This finds it, or raises Stopped."""
        with self._timed(measure):
            self._spell_out(self._cheaper(measure) or measure, measure, budget)
            self._spell_out(measure, measure, budget)

    def _spell_out(self, asked: Definition, measure: Definition, budget: Budget) -> None:
        if self.lacks_witness(measure) and self.lacks_witness(asked):
            budget.tick()
            self._ask_engine(asked, self.upper(asked), budget)
            if self.lacks_witness(asked):
                raise Bug(f"no witness was found for {asked.name} <= {self.upper(asked)}, though one exists")

    def descend(self, measure: Definition, budget: Budget) -> None:
        """Searches for ever smaller witnesses of a measure that they bound from above, or raises Stopped."""
        asked = self._cheaper(measure) or measure
        if method_of(asked).offers("search"):
            with self._timed(measure):
                self._spell_out(asked, measure, budget)
                while self.is_open(asked) and self.is_open(measure):
                    self._report(measure, self.upper(asked), budget)
                    self._put(asked, self.upper(asked), budget)

    def _report(self, measure: Definition, value: int, budget: Budget) -> None:
        if budget.resources.progress:
            size = value - (measure.witness_side == "<=")
            budget.report(f"{measure.name} is {self.lower(measure)}..{self.upper(measure)}; trying {size}")

    def _cheaper(self, measure: Definition) -> Definition | None:
        return method_of(measure).cheaper(self.table) if self.engine == "auto" else None

    def _is_unknown(self, measure: Definition, value: int) -> bool:
        self._apply_relations(measure)
        return bool(self.ledger.best(measure, ">=").value < value <= self.ledger.best(measure, "<=").value)

    def _put(self, measure: Definition, value: int, budget: Budget) -> None:
        budget.tick()
        # Either measure >= value or measure <= value - 1. One of them has a witness, and the other a refutation.
        self._ask_engine(measure, value if measure.witness_side == ">=" else value - 1, budget)

    def _ask_engine(self, measure: Definition, size: int, budget: Budget) -> None:
        engine = engine_for(measure, self.engine)
        outcome = self.engines.answer(engine, Question(self.table, measure, size), budget)
        answer, negligible = _bound_from(measure, size, outcome, engine), max(NO_TIME, budget.whole().remaining / 100)
        if isinstance(outcome, Found) and _seconds_to_check(self.table, outcome) >= negligible:
            self.ledger.check(answer, budget.whole())  # a later check would ignore the time limit
        self._answers.append(self.ledger.enter(answer))

    def resume(self, measures: Iterable[Definition], budget: Budget) -> None:
        """If there is a checkpoint, takes up the answers in it, and records those to come."""
        if budget.checkpoint is None:
            return
        asked = (each for measure in measures for each in (self._cheaper(measure), measure) if each is not None)
        with suppress(OutOfTime):
            log = self.engines.log = AnswerLog(budget.checkpoint, self.ledger.table_digest(budget), self.certify)
            for measure in dict.fromkeys(asked):
                for size in log.sizes(engine_for(measure, self.engine), measure):
                    self._ask_engine(measure, size, budget)

    def bound_from_above(self, measures: Iterable[Definition], budget: Budget) -> None:
        """Finds a first upper bound where counting gives none. Raises Undecided if stopped, as a result needs one."""
        for measure in measures:
            if self.engine in SOLVERS:
                method_of(measure).require_formula()
            try:
                if first := method_of(measure).first_refutation(self.engines.workspace, budget):
                    size, refuted = first
                    self.ledger.admit(Bound(measure, "<=", size - 1, refuted.evidence), budget)
            except (Stopped, TooLarge) as stop:
                raise Undecided(f"nothing bounds {measure.name} from above yet, and {stop}") from None

    def check(self, measure: Definition, budget: Budget) -> None:
        """Hands the best refutation to the checker, or raises Stopped."""
        if not self.certify:
            return
        if self._has_branch_and_bound(measure):
            self.optimise(measure, budget, lambda: not self.awaits_check(measure))
            return
        with self._timed(measure):
            for side in self._slow_sides(measure):
                bound = self.best(measure, side)
                if bound.evidence is None and bound.engine == "cpsat":
                    question = Question(self.table, measure, measure.size_beyond(bound.value))
                    bound.evidence = self.engines.second_opinion(question, budget).evidence
                if not bound.checked:
                    budget.report(f"checking {measure.name} {bound.relation} {bound.value}")
                    self.ledger.check(bound, budget)

    def engine_of(self, measure: Definition) -> str:
        refutation = self.best(measure, measure.refuted_side)
        if refutation.engine == "search" and method_of(measure).is_from_solver(refutation.evidence):
            return "sat"
        named = refutation.engine or self.best(measure, measure.witness_side).engine
        return named or engine_for(measure, self.engine)
