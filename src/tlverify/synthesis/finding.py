"""Finds a class that meets a claim, or the smallest, or shows how far there is none."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any

from ..api.claims import read_claim
from ..api.defining import NO_DEFINITIONS, Definitions, Glossary
from ..api.measuring import Request, defined_for, measure_all
from ..checker.absence.boxes import layout_of, require_in_scope
from ..checker.absence.unknown_table import MAX_ROWS
from ..checker.absence.verdict import absence_in_words
from ..checker.claims import Claim
from ..checker.layouts.scope import Scope
from ..measures import DIMENSIONS
from ..model.concept_class import ConceptClass
from ..proving.results import Dimensions
from ..runtime.budget import Budget, Progress, budget_for
from ..runtime.errors import Bug, InputError, Interrupted, OutOfTime, Stopped, TooLarge, as_input_error
from ..runtime.files import PathLike
from .goals import binary_only, negations, relations_against
from .results import Finding
from .surveying import Survey
from .tables import Rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_LIMIT = 10**9
SIZES_TESTED = 5
MAX_REPORTED = 4096  # concepts, in the scope that an unfinished search has covered
LADDER = [*range(1, 8), *(quarters << shift for shift in range(1, 6) for quarters in (4, 5, 6, 7)), MAX_ROWS]
FULLY_MEASURED_CELLS = 1000  # of a larger class, only the claim's dimensions are computed


def find(
    claim: str,
    *,
    concepts: int | None = None,
    points: int | None = None,
    labels: int | None = None,
    cyclic: int | None = None,
    smallest: bool = False,
    refute: bool = False,
    define: Definitions = (),
    time_limit: float | None = None,
    certify: bool = True,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor | None = None,
    resume: PathLike | None = None,
    progress: Progress | None = None,
) -> Finding:
    """A class that meets the claim (with `refute`, one that breaks it), or a proof that there is none.

    It has at most so many `concepts`, `points` and `labels` a point, and a symmetry of order `cyclic` that moves every
    concept. The `smallest` has the fewest concepts, and among those the fewest points.
    """
    glossary = Glossary.of(define)
    parsed = read_claim(claim, glossary.names)
    glossary = Glossary(each for each in glossary if each.name in parsed.dimensions)
    scope = checked_scope(parsed, Scope(concepts, points, labels, cyclic), seed, glossary)

    def question() -> Any:
        return ["find", str(parsed), scope, bool(refute), bool(certify), seed, *glossary.identities()]

    with budget_for(time_limit, jobs, executor, progress, resume, question) as budget:
        return Hunt(parsed, scope, bool(smallest), bool(refute), bool(certify), seed, budget, glossary).run()


def checked_scope(claim: Claim, scope: Scope, seed: int, glossary: Glossary = NO_DEFINITIONS) -> Scope:
    """Refuses bad options. A claim about a measure of binary classes is about those alone."""
    if type(seed) is not int:
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    for name, value in scope._asdict().items():
        low, high = (2, MAX_ROWS) if name == "cyclic" else (1, MAX_LIMIT)
        if value is not None and (type(value) is not int or not low <= value <= high):
            raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    if scope.cyclic and not 0 < (scope.points or 0) <= MAX_ROWS:
        raise InputError(f"a search under a cyclic symmetry needs a limit on the points, at most {MAX_ROWS}; give one")
    if scope.cyclic and scope.concepts and scope.concepts < scope.cyclic:
        raise InputError(f"a symmetry of order {scope.cyclic} needs at least that many concepts; allow more")
    with as_input_error():
        for name in claim.dimensions:
            _require_findable(name, glossary)
    if not scope.binary and (names := binary_only(claim.dimensions)):
        if scope.labels is not None:
            raise InputError(
                f"{names[0]} needs at most two labels a point, not {scope.labels}; allow two, or ask for N, DS or G"
            )
        scope = scope._replace(labels=2)
    with as_input_error():
        for name in claim.dimensions:
            require_in_scope(name, scope, glossary.measures)
    return scope


def _require_findable(name: str, glossary: Glossary) -> None:
    """A layout refuses a shape only when it is asked for one, so this asks before the search."""
    layout = layout_of(name, glossary.measures)
    for size in range(1, SIZES_TESTED + 1):
        with suppress(TooLarge):
            layout.points(size)


class Hunt:
    """Climbs the sizes with little effort on each, and again with more, so that no hard size hides an easy one."""

    def __init__(
        self,
        claim: Claim,
        scope: Scope,
        smallest: bool,
        refute: bool,
        certify: bool,
        seed: int,
        budget: Budget,
        glossary: Glossary = NO_DEFINITIONS,
    ) -> None:
        self.claim, self.scope, self.smallest, self.refute, self.budget = claim, scope, smallest, refute, budget
        self.survey = Survey(negations(claim) if refute else [claim], glossary.measures, certify, seed, budget)
        self.glossary = glossary
        self.best: Dimensions | None = None

    def run(self) -> Finding:
        with as_input_error():
            try:
                return self._finding(self._climb())
            except (Stopped, MemoryError) as stop:
                return self._finding(str(stop) or "memory ran out")
            except KeyboardInterrupt:
                raise Interrupted(self._finding("interrupted")) from None

    def unstarted(self, reason: str) -> Finding:
        """What is known with no search."""
        return self._finding(reason)

    def _climb(self) -> str | None:
        """Returns why it gave up, if it did."""
        survey, stage = self.survey, 0
        while targets := [target for target in self._targets() if not survey.excludes(target)]:
            survey.postponed.clear()
            if rows := next(filter(None, (self._sweep(target, stage) for target in targets)), None):
                self._adopt(rows)
            elif survey.postponed:
                stage += 1
            elif not all(map(survey.excludes, targets)):
                return survey.obstacle or f"a table of more than {MAX_ROWS} concepts is too large to encode"
        return None

    def _targets(self) -> list[Scope]:
        """The scopes that must be empty for the work to be done."""
        if self.best is None:
            return [self.scope]
        concepts, points = len(self.best.concept_class), len(self.best.concept_class.points)
        fewer_concepts = [self.scope._replace(concepts=concepts - 1)] * (concepts > (self.scope.cyclic or 1))
        fewer_points = [self.scope._replace(concepts=concepts, points=points - 1)] * (points > 1)
        return fewer_concepts + fewer_points if self.smallest else []

    def _sweep(self, target: Scope, stage: int) -> Rows | None:
        """Every second hard size sets the sizes above it back by a stage."""
        survey, hard = self.survey, 0
        for scope in self._steps(target):
            self.budget.tick()
            if hard // 2 > stage or survey.excludes(target):
                break
            postponed = len(survey.postponed)
            if rows := survey.visit(scope, stage - hard // 2):
                return rows
            hard += len(survey.postponed) > postponed
        return None

    def _steps(self, target: Scope) -> Iterator[Scope]:
        """Ever larger parts of the target."""
        if self._is_about_points(target):
            yield from (target._replace(points=n) for n in range(1, target.points or 0))
        else:
            order, most = target.cyclic or 1, target.concepts or MAX_ROWS + 1
            sizes = range(order, MAX_ROWS + 1, order) if target.cyclic or self.best else LADDER
            yield from (target._replace(concepts=m) for m in sizes if m <= most - order)
        if target.concepts or not target.cyclic:
            order = target.cyclic or 1
            yield target._replace(concepts=target.concepts and target.concepts // order * order)

    def _is_about_points(self, target: Scope) -> bool:
        return self.best is not None and target.concepts == len(self.best.concept_class)

    def _adopt(self, rows: Rows) -> None:
        found = ConceptClass(rows, name=f"not ({self.claim})" if self.refute else str(self.claim))
        others = defined_for(found, DIMENSIONS) if len(rows) * len(rows[0]) <= FULLY_MEASURED_CELLS else []
        names = list(dict.fromkeys([*others, *self.claim.dimensions]))
        measured = measure_all(found, Request(names, self.glossary), "auto", self.survey.certify, self.budget.alone())
        verdict = self.claim.verdict({name: (r.lower, r.upper) for name, r in measured.items()}, found._table.domain)
        sizes = len(found), len(found.points), max(len(set(column)) for column in zip(*rows))
        if verdict == self.refute or any(limit and size > limit for size, limit in zip(sizes, self.scope)):
            raise Bug(f"the class that was found is not what was asked for: {rows}")
        if verdict is None or (self.best and self.survey.certify and not measured.certified):
            raise OutOfTime
        self.best = measured

    def _finding(self, reason: str | None) -> Finding:
        survey, best, targets = self.survey, self.best, self._targets()
        complete = all(map(survey.excludes, targets))
        answer = "found" if best else "none" if complete else "unknown"
        excluded = [self._widest(self.scope)] if answer == "none" else list(filter(None, map(self._covered, targets)))
        absences = [claim for scope in excluded for claim in survey.absences(scope)]
        proved = len(absences) == len(excluded) * len(survey.goals) and (best is None or best.certified)
        reach = self.scope if best else excluded[0] if excluded else None
        searched = not proved or any(claim["evidence"]["boxes"] for claim in absences)
        by_relations = answer == "none" and not searched and reach in (Scope(), Scope(labels=2))
        against = (relations_against(goal, (reach or Scope()).domain) for goal in survey.goals if by_relations)
        return Finding(
            claim=str(self.claim),
            refute=self.refute,
            answer=answer,
            concept_class=None if best is None else best.concept_class,
            smallest=best is not None and self.smallest and complete,
            scope=None if reach is None else reach._asdict(),
            certified=answer != "unknown" and proved,
            reason=None if complete and (proved or not survey.certify) else reason or str(OutOfTime()),
            relations=list(dict.fromkeys(chain.from_iterable(against))),
            statements=[
                absence_in_words(goal, scope, self.glossary.names) for scope in excluded for goal in survey.goals
            ],
            dimensions=best,
            _absences=absences,
        )

    def _widest(self, scope: Scope) -> Scope:
        """Drops each limit that the proof does not need."""
        limits = ["cyclic", "concepts", "points"] + ([] if binary_only(self.claim.dimensions) else ["labels"])
        for limit in limits:
            wider = scope._replace(**{limit: None})
            scope = wider if self.survey.excludes(wider) else scope
        return scope

    def _covered(self, target: Scope) -> Scope | None:
        """The largest part of the target that is known to be empty."""
        if self.survey.excludes(target):
            return target
        if self._is_about_points(target):
            parts = [target._replace(points=n) for n in range(1, target.points or 0)]
        else:
            sizes = range(target.cyclic or 1, min(target.concepts or MAX_LIMIT, MAX_REPORTED) + 1)
            parts = [target._replace(concepts=m) for m in sizes]
        empty = bisect_left(parts, True, key=lambda part: not self.survey.excludes(part))
        return parts[empty - 1] if empty else None
