"""Lists every small class once up to isomorphism, by orderly generation.

The *least form* of a class is its lexicographically least table, over all orders of the concepts and of the points and
all renamings of each point's labels. Its rows rise, its columns never fall, and its labels are numbered as they appear.
Without its last row it is still a least form. So adding one row at a time reaches each class exactly once.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations_with_replacement, groupby, islice, permutations, product
from typing import TYPE_CHECKING, Any

from ..checker.absence.possible_concepts import labels_in_use
from ..checker.absence.subclaims import Subclaim
from ..checker.claims.logic import Claim
from ..checker.core.definition import Reduction
from ..runtime.budget import Budget, Tick
from .rounds import SubclaimSearch
from .tables import Rows, meets

if TYPE_CHECKING:
    from numpy.typing import NDArray


MAX_LISTED_POINTS = 64
MAX_LISTED_CONCEPTS = 64
MAX_KEPT_FORMS = 500_000  # the classes of a size that has more are made again when they are needed

Row = tuple[int, ...]
Form = tuple[Row, ...]

MAX_GRID_ROWS = 64  # a class is one machine word
MAX_GRID_SYMMETRIES = 100_000

FIRST_CLASSES = 200  # measured in the first round; each round takes four times as many


def class_rows(points: int, labels: int, concepts: int | None, tick: Tick) -> Iterator[Rows]:
    """The tables of `classes`, for arguments that are known to be positive."""
    for form in least_forms_of(points, labels, concepts, tick):
        yield list(map(list, form))


def most_concepts(points: int, labels: int, concepts: int | None) -> int:
    possible: int = labels**points
    return possible if concepts is None else min(concepts, possible)


def least_forms_of(points: int, labels: int, concepts: int | None, tick: Tick) -> Iterator[Form]:
    """The least forms by size, and within a size in rising order."""
    most = most_concepts(points, labels, concepts)
    labels = min(labels, most)
    kept: list[Form] = [((0,) * points,)]
    yield from kept
    extender = GridExtender(points, labels) if GridExtender.fits(points, labels) else SearchExtender(labels, tick)
    for size in range(2, most + 1):
        forms: Iterable[Form] = kept
        for _ in range(len(kept[0]), size):
            forms = _extended(forms, extender, tick)
        made: list[Form] = []
        for form in forms:
            if len(made) <= MAX_KEPT_FORMS:
                made.append(form)
            yield form
        if len(made) <= MAX_KEPT_FORMS:
            kept = made


def _extended(forms: Iterable[Form], extender: GridExtender | SearchExtender, tick: Tick) -> Iterator[Form]:
    for form in forms:
        tick()
        for row in extender.last_rows(form):
            yield (*form, row)


class GridExtender:
    """Finds the rows that extend a least form, by trying every symmetry of the grid of possible rows at once.

    A class is a bitset in which a lower row has a higher bit. So the least form is the image with the largest number.
    """

    @staticmethod
    def fits(points: int, labels: int) -> bool:
        if labels**points > MAX_GRID_ROWS:
            return False
        return labels > 1 and math.factorial(labels) ** points * math.factorial(points) <= MAX_GRID_SYMMETRIES

    def __init__(self, points: int, labels: int) -> None:
        self._rows = list(product(range(labels), repeat=points))
        self._number_of = {row: number for number, row in enumerate(self._rows)}
        self._bits = _moved_bits(self._rows, points, labels)
        self._images = lru_cache(2 * MAX_GRID_ROWS)(self._images_of)  # successive forms share their first rows

    def last_rows(self, form: Form) -> Iterator[Row]:
        start = self._number_of[form[-1]] + 1
        if start < len(self._rows):
            images = self._bits[start:] | self._images(form)
            is_least = images.max(axis=1) == images[:, 0]
            yield from (self._rows[start + i] for i in is_least.nonzero()[0].tolist())

    def _images_of(self, form: Form) -> Any:
        bits = self._bits[self._number_of[form[-1]]]
        return bits if len(form) == 1 else bits | self._images(form[:-1])


def _moved_bits(rows: list[Row], points: int, labels: int) -> NDArray[Any]:
    """For each row, the bit of its image under each symmetry. The identity comes first."""
    import numpy as np

    grid = np.array(rows)
    renamings = np.array(list(permutations(range(labels))), dtype=np.uint8).T
    numbers = []
    for order in permutations(range(points)):
        moved = np.zeros((len(rows), 1), dtype=np.uint8)
        for x in order:
            moved = (moved[:, :, None] * labels + renamings[grid[:, x]][:, None, :]).reshape(len(rows), -1)
        numbers.append(moved)
    bit_of = np.array([1 << i for i in reversed(range(len(rows)))], dtype=np.uint32 if len(rows) <= 32 else np.uint64)
    return np.ascontiguousarray(bit_of[np.hstack(numbers)])


class SearchExtender:
    """Does the same by searching the orders of the concepts for a lower table. It is slower, but takes any grid."""

    def __init__(self, labels: int, tick: Tick) -> None:
        self.labels, self.tick = labels, tick

    def last_rows(self, form: Form) -> Iterator[Row]:
        for row in self._candidates(form):
            self.tick()
            if row > form[-1] and _OrderSearch((*form, row), self.tick).is_least():
                yield row

    def _candidates(self, form: Form) -> Iterator[Row]:
        """In rising order, the rows that skip no label and never fall across twin points."""
        runs = []
        for column, twins in groupby(zip(*form)):
            offered = range(min(max(column) + 2, self.labels))
            runs.append(combinations_with_replacement(offered, len(list(twins))))
        return (tuple(chain.from_iterable(parts)) for parts in product(*runs))


class _OrderSearch:
    """Places the concepts one at a time. Their order settles the best names for the labels and order of the points."""

    def __init__(self, form: Form, tick: Tick) -> None:
        self.form, self.tick = form, tick

    def is_least(self) -> bool:
        """Tries each other concept in each place, after the form's own first rows."""
        names: list[Row] = [()] * len(self.form[0])
        columns: list[Row] = [()] * len(self.form[0])
        for place, own in enumerate(self.form):
            left = self.form[place:]
            if any(self._compare(row, left, names, columns) < 0 for row in left[1:]):
                return False
            names, columns = _placed(own, names, columns)
        return True

    def _compare(self, row: Row, left: Form, names: list[Row], columns: list[Row]) -> int:
        """With this row placed next: -1 if some table is lower than the form, 0 if one equals it, and otherwise 1.

        An equal table ends the search, since a symmetry then maps this choice to the form's own.
        """
        names, columns = _placed(row, names, columns)
        written = tuple([column[-1] for column in sorted(columns)])
        own = self.form[-len(left)]
        if written != own:
            return -1 if written < own else 1
        self.tick()
        left = tuple(other for other in left if other != row)
        for following in left:
            if (outcome := self._compare(following, left, names, columns)) <= 0:
                return outcome
        return 1 if left else 0


