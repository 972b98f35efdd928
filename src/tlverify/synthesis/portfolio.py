"""The portfolio: which strategies are tried on a subclaim, and in what order.

A *strategy* runs one method on the subclaim, or on a wider or narrower one that is easier. The methods are:
- CEGAR on a table of witnesses. It takes dimensions, and its refutations can hold for classes of any size.
- A search over whole columns. It takes dimensions, with two labels and small witnesses.
- CEGAR with a variable for each possible concept. It takes most measures, on a fixed small number of points.
- Enumeration of all classes. It takes any measure, but gives no evidence.
- A local search among symmetric classes, on a fixed small number of points. It can only find.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

from ..checker.absence.measures import template_of
from ..checker.absence.possible_concepts import MAX_POINTS, is_supported, require_room
from ..checker.absence.refutations import BY_COLUMNS, BY_CONCEPTS, BY_WITNESSES
from ..checker.absence.sauer import most_concepts
from ..checker.absence.scope import Scope
from ..checker.absence.subclaims import Listed, Subclaim
from ..checker.core.base import Rejected, TooLarge
from ..checker.core.definition import Definition
from ..checker.measures import SIZES
from ..checker.measures.defined import DefinedDimension
from .columns.witnesses import applies
from .enumeration import MAX_LISTED_POINTS
from .subclaims import SMALL_WITNESS, easier_subclaims, rows_of_witnesses, within

BY_ENUMERATION = "enumeration"
BY_LOCAL_SEARCH = "local search"
LOCAL_SEARCH_LAG = 2  # in rounds, where SAT is likely to settle the subclaim by itself
SIZES_TESTED = 5  # of a shape, to see whether a template takes it
COLUMNS_LEAD = 2  # extra rounds for the search over columns after the first, as its rounds are shorter than CEGAR's
FEW_POSSIBLE = 256  # with at most so many possible concepts, their formula is tried on every subclaim
FEWEST_ROTATED = 6  # with fewer points, it does not pay to try the classes that are closed under rotation first


class Role(Enum):
    """What a strategy's outcome says about the original subclaim."""

    SAME = "it has the same bounds, so a class is an answer and a refutation counts"
    WIDER = "it has weaker bounds, so a refutation counts, but a class must be tested against the claim"
    TO_REFUTE = "it has weaker bounds, and only a refutation is used"
    TO_FIND = "it has a narrower scope, so only a class is used"
    TO_GUESS = "it tries only some classes, so only a class is used"


class Strategy(NamedTuple):
    subclaim: Subclaim
    method: str | None
    role: Role
    last_round: int  # after this round, counted from 0, its search is paused

    @property
    def points(self) -> int | None:
        """The number of points that the method fixes. None if its refutation holds for any number in the scope."""
        return None if self.method in (BY_WITNESSES, BY_COLUMNS) else self.subclaim.upper["points"]


def has_template(name: str, defined: tuple[Definition, ...]) -> bool:
    """Whether a table of witnesses takes the measure. A shape is refused only when it is built, so this builds some."""
    try:
        template = template_of(name, defined)
        for size in range(1, SIZES_TESTED + 1):
            template.points(size)
    except TooLarge:
        return True
    except Rejected:
        return False
    return True


def strategies_for(subclaim: Subclaim, scope: Scope, last_round: int) -> Iterator[Strategy]:
    """The strategies for a subclaim that has no scope yet, in order. The caller stops once it is settled."""
    templated = _for_table_of_witnesses(subclaim)
    is_whole = templated == subclaim
    has_table = templated.lower or scope.cyclic or (scope.extends and templated.upper)
    by_witnesses = _by_witnesses(templated, is_whole, scope, last_round) if has_table else iter(())
    if scope.cyclic or not (scope.points and scope.labels):
        return by_witnesses
    on_few_points = _on_few_points(subclaim, scope, last_round)
    possible = scope._replace(concepts=None).extent.concepts
    if not is_whole or scope.rotation or not has_table:  # a table of witnesses may not settle it
        return on_few_points if possible <= FEW_POSSIBLE else chain(by_witnesses, on_few_points)
    if possible > FEW_POSSIBLE:
        widest = list(_with_points_fixed(subclaim, scope))[-1:]
        return chain(by_witnesses, *(_by_local_search(fixed, last_round) for fixed in widest))
    # What a table of witnesses refutes may hold for any number of points, so it goes first unless it is the larger.
    is_larger = rows_of_witnesses(subclaim, scope) > possible
    return chain(on_few_points, by_witnesses) if is_larger else chain(by_witnesses, on_few_points)


