"""x"""

from __future__ import annotations

from collections.abc import Hashable
from itertools import chain, count
from typing import Any

from ..checker.absence.disambiguation import PartialRows, check_disambiguation, written_rows
from ..checker.absence.possible_concepts import label_codes
from ..checker.absence.refutations import BY_CONCEPTS, BY_WITNESSES
from ..checker.absence.scope import Scope
from ..checker.claims import Claim
from ..checker.core.base import Rejected, never_stop
from ..checker.core.table import Table
from ..runtime.budget import Budget
from .portfolio import Use, Way
from .rounds import Work
from .tables import Rows, as_many_as_allowed, plain_guess, plainly_meets, shrunk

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


def from_witness_table(rows: Rows, extends: PartialRows) -> Rows:
    """Its first rows extend those of the partial class, on its first columns."""
    columns = zip(zip(*rows), zip(*extends))
    known = [{code: key for code, key in zip(codes, keys) if key is not None} for codes, keys in columns]
    return _labelled([row[: len(known)] for row in rows], known, extends)


def from_possible_concepts(rows: Rows, extends: PartialRows, labels: int) -> Rows:
    if set(chain.from_iterable(extends)) <= {None, *range(labels)}:
        return rows
    known = [{code: key for key, code in codes.items()} for codes in label_codes(extends, labels)]
    return _labelled(rows, known, extends)


def _labelled(rows: Rows, known: list[dict[int, Any]], extends: PartialRows) -> Rows:
    """A label that a point gains is one that another point has, if there is one to spare, and else a number."""
    in_use: list[Hashable] = [key for key in dict.fromkeys(chain.from_iterable(extends)) if key is not None]
    for keys, column in zip(known, zip(*rows)):
        for code in column:
            if code not in keys:
                keys[code] = next(key for key in chain(in_use, count()) if key not in keys.values())
    return written_rows(tuple(dict.fromkeys(tuple(keys[code] for keys, code in zip(known, row)) for row in rows)))


def is_extended_by(rows: Rows, extends: PartialRows) -> bool:
    try:
        check_disambiguation(Table.of_rows(rows), {"extends": written_rows(extends)}, never_stop)
    except Rejected:
        return False
    return True
