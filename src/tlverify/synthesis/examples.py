"""The classes that `find` has listed so far, each once up to isomorphism."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from ..checker.absence.examples import exceptions_in_words
from ..checker.absence.scope import Scope
from ..checker.absence.subclaims import Listed
from ..checker.core.isomorphism import Form, canonical_form, numbered
from ..model.concept_class import ConceptClass
from ..proving.results import Dimensions
from ..runtime.budget import Tick
from .extraction import from_possible_concepts
from .tables import Rows


def rows_of_form(form: Form) -> Rows:
    """Sorted once more, for the eye. That keeps it canonical, as it depends on the form alone."""
    columns = sorted(map(numbered, zip(*sorted(zip(*form)))))
    return sorted(map(list, zip(*columns)))


class ExampleList:
    """`admit` turns the rows of a new class into that class. `measure` proves that a class meets the claim.

    Measuring takes longer than finding, so it waits until the list is complete. That lets a resumed run catch up soon.
    With `are_smallest`, no class of the scope that meets the claim has fewer concepts or points than the scope allows.
    """

    def __init__(
        self, scope: Scope, are_smallest: bool, may_rename: bool, admit: Callable[[Rows], ConceptClass],
        measure: Callable[[ConceptClass], Dimensions], tick: Tick,
    ) -> None:  # fmt: skip
        self.listed, self.are_smallest, self.may_rename = Listed(scope), are_smallest, may_rename
        self.admit, self.measure, self.tick = admit, measure, tick
        self._classes: dict[Form, ConceptClass] = {}

    def add(self, rows: Sequence[Sequence[int]]) -> None:
        form, scope = canonical_form(rows, self.tick), self.listed.scope
        if form in self._classes:
            return
        shown = rows_of_form(form) if self.may_rename else list(map(list, rows))
        if scope.extends:
            shown = from_possible_concepts(shown, scope.extends, scope.labels or 0)
        self._classes[form] = self.admit(shown)

    @property
    def classes(self) -> list[ConceptClass]:
        """By concepts and then points. The order does not depend on the search."""
        forms = sorted(self._classes, key=lambda form: (len(form[0]), len(form), form))
        return [self._classes[form] for form in forms]

    @cached_property
    def _measured(self) -> list[Dimensions]:
        return list(map(self.measure, self.classes))

    def in_words(self) -> str:
        """What the statement "no class ..." must add, once the list is complete."""
        results = (result for each in self._measured for result in each.values())
        return exceptions_in_words(len(self._classes), {r.dimension for r in results if r.horizon is not None})

    def written(self) -> list[dict[str, Any]]:
        """The complete list, as a certificate holds it under "except"."""
        return [{"class": m.concept_class._for_certificate(), "claims": m._draft.claims} for m in self._measured]
