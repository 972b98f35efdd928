"""Reads and checks the statement "no class in this scope meets this claim".

The evidence is a list of subclaims, each with a refutation. The checker confirms two things:
1. All values that meet the claim lie in some subclaim (subclaims.py).
2. No class meets any of the subclaims (refutations.py).

A certificate calls its subclaims "boxes". The statement may also list all the classes that do meet it (examples.py).
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..claims.logic import Claim
from ..claims.names import without_argument
from ..claims.parser import parse_claim
from ..core.base import Rejected, Runner, Tick, Unreadable, array, brief, fields, integer, kind_of, never_stop, require
from ..core.definition import Definition
from ..given import GivenShapes, given_games, given_shapes, names_labels, stated_shapes
from ..measures import PROPERTIES, SIZES
from ..measures.defined import DefinedDimension
from ..measures.dimension import Dimension
from ..refuters.lrat import require_encoding
from ..summary import among_sizes
from .columns import ColumnCase
from .examples import check_examples, read_listed
from .measures import measure_called
from .refutations import FormulaCase, is_refuted, read_cases
from .scope import Scope, narrowed, read_scope, with_fewer_labels
from .subclaims import (
    Listed,
    Nesting,
    Subclaim,
    Values,
    domain_of,
    read_nestings,
    region_of,
    require_in_scope,
    ruled_out,
    uncovered,
)
from .unknown_table import ENCODING_VERSION

Defined = tuple[Definition, ...]


class Absence(NamedTuple):
    """The statement and its evidence, read from a certificate but not yet checked."""

    claim: Claim
    scope: Scope
    defined: Defined
    subclaims: list[Subclaim]
    cases: list[FormulaCase | ColumnCase]


def check_absence(claim: dict[str, Any], runner: Runner) -> str:
    """Raises Rejected unless the evidence proves the statement. Returns the statement in words."""
    wanted, scope, defined, subclaims, cases = read_absence(claim, runner.tick)
    names = [name for subclaim in subclaims for name in (*subclaim.lower, *subclaim.upper)]
    shapes = stated_shapes([claim])
    given_shapes([claim], runner.tick)  # the listed sizes must have the shapes that the subclaims use
    nestings = read_nestings(claim.get("sizes", {}), shapes, subclaims, runner.tick)
    empty = [ruled_out(subclaim, nestings) for subclaim in subclaims]
    exceptions = check_examples(claim, wanted, runner) if "except" in claim else ""
    for gap in uncovered(wanted, values_within(wanted, scope, names, defined, "except" in claim), empty, runner.tick):
        values = ", ".join(f"{name}={gap[name][0]}" for name in wanted.dimensions)
        raise Rejected(f"nothing rules out a {scope} that has {values}")
    require(runner.count(is_refuted, None, cases) == len(cases), "a proof does not reach the empty clause")
    return absence_in_words(wanted, scope, defined, shapes, subclaims, nestings, exceptions)


def searched_part(claim: Claim, scope: Scope, defined: Defined, counts: bool = False) -> Scope:
    """The part of the scope that each subclaim's own scope must contain.

    A claim about dimensions alone is not narrowed, since its table of witnesses is small in any scope (Lemma 4).
    A statement that `counts` the classes keeps its points, since a twin point makes another class.
    """
    measures = [measure_called(name, defined) for name in claim.dimensions]
    if counts:
        return with_fewer_labels(scope, measures)
    return scope if _are_dimensions(measures) else narrowed(scope, measures)


def values_within(claim: Claim, scope: Scope, names: Iterable[str], defined: Defined, counts: bool = False) -> Values:
    """What counting says of the claim's measures and of `names` in the scope."""
    part = searched_part(claim, scope, defined, counts)
    measures = [measure_called(name, defined) for name in claim.dimensions]
    return Values(region_of(part, [*claim.dimensions, *names], defined), domain_of(part, measures), part.extent)


def _are_dimensions(measures: Iterable[Definition]) -> bool:
    return all(isinstance(measure, Dimension) for measure in measures)


