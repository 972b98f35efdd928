"""`find --all`: every class of the scope that meets the claim, with a proof that there is no other.

The searches are those that prove "none". When one meets a class, it hands that over, rules it out, and goes on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..checker.absence.measures import measure_called
from ..checker.absence.scope import Scope
from ..checker.core.definition import Reduction
from ..model.concept_class import ConceptClass
from ..proving.results import Dimensions
from ..runtime.errors import OutOfTime, Stopped, TooLarge
from .examples import ExampleList
from .finder import Finder, is_finished
from .results import Finding
from .tables import Rows, meets


class Lister(Finder):
    def list_all(self, are_smallest: bool, on_class: Callable[[ConceptClass], object] | None) -> Finding:
        self.on_class, measures = on_class, [measure_called(name, self.defined) for name in self.claim.dimensions]
        names = {Reduction.LABEL_NAMES, Reduction.POINT_NAMES}
        may_rename = not (self.scope.rotation or self.scope.extends) and all(names <= each.ignores for each in measures)
        self.examples = ExampleList(self.scope, are_smallest, may_rename, self._admit, self.budget.tick)
        self.coverage.seek([self.claim], examples=self.examples)
        return self.run()

    def _parts(self, target: Scope) -> Iterable[Scope]:
        return [target]

    def _admit(self, rows: Rows) -> Dimensions:
        if self.defined and not meets(rows, self.claim, self.defined, self.budget):
            raise Stopped("a class that was tried has a gap in its sizes, and so a larger value")
        measured = self._measured(rows, self.claim, self.claim.dimensions)
        if self.coverage.certify and not is_finished(measured):
            raise OutOfTime
        if self.on_class:
            self.on_class(measured.concept_class)
        return measured

    def _finding(self, reason: str | None) -> Finding:
        measured, absent = self.examples.in_order, []
        try:
            absent = [self.coverage.absence(self.claim, self.scope)] if self.coverage.excludes(self.scope) else []
        except (Stopped, TooLarge) as stop:  # a list is checked only once it is complete
            reason = str(stop)
        finding = self._stating(absent, "found" if measured else "none" if absent else "unknown", self.scope)
        return replace(
            finding,
            concept_class=measured[0].concept_class if measured else None,
            classes=[each.concept_class for each in measured],
            complete=bool(absent),
            certified=bool(absent) and finding.certified,
            reason=None if absent else reason or str(OutOfTime()),
        )
