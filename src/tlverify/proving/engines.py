"""Puts a question to one of the three engines."""

from __future__ import annotations

from ..checker import encodings
from ..checker.core.formula import Formula
from ..runtime.budget import Budget
from ..runtime.errors import Bug, InputError, Stopped, TooLarge, suggestion
from ..search import Search
from ..search.questions import Found, Question, Refuted
from ..tables import Table

ENGINES = ("auto", "search", "sat", "cpsat")


def engine_named(engine: str) -> str:
    if engine not in ENGINES:
        raise InputError(f"{engine!r} is not an engine; {suggestion(engine, ENGINES)}")
    return engine


class Engines:
    def __init__(self, table: Table, certify: bool) -> None:
        self.search, self.certify = Search(table, certify), certify

    def answer(self, engine: str, question: Question, budget: Budget) -> Found | Refuted:
        """Raises Stopped if a limit comes first."""
        try:
            if engine == "search":
                return self.search.answer(question, budget)
            formula = encodings.encode(*question, budget.tick)
            return self._by_sat(formula, question, budget) if engine == "sat" else _by_cpsat(formula, question, budget)
        except TooLarge as error:
            raise Stopped(f"{error}; use the search engine") from None
        except (MemoryError, RecursionError):
            raise Stopped("memory ran out") from None

    def _by_sat(self, formula: Formula, question: Question, budget: Budget) -> Found | Refuted:
        from ..measures import decoding
        from ..solvers import sat

        model, cases = sat.solve(formula.cnf(), budget, self.certify, decoding.cubes_for(formula))
        if model is not None:
            return decoding.decode(formula, model, question)
        return Refuted({"kind": "lrat", "encoding": encodings.VERSION, "cases": cases} if cases else None)

    def second_opinion(self, question: Question, budget: Budget) -> Refuted:
        """Evidence for what CP-SAT only asserts."""
        outcome = self.answer("search", question, budget)
        if isinstance(outcome, Found):
            raise Bug(
                f"CP-SAT called {question.measure.name} >= {question.size} infeasible, but search found a witness"
            )
        return outcome


def _by_cpsat(formula: Formula, question: Question, budget: Budget) -> Found | Refuted:
    from ..measures import decoding
    from ..solvers import cpsat

    model = cpsat.solve(formula, budget)
    return Refuted(None) if model is None else decoding.decode(formula, model, question)
