"""A whole question to `find`, answered in up to three steps: the best value, the smallest class, and all such classes.

Each step narrows the claim or the scope for the next. They share what is refuted, as do the rows of a table of sizes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..checker.absence.scope import Scope
from ..checker.claims.logic import Claim, all_of
from ..measures.user_definitions import NO_DEFINITIONS, Glossary
from ..model.concept_class import ConceptClass
from ..proving.decisions import broken_parts
from ..proving.results import Dimensions
from ..runtime.budget import Budget
from ..runtime.errors import InputError, Interrupted, OutOfTime
from .finder import Finder, coverage_for
from .lister import Lister
from .optimiser import Goal, Optimiser
from .results import Finding
from .scopes import checked_scope
from .subclaims import cases_of

AnyFinder = TypeVar("AnyFinder", bound=Finder)


class FindRequest(NamedTuple):
    claim: Claim
    refute: bool = False
    objective: Goal | None = None
    smallest: bool = False
    lists_all: bool = False
    extends: ConceptClass | None = None
    glossary: Glossary = NO_DEFINITIONS

    @property
    def wanted(self) -> Claim:
        return self.claim.negated() if self.refute else self.claim

    @property
    def cases(self) -> list[Claim]:
        """Between them they name every measure that the search will meet."""
        further = [self.objective.is_defined()] if self.objective else []
        return [all_of([case, *further]) for case in cases_of(self.wanted)]

    def scope_within(self, limits: Scope) -> Scope:
        """Raises InputError if the question cannot be asked under these limits."""
        scope = checked_scope(self.cases, limits, self.glossary.measures, self.extends)
        if self.lists_all and scope.cyclic:
            raise InputError("all the classes cannot be listed under a cyclic symmetry; ask for rotation instead")
        if self.lists_all and not self.smallest and not (scope.points and (scope.labels or scope.concepts)):
            raise InputError(
                "to list all the classes, limit the points, and the labels or the concepts; or ask for the smallest"
            )
        return scope


class Answerer:
    def __init__(
        self, request: FindRequest, certify: bool, seed: int, budget: Budget,
        on_class: Callable[[ConceptClass], object] | None = None,
    ) -> None:  # fmt: skip
        self.request, self.on_class = request, on_class
        self.coverage = coverage_for(request.cases, request.glossary.measures, certify, seed, budget)
        self._records: list[Dimensions] = []  # the best class of each earlier scope

    def answer(self, scope: Scope) -> Finding:
        """Raises Interrupted, with the finding so far, on Ctrl-C."""
        findings: list[Finding] = []
        try:
            for finding in self._steps(scope):
                findings.append(finding)
                if finding.reason or finding.answer != "found":
                    break
        except Interrupted as interrupt:
            raise Interrupted(self._joined([*findings, interrupt.partial])) from None
        return self._joined(findings)

    def unstarted(self) -> Finding:
        """The answer for a row of a table that the time did not reach."""
        goal = self.request.objective
        finding = Finding(
            claim="", answer="unknown", concept_class=None, scope=None, certified=False, reason=str(OutOfTime()),
            statements=[], dimensions=None, _claims=[], objective=goal.in_words() if goal else None,
        )  # fmt: skip
        return self._joined([finding])

    def _steps(self, scope: Scope) -> Iterator[Finding]:
        request, claim, best = self.request, self.request.wanted, None
        if request.objective:
            optimiser = self._finder(Optimiser, claim, scope)
            yield optimiser.optimise(request.objective, self._best_within(scope, request.objective))
            claim, best = all_of([claim, request.objective.compared(">=", optimiser.value)]), optimiser.best
            self._records += [best] if best else []
        if request.smallest or not (request.objective or request.lists_all):
            finder = self._finder(Finder, claim, scope)
            finder.smallest, finder.best = request.smallest, best
            yield finder.run()
            if finder.best is not None:
                found = finder.best.concept_class
                scope = scope._replace(concepts=len(found), points=len(found.points))
        if request.lists_all:
            yield self._finder(Lister, claim, scope).list_all(request.smallest, self.on_class)

    def _finder(self, kind: type[AnyFinder], claim: Claim, scope: Scope) -> AnyFinder:
        request = self.request
        finder = kind(claim, scope, self.coverage, request.glossary)
        finder.class_name = f"not ({request.claim})" if request.refute else str(request.claim)
        finder.point_names = None if request.extends is None else request.extends.points
        return finder

    def _best_within(self, scope: Scope, objective: Goal) -> Dimensions | None:
        def fits(found: ConceptClass) -> bool:
            sizes = len(found), len(found.points), found._table.most_labels
            return all(size <= limit for size, limit in zip(sizes, scope.extent))

        known = [record for record in self._records if fits(record.concept_class)]
        return max(known, key=lambda record: objective.sign * objective.value_on(record), default=None)

    def _joined(self, findings: list[Finding]) -> Finding:
        request, (whole, *later) = self.request, findings
        for step in later:
            whole = whole._followed_by(step)
        if request.lists_all and whole.classes is None:  # there is no class, or the listing was not reached
            is_empty = whole.answer == "none"
            whole = replace(whole, classes=[], complete=is_empty, certified=is_empty and whole.certified)
        breaks = []
        if request.refute and whole.dimensions is not None:
            bounds = {name: (result.lower, result.upper) for name, result in whole.dimensions.items()}
            breaks = broken_parts(request.claim, bounds, whole.dimensions.concept_class._table.domain)
        return replace(whole, claim=str(request.claim), refute=request.refute, breaks=breaks)
