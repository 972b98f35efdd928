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
    examples: ExampleList
    on_class: Callable[[ConceptClass], object] | None

    def list_all(self, are_smallest: bool, on_class: Callable[[ConceptClass], object] | None) -> Finding:
        self.on_class = on_class
        measures = [measure_called(name, self.defined) for name in self.claim.dimensions]
        names = {Reduction.LABEL_NAMES, Reduction.POINT_NAMES}
        may_rename = not (self.scope.rotation or self.scope.extends) and all(names <= each.ignores for each in measures)
        self.examples = ExampleList(self.scope, are_smallest, may_rename, self._admit, self._proved, self.budget.tick)
        self.coverage.seek([self.claim], examples=self.examples)
        return self.run()

    def _parts(self, target: Scope) -> Iterable[Scope]:
        return [target]

    def _admit(self, rows: Rows) -> ConceptClass:
        if self.defined and not meets(rows, self.claim, self.defined, self.budget):
            raise Stopped("a class that was tried has a gap in its sizes, and so a larger value")
        found = self._class_of(rows)
        if self.on_class:
            self.on_class(found)
        return found

    def _proved(self, found: ConceptClass) -> Dimensions:
        self.budget.tick()
        measured = self._measured(found, self.claim, self.claim.dimensions)
        if self.coverage.certify and not is_finished(measured):
            raise OutOfTime
        return measured

    def _finding(self, reason: str | None) -> Finding:
        classes, absent = self.examples.classes, []
        try:
            if reason is None and self.coverage.excludes(self.scope):
                absent = [self.coverage.absence(self.claim, self.scope)]
        except (Stopped, TooLarge) as stop:  # a list is checked only once it is complete
            reason = str(stop)
        finding = self._stating(absent, "found" if classes else "none" if absent else "unknown", self.scope)
        return replace(
            finding,
            concept_class=classes[0] if classes else None,
            classes=classes,
            complete=bool(absent),
            certified=bool(absent) and finding.certified,
            reason=None if absent else reason or str(OutOfTime()),
        )