def _placed(row: Row, names: list[Row], columns: list[Row]) -> tuple[list[Row], list[Row]]:
    """After one more row: each point's labels in order of appearance, and its column with the labels so numbered."""
    names = [seen if label in seen else (*seen, label) for label, seen in zip(row, names)]
    return names, [(*column, seen.index(label)) for label, seen, column in zip(row, names, columns)]


class Enumeration(SubclaimSearch):
    """The last resort, for a measure that no formula takes: it measures each class on so many points.

    The subclaim gives only the sizes. `refuted` means that no class meets a sought claim, and comes with no evidence.
    """

    def __init__(self, subclaim: Subclaim, sought: list[Claim], budget: Budget) -> None:
        super().__init__(subclaim)
        self.sought, self._is_exhausted = sought, False
        self._tables = self._all_tables(budget)

    @property
    def refuted(self) -> bool:
        return self._is_exhausted

    def advance(self, budget: Budget) -> None:
        """Must not be called again after it has raised Stopped, since it would skip the class that it was measuring."""
        wanted, seen = FIRST_CLASSES * 4**self.rounds_done, 0
        for seen, rows in enumerate(islice(self._tables, wanted), 1):  # noqa: B007 - the count is read below
            if len(rows) > MAX_LISTED_CONCEPTS:
                self.obstacle = f"classes are listed only up to {MAX_LISTED_CONCEPTS} concepts"
                return
            if any(meets(rows, claim, self.subclaim.defined, budget) for claim in self.sought):
                if not self.subclaim.listed:
                    self.rows = rows
                    return
                self.examples.append(rows)
        self._is_exhausted, self.rounds_done = seen < wanted, self.rounds_done + 1

    def _all_tables(self, budget: Budget) -> Iterator[Rows]:
        """Where it matters which label is which, each class comes under every naming of its labels."""
        points, labels = self.subclaim.upper["points"], self.subclaim.scope.labels or 0
        measures = [self.subclaim.measure(name) for claim in self.sought for name in claim.dimensions]
        names_matter = any(Reduction.LABEL_NAMES not in measure.ignores for measure in measures)
        names = range(labels_in_use(self.subclaim.scope, measures))
        for rows in class_rows(points, labels, self.subclaim.scope.concepts, budget.tick):
            if not names_matter:
                yield rows
                continue
            for namings in product(*(permutations(names, 1 + max(column)) for column in zip(*rows))):
                yield [[naming[label] for naming, label in zip(namings, row)] for row in rows]
