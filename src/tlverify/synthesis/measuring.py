"""`find` for a claim whose values are not all whole numbers from 0: it measures one class after another.

Subclaims with whole bounds cannot cover the values of a fraction, or of a user's function. So no formula takes part,
and a "none" has no evidence.
"""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable

from ..checker.absence.measures import measure_called
from ..checker.absence.scope import Scope, narrowed, with_fewer_labels
from ..checker.absence.subclaims import Subclaim
from ..checker.absence.verdict import absence_in_words
from ..checker.claims.logic import Claim
from ..checker.core.definition import Definition
from ..measures.user_functions import computed_among
from .coverage import Coverage
from .portfolio import BY_ENUMERATION, Role, Strategy
from .statements import Absent
from .tables import Rows


def _measures_in(claims: Iterable[Claim], defined: tuple[Definition, ...]) -> list[Definition]:
    return [measure_called(name, defined) for claim in claims for name in claim.dimensions]


def needs_enumeration(sought: list[Claim], defined: tuple[Definition, ...]) -> bool:
    measures = _measures_in(sought, defined)
    return any(measure.takes_fractions for measure in measures) or bool(computed_among(measures))


class MeasuringCoverage(Coverage):
    """A scope is covered once the classes on each of its numbers of points have all been measured."""

    def _parts(self, scope: Scope) -> Iterable[Subclaim] | None:
        """None if the scope has infinitely many classes."""
        measures = _measures_in(self.sought, self.defined)
        part = with_fewer_labels(scope if self.examples else narrowed(scope, measures), measures)
        if part.points is None or part.labels is None:
            return None
        limits = Scope(concepts=part.concepts, labels=part.labels)
        listed = self.examples.listed if self.examples else None
        return (Subclaim({"points": n}, {"points": n}, limits, self.defined, listed) for n in range(1, part.points + 1))

    def _is_measured(self, part: Subclaim) -> bool:
        on_so_many = (search.subclaim.scope for search in self._refuted if search.subclaim.upper == part.upper)
        return any(scope.contains(part.scope) for scope in on_so_many)

    def excludes(self, scope: Scope, steps: int = sys.maxsize, sought: list[Claim] | None = None) -> bool:
        parts = self._parts(scope)
        return sought is None and parts is not None and all(map(self._is_measured, parts))

    def search(self, scope: Scope, last_round: int, roles: Collection[Role] = frozenset(Role)) -> Rows | None:
        for part in (self._parts(scope) or ()) if Role.SAME in roles else ():
            if self._is_measured(part):
                continue
            search = self._advanced(Strategy(part, BY_ENUMERATION, Role.SAME, last_round))
            if search.rows:
                return search.rows
            if not search.refuted:  # more points would only be slower
                self.obstacle = self.obstacle or search.obstacle
                self.postponed.update([] if search.obstacle else [repr(part)])
                break
            self._refuted.append(search)
        return None

    def absence(self, claim: Claim, scope: Scope) -> Absent:
        shapes = {measure.name: {1: measure.shape(1)} for measure in self._shaped}
        statement = absence_in_words(claim, scope, self.defined, shapes, [], {}, self._exceptions())
        computed = computed_among(_measures_in([claim], self.defined))
        if computed:
            names = " or ".join(measure.name for measure in computed)
            statement += f", if its labels are 0, 1, and so on, and the order of the table does not change {names}"
        return Absent(statement, None, enumerated=True, names_labels=bool(computed and scope.labels))