def absence_in_words(
    claim: Claim, scope: Scope, defined: Defined, shapes: GivenShapes, subclaims: Sequence[Subclaim],
    nestings: Mapping[str, Nesting], exceptions: str = "",
) -> str:  # fmt: skip
    """The statement, with every condition on which the proof depends."""
    classes = str(scope)
    measures = [measure_called(name, defined) for name in claim.dimensions]
    if not _are_dimensions(measures) and not (scope.points and (scope.labels or scope.concepts)):
        classes = "finite " + classes.removesuffix(", finite or infinite,")
    if scope.labels and names_labels(shapes):
        classes += f", whose labels are numbers from 0 to {scope.labels - 1},"
    provisos = ["it has a point"] if _holds_with_no_point(claim) else []
    # With no list of sizes, the shape of a lower bound stands for all the larger ones only where no size is skipped.
    unlisted = (
        name for name in shapes if name not in nestings and any(name in subclaim.lower for subclaim in subclaims)
    )
    provisos += [f"its sizes of {name} have no gap" for name in unlisted]
    horizons = among_sizes({name: nesting.horizon for name, nesting in nestings.items()})
    return f"no {classes} has {claim}{horizons}{exceptions}" + "".join(f", if {proviso}" for proviso in provisos)


def _holds_with_no_point(claim: Claim) -> bool:
    """Whether the class with no point meets the claim. No scope includes that class, so the statement must say so.

    Only `points` and `labels` tell it from the class with one concept on one point, which scopes do include.
    """
    if {"points", "labels"}.isdisjoint(claim.dimensions):
        return False
    ones = ("concepts", "cover", "pack", *PROPERTIES)
    try:
        return claim.holds({name: int(without_argument(name) in ones) for name in claim.dimensions})
    except Unreadable:
        return False


def read_absence(claim: dict[str, Any], tick: Tick = never_stop) -> Absence:
    optional = ["shapes", "sizes", "games", "except"]
    evidence = fields(claim, "the claim", ["none", "scope", "evidence"], optional)["evidence"]
    require(kind_of(evidence) == "boxes", f"{brief(kind_of(evidence))} is not a kind of evidence that no class exists")
    fields(evidence, "the evidence", ["kind", "encoding", "boxes"])
    require_encoding(evidence, ENCODING_VERSION)
    require(isinstance(claim["none"], str), "'none' must be a claim, as a string")
    shapes = stated_shapes([claim])
    defined: Defined = tuple(DefinedDimension(name, by_size.get) for name, by_size in shapes.items())
    if games := given_games([claim]):
        from ..measures.games import DefinedGame

        defined += tuple(DefinedGame(name, rules) for name, rules in games.items())
    try:
        wanted = parse_claim(claim["none"], [*shapes, *games])
    except Unreadable as error:
        raise Rejected(str(error)) from None
    scope = _read_scope(claim["scope"], wanted.dimensions, defined)
    part = searched_part(wanted, scope, defined, "except" in claim)
    listed = None
    if "except" in claim:
        listed = read_listed(claim, scope, bool(scope.labels) and names_labels(shapes), tick)
    subclaims: list[Subclaim] = []
    cases: list[FormulaCase | ColumnCase] = []
    for entry in array(evidence["boxes"], "boxes"):
        subclaim = _read_subclaim(entry, defined, listed)
        require(
            subclaim.scope.contains(part), f"a subclaim is refuted for each {subclaim.scope} only, not for each {scope}"
        )
        subclaims.append(subclaim)
        cases += read_cases(subclaim, entry.get("method"), entry["refutations"], tick)
    return Absence(wanted, scope, defined, subclaims, cases)


def _read_scope(value: Any, names: list[str], defined: Defined) -> Scope:
    scope = read_scope(value)
    for name in names:
        try:
            require_in_scope(measure_called(name, defined), scope)
        except Unreadable as error:
            raise Rejected(str(error)) from None
    return scope


def _read_subclaim(entry: Any, defined: Defined, listed: Listed | None) -> Subclaim:
    fields(entry, "a subclaim", ["lower", "upper", "scope", "refutations"], ["method", *["except"] * bool(listed)])
    require(entry.get("except", True) is True, "a subclaim's 'except' must be true, or be left out")
    lower, upper = _read_bounds(entry["lower"], 1), _read_bounds(entry["upper"], 0)
    require(all(upper.get(size, 1) for size in SIZES), "a class has at least one concept, point and label")
    scope = _read_scope(entry["scope"], [*lower, *upper], defined)
    return Subclaim(lower, upper, scope, defined, listed if "except" in entry else None)


def _read_bounds(value: Any, least: int) -> dict[str, int]:
    require(isinstance(value, dict), f"a subclaim's bounds must be an object, not {brief(value)}")
    return {name: integer(bound, f"the bound on {brief(name)}", least) for name, bound in value.items()}
