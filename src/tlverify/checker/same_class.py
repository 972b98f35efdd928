"""Whether a certificate's claims are about the reader's own class, and if not, what differs."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from .core.base import Rejected, Tick, brief
from .core.definition import Definition, Reduction
from .core.table import Table
from .measures import measure_of
from .summary import relative_weights, row_texts

LABELS_SHOWN = 20


def require_same_class(table: Table | None, claims: list[dict[str, Any]], instance: Table, tick: Tick) -> list[str]:
    """The rows must be the same, in any order. So must whatever else a claimed measure may depend on.

    Returns what else differs, on which no claim depends.
    """
    about_a_class = [claim for claim in claims if "none" not in claim and "extends" not in claim]
    if table is None or not about_a_class:
        raise Rejected("the certificate is about no one class")
    if len(table.columns) != len(instance.columns):
        sizes = f"it has {len(table.columns)} points, and the instance has {len(instance.columns)}"
        raise Rejected(f"the certificate is about another class: {sizes}")
    measures = [measure_of(table, claim) for claim in about_a_class]
    differences = []
    for pairing in _pairings(table, instance):
        difference = pairing.difference_for(measures, tick)
        if difference is None:
            return pairing.harmless_differences()
        differences.append(difference)
    raise Rejected(f"the certificate is about another class: {differences[0]}")


def _pairings(table: Table, instance: Table) -> list[Pairing]:
    by_position = Pairing(table, instance, range(len(instance.points)))
    if table.points == instance.points or set(table.points) != set(instance.points):
        return [by_position]
    return [Pairing.by_name(table, instance), by_position]


class Pairing(NamedTuple):
    """Point x of the table stands for point `order[x]` of the instance. Each method says what differs, if anything."""

    table: Table
    instance: Table
    order: Sequence[int]

    @staticmethod
    def by_name(table: Table, instance: Table) -> Pairing:
        return Pairing(table, instance, [instance.point(name) for name in table.points])

    def difference_for(self, measures: list[Definition], tick: Tick) -> str | None:
        def matters(*reductions: Reduction) -> bool:
            return any(measure.ignores.isdisjoint(reductions) for measure in measures)

        difference = self.in_rows(tick)
        if not difference and matters(Reduction.WEIGHTS):
            difference = self.in_weights()
        if not difference and matters(Reduction.POINT_NAMES):
            difference = self.in_point_names()
        if not difference and matters(Reduction.POINT_NAMES, Reduction.POINT_ORDER):
            difference = self.in_point_order()
        if not difference and matters(Reduction.CONCEPT_NAMES):
            difference = self.in_listing(tick)
        return difference

    def harmless_differences(self) -> list[str]:
        found = {
            "the order of the points": self.in_point_order(),
            "the names of the points": self.in_point_names(),
            "the weights": self.in_weights(),
        }
        return [what for what, differs in found.items() if differs]

    def _rows(self, tick: Tick) -> tuple[list[bytes], list[bytes]]:
        return row_texts(self.table, range(len(self.order)), tick), row_texts(self.instance, self.order, tick)

    def in_rows(self, tick: Tick) -> str | None:
        ours, theirs = self._rows(tick)
        found = []
        if lacking := _missing(ours, theirs):
            example = _example(self.table, lacking[0], range(len(self.order)))
            found.append(f"the instance lacks {len(lacking)} of its {len(ours)} concepts, such as {example}")
        if lacking := _missing(theirs, ours):
            example = _example(self.instance, lacking[0], self.order)
            found.append(f"it lacks {len(lacking)} of the instance's {len(theirs)} concepts, such as {example}")
        return "; ".join(found) or None

    def in_weights(self) -> str | None:
        """Only their ratios matter."""
        if self.table.weights is None and self.instance.weights is None:
            return None
        ours, theirs = relative_weights(self.table), relative_weights(self.instance)
        first = ours.index(Fraction(1))  # the unit; in the instance it may have any weight
        unit = theirs[self.order[first]]
        for x, paired in enumerate(self.order):
            if ours[x] * unit != theirs[paired] or not unit:
                point, other = (brief(self.table.points[y]) for y in (x, first))
                return f"it weighs point {point} otherwise" + f" against point {other}" * (x != first)
        return None

    def in_point_names(self) -> str | None:
        for x, paired in enumerate(self.order):
            ours, theirs = self.table.points[x], self.instance.points[paired]
            if ours != theirs:
                return f"it names point {x + 1} {brief(ours)}, and the instance names it {brief(theirs)}"
        return None

    def in_point_order(self) -> str | None:
        return None if list(self.order) == sorted(self.order) else "it lists the points in another order"

    def in_listing(self, tick: Tick) -> str | None:
        """Each row must have the same name, place and labels in both."""
        ours, theirs = self._rows(tick)
        same_names = self.table.row_names == self.instance.row_names
        if same_names and ours == theirs and list(self.table.row_concepts) == list(self.instance.row_concepts):
            return None
        return "it orders or names the concepts otherwise"


def _missing(rows: list[bytes], others: list[bytes]) -> list[int]:
    present = set(others)
    return [concept for concept, row in enumerate(rows) if row not in present]


def _example(table: Table, concept: int, order: Sequence[int]) -> str:
    labels = [table.columns[x].label(concept) for x in order[: LABELS_SHOWN + 1]]
    shown = [*map(brief, labels[:LABELS_SHOWN]), *["..."] * (len(labels) > LABELS_SHOWN)]
    return f"{brief(table.concepts[concept])} = [{', '.join(shown)}]"
