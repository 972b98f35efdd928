"""The main loop of `find`: it looks for a class that meets a claim, and proves how far there is none.

It tries ever larger scopes with little effort on each, and then all of them again with more effort.
That way a hard size cannot hide a class that is easy to find at a larger one.
For the smallest class, it goes on with the scopes below the best class so far, until they are proved empty.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from ..checker.absence.disambiguation import written_rows
from ..checker.absence.possible_concepts import MAX_POINTS, MAX_POSSIBLE
from ..checker.absence.scope import MAX_ROWS, Scope, written_scope
from ..checker.absence.verdict import Defined, values_within
from ..checker.claims.logic import Claim
from ..measures import DIMENSIONS
from ..measures.user_definitions import NO_DEFINITIONS, Glossary
from ..model.concept_class import ConceptClass
from ..proving.decisions import verdict_within
from ..proving.ledger import checked_disambiguation
from ..proving.requests import Request, defined_for, measure_all
from ..proving.results import Dimensions
from ..runtime.budget import Budget
from ..runtime.errors import Bug, Interrupted, OutOfTime, Stopped, TooLarge, as_input_error
from .coverage import Coverage
from .measuring import MeasuringCoverage, needs_enumeration
from .results import Finding, relations_against
from .scopes import MAX_LIMIT, MOST_LABELS_CLIMBED, by_concepts, by_points, needs_few_points
from .statements import Absent
from .subclaims import binary_only, cases_of
from .tables import Rows

STEPS_TO_DROP_A_LIMIT = 3000  # for each try at restating a result without one of its size bounds
MAX_REPORTED = 4096  # concepts, in the scope that an unfinished search has covered
FULLY_MEASURED_CELLS = 1000  # of a larger class, only the claim's dimensions are computed


def coverage_for(sought: list[Claim], defined: Defined, certify: bool, seed: int, budget: Budget) -> Coverage:
    """One that can take these claims, and any others about the same measures."""
    kind = MeasuringCoverage if needs_enumeration(sought, defined) else Coverage
    return kind(defined, certify, seed, budget)


class Finder:
    """One search. The claims that are *sought* are the alternatives of its claim: for "A or B", each of A and B."""

    def __init__(self, claim: Claim, scope: Scope, coverage: Coverage, glossary: Glossary = NO_DEFINITIONS) -> None:
        self.claim, self.scope, self.coverage, self.glossary = claim, scope, coverage, glossary
        self.budget, self.defined = coverage.budget, glossary.measures
        self.smallest = False
        self.class_name = str(claim)
        self.point_names: Sequence[str] | None = None
        self.best: Dimensions | None = None
        coverage.labels = scope.labels or MOST_LABELS_CLIMBED
        self._seek(cases_of(claim))

    def _seek(self, sought: list[Claim], is_narrower: bool = False) -> None:
        self.coverage.seek(sought, is_narrower)
        is_measuring = isinstance(self.coverage, MeasuringCoverage)
        self.on_few_points = is_measuring or needs_few_points(sought, self.scope, self.defined)

    def run(self) -> Finding:
        with as_input_error():
            try:
                return self._finding(self._climb())
            except (Stopped, TooLarge, MemoryError) as stop:
                return self._finding(str(stop) or "memory ran out")
            except KeyboardInterrupt:
                raise Interrupted(self._finding("interrupted")) from None

    def unstarted(self, reason: str) -> Finding:
        """The result of a run that never began: only what counting and the relations show."""
        return self._finding(reason)

    def _climb(self) -> str | None:
        """Searches until every target is proved empty. If it has to give up, it returns the reason."""
        coverage, last_round = self.coverage, 0
        while targets := [target for target in self._targets() if not coverage.excludes(target)]:
            coverage.postponed.clear()
            if rows := next(filter(None, (self._sweep(target, last_round) for target in targets)), None):
                self._adopt(rows)
            elif coverage.postponed:
                last_round += 1
            elif not all(map(coverage.excludes, targets)):
                return coverage.obstacle or self._end_of_reach()
        return None

    def _end_of_reach(self) -> str:
        if not self.on_few_points:
            return f"a table of more than {MAX_ROWS} concepts is too large to encode"
        reach = f"{MAX_POINTS} points and {MAX_POSSIBLE:,} possible concepts"
        return f"this claim is searched only up to {reach}; limit the points and the labels"

    def _targets(self) -> list[Scope]:
        """The scopes still to settle: the user's, or once a class is found, those in which a smaller one would lie."""
        if self.best is None:
            return [self.scope]
        concepts, points = len(self.best.concept_class), len(self.best.concept_class.points)
        targets = []
        if concepts > (self.scope.cyclic or 1):
            targets.append(self.scope._replace(concepts=concepts - 1))
        if points > 1 and not self.scope.extends:
            targets.append(self.scope._replace(concepts=concepts, points=points - 1))
        return targets if self.smallest else []

    def _sweep(self, target: Scope, last_round: int) -> Rows | None:
        """One pass over ever larger parts of the target. Returns the first class that turns up.

        A part that stays open suggests that the larger ones are harder still.
        So after every two such parts the rest get one round less, which keeps most of the effort on the small ones.
        """
        coverage, left_open = self.coverage, 0
        if self.on_few_points and last_round and (rows := coverage.search_symmetric(target, last_round)):
            return rows
        for scope in self._parts(target):
            self.budget.tick()
            reduced_round = last_round - left_open // 2
            if reduced_round < 0 or coverage.excludes(target):
                break
            postponed_before = len(coverage.postponed)
            if rows := coverage.search(scope, reduced_round):
                return rows
            left_open += len(coverage.postponed) > postponed_before
        return None

    def _parts(self, target: Scope) -> Iterable[Scope]:
        """Ever larger parts of the target."""
        if target.extends:  # the partial class sets the size
            return [target]
        if self.on_few_points:
            # A table of witnesses may settle the whole target at once, so that goes first unless it is the last part.
            parts = list(by_points(target))
            return parts if target in parts else [target, *parts]
        if self._is_about_points(target):
            return (target._replace(points=n) for n in range(1, (target.points or 0) + 1))
        return by_concepts(target, every_size=self.best is not None)

    def _is_about_points(self, target: Scope) -> bool:
        """Whether the target asks for fewer points than the best class has, with as many concepts."""
        return self.best is not None and target.concepts == len(self.best.concept_class)

    def _adopt(self, rows: Rows) -> None:
        """Makes a class the best so far."""
        found, is_small = self._class_of(rows), len(rows) * len(rows[0]) <= FULLY_MEASURED_CELLS
        others = defined_for(found, DIMENSIONS) if is_small else []
        measured = self._measured(found, self.claim, list(dict.fromkeys([*others, *self.claim.dimensions])))
        if self.best and self.coverage.certify and not is_finished(measured):
            raise OutOfTime
        self.best = measured

    def _class_of(self, rows: Rows) -> ConceptClass:
        return ConceptClass(rows, points=self.point_names, name=self.class_name)

    def _measured(self, found: ConceptClass, claim: Claim, names: list[str]) -> Dimensions:
        """Measures a class from scratch, and confirms that it lies in the scope and meets the claim."""
        measured = measure_all(found, Request(names, self.glossary), "auto", self.coverage.certify, self.budget.alone())
        bounds = {name: (result.lower, result.upper) for name, result in measured.items()}
        verdict = verdict_within(claim, bounds, found._table.domain)
        sizes = len(found), len(found.points), found._table.most_labels
        if verdict is False or any(size > limit for size, limit in zip(sizes, self.scope.extent)):
            raise Bug(f"the class that was found is not what was asked for: {found.rows}")
        if verdict is None:
            raise OutOfTime
        return measured

    def _finding(self, reason: str | None) -> Finding:
        """The result so far. `reason` says why the search stopped early, if it did."""
        coverage, best, targets = self.coverage, self.best, self._targets()
        complete = all(map(coverage.excludes, targets))
        if complete and not best:
            answer, excluded = "none", [self._widest(self.scope)]
        else:
            answer = "found" if best else "unknown"
            excluded = list(filter(None, map(self._covered, targets)))
        absent = [coverage.absence(claim, scope) for scope in excluded for claim in coverage.sought]
        has_all_evidence = (best is None or is_finished(best)) and all(each.claim or each.enumerated for each in absent)
        finished = complete and (has_all_evidence or not coverage.certify)
        return replace(
            self._stating(absent, answer, self.scope if best else next(iter(excluded), None)),
            smallest=best is not None and self.smallest and complete,
            reason=None if finished else reason or str(OutOfTime()),
            relations=self._relations(excluded[0], absent) if answer == "none" else [],
        )

    def _stating(self, absent: list[Absent], answer: str, scope: Scope | None) -> Finding:
        """A finding that holds the best class, if there is one, and these statements."""
        best = self.best
        return Finding(
            claim=str(self.claim),
            answer=answer,
            concept_class=None if best is None else best.concept_class,
            scope=None if scope is None else _reported_scope(scope, absent),
            certified=answer != "unknown" and (best is None or best.certified) and all(each.claim for each in absent),
            statements=[each.statement for each in absent],
            dimensions=best,
            _claims=[each.claim for each in absent if each.claim] + self._disambiguation(),
            enumerated=any(each.enumerated for each in absent),
        )

    def _relations(self, scope: Scope, absent: list[Absent]) -> list[str]:
        """The relations between dimensions that rule the claim out for all classes, if that took no search."""
        searched = any(each.claim is None or each.claim["evidence"]["boxes"] for each in absent)
        if searched or scope not in (Scope(), Scope(labels=2)):
            return []
        classes = values_within(self.claim, scope, (), self.defined).classes
        return list(
            dict.fromkeys(chain.from_iterable(relations_against(claim, classes) for claim in self.coverage.sought))
        )

    def _disambiguation(self) -> list[dict[str, Any]]:
        if self.best is None or not self.scope.extends:
            return []
        return [checked_disambiguation(self.best.concept_class, {"extends": written_rows(self.scope.extends)})]

    def _widest(self, scope: Scope) -> Scope:
        """Drops each limit of an empty scope that the proof does not need, so that the statement says more."""
        limits = ["cyclic", "rotation", "extends", "concepts", "points"]
        for limit in limits + ([] if binary_only(self.claim.dimensions) else ["labels"]):
            wider = scope._replace(**{limit: Scope._field_defaults[limit]})
            if not (wider.extends and limit == "points") and self.coverage.excludes(wider, STEPS_TO_DROP_A_LIMIT):
                scope = wider
        return scope

    def _covered(self, target: Scope) -> Scope | None:
        """The largest part of the target that is known to be empty."""
        if self.coverage.excludes(target):
            return target
        if self.on_few_points and not target.extends:
            parts = [part for part in by_points(target) if part.labels == (target.labels or 2)]
        elif self._is_about_points(target):
            parts = [target._replace(points=n) for n in range(1, target.points or 0)]
        else:
            sizes = range(target.cyclic or 1, min(target.concepts or MAX_LIMIT, MAX_REPORTED) + 1)
            parts = [target._replace(concepts=m) for m in sizes]
        empty = bisect_left(parts, True, key=lambda part: not self.coverage.excludes(part))
        return parts[empty - 1] if empty else None


def is_finished(measured: Dimensions) -> bool:
    """Whether each value is as certified as it can be."""
    return all(result.certified or result.certified_lower is None for result in measured.values())


def _reported_scope(scope: Scope, absent: list[Absent]) -> dict[str, Any]:
    written = written_scope(scope)
    if scope.labels and any(each.names_labels for each in absent):
        written["label_values"] = list(range(scope.labels))
    return written
