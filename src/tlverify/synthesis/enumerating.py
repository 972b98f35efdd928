"""For a measure that no formula takes: measures each class on so many points. Its "none" has no evidence."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, permutations, product

from ..checker.absence.boxes import Box
from ..checker.absence.possible_concepts import labels_in_use
from ..checker.claims import Claim
from ..checker.core.definition import Reduction
from ..runtime.budget import Budget
from .judging import meets
from .listing import MAX_LISTED_CONCEPTS, class_rows
from .tables import Rows
from .work import Work

FIRST_CLASSES = 200


class Enumeration(Work):
    """The box gives only the sizes; `refuted` says that no class meets a goal."""

    def __init__(self, box: Box, goals: list[Claim], budget: Budget) -> None:
        super().__init__(box)
        self.goals, self._is_exhausted = goals, False
        self._tables = self._all_tables(budget)

    @property
    def refuted(self) -> bool:
        return self._is_exhausted

    def advance(self, budget: Budget) -> None:
        """Once it has raised Stopped, it is not to be called again."""
        wanted, seen = FIRST_CLASSES * 4**self.stage, 0
        for seen, rows in enumerate(islice(self._tables, wanted), 1):  # noqa: B007 - the count is read below
            if len(rows) > MAX_LISTED_CONCEPTS:
                self.too_large = f"classes are listed only up to {MAX_LISTED_CONCEPTS} concepts"
                return
            if any(meets(rows, goal, self.box.defined, budget) for goal in self.goals):
                self.rows = rows
                return
        self._is_exhausted, self.stage = seen < wanted, self.stage + 1

    def _all_tables(self, budget: Budget) -> Iterator[Rows]:
        """Where it matters which label is which, each class comes under every naming of its labels."""
        points, labels = self.box.upper["points"], self.box.scope.labels or 0
        measures = [self.box.measure(name) for goal in self.goals for name in goal.dimensions]
        names_matter = any(Reduction.LABEL_NAMES not in measure.ignores for measure in measures)
        names = range(labels_in_use(self.box.scope, measures))
        for rows in class_rows(points, labels, self.box.scope.concepts, budget.tick):
            if not names_matter:
                yield rows
                continue
            for namings in product(*(permutations(names, 1 + max(column)) for column in zip(*rows))):
                yield [[naming[label] for naming, label in zip(namings, row)] for row in rows]
