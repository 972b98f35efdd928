"""Puts a question to one of the three engines: the search, SAT or CP-SAT. A checkpoint keeps their answers."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..checker.core.base import value_text
from ..checker.core.definition import Definition, Unstated, Value
from ..checker.measures.defined import DefinedDimension
from ..measures import method_of
from ..measures.method import Method, Solver
from ..runtime.budget import Budget
from ..runtime.errors import Bug, InputError, Stopped, TooLarge, suggestion
from ..runtime.journal import Journal, fingerprint
from ..search.questions import Found, Question, Refuted, checkpoint_name, shape_digests
from ..search.workspace import Workspace
from ..tables import Table

SOLVERS = ("sat", "cpsat")
ENGINES = ("auto", "search", *SOLVERS)


class AnswerLog:
    """The answers in a checkpoint. A resumed run starts from them, so the very same evidence is checked."""

    def __init__(self, journal: Journal, table_digest: str, certify: bool) -> None:
        self._journal, self._about = journal, [table_digest, certify]

    def _prefix(self, engine: str, measure: Definition, *shapes: str) -> str:
        return f"answer/{fingerprint([*self._about, engine, checkpoint_name(measure), *shapes])}/"

    def _task(self, engine: str, measure: Definition, size: int) -> str:
        return f"{self._prefix(engine, measure, *shape_digests(measure, size))}{value_text(size)}"

    def record(self, engine: str, measure: Definition, size: int, outcome: Found | Refuted) -> None:
        result: dict[str, Any]
        if isinstance(outcome, Found):
            written = outcome._replace(size=value_text(outcome.size)) if measure.takes_fractions else outcome
            result = {"found": [part for part in written if part is not None]}
        else:
            result = {"refuted": outcome.evidence}
        self._journal.record(self._task(engine, measure, size), result)

    def sizes(self, engine: str, measure: Definition) -> list[int]:
        """The sizes that have been answered. None is listed for a user's own dimension, whose shapes may be edited."""
        if isinstance(measure, DefinedDimension):
            return []
        prefix = self._prefix(engine, measure)
        return [
            _size_in(measure, task.removeprefix(prefix)) for task in self._journal.tasks() if task.startswith(prefix)
        ]

    def recall(self, engine: str, measure: Definition, size: int) -> Found | Refuted | None:
        task = self._task(engine, measure, size)
        if task not in self._journal:
            return None
        result: dict[str, Any] = self._journal[task]
        if "found" not in result:
            return Refuted(result["refuted"])
        found = Found(*result["found"])
        return found._replace(size=_size_in(measure, found.size))


def _size_in(measure: Definition, written: Any) -> Value:
    return measure.read_bound(written) if measure.takes_fractions else int(written)


def engine_named(engine: str) -> str:
    if engine not in ENGINES:
        raise InputError(f"{engine!r} is not an engine; {suggestion(engine, ENGINES)}")
    return engine


def engine_for(measure: Definition, engine: str) -> str:
    """What "auto" means for this measure."""
    if engine != "auto":
        return engine
    method = method_of(measure)
    return "search" if method.offers("search") or method.offers("improvements") else "sat"


@contextmanager
def _within_limits(cure: str = "") -> Iterator[None]:
    """Turns a question that is too large into Stopped, and one that the definition cannot put into bad input."""
    try:
        yield
    except Unstated as error:
        raise InputError(str(error)) from None
    except TooLarge as error:
        raise Stopped(f"{error}{cure}") from None
    except (MemoryError, RecursionError):
        raise Stopped("memory ran out") from None


class Engines:
    def __init__(self, table: Table, certify: bool, seed: int = 0, auto: bool = False) -> None:
        self.workspace, self.certify, self.seed = Workspace(table, certify, auto), certify, seed
        self.log: AnswerLog | None = None

    def answer(self, engine: str, question: Question, budget: Budget) -> Found | Refuted:
        """Raises Stopped if a limit comes first."""
        method = method_of(question.measure)

        def ask(size: int) -> Found | Refuted:
            return self._recalled_or_found(engine, method, size, budget)

        with _within_limits("; use the search engine" * (engine != "search" and method.offers("search"))):
            return method.answer(self.workspace, engine, question.size, ask, budget)

    def improvements(
        self, engine: str, measure: Definition, start: Found, budget: Budget
    ) -> Iterator[tuple[int, Found | Refuted]]:
        """The answers of the measure's branch and bound, each with its size. Raises Stopped if a limit comes first."""
        with _within_limits():
            yield from method_of(measure).improvements(self.workspace, start, engine, self.seed, budget)

    def _recalled_or_found(self, engine: str, method: Method, size: int, budget: Budget) -> Found | Refuted:
        outcome = self.log.recall(engine, method.measure, size) if self.log else None
        if outcome is not None:
            return outcome
        if engine == "search":
            outcome = method.search(self.workspace, size, budget)
        else:
            outcome = method.solve(self.workspace, size, Solver(engine, self.certify), budget)
        if self.log:
            self.log.record(engine, method.measure, size, outcome)
        return outcome

    def second_opinion(self, question: Question, budget: Budget) -> Refuted:
        """Proves again, with evidence, what CP-SAT only asserts."""
        engine = engine_for(question.measure, "auto")
        outcome = self.answer(engine, question, budget)
        if isinstance(outcome, Found):
            asked = f"{question.measure.name} {question.measure.witness_side} {question.size}"
            raise Bug(f"CP-SAT called {asked} infeasible, but {engine} found a witness")
        return outcome
