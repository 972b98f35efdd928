"""Covering or packing numbers at several radii, beside the bounds of Raman, Subedi and Tewari."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget
from ..runtime.errors import Interrupted
from ..runtime.files import PathLike
from .answers import Certified
from .ledger import Draft, joined
from .requests import Request, measure_all, measure_at_radius
from .results import MetricResult

SIDE_SECONDS = 5.0  # for each number that is only there to compare with


@dataclass
class EntropyRow:
    """`at_least` and `at_most` come from pack(2 eps) <= cover(eps) <= pack(eps), and are None if not reached."""

    result: MetricResult
    at_least: MetricResult | None = None
    at_most: MetricResult | None = None
    dimension_bound: int | None = None

    def to_dict(self) -> dict[str, Any]:
        value = self.result.value
        return {
            **{key: item for key, item in self.result.to_dict().items() if key != "class"},
            "entropy": None if value is None else math.log2(value),
            "at_least": None if self.at_least is None else self.at_least.certified_lower,
            "at_most": None if self.at_most is None else self.at_most.certified_upper,
            "dimension_bound": self.dimension_bound,
        }


@dataclass
class EntropyTable(Certified):
    """Covering or packing numbers at several radii, with one certificate for them all.

    Attributes:
        quantity: "cover" or "pack".
        rows: One for each radius. A row has the `MetricResult`s `result`, `at_least` and `at_most`, and the number
            `dimension_bound`.
        formula: How `dimension_bound` is computed.
        stopped: Why the work is unfinished, or None.

    Examples:
        >>> (row,) = tv.metric_entropy(tv.families.cube(3), ["1/3"]).rows
        >>> row.at_least.value, row.result.value, row.at_most.value
        (2, 2, 4)
    """

    quantity: str
    rows: list[EntropyRow]
    formula: str | None
    stopped: str | None
    concept_class: ConceptClass = field(repr=False)
    _certificate: Callable[[], Draft] = field(repr=False)

    @property
    def certified(self) -> bool:
        return self.stopped is None and all(row.result.certified for row in self.rows)

    @property
    def neighbours(self) -> tuple[str, str]:
        """What `at_least` and `at_most` are."""
        return ("pack(2 eps)", "pack(eps)") if self.quantity == "cover" else ("cover(eps)", "cover(eps/2)")

    def to_dict(self) -> dict[str, Any]:
        return {
            "class": self.concept_class._summary(),
            **{key: getattr(self, key) for key in ("quantity", "certified", "formula", "stopped")},
            "rows": [row.to_dict() for row in self.rows],
        }

    def plot(self, path: PathLike) -> None:
        """Draws the table against eps; the file's ending chooses the format."""
        from ..figures.plots import line_plot

        rows = [row.to_dict() for row in sorted(self.rows, key=lambda row: row.result.eps)]
        name, (below, above) = f"{self.quantity}(eps)", self.neighbours
        keys = {name: "certified_upper"}
        if not all(row["certified"] for row in rows):
            keys = {f"{name}, at most": "certified_upper", f"{name}, at least": "certified_lower"}
        keys |= {f"upper bound {above}": "at_most", f"lower bound {below}": "at_least"}
        keys[f"upper bound {self.formula}"] = "dimension_bound"
        series = {}
        for label, key in keys.items():
            known = [row for row in rows if row[key] is not None and row[key] < 10**200]
            if known:
                series[label] = [float(Fraction(row["eps"])) for row in known], [float(row[key]) for row in known]
        title = f"{'Covering' if self.quantity == 'cover' else 'Packing'} numbers of "
        line_plot(path, series, "eps", "concepts", title + (self.concept_class.name or "the class"), log_y=True)


def entropy_table(
    source: ConceptClass, quantity: str, radii: list[Fraction], budget: Budget, engine: str, certify: bool, seed: int
) -> EntropyTable:
    """Each radius gets a fair share of the time. The unfinished ones then try again with what the others left."""
    rows: list[EntropyRow] = []

    def reached(formula: str | None, stopped: str | None) -> EntropyTable:
        def certificate() -> Draft:
            return joined([row.result._draft for row in rows])

        return EntropyTable(quantity, rows, formula, stopped, source, certificate)

    try:
        for number, radius in enumerate(radii):
            share = budget.within(budget.remaining * 0.8 / (len(radii) - number))
            rows.append(EntropyRow(measure_at_radius(source, quantity, radius, share, engine, certify, seed)))
        for row in sorted(rows, key=lambda row: row.result.upper - row.result.lower):
            if row.result.stopped and budget.remaining * 0.8 > 2 * row.result.seconds:
                share = budget.within(budget.remaining * 0.8)
                again = measure_at_radius(source, quantity, row.result.eps, share, engine, certify, seed)
                row.result = min(again, row.result, key=lambda r: r.certified_upper - r.certified_lower)
        formula = _compare(source, quantity, rows, budget)
    except KeyboardInterrupt as interrupt:
        if isinstance(interrupt, Interrupted) and len(rows) < len(radii):
            rows.append(EntropyRow(interrupt.partial))
        raise Interrupted(reached(None, "interrupted") if rows else None) from None
    return reached(formula, next((row.result.stopped for row in rows if row.result.stopped), None))


def _compare(source: ConceptClass, quantity: str, rows: list[EntropyRow], budget: Budget) -> str:
    """Fills in the bounds, and returns the formula of the one from a dimension."""
    covering, known = quantity == "cover", dict[Fraction, MetricResult]()

    def share() -> Budget:
        return budget.within(min(SIDE_SECONDS, budget.remaining / len(rows)))

    def other(radius: Fraction) -> MetricResult:
        if radius not in known:
            known[radius] = measure_at_radius(source, "pack" if covering else "cover", radius, share(), "search")
        return known[radius]

    # Labels matter only within a point, so the class is the same as one with this many labels in all.
    labels = max((len(column.labels) for column in source._table.columns), default=1)
    name, constant = ("VC", 41) if labels <= 2 else ("G", 22 * labels)
    dimension = measure_all(source, Request([name]), "auto", True, share())[name]
    constant *= 1 if covering else 2
    for row in rows:
        eps = row.result.eps
        row.at_least, row.at_most = (other(2 * eps), other(eps)) if covering else (other(eps), other(eps / 2))
        if 0 < eps <= 1:
            row.dimension_bound = math.floor((constant / eps) ** dimension.upper)
    return f"({constant}/eps)^{name}, {name} {'<=' if dimension.value is None else '='} {dimension.upper}"