def strategies_to_list(
    subclaim: Subclaim, scope: Scope, last_round: int, listed: Listed, are_smallest: bool
) -> Iterator[Strategy]:
    """The same, if all the classes are wanted. The scope limits the points and the labels.

    A table of witnesses holds only a part of a class, so it can list only the smallest, which have nothing to spare.
    """
    templated, is_plain_scope = _for_table_of_witnesses(subclaim), not (scope.rotation or scope.extends)
    by_witnesses = bool(templated.lower) and templated == subclaim and are_smallest and is_plain_scope
    for strategy in _by_witnesses(templated, by_witnesses, scope, last_round) if templated.lower else ():
        if strategy.role is Role.SAME:
            yield strategy._replace(subclaim=strategy.subclaim._replace(listed=listed))
        else:
            yield strategy._replace(role=Role.TO_REFUTE)
    if by_witnesses and scope._replace(concepts=None).extent.concepts > FEW_POSSIBLE:
        return
    for fixed in _with_points_fixed(subclaim._replace(listed=listed), scope):
        has_formula = all(is_supported(fixed.measure(name)) for name in (*fixed.lower, *fixed.upper))
        if (has_formula and _has_room(fixed)) or not is_plain_scope:
            yield Strategy(fixed, BY_CONCEPTS, Role.SAME, last_round)
        else:
            yield Strategy(_keeping(fixed, lambda name: name == "points"), BY_ENUMERATION, Role.SAME, last_round)


def _has_room(subclaim: Subclaim) -> bool:
    """Whether the possible concepts of a subclaim that fixes the points are few enough to go through."""
    try:
        require_room(subclaim.upper["points"], subclaim.scope.labels or 0)
    except TooLarge:
        return False
    return True


def _for_table_of_witnesses(subclaim: Subclaim) -> Subclaim:
    """Keeps only the bounds that such a table takes: those with a template, and upper bounds on sizes."""
    templated = _keeping(subclaim, lambda name: has_template(name, subclaim.defined))
    upper = {name: bound for name, bound in subclaim.upper.items() if name in templated.upper or name in SIZES}
    return templated._replace(upper=upper)


def _keeping(subclaim: Subclaim, keeps: Callable[[str], bool]) -> Subclaim:
    lower = {name: bound for name, bound in subclaim.lower.items() if keeps(name)}
    upper = {name: bound for name, bound in subclaim.upper.items() if keeps(name)}
    return subclaim._replace(lower=lower, upper=upper)


def _by_witnesses(subclaim: Subclaim, is_whole: bool, scope: Scope, last_round: int) -> Iterator[Strategy]:
    """First a short try at easier subclaims, then columns, then CEGAR. `is_whole` says that no bound was dropped."""
    subclaim = within(subclaim, scope._replace(rotation=False))
    for easier in easier_subclaims(subclaim):
        yield Strategy(easier, BY_WITNESSES, Role.TO_REFUTE, 0)
    role = Role.TO_REFUTE if scope.rotation else Role.SAME if is_whole else Role.WIDER
    if scope.binary and not (scope.cyclic or scope.extends):
        yield from _by_columns(subclaim, last_round, Role.TO_REFUTE if scope.rotation else Role.WIDER)
    yield Strategy(subclaim, BY_WITNESSES, role, last_round)


def _by_columns(subclaim: Subclaim, last_round: int, role: Role) -> Iterator[Strategy]:
    """Each further row doubles the number of columns, so each lower bound is first tried alone."""
    upper = {name: bound for name, bound in subclaim.upper.items() if name not in SIZES}
    alone = [{name: size} for name, size in subclaim.lower.items()] if len(subclaim.lower) > 1 else []
    for lower in (*alone, subclaim.lower):
        unlimited = Subclaim(lower, upper, Scope(labels=2), subclaim.defined)
        if upper and rows_of_witnesses(unlimited, unlimited.scope) > SMALL_WITNESS and applies(unlimited):
            yield Strategy(unlimited, BY_COLUMNS, role, last_round and last_round + COLUMNS_LEAD)


