"""Turns the table that a search ended with into a class for the user."""

from __future__ import annotations

from ..checker.absence.refutations import BY_CONCEPTS, BY_WITNESSES
from ..checker.absence.scope import Scope
from ..checker.claims import Claim
from ..runtime.budget import Budget
from .extending import from_possible_concepts, from_witness_table, is_extended_by
from .judging import as_many_as_allowed, plainly_meets
from .tables import Rows, plain_guess, shrunk
from .ways import Use, Way
from .work import Work

MAX_TRIMMED_CONCEPTS = 64
SECONDS_TO_JUDGE = 20.0


def class_from(work: Work, way: Way, goal: Claim, scope: Scope, budget: Budget) -> Rows | None:
    """For finished work: a class of the scope that meets the goal, if it has one to give."""
    rows = work.rows
    if way.method is BY_WITNESSES:
        rows = _from_witnesses(work, way, budget)
    elif rows and scope.extends:
        rows = from_possible_concepts(rows, scope.extends, scope.labels or 0)
    if not rows:
        return None
    # A box forbids one size of a user's own dimension, and a larger size may occur all the same.
    if way.use is not Use.SAME or any(measure.name in way.box.upper for measure in way.box.defined):
        is_small_enough = len(rows) <= scope.extent.concepts and len(rows[0]) <= scope.extent.points
        if not (is_small_enough and plainly_meets(rows, goal, way.box.defined, budget, SECONDS_TO_JUDGE)):
            return None
    can_trim = way.method == BY_CONCEPTS and len(rows) <= MAX_TRIMMED_CONCEPTS and not scope.rotation
    return _trimmed(rows, way, goal, budget) if can_trim else rows


def _from_witnesses(work: Work, way: Way, budget: Budget) -> Rows | None:
    box = way.box.with_sizes_in_scope()
    if box.scope.extends:
        return work.rows and from_witness_table(work.rows, box.scope.extends)
    rows = work.rows or (plain_guess(box, budget.tick) if work.too_large else None)
    return rows and shrunk(rows, box, budget.tick)


def _trimmed(rows: Rows, way: Way, goal: Claim, budget: Budget) -> Rows:
    """Without concepts that the goal can spare."""
    extends = way.box.scope.extends

    def without(dropped: list[int]) -> Rows:
        return [row for number, row in enumerate(rows) if number not in dropped]

    def can_drop(dropped: list[int]) -> bool:
        left = without(dropped)
        is_in_scope = bool(left) and (not extends or is_extended_by(left, extends))
        return is_in_scope and plainly_meets(left, goal, way.box.defined, budget)

    return without(as_many_as_allowed(list(reversed(range(len(rows)))), can_drop))
