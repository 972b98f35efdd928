"""The bound that a definition gives with no search."""

from __future__ import annotations

from typing import Any

from ..core.base import Runner, fields, require
from ..core.definition import Definition, implies
from ..core.table import Table


def by_counting(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    fields(evidence, "the evidence", ["kind"])
    low, high = measure.counting_bounds(table)
    counted = high if measure.refuted_side == "<=" else low
    require(implies(measure.refuted_side, counted, bound), f"counting gives only the bound {counted}")
