"""Whether a certificate's claims are about the reader's own class."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import Any

from .core.base import Rejected, require
from .core.column import SparseColumn, label_key
from .core.definition import Reduction
from .core.table import Table
from .measures import measure_of


def require_same_class(table: Table | None, claims: list[dict[str, Any]], instance: Table) -> None:
    """The rows must be the same, in any order. So must whatever else a claimed measure may depend on."""
    about_a_class = [claim for claim in claims if "none" not in claim]
    if table is None or not about_a_class:
        raise Rejected("the certificate is about no one class")
    require(_same_rows(table, instance), "the certificate is about another class")
    measures = [measure_of(table, claim) for claim in about_a_class]
    if any(Reduction.WEIGHTS not in measure.ignores for measure in measures):
        require(_masses(table) == _masses(instance), "the certificate is about another class")
    if any(Reduction.POINT_NAMES not in measure.ignores for measure in measures):
        require(table.points == instance.points, "the certificate names the points otherwise")
    if any(Reduction.CONCEPT_NAMES not in measure.ignores for measure in measures):
        require(_same_listing(table, instance), "the certificate orders or names the concepts otherwise")


def _same_listing(a: Table, b: Table) -> bool:
    """Whether each row has the same name, place and labels in both."""
    if a.row_names != b.row_names or list(a.row_concepts) != list(b.row_concepts):
        return False
    pairs = zip(a.columns, b.columns)
    return all(first.code_of == second.code_of and first.codes == second.codes for first, second in pairs)


def _masses(table: Table) -> list[Fraction]:
    weights = table.weights or [Fraction(1)] * len(table.columns)
    total = sum(weights)
    return [weight / total for weight in weights]


def _same_rows(a: Table, b: Table) -> bool:
    if a.size != b.size or len(a.columns) != len(b.columns):
        return False
    rows_a: list[list[int]] = [[] for _ in range(a.size)]
    rows_b: list[list[int]] = [[] for _ in range(b.size)]
    for x, (first, second) in enumerate(zip(a.columns, b.columns)):
        if first.code_of.keys() != second.code_of.keys():
            return False
        for column, rows in ((first, rows_a), (second, rows_b)):
            if isinstance(first, SparseColumn) and isinstance(second, SparseColumn):
                for c in column.ones:  # type: ignore[attr-defined]
                    rows[c].append(x)
            else:
                shared = [first.code_of[label_key(label)] for label in column.labels]
                for row, code in zip(rows, column.codes):
                    row.append(shared[code])
    return Counter(map(tuple, rows_a)) == Counter(map(tuple, rows_b))
