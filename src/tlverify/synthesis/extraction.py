"""Turns the table that a search ended with into a class for the user: small, and with the user's own labels."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import chain, count
from typing import Any

from ..checker.absence.disambiguation import PartialRows, check_disambiguation, written_rows
from ..checker.absence.possible_concepts import label_codes
from ..checker.absence.refutations import BY_CONCEPTS, BY_WITNESSES
from ..checker.absence.scope import Scope
from ..checker.claims.logic import Claim
from ..checker.core.base import Rejected, never_stop
from ..checker.core.table import Table
from ..runtime.budget import Budget
from .portfolio import Role, Strategy
from .rounds import SubclaimSearch
from .tables import Rows, greedy_subset, plain_guess, quickly_meets, shrunk

MAX_TRIMMED_CONCEPTS = 64
SECONDS_TO_JUDGE = 20.0


def class_from(search: SubclaimSearch, strategy: Strategy, claim: Claim, scope: Scope, budget: Budget) -> Rows | None:
    """A class of the scope that meets the claim, if this finished search gives one."""
    rows = search.rows
    if strategy.method is BY_WITNESSES:
        rows = _from_witnesses(search, strategy, budget)
    elif rows and scope.extends:
        rows = from_possible_concepts(rows, scope.extends, scope.labels or 0)
    if not rows:
        return None
    # The class must be tested if the strategy changed the bounds. It must also be tested against an upper bound on a
    # user's own dimension, since the formula forbids one size, and a larger one may occur all the same.
    if strategy.role is not Role.SAME or any(
        measure.name in strategy.subclaim.upper for measure in strategy.subclaim.defined
    ):
        is_small_enough = len(rows) <= scope.extent.concepts and len(rows[0]) <= scope.extent.points
        if not (is_small_enough and quickly_meets(rows, claim, strategy.subclaim.defined, budget, SECONDS_TO_JUDGE)):
            return None
    can_trim = strategy.method == BY_CONCEPTS and len(rows) <= MAX_TRIMMED_CONCEPTS and not scope.rotation
    return _trimmed(rows, strategy, claim, budget) if can_trim else rows


def _from_witnesses(search: SubclaimSearch, strategy: Strategy, budget: Budget) -> Rows | None:
    subclaim = strategy.subclaim.with_sizes_in_scope()
    if subclaim.scope.extends:
        return search.rows and from_witness_table(search.rows, subclaim.scope.extends)
    rows = search.rows or (plain_guess(subclaim, budget.tick) if search.obstacle else None)
    return rows and shrunk(rows, subclaim, budget.tick)


def _trimmed(rows: Rows, strategy: Strategy, claim: Claim, budget: Budget) -> Rows:
    """Drops the concepts that the claim does not need."""
    extends = strategy.subclaim.scope.extends

    def without(dropped: list[int]) -> Rows:
        return [row for number, row in enumerate(rows) if number not in dropped]

    def can_drop(dropped: list[int]) -> bool:
        left = without(dropped)
        is_in_scope = bool(left) and (not extends or is_extended_by(left, extends))
        return is_in_scope and quickly_meets(left, claim, strategy.subclaim.defined, budget)

    return without(greedy_subset(list(reversed(range(len(rows)))), can_drop))


def from_witness_table(rows: Rows, extends: PartialRows) -> Rows:
    """The disambiguation in a table of witnesses, whose first rows and columns are those of the partial class."""
    columns = zip(zip(*rows), zip(*extends))
    known = [{code: key for code, key in zip(codes, keys) if key is not None} for codes, keys in columns]
    return _labelled([row[: len(known)] for row in rows], known, extends)


def from_possible_concepts(rows: Rows, extends: PartialRows, labels: int) -> Rows:
    if set(chain.from_iterable(extends)) <= {None, *range(labels)}:
        return rows
    known = [{code: key for key, code in codes.items()} for codes in label_codes(extends, labels)]
    return _labelled(rows, known, extends)


def _labelled(rows: Rows, known: list[dict[int, Any]], extends: PartialRows) -> Rows:
    """Replaces the formula's label numbers by labels of the partial class, as `known` gives them for each point.

    Where a point needs a further label, it takes one that another point uses, or failing that a number.
    """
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
