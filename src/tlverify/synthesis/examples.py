"""The classes that `find` has listed so far, each once up to isomorphism, and each measured and checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..checker.absence.examples import exceptions_in_words
from ..checker.absence.scope import Scope
from ..checker.absence.subclaims import Listed
from ..checker.core.isomorphism import Form, canonical_form, numbered
from ..proving.results import Dimensions
from ..runtime.budget import Tick
from .extraction import from_possible_concepts
from .tables import Rows


def rows_of_form(form: Form) -> Rows:
    """Sorted once more, for the eye. That keeps it canonical, as it depends on the form alone."""
    columns = sorted(map(numbered, zip(*sorted(zip(*form)))))
    return sorted(map(list, zip(*columns)))


class ExampleList:
    """`admit` measures a new class, and confirms that it meets the claim.

    With `are_smallest`, no class of the scope that meets the claim has fewer concepts or points than the scope allows.
    """

    def __init__(
        self, scope: Scope, are_smallest: bool, may_rename: bool, admit: Callable[[Rows], Dimensions], tick: Tick
    ) -> None:
        self.listed, self.are_smallest, self.may_rename = Listed(scope), are_smallest, may_rename
        self.admit, self.tick = admit, tick
        self._measured: dict[Form, Dimensions] = {}

    def add(self, rows: Sequence[Sequence[int]]) -> None:
        form, scope = canonical_form(rows, self.tick), self.listed.scope
        if form in self._measured:
            return
        shown = rows_of_form(form) if self.may_rename else list(map(list, rows))
        if scope.extends:
            shown = from_possible_concepts(shown, scope.extends, scope.labels or 0)
        self._measured[form] = self.admit(shown)

    @property
    def in_order(self) -> list[Dimensions]:
        """By concepts and then points. The order does not depend on the search."""
        forms = sorted(self._measured, key=lambda form: (len(form[0]), len(form), form))
        return [self._measured[form] for form in forms]

    def in_words(self) -> str:
        """What the statement "no class ..." must add."""
        horizons = [{name: result.horizon for name, result in each.items()} for each in self._measured.values()]
        return exceptions_in_words(horizons)

    def written(self) -> list[dict[str, Any]]:
        """As a certificate holds them, under "except"."""
        drafts = (measured._draft for measured in self.in_order)
        return [{"class": found._for_certificate(), "claims": claims} for found, claims in drafts if found is not None]