def _on_few_points(subclaim: Subclaim, scope: Scope, last_round: int) -> Iterator[Strategy]:
    """Strategies for each number of points in turn. They end with the first that is too large, which reports that."""
    for fixed in _with_points_fixed(subclaim, scope):
        yield from _on_points(fixed, last_round)
        if fixed.upper["points"] > MAX_POINTS:
            return


def _with_points_fixed(subclaim: Subclaim, scope: Scope) -> Iterator[Subclaim]:
    """The subclaim on each number of points, except those on which Sauer's lemma leaves too few concepts."""
    fewest = len(scope.extends[0]) if scope.extends else subclaim.lower.get("points", 1)
    most = min(scope.points or 0, subclaim.upper.get("points", scope.points or 0), max(fewest, MAX_LISTED_POINTS + 1))
    region = {name: (0, bound) for name, bound in subclaim.upper.items()}
    for points in range(fewest, most + 1):
        possible = Scope(points=points, labels=scope.labels).extent.concepts
        if subclaim.lower.get("concepts", 1) > most_concepts(region, points, scope.extent.labels, scope.domain):
            continue
        concepts = scope.concepts if scope.concepts and scope.concepts < possible else None
        limits = scope._replace(concepts=concepts, points=points if scope.extends else None)
        sizes = {"points": points}
        yield subclaim._replace(lower=subclaim.lower | sizes, upper=subclaim.upper | sizes, scope=limits)


def _by_local_search(subclaim: Subclaim, last_round: int) -> Iterator[Strategy]:
    """SAT stalls on many possible concepts, and on counting them even where a greedy choice finds enough."""
    possible = Scope(points=subclaim.upper["points"], labels=subclaim.scope.labels).extent.concepts
    lag = 0 if possible > FEW_POSSIBLE or "concepts" in subclaim.lower else LOCAL_SEARCH_LAG
    if last_round >= lag and _has_room(subclaim) and not (subclaim.scope.rotation or subclaim.scope.extends):
        yield Strategy(subclaim, BY_LOCAL_SEARCH, Role.TO_GUESS, last_round - lag)


def _on_points(subclaim: Subclaim, last_round: int) -> Iterator[Strategy]:
    """The strategies for a subclaim that fixes the number of points."""
    supported = _keeping(subclaim, lambda name: is_supported(subclaim.measure(name)))
    sizes_only = _keeping(subclaim, lambda name: name == "points")
    is_plain_scope = not (subclaim.scope.rotation or subclaim.scope.extends)
    for name, size in supported.lower.items():
        if isinstance(subclaim.measure(name), DefinedDimension):  # it has no counting bound, so refute one
            yield Strategy(sizes_only._replace(lower=sizes_only.lower | {name: size}), BY_CONCEPTS, Role.TO_REFUTE, 0)
    yield from _by_local_search(subclaim, last_round)
    relaxed = _to_hard_subclass(supported)
    if subclaim.upper["points"] >= FEWEST_ROTATED and is_plain_scope:
        symmetric = relaxed._replace(scope=subclaim.scope._replace(rotation=True))
        yield Strategy(symmetric, BY_CONCEPTS, Role.TO_FIND, last_round)
    role = Role.SAME if supported == subclaim else Role.WIDER
    if relaxed == supported:
        yield Strategy(supported, BY_CONCEPTS, role, last_round)
    else:  # the relaxed subclaim is easier, so it stays one round ahead
        yield Strategy(relaxed, BY_CONCEPTS, Role.WIDER, last_round)
        if last_round:
            yield Strategy(supported, BY_CONCEPTS, role, last_round - 1)
    if supported != subclaim and is_plain_scope:
        yield Strategy(sizes_only, BY_ENUMERATION, Role.SAME, last_round)


def _to_hard_subclass(subclaim: Subclaim) -> Subclaim:
    """Drops the lower bounds other than those on RTD and the points, where that makes the formula smaller.

    The formula can then ask that every concept be hard to teach, and needs no variables for a subclass.
    """
    if "RTD" not in subclaim.lower or subclaim.scope.extends:
        return subclaim
    if not all(subclaim.measure(name).grows_with_concepts for name in subclaim.upper):
        return subclaim
    return subclaim._replace(lower={name: subclaim.lower[name] for name in ("RTD", "points")})
