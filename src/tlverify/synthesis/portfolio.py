"""x"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

from ..checker.absence.measures import template_of
from ..checker.absence.possible_concepts import MAX_POINTS, is_supported
from ..checker.absence.refutations import BY_COLUMNS, BY_CONCEPTS, BY_WITNESSES
from ..checker.absence.scope import Scope
from ..checker.absence.subclaims import Subclaim
from ..checker.core.base import Rejected, TooLarge
from ..checker.core.definition import Definition
from ..checker.measures.defined import DefinedDimension
from ..checker.measures.read_off import SIZES
from .columns.witnesses import applies
from .subclaims import SMALL_WITNESS, easier_subclaims, rows_of_witnesses, within

BY_ENUMERATION = "enumeration"
SIZES_TESTED = 5
COLUMNS_LEAD = 2  # stages, once both have had a short look; its stages are shorter than those of the blocking loop
FEW_POSSIBLE = 256  # with no more possible concepts, their formula is tried on every subclaim
FEWEST_ROTATED = 6  # points; with fewer, the search of all classes is quick enough


class Role(Enum):
    """How the strategy's subclaim stands to the one that is asked about."""

    SAME = "a class in it is an answer"
    WIDER = "a class in it may be an answer"
    TO_REFUTE = "it is wider, and of role only if it is empty"
    TO_FIND = "it is narrower, and of role only if it holds a class"


class Strategy(NamedTuple):
    subclaim: Subclaim
    method: str | None
    role: Role
    last_round: int  # the last that it is given

    @property
    def points(self) -> int | None:
        """The one number of points that it speaks of, if it has one."""
        return None if self.method in (BY_WITNESSES, BY_COLUMNS) else self.subclaim.upper["points"]


def has_template(name: str, defined: tuple[Definition, ...]) -> bool:
    """A template refuses a shape only when it is asked for one, so this asks for the first few."""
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
    """The subclaim has no scope yet. The caller stops when it is settled."""
    templated = _keeping(subclaim, lambda name: has_template(name, subclaim.defined))
    templated = templated._replace(
        upper={k: v for k, v in subclaim.upper.items() if k in templated.upper or k in SIZES}
    )
    asks_something = templated.lower or scope.cyclic or (scope.extends and templated.upper)
    by_witnesses = _by_witnesses(templated, templated == subclaim, scope, last_round) if asks_something else iter(())
    if scope.cyclic or not (scope.points and scope.labels):
        return by_witnesses
    possible, on_few_points = scope._replace(concepts=None).extent.concepts, _on_few_points(subclaim, scope, last_round)
    if templated != subclaim or scope.rotation or not asks_something:
        return on_few_points if possible <= FEW_POSSIBLE else chain(by_witnesses, on_few_points)
    if possible > FEW_POSSIBLE:
        return by_witnesses
    # What a table of witnesses refutes may hold for any number of points, so it goes first unless it is the larger.
    is_larger = rows_of_witnesses(subclaim, scope) > possible
    return chain(on_few_points, by_witnesses) if is_larger else chain(by_witnesses, on_few_points)


def _keeping(subclaim: Subclaim, keeps: Callable[[str], bool]) -> Subclaim:
    lower, upper = (
        {name: bound for name, bound in bounds.items() if keeps(name)} for bounds in (subclaim.lower, subclaim.upper)
    )
    return subclaim._replace(lower=lower, upper=upper)


def _by_witnesses(subclaim: Subclaim, is_whole: bool, scope: Scope, last_round: int) -> Iterator[Strategy]:
    subclaim = within(subclaim, scope._replace(rotation=False))
    for easier in easier_subclaims(subclaim):
        yield Strategy(easier, BY_WITNESSES, Role.TO_REFUTE, 0)
    role = Role.TO_REFUTE if scope.rotation else Role.SAME if is_whole else Role.WIDER
    if scope.binary and not (scope.cyclic or scope.extends):
        yield from _by_columns(subclaim, last_round, Role.TO_REFUTE if scope.rotation else Role.WIDER)
    yield Strategy(subclaim, BY_WITNESSES, role, last_round)


def _by_columns(subclaim: Subclaim, last_round: int, role: Role) -> Iterator[Strategy]:
    """Each row more doubles the columns, so each lower bound is also tried alone."""
    upper = {name: bound for name, bound in subclaim.upper.items() if name not in SIZES}
    alone = [{name: size} for name, size in subclaim.lower.items()] if len(subclaim.lower) > 1 else []
    for lower in (*alone, subclaim.lower):
        unlimited = Subclaim(lower, upper, Scope(labels=2), subclaim.defined)
        if upper and rows_of_witnesses(unlimited, unlimited.scope) > SMALL_WITNESS and applies(unlimited):
            yield Strategy(unlimited, BY_COLUMNS, role, last_round and last_round + COLUMNS_LEAD)


def _on_few_points(subclaim: Subclaim, scope: Scope, last_round: int) -> Iterator[Strategy]:
    """Each number of points has a subclaim of its own. The first that is too large stands for all the rest."""
    fewest = len(scope.extends[0]) if scope.extends else subclaim.lower.get("points", 1)
    most = min(scope.points or 0, subclaim.upper.get("points", scope.points or 0), max(fewest, MAX_POINTS + 1))
    for points in range(fewest, most + 1):
        possible = Scope(points=points, labels=scope.labels).extent.concepts
        concepts = scope.concepts if scope.concepts and scope.concepts < possible else None
        limits = scope._replace(concepts=concepts, points=points if scope.extends else None)
        sizes = {"points": points}
        yield from _on_points(
            Subclaim(subclaim.lower | sizes, subclaim.upper | sizes, limits, subclaim.defined), last_round
        )


def _on_points(subclaim: Subclaim, last_round: int) -> Iterator[Strategy]:
    taken = _keeping(subclaim, lambda name: is_supported(subclaim.measure(name)))
    sizes_only = _keeping(subclaim, lambda name: name == "points")
    for name, size in taken.lower.items():
        if isinstance(subclaim.measure(name), DefinedDimension):  # no counting says where its values end
            yield Strategy(sizes_only._replace(lower=sizes_only.lower | {name: size}), BY_CONCEPTS, Role.TO_REFUTE, 0)
    searched = _to_hard_subclass(taken)
    if subclaim.upper["points"] >= FEWEST_ROTATED and not (subclaim.scope.rotation or subclaim.scope.extends):
        yield Strategy(
            searched._replace(scope=subclaim.scope._replace(rotation=True)), BY_CONCEPTS, Role.TO_FIND, last_round
        )
    if searched != taken:
        yield Strategy(searched, BY_CONCEPTS, Role.WIDER, last_round)
    if searched == taken or last_round:
        yield Strategy(
            taken, BY_CONCEPTS, Role.SAME if taken == subclaim else Role.WIDER, last_round - (searched != taken)
        )
    if taken != subclaim and not (subclaim.scope.rotation or subclaim.scope.extends):
        yield Strategy(sizes_only, BY_ENUMERATION, Role.SAME, last_round)


def _to_hard_subclass(subclaim: Subclaim) -> Subclaim:
    """With no other lower bound, a class in which every concept is hard to teach will do, and is easier to find."""
    if (
        "RTD" in subclaim.lower
        and not subclaim.scope.extends
        and all(subclaim.measure(n).grows_with_concepts for n in subclaim.upper)
    ):
        return subclaim._replace(lower={name: subclaim.lower[name] for name in ("RTD", "points")})
    return subclaim
