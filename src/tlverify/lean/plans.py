"""An upper bound on RTD, as a teaching plan that Lean checks."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from ..checker.core.base import Tick
from ..checker.core.table import Table
from ..checker.witnesses.teachers import read_teacher
from ..search.teaching import TeachingSearch
from .layout import listed, wrapped
from .library import Proof


def by_plan(table: Table, bound: int, evidence: Any, tick: Tick) -> Proof:
    """Proves RTD <= bound by a teaching plan.

    If the certificate got the bound from counting or a relation, `evidence` is None, and a plan is found here.
    """
    plan = _found_plan(table, bound, tick) if evidence is None else read_teacher(table, evidence, tick)
    steps = wrapped(f"({concept}, {listed(sorted(points))})" for concept, points in plan.items())
    return Proof(f"RTD_by_plan {steps} (by {{check}})", ("Witness.Plans",))


def _found_plan(table: Table, bound: int, tick: Tick) -> Mapping[int, Collection[int]]:
    plan = TeachingSearch(table, tick).plan(bound)
    plan.remove_all_that_can_go(tick)
    return plan.sets
